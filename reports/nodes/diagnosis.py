"""The state of a node or a daemon, what went wrong with it, and what to check."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from reports.explanation.model import Advice, TimelineEntry
from reports.nodes.troubles import Row, Trouble, entry, fatal_stop, is_before, troubles
from reports.text import count

_MOST_TROUBLES = 5
_MOST_EXPLAINED = 2
_MOST_LINES = 12
_LINES_OF_INCIDENT = 4
_BEFORE_INCIDENT, _AFTER_INCIDENT = timedelta(minutes=10), timedelta(minutes=1)
# Trouble that is older than this, at the end of the history, needs no advice once the node has worked again.
_RECENT = timedelta(days=35)


@dataclass(frozen=True)
class Facts:
    """What the database holds on one node. The lists are rows of the named questions, but for `lines`."""

    node: str
    cluster: str | None
    work: Row
    lines: list[Row]
    incidents: list[Row]  # the latest first, each with its `meaning` and `advice`
    lost_runs: list[Row]
    suspicions: list[Row]
    outages: list[Row]
    known_until: date | None = None
    known_note: str | None = None


@dataclass(frozen=True)
class Diagnosis:
    """Of a node, or else of a daemon whose logs name none."""

    node: str | None
    daemon: str | None
    cluster: str | None
    state: str  # a key of STATES
    since: datetime | None
    summary: str
    notes: list[str]
    advice: list[Advice]
    timeline: list[TimelineEntry]
    incidents: list[Row] = field(default_factory=list)  # each with its `lines`
    lost_jobs: list[Row] = field(default_factory=list)
    runs: int = 0
    failed_runs: int = 0
    known_until: date | None = None


STATES = {
    "out": "is out of service",
    "stopped": "stopped on a fatal error",
    "suspect": "is in service, but suspect",
    "troubled": "has logged trouble",
    "restarted": "stopped on a fatal error, and has started since",
    "in_service": "was last seen in service",
    "unknown": "is not seen in service or out of it",
}


def diagnose_daemon(lines: Sequence[Row]) -> Diagnosis:
    found, stop = troubles(lines), fatal_stop(lines)
    state = "stopped" if stop else "restarted" if any(line["is_fatal"] for line in lines) else "troubled"
    return Diagnosis(
        node=None,
        daemon=lines[-1]["source"],
        cluster=lines[-1]["cluster"],
        state=state,
        since=stop["time"] if stop else None,
        summary=found[0].summary,
        notes=list(_also_logged(found[1:])),
        advice=list(_trouble_advice(found)),
        timeline=_evidence(found),
    )


def diagnose_node(facts: Facts) -> Diagnosis:
    found = troubles(facts.lines)
    worked = max(
        filter(None, [facts.work["last_start"], *(each["end_time"] for each in facts.incidents)]), default=None
    )
    current = [trouble for trouble in found if trouble.is_latest and not is_before(trouble.line, worked)]
    incident = next((each for each in facts.incidents if each["still_out"]), None)
    stop = fatal_stop(facts.lines)
    explained = [trouble for trouble in current if trouble.is_explained]
    since = None
    if incident:
        state, since, summary = "out", incident["start_time"], _why_out(incident)
        current = explained
    elif stop and current and not is_before(stop, worked):
        state, since, summary = "stopped", stop["time"], current[0].summary
    elif suspicion := next((each for each in facts.suspicions if _is_recent(each["end_time"], facts)), None):
        state, since, summary = "suspect", suspicion["start_time"], "It fails work that runs on other nodes."
    elif not stop and any(trouble.line["is_fatal"] for trouble in current):
        state, summary = "restarted", current[0].summary
    elif explained or (current and not worked):
        state, summary = "troubled", (explained or current)[0].summary
    else:
        state, summary, current = "in_service" if worked else "unknown", _record(facts), []
    shown = [trouble for trouble in found if trouble in current or trouble.is_explained or trouble.line["is_fatal"]]
    return Diagnosis(
        node=facts.node,
        daemon="slurmd" if state in ("stopped", "restarted") else None,
        cluster=facts.cluster,
        state=state,
        since=since,
        summary=summary,
        notes=[*_notes(facts), *_also_logged([trouble for trouble in shown if trouble.summary != summary])],
        advice=list(dict.fromkeys(_node_advice(facts, state, incident, current))),
        timeline=_evidence(current),
        incidents=[_with_lines(each, facts.lines) for each in facts.incidents],
        lost_jobs=facts.lost_runs,
        runs=facts.work["runs"],
        failed_runs=facts.work["failed_runs"],
        known_until=facts.known_until,
    )


def _why_out(incident: Row) -> str:
    return f"{incident['meaning'] or 'An administrator took it out.'} The reason given: {incident['reason'].strip()}"


def _record(facts: Facts) -> str:
    if not facts.incidents:
        return "No incident is recorded for it."
    last = facts.incidents[0]
    when = f" on {last['start_time']:%Y-%m-%d}" if last["start_time"] else ""
    return f"It has had {count(len(facts.incidents), 'incident')}, the last{when}: {last['kind']}."


def _is_recent(moment: datetime | None, facts: Facts) -> bool:
    return not (moment and facts.work["history_end"]) or moment >= facts.work["history_end"] - _RECENT


def _notes(facts: Facts) -> Iterator[str]:
    work = facts.work
    if facts.known_until:
        yield f"It is marked as known until {facts.known_until}" + (
            f": {facts.known_note}" if facts.known_note else "."
        )
    if work["runs"]:
        last = f" The last started on {work['last_start']:%Y-%m-%d %H:%M}." if work["last_start"] else ""
        yield f"Of its {count(work['runs'], 'run')}, {work['failed_runs']:,} failed, for whatever cause.{last}"
    for each in facts.suspicions:
        yield (
            f"From {each['start_time']:%Y-%m-%d} to {each['end_time']:%Y-%m-%d}, {each['failures']:,} of its "
            f"{each['jobs']:,} jobs failed, across {each['users']:,} users. On other nodes about "
            f"{each['expected']:,.0f} of the same jobs would have."
        )
    for each in facts.outages[:_MOST_EXPLAINED]:
        yield f"It was one of {each['nodes']:,} nodes in the outage of {each['start_time']:%Y-%m-%d %H:%M}."


def _also_logged(found: Sequence[Trouble]) -> Iterator[str]:
    worth_telling = [trouble for trouble in found if trouble.is_explained or _is_unknown_fatal(trouble)]
    for trouble in worth_telling[:_MOST_TROUBLES]:
        when = f", the last on {trouble.line['time']:%Y-%m-%d %H:%M}" if trouble.line["time"] else ""
        yield f"{trouble.summary} ({count(len(trouble.lines), 'line')}{when})"


def _is_unknown_fatal(trouble: Trouble) -> bool:
    return trouble.line["is_fatal"] and trouble.line["topic"] is None


def _trouble_advice(found: Sequence[Trouble]) -> Iterator[Advice]:
    latest = [trouble for trouble in found if trouble.is_latest]
    if latest and not latest[0].is_explained:
        daemon = latest[0].line["source"]
        text = "swhy has no explanation for this message. "
        if daemon in ("slurmctld", "slurmd", "slurmdbd") and any(trouble.line["is_fatal"] for trouble in latest):
            yield Advice(f"{text}In the foreground the daemon says more about what it was doing:", f"{daemon} -D -vvv")
        else:
            yield Advice(f"{text}Read the lines around it, and the other daemons' logs of that time.")
    for trouble in [trouble for trouble in latest if trouble.is_explained][:_MOST_EXPLAINED]:
        yield from map(Advice, (trouble.line["advice"] or "").splitlines())


def _node_advice(facts: Facts, state: str, incident: Row | None, current: list[Trouble]) -> Iterator[Advice]:
    """A line that a rule explains says more than the kind of the incident does."""
    yield from _trouble_advice(current)
    name = f"NodeName={facts.node}"
    if incident:
        if incident["advice"] and not any(trouble.line["topic"] == "mismatch" for trouble in current):
            yield Advice(incident["advice"])
        resume = shlex.join(["scontrol", "update", name, "State=RESUME"])
        yield Advice("When it is mended, and if `sinfo -R` still lists it, put it back:", resume)
    elif state == "suspect":
        drain = shlex.join(["scontrol", "update", name, "State=DRAIN", "Reason=fails too many jobs"])
        yield Advice("Drain it, read its `dmesg` and hardware event log, and test its memory, disks and GPUs:", drain)
    elif last := next(
        (each for each in facts.incidents if each["advice"] and _is_recent(each["start_time"], facts)), None
    ):
        yield Advice(f"For its last incident ({last['kind']}): {last['advice']}")


def _evidence(found: Sequence[Trouble]) -> list[TimelineEntry]:
    latest = [trouble for trouble in found if trouble.is_latest]
    entries = [entry(line, is_root=each is latest[0]) for each in latest for line in each.evidence][:_MOST_LINES]
    return sorted(entries, key=lambda each: (each.time or datetime.min, each.path, each.line_no))


def _with_lines(incident: Row, lines: Sequence[Row]) -> Row:
    """The lines around its start, else the listing's row that shows it."""
    start = incident["start_time"]
    near = [
        line
        for line in lines
        if start and line["time"] and start - _BEFORE_INCIDENT <= line["time"] <= start + _AFTER_INCIDENT
    ]
    different = {line["text"]: line for line in near if line["topic"] != "start"}.values()
    kept = sorted(different, key=lambda line: (not line["is_alarming"], abs(line["time"] - start)))[:_LINES_OF_INCIDENT]
    entries = [entry(line) for line in near if line in kept]
    if not entries and incident["path"]:
        entries = [TimelineEntry(start, "listing", incident["path"], incident["line_no"], incident["reason"], None)]
    left_out = ("path", "line_no", "advice", "node", "cluster", "known_until")
    return {key: value for key, value in incident.items() if key not in left_out} | {"lines": entries}
