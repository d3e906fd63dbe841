"""From Spur's and Bacalhau's files to verdicts. All input is synthetic, written from their source code."""

import json

import pytest

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from tests.snapshots.recording import check, describe, pin_dates

TIME_LIMIT = "time limit exceeded — sending SIGTERM, grace period starts job_id=# elapsed_secs=61 limit_secs=60"
STARTED = "job dispatched to agent successfully job_id=#"
REFUSED = "dispatch confirmation failed job_id=# node=mi09 error=agent rejected job: image pull failed"
BACKING_OFF = "job's batch dispatch failed before it started; backing off job_id=#"
# What is logged after the submission, a minute apart; sacct's State and ExitCode; the cause, attempts and signal.
SPUR = {
    "waits": ([], None, ("pending", 0, None)),
    "runs": ([STARTED], None, ("running", 1, None)),
    "succeeds": ([STARTED, "job finished job_id=# exit_code=0 signal=0"], None, ("success", 1, None)),
    "crashes": ([STARTED, "job finished job_id=# exit_code=0 signal=11"], "FAILED 0:11", ("crash", 1, 11)),
    "oom in sacct alone": ([STARTED], "COMPLETE 0:9", ("oom", 1, 9)),
    "oom that the script outlived": (
        [STARTED, "job OOM-killed (cgroup oom_kill > 0) job_id=#", "job finished job_id=# exit_code=0 signal=4096"],
        "COMPLETE 0:0",
        ("oom", 1, None),
    ),
    "oom flag alone": ([STARTED, "job finished job_id=# exit_code=0 signal=4105"], None, ("oom", 1, 9)),
    "node lost": ([STARTED], "COMPLETE -1:0", ("node_failure", 1, None)),
    "exits well at the limit": (
        [STARTED, TIME_LIMIT, "job finished job_id=# exit_code=0 signal=0"],
        None,
        ("timeout", 1, None),
    ),
    "forced at the limit": (
        [STARTED, TIME_LIMIT, "grace period expired — force-killing job job_id=#"],
        "TIMEOUT -1:0",
        ("timeout", 1, None),
    ),
    "idle": ([STARTED, "InactiveLimit grace expired - force-killing allocation job_id=#"], None, ("timeout", 1, None)),
    "cancelled": (
        [STARTED, "job cancelled job_id=#", "job finished job_id=# exit_code=0 signal=15"],
        None,
        ("cancelled", 1, 15),
    ),
    "cancelled in the queue": (["job cancelled job_id=#"], None, ("cancelled", 0, None)),
    "cancelled in sacct": ([STARTED], "CANCELLE -1:0", ("cancelled", 1, None)),
    "dependency": (["job cancelled: dependency never satisfied job_id=#"], "CANCELLE -1:0", ("dependency", 0, None)),
    "deadline": (["job deadline passed — transitioned to DEADLINE job_id=#"], None, ("deadline", 0, None)),
    "preempted": (
        [STARTED, "job preempted (cancel) job_id=#", "sent CancelJob job_id=# signal=0"],
        None,
        ("preempted", 1, None),
    ),
    "preempted and waiting": ([STARTED, "job preempted (requeue) job_id=# hold_secs=5"], None, ("preempted", 1, None)),
    "preempted and run again": (
        [STARTED, "job preempted (requeue) job_id=#", STARTED, "job finished job_id=# exit_code=3 signal=0"],
        "FAILED 3:0",
        ("app_error", 2, None),
    ),
    "suspended": ([STARTED, "job preempted (suspend) job_id=#", "job resumed job_id=#"], None, ("running", 1, None)),
    "requeued by a node failure": ([STARTED, "job requeued job_id=# from=NODE_FAIL"], None, ("node_failure", 1, None)),
    "held after timeouts": (
        [
            STARTED,
            TIME_LIMIT,
            "job requeued job_id=# from=TIMEOUT",
            STARTED,
            TIME_LIMIT,
            "job held at max requeue limit job_id=#",
        ],
        None,
        ("timeout", 2, None),
    ),
    "not launched": ([REFUSED, BACKING_OFF], None, ("launch_failure", 1, None)),
    "launched at the second try": (
        [REFUSED, BACKING_OFF, STARTED, "job finished job_id=# exit_code=1 signal=0"],
        None,
        ("app_error", 2, None),
    ),
    "controller's prolog": (
        ["PrologSlurmctld failed job_id=# error=exit status: 1"],
        None,
        ("launch_failure", 1, None),
    ),
    "epilog": (
        [
            STARTED,
            "job finished job_id=# exit_code=0 signal=0",
            "epilog hook failed — requesting node drain job_id=# error=x",
        ],
        None,
        ("success", 1, None),
    ),
    "a hook's words": (
        [STARTED, "job cancelled job_id=# said the script job_id=# hook=prolog_slurmd"],
        None,
        ("running", 1, None),
    ),
}
AGENT_WORDS = ("job finished", "job OOM", "epilog")
NODE_LINES = [
    "node marked DOWN (heartbeat timeout) node=mi02",
    "node recovered (heartbeat resumed) node=mi02 state=Idle",
    "agent requested node drain node=mi03 reason=epilog script failed job_id=0",
]

NO_NODE = "not enough nodes to run job. requested: 1, available: 1, suitable: 0.\n• Node n-1: node busy"
# The job's state and message; each execution's state number, message and RunOutput; the cause and attempts.
BACALHAU = {
    "succeeds": ("Completed", "", [(9, "", {"ExitCode": 0, "stderr": "memory limit exceeded\n"})], ("success", 1)),
    "completes with a code": ("Completed", "", [(9, "", {"ExitCode": 3})], ("app_error", 1)),
    "137": ("Completed", "", [(7, "", {"ExitCode": 137})], ("sigkill", 1)),
    "other processor": (
        "Completed",
        "",
        [(9, "", {"ExitCode": 1, "stderr": "exec /bin/sh: exec format error\n"})],
        ("bad_command", 1),
    ),
    "no program": (
        "Failed",
        NO_NODE,
        [
            (
                10,
                'failed to start container: executable file not found: exec: "x": executable file not found in $PATH',
                None,
            )
        ],
        ("bad_command", 1),
    ),
    "memory": ("Failed", NO_NODE, [(10, "memory limit exceeded", {"ExitCode": 137})] * 2, ("oom", 2)),
    "timeout": ("Failed", NO_NODE, [(8, "Execution timed out after 30m0s", None)], ("timeout", 1)),
    "job timeout": (
        "Failed",
        "Job timed out. Job took longer than 1h0m0s",
        [(11, "Execution stopped due to job failure", None)],
        ("timeout", 1),
    ),
    "image": ("Failed", NO_NODE, [(10, 'image not available: "a/b:1"', None)], ("container", 1)),
    "old image": (
        "Failed",
        "",
        [(8, 'Could not pull image "a/b" - could be due to repo/image not existing', None)],
        ("container", 1),
    ),
    "code in words": ("Failed", "", [(10, "exit code was not zero: 127", None)], ("bad_command", 1)),
    "node gone": (
        "Failed",
        NO_NODE,
        [(6, "Execution stop requested because node has disappeared", None)],
        ("node_failure", 1),
    ),
    "retried well": ("Completed", "", [(10, "memory limit exceeded", None), (9, "", {"ExitCode": 0})], ("success", 2)),
    "stopped": ("Stopped", "Job requested to stop before completion", [], ("cancelled", 0)),
    "no node": ("Failed", NO_NODE, [], ("submit_rejected", 0)),
    "queued": ("Queued", NO_NODE, [], ("pending", 0)),
    "running": ("Running", "", [(5, "", None)], ("running", 1)),
    "unheard of": ("Failed", NO_NODE, [(10, "the moon is full", None)], ("unknown", 1)),
}


def spur_files():
    controller, agent, sacct = [], [], ["JobID State ExitCode", "----- ----- --------"]
    for job, (messages, record, _) in enumerate(SPUR.values(), 1):
        for minute, message in enumerate(["job submitted job_id=#", *messages]):
            log, module = (
                (agent, "spurd::agent_server") if message.startswith(AGENT_WORDS) else (controller, "spurctld::cluster")
            )
            log.append(f"2026-08-20T09:{minute:02}:00.{job:06}Z  INFO {module}: {message.replace('#', str(job))}")
        sacct += [f"{job} {record}"] if record else []
    controller += [
        f"2026-08-20T10:0{at}:00.000000Z  WARN spurctld::cluster: {line}" for at, line in enumerate(NODE_LINES)
    ]
    return {"spurctld.log": sorted(controller), "mi01/spurd.log": sorted(agent), "sacct.txt": sacct}


def bacalhau_id(name):
    return f"j-{list(BACALHAU).index(name):08x}-8172-4a07-bbab-27f604b8157d"


def description(name):
    state, message, executions, _ = BACALHAU[name]
    times = {"CreateTime": 1783002005 * 10**9, "ModifyTime": (1783002005 + 60 * len(executions)) * 10**9}
    items = [
        {"ComputeState": {"StateType": number, "Message": text}, "RunOutput": output, **times}
        for number, text, output in executions
    ]
    job = {"ID": bacalhau_id(name), "State": {"StateType": state, "Message": message}, **times}
    return [json.dumps({"Job": job, "Executions": {"Items": items}})]


def ingest(db, folder, files):
    for name, lines in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert ingest_paths(db, [pin_dates(folder)]).problems == []


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    return tmp_path_factory.mktemp("logs")


@pytest.fixture(scope="module")
def db(logs):
    with opening.scratch("UTC") as db:
        descriptions = {f"{bacalhau_id(name)}.json": description(name) for name in BACALHAU}
        ingest(db, logs, spur_files() | descriptions)
        yield db


@pytest.mark.parametrize("name", SPUR)
def test_spur(db, name):
    job_id = str(list(SPUR).index(name) + 1)
    found = db.execute("select scheduler, cause, attempts, signal from jobs where job_id = ?", [job_id]).fetchall()
    assert found == [("spur", *SPUR[name][2])]


def test_spur_nodes(db):
    found = db.execute(
        "select node, kind, end_time is null from node_incidents where node in ('mi02', 'mi03') order by 1"
    )
    assert found.fetchall() == [("mi02", "not_responding", False), ("mi03", "epilog_failure", True)]


@pytest.mark.parametrize("name", BACALHAU)
def test_bacalhau(db, name):
    found = db.execute("select scheduler, cause, attempts from jobs where job_id = ?", [bacalhau_id(name)]).fetchall()
    assert found == [("bacalhau", *BACALHAU[name][3])]


def test_a_description_replaces_the_row_of_an_earlier_list(tmp_path):
    listing = [
        " CREATED   ID          JOB     TYPE   STATE",
        f" 11:05:47  {bacalhau_id('memory')[:10]}  docker  batch  Failed",
    ]
    with opening.scratch("UTC") as db:
        ingest(db, tmp_path, {"list.txt": listing})
        assert db.execute("select cause from jobs").fetchall() == [("unknown",)]
        ingest(db, tmp_path, {"describe.json": description("memory")})
        assert db.execute("select cause from jobs").fetchall() == [("oom",)]


def test_refusals_and_words_that_only_look_like_a_schedulers(tmp_path):
    refusal = [
        "$ sbatch train.sh",
        "Error: job submission failed",
        "",
        "Caused by:",
        "    code: 'Client specified an invalid argument', message: \"partition 'big' not found\"",
    ]
    slurm = {"slurm-77.out": ["execution timed out after 30s"], "sacct.txt": ["JobID|State|ExitCode", "77|FAILED|1:0"]}
    with opening.scratch("UTC") as db:
        ingest(db, tmp_path, {"ticket/terminal.txt": refusal, **slurm})
        assert db.execute("select scheduler, cause from jobs order by 1").fetchall() == [
            ("slurm", "app_error"),
            ("spur", "submit_rejected"),
        ]
        assert db.execute("select summary from jobs where scheduler = 'spur'").fetchall() == [
            ("Spur refused it: partition 'big' not found.",)
        ]


@pytest.mark.parametrize(
    "listing",
    [
        ["JobId=77 JobName=fit", "   UserId=ana(1) GroupId=ana(1)", "   JobState=RUNNING Reason=None"],
        ["+ squeue -o '%i %t'", "JOBID ST", "77 R", "78 R"],
        ["$ python fit.py"],
    ],
)
def test_output_that_holds_a_listing_is_still_its_jobs(tmp_path, listing):
    error = ["Traceback (most recent call last):", '  File "fit.py", line 1, in <module>', "KeyError: 'a'"]
    with opening.scratch("UTC") as db:
        ingest(db, tmp_path, {"slurm-77.out": listing + error})
        assert db.execute("select job_id, cause from jobs where job_id != '78'").fetchall() == [("77", "app_error")]


def test_snapshot(db, logs):
    check("spur-and-bacalhau", describe(db, logs))
