"""Why a job waits, and whether waiting will help."""

import re
from collections.abc import Iterator

from reports.explanation.evidence import Job, Record, Row
from reports.explanation.model import Advice
from reports.explanation.spelling import shell_word

_NEVER_RAN = ("pending", "dependency")


class Reason(Row):
    select = "reasons"
    outlook: str
    meaning: str
    advice: str | None
    command: str | None


class Awaited(Row):
    select = "awaited"
    job_id: str
    condition: str
    cause: str | None
    summary: str | None
    by_way_of: list[str]
    is_dead_end: bool | None


class NodesOut(Row):
    select = "nodes_out"
    hosts: str | None
    count: int
    first_few: list[str]


def reason(job: Job) -> Iterator[str]:
    if job.pending_reason is None:
        return
    known = job.first(Reason)
    unknown = f"swhy does not know the reason {job.pending_reason}, so whether waiting will help is unknown."
    sentences = [
        f"It is in the queue with the reason {job.pending_reason}." if job.has_failed else None,
        _filled(known.meaning, job) if known else unknown,
        _outlook(job, known.outlook if known else None),
    ]
    if _is_reason_old(job):
        sentences.insert(0, f"sacct keeps a reason after it is over, so this holds only if {job.pending_reason} lasts:")
    yield " ".join(filter(None, sentences))


def _is_reason_old(job: Job) -> bool:
    return {record.is_reason_old for record in job.rows(Record)} - {None} == {True}


def _outlook(job: Job, outlook: str | None) -> str | None:
    awaited = _awaited(job)
    # With `?` between its dependencies, any one of them is enough.
    if outlook == "never" or (awaited and awaited.is_dead_end and "?" not in (job.dependency or "")):
        return "Waiting will not help: it will never start as it is."
    if outlook == "needs_action":
        return "Waiting alone will not help."
    if outlook == "starts" and (job.pending_reason or "").startswith("ReqNodeNot"):
        return "Waiting will help, unless it needs a node that is out of service."
    return "Waiting will help." if outlook == "starts" else None


def is_stuck(job: Job) -> bool:
    """Whether a job in the queue needs more than patience. `swhy recent` lists those."""
    known = job.first(Reason) if job.pending_reason else None
    outlook = _outlook(job, known.outlook if known else None)
    return job.state == "COMPLETING" or "will not help" in (outlook or "")


def reason_advice(job: Job) -> Iterator[Advice]:
    if job.cause in _NEVER_RAN:
        yield from _reason_advice(job)


def reason_advice_after_run(job: Job) -> Iterator[Advice]:
    if job.cause not in (*_NEVER_RAN, "launch_failure"):
        yield from _reason_advice(job)


def _reason_advice(job: Job) -> Iterator[Advice]:
    if job.pending_reason is not None and job.has_slurm_commands:
        if _is_reason_old(job):
            yield Advice("First see its present reason.", _filled("squeue -j {job} -o '%i %T %r'", job))
        known = job.first(Reason)
        text = (known and known.advice) or "Look the reason up in the scheduler's manual, or ask the administrators."
        yield Advice(_filled(text, job), _filled((known and known.command) or "scontrol show job {job}", job))


def _filled(template: str, job: Job) -> str:
    values = {
        "job": shell_word(job.job_id.partition("_[")[0]),
        "user": shell_word(job.user_name) if job.user_name else "$USER",
        "partition": shell_word(job.partition or "PARTITION"),
        "account": shell_word(job.account or "ACCOUNT"),
        "qos": shell_word(job.qos or "QOS"),
    }
    return re.sub(r"\{([a-z_]+)\}", lambda field: values[field[1]], template)


def awaited_job(job: Job) -> Iterator[str]:
    if not (awaited := _awaited(job)):
        return
    if awaited.cause is None:
        fate = "is not in the input."
    elif not awaited.is_dead_end:
        fate = f"is still {awaited.cause}."
    elif awaited.cause == "success":
        fate = "succeeded, so the condition can never hold."
    else:
        fate = f"failed: {awaited.cause}. {awaited.summary}"
    way = f" by way of {', '.join(awaited.by_way_of)}" if awaited.by_way_of else ""
    yield f"It needs job {awaited.job_id} ({awaited.condition}){way}, which {fate}"


def _awaited(job: Job) -> Awaited | None:
    return job.first(Awaited) if job.cause in _NEVER_RAN and job.dependency else None


def nodes_out(job: Job) -> Iterator[str]:
    if not re.match("ReqNodeNot|NodeDown|Nodes required", job.pending_reason or "", re.IGNORECASE):
        return
    for out in job.rows(NodesOut):
        waits = f"It waits for {out.hosts}. " if out.hosts else ""
        if out.count:
            more = out.count - len(out.first_few)
            yield f"{waits}Out of service: {', '.join(out.first_few)}" + (f" and {more} more." if more else ".")
        else:
            yield f"{waits}The input does not say which nodes are out, or why; add the output of sinfo -R."
