"""One absurd date, number or path is named, and costs nothing else."""

import os
import subprocess
from datetime import UTC, datetime

import pytest

from analyzer.operations import opening
from analyzer.operations.explain import explain_jobs
from analyzer.operations.ingest import ingest_paths
from reports.explanation.render import render
from reports.explanation.screen import Screen
from reports.text import DocumentFormat

ORDINARY = {
    "JobID": "1",
    "User": "ada",
    "JobName": "a",
    "State": "FAILED",
    "ExitCode": "1:0",
    "Submit": "2025-01-07T09:00:00",
    "Start": "2025-01-07T10:00:00",
    "End": "2025-01-07T11:00:00",
    "Elapsed": "01:00:00",
    "Timelimit": "02:00:00",
    "TotalCPU": "01:00:00",
    "NodeList": "cn1",
    "NNodes": "1",
    "AllocCPUS": "4",
    "ReqMem": "4G",
    "MaxRSS": "1024K",
    "AllocTRES": "cpu=4,gres/gpu=1,mem=4G,node=1",
    "UID": "1001",
}
EDGES = ["1970-01-01T00:00:00", "2099-12-31T23:59:59"]
TIMES = ["9999-12-31T23:59:59", "0001-01-01T00:00:00"]
NUMBERS = [str(n) for n in (2**31 - 1, 2**32 - 2, 2**53, 10**18 - 1, 2**63 - 1, 10**30, 10**400)]


def odd_records():
    for time in (*TIMES, *EDGES, "0000-00-00T00:00:00", "9999-12-31T23:59:59-11:00", "31.12.9999 23:59", "99999999999"):
        yield from ({"Submit": time}, {"Start": time}, {"End": time}, {"Submit": time, "Start": time, "End": time})
    for n in NUMBERS:
        for state in ("FAILED", "TIMEOUT", "OUT_OF_MEMORY", "COMPLETED"):
            yield {"State": state, "Elapsed": f"{n}-00:00:00", "Timelimit": f"{n}-00:00:00", "TotalCPU": n}
            yield {"State": state, "Elapsed": n, "Timelimit": n, "End": "Unknown"}
            yield {"State": state, "NNodes": n, "AllocCPUS": n, "ReqMem": f"{n}c", "MaxRSS": f"{n}K"}
            yield {"State": state, "ReqMem": f"{n}K", "AllocTRES": f"cpu={n},gres/gpu={n},mem={n},node={n}"}
        yield from ({"ExitCode": f"{n}:0"}, {"ExitCode": f"0:{n}"}, {"UID": n, "State": f"CANCELLED by {n}"})
        yield from (
            {"JobID": n},
            {"JobID": f"7_{n}"},
            {"JobID": f"{n}+{n}"},
            {"JobID": f"8_[1-{n}]", "State": "PENDING"},
        )
        yield {"NodeList": f"cn[1-{n}]", "State": "NODE_FAIL"}


def odd_log_lines():
    now = "2025-01-07T10:30:00"
    for job, (time, n) in enumerate([*((time, "9") for time in TIMES), *((now, n) for n in NUMBERS)], 5000):
        for message in (
            f"sched: Allocate JobId={job} NodeList=cn2 #CPUs={n} Partition=main",
            f"_job_complete: JobId={job} WEXITSTATUS {n}",
            f"_job_complete: JobId={n}_{n}({n}) WTERMSIG {n}",
            f"_slurm_rpc_kill_job: REQUEST_KILL_JOB JobId={job + 100} uid {n}",
            f"error: Nodes cn{job} not responding, setting DOWN",
        ):
            yield f"[{time}.000] {message}"


def odd_outputs():
    for time in TIMES:
        yield f"slurmstepd: error: *** JOB @ ON cn1 CANCELLED AT {time} DUE TO TIME LIMIT ***"
        yield f"[{time}.000] error: *** JOB @ ON cn1 CANCELLED AT {time} ***"
        yield f"{time.replace('T', ' ')},000 - ERROR - ValueError: bad"
    for n in NUMBERS:
        yield f"srun: error: cn1: task {n}: Exited with exit code {n}"
        yield f"slurmstepd: error: Detected {n} oom_kill events in StepId=@.{n}. Some were OOM Killed."
        yield f"CUDA out of memory. Tried to allocate {n}.00 GiB. GPU {n} has a total capacity of {n}.00 GiB"
        yield f"subprocess.CalledProcessError: Command 'a' returned non-zero exit status {n}."


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    records = [ORDINARY, *(ORDINARY | {"JobID": str(job)} | odd for job, odd in enumerate(odd_records(), 100))]
    (folder / "sacct.txt").write_text("\n".join(["|".join(ORDINARY), *("|".join(row.values()) for row in records), ""]))
    (folder / "slurmctld.log").write_text("\n".join([*odd_log_lines(), ""]))
    limit = f"task/cgroup: _memcg_initialize: job: alloc={2**53}MB mem.limit=1MB memsw.limit=unlimited"
    (folder / "slurmd.log").write_text(f"[2025-01-07T10:30:00.000] [5003.batch] {limit}\n")
    for job, text in enumerate(odd_outputs(), 6000):
        (folder / f"slurm-{job}.out").write_text(text.replace("@", str(job)) + "\n")
    path = tmp_path_factory.mktemp("stored") / "swhy.duckdb"
    with opening.writing(path, "America/New_York") as db:
        return path, ingest_paths(db, [folder])


def test_absurd_values_are_named_and_every_job_is_explained(odd):
    path, summary = odd
    assert summary.problems == []
    warnings = "\n".join(summary.warnings)
    assert "slurmctld.log: lines dated outside 1970 to 2099, kept with no time: 10 (first: line 1)" in warnings
    assert "sacct.txt: end values that were not understood" in warnings and "9999-12-31" in warnings
    with opening.reading(path) as db:
        assert db.execute("select cause, cpu_hours from jobs where job_id = '1'").fetchall() == [("app_error", 4)]
        years = db.execute("select year(min(last_time)), year(max(last_time)) from jobs").fetchall()[0]
        assert 1970 <= years[0] <= years[1] <= 2099
        keys = [key for (key,) in db.execute("select job_key from jobs").fetchall()]
        explanations = explain_jobs(db, keys)
    assert len(explanations) == len(keys) > 200
    assert "9999-12-31" in render(explanations, DocumentFormat.text, Screen())  # in the lines that are quoted


def test_absurd_values_stop_no_report(odd, swhy, tmp_path):
    swhy("report", "--db", odd[0], "-o", "all.html")
    assert "ada" in (tmp_path / "all.html").read_text()
    assert "jobs failed" in swhy("weekly", "--db", odd[0], "--out", "weeks", "--week", "2025-W02").stdout


@pytest.mark.parametrize("year", [1902, 2200, 2300])
def test_a_file_with_an_absurd_date_is_named_and_read_once(tmp_path, year):
    (path := tmp_path / "slurm-1.out").write_text("ValueError: bad\n")
    os.utime(path, (datetime(year, 1, 1, tzinfo=UTC).timestamp(),) * 2)
    with opening.scratch("UTC") as db:
        assert f"{path}: is dated outside 1970 to 2099" in ingest_paths(db, [tmp_path]).warnings[0]
        assert db.execute("select cause from jobs").fetchall() == [("app_error",)]
        assert ingest_paths(db, [tmp_path]).unchanged == 1


def test_a_deep_folder_is_read_and_a_path_that_is_too_long_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    depth = 2200
    for level in range(depth):
        if level in (1200, depth - 1):
            with open(f"slurm-{level}.out", "w") as file:  # noqa: PTH123
                file.write("ValueError: bad\n")
        os.mkdir("d")  # noqa: PTH102
        os.chdir("d")
    os.chdir(tmp_path)
    try:
        with opening.scratch("UTC") as db:
            (problem,) = ingest_paths(db, [tmp_path]).problems
            assert db.execute("select job_id from jobs").fetchall() == [("1200",)]
        assert problem.endswith("File name too long") and len(problem) < 400
    finally:
        subprocess.run(["rm", "-rf", tmp_path / "d"], check=True)  # shutil recurses
