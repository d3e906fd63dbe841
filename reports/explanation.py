"""Why a job ended as it did, as text, Markdown or JSON. The answer comes first."""

import json
import os
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any

from reports.rows import json_value
from reports.text import DocumentFormat, markdown_text, printable

_WHO = {"user": "for the user to fix", "cluster": "for the administrators to fix", "policy": "a matter of site policy"}
_LONGEST_EVIDENCE = 300
_IDS_SHOWN = 8


@dataclass(frozen=True)
class Advice:
    text: str
    command: str | None = None


@dataclass(frozen=True)
class TimelineEntry:
    time: datetime | None
    source: str
    path: str
    line_no: int | None
    text: str
    role: str | None  # root, consequence or side, where the line is a finding


@dataclass(frozen=True)
class Explanation:
    """`job` is the job's row of the table `jobs`."""

    job: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    advice: list[Advice] = field(default_factory=list)
    also: list[str] = field(default_factory=list)
    timeline: list[TimelineEntry] = field(default_factory=list)

    @property
    def cause(self) -> str:
        return str(self.job["cause"])

    @property
    def summary(self) -> str:
        return str(self.job["summary"])

    def __str__(self) -> str:
        return "\n".join(_text(self, 100))


def render(explanations: Sequence[Explanation], format: DocumentFormat, width: int) -> str:
    if format == DocumentFormat.json:
        documents = [_document(explanation) for explanation in explanations]
        return json.dumps(documents[0] if len(documents) == 1 else documents, indent=2, default=json_value)
    if format == DocumentFormat.markdown:
        return "\n\n".join("\n".join(_markdown(explanation)) for explanation in explanations)
    return f"\n\n{'-' * width}\n".join("\n".join(_text(explanation, width)) for explanation in explanations)


def render_group(job_id: str, tasks: Sequence[dict[str, Any]], format: DocumentFormat, width: int) -> str:
    """An array's tasks or a heterogeneous job's components, by cause."""
    by_cause: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for task in sorted(tasks, key=lambda task: (len(task["job_id"]), task["job_id"])):
        by_cause[task["cause"]].append(task)
    causes = sorted(by_cause, key=lambda cause: (cause in ("success", "running", "pending"), -len(by_cause[cause])))
    if format == DocumentFormat.json:
        counts = {cause: len(by_cause[cause]) for cause in causes}
        rows = [{name: task[name] for name in ("job_id", "cause", "summary")} for task in tasks]
        return json.dumps({"job_id": job_id, "causes": counts, "tasks": rows}, indent=2)
    is_markdown = format == DocumentFormat.markdown
    safe = markdown_text if is_markdown else printable
    tally = ", ".join(f"{len(by_cause[cause]):,} {cause}" for cause in causes)
    lines = [f"{'# ' * is_markdown}Job {safe(job_id)} has {len(tasks):,} parts: {safe(tally)}", ""]
    for cause in causes:
        ids = [task["job_id"] for task in by_cause[cause]]
        listed = ", ".join(ids[:_IDS_SHOWN]) + (f" and {len(ids) - _IDS_SHOWN:,} more" if len(ids) > _IDS_SHOWN else "")
        item = safe(f"{cause}: {listed}. {by_cause[cause][0]['summary']}")
        lines.append(f"- {item}" if is_markdown else _wrap(item, width, "- "))
    return "\n".join([*lines, "", safe(f"For one of them: swhy explain {by_cause[causes[0]][0]['job_id']}")])


def _document(explanation: Explanation) -> dict[str, Any]:
    parts = asdict(explanation)
    return {**parts.pop("job"), **parts}


def _headline(job: dict[str, Any]) -> str:
    name = f" ({job['job_name']})" if job["job_name"] else ""
    verb = "" if job["owner"] is None or job["cause"] == "cancelled" else " failed"
    who = f", {_WHO[job['owner']]}" if verb and job["owner"] in _WHO else ""
    return f"Job {job['job_id']}{name}{verb}: {job['cause']} ({job['confidence']}){who}"


def _facts(job: dict[str, Any]) -> str:
    ran = job["elapsed_seconds"]
    facts = [
        job["state"],
        job["user_name"] and f"user {job['user_name']}",
        job["nodes"] and f"on {job['nodes']}",
        ran is not None and f"ran {timedelta(seconds=ran)}",
        job["end_time"] and f"ended {job['end_time']:%Y-%m-%d %H:%M:%S}",
    ]
    return ", ".join(fact for fact in facts if fact)


def _wrap(text: str, width: int, bullet: str = "") -> str:
    indent = " " * len(bullet)
    return textwrap.fill(
        printable(text), width, initial_indent=bullet, subsequent_indent=indent, break_on_hyphens=False
    )


def _text(explanation: Explanation, width: int) -> Iterator[str]:
    job = explanation.job
    yield from (_wrap(line, width) for line in (_headline(job), job["summary"], _facts(job)) if line)
    if explanation.notes:
        yield "\nWhy"
        yield from (_wrap(note, width, "- ") for note in explanation.notes)
    if explanation.advice:
        yield "\nWhat to do"
        for advice in explanation.advice:
            yield _wrap(advice.text, width, "- ")
            if advice.command:
                yield f"    {printable(advice.command)}"
    if explanation.also:
        yield "\nAlso found"
        yield from (_wrap(note, width, "- ") for note in explanation.also)
    if explanation.timeline:
        yield from _timeline(explanation.timeline, width)


def _timeline(entries: list[TimelineEntry], width: int) -> Iterator[str]:
    days = {entry.time.date() for entry in entries if entry.time}
    heading = ["Timeline" if days else "Evidence", *([f"of {min(days)}"] if len(days) == 1 else [])]
    yield "\n" + " ".join(heading) + (" (> shows the cause)" if any(entry.role == "root" for entry in entries) else "")
    clock = "%H:%M:%S" if len(days) == 1 else "%Y-%m-%d %H:%M:%S"
    places = _places(entries)
    place_width = min(max(map(len, places)), width // 3)
    for entry, place in zip(entries, places, strict=True):
        when = f"{entry.time:{clock}} " if entry.time else " " * (len(f"{datetime.max:{clock}}") + 1) * bool(days)
        lead = f"{'>' if entry.role == 'root' else ' '} {when}{place:<{place_width}} "
        text = printable(entry.text)
        room = _LONGEST_EVIDENCE if entry.role == "root" else max(width - len(lead), 40)
        shown = text if len(text) <= room else text[: room - 1] + "…"
        indent = " " * min(len(lead), width // 2)
        yield textwrap.fill(shown, max(width, len(lead) + 40), initial_indent=lead, subsequent_indent=indent)


def _places(entries: list[TimelineEntry]) -> list[str]:
    """Each file by its name, with its folder where two share one."""
    paths = {entry.path for entry in entries}
    names = [os.path.basename(path) for path in paths]  # noqa: PTH119 - <stdin> is no path
    short = {
        path: name if names.count(name) == 1 else "/".join(path.split("/")[-2:])
        for path, name in zip(paths, names, strict=True)
    }
    return [printable(short[entry.path]) + (f":{entry.line_no}" if entry.line_no else "") for entry in entries]


def _markdown(explanation: Explanation) -> Iterator[str]:
    job = explanation.job
    yield f"# {markdown_text(_headline(job))}\n\n**{markdown_text(job['summary'])}**\n\n{markdown_text(_facts(job))}"
    if explanation.notes:
        yield "\n## Why\n"
        yield from (f"- {markdown_text(note)}" for note in explanation.notes)
    if explanation.advice:
        yield "\n## What to do\n"
        for advice in explanation.advice:
            yield f"- {markdown_text(advice.text)}" + (
                f"\n\n      {printable(advice.command)}\n" if advice.command else ""
            )
    if explanation.also:
        yield "\n## Also found\n"
        yield from (f"- {markdown_text(note)}" for note in explanation.also)
    if explanation.timeline:
        yield "\n## Timeline\n\n| Time | Where | Role | Line |\n| --- | --- | --- | --- |"
        for entry, place in zip(explanation.timeline, _places(explanation.timeline), strict=True):
            cells = (f"{entry.time:%Y-%m-%d %H:%M:%S}" if entry.time else "", place, entry.role or "", entry.text)
            yield f"| {' | '.join(markdown_text(cell[:_LONGEST_EVIDENCE]) for cell in cells)} |"
