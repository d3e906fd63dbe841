# ruff: noqa: E501
from datetime import datetime

import pytest

SQUEUE = """\
Fri Mar 14 10:15:02 2025
             JOBID PARTITION     NAME     USER    STATE       TIME TIME_LIMI  NODES NODELIST(REASON)
        81_[2-9%1]       gpu   my job      ana  PENDING       0:00 UNLIMITED      1 (ReqNodeNotAvail, UnavailableNodes:cn[1-2])
                82       gpu    train      ana COMPLETI 1-02:11:40     20:00      2 cn[01-02]
"""
SCONTROL = """\
JobId=130 ArrayJobId=123 ArrayTaskId=4 JobName=a b JobState=COMPLETED
   UserId=ana(1001) GroupId=ana(1001) MCS_label=N/A
   JobState=PENDING Reason=launch_failed_requeued_held Dependency=(null)
   Requeue=1 Restarts=2 BatchFlag=1 Reboot=0 ExitCode=137:0
   StartTime=2025-04-01T00:00:00 EndTime=2025-04-02T00:00:00 Deadline=N/A
   NumNodes=2-2 NumCPUs=8
   ReqTRES=cpu=8,mem=16G,node=2,gres/gpu:a100=4
   Command=/home/ana/run.sh WorkDir=x
   StdOut=/home/ana/my runs/%u-%A_%3a.%j.out
"""
NODES = """\
NodeName=cn01 Arch=x86_64
   CPUAlloc=0 CPUTot=8
   State=IDLE+DRAIN ThreadsPerCore=1

   Reason=Kill task failed [root@2025-03-14T10:15:02]

NodeName=cn02 CPUTot=8 State=IDLE+POWERED_DOWN
"""
TICKET = f"""\
Hello, my job died again.

[ana@login1 runs]$ squeue -l
{SQUEUE}(base) ana@login1:~/runs$ cat slurm-77.out
Segmentation fault
$ sinfo -R
REASON               USER      TIMESTAMP           NODELIST
DIMM B2 swap, ticket root      2025-03-14T10:15:02 cn[03-04]
3 jobs are gone. Can you help?
{SCONTROL}{NODES}Thanks
"""


def test_squeue(read):
    jobs = read(SQUEUE).jobs
    assert jobs.select("job_id", "job_name", "state", "reason", "nodes", "elapsed_seconds", "limit_seconds").rows() == [
        ("81_[2-9%1]", "my job", "PENDING", "ReqNodeNotAvail, UnavailableNodes:cn[1-2]", None, 0, None),
        ("82", "train", "COMPLETING", None, "cn[01-02]", 94300, 1200),
    ]
    assert set(jobs["seen_time"]) == {datetime(2025, 3, 14, 10, 15, 2)}


@pytest.mark.parametrize(
    "text",
    [
        "JOBID|STATE|REASON\n5|PENDING|launch failed requeued held\n",
        "$ squeue -h -o '%i|%T|%r'\n5|PENDING|launch failed requeued held\n",
        "$ squeue --noheader -O jobid:8,state,reason\n5       PENDING     launch failed requeued held\n",
        "   5   gpu   fit   ana PD   0:00   1 (launch failed requeued held)\n",
    ],
)
def test_other_forms_of_squeue(read, text):
    assert read(text).jobs.select("source", "job_id", "state", "reason").rows() == [
        ("squeue", "5", "PENDING", "launch failed requeued held")
    ]


@pytest.mark.parametrize("text", [SCONTROL, " ".join(SCONTROL.split()), SCONTROL.replace("\n   ", "\n\n")])
def test_scontrol_job(read, text):
    (job,) = read(text).jobs.to_dicts()
    expected = {
        "job_id": "123_4",
        "raw": 130,
        "job_name": "a b JobState=COMPLETED",
        "uid": 1001,
        "state": "PENDING",
        "reason": "launch failed requeued held",
        "dependency": None,
        "exit_status": "137:0",
        "start_time": None,
        "end_time": None,
        "gpus": 4,
        "memory_bytes": 8 << 30,
        "stdout_path": "/home/ana/my runs/ana-123_004.130.out",
    }
    assert {key: job[key] for key in expected} == expected


def test_jobcomp(read, kind_of):
    text = (
        "JobId=124 UserId=ana(1001) GroupId=ana(1001) Name=x JobId=7 JobState=FAILED TimeLimit=60 NodeList=cn01 "
        "NodeCnt=1 ProcCnt=2 ReservationName= Cluster=alpha HetJobId=123 HetJobOffset=1 ExitCode=139:0 \n"
    )
    assert kind_of(text) == "jobcomp"
    assert read(text).jobs.select("job_id", "raw", "job_name", "limit_seconds", "cluster").rows() == [
        ("123+1", 124, "x JobId=7", 3600, "alpha")
    ]


@pytest.mark.parametrize(
    ("text", "state"),
    [
        (NODES, "IDLE+DRAIN"),
        (
            "REASON  USER  TIMESTAMP  STATE  NODELIST\nKill task failed root(0) 2025-03-14T10:15:02 drain* cn01\n",
            "DRAIN*",
        ),
        (
            "Cluster|NodeName|TimeStart|TimeEnd|State|Reason|User\na||2025-03-01T00:00:00|Unknown||Cluster Registered|\n"
            "a|cn01|2025-03-14T10:15:02|Unknown|DRAIN|Kill task failed|root(0)\n",
            "DRAIN",
        ),
    ],
)
def test_nodes_that_are_out(read, text, state):
    batch = read(text)
    assert batch.nodes.select("hosts", "state", "reason", "set_by", "start_time").rows() == [
        ("cn01", state, "Kill task failed", "root", datetime(2025, 3, 14, 10, 15, 2))
    ]
    assert batch.recognised == batch.lines


@pytest.mark.parametrize("margin", ["", "> ", "    "])
@pytest.mark.parametrize("lines_in_chunk", [2, 1000])
def test_a_ticket(read, kind_of, margin, lines_in_chunk):
    text = "".join(f"{margin}{line}\n" for line in TICKET.splitlines())
    batch = read(text, lines_in_chunk)
    assert kind_of(text) == "transcript"
    assert batch.jobs["job_id"].to_list() == ["81_[2-9%1]", "82", "123_4"]
    assert batch.nodes["reason"].to_list() == ["DIMM B2 swap, ticket", "Kill task failed"]
    assert [(part, job, text.strip()) for part, job, text in batch.leftovers["part", "part_job_id", "text"].rows()] == [
        (0, None, "Hello, my job died again."),
        (2, "77", "Segmentation fault"),
        (3, None, "3 jobs are gone. Can you help?"),
        (3, None, "Thanks"),
    ]


def test_output_around_a_record_is_left_over(read):
    batch = read(f"Segmentation fault\n{SCONTROL}\nPATH=/bin\n42\n")
    assert batch.leftovers["text"].to_list() == ["Segmentation fault", "PATH=/bin", "42"]


@pytest.mark.parametrize(
    "text",
    [
        "epoch 1 loss 0.43\nstate dict saved\nFAILED to converge\nmail ana@example.org\ncost: 3 $ each\n",
        "#!/bin/bash\n# sacct -j 1\n$ echo\n",
        "# squeue -u ana\nsrun python train.py\n",
        "[2025-03-04T10:15:02.123] _job_complete: JobId=4101 WEXITSTATUS 1\n",
        "NodeName=cn[01-04] CPUs=8 State=UNKNOWN\n",
        "name,state,population\nAustin,Texas,979882\n",
        '{"custom_id": "1", "response": {"status_code": 200}, "state": "COMPLETED"}\n',
        '{\n  "jobs": [{"name": "lint"}]\n}\n',
        "tests/test_a.py::test_b FAILED [ 50%]\n",
    ],
)
def test_other_text_is_no_listing(kind_of, text):
    assert kind_of(text) is None


SPUR_SACCT = """\
   JobID         JobName       User    Account  Partition    State    Elapsed   NNodes ExitCode
   -----         -------       ----    -------  ---------    -----    -------   ------ --------
      42       fine tune        ana                   gpu COMPLETE   00:17:13        1    0:9
"""


@pytest.mark.parametrize("text", [SPUR_SACCT, "JobID State ExitCode\n----- ----- --------\n42 COMPLETED 0:9\n"])
def test_spur_sacct(read, text):
    assert read(text).jobs.select("scheduler", "job_id", "state", "exit_status", "account").rows() == [
        ("spur", "42", "COMPLETED", "0:9", None)
    ]


def test_spur_scontrol_is_in_utc(read):
    text = (
        "JobId=211 JobName=embed\n   UserId=ana Account=lab\n   JobState=CANCELLED Reason=JobLaunchFailure (no_image)\n"
        "   StartTime=2025-03-14T10:00:00 EndTime=N/A\n   StdOut=/a.out StdErr=/a.err\n   PreemptedBy=212 PreemptMode=Cancel\n"
    )
    assert read(text).jobs.select("scheduler", "reason", "start_time", "stdout_path", "preempted_by").rows() == [
        ("spur", "JobLaunchFailure (no_image)", datetime(2025, 3, 14, 11), "/a.out", "212")
    ]
