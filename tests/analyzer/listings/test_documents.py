import json
from datetime import datetime

import pytest
import yaml

from analyzer.errors import InputError

JOB_ID = "j-8d118e37-8172-4a07-bbab-27f604b8157d"


def wrapped(number):
    return {"set": number is not None, "infinite": False, "number": number or 0}


def dump(*jobs):
    return json.dumps({"meta": {"slurm": {}}, "jobs": jobs}, indent=1)


def accounted(state, exit_code, **more):
    time = {"start": 1741943702, "end": 1741943712, "limit": wrapped(5)}
    return {"job_id": 130, "cluster": "a", "state": {"current": state}, "exit_code": exit_code, "time": time, **more}


@pytest.mark.parametrize(
    ("state", "exit_code", "expected"),
    [
        ("FAILED", {"status": "SUCCESS", "return_code": 0}, ("FAILED", None)),
        ("COMPLETED", {"status": "SUCCESS", "return_code": 0}, ("COMPLETED", "0:0")),
        ("FAILED", {"status": "SIGNALED", "return_code": -127, "signal": {"signal_id": 9}}, ("FAILED", "0:9")),
        (
            ["FAILED"],
            {"status": ["ERROR"], "return_code": wrapped(137), "signal": {"id": wrapped(None)}},
            ("FAILED", "137:0"),
        ),
        (["PENDING", "REQUEUED"], {"status": ["PENDING"], "return_code": wrapped(None)}, ("REQUEUED", None)),
    ],
)
def test_exit_statuses_of_each_release(read, state, exit_code, expected):
    jobs = read(dump(accounted(state, exit_code))).jobs
    assert jobs.select("state", "exit_status", "exit_status_is_whole").rows() == [(*expected, True)]


@pytest.mark.parametrize("step_id", ["130.batch", "batch", {"job_id": 130, "step_id": "batch"}])
@pytest.mark.parametrize("prompt", ["", "$ sacct --json\n"])
def test_tasks_and_steps(read, step_id, prompt):
    step = {
        "step": {"id": step_id},
        "state": ["FAILED"],
        "tres": {"requested": {"max": [{"type": "mem", "count": 4096}]}},
    }
    job = accounted(["FAILED"], None, array={"job_id": 123, "task_id": wrapped(0)}, steps=[step])
    batch = read(prompt + dump(job), lines_in_chunk=7)
    assert batch.jobs.select("job_id", "raw", "step", "start_time", "limit_seconds", "max_rss_bytes").rows() == [
        ("123_0", 130, None, datetime(2025, 3, 14, 10, 15, 2), 300, None),
        ("123_0", 130, "batch", None, None, 4096),
    ]
    assert batch.recognised == batch.lines


def test_the_queue_gives_raw_wait_statuses(read):
    job = {"job_id": 9, "array_job_id": 9, "array_task_string": "2-9%1", "job_state": "FAILED", "exit_code": 35072}
    assert read(dump(job)).jobs.select("source", "job_id", "exit_status").rows() == [("squeue", "9_[2-9%1]", "137:0")]


def test_nodes_as_json(read):
    node = {
        "name": "cn01",
        "alloc_cpus": 0,
        "state": ["IDLE", "DRAIN"],
        "reason": "fan",
        "reason_changed_at": wrapped(0),
    }
    nodes = read(json.dumps({"nodes": [node]})).nodes
    assert nodes.select("hosts", "state", "reason", "start_time").rows() == [("cn01", "IDLE+DRAIN", "fan", None)]


def test_json_that_is_cut_off_keeps_its_whole_jobs(read):
    batch = read(dump(accounted("FAILED", None), accounted("FAILED", None))[:-40])
    assert len(batch.jobs) == 1
    assert "cut off or broken" in batch.problems[0]


def test_json_that_is_too_deep_is_refused(read):
    with pytest.raises(InputError, match="nested too deeply"):
        read('{"meta": {"slurm": {}}, "jobs": [' + "[" * 200_000)


def current(state, *executions, message=""):
    items = [
        {"NodeID": "n-6ea330a1-a66d", "CreateTime": (1741943702 + at) * 10**9, **item}
        for at, item in enumerate(executions)
    ]
    return {
        "Job": {"ID": JOB_ID, "State": {"StateType": state, "Message": message}},
        "Executions": {"Items": items[::-1]},
    }


def execution(number, message="", desired="", **output):
    states = {
        "ComputeState": {"StateType": number, "Message": message},
        "DesiredState": {"StateType": 2, "Message": desired},
    }
    return {**states, "RunOutput": output or None}


SHARDS = {
    "Nodes": {
        "QmLoser": {"Shards": {"0": {"State": "Cancelled"}}},
        "QmWinner": {"Shards": {"0": {"State": "Error", "RunOutput": {"exitCode": 0, "runnerError": "no such image"}}}},
    }
}
DESCRIPTIONS = {
    "shards": (
        {"APIVersion": "V1beta1", "ID": JOB_ID, "CreatedAt": "2022-11-14T11:05:47.2Z", "JobState": SHARDS},
        [(1, "ERROR", None, "no such image")],
    ),
    "shards under a status": (
        {
            "APIVersion": "V1",
            "Metadata": {"ID": JOB_ID, "CreatedAt": "2022-11-14T11:05:47Z"},
            "Status": {"JobState": SHARDS},
        },
        [(1, "ERROR", None, "no such image")],
    ),
    "version 1.0": (
        {
            "Job": {"APIVersion": "V1beta2", "Metadata": {"ID": JOB_ID}},
            "State": {
                "JobID": JOB_ID,
                "State": "Completed",
                "Executions": [{"State": "BidRejected"}, {"State": "Completed", "RunOutput": {"exitCode": 137}}],
            },
        },
        [(1, "COMPLETED", "137:0", None)],
    ),
    "8 as failed": (current("Failed", execution(6), execution(8, "disk gone")), [(1, "FAILED", None, "disk gone")]),
    "8 as a lost bid": (
        current("Completed", execution(8), execution(9, desired="execution completed", ExitCode=1)),
        [(1, "COMPLETED", "1:0", None)],
    ),
    "retried": (
        current("Completed", execution(10, "disk gone"), execution(9, ExitCode=0)),
        [(1, "FAILED", None, "disk gone"), (2, "COMPLETED", "0:0", None)],
    ),
    "side by side": (
        current("Failed", execution(10, "disk gone"), execution(9, ExitCode=0), message="not enough nodes to run job."),
        [(1, "COMPLETED", "0:0", None), (2, "FAILED", None, "disk gone")],
    ),
    "no node": (current("Queued", execution(4), message="node busy"), [(None, "QUEUED", None, "node busy")]),
}


@pytest.mark.parametrize("write", [json.dumps, lambda value: json.dumps(value, indent=2), yaml.safe_dump])
@pytest.mark.parametrize("shape", DESCRIPTIONS)
def test_bacalhau_descriptions(read, kind_of, shape, write):
    document, expected = DESCRIPTIONS[shape]
    jobs = read(f"$ bacalhau job describe x\n{write(document)}\n$ ls\n").jobs
    assert jobs.select("attempt", "state", "exit_status", "reason").rows() == expected
    assert (set(jobs["job_id"]), kind_of(write(document))) == ({JOB_ID}, "bacalhau")


def test_each_execution_prints_a_part_of_its_own(read):
    first, second = (
        execution(10, Stdout="a\n", stderr="b\n", ErrorMsg="c", ExitCode=1),
        execution(9, stderr="d", ExitCode=0),
    )
    leftovers = read(yaml.safe_dump(current("Completed", first, second))).leftovers
    assert leftovers["part", "part_attempt", "text"].rows() == [(1, 1, "a"), (1, 1, "b"), (1, 1, "c"), (2, 2, "d")]


def test_a_description_that_is_cut_off_is_reported(read, kind_of):
    text = json.dumps(current("Failed", execution(10)), indent=2)[:-30]
    assert kind_of(text) is not None
    assert read(text).problems == ["Bacalhau descriptions that are cut off or damaged: 1 (first: line 1)"]


def test_bacalhau_as_text(read):
    text = f"""\
ID            = {JOB_ID}
Name          = index
State         = Failed
Message       = not enough nodes to run job.
• Node n-66465d28: job already executed on this node
Created Time  = 2025-03-14 09:15:02

Executions
 ID          NODE ID     STATE              DESIRED  REV.  CREATED   MODIFIED  COMMENT
 e-05c22d3f  n-66465d28  Failed             Stopped  4     1m2s ago  41s ago   memory limit
                                                                               exceeded
 e-43a08f06  n-11111111  AskForBidRejected  Stopped  2     1m3s ago  1m3s ago  no room

Standard Output
Summary
"""
    batch = read(text)
    assert batch.jobs.select("attempt", "state", "nodes", "submit_time").rows() == [
        (1, "FAILED", "n-66465d28", datetime(2025, 3, 14, 10, 15, 2))
    ]
    assert batch.leftovers["text"].to_list() == ["Summary", "memory limit exceeded"]


@pytest.mark.parametrize(
    "text",
    [
        " CREATED   ID        JOB                      STATE      VERIFIED  PUBLISHED\n"
        " 11:05:47  ae658f33  Docker python:3.10 p...  Error\n",
        " CREATED   ID        JOB     TYPE   STATE\n 11:05:47  ae658f33  docker  batch  Error\n",
        "│ CREATED  │ ID       │ JOB    │ STATE │\n├──────────┼──────────┼────────┼───────┤\n"
        "│ 11:05:47 │ ae658f33 │ docker │ Error │\n",
    ],
)
def test_bacalhau_lists(read, text):
    assert read(text).jobs.select("scheduler", "job_id", "state").rows() == [("bacalhau", "ae658f33", "ERROR")]
