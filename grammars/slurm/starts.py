"""What slurmctld logs as it queues and starts jobs."""

import pyparsing as pp

from grammars.meaning import Cause, Confidence, JobEvent, Standing
from grammars.pieces import HOSTS, JOB_ID, NUMBER, WORD, either
from grammars.rule import Rule

_PARTITION = WORD("detail")
_SUBMIT = either(
    "_slurm_rpc_submit_batch_job: ", "_slurm_rpc_submit_batch_het_job: ", "_slurm_rpc_submit_batch_pack_job: "
)

RULES = [
    Rule(
        "job_submitted",
        _SUBMIT + JOB_ID,
        [
            "_slurm_rpc_submit_batch_job: JobId=4101 SLUID=s8FKQ2M0T4HC00 InitPrio=10342 usec=512",
            "_slurm_rpc_submit_batch_het_job: JobId=4300 usec=933",
        ],
        ["_slurm_rpc_submit_batch_job: Job dependency problem"],
        means=JobEvent.SUBMIT,
    ),
    Rule(
        "submission_refused",
        either(_SUBMIT, "_slurm_rpc_allocate_resources: ") + pp.Regex(r"[A-Za-z](?:.*[^ ])?")("detail"),
        ["_slurm_rpc_allocate_resources: Requested node configuration is not available "],
        ["sched: _slurm_rpc_allocate_resources JobId=4104 NodeList=cn03 usec=1204"],
    ),
    Rule(
        "job_allocated",
        "Allocate " + JOB_ID + " NodeList=" + HOSTS + " #CPUs=" + NUMBER("amount") + pp.Opt(" Partition=" + _PARTITION),
        ["sched: Allocate JobId=4200_3(4204) NodeList=cn[01-02,07] #CPUs=96 Partition=batch"],
        ["sched: Allocate JobId=4101"],
        means=JobEvent.START,
    ),
    Rule(
        "job_backfilled",
        "Started " + JOB_ID + pp.Opt(" in " + _PARTITION) + " on " + HOSTS,
        [
            "sched/backfill: _start_job: Started JobId=4300+1(4301) in gpu on gpu03",
            "backfill: Started JobID=3 in a on cn2",
        ],
        ["slurmctld version 23.11.4 started on cluster alpha"],
        means=JobEvent.START,
    ),
    Rule(
        "allocation_queued",
        "_slurm_rpc_allocate_resources " + JOB_ID + " NodeList=(null)",
        ["sched: _slurm_rpc_allocate_resources JobId=4105 NodeList=(null) usec=388"],
        ["sched: _slurm_rpc_allocate_resources JobId=4104 NodeList=cn03 usec=1204"],
        means=JobEvent.SUBMIT,
    ),
    Rule(
        "allocation_granted",
        "_slurm_rpc_allocate_resources " + JOB_ID + " NodeList=" + HOSTS,
        ["sched: _slurm_rpc_allocate_resources JobId=4104 NodeList=cn03 usec=1204"],
        ["sched: _slurm_rpc_allocate_resources JobId=4105 NodeList=(null) usec=388"],
        means=JobEvent.GRANT,
    ),
    Rule(
        "never_runnable",
        either(
            JOB_ID + " never runnable" + pp.Opt(" in partition " + _PARTITION),
            "No nodes satisfy "
            + pp.Opt("requirements for ")
            + JOB_ID
            + pp.Opt(" requirements")
            + " in partition "
            + _PARTITION,
        ),
        [
            "_pick_best_nodes: job 4102 never runnable in partition gpu",
            "_build_node_list: No nodes satisfy JobId=1163 requirements in partition normal",
        ],
        ["JobId=4102 runnable in partition gpu"],
        means=JobEvent.NOTE,
        cause=Cause.SUBMIT_REJECTED,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.LIKELY,
        summary="It was refused: no nodes of its partition fit the request.",
        advice="Compare the request with `sinfo -o '%P %c %m %G %f'`, and ask for no more than one node has.",
    ),
]
