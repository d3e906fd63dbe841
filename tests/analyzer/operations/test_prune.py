import os
from datetime import datetime

import pytest

from analyzer.errors import SwhyError
from analyzer.operations import opening
from analyzer.operations.prune import prune

RECORDS = """\
JobID|JobIDRaw|JobName|State|ExitCode|Submit|Start|End|NodeList
1001|1001|SECRET|FAILED|1:0|2025-01-01T10:00:00|2025-01-01T10:00:00|2025-01-01T11:00:00|cn1
1002|1002|long|FAILED|1:0|2025-01-20T10:00:00|2025-01-20T10:00:00|2025-02-02T11:00:00|cn2
1003_0|1004|array|COMPLETED|0:0|2025-01-25T10:00:00|2025-01-25T10:00:00|2025-01-25T11:00:00|cn1
1003_1|1003|array|TIMEOUT|0:0|2025-01-25T10:00:00|2025-01-25T10:00:00|2025-02-03T11:00:00|cn1
1005|1005|SECRET|TIMEOUT|0:0|2024-01-01T10:00:00|2024-01-01T10:00:00|2024-01-01T11:00:00|cn1
1005|1005|reused|COMPLETED|0:0|2025-03-01T10:00:00|2025-03-01T10:00:00|2025-03-01T11:00:00|cn1
"""
LOG = """\
[2025-01-01T10:00:00.100] sched: Allocate JobId=1001 NodeList=cn1 #CPUs=1 Partition=SECRET
[2025-01-01T10:30:00.100] error: a line that no rule knows, about SECRET
[2025-01-10T08:00:00.100] update_node: node cn9 reason set to: broken fan
[2025-01-10T08:00:00.101] update_node: node cn9 state set to DRAINED
[2025-01-20T10:00:00.100] sched: Allocate JobId=1002 NodeList=cn2 #CPUs=1 Partition=main
[2025-02-02T11:00:00.100] _job_complete: JobId=1002 WEXITSTATUS 1
"""
KEPT = "from jobs where job_name != 'SECRET' order by job_id"


@pytest.fixture
def logs(tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    (folder / "sacct.txt").write_text(RECORDS)
    (folder / "slurmctld.log").write_text(LOG)
    for job, module, day in ((1001, "SECRET", datetime(2025, 1, 1)), (1002, "torch", datetime(2025, 1, 21))):
        (folder / f"slurm-{job}.out").write_text(f"ModuleNotFoundError: No module named '{module}'\n")
        os.utime(folder / f"slurm-{job}.out", (day.timestamp(),) * 2)
    return folder


def test_old_jobs_leave_the_bytes_and_the_rest_stays_whole(db_path, logs, load, select):
    load(db_path, logs)
    with opening.writing(db_path) as db:
        db.execute("create table mine as select 7; create view my_jobs as select job_id from jobs")
    db_path.chmod(0o640)
    kept = [row[1:] for row in select(db_path, KEPT)]  # a reused id's key counts its earlier uses
    assert b"SECRET" in db_path.read_bytes()

    done = prune(db_path, "2025-02-01")

    assert (done.jobs_removed, done.jobs_left) == (2, 4)
    assert b"SECRET" not in db_path.read_bytes()
    assert [row[1:] for row in select(db_path, KEPT)] == kept
    assert select(db_path, "select node, reason from node_incidents") == [("cn9", "broken fan")]
    assert select(db_path, "select (from mine), count(*) from my_jobs") == [(7, 4)]
    assert db_path.stat().st_mode & 0o777 == 0o640
    assert list(db_path.parent.glob("swhy.duckdb*")) == [db_path]


def test_old_files_do_not_bring_it_back_until_an_earlier_prune_allows_that(db_path, logs, load, select):
    load(db_path, logs)
    prune(db_path, "2025-02-01")
    assert load(db_path, logs).read == 0
    (logs / "again.txt").write_text(RECORDS)
    assert "older than the last prune" in " ".join(load(db_path, logs).warnings)
    assert select(db_path, "select count(*) from jobs") == [(4,)]
    prune(db_path, "2000-01-01")
    (logs / "once-more.txt").write_text(RECORDS)
    load(db_path, logs)
    assert select(db_path, "select count(*) from jobs") == [(6,)]


def test_a_rebuild_does_not_read_pruned_output_again(swhy, db_path, logs, load, select):
    load(db_path, logs)
    prune(db_path, "2025-02-01")
    swhy("rebuild")
    assert select(db_path, "select count(*) from jobs") == [(4,)]


def test_a_wrong_date_or_a_missing_database_changes_nothing(swhy, db_path):
    before = db_path.read_bytes()
    assert "is not a time" in swhy("prune", "--before", "01/02/2025", status=2).stderr
    assert db_path.read_bytes() == before
    with pytest.raises(SwhyError, match="no database"):
        prune(db_path.with_name("other.duckdb"), "2025-01-01")
