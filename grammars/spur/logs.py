"""What Spur's controller and agent log: a message, then `key=value` fields. And what its sbatch says when it refuses.

job finished job_id=42 exit_code=0 signal=4105
node marked DOWN (heartbeat timeout) node=mi07
"""

import pyparsing as pp

from grammars.pieces import END, HOSTS, JOB, NUMBER, SIGNED, START, WORD, either
from grammars.rule import Rule

_JOB = " job_id=" + JOB
_POSITIVE = pp.Regex(r"[1-9][0-9]*")
_QUOTE = pp.Opt('"')
_NODE = " node=" + _QUOTE + HOSTS + _QUOTE
_TEXT = _QUOTE + pp.Regex(r'.*[^"]')("detail")
_ERROR = pp.Opt(" error=" + _TEXT)
# Copies that went through mail or a terminal without UTF-8 have something else where the dash was.
_DASH = pp.Regex(r" [^ A-Za-z]+ ")


def _about_job(name: str, *messages: str, fields: pp.ParserElement | None = None, example: str = "") -> Rule:
    """A rule for fixed messages whose first field is the job."""
    expression = START + either(*map(_words, messages)) + _JOB
    return Rule(
        name,
        expression + fields if fields else expression,
        [f"{message} job_id=42{example}" for message in messages],
        [f"running hook: {messages[0]} job_id=42{example}"],
    )


def _requeued_from(name: str, state: str) -> Rule:
    return _about_job(name, "job requeued", fields=pp.Literal(f" from={state}"), example=f" from={state}")


def _words(message: str) -> pp.ParserElement:
    before, dash, after = message.partition(" — ")
    return before + _DASH + after if dash else pp.Literal(message)


# First, since it repeats whatever a hook printed.
HOOK_OUTPUT = Rule(
    "spur_hook_said",
    _JOB + " hook=" + pp.Regex(r'[A-Za-z_"]+') + END,
    ["check_gpus: expected 4 devices, found 3 job_id=905 hook=prolog_slurmd"],
    ['running hook job_id=905 hook=prolog_slurmd script="/etc/spur/prolog.sh"'],
)

CONTROLLER = [
    _about_job("spur_submitted", "job submitted"),
    _about_job(
        "spur_started", "job dispatched to agent successfully", "srun allocation registered on agent successfully"
    ),
    # It reads 0 after a signal too, and -1 where the controller ended the job.
    _about_job("spur_failed", "job completed", fields=" exit_code=" + _POSITIVE("code"), example=" exit_code=1"),
    _about_job(
        "spur_time_limit",
        "time limit exceeded — sending SIGTERM, grace period starts",
        fields=pp.Opt(" elapsed_secs=" + SIGNED + " limit_secs=" + NUMBER("amount")),
        example=" elapsed_secs=1804 limit_secs=1800 grace_secs=30",
    ),
    _about_job("spur_time_limit_forced", "grace period expired — force-killing job"),
    _about_job(
        "spur_idle_limit",
        "interactive allocation idle past InactiveLimit — sending SIGTERM, grace period starts",
        "InactiveLimit grace expired — force-killing allocation",
    ),
    _about_job("spur_dependency_failed", "job cancelled: dependency never satisfied"),
    _about_job("spur_cancelled", "job cancelled"),
    Rule(
        "spur_preempting",
        START
        + "preempting lower-priority job preempted_job="
        + JOB
        + pp.Opt(" preempted_priority=" + SIGNED)
        + " pending_job="
        + NUMBER("detail"),
        ["preempting lower-priority job preempted_job=211 preempted_priority=1000 pending_job=212 mode=Cancel"],
        ["failed to preempt job job_id=211 error=gone"],
    ),
    _about_job("spur_preempted", "job preempted (cancel)"),
    _about_job("spur_preempted_and_requeued", "job preempted (requeue)"),
    _about_job("spur_suspended", "job preempted (suspend)", "job suspended"),
    _about_job("spur_resumed", "job resumed"),
    _about_job("spur_deadline", "job deadline passed — transitioned to DEADLINE"),
    _requeued_from("spur_requeued_after_timeout", "TIMEOUT"),
    _requeued_from("spur_requeued_after_node_failure", "NODE_FAIL"),
    _requeued_from("spur_requeued_after_oom", "OUT_OF_MEMORY"),
    _about_job("spur_requeued", "job requeued"),
    _about_job("spur_requeued_by_admin", "job requeued by admin"),
    _about_job("spur_requeue_limit", "job held at max requeue limit"),
    _about_job("spur_held_after_launch", "job held after launch failure", "job requeued and held after launch failure"),
    _about_job("spur_held", "job held"),
    _about_job("spur_released", "job released"),
    _about_job(
        "spur_dispatch_failed",
        "dispatch confirmation failed",
        "dispatch to agent failed",
        "allocation registration on agent failed",
        fields=pp.Opt(_NODE) + _ERROR,
        example=" node=mi07 error=agent rejected job: prolog failed",
    ),
    _about_job(
        "spur_launch_retried",
        "job requeued after dispatch failure",
        "all dispatches failed — requeueing job to Pending",
        "job's batch dispatch failed before it started; backing off",
    ),
    _about_job(
        "spur_controller_prolog_failed", "PrologSlurmctld failed", fields=_ERROR, example=" error=exit status: 1"
    ),
    _about_job(
        "spur_prolog_drain",
        "draining node after prolog failure",
        fields=_NODE + pp.Opt(" reason=" + _TEXT),
        example=" node=mi07 reason=prolog failed: exit status: 1",
    ),
    _about_job("spur_completing_stuck", "completing timeout — not all nodes reported"),
    _about_job(
        "spur_completing_forced",
        "completing timeout expired — force-finishing job",
        fields=pp.Opt(" state=" + WORD("detail") + " exit_code=" + SIGNED("code")),
        example=" state=Completed exit_code=0",
    ),
    _about_job(
        "spur_controller_routine",
        "job started",
        "job completed",
        "job updated",
        "sent CancelJob",
        "sent CancelStep",
        "sent SuspendJob",
        "duplicate completion report for terminal job",
        "ignoring completion report from superseded run",
        "one or more nodes failed to confirm dispatch — aborting admission instead of partially running",
    ),
]

NODES = [
    Rule(
        "spur_node_down",
        START + "node marked DOWN (heartbeat timeout)" + _NODE,
        ["node marked DOWN (heartbeat timeout) node=mi07"],
        ["deferring node DOWN during leadership grace period nodes=2"],
    ),
    Rule(
        "spur_node_back",
        START
        + either(
            "node recovered (heartbeat resumed)" + _NODE,
            "node state updated" + _NODE + " old=" + WORD + pp.Regex(r" new=(?i:idle|mixed|allocated)"),
        ),
        ["node recovered (heartbeat resumed) node=mi07 state=Idle", "node state updated node=mi07 old=Drain new=Idle"],
        ["node state updated node=mi07 old=Idle new=Drain"],
    ),
    Rule(
        "spur_epilog_drain",
        START + "agent requested node drain" + _NODE + " reason=" + _QUOTE + "epilog",
        ["agent requested node drain node=mi07 reason=epilog script failed job_id=42"],
        ["agent requested node drain node=mi07 reason=spool is full job_id=42"],
    ),
    Rule(
        "spur_agent_drain",
        START + "agent requested node drain" + _NODE,
        ["agent requested node drain node=mi07 reason=spool is full job_id=42"],
        ["failed to drain node on agent request node=mi07 error=gone"],
    ),
    Rule(
        "spur_node_taken_out",
        START
        + either(
            "node drain requested" + _NODE,
            "node state updated" + _NODE + " old=" + WORD + pp.Regex(r" new=(?i:drain|down|error)"),
        ),
        ["node drain requested node=mi07 state=drained", "node state updated node=mi07 old=Idle new=Down"],
        ["node state updated node=mi07 old=Drain new=Idle"],
    ),
    Rule(
        "spur_housekeeping",
        START
        + either(
            *("spurctld starting", "spurd starting", "gRPC server listening", "accounting disabled", "node registered"),
            *("node state updated", "node updated (", "scheduler loop started", "resources discovered"),
            *("registered with controller", "heartbeat connection failed", "restored cluster state from Raft"),
        ),
        ["node registered node=mi01", "heartbeat connection failed error=transport error"],
        ["no node registered"],
    ),
]

AGENT = [
    _about_job("spur_launch_received", "received job launch request"),
    _about_job("spur_launched", "job launched successfully", "registered srun allocation"),
    # The agent adds 4096 to the signal of a job whose cgroup saw a kill for memory.
    _about_job(
        "spur_finished_after_oom",
        "job finished",
        fields=" exit_code=" + SIGNED("code") + " signal=" + pp.Regex(r"4[01][0-9]{2}")("amount"),
        example=" exit_code=0 signal=4105",
    ),
    _about_job(
        "spur_finished",
        "job finished",
        fields=" exit_code=" + SIGNED("code") + pp.Opt(" signal=" + NUMBER("amount")),
        example=" exit_code=0 signal=9",
    ),
    _about_job("spur_oom", "job OOM-killed (cgroup oom_kill > 0)"),
    _about_job(
        "spur_prolog_failed", "prolog hook failed before launch", fields=_ERROR, example=" error=exit status: 1"
    ),
    _about_job(
        "spur_launch_failed",
        "failed to launch job",
        "device registry resolution failed",
        fields=_ERROR,
        example=" error=failed to create output file",
    ),
    _about_job(
        "spur_epilog_failed", "epilog hook failed — requesting node drain", fields=_ERROR, example=" error=exit 1"
    ),
    _about_job(
        "spur_told_to_stop",
        "graceful cancel: SIGTERM → 5s grace → SIGKILL",
        "sending explicit signal to job",
        "grace period expired, sending SIGKILL",
    ),
    _about_job(
        "spur_agent_routine",
        "launching job",
        "launching containerized job",
        "running hook",
        "reported completion to controller",
        "requested node drain after launch failure",
    ),
]

_WRONG_STATE = "The system is not in a state required for the operation's execution"
# What sbatch prints: a heading, then the cause on a line of its own.
REFUSALS = [
    Rule(
        "spur_refusal",
        "code: '"
        + either(
            "Client specified an invalid argument",
            _WRONG_STATE,
        )
        + "', message: \""
        + pp.Regex(r'(?:[^"\\]|\\.)*[^"\\.]')("detail"),
        ["    code: 'Client specified an invalid argument', message: \"partition 'big' not found\""],
        ["code: 3, message: done"],
    ),
    Rule(
        "spur_unreachable",
        pp.Literal("failed to connect to spurctld"),
        ["Error: failed to connect to spurctld"],
        ["failed to connect to controller for completion report"],
    ),
    Rule(
        "spur_submission_failed",
        START + "Error: job submission failed" + END,
        ["Error: job submission failed"],
        ["sbatch: error: Batch job submission failed: Invalid qos specification"],
    ),
]
