import shutil
from datetime import datetime, timedelta

import pytest

from analyzer.config import load_config
from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths


@pytest.fixture
def configure(tmp_path, monkeypatch):
    def write(text):
        path = tmp_path / "config.toml"
        path.write_text(text)
        monkeypatch.setenv("SWHY_CONFIG", str(path))
        load_config.cache_clear()
        return path

    yield write
    load_config.cache_clear()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "swhy.duckdb"
    with opening.writing(path, "UTC"):
        return path


@pytest.fixture
def db_path(tmp_path, empty_database):
    """An empty database, where the command looks for one."""
    return shutil.copy(empty_database, tmp_path / "swhy.duckdb")


@pytest.fixture
def select():
    def fetch(path, query):
        with opening.reading(path) as db:
            return db.execute(query).fetchall()

    return fetch


@pytest.fixture
def load():
    def ingest(path, *inputs):
        with opening.writing(path, "UTC") as db:
            return ingest_paths(db, inputs)

    return ingest


@pytest.fixture
def write_history():
    """A controller's log and a sacct dump of jobs that start ten minutes apart; every third fails."""

    def write(folder, numbers):
        log, records = [], ["JobID|User|State|ExitCode|Submit|Start|End|NodeList"]
        for job in numbers:
            start = datetime(2025, 1, 1) + timedelta(minutes=10 * job)
            start, end, code = start.isoformat(), (start + timedelta(minutes=5)).isoformat(), int(job % 3 == 0)
            log += [
                f"[{start}.100] _slurm_rpc_submit_batch_job: JobId={job} InitPrio=1 usec=9",
                f"[{start}.200] sched: Allocate JobId={job} NodeList=cn1 #CPUs=1 Partition=main",
                f"[{end}.100] _job_complete: JobId={job} WEXITSTATUS {code}",
            ]
            records.append(f"{job}|ada|{'FAILED' if code else 'COMPLETED'}|{code}:0|{start}|{start}|{end}|cn1")
        folder.mkdir(exist_ok=True)
        (folder / "slurmctld.log").write_text("\n".join(log) + "\n")
        (folder / "sacct.txt").write_text("\n".join(records) + "\n")
        return folder

    return write
