"""Splitting an id into jobs and runs: requeues, reused ids, other zones, missing years and the end of summer time."""

import pytest

CONTROLLER = """
    [2023-05-01T08:00:00.100] _slurm_rpc_submit_batch_job: JobId=10 InitPrio=1 usec=1
    [2023-05-01T08:00:01.100] sched: Allocate JobId=10 NodeList=a1 #CPUs=1 Partition=p
    [2023-05-01T08:10:00.100] _job_complete: JobId=10 WEXITSTATUS 3
    [2023-05-01T11:00:00.100] _slurm_rpc_submit_batch_job: JobId=10 InitPrio=1 usec=1
    [2023-05-01T11:00:01.100] sched: Allocate JobId=10 NodeList=a2 #CPUs=1 Partition=p
    [2023-05-01T11:10:00.100] _job_complete: JobId=10 WEXITSTATUS 0
    [2023-05-02T08:00:00.100] _slurm_rpc_submit_batch_job: JobId=20 InitPrio=1 usec=1
    [2023-05-02T08:00:01.100] sched: Allocate JobId=20 NodeList=a1 #CPUs=1 Partition=p
    [2023-05-02T08:30:00.100] requeue job JobId=20 due to failure of node a1
    [2023-05-02T08:30:00.101] Requeuing JobId=20
    [2023-05-02T08:33:07.100] sched: Allocate JobId=20 NodeList=a2 #CPUs=1 Partition=p
    [2023-05-02T09:00:00.100] _job_complete: JobId=20 WEXITSTATUS 137
    [2023-05-02T10:00:00.100] _slurm_rpc_submit_batch_job: JobId=21 InitPrio=1 usec=1
    [2023-05-02T10:00:01.100] sched: Allocate JobId=21 NodeList=a2 #CPUs=1 Partition=p
    [2023-05-02T10:20:00.100] _job_complete: JobId=21 WEXITSTATUS 0
    [2023-05-03T08:00:01.100] sched: Allocate JobId=30 NodeList=a1 #CPUs=1 Partition=p
    [2023-05-03T08:30:00.100] preempted JobId=30 has been requeued to reclaim resources for JobId=31
    [2023-05-03T08:30:01.100] Requeuing JobId=30
    [2023-05-03T08:40:00.100] _slurm_rpc_kill_job: REQUEST_KILL_JOB JobId=30 uid 7
    [2023-05-04T08:00:01.100] sched: Allocate JobId=40 NodeList=a1 #CPUs=1 Partition=p
    [2023-05-04T08:30:00.100] requeue job JobId=40 due to failure of node a1
    [2023-05-04T08:30:00.101] Requeuing JobId=40
    [2023-05-05T08:00:01.100] sched: Allocate JobId=45 NodeList=cloud1 #CPUs=1 Partition=p
    [2023-05-05T09:00:00.100] _job_complete: JobId=45 WEXITSTATUS 0
    [2023-05-06T08:00:00.100] Requeuing JobId=46
    [2023-05-06T08:03:00.100] sched: Allocate JobId=46 NodeList=a1 #CPUs=1 Partition=p
    [2023-10-29T02:40:00.100] _slurm_rpc_submit_batch_job: JobId=50 InitPrio=1 usec=1
    [2023-10-29T02:50:00.100] sched: Allocate JobId=50 NodeList=a1 #CPUs=1 Partition=p
    [2023-10-29T02:55:00.100] sched: Allocate JobId=51 NodeList=a2 #CPUs=1 Partition=p
    [2023-10-29T02:05:00.100] _job_complete: JobId=51 WEXITSTATUS 1
    [2023-10-29T02:10:00.100] requeue job JobId=50 due to failure of node a1
    [2023-10-29T02:10:00.101] Requeuing JobId=50
    [2023-10-29T02:15:00.100] sched: Allocate JobId=50 NodeList=a2 #CPUs=1 Partition=p
    [2023-10-29T02:30:00.100] _job_complete: JobId=50 WEXITSTATUS 0
"""
# Taken in a zone two hours behind the controller's.
ABROAD = """
    JobID|State|ExitCode|Submit|Start|End|NodeList
    20|NODE_FAIL|1:0|2023-05-02T06:00:00|2023-05-02T06:00:01|2023-05-02T06:30:00|a1
    20|FAILED|9:0|2023-05-02T06:30:00|2023-05-02T06:33:07|2023-05-02T07:00:00|a2
    21|COMPLETED|0:0|2023-05-02T08:00:00|2023-05-02T08:00:01|2023-05-02T08:20:00|a2
"""
AT_HOME = """
    JobID|State|ExitCode|Submit|Start|End|NodeList
    40|COMPLETED|0:0|2023-05-04T08:30:00|2023-05-04T08:41:13|2023-05-04T09:02:09|a2
    45|COMPLETED|0:0|2023-05-05T08:00:00|2023-05-05T08:04:30|2023-05-05T09:00:00|cloud1
    50|NODE_FAIL|1:0|2023-10-29T02:40:00|2023-10-29T02:50:00|2023-10-29T02:10:00|a1
    50|COMPLETED|0:0|2023-10-29T02:10:00|2023-10-29T02:15:00|2023-10-29T02:30:00|a2
    60|FAILED|1:0|2021-01-01T10:00:00|2021-01-01T10:00:05|2021-01-01T11:00:00|a1
    60|TIMEOUT|0:0|2023-01-01T10:00:00|2023-01-01T10:00:05|2023-01-01T11:00:00|a1
    61|PREEMPTED|0:0|2023-01-01T10:00:00|2023-01-01T10:00:05|2023-01-01T11:00:00|a1
    61|PENDING|0:0|2023-01-01T11:00:00|Unknown|Unknown|None assigned
    70_[2-3]|PENDING|0:0|2023-01-01T11:00:00|Unknown|Unknown|None assigned
    70_2|COMPLETED|0:0|2023-01-01T11:00:00|2023-01-01T12:00:00|2023-01-01T13:00:00|a1
    70_3|FAILED|2:0|2023-01-01T11:00:00|2023-01-01T12:00:00|2023-01-01T13:00:00|a1
"""
NO_TIMES = """
    JobID|State|ExitCode
    80|PREEMPTED|0:0
    80.batch|CANCELLED|0:15
    80|FAILED|4:0
    80.batch|FAILED|4:0
"""
SYSLOG = """
    May  2 08:00:02 a1 slurmd[9]: Launching batch job 20 for UID 7
    May  2 08:33:08 a2 slurmd[9]: Launching batch job 20 for UID 7
    May  2 08:40:00 a2 sshd[9]: Accepted publickey for root
    May  2 09:00:00 a2 slurmstepd[9]: error: Detected 1 oom_kill event in StepId=20.batch. Some of the step tasks have been OOM Killed.
    May  5 08:04:31 cloud1 slurmd[9]: Launching batch job 45 for UID 7
"""  # noqa: E501


@pytest.fixture(scope="module")
def history(diagnose):
    files = {"ctl": CONTROLLER, "abroad.txt": ABROAD, "home.txt": AT_HOME, "short.txt": NO_TIMES, "messages": SYSLOG}
    return diagnose(files)


@pytest.mark.parametrize(
    ("job_id", "causes"),
    [
        pytest.param("20", ["node_failure", "oom"], id="sacct in another zone, syslog with no year"),
        pytest.param("21", ["success"], id="one run seen from two zones"),
        pytest.param("40", ["node_failure", "success"], id="each source saw one run"),
        pytest.param("45", ["success"], id="a node that boots first"),
        pytest.param("46", ["cancelled", "running"], id="the log begins with a requeue"),
        pytest.param("50", ["node_failure", "success"], id="a requeue as summer time ends"),
        pytest.param("80", ["preempted", "app_error"], id="only the rows' order tells"),
    ],
)
def test_runs(history, job_id, causes):
    assert history.attempts(job_id) == causes
    assert history.job(job_id, "cause") == (causes[-1],)


def test_a_reused_id_is_two_jobs(history):
    query = "select cause, attempts from jobs where job_id = ? order by start_time"
    assert history.rows(query, "10") == [("app_error", 1), ("success", 1)]
    assert history.rows(query, "60") == [("app_error", 1), ("timeout", 1)]


def test_events_go_to_the_job_that_had_the_id_then(history):
    query = "select count(*) from events where job_id = '10' group by job_key"
    assert history.rows(query) == [(3,), (3,)]


def test_times_are_the_controllers(history):
    assert str(history.job("21", "start_time")[0]) == "2023-05-02 10:00:01"
    assert history.rows("select distinct year(time) from log_lines") == [(2023,)]


def test_the_repeated_hour_does_not_make_a_run_negative(history):
    assert history.job("51", "elapsed_seconds, attempts") == (600, 1)


def test_a_job_that_waits_again_keeps_its_last_runs_cause(history):
    assert history.job("61", "cause, state, attempts") == ("preempted", "PENDING", 1)


def test_a_job_cancelled_while_it_waits_again_is_cancelled(history):
    assert history.job("30", "cause, attempts") == ("cancelled", 1)
    assert history.attempts("30") == ["preempted"]


def test_an_arrays_remainder_goes_when_its_last_task_has_a_record(history):
    assert history.rows("select job_id from jobs where parent_id = 70 order by 1") == [("70_2",), ("70_3",)]


def test_other_programs_lines_in_syslog_are_not_stored(history):
    assert history.rows("select count(*) from log_lines where message like '%publickey%'") == [(0,)]


def test_snapshot(history):
    history.check_snapshot("slurm-runs")
