"""A waiting job against its limits, the sizes of the nodes and the next maintenance, in figures."""

import re
from collections.abc import Iterator

from reports.explanation import settings
from reports.explanation.evidence import Job, Record
from reports.explanation.model import Advice
from reports.explanation.settings import Cap, Reason, RunningJob
from reports.explanation.spelling import MIB, format_duration, format_memory, job_argument, listed
from reports.text import count

_UNITS = {"jobs": "running job", "cpu": "CPU", "node": "node", "gres/gpu": "GPU", "billing": "billing unit"}
_MAINTENANCE = re.compile(r"ReqNodeNotAvail,[ _]Reserved[ _]for[ _]m")
_SPARE_MINUTES = 5


def is_hopeless(job: Job) -> bool:
    cap = settings.cap(job)
    return bool(cap and cap.is_too_small) or bool(_misfit(job)) or _outlasts_every_gap(job)


def use_of_cap(job: Job) -> Iterator[str]:
    if not (cap := settings.cap(job)):
        return
    figures = [] if cap.used is None else [f"In use: {_amount(cap, cap.used)}."]
    if cap.asked and cap.resource != "jobs":
        figures.append(
            f"This job {'alone ' * (cap.is_too_small and cap.used is not None)}asks for {_amount(cap, cap.asked)}."
        )
    yield " ".join([f"{_giver(cap)} allows {_amount(cap, cap.most)} {_taker(cap)}.", *figures])
    if holders := [] if cap.is_too_small else settings.holders(job, cap):
        yield f"Held by these jobs of {job.user_name}: {listed([_holding(cap, each) for each in holders])}."


def _giver(cap: Cap) -> str:
    return {"qos": "QOS", "association": "Account", "partition": "Partition"}[
        cap.setting.scope
    ] + f" {cap.setting.name}"


def _taker(cap: Cap) -> str:
    key = cap.setting.key
    if cap.used is None:
        return "for one job on a node" if key.endswith("PN") else "for one job"
    if cap.setting.is_for_one:
        return "for each account" if key.endswith("PA") else "for this user"
    return "for all its users together"


def _amount(cap: Cap, amount: float) -> str:
    if cap.resource == "time":
        return format_duration(amount * 60)
    if "Mins" in cap.setting.key:
        return count(
            round(amount), f"{_UNITS.get(cap.resource, 'MB' if cap.resource == 'mem' else cap.resource)}-minute"
        )
    return _of_resource(cap.resource, amount)


def _of_resource(resource: str, amount: float) -> str:
    if resource == "mem":
        return f"{format_memory(amount * MIB)} of memory"
    kind, _, model = resource.partition(":")
    return count(round(amount), f"{model} {_UNITS[kind]}".strip()) if kind in _UNITS else f"{amount:,.0f} of {resource}"


def _holding(cap: Cap, job: RunningJob) -> str:
    share = settings.share(job, cap.resource)
    facts = [
        job.job_name,
        _of_resource(cap.resource, share) if share and cap.resource != "jobs" else None,
        f"ends by {job.latest_end:%Y-%m-%d %H:%M}" if job.latest_end else None,
    ]
    return f"{job.job_id} ({', '.join(filter(None, facts))})" if any(facts) else job.job_id


def fit(job: Job) -> Iterator[str]:
    if misfit := _misfit(job):
        yield misfit


def _misfit(job: Job) -> str | None:
    if not (sizes := settings.node_sizes(job)):
        return None
    nodes, cpus, memory, gpus = job.node_count or 1, job.cpus or 0, job.memory_bytes or 0, job.gpus or 0
    place = f"partition {job.partition}"
    for resource, asked, total in (
        ("cpu", cpus, sum(size.nodes * size.cpus for size in sizes)),
        ("gres/gpu", gpus, sum(size.nodes * size.gpus for size in sizes)),
        ("node", nodes, sum(size.nodes for size in sizes)),
    ):
        if asked > total:
            return f"It asks for {_of_resource(resource, asked)}, and {place} has {total:,} in all."
    # Slurm may spread a job over more nodes than it lists, unless it says itself that the job does not fit.
    known = job.first(Reason)
    if cpus > nodes and not (known and known.outlook == "never"):
        return None
    each = (-(-cpus // nodes), memory, -(-gpus // nodes))
    fitting = sum(size.nodes for size in sizes if all(has >= wants for has, wants in zip(size[1:], each, strict=True)))
    if fitting >= nodes:
        return None
    largest = listed(
        [_shape(*size[1:]) for size in sorted({size._replace(nodes=0) for size in sizes}, reverse=True)], 3
    )
    enough = f"Only {count(fitting, 'node')} of {place} can" if fitting else f"No node of {place} can"
    return f"{enough} give {_shape(*each)}, which it asks of {count(nodes, 'node')}. The nodes have {largest}."


def _shape(cpus: int, memory_bytes: int, gpus: int) -> str:
    amounts = {"cpu": cpus, "mem": memory_bytes / MIB, "gres/gpu": gpus}
    return " + ".join(_of_resource(resource, amount) for resource, amount in amounts.items() if amount)


def maintenance(job: Job) -> Iterator[str]:
    if not waits_for_maintenance(job):
        return
    if booked := settings.maintenance(job):
        again = f", and comes again {format_duration(gap.total_seconds())} later" if (gap := booked.longest_gap) else ""
        yield f"The maintenance is from {booked.start:%Y-%m-%d %H:%M} to {booked.end:%Y-%m-%d %H:%M}{again}."
    if _is_unlimited(job):
        yield "It has no time limit, so it cannot start while any maintenance is booked, however far ahead."
    elif job.limit_seconds:
        yield f"Its time limit is {format_duration(job.limit_seconds)}."


def waits_for_maintenance(job: Job) -> bool:
    return bool(_MAINTENANCE.match(job.pending_reason or ""))


def _is_unlimited(job: Job) -> bool:
    return job.limit_seconds is None and any(record.is_unlimited for record in job.rows(Record))


def needs_time_limit(job: Job) -> bool:
    return waits_for_maintenance(job) and _is_unlimited(job)


def _outlasts_every_gap(job: Job) -> bool:
    booked = settings.maintenance(job) if waits_for_maintenance(job) else None
    if not (booked and booked.longest_gap):
        return False
    longest = max(booked.longest_gap, booked.start - booked.seen)
    return _is_unlimited(job) or (job.limit_seconds or 0) > longest.total_seconds()


def advice(job: Job) -> Iterator[Advice]:
    """In place of the reason's general advice, and of its command for looking the figures up."""
    cap, known = settings.cap(job), job.first(Reason)
    if _misfit(job):
        yield Advice("Submit it again with a request that fits, or to a larger partition.")
    elif cap and cap.is_too_small:
        other = "partition" if cap.setting.scope == "partition" else "QOS" if cap.setting.scope == "qos" else "account"
        command = _new_limit(job, cap.most) if cap.resource == "time" and cap.used is None else None
        yield Advice(f"Ask for at most {_amount(cap, cap.most)}, or use another {other}.", command)
    elif cap and known and known.advice:
        has_holders = bool(settings.holders(job, cap))
        yield Advice(
            "Wait for enough of that to be free, or cancel a job that holds it." if has_holders else known.advice
        )
    elif waits_for_maintenance(job):
        yield from _maintenance_advice(job)


def _maintenance_advice(job: Job) -> Iterator[Advice]:
    booked = settings.maintenance(job)
    minutes = (booked.start - booked.seen).total_seconds() // 60 - _SPARE_MINUTES if booked else 0
    if booked and booked.longest_gap and _outlasts_every_gap(job):
        gap = format_duration(booked.longest_gap.total_seconds())
        yield Advice(f"Give it a --time under {gap}, to fit between two maintenances.", _new_limit(job, None))
    elif _is_unlimited(job):
        yield Advice("Give it the --time that it needs, so that it fits before the maintenance.", _new_limit(job, None))
    elif booked:
        yield Advice(f"Wait: it can start after {booked.end:%Y-%m-%d %H:%M}.")
    if minutes > 0:
        yield Advice("If this much time is enough, it can run before the maintenance:", _new_limit(job, minutes))


def _new_limit(job: Job, minutes: float | None) -> str:
    limit = "TIME" if minutes is None else format_duration(minutes * 60)
    return f"scontrol update JobId={job_argument(job.job_id)} TimeLimit={limit}"
