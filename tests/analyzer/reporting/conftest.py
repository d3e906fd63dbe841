"""One small cluster's three weeks, read from files. Every name in it has `zq` in it, so that a leak is easy to see."""

import random
import shutil
from datetime import datetime, timedelta

import pytest

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from analyzer.operations.questions import Filters
from analyzer.operations.report import gather

MONDAY = datetime(2026, 1, 5)
HOSTILE_NAME = "</script><img src=//127.0.0.1:9/zq onerror=window.hacked=1>$(id)'"
HEADER = "JobID|JobName|User|Account|Partition|State|ExitCode|Start|End|NodeList|AllocCPUS|AllocTRES|Cluster"
ENDINGS = ["COMPLETED|0:0"] * 17 + ["FAILED|1:0", "TIMEOUT|0:0", "OUT_OF_MEMORY|0:125"]


def _stamp(hours):
    return f"{MONDAY + timedelta(hours=hours):%Y-%m-%dT%H:%M:%S}"


def _record(job, hour, user, ending, name=None, node="zqnode1"):
    return (
        f"{job}|{name or f'zqwork-{user}'}|{user}|zqlab-{user}|zqpart|{ending}|{_stamp(hour - 1)}|{_stamp(hour)}|"
        f"{node}|4|cpu=4,gres/gpu=1|zqcluster"
    )


def _write_logs(folder):
    chance = random.Random(1)
    records = [HEADER]
    for job in range(710_000, 713_000):
        node, user = f"zqnode{chance.randrange(8)}", f"zquser{chance.randrange(12):02}"
        ending = "FAILED|1:0" if node == "zqnode5" and chance.random() < 0.5 else chance.choice(ENDINGS)
        records.append(_record(job, 1 + (job - 710_000) / 6, user, ending, node=node))
    records += [_record(720_000 + n, 340 + n, "zqada", "FAILED|1:0", HOSTILE_NAME) for n in range(8)]
    records.append(_record(730_001, 350, "zqada", "PREEMPTED|0:0"))
    records.append(_record(730_002, 351, "zqbob", "COMPLETED|0:0"))
    records.append(_record(730_003, 360, "zqada", "NODE_FAIL|1:0", node="zqnode9"))
    (folder / "sacct.txt").write_text("\n".join(records) + "\n")
    lines = [(hour, "error: slurm_receive_msg [192.0.2.1:4000]: Zero Bytes were transmitted") for hour in range(400)]
    lines += [
        (350, "preempted JobId=730001 has been killed to reclaim resources for JobId=730002"),
        (360, "update_node: node zqnode9 reason set to: zqbob broke it with job 730002"),
        (360, "update_node: node zqnode9 state set to DOWN"),
        (360, "Killing JobId=730003 on failed node zqnode9"),
        (370, "_slurm_rpc_submit_batch_job: Invalid account or account/partition combination specified"),
        *((380 + n, f"error: cannot write /zqhome/zqbob/{n}.state on zqnode{n}") for n in range(3)),
    ]
    (folder / "slurmctld.log").write_text("".join(f"[{_stamp(hour)}.000] {text}\n" for hour, text in sorted(lines)))
    (folder / "slurm-720007.out").write_text(
        "Traceback (most recent call last):\n"
        '  File "/zqhome/zqada/train.py", line 1, in <module>\n'
        "FileNotFoundError: [Errno 2] No such file or directory: '/zqhome/zqbob/<b>data</b>'\n"
    )
    (folder / "zqrun").mkdir()
    (folder / "zqrun/err.txt").write_text(
        "INFO 01-20 10:00:00 [core.py:58] Initializing a V1 LLM engine (v0.8.5) with config: model='zqorg/zqmodel', "
        "tokenizer='zqorg/zqmodel', max_seq_len=4096, tensor_parallel_size=1\n"
        "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.\n"
    )


@pytest.fixture(scope="session")
def logs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zqlogs")
    _write_logs(folder)
    return folder


@pytest.fixture(scope="session")
def stored(logs, tmp_path_factory):
    """The database, which the tests only read."""
    path = tmp_path_factory.mktemp("stored") / "swhy.duckdb"
    with opening.writing(path, "UTC") as db:
        assert not ingest_paths(db, [logs]).problems
    return path


@pytest.fixture(scope="session")
def eventful(stored, tmp_path_factory):
    """The same with a large array, a burst, a requeue, a job on several nodes and a failure inside a success."""
    folder = tmp_path_factory.mktemp("eventful")
    endings = ["FAILED|1:0" if task != 1 else "COMPLETED|0:0" for task in range(1200)]
    records = [
        _record(f"740000_{task}", 380 + task / 20, "zqcy", end, "fold_retry", "zqwide1")
        for task, end in enumerate(endings)
    ]
    records += [
        _record(750_000 + n, 420.02 + n / 600, f"zquser{n:02}", "FAILED|3:0", node=f"zqfar{n}") for n in range(12)
    ]
    records += [
        _record(760_001, 430, "zqbob", "NODE_FAIL|1:0", node="zqnode5"),
        _record(760_001, 434, "zqbob", "COMPLETED|0:0", node="zqnode2"),
        _record(760_002, 436, "zqbob", "TIMEOUT|0:0", node="zqnode[4-6]"),
        _record(760_003, 438, "zqbob", "COMPLETED|0:0"),
        _record("760003.0", 438, "zqbob", "OUT_OF_MEMORY|0:125"),
    ]
    (folder / "sacct.txt").write_text("\n".join([HEADER, *records]) + "\n")
    with opening.writing(path := shutil.copy(stored, folder / "it's here.duckdb"), "UTC") as db:
        assert not ingest_paths(db, [folder / "sacct.txt"]).problems
    return path


@pytest.fixture(scope="session")
def patchy(tmp_path_factory):
    """Seven weeks of a job an hour, from 2026-W02. W04 lacks five days, and W07 is known from logs alone."""
    folder, records, lines = tmp_path_factory.mktemp("patchy"), [HEADER], []
    for hour in range(1, 7 * 168):
        week, job, is_failure = 2 + hour // 168, 800_000 + hour, hour % 4 == 0
        if week == 7:
            sized = f"sched: Allocate JobId={job} NodeList=zqnode1 #CPUs=4 Partition=zqpart"
            unsized = f"sched/backfill: _start_job: Started JobId={job} in zqpart on zqnode1"
            lines += [(hour - 1, sized if hour % 8 else unsized)]
            lines += [(hour, f"_job_complete: JobId={job} WEXITSTATUS {int(is_failure)}")]
        elif not (week == 4 and 24 <= hour % 168 < 144):
            records.append(_record(job, hour, "zqada", "FAILED|1:0" if is_failure else "COMPLETED|0:0"))
    (folder / "sacct.txt").write_text("\n".join(records) + "\n")
    (folder / "slurmctld.log").write_text("".join(f"[{_stamp(hour)}.000] {text}\n" for hour, text in lines))
    (folder / "slurmd.log").write_text(f"[{_stamp(999)}.000] Launching batch job 801000 for UID 1001\n")
    inputs = list(folder.iterdir())
    with opening.writing(path := folder / "swhy.duckdb", "UTC") as db:
        assert not ingest_paths(db, inputs).problems
    return path


@pytest.fixture(scope="session")
def patchy_weeks(patchy):
    """The reports of 2026-W03 to W08, but for W06, by the week's number."""
    with opening.reading(patchy) as db:
        mondays = {week: MONDAY + timedelta(weeks=week - 2) for week in (3, 4, 5, 7, 8)}
        return {
            week: gather(db, Filters(monday, monday + timedelta(weeks=1)), title=f"2026-W{week:02}")
            for week, monday in mondays.items()
        }
