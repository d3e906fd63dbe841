"""What slurmctld logs around a job's run, as it launches and clears up, and about its own routine."""

import pyparsing as pp

from grammars.meaning import Cause, Confidence, Incident, JobEvent, Standing, Topic
from grammars.pieces import HOSTS, JOB, JOB_ID, NUMBER, REST, START, STEP_ID, WORD, either
from grammars.rule import Rule
from grammars.slurm import shared

_ON_NODES = pp.Regex(r" on [Nn]ode\(s\)=") + HOSTS

LAUNCH_AND_CLEAN_UP = [
    Rule(
        "job_unkillable",
        "lurmd error running " + JOB_ID + _ON_NODES + ": Kill task failed",
        ["slurmd error running JobId=4122 on node(s)=cn06: Kill task failed"],
        ["slurmd error running JobId=4122 on node(s)=cn06: Invalid job credential"],
        confidence=Confidence.CERTAIN,
        incident=Incident.KILL_TASK_FAILED,
        **shared.UNKILLABLE,
    ),
    Rule(
        "node_could_not_run_job",
        either("lurmd error running " + JOB_ID + _ON_NODES, "Killing non-startable batch " + JOB_ID)
        + ": "
        + REST("detail"),
        [
            "slurmd error running JobId=4121 on Node(s)=cn06: Slurmd could not create a batch directory or file",
            "Killing non-startable batch job 4121: Invalid job credential",
        ],
        ["slurmd error running JobId=4111 from node(s)=cn01: Job credential revoked"],
        means=JobEvent.END,
        state="FAILED",
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        summary="The node could not start it: {detail}.",
    ),
    Rule(
        "prolog_launch_failure",
        either(
            "Prolog launch failure, " + JOB_ID,
            "prolog_slurmctld " + JOB_ID + pp.Regex(r" prolog exit status (?:[1-9]|0:[1-9])| failed"),
        ),
        ["Prolog launch failure, JobId=4123", "prolog_slurmctld job 4123 prolog exit status 1:0"],
        ["prolog_slurmctld JobId=4123 prolog exit status 0:0"],
        means=JobEvent.END,
        state="FAILED",
        summary="The site's prolog failed, so the script never ran.",
        **shared.PROLOG_FAILED,
    ),
    Rule(
        "epilog_drained_node",
        either(JOB_ID + " epilog error on " + HOSTS, "epilog error " + JOB_ID + " Node=" + HOSTS),
        [
            "job_epilog_complete: JobId=4124 epilog error on cn07, draining the node",
            "_slurm_rpc_epilog_complete: epilog error JobId=1120 Node=hm02 Err=Job epilog failed ",
        ],
        ["job_epilog_complete: JobId=4124"],
        means=JobEvent.NOTE,
        incident=Incident.EPILOG_FAILURE,
    ),
    Rule(
        "slow_clean_up",
        either(
            "Resending TERMINATE_JOB request " + JOB_ID + " Nodelist=" + HOSTS,
            JOB_ID + " completion process took " + NUMBER("amount"),
        ),
        [
            "Resending TERMINATE_JOB request JobId=4122 Nodelist=cn06",
            "cleanup_completing: JobId=4122 completion process took 184 seconds",
        ],
        ["JobId=4122 completion"],
        means=JobEvent.NOTE,
    ),
    Rule(
        "job_recovered",
        "Recovered " + JOB_ID,
        ["Recovered JobId=1020_0(1022) Assoc=7"],
        ["Recovered state of 8 nodes"],
        means=JobEvent.NOTE,
    ),
    Rule(
        "job_updated",
        either(
            "_update_job: " + pp.Regex(r"set(?:ting)? [A-Za-z_]+ to [^ ]+ for ") + JOB_ID,
            either("_slurm_rpc_update_job: complete ", "hold on ") + JOB_ID,
            "cpu, node, memory or time limit for " + JOB_ID,
        ),
        [
            "sched: _update_job: setting time_limit to 90 for JobId=12",
            "sched: _hold_job_rec: hold on JobId=1176 by uid 0",
            "acct_policy_update_pending_job: exceeded association/qos's cpu, node, memory or time limit for JobId=12",
        ],
        ["_update_job: updating accounting"],
        means=JobEvent.NOTE,
    ),
    Rule(
        "memory_limit_lowered",
        "reducing memory to " + NUMBER("amount") + "MB for running " + JOB_ID,
        ["_update_job_mem_running: reducing memory to 512MB for running JobId=4154"],
        ["reducing memory use"],
        means=JobEvent.NOTE,
    ),
    Rule(
        "controller_epilog_failed",
        either(
            "epilog_slurmctld " + JOB_ID + " timed out",
            JOB_ID + " EpilogSlurmctld exit status " + pp.Regex(r"[1-9]|0:[1-9]"),
        ),
        ["epilog_slurmctld JobId=4155 timed out", "_run_script: JobId=4155 EpilogSlurmctld exit status 1:0"],
        ["_run_script: JobId=4155 EpilogSlurmctld exit status 0:0"],
        means=JobEvent.NOTE,
    ),
    Rule(
        "late_job_message",
        either(
            "Batch completion for " + JOB_ID + " sent from wrong node (" + HOSTS,
            either("Requeue of ", "_complete_job_allocation: ", "step_partial_comp: ") + JOB_ID,
            "lurmd error running " + JOB_ID + pp.Regex(r" from [Nn]ode\(s\)=") + HOSTS,
            either("job_step_signal: ", "Registered PENDING ") + JOB_ID,
            "Orphan " + STEP_ID + pp.Opt(" reported on node " + HOSTS),
            ": invalid JobId=" + JOB,
        ),
        [
            "_slurm_rpc_requeue: Requeue of JobId=4110 returned an error: Requested operation is presently disabled",
            "Batch completion for JobId=4109 sent from wrong node (cn04 rather than cn05).",
            "slurmd error running JobId=4111 from node(s)=cn01: Job credential revoked",
            "Orphan StepId=4125.batch reported on node cn05",
        ],
        ["Orphan process found"],
    ),
]

HOUSEKEEPING = [
    Rule(
        "controller_started",
        "slurmctld version " + WORD("version") + " started on cluster " + pp.Regex(r"[^ (]+")("detail"),
        ["slurmctld version 25.05.3 started on cluster alpha(2417)"],
        ["slurmd version 22.05.8 started"],
        topic=Topic.START,
    ),
    Rule(
        "controller_routine",
        START
        + either(
            "sched: ",
            "sched/backfill: ",
            "backfill: ",
            "select/",
            "priority/",
            "accounting_storage/slurmdbd: ",
            "POWER: ",
            "_slurm_rpc_",
            "_job_create: ",
            "_update_job: ",
            "_get_job_parts: ",
            "read_slurm_conf: ",
            "Recovered ",
            "SchedulerParameters=",
            "Running as primary controller",
            "Saving all slurm state",
        ),
        ["sched/backfill: _attempt_backfill: no jobs to backfill", "Running as primary controller"],
        ["the sched: prefix comes first"],
    ),
]
