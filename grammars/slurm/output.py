"""Slurm's own messages in a job's output: slurmstepd's errors, which slurmd.log has too, and those of its clients.

They can start in the middle of a program's unfinished line, and mail can wrap them.
"""

import pyparsing as pp

from grammars.pieces import END, HOSTS, ISO_TIME, JOB, JOB_ID, NUMBER, REST, START, STEP_ID, TRAILING_SPACE, either
from grammars.rule import Rule

_ON = pp.Opt(" ON " + HOSTS)
_AT = pp.Opt(ISO_TIME("at")) + pp.Opt(pp.Regex(r"[^ ]+"))
_JOB_CANCELLED = "*** JOB " + JOB + _ON + " CANCELLED AT " + _AT
_STEP_CANCELLED = "*** STEP " + STEP_ID + _ON + " CANCELLED AT " + _AT
_CANCELLED = either(_JOB_CANCELLED, _STEP_CANCELLED)
_SUBJECT = "*** " + either("JOB " + JOB, "STEP " + STEP_ID, pp.Regex(r"[A-Z]+ STEP FOR ") + JOB)
_STEPD_TERMINATED = _SUBJECT + " STEPD TERMINATED ON " + HOSTS + " AT " + _AT
_BANNER = "*** JOB 4114 ON cn01 CANCELLED AT 2025-03-04T10:15:02"
_STEP_BANNER = "*** STEP 4114.2 ON cn01 CANCELLED AT 2025-03-04T10:15:02"
_TASKS = "srun: error: " + HOSTS + pp.Regex(r": tasks? [0-9,-]+: ")

STEPD_RULES = [
    Rule(
        "slurm_time_limit",
        either(_JOB_CANCELLED + " DUE TO TIME", START + pp.Opt("DUE TO ") + "TIME LIMIT ***"),
        [f"{_BANNER} DUE TO TIME LIMIT ***", "*** JOB 24 CANCELLED AT 2014-12-19T22:16:04 DUE TO TIME LIMIT ***"],
        [f"{_BANNER} ***"],
    ),
    Rule(
        "slurm_step_time_limit",
        _STEP_CANCELLED + " DUE TO TIME LIMIT",
        [f"{_STEP_BANNER} DUE TO TIME LIMIT ***"],
        [f"{_BANNER} DUE TO TIME LIMIT ***"],
    ),
    Rule(
        "slurm_preemption", _CANCELLED + " DUE TO PREEMPTION", [f"{_BANNER} DUE TO PREEMPTION ***"], [f"{_BANNER} ***"]
    ),
    Rule(
        "slurm_requeue", _CANCELLED + " DUE TO JOB REQUEUE", [f"{_BANNER} DUE TO JOB REQUEUE ***"], [f"{_BANNER} ***"]
    ),
    Rule(
        "slurm_node_failure",
        _CANCELLED + " DUE TO NODE FAILURE",
        [f"{_BANNER} DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS ***"],
        [f"{_STEP_BANNER} DUE TO TASK FAILURE ***"],
    ),
    Rule(
        "slurm_step_failed",
        either(_CANCELLED + " DUE TO TASK FAILURE", _SUBJECT + _ON + " FAILED (non-zero exit code"),
        [f"{_STEP_BANNER} DUE TO TASK FAILURE ***", "*** STEP 4132.0 ON cn01 FAILED (non-zero exit code or other"],
        [f"{_STEP_BANNER} ***"],
    ),
    Rule(
        "slurm_job_cancelled",
        _JOB_CANCELLED + either(" ***", " DUE to SIGNAL", pp.Opt(" DUE TO") + TRAILING_SPACE + END),
        [_BANNER, f"{_BANNER} ***", f"{_BANNER} DUE to SIGNAL Terminated ***"],
        [f"{_BANNER} DUE TO TIME LIMIT ***"],
    ),
    Rule(
        "slurm_step_cancelled",
        either(_STEP_CANCELLED + either(" ***", " DUE to SIGNAL"), "*** STEP " + STEP_ID + " KILLED AT " + _AT),
        [f"{_STEP_BANNER} ***", "*** STEP 48.0 KILLED AT 2016-06-03T09:01:02 WITH SIGNAL 15 ***"],
        [f"{_BANNER} ***"],
    ),
    Rule(
        "slurm_memory_fault",
        _SUBJECT + _ON + " UNCORRECTABLE MEMORY ERROR AT " + _AT,
        ["*** JOB 4133 ON cn01 UNCORRECTABLE MEMORY ERROR AT 2025-03-04T10:15:02 ***"],
        ["UNCORRECTABLE MEMORY ERROR"],
    ),
    Rule(
        "slurm_unkillable",
        _STEPD_TERMINATED + " DUE TO JOB NOT ENDING WITH SIGNALS",
        ["*** EXTERN STEP FOR 41 STEPD TERMINATED ON n6 AT 2025-03-04T10:15:02 DUE TO JOB NOT ENDING WITH SIGNALS"],
        ["*** STEP 4128.0 STEPD TERMINATED ON cn06 AT 2025-03-04T10:15:02 DUE TO JOB NOT RUNNING ***"],
    ),
    Rule(
        "slurm_stuck_in_launch",
        _STEPD_TERMINATED + " DUE TO JOB NOT RUNNING",
        ["*** STEP 4128.0 STEPD TERMINATED ON cn06 AT 2025-03-04T10:15:02 DUE TO JOB NOT RUNNING ***"],
        [f"{_STEP_BANNER} ***"],
    ),
    Rule(
        "slurm_processes_survived",
        " in cgroup plugin" + pp.Opt(" has " + NUMBER + " processes") + ", giving up after " + NUMBER("amount"),
        [
            "Container 28113 in cgroup plugin has 2 processes, giving up after 63 sec",
            "Unable to destroy container 28113 in cgroup plugin, giving up after 63 sec",
        ],
        ["Waiting for JobId=4123 prolog has failed, giving up after 50 sec"],
    ),
    Rule(
        "slurm_oom_kill",
        "Detected "
        + NUMBER("amount")
        + either(" oom-kill event(s)", " oom_kill events", " oom_kill event")
        + " in "
        + pp.Opt("step ")
        + STEP_ID,
        [
            "Detected 1 oom-kill event(s) in step 4108.batch cgroup. Some of your processes may have been killed",
            "Detected 2 oom_kill events in StepId=4108.0. Some of the step tasks have been OOM Killed.",
        ],
        ["_oom_event_monitor: oom-kill event count: 1"],
    ),
    Rule(
        "slurm_over_memory",
        either(
            either(JOB_ID, pp.Regex(r"Step |StepId=") + STEP_ID)
            + pp.Regex(r" exceeded (?:virtual )?memory limit \([0-9]+ > [0-9]+")
            + "), being killed",
            "Exceeded job memory limit" + END,
        ),
        [
            "StepId=4127.batch exceeded memory limit (4519362560 > 4294967296), being killed",
            "Exceeded job memory limit",
        ],
        ["Exceeded job memory limit at some point."],
    ),
    Rule(
        "slurm_memory_touched",
        "Exceeded " + either("job", "step") + " memory limit at some point",
        ["Exceeded step memory limit at some point."],
        ["Exceeded job memory limit"],
    ),
    Rule(
        "slurm_exec_failed",
        "execve(): " + REST("detail"),
        ["execve(): train.py: No such file or directory", "execve(): bad interpreter(/opt/python): No such file"],
        ["execve failed"],
    ),
    Rule(
        "slurm_work_dir_missing",
        "couldn't chdir to `" + pp.Regex(r"[^']+")("detail"),
        ["couldn't chdir to `/data/run': No such file or directory: going to /tmp instead"],
        ["cd: /data/run: No such file or directory"],
    ),
    Rule(
        "slurm_task_prolog_failed",
        either("TaskProlog", "--task-prolog") + " failed status=",
        ["TaskProlog failed status=1"],
        ["[job 4123] prolog failed status=1:0"],
    ),
    Rule(
        "slurm_stepd_notice",
        either(
            "*** REASON: ",
            "Unable to create TMPDIR",
            "Setting TMPDIR to ",
            "Can't propagate RLIMIT",
            "_is_a_lwp: ",
            "_handle_signal_container: ",
        ),
        ["Unable to create TMPDIR [/local/u1]: Permission denied"],
        ["Unable to create step for job 4134"],
    ),
]

CLIENT_RULES = [
    Rule(
        "slurm_submit_uncertain",
        pp.Literal("Batch job submission failed: Socket timed out"),
        ["sbatch: error: Batch job submission failed: Socket timed out on send/recv operation"],
        ["sbatch: error: Batch job submission failed: Invalid qos specification"],
    ),
    Rule(
        "slurm_allocation_withdrawn",
        either(
            "srun: Job has been cancelled",
            "Unable to allocate resources: Job/step already completing",
            ": Job allocation " + JOB + " has been revoked",
        ),
        [
            "srun: error: Unable to allocate resources: Job/step already completing or completed",
            "salloc: Job allocation 4104 has been revoked.",
        ],
        ["srun: error: Unable to allocate resources: Invalid qos specification"],
    ),
    Rule(
        "slurm_submit_refused",
        either("Batch job submission failed: ", "Unable to allocate resources: ", "Job submit/allocate failed: ")
        + REST("detail"),
        [
            "sbatch: error: Batch job submission failed: Invalid partition name specified",
            "salloc: error: Job submit/allocate failed: Invalid qos specification",
        ],
        ["Submitted batch job 4101"],
    ),
    Rule(
        "slurm_sbatch_error",
        either(
            "sbatch: error: " + REST("detail"),
            either("sbatch: ", "salloc: ") + pp.Regex(r"(?:unrecognized|invalid) option.*")("detail"),
        ),
        ["sbatch: error: Batch script contains DOS line breaks (\\r\\n)", "sbatch: unrecognized option '--gpu=1'"],
        ["sbatch: Submitted batch job 4101"],
    ),
    Rule(
        "slurm_submitted",
        either("Submitted batch job ", "salloc: Pending job allocation ") + JOB
        | ": job " + JOB + " queued and waiting for resources",
        ["Submitted batch job 4101", "srun: job 4105 queued and waiting for resources"],
        ["Submitted 3 jobs"],
    ),
    Rule(
        "slurm_allocated",
        either("salloc: Granted job allocation " + JOB, ": job " + JOB + " has been allocated resources"),
        ["srun: job 4105 has been allocated resources", "salloc: Granted job allocation 4104"],
        ["salloc: Pending job allocation 4104"],
    ),
    Rule(
        "slurm_allocation_time_limit",
        "Job " + JOB + " has exceeded its time limit",
        ["salloc: Job 4104 has exceeded its time limit and its allocation has been revoked."],
        ["salloc: Job allocation 4104 has been revoked."],
    ),
    Rule(
        "slurm_allocation_released",
        "salloc: Relinquishing job allocation " + JOB,
        ["salloc: Relinquishing job allocation 4104"],
        ["salloc: Granted job allocation 4104"],
    ),
    Rule(
        "slurm_nodes_not_ready",
        either("Something is wrong with the boot of the nodes", "error: Nodes " + HOSTS + " are still not ready"),
        ["salloc: error: Something is wrong with the boot of the nodes.", "srun: error: Nodes b23 are still not ready"],
        ["salloc: Nodes b23 are ready for job"],
    ),
    Rule(
        "slurm_task_exited",
        _TASKS + "Exited with exit code " + NUMBER("code"),
        ["srun: error: cn01: tasks 0-3: Exited with exit code 127"],
        ["srun: error: cn02: tasks 4-7: Killed"],
    ),
    Rule(
        "slurm_task_out_of_memory",
        _TASKS + "Out Of Memory",
        ["srun: error: cn01: task 0: Out Of Memory"],
        ["warning: task 0: Out Of Memory"],
    ),
    Rule(
        "slurm_task_signalled",
        _TASKS + pp.Regex(r"[A-Z][A-Za-z/]*(?: [A-Za-z0-9/]+)*")("detail"),
        ["srun: error: cn01: task 2: Segmentation fault (core dumped)", "srun: error: cn02: tasks 4-7: Killed"],
        ["srun: StepId=1153.0 task 0: running"],
    ),
    Rule(
        "slurm_node_lost",
        "srun: error: Node failure on " + HOSTS,
        ["srun: error: Node failure on cn04"],
        ["srun: error: Nodes cn04 are not ready"],
    ),
    Rule(
        "slurm_step_refused",
        either("Unable to create step for job " + JOB, "Unable to create job step") + ": " + REST("detail"),
        ["srun: error: Unable to create step for job 4134: More processors requested than permitted"],
        ["srun: Job 4135 step creation temporarily disabled, retrying"],
    ),
    Rule(
        "slurm_step_launch_failed",
        either(
            "Task launch for " + STEP_ID + " failed on node " + HOSTS + ": " + REST("detail"),
            "Application launch failed: " + REST("detail"),
            "srun: error: " + pp.Literal("CPU binding outside of job step allocation")("detail"),
        ),
        [
            "srun: error: Task launch for StepId=4136.0 failed on node cn05: Communication connection failure",
            "srun: error: Application launch failed: Job credential expired",
        ],
        ["launch task StepId=4101.0 request from UID:1501"],
    ),
    Rule(
        "slurm_step_waiting",
        "Job " + JOB + " step creation " + either("temporarily", "still") + " disabled, retrying",
        ["srun: Job 4135 step creation temporarily disabled, retrying (Requested nodes are busy)"],
        ["srun: Step created for job 4135"],
    ),
    Rule(
        "slurm_interrupted",
        either("srun: sending Ctrl-C to " + pp.Opt(pp.Opt("job ") + STEP_ID), "srun: forcing job termination"),
        ["srun: sending Ctrl-C to StepId=1153.0", "srun: forcing job termination"],
        ["srun: interrupt (one more within 1 sec to abort)"],
    ),
    Rule(
        "slurm_client_notice",
        either(
            either("srun: Terminating ", "srun: Force Terminated ") + either(pp.Opt("job step ") + STEP_ID, JOB_ID),
            "srun: Job step aborted",
            "srun: error: Timed out waiting for job step",
            "srun: interrupt",
        ),
        [
            "srun: Terminating job step 4131.0",
            "srun: Force Terminated JobId=4104",
            "srun: Job step aborted: Waiting up to 32 seconds for job step to finish.",
        ],
        ["Terminating worker 4131.0"],
    ),
]

RULES = [*STEPD_RULES, *CLIENT_RULES]
