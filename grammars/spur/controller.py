"""What spurctld logs about jobs."""

from typing import Any

import pyparsing as pp

from grammars.meaning import Cause, Confidence, Incident, JobEvent, Standing
from grammars.pieces import JOB, NUMBER, SIGNED, START, WORD
from grammars.rule import Rule
from grammars.spur.pieces import ERROR, NODE, TEXT, about_job

_POSITIVE = pp.Regex(r"[1-9][0-9]*")


def _requeued_from(name: str, state: str, **meaning: Any) -> Rule:
    return about_job(
        name,
        "job requeued",
        fields=pp.Literal(f" from={state}"),
        example=f" from={state}",
        means=JobEvent.REQUEUE,
        state=state,
        **meaning,
    )


RULES = [
    about_job("spur_submitted", "job submitted", means=JobEvent.SUBMIT),
    about_job(
        "spur_started",
        "job dispatched to agent successfully",
        "srun allocation registered on agent successfully",
        means=JobEvent.START,
    ),
    # Only a positive code is a status: it is 0 after a signal too, and -1 where the controller ended the job.
    about_job(
        "spur_failed",
        "job completed",
        fields=" exit_code=" + _POSITIVE("code"),
        example=" exit_code=1",
        means=JobEvent.EXIT_STATUS,
    ),
    about_job(
        "spur_time_limit",
        "time limit exceeded — sending SIGTERM, grace period starts",
        fields=pp.Opt(" elapsed_secs=" + SIGNED + " limit_secs=" + NUMBER("amount")),
        example=" elapsed_secs=1804 limit_secs=1800 grace_secs=30",
        means=JobEvent.END,
        state="TIMEOUT",
        cause=Cause.TIMEOUT,
        standing=Standing.STOPPED,
        confidence=Confidence.CERTAIN,
        summary="It ran into its time limit and Spur stopped it.",
    ),
    about_job(
        "spur_time_limit_forced",
        "grace period expired — force-killing job",
        means=JobEvent.END,
        state="TIMEOUT",
        cause=Cause.TIMEOUT,
        standing=Standing.STOPPED,
        confidence=Confidence.CERTAIN,
        summary="It ran into its time limit and outlasted SIGTERM, so Spur killed it.",
    ),
    about_job(
        "spur_idle_limit",
        "interactive allocation idle past InactiveLimit — sending SIGTERM, grace period starts",
        "InactiveLimit grace expired — force-killing allocation",
        means=JobEvent.END,
        state="TIMEOUT",
        cause=Cause.TIMEOUT,
        standing=Standing.STOPPED,
        confidence=Confidence.CERTAIN,
        summary="The interactive allocation lay idle for longer than InactiveLimit, so Spur ended it.",
        advice="Keep the srun or salloc that holds it alive, for example under tmux. More --time will not help.",
    ),
    about_job(
        "spur_dependency_failed",
        "job cancelled: dependency never satisfied",
        means=JobEvent.END,
        state="CANCELLED",
        cause=Cause.DEPENDENCY,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        summary="A job that it depends on did not end as required, so Spur cancelled it.",
    ),
    about_job("spur_cancelled", "job cancelled", means=JobEvent.KILL),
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
        means=JobEvent.NOTE,
    ),
    about_job(
        "spur_preempted",
        "job preempted (cancel)",
        means=JobEvent.END,
        state="PREEMPTED",
        cause=Cause.PREEMPTED,
        standing=Standing.EVICTED,
        confidence=Confidence.CERTAIN,
        summary="It was preempted to make room for a job of higher priority.",
    ),
    about_job(
        "spur_preempted_and_requeued",
        "job preempted (requeue)",
        means=JobEvent.REQUEUE,
        state="PREEMPTED",
        cause=Cause.PREEMPTED,
        standing=Standing.EVICTED,
        confidence=Confidence.CERTAIN,
        summary="It was preempted for a job of higher priority, and put back into the queue.",
    ),
    about_job("spur_suspended", "job preempted (suspend)", "job suspended", means=JobEvent.NOTE),
    about_job("spur_resumed", "job resumed", means=JobEvent.NOTE),
    about_job(
        "spur_deadline",
        "job deadline passed — transitioned to DEADLINE",
        means=JobEvent.END,
        state="DEADLINE",
        cause=Cause.DEADLINE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        summary="Its deadline passed before it had started.",
    ),
    _requeued_from(
        "spur_requeued_after_timeout",
        "TIMEOUT",
        cause=Cause.TIMEOUT,
        standing=Standing.STOPPED,
        confidence=Confidence.CERTAIN,
        summary="It ran into its time limit, and was put back into the queue.",
    ),
    _requeued_from(
        "spur_requeued_after_node_failure",
        "NODE_FAIL",
        cause=Cause.NODE_FAILURE,
        standing=Standing.EVICTED,
        confidence=Confidence.CERTAIN,
        summary="One of its nodes failed under it, and it was put back into the queue.",
    ),
    _requeued_from(
        "spur_requeued_after_oom",
        "OUT_OF_MEMORY",
        cause=Cause.OOM,
        standing=Standing.MEMORY_KILL,
        confidence=Confidence.CERTAIN,
        summary="It ran out of memory, and was put back into the queue.",
    ),
    about_job("spur_requeued", "job requeued", means=JobEvent.REQUEUE),
    about_job("spur_requeued_by_admin", "job requeued by admin", means=JobEvent.REQUEUE),
    about_job("spur_requeue_limit", "job held at max requeue limit", means=JobEvent.REQUEUE),
    about_job(
        "spur_held_after_launch",
        "job held after launch failure",
        "job requeued and held after launch failure",
        means=JobEvent.REQUEUE,
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.LIKELY,
        summary="A node could not launch it, so it was put back into the queue and held.",
    ),
    about_job("spur_held", "job held", means=JobEvent.NOTE),
    about_job("spur_released", "job released", means=JobEvent.NOTE),
    about_job(
        "spur_dispatch_failed",
        "dispatch confirmation failed",
        "dispatch to agent failed",
        "allocation registration on agent failed",
        fields=pp.Opt(NODE) + ERROR,
        example=" node=mi07 error=agent rejected job: prolog failed",
        means=JobEvent.REQUEUE,
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        summary="Node {hosts} could not start it: {detail}.",
    ),
    about_job(
        "spur_launch_retried",
        "job requeued after dispatch failure",
        "all dispatches failed — requeueing job to Pending",
        "job's batch dispatch failed before it started; backing off",
        means=JobEvent.REQUEUE,
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.LIKELY,
        summary="No node confirmed its launch, so it was put back into the queue.",
    ),
    about_job(
        "spur_controller_prolog_failed",
        "PrologSlurmctld failed",
        fields=ERROR,
        example=" error=exit status: 1",
        means=JobEvent.REQUEUE,
        cause=Cause.LAUNCH_FAILURE,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        summary="The site's prolog failed on the controller, so the script never ran.",
    ),
    about_job(
        "spur_prolog_drain",
        "draining node after prolog failure",
        fields=NODE + pp.Opt(" reason=" + TEXT),
        example=" node=mi07 reason=prolog failed: exit status: 1",
        means=JobEvent.NOTE,
        incident=Incident.PROLOG_FAILURE,
    ),
    about_job("spur_completing_stuck", "completing timeout — not all nodes reported", means=JobEvent.NOTE),
    about_job(
        "spur_completing_forced",
        "completing timeout expired — force-finishing job",
        fields=pp.Opt(" state=" + WORD("detail") + " exit_code=" + SIGNED("code")),
        example=" state=Completed exit_code=0",
        means=JobEvent.END,
    ),
    about_job(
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
