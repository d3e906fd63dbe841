"""analyze, ingest, explain and parse, as a user runs them."""

import json
from pathlib import Path

SAMPLES = Path(__file__).parents[3] / "sample_logs"


def test_analyze_prints_a_summary_writes_the_report_and_keeps_no_database(swhy, tmp_path):
    out = swhy("analyze", SAMPLES / "job-62791", "-o", "page.html").stdout
    assert "1 job: 1 failed." in out
    assert "kernel logs" in out
    assert out.endswith("Report: page.html\n")
    assert [path.name for path in tmp_path.iterdir()] == ["page.html"]
    assert "62791" in (tmp_path / "page.html").read_text()


def test_what_can_be_read_is_loaded_beside_what_cannot(swhy):
    done = swhy("ingest", SAMPLES / "job-62791", "missing.log", status=1)
    assert "missing.log: No such file" in done.stderr
    answer = json.loads(swhy("explain", "62791.batch", "--format", "json").stdout)
    assert (answer["cause"], answer["exit_code"], answer["signal"]) == ("sigkill", 137, 9)
    assert "no job 5" in swhy("explain", "5", status=1).stderr


def test_nothing_recognised_is_an_error(swhy, tmp_path):
    (tmp_path / "notes.txt").write_text("Remember the milk.\n")
    assert "nothing given was recognised" in swhy("analyze", "notes.txt", status=1).stderr
    assert not (tmp_path / "report.html").exists()


def test_a_ticket_on_standard_input_reaches_the_terminal_as_text(swhy):
    ticket = "Hello,\n$ sacct -P\nJobID|JobName|State|ExitCode\n7|a\x1b]0;x\x07b|TIMEOUT|0:0\n"
    out = swhy("explain", "-", input=ticket).stdout
    assert out.startswith("Job 7 (")
    assert "failed: timeout (certain)" in out
    assert not {"\x1b", "\x07"} & set(out)


def test_an_array_is_summarised_with_or_without_its_id(swhy):
    dump = "JobID|State|ExitCode\n9_0|COMPLETED|0:0\n" + "".join(f"9_{n}|TIMEOUT|0:0\n" for n in range(1, 8))
    for job in ([], ["9"]):
        assert "8 tasks: 7 timeout, 1 success" in swhy("explain", *job, "-", input=dump).stdout


def test_parse_gives_a_row_for_every_line(swhy):
    log = "[2025-03-04T10:15:02.123] _job_complete: JobId=4_2(6) WEXITSTATUS 3\n[2025-03-04T10:15:03.000] hello\n"
    first, second = json.loads(swhy("parse", "-", "--format", "json", input=log).stdout)
    assert (first["line_no"], first["rule"], first["job_id"], first["fields"]["code"]) == (1, "job_exited", "4_2", "3")
    assert (second["line_no"], second["rule"]) == (2, None)
