"""Two clusters in one database. On `lab`, the kernel killed one of the caller's jobs, and a node died under another."""

import getpass
import os
import shutil
from datetime import timedelta

import pytest

import analyzer
from tests.stand_in_slurm import NOW

ME, OTHER = getpass.getuser(), "daemon"
HEADER = "JobID|Cluster|User|Partition|State|ExitCode|Submit|Start|End|NodeList|AllocCPUS|JobName"
# As StandInSlurm.add dates a job.
START = NOW - timedelta(hours=20)
END = START + timedelta(minutes=10)


def record(job, user, ending, cluster="lab", node="cn01", name="fit", partition="main", days_ago=0):
    start, end = ((time - timedelta(days=days_ago)).isoformat() for time in (START, END))
    return f"{job}|{cluster}|{user}|{partition}|{ending}|{start}|{start}|{end}|{node}|6|{name}"


@pytest.fixture(scope="session")
def site_database(tmp_path_factory):
    folder, when = tmp_path_factory.mktemp("site"), END.isoformat()
    files = {
        "lab/sacct.txt": [
            HEADER,
            record(101, ME, "FAILED|0:9", name="<b>big</b>"),
            record(102, ME, "NODE_FAIL|1:0", node="cn02"),
            record(103, ME, "FAILED|1:0"),
            record(104, ME, "COMPLETED|0:0"),
            record("110_1", ME, "COMPLETED|0:0", name="sweep"),
            record("110_2", ME, "TIMEOUT|0:0", name="sweep"),
            record(50, ME, "FAILED|2:0", days_ago=200),
            record(88001, OTHER, "FAILED|1:0", name="qx-work", partition='odd"one'),
            record(60, "..", "FAILED|1:0", days_ago=200),
            record(61, "gone-away", "FAILED|1:0"),
            record(62, os.geteuid(), "FAILED|3:0"),
            record(63, "", "FAILED|1:0"),
        ],
        "lab/slurmctld.log": [
            f"[{when}.100] update_node: node cn02 reason set to: qx unplugged it",
            f"[{when}.100] update_node: node cn02 state set to DOWN",
            f"[{when}.200] Killing JobId=102 on failed node cn02",
        ],
        "lab/cn01/kernel.log": [
            f"{when}+0000 cn01 kernel: oom-kill:constraint=CONSTRAINT_NONE,nodemask=(null),cpuset=/,mems_allowed=0,"
            "global_oom,task_memcg=/slurm/uid_1001/job_101/step_batch,task=python,pid=4711,uid=1001",
            f"{when}+0000 cn01 kernel: Out of memory: Killed process 4711 (python) total-vm:900kB, anon-rss:800kB, "
            "file-rss:0kB, shmem-rss:0kB, UID:1001 pgtables:8kB oom_score_adj:0",
        ],
        "far/sacct.txt": [HEADER, record(103, ME, "TIMEOUT|0:0", "far"), record(7, OTHER, "COMPLETED|0:0", "far")],
    }
    for name, lines in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n".join(lines) + "\n")
    for cluster in ("lab", "far"):
        assert analyzer.ingest(folder / cluster, folder / "db", cluster=cluster, timezone="UTC").problems == []
    return folder / "db"


@pytest.fixture
def db(site_database, tmp_path):
    return shutil.copy(site_database, tmp_path / "site.duckdb")
