"""What slurmctld logs about jobs, 17.11 to 26.05. Function names change between releases, so few rules rely on one."""

import pyparsing as pp

from grammars.pieces import END, HOSTS, JOB_ID, NUMBER, REST, STEP, TRAILING_SPACE, WORD, either
from grammars.rule import Rule

_PARTITION = WORD("detail")
_UID = NUMBER("uid")
_SUBMIT = either(
    "_slurm_rpc_submit_batch_job: ", "_slurm_rpc_submit_batch_het_job: ", "_slurm_rpc_submit_batch_pack_job: "
)

STARTS = [
    Rule(
        "job_submitted",
        _SUBMIT + JOB_ID,
        [
            "_slurm_rpc_submit_batch_job: JobId=4101 SLUID=s8FKQ2M0T4HC00 InitPrio=10342 usec=512",
            "_slurm_rpc_submit_batch_het_job: JobId=4300 usec=933",
        ],
        ["_slurm_rpc_submit_batch_job: Job dependency problem"],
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
    ),
    Rule(
        "job_backfilled",
        "Started " + JOB_ID + pp.Opt(" in " + _PARTITION) + " on " + HOSTS,
        [
            "sched/backfill: _start_job: Started JobId=4300+1(4301) in gpu on gpu03",
            "backfill: Started JobID=3 in a on cn2",
        ],
        ["slurmctld version 23.11.4 started on cluster alpha"],
    ),
    Rule(
        "allocation_queued",
        "_slurm_rpc_allocate_resources " + JOB_ID + " NodeList=(null)",
        ["sched: _slurm_rpc_allocate_resources JobId=4105 NodeList=(null) usec=388"],
        ["sched: _slurm_rpc_allocate_resources JobId=4104 NodeList=cn03 usec=1204"],
    ),
    Rule(
        "allocation_granted",
        "_slurm_rpc_allocate_resources " + JOB_ID + " NodeList=" + HOSTS,
        ["sched: _slurm_rpc_allocate_resources JobId=4104 NodeList=cn03 usec=1204"],
        ["sched: _slurm_rpc_allocate_resources JobId=4105 NodeList=(null) usec=388"],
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
    ),
]

ENDINGS = [
    Rule(
        "job_exited",
        JOB_ID + pp.Opt(" WIFEXITED 1") + " WEXITSTATUS " + NUMBER("code"),
        [
            "_job_complete: JobID=4101 State=0x1 NodeCnt=1 WEXITSTATUS 137",
            "_job_complete: JobId=42_3(44) WEXITSTATUS 0",
        ],
        ["_job_complete: JobId=4106 WTERMSIG 9"],
    ),
    Rule(
        "job_signalled",
        JOB_ID + " WTERMSIG " + NUMBER("code"),
        ["_job_complete: JobId=4106 WTERMSIG 9"],
        ["_job_complete: JobId=4106 WTERMSIG"],
    ),
    Rule(
        "job_out_of_memory", JOB_ID + " OOM failure", ["_job_complete: JobId=4108 OOM failure"], ["JobId=4108 failure"]
    ),
    Rule(
        "allocation_given_up",
        JOB_ID + " cancelled by interactive user",
        ["_job_complete: JobId=4104 cancelled by interactive user"],
        ["_job_complete: JobId=4109 cancelled by node failure"],
    ),
    Rule(
        "time_limit_exhausted",
        "Time limit exhausted for " + JOB_ID,
        ["Time limit exhausted for JobId=4114"],
        ["sched: _update_job: setting time_limit to 60 for JobId=4114"],
    ),
    Rule(
        "inactivity_limit",
        "inactivity time limit reached for " + JOB_ID,
        ["job_time_limit: inactivity time limit reached for JobId=4104"],
        ["Time limit exhausted for JobId=4114"],
    ),
    Rule(
        "reservation_ended",
        "Reservation ended for " + JOB_ID,
        ["Reservation ended for JobId=4115"],
        ["_slurm_rpc_delete_reservation complete for maint usec=20"],
    ),
    Rule(
        "policy_limit",
        JOB_ID + " timed out, the job is at or exceeds " + REST("detail"),
        ["Job 4116 timed out, the job is at or exceeds QOS normal's group wall limit of 6000 with 6001"],
        ["JobId=4116 StepId=0 has timed out (1)"],
    ),
    Rule(
        "step_time_limit",
        JOB_ID + either(" StepId=", " step ") + STEP + " has timed out",
        ["check_job_step_time_limit: JobId=1083 StepId=0 has timed out (1)"],
        ["JobId=1083 has timed out"],
    ),
    Rule(
        "deadline_missed",
        JOB_ID + pp.Regex(r" with time_(?:limit|min) [0-9]+") + " exceeded deadline " + WORD("detail"),
        ["sched: JobId 4117 with time_limit 60 exceeded deadline 2025-03-04T10:30:00 and cancelled "],
        ["_valid_job_part: job's time_limit exceeds the deadline"],
    ),
    Rule(
        "preempted_for_job",
        "preempted "
        + JOB_ID
        + pp.Regex(r" has been (?:killed|requeued)")
        + " to reclaim resources for "
        + either("JobId=", "job ")
        + pp.Regex(r"[0-9_+]+")("detail"),
        ["preempted JobId=4118 has been requeued to reclaim resources for JobId=4150"],
        ["preempted JobId=4118 has been suspended to reclaim resources for JobId=4150"],
    ),
    Rule(
        "job_preempted",
        either(
            "preempted " + JOB_ID + either(" had to be killed", " has been killed", " has been requeued"),
            "Preemption GraceTime reached " + JOB_ID,
        ),
        ["slurm_job_preempt: preempted JobId=4118 had to be killed", "Preemption GraceTime reached JobId=4118"],
        ["preempted JobId=4118 has been suspended"],
    ),
    Rule(
        "dependency_failed",
        either("Job dependency can't be satisfied, cancelling " + JOB_ID, JOB_ID + " job dependency never satisfied"),
        [
            "_kill_dependent: Job dependency can't be satisfied, cancelling job JobID=4119 State=0x0 NodeCnt=0",
            "handle_invalid_dependency: JobId=4119 job dependency never satisfied",
        ],
        ["_slurm_rpc_submit_batch_job: Job dependency problem"],
    ),
    Rule(
        "job_lost_node",
        either(
            "Killing " + JOB_ID + either(" on failed node ", " on DOWN node ") + HOSTS,
            JOB_ID + either(" due to failure of node ", " missing from batch node ") + HOSTS,
        ),
        [
            "Killing job_id 4109 on failed node cn04",
            "requeue job JobId=4109 due to failure of node cn04",
            "Batch JobId=4109 missing from batch node cn04 (not found BatchStartTime after startup), Requeuing job",
        ],
        ["Removing failed node cn04 from JobId=4120"],
    ),
    Rule(
        "job_lost_unnamed_node",
        JOB_ID + either(" cancelled by node failure", " due to node failure", " missing from node 0"),
        ["_job_complete: requeue JobId=4109 due to node failure", "Batch JobId=4109 missing from node 0 (not found)"],
        ["Batch completion for JobId=4109 sent from wrong node. Was the job requeued due to node failure?"],
    ),
    Rule(
        "job_aborted",
        "Aborting " + JOB_ID + " due to " + REST("detail"),
        ["Aborting JobId=4109 due to change in socket/core configuration of allocated nodes"],
        ["Aborting JobId=4109"],
    ),
    Rule(
        "node_removed_from_job",
        "Removing failed node " + HOSTS + " from " + JOB_ID,
        ["Removing failed node cn04 from JobId=4120"],
        ["Killing JobId=4109 on failed node cn04"],
    ),
    Rule(
        "requeued_by_system",
        "requeue " + JOB_ID + " per user/system request",
        ["_job_complete: requeue JobId=4110 per user/system request"],
        ["Requeuing JobId=4110"],
    ),
    Rule("job_requeued", "Requeuing " + JOB_ID, ["Requeuing JobID=4109 State=0x0 NodeCnt=0"], ["Requeuing job"]),
    Rule(
        "job_done",
        "_complete: " + JOB_ID + " done" + TRAILING_SPACE + END,
        ["_job_complete: JobID=4101 State=0x8005 NodeCnt=1 done"],
        ["_job_complete: JobId=4101 done twice"],
    ),
]

KILLS = [
    Rule(
        "kill_requested",
        "REQUEST_KILL_JOB " + JOB_ID + " uid " + _UID,
        ["_slurm_rpc_kill_job: REQUEST_KILL_JOB JobId=4200_[5-9] uid 0", "REQUEST_KILL_JOB job 4111 uid 1501"],
        ["Security violation, REQUEST_KILL_JOB RPC for JobId=4111 from uid 1502"],
    ),
    Rule(
        "kill_refused",
        either(
            "job_str_signal() " + pp.Opt("uid=" + _UID + " ") + JOB_ID + " sig",
            "REQUEST_KILL_JOB RPC for " + JOB_ID + " from uid " + _UID,
        ),
        [
            "_slurm_rpc_kill_job: job_str_signal() uid=1502 JobId=4111 sig=9 returned: Access/permission denied",
            "Security violation, REQUEST_KILL_JOB RPC for JobId=4111 from uid 1502",
        ],
        ["_slurm_rpc_kill_job: REQUEST_KILL_JOB JobId=4111 uid 1501"],
    ),
    Rule(
        "job_cancelled",
        either(
            "Cancel of " + JOB_ID + " by UID=" + _UID,
            "job_signal: " + pp.Opt("9 ") + "of pending " + JOB_ID + " successful",
            "job_signal: 9 of running " + JOB_ID + " successful 0x8004",
        ),
        [
            "_kill_job_step: Cancel of JobId=4111 by UID=1501, usec=240",
            "job_signal: 9 of pending JobId=4113 successful",
            "job_signal: 9 of running JobId=4111 successful 0x8004",
        ],
        ["job_signal: 10 of running JobId=4111 successful 0x1"],
    ),
]
