import json
from datetime import datetime

import pytest

from analyzer.operations import opening
from analyzer.operations.explain import explain_jobs
from analyzer.operations.ingest import ingest_paths
from analyzer.reading.results import is_results, read_results
from analyzer.reading.text import Chunk
from tests.snapshots.recording import pin_dates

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
TIME_LIMIT = "slurmstepd: error: *** JOB 7 ON g1 CANCELLED AT 2026-01-01T00:05:00 DUE TO TIME LIMIT ***\n"
FOLDERS = {
    **{f"row{number}": {"results.jsonl": results(row)} for number, (_, row) in enumerate(ROWS)},
    **{
        reading: {"out.txt": log + TIME_LIMIT * (reading == "time limit"), "results.jsonl": numbered(*codes)}
        for reading, (log, codes) in READINGS.items()
    },
    "resent": {"slurm-8.out": READY, "a.jsonl": numbered(200, 0, 0), "b.jsonl": numbered(500, 200, 400)},
    "new year": {"slurm-9.out": READY, "sacct.txt": "JobID|State|Start\n9|RUNNING|2025-12-31T23:58:30\n"},
}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    root = tmp_path_factory.mktemp("requests")
    for folder, files in FOLDERS.items():
        (root / folder).mkdir()
        for name, text in files.items():
            (root / folder / name).write_text(text)
    with opening.scratch("UTC") as db:
        assert ingest_paths(db, [pin_dates(root)]).problems == []
        yield db


def requests_in(db, folder, columns):
    return db.execute(
        f"select {columns} from requests where parse_path(path)[-2] = ? order by all", [folder]
    ).fetchall()


@pytest.mark.parametrize("number", range(len(ROWS)))
def test_outcome(db, number):
    outcome, row = ROWS[number]
    assert is_results(results(row))
    assert requests_in(db, f"row{number}", "outcome") == [(outcome,)]


def test_a_request_seen_twice_counts_once(db):
    assert requests_in(db, "resent", "request_id, outcome") == [("0", "ok"), ("1", "ok"), ("2", "bad_request")]


@pytest.mark.parametrize("reading", READINGS)
def test_the_reading_of_http_0(db, reading):
    ((job_key,),) = requests_in(db, reading, "distinct job_key")
    engine, _, why, *_, what_next = explain_jobs(db, [job_key])[0].notes
    assert reading in why
    assert engine.startswith("Engine: vLLM 0.10.2")
    assert what_next.startswith("Next: swhy resend ")


def test_stamps_with_no_year_cross_new_year(db):
    query = "select ready_time, load_seconds from engine_runs where job_id = '9'"
    assert db.sql(query).fetchall() == [(datetime(2026, 1, 1, 0, 1), 150)]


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
