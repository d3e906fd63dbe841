"""The traps of Slurm's logs: what looks like a cause and is none, and what is one and looks otherwise."""

import pytest


def started(job, node="a1", at="08:00"):
    return f"[2025-03-04T{at}:00.100] sched: Allocate JobId={job} NodeList={node} #CPUs=2 Partition=p\n"


def logged(at, message):
    return f"[2025-03-04T{at}.200] {message}\n"


def killed(at, job, uid=7):
    return logged(at, f"_slurm_rpc_kill_job: REQUEST_KILL_JOB JobId={job} uid {uid}")


CONTROLLER = "".join(
    [
        *map(started, [101, 102, 103, 104, 105, "110_1(111)", "110_2(112)", "110_3(113)", 120]),
        started(151, "a[1-2]"),
        started(130, "b1"),
        started(131, "b2"),
        started(132, "b3"),
        started(140, "c1"),
        started(141, "c2"),
        logged("08:00:01", "error: validate_node_specs: Prolog or job env setup failure on node c2, draining the node"),
        killed("08:00:01", 141, 0),
        killed("08:10:00", 101),
        killed("08:10:00", 102, 8),
        logged("08:10:00", "error: Security violation, REQUEST_KILL_JOB RPC for JobId=102 from uid 8"),
        killed("08:10:00", 103),
        killed("08:10:00", 105, 0),
        killed("08:10:00", 999),
        logged("08:10:00", "_slurm_rpc_kill_job: job_str_signal() uid=7 JobId=999 sig=9 returned: Invalid job id"),
        killed("08:10:00", "110_[2-3]"),
        logged("08:20:00", "_job_complete: JobId=103 WEXITSTATUS 0"),
        logged("08:20:00", "_job_complete: JobId=104 WEXITSTATUS 2"),
        killed("08:21:00", 104),
        logged("08:30:00", "_job_complete: JobId=120 WTERMSIG 53"),
        *(logged("09:00:00", f"_job_complete: JobId={job} WEXITSTATUS 137") for job in (130, 131)),
        logged("09:00:00", "_job_complete: JobId=132 WEXITSTATUS 1"),
        logged("09:00:00", "sched: _slurm_rpc_allocate_resources JobId=150 NodeList=(null) usec=1"),
        logged("09:00:20", "_job_complete: JobId=150 WTERMSIG 126"),
        logged("09:00:20", "_job_complete: JobId=150 cancelled by interactive user"),
        logged("09:05:00", "cleanup_completing: JobId=151 completion process took 300 seconds"),
        killed("09:09:00", 151),
        logged("09:10:00", "Time limit exhausted for JobId=140"),
        logged("09:11:30", "update_node: node c1 reason set to: Kill task failed"),
        logged("09:11:30", "update_node: node c1 state set to DRAINING"),
        logged("10:00:00", "error: Nodes d[1-2] not responding"),
        logged("10:01:00", "Node d1 now responding"),
        logged("10:04:00", "error: Nodes d2 not responding, setting DOWN"),
        logged("10:30:00", "Node d2 now responding"),
        logged("10:40:00", "update_node: node d2 state set to IDLE"),
        logged("11:00:00", "update_node: node e1 reason set to: fan; Time limit exhausted for JobId=555"),
    ]
)
KERNEL = """
    2025-03-04T08:59:58+00:00 b1 kernel: Out of memory: Killed process 77 (solver) total-vm:1kB, UID:7 pgtables:1kB
    2025-03-04T08:59:00+00:00 b3 kernel: NVRM: Xid (PCI:0000:04:00): 79, GPU has fallen off the bus.
"""
SACCT = """
    JobID|State|ExitCode|DerivedExitCode|Elapsed|Timelimit|TotalCPU|ReqMem|MaxRSS|NNodes
    201|FAILED|9:0|0:0|00:10:00|01:00:00|09:00.000|4G||1
    202|FAILED|9:0|9:0|00:10:00|01:00:00|09:00.000|4G||1
    203|FAILED|7:0|0:7|00:10:00|01:00:00|09:00.000|4G||1
    204|FAILED|127:0|255:0|00:10:00|01:00:00|09:00.000|4G||1
    205|FAILED|12:0|0:0|00:59:30|01:00:00|59:00.000|4G||1
    206|FAILED|0:0|0:0|00:10:00|01:00:00|09:00.000|4G||1
    207|FAILED|1:0|0:125|00:10:00|01:00:00|09:00.000|4G||1
    207.0|OUT_OF_MEMORY|0:125||00:10:00||09:00.000||4000M|1
    208|FAILED|3:0|0:125|00:10:00|01:00:00|09:00.000|4G||1
    208.0|OUT_OF_MEMORY|0:125||00:05:00||04:00.000||4000M|1
    208.1|COMPLETED|0:0||00:05:00||04:00.000||1G|1
    209|TIMEOUT|0:0|0:0|04:00:10|04:00:00|00:12.000|4G||1
    210|TIMEOUT|0:0|0:0|04:00:10|04:00:00|03:58:00|4G||1
    211|NODE_FAIL|1:0|0:0|00:10:00|01:00:00|09:00.000|4G||1
"""
QUEUE = """
    JobId=301 JobName=a JobState=PENDING Reason=DependencyNeverSatisfied Dependency=afterok:210(failed)
    JobId=302 JobName=b JobState=PENDING Reason=Dependency Dependency=afterok:301(unfulfilled)
    JobId=303 JobName=c JobState=PENDING Reason=ReqNodeNotAvail,_UnavailableNodes:c1 Dependency=(null)
    JobId=304 JobName=d JobState=PENDING Reason=MoonPhase Dependency=(null)
    JobId=305 JobName=e JobState=SUSPENDED Reason=None Dependency=(null)
    JobId=306 JobName=f JobState=COMPLETING Reason=None Dependency=(null)
"""
LOOP = "".join(
    started(400, "f1", f"1{hour}:00")
    + logged(f"1{hour}:05:00", "requeue job JobId=400 due to failure of node f1")
    + logged(f"1{hour}:05:00", "Requeuing JobId=400")
    for hour in range(2, 6)
)


@pytest.fixture(scope="module")
def cluster(diagnose):
    return diagnose({"ctl": CONTROLLER + LOOP, "kern": KERNEL, "acct": SACCT, "queue": QUEUE})


@pytest.mark.parametrize(
    ("job_id", "cause", "owner"),
    [
        pytest.param("101", "cancelled", "unknown", id="a request and nothing after it"),
        pytest.param("102", "running", None, id="a request that was refused"),
        pytest.param("103", "success", None, id="a request that the job outlived"),
        pytest.param("104", "app_error", "user", id="a request after the end"),
        pytest.param("105", "cancelled", "policy", id="a request by root"),
        pytest.param("110_1", "running", None, id="a task outside the range"),
        pytest.param("110_3", "cancelled", "unknown", id="a task inside the range"),
        pytest.param("120", "launch_failure", "user", id="signal 53"),
        pytest.param("130", "oom", "cluster", id="the kernel killed on its node as it died"),
        pytest.param("131", "sigkill", "unknown", id="the kernel killed on another node"),
        pytest.param("132", "gpu_fault", "cluster", id="a hardware Xid"),
        pytest.param("141", "launch_failure", "cluster", id="a prolog failure logged for the node alone"),
        pytest.param("207", "oom", "user", id="a step's OOM under exit 1"),
        pytest.param("208", "app_error", "user", id="a step's OOM that the job outlived"),
    ],
)
def test_cause_and_owner(cluster, job_id, cause, owner):
    assert cluster.job(job_id, "cause, owner") == (cause, owner)


@pytest.mark.parametrize(
    ("job_id", "reading"),
    [
        ("201", ("sigkill", 137, 9)),
        ("202", ("app_error", 9, None)),
        ("203", ("crash", 135, 7)),
        ("204", ("app_error", 255, None)),
        ("205", ("timeout", 140, 12)),
        ("206", ("app_error", 128, None)),
        ("211", ("node_failure", None, None)),
        ("120", ("launch_failure", None, None)),
    ],
)
def test_sacct_codes_are_read_with_what_else_is_known(cluster, job_id, reading):
    assert cluster.job(job_id, "cause, exit_code, signal") == reading
    assert cluster.job(job_id, "confidence") != ("certain",)


def test_no_job_comes_from_a_refused_request_or_from_free_text(cluster):
    assert cluster.rows("select job_id from jobs where job_id in ('999', '555', '110')") == []


def test_an_allocation_given_up_in_the_queue_never_ran(cluster):
    assert cluster.job("150", "cause, attempts, signal") == ("cancelled", 0, None)


def test_a_run_that_was_cleared_away_is_not_charged_until_a_later_cancel(cluster):
    assert cluster.job("151", "elapsed_seconds, node_count") == (3600, 2)


def test_node_incidents(cluster):
    query = """
        select node, kind, strftime(start_time, '%H:%M'), strftime(end_time, '%H:%M'), took_node_out, job_id
        from node_incidents where node != 'f1' order by node
    """
    assert cluster.rows(query) == [
        ("b3", "gpu_fault", "08:59", None, False, None),
        ("c1", "kill_task_failed", "09:11", None, True, "140"),
        ("c2", "prolog_failure", "08:00", None, True, "141"),
        ("d1", "not_responding", "10:00", "10:01", False, None),
        ("d2", "not_responding", "10:00", "10:40", True, None),
        ("e1", "admin", "11:00", None, True, None),
    ]
    assert cluster.findings("140") == {("timeout", "root"), ("kill_task_failed", "side")}


@pytest.mark.parametrize(
    ("job_id", "phrases"),
    [
        ("131", ["137 = 128 + 9", "Slurm did not end it", "cannot prove", "on b2 at 09:00", "journalctl"]),
        ("140", ["c1 was drained", "UnkillableStepTimeout", "UnkillableStepProgram", "reboot"]),
        ("201", ["both exit code 9 and 137"]),
        ("207", ["4000M of the 4G", "--mem=6G"]),
        ("209", ["looks like a hang", "00:00:12 of CPU time", "will not help"]),
        ("210", ["--time=06:00:00"]),
        ("301", ["needs job 210 (afterok), which failed: timeout", "never start"]),
        ("302", ["needs job 210 (afterok) by way of 301", "never start"]),
        ("303", ["c1 (Kill task failed)"]),
        ("304", ["does not know the reason MoonPhase"]),
        ("305", ["SUSPENDED:"]),
        ("306", ["COMPLETING:"]),
        ("400", ["requeue loop: 4 runs", "the same node each time, f1"]),
    ],
)
def test_explanations(cluster, job_id, phrases):
    text = cluster.explanation(job_id)
    assert [phrase for phrase in phrases if phrase not in text] == [], text


def test_a_hang_is_not_told_to_ask_for_more_time(cluster):
    assert "--time" not in cluster.explanation("209")


def test_the_clean_up_race_of_21_08_is_told_from_a_stuck_process(diagnose):
    node = """
        [2022-04-12T08:00:02.114] slurmd version 21.08.6 started
        [2022-04-12T10:02:17.733] [7.batch] sending REQUEST_COMPLETE_BATCH_SCRIPT, error:0 status:0
        [2022-04-12T10:02:17.790] [7.extern] error: unable to read '/sys/fs/cgroup/freezer/cgroup.procs'
        [2022-04-12T10:03:18.000] [7.extern] error: *** EXTERN STEP FOR 7 STEPD TERMINATED ON n8 AT 2022-04-12T10:03:17 DUE TO JOB NOT ENDING WITH SIGNALS ***
    """  # noqa: E501
    text = diagnose({"n8/slurmd.log": node}).explanation("7")
    assert "success" in text
    assert "21.08.7" in text
    assert "UnkillableStepTimeout" not in text


def test_snapshot(cluster):
    cluster.check_snapshot("slurm-verdicts")
