"""Whatever strikes an ingest, the database stays as it was or as it should be, and the next run completes the work."""

import gzip
import os
import random
import resource
import shutil
import signal
import subprocess
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle

import pytest

from analyzer.store import database

KILLS = int(os.environ.get("KILLS", "3"))
COUNTS = """
    select
        count(*), count(distinct job_id), count(*) filter (where cause = 'app_error'),
        (select count(*) from log_lines), (select count(*) from facts.job_records), (select count(*) from files)
    from jobs"""


def counts_of(jobs, files):
    return [(jobs, jobs, jobs // 3, 3 * jobs, jobs, files)]


def wait_for_commit(process, log):
    started = time.time()
    while process.poll() is None:
        with suppress(FileNotFoundError):
            if log.stat().st_mtime > started:
                return
        time.sleep(0.002)


def test_kills_at_random_moments_lose_and_double_nothing(swhy, tmp_path, write_history, load, select):
    """`KILLS=200 pytest -s -k random_moments` is the long form."""
    path, log, half = (tmp_path / name for name in ("swhy.duckdb", "swhy.duckdb.wal", "half.duckdb"))
    load(half, write_history(tmp_path / "logs", range(1, 1501)))
    write_history(tmp_path / "logs", range(1, 3001))
    started = time.monotonic()
    swhy.in_subprocess("ingest", "logs")
    seconds, whole = time.monotonic() - started, counts_of(3000, 2)
    assert select(path, COUNTS) == whole

    chance, outcomes, is_done = random.Random(1), Counter(), True
    beginnings, signals = cycle([None, half]), cycle([signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGTERM])
    while outcomes.total() < KILLS:
        if is_done:
            path.unlink()
            log.unlink(missing_ok=True)
            if beginning := next(beginnings):
                shutil.copy(beginning, path)
        with swhy.start("ingest", "logs", env={"TMPDIR": str(tmp_path)}) as process:
            delay = chance.uniform(0.15, 1.1) * seconds
            if outcomes.total() % 3 == 2:
                # The commit is the moment that matters most, and too short to be hit by chance.
                wait_for_commit(process, log)
                delay = chance.uniform(0, 0.4) ** 2
            try:
                process.wait(delay)
            except subprocess.TimeoutExpired:
                process.send_signal(number := next(signals))
            errors = process.communicate(timeout=120)[1]
        assert process.returncode == 0 or process.returncode in (-number, 128 + number), errors
        found = counts_of(0, 0) if database.is_missing(path) else select(path, COUNTS)
        is_done = found == whole
        assert is_done or (process.returncode and found == (counts_of(1500, 2) if beginning else counts_of(0, 0)))
        if process.returncode:
            outcomes[number.name, "whole" if is_done else "as it was"] += 1
    load(path, tmp_path / "logs")
    assert select(path, COUNTS) == whole
    assert sorted(tmp_path.glob("swhy.duckdb*")) == [path]
    print(dict(outcomes))


@pytest.mark.parametrize("is_first", [True, False])
def test_a_full_disk_is_named_and_loses_nothing(swhy, tmp_path, db_path, write_history, load, select, is_first):
    logs = write_history(tmp_path / "logs", range(1, 3001))
    if is_first:
        db_path.unlink()
    refused = swhy.in_subprocess(
        "ingest", logs, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99999,) * 2)
    )
    assert "File too large" in refused.stderr
    assert not db_path.exists() if is_first else select(db_path, COUNTS) == counts_of(0, 0)
    load(db_path, logs)
    assert select(db_path, COUNTS) == counts_of(3000, 2)


def test_a_corrupt_archive_is_named_and_read_once_it_is_mended(swhy, tmp_path, db_path, write_history, load, select):
    logs = write_history(tmp_path / "logs", range(1, 301))
    packed = gzip.compress((logs / "slurmctld.log").read_bytes())
    (logs / "slurmctld.log").unlink()
    (logs / "slurmctld.log.gz").write_bytes(packed[: len(packed) // 2])
    assert "slurmctld.log.gz" in swhy("ingest", logs, status=1).stderr
    assert select(db_path, "select count(*) from jobs") == [(300,)]
    (logs / "slurmctld.log.gz").write_bytes(packed)
    assert not load(db_path, logs).problems
    assert select(db_path, COUNTS) == counts_of(300, 2)


def test_a_link_loop_and_a_pipe_in_a_folder_are_passed_over(tmp_path, db_path, write_history, load, select):
    logs = write_history(tmp_path / "logs", range(1, 4))
    (logs / "up").symlink_to(logs)
    (logs / "itself").symlink_to(logs / "itself")
    os.mkfifo(logs / "slurmd.log")
    summary = load(db_path, logs)
    assert (summary.problems, summary.skipped) == ([], 2)
    assert select(db_path, COUNTS) == counts_of(3, 2)


def test_an_unreadable_file_is_named_and_read_later(tmp_path, db_path, write_history, load, select, monkeypatch):
    logs = write_history(tmp_path / "logs", range(1, 4))
    real_open = open

    def refusing(file, *arguments, **options):
        if file in (logs / "slurmctld.log", str(logs / "slurmctld.log")):
            raise PermissionError(13, "Permission denied")
        return real_open(file, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr("builtins.open", refusing)  # a file's mode would not stop root
        assert load(db_path, logs).problems == [f"{logs}/slurmctld.log: Permission denied"]
    load(db_path, logs)
    assert select(db_path, COUNTS) == counts_of(3, 2)


def test_two_first_ingests_at_once_both_land(swhy, tmp_path, write_history, select):
    folders = [write_history(tmp_path / name, range(first, first + 30)) for name, first in (("a", 1), ("b", 31))]
    runs = [swhy.start("ingest", folder, env={"SWHY_LOCK_WAIT": "120"}) for folder in folders]
    errors = [run.communicate()[1] for run in runs]
    assert [run.returncode for run in runs] == [0, 0], errors
    assert select(tmp_path / "swhy.duckdb", COUNTS) == counts_of(60, 4)
