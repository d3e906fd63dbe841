"""What slurmd and slurmstepd write to slurmd.log alone. The job is often only in the frame's step prefix."""

import pyparsing as pp

from grammars.meaning import Cause, Confidence, Incident, JobEvent, Owner, Standing, Topic
from grammars.pieces import END, HOSTS, JOB_ID, NUMBER, REST, SIGNED, START, STEP_ID, TRAILING_SPACE, WORD, either
from grammars.rule import Rule
from grammars.slurm import shared

_WAIT_STATUS = SIGNED("detail")
_HEX = pp.Regex(r"0x[0-9a-f]+")
_TASK = "task " + NUMBER + " (" + NUMBER + ") "
_SCRIPT_OWNER = either("[" + JOB_ID + "]", JOB_ID)

RULES = [
    Rule(
        "script_output",
        START
        + either(
            either("health_check", "prolog", "epilog") + either(" failed: rc:", " killed by signal "),
            either("spank/prolog", "spank/epilog") + " returned status ",
        ),
        [
            "prolog killed by signal 15 output:",
            "spank/epilog returned status 0x0200 response=",
            "health_check failed: rc:1 output:ERROR: /scratch is not mounted",
            "prolog failed: rc:1 output:",
        ],
        ["[job 4123] prolog failed status=1:0"],
    ),
    Rule(
        "batch_launched",
        "Launching batch " + JOB_ID + " for UID " + NUMBER("uid"),
        ["Launching batch job 4101 for UID 1501", "Launching batch JobId=4101 SLUID=s8FKQ2M0T4HC00 for UID 1501"],
        ["Job 4111 already killed, do not launch batch job"],
        means=JobEvent.LAUNCH,
    ),
    Rule(
        "step_launched",
        "launch task "
        + either(pp.Regex(r"[0-9]+\+[0-9.]+ \(") + STEP_ID + ")", STEP_ID)
        + " request from "
        + pp.Opt("UID:")
        + NUMBER("uid"),
        [
            "launch task 4101.0 request from 1501.1501@10.0.3.11 (port 41230)",
            "launch task 1048+1.0 (StepId=1049.0) request from UID:1501 GID:1501 HOST:10.0.3.11 PORT:41230",
        ],
        ["Task launch for StepId=4136.0 failed on node cn05"],
        means=JobEvent.STEP_LAUNCH,
    ),
    Rule(
        "job_memory_limit",
        either(": job: alloc=", "/job_" + NUMBER + ": alloc=") + NUMBER("amount") + "MB",
        [
            "task/cgroup: _memcg_initialize: job: alloc=4096MB mem.limit=4096MB memsw.limit=unlimited",
            "task/cgroup: /slurm/uid_1501/job_4108: alloc=4096MB mem.limit=4096MB memsw.limit=4096MB",
        ],
        ["task/cgroup: _memcg_initialize: step: alloc=4096MB mem.limit=4096MB"],
        means=JobEvent.MEMORY_LIMIT,
    ),
    Rule(
        "batch_status",
        either(
            "sending REQUEST_COMPLETE_BATCH_SCRIPT"
            + either(", error:" + SIGNED("amount") + pp.Regex(r" status[ :]"), pp.Regex(r" slurm_rc:[^:]+:")),
            JOB_ID + " completed with slurm_rc = " + SIGNED("amount") + ", job_rc = ",
        )
        + _WAIT_STATUS,
        [
            "sending REQUEST_COMPLETE_BATCH_SCRIPT, error:0 status 35072",
            "PROTOCOL: sending REQUEST_COMPLETE_BATCH_SCRIPT slurm_rc:No error job_rc:35072",
            "job 4101 completed with slurm_rc = 0, job_rc = 35072",
        ],
        ["sending REQUEST_COMPLETE_BATCH_SCRIPT"],
        means=JobEvent.WAIT_STATUS,
    ),
    Rule(
        "step_status",
        "done with step ("
        + either(
            "rc[" + _HEX("detail") + pp.Regex(r"\][^\[]*\[") + _HEX("slurm_error"),
            "step_rc: " + _WAIT_STATUS + ", slurm_rc: " + SIGNED("amount"),
        ),
        [
            "stepd_cleanup: done with step (rc[0x8900]:Unknown error 35072, cleanup_rc[0x0]:No error)",
            "stepd_cleanup: done with step (step_rc: 35072, slurm_rc: 0 - No error)",
        ],
        ["done with step"],
        means=JobEvent.WAIT_STATUS,
    ),
    Rule(
        "step_done_cleanly",
        "done with step" + TRAILING_SPACE + END,
        ["done with step"],
        ["done with job"],
        means=JobEvent.STEP_END,
    ),
    Rule(
        "step_done",
        "done with job" + TRAILING_SPACE + END,
        ["done with job"],
        ["done with job 12"],
        means=JobEvent.STEP_END,
    ),
    Rule(
        "task_exited",
        _TASK + "exited with exit code " + NUMBER("code"),
        ["task 0 (28113) exited with exit code 2."],
        ["task 0 (28113) started 2025-03-04T10:15:02"],
        means=JobEvent.TASK_EXIT,
    ),
    Rule(
        "task_killed",
        _TASK + "exited. Killed by signal " + NUMBER("code"),
        ["task 1 (28114) exited. Killed by signal 11 (core dumped)."],
        ["task 0 (28113) exited with exit code 2."],
        means=JobEvent.TASK_SIGNAL,
    ),
    Rule(
        "task_died",
        "get_exit_code task " + NUMBER + " died by signal" + pp.Opt(": " + NUMBER("code")),
        ["get_exit_code task 0 died by signal: 9", "get_exit_code task 0 died by signal"],
        ["Sent signal 9 to StepId=12.batch"],
        means=JobEvent.TASK_SIGNAL,
    ),
    Rule(
        "node_memory_kill",
        JOB_ID + pp.Regex(r" exceeded (?:virtual )?memory limit \([0-9>]+") + "), cancelling it",
        ["Job 4127 exceeded memory limit (4310>4096), cancelling it"],
        ["StepId=4126.batch hit memory limit at least once during execution."],
        **shared.OVER_MEMORY,
    ),
    Rule(
        "cgroup_vanished",
        either("_cgroup_procs_check: failed on path", "unable to read '" + pp.Regex(r"[^']*cgroup\.procs'")),
        [
            "_cgroup_procs_check: failed on path (null)/cgroup.procs: No such file",
            "unable to read '(null)/cgroup.procs'",
        ],
        ["unable to read '/etc/slurm/gres.conf'"],
        means=JobEvent.NOTE,
    ),
    Rule(
        "output_file_unopenable",
        "Could not open " + either("stdout", "stderr", "stdin", "output", "error") + " file " + REST("detail"),
        [
            "Could not open stdout file /home/u1/logs/run-4107.out: No such file or directory",
            "Could not open error file /home/u1/e.0: Disk quota exceeded",
        ],
        ["Could not open node state file /var/lib/slurm/node_state"],
        means=JobEvent.NOTE,
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        owner=Owner.USER,
        summary="Slurm could not open its output file, so the script never ran: {detail}.",
        advice=[
            "Check that you can write to the folders of --output and --error from the compute nodes: "
            "their permissions, your quota, and that the nodes mount that file system.",
            "Slurm 22.05 and older also need the folders to exist, so create them before you submit.",
        ],
    ),
    Rule(
        "step_setup_failed",
        either(
            "IO setup failed: ",
            "connect io: ",
            "job_manager exiting abnormally, ",
            "job_manager: exiting abnormally: ",
            "batch script setup failed for " + JOB_ID + pp.Opt(" on " + HOSTS) + ": ",
        )
        + REST("detail"),
        [
            "_fork_all_tasks: IO setup failed: Slurmd could not connect IO",
            "job_manager exiting abnormally, rc = 4021",
            "batch script setup failed for job 4121 on cn06: No space left on device",
        ],
        ["job_manager exiting"],
        means=JobEvent.NOTE,
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.LIKELY,
        summary="Slurm could not set it up on the node: {detail}.",
    ),
    Rule(
        "job_setup_failed",
        pp.Regex(
            r"(?:Failed to look up username for uid|Unable to get user's local environment"
            r"|x11 port forwarding setup failed|(?:namespace|container)_g_(?:stepd_)?create\().*"
        )("detail"),
        [
            "Failed to look up username for uid=7, cannot continue with launch",
            "_get_user_env: Unable to get user's local environment",
            "x11 port forwarding setup failed",
            "_spawn_job_container: namespace_g_stepd_create(JobId=4156): Permission denied",
        ],
        ["x11 forwarding established"],
        means=JobEvent.NOTE,
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.LIKELY,
        summary="Slurm could not set it up on the node: {detail}.",
        routed_by=["look up username", "local environment", "forwarding setup failed", "_create("],
    ),
    Rule(
        "launch_unconfirmed",
        "Could not confirm batch launch for " + JOB_ID,
        ["Could not confirm batch launch for JobId=4157, aborting request"],
        ["Launching batch job 4157 for UID 7"],
        means=JobEvent.NOTE,
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.UNEXPLAINED,
        confidence=Confidence.LIKELY,
        summary="The node could not answer the controller, and dropped the launch.",
        advice="Submit it again. Administrators: check the network between that node and the controller.",
    ),
    Rule(
        "killed_in_launch",
        JOB_ID + " killed while launch was in progress",
        ["JobId=4158 killed while launch was in progress"],
        ["Job 4111 already killed, do not launch batch job"],
        means=JobEvent.NOTE,
        cause=Cause.CANCELLED,
        standing=Standing.STEP_CANCELLED,
        confidence=Confidence.LIKELY,
        summary="It was stopped through Slurm while its node was launching it.",
    ),
    Rule(
        "node_memory_limit_changed",
        "updating job memory limit from " + NUMBER + "MB to " + NUMBER("amount") + "MB",
        ["task/cgroup: task_cgroup_memory_update_limit: updating job memory limit from 4096MB to 512MB"],
        ["updating step memory limit from 4096MB to 512MB"],
        means=JobEvent.NOTE,
    ),
    Rule(
        "prolog_failed",
        either(
            _SCRIPT_OWNER + " prolog failed status=",
            "Waiting for " + JOB_ID + either(" prolog has failed", " REQUEST_LAUNCH_PROLOG notification failed"),
        ),
        ["[job 4123] prolog failed status=1:0", "Waiting for JobId=4123 prolog has failed, giving up after 50 sec"],
        ["_run_prolog: prolog with lock for job 4101 ran for 0 seconds"],
        means=JobEvent.NOTE,
        incident=Incident.PROLOG_FAILURE,
        summary="The site's prolog failed on the node, so the script never ran.",
        **shared.PROLOG_FAILED,
    ),
    Rule(
        "epilog_failed",
        _SCRIPT_OWNER + " epilog failed status=",
        ["JobId=4124 SLUID=s8FKQ2M0T4HF00 epilog failed status=0:9"],
        ["[job 4123] prolog failed status=1:0"],
        means=JobEvent.NOTE,
        incident=Incident.EPILOG_FAILURE,
    ),
    Rule(
        "launch_abandoned",
        "Could not launch " + JOB_ID + " and not able to requeue it",
        ["Could not launch job 4123 and not able to requeue it, cancelling job"],
        ["Job 4111 already killed, do not launch batch job"],
        means=JobEvent.NOTE,
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        summary="The node could not launch it, and it could not be requeued.",
    ),
    Rule(
        "node_started",
        "slurmd version " + WORD("detail") + " started",
        ["slurmd version 22.05.8 started"],
        ["slurmdbd version 24.11.5 started"],
        topic=Topic.START,
    ),
    Rule(
        "node_job_routine",
        either(
            "prolog with lock for " + JOB_ID,
            JOB_ID + either(" already killed, do not launch", " already running, do not launch"),
            " limit at least once during execution",
            "_oom_event_monitor: oom-kill event count",
            "Failed to send MESSAGE_TASK_EXIT",
            "stepd_connect to ",
            "_handle_stray_script: ",
            "_handle_node_reg_resp: ",
            "_memcg_initialize: step: ",
            "Invalid job credential from ",
        ),
        [
            "_run_prolog: prolog with lock for job 4101 ran for 0 seconds",
            "Job 4111 already killed, do not launch batch job",
            "Step 4126.batch hit memory+swap limit at least once during execution.",
        ],
        ["Job 4127 exceeded memory limit"],
    ),
]
