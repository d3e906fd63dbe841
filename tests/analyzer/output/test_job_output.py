import json

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.reading.output import REPEATS_KEPT, TAIL_LINES, frame_output, keep_output
from analyzer.reading.text import Chunk, line_frame
from grammars.output import RULES
from grammars.output.frame import FRAME

ANSWER = 'INFO:     10.0.0.1:5000 - "POST /v1/completions HTTP/1.1" 200 OK'
BANNER = "slurmstepd: error: *** JOB {} ON cn1 CANCELLED AT 2026-03-02T11:00:00 ***"
BAR = " 20%|##  | 2/10 [00:02<00:08,  1.00it/s]"


def batches(*files, rows=1_000_000):
    lines = line_frame([Chunk(number, 1, "\n".join(lines) + "\n") for number, lines in enumerate(files)])
    lines = lines.with_columns(part=0, part_job_id=pl.lit(None, pl.String), part_attempt=0)
    return list(keep_output(lines.iter_slices(rows), RULES))


def kept(*files, rows=1_000_000):
    return pl.concat(batch.lines for batch in batches(*files, rows=rows)).sort("file_id", "position")


@pytest.mark.parametrize(
    ("text", "process", "stamp", "level"),
    [
        ("INFO 11-11 15:09:07 api_server.py:528] text", None, "11-11 15:09:07", "INFO"),
        (
            "\x1b[1;36m(Worker pid=4)\x1b[0;0m ERROR 05-12 02:45:10 [a/b.py:7] text\r",
            "(Worker pid=4)",
            "05-12 02:45:10",
            "ERROR",
        ),
        (
            "(EngineCore pid=1) (RayWorkerWrapper pid=2, ip=10.0.0.2) text",
            "(EngineCore pid=1) (RayWorkerWrapper pid=2, ip=10.0.0.2)",
            None,
            None,
        ),
        (" 3: [rank3]:[E626 06:24:44.903881913 ProcessGroupNCCL.cpp:616] text", "3: [rank3]", "626 06:24:44", "E"),
        ("2026-02-03T10:00:01Z INFO 02-03 10:00:01 [a.py:1] text", None, "02-03 10:00:01", "INFO"),
        ("[2026-02-03 10:00:01,250] [WARNING] text", None, "2026-02-03 10:00:01,250", "WARNING"),
        ("WARNING:datasets.builder:text", None, None, "WARNING"),
    ],
)
def test_the_frame_comes_off_the_message(text, process, stamp, level):
    assert frame_output(pl.Series([text])).row(0) == (process, stamp, level, "text")
    assert kept([text]).select("process", "stamp", "level", "message").row(0) == (process, stamp, level, "text")


def test_a_json_log_line_gives_its_message():
    record = {"asctime": "03-02 10:00:01", "levelname": "ERROR", "process": 7, "message": "Failed.\nKeyError: 'a'"}
    assert kept([json.dumps(record)]).select("level", "message", "rule").rows() == [
        ("ERROR", "Failed.", "suspect_failure"),
        ("ERROR", "KeyError: 'a'", "python_key_missing"),
    ]


def test_a_slurm_line_keeps_its_own_words():
    assert FRAME.parse("[2026-03-02T11:00:00.123] error: Detected 1")["message"] == "error: Detected 1"


@pytest.mark.parametrize("before", [f"{BAR}\r{BAR}", "\0" * 5000, "x" * 100_000, "." * 50])
def test_a_message_glued_to_something_else_is_found(before):
    found = kept([before + BANNER.format(7)]).drop_nulls("rule")
    assert found.select("line_no", "job").rows() == [(1, 7)]
    assert len(found["message"][0]) < 2100


def test_context_and_tail_are_kept_and_the_rest_counted():
    lines = [f"line {number}" for number in range(1, 201)]
    lines[99] = "MemoryError"
    assert kept(lines)["line_no"].to_list() == [1, *range(97, 107), *range(201 - TAIL_LINES, 201)]
    assert kept(lines)["plain_before"][-1] == 199
    assert batches(lines)[0].counts.rows() == [(0, 200, 1)]


@pytest.mark.parametrize("rows", [700, 1_000_000])
def test_a_repeated_line_keeps_its_ends_and_its_count(rows):
    found = kept([ANSWER] * 2500 + ["MemoryError"] + [ANSWER] * 2500, rows=rows)
    answers = found.filter(pl.col("rule") == "vllm_answered")
    assert len(answers) == 2 * REPEATS_KEPT
    assert (answers["line_no"].min(), answers["line_no"].max(), answers["repeats"].sum()) == (1, 5001, 5000)
    assert "allocation_failed" in found["rule"]


def test_every_job_in_a_shared_file_keeps_its_errors():
    lines = [line for job in range(1, 201) for line in ("MemoryError", BANNER.format(job))]
    assert kept(lines, rows=150).drop_nulls("rule")["line_no"].to_list() == list(range(1, 401))


@settings(max_examples=15)
@given(
    st.lists(
        st.lists(
            st.sampled_from([ANSWER, "MemoryError", "a", "", "step 1", BANNER.format(7)]), min_size=1, max_size=40
        ),
        min_size=1,
        max_size=3,
    ),
    st.integers(10, 50),
)
def test_what_is_kept_does_not_depend_on_the_frames(files, rows):
    assert kept(*files, rows=rows).rows() == kept(*files).rows()


def test_a_number_is_an_exit_code_only_as_a_whole_file():
    found = kept(["137"], ["result", "137"], ["137", "138"]).drop_nulls("rule")
    assert found.select("file_id", "rule", "code").rows() == [(0, "exit_file", 137)]


@pytest.mark.parametrize(
    "line",
    [
        "non-default args: {'model': 'a/b', 'api_key': ['s3cr3tvalue', 'b']}",
        "args: Namespace(api_key='s3cr3tvalue', model='a/b')",
        "+ export HF_TOKEN=s3cr3tvalue",
        "run.sh: line 3: 41 Killed     vllm serve a/b --api-key s3cr3tvalue --port 1",
        "subprocess.CalledProcessError: Command '['a', '--hf-token', 's3cr3tvalue']' returned non-zero exit status 1.",
        "Authorization: Bearer s3cr3tvalue",
        "fatal: unable to access https://me:s3cr3tvalue@example.org/a.git",
        "ValueError: bad token hf_s3cr3tvalueAAAAAAAAAAAAAAAAAAAA",
        "Incorrect API key provided: sk-s3cr3tvalueAAAAAAAAAAAA",
        '{"event": "a", "api_key": "s3cr3tvalue", "hint": "Set AWS_SECRET_ACCESS_KEY=s3cr3tvalue"}',
        "GET https://example.org/a?token=s3cr3tvalue&b=1",
        "INFO 03-02 10:00:01 [logger.py:1] Received request cmpl-1: prompt: 's3cr3tvalue', params: SamplingParams()",
        "Prompt: 's3cr3tvalue', Generated text: 's3cr3tvalue'",
        "ValueError: bad body {'messages': [{'role': 'user', 'content': 's3cr3tvalue'}]}",
    ],
)
def test_keys_and_prompts_are_not_kept(line):
    found = kept([line])
    assert len(found) == 1
    assert "s3cr3tvalue" not in str(found.rows())


@pytest.mark.parametrize(
    "line",
    [
        "max_tokens=100, tokenizer='a/b', eos_token='</s>', task-management-and-scheduling",
        "JSONDecodeError: Unexpected token: <",
        "KeyError: 'content'",
    ],
)
def test_ordinary_words_are_not_redacted(line):
    assert kept([line])["message"].to_list() == [line]


def test_a_prompt_cannot_pose_as_slurm():
    assert kept([f"Received request cmpl-1: prompt: '{BANNER.format(7)}'"])["rule"].to_list() == [None]


@settings(max_examples=10)
@given(st.lists(st.text(st.sampled_from("\r\0\x1b[]():%|/ a1é"), max_size=30), min_size=1, max_size=20))
def test_any_text_is_counted(lines):
    assert sum(batch.counts["lines"].sum() for batch in batches(lines)) == len(lines)
