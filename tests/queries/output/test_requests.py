import json
from datetime import datetime

import pytest

from analyzer.operations.explain import explain_jobs
from analyzer.reading.results import is_results, read_results
from analyzer.reading.text import Chunk

TOO_LONG = "This model's maximum context length is 4096 tokens. However, you requested 5000 tokens."


def wrapper(code, error=None, **more):
    return {"id": "a", "status": "ok" if error is None else "error", "http_code": code, "error": error, **more}


def batch(code, error=None, body=None):
    return {
        "id": "batch_req_1",
        "custom_id": "a",
        "response": code and {"status_code": code, "body": body},
        "error": error,
    }


def results(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def numbered(*codes):
    return results(*(wrapper(code, None if code == 200 else "", id=number) for number, code in enumerate(codes)))


ROWS = [
    ("ok", wrapper(200, response=TOO_LONG)),
    ("ok", {"id": 7, "status": "success", "response": "yes"}),
    ("ok", batch(200, body={"choices": []})),
    ("unreachable", wrapper(0, "")),
    ("unreachable", wrapper("0", "Unauthorized proxy")),
    ("unreachable", batch(None, {"code": "batch_expired", "message": "Not run in time."})),
    ("context_length", wrapper(400, json.dumps({"object": "error", "message": TOO_LONG, "code": 400}))),
    ("context_length", wrapper(400, f"Error code: 400 - {{'error': {{'message': \"{TOO_LONG}\"}}}}")),
    ("context_length", wrapper(400, "max_tokens must be at least 1, got -12.")),
    ("context_length", wrapper(400, "The decoder prompt (length 9) is longer than the maximum model length of 8.")),
    ("context_length", wrapper(400, "Input length (9) exceeds model's maximum context length (8).")),
    ("context_length", batch(400, {"error": {"message": TOO_LONG, "code": 400}})),
    ("context_length", batch(400, body={"error": {"message": "Too long.", "code": "context_length_exceeded"}})),
    ("bad_request", wrapper(400, "max_tokens must be at least 1, got 0.")),
    ("bad_request", wrapper(404, '{"detail":"Not Found"}')),
    ("bad_request", wrapper(422, {"detail": [{"msg": "Field required", "input": {"prompt": TOO_LONG}}]})),
    ("bad_request", batch(None, "Request must not be sent in stream mode")),
    ("model_not_found", wrapper(404, "The model `a` does not exist.")),
    ("model_not_found", wrapper(404, "")),
    ("auth", wrapper(401, '{"error":"Unauthorized"}')),
    ("rate_limited", wrapper(429, "")),
    ("server_error", wrapper(503, "\ud800")),
    ("server_error", wrapper(200, "stream ended early")),
]
STARTING = "INFO 12-31 23:59:00 [a.py:1] vLLM API server version 0.10.2\n"
READY = STARTING + "INFO 01-01 00:01:00 [a.py:1] Starting vLLM API server 0 on http://0.0.0.0:8000\n"
DEAD = READY + "ERROR 01-01 00:02:00 [a.py:1] EngineCore encountered a fatal error.\n"
READINGS = {
    "never became ready": (STARTING, (0, 0)),
    "all were sent too early": (READY, (0, 0)),
    "come first": (READY, (0, 0, 200)),
    "scattered": (READY, (200, 0, 200, 200, 200, 0, 200)),
    "engine's death": (DEAD, (200, 500, 0, 0)),
    "time limit": (READY, (200, 0, 0)),
}
RUNS = {
    **{f"row{number}": {"files": {"results.jsonl": results(row)}} for number, (_, row) in enumerate(ROWS)},
    **{
        reading: {"files": {"out.txt": log, "results.jsonl": numbered(*codes)}, "outcome": "open"}
        for reading, (log, codes) in READINGS.items()
    },
    "resent": {"files": {"a.jsonl": numbered(200, 0, 0), "b.jsonl": numbered(500, 200, 400)}},
    "new year": {"files": {"out.txt": READY}, "start_time": datetime(2025, 12, 31, 23, 58, 30)},
}


@pytest.mark.parametrize("number", range(len(ROWS)))
def test_outcome(diagnosed, number):
    outcome, row = ROWS[number]
    assert is_results(results(row))
    assert diagnosed.execute("select outcome from requests where job_id = ?", [f"row{number}"]).fetchall() == [
        (outcome,)
    ]


def test_a_request_seen_twice_counts_once(diagnosed):
    query = "select request_id, outcome from requests where job_id = 'resent' order by 1"
    assert diagnosed.sql(query).fetchall() == [("0", "ok"), ("1", "ok"), ("2", "bad_request")]


@pytest.mark.parametrize("reading", READINGS)
def test_the_reading_of_http_0(diagnosed, reading):
    cause = "timeout" if reading == "time limit" else "requests_failed"
    diagnosed.execute("insert into jobs (job_key, cause, attempts, summary) values (?, ?, 1, '')", [reading, cause])
    notes = explain_jobs(diagnosed, [reading])[0].notes
    assert reading in notes[2]
    assert notes[0].startswith("Engine: vLLM 0.10.2")
    assert notes[-1].startswith("Next: swhy resend ")


def test_stamps_with_no_year_cross_new_year(diagnosed):
    query = "select ready_time, load_seconds from engine_runs where job_id = 'new year'"
    assert diagnosed.sql(query).fetchall() == [(datetime(2026, 1, 1, 0, 1), 150)]


@pytest.mark.parametrize(
    "head",
    [
        '{"custom_id": "a", "method": "POST", "url": "/v1/completions", "body": {}}\n',
        '{"id": 1, "prompt": "what is \\"http_code\\"?"}\n',
        'loading\nwrote "http_code" column\n',
    ],
)
def test_other_files_are_not_results(head):
    assert not is_results(head)


def test_unreadable_lines_are_reported_and_the_rest_kept():
    text = "\ufeff" + numbered(200).replace("\n", "\r\n") + "\n" + "[" * 100_000 + "\n" + numbered(0) + '{"id": 3, "st'
    (read,) = read_results([Chunk(1, 1, text)])
    assert (read.lines, read.recognised) == (5, 2)
    assert read.problems == ["line 3 is not a whole result", "the last line, 5, is cut off; the rest is kept"]


def test_prompts_answers_and_keys_are_not_stored():
    rows = [
        wrapper(200, response="private"),
        wrapper(400, "[{'type': 'missing', 'input': {'prompt': 'private'}}]"),
        wrapper(401, "bad header: Bearer private"),
    ]
    (read,) = read_results([Chunk(1, 1, results(*rows))])
    assert "private" not in str(read.requests.rows())
