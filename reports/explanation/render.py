"""Why a job ended as it did, as text, Markdown or JSON. The answer comes first."""

import json
import os
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from reports.explanation.groups import NO_FAILURE, Task
from reports.explanation.model import Advice, Answer, Group, TimelineEntry
from reports.rows import json_value
from reports.text import DocumentFormat, count, markdown_text, printable

_WHO = {"user": "for the user to fix", "cluster": "for the administrators to fix", "policy": "a matter of site policy"}
_LONGEST_EVIDENCE = 300
_IDS_SHOWN = 8
_GROUPS_SHOWN = 20


def render(explanations: Sequence[Answer], format: DocumentFormat, width: int) -> str:
    if format == DocumentFormat.json:
        documents = [_document(explanation) for explanation in explanations]
        return json.dumps(documents[0] if len(documents) == 1 else documents, indent=2, default=json_value)
    if format == DocumentFormat.markdown:
        return "\n\n".join("\n".join(_markdown(explanation)) for explanation in explanations)
    return f"\n\n{'-' * width}\n".join(as_text(explanation, width) for explanation in explanations)


def as_text(explanation: Answer, width: int) -> str:
    return "\n".join(_text(explanation, width))


def render_array(
    job_id: str, tasks: Sequence[Task], groups: Sequence[Group], format: DocumentFormat, width: int
) -> str:
    """An array's tasks or a heterogeneous job's components."""
    by_cause = Counter(task.cause for task in tasks)
    counts = dict(sorted(by_cause.most_common(), key=lambda item: item[0] in NO_FAILURE))
    if format == DocumentFormat.json:
        rows = [{"job_id": task.job_id, "cause": task.cause, "summary": task.summary} for task in tasks]
        document = {"job_id": job_id, "causes": counts, "tasks": rows, "groups": [asdict(group) for group in groups]}
        return json.dumps(document, indent=2)
    tally = ", ".join(f"{parts:,} {cause}" for cause, parts in counts.items())
    headline = f"Job {job_id} has {len(tasks):,} parts: {tally}"
    if hiding := sum(task.hidden_failure is not None for task in tasks if task.cause == "success"):
        headline += f" ({hiding:,} with a hidden failure)"
    is_markdown = format == DocumentFormat.markdown
    safe = markdown_text if is_markdown else printable
    lines = ["# " * is_markdown + safe(headline)]
    for group in groups[:_GROUPS_SHOWN]:
        story = f"{group.title}: {_first_few(group.job_ids)}. {group.summary}"
        lines += ["", f"**{safe(story)}**\n" if is_markdown else _wrap(story, width)]
        advice = group.advice
        if group.tasks and "_" in group.example and (group.hidden_failure or group.cause) not in NO_FAILURE:
            advice = [*advice, Advice("To run just these again, give sbatch:", f"--array={group.tasks}")]
        lines += _markdown_advice(advice) if is_markdown else _text_advice(advice, width)
    if (left_out := len(groups) - _GROUPS_SHOWN) > 0:
        lines += ["", f"Not shown: {count(left_out, 'more group')}. --format json has all."]
    return "\n".join([*lines, "", safe(f"For one of them: swhy explain {groups[0].example}")])


def _first_few(ids: Sequence[str]) -> str:
    return ", ".join(ids[:_IDS_SHOWN]) + (f" and {len(ids) - _IDS_SHOWN:,} more" if len(ids) > _IDS_SHOWN else "")


def _document(explanation: Answer) -> dict[str, Any]:
    parts = asdict(explanation)
    return {**parts.pop("job"), **parts}


def _headline(job: dict[str, Any]) -> str:
    name = f" ({job['job_name']})" if job["job_name"] else ""
    if job["cause"] == "success" and job["hidden_failure"]:
        return f"Job {job['job_id']}{name} exited 0, but hides a failure: {job['hidden_failure']} ({job['confidence']})"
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


def _text(explanation: Answer, width: int) -> Iterator[str]:
    job = explanation.job
    yield from (_wrap(line, width) for line in (_headline(job), job["summary"], _facts(job)) if line)
    if explanation.notes:
        yield "\nWhy"
        yield from (_wrap(note, width, "- ") for note in explanation.notes)
    if explanation.advice:
        yield "\nWhat to do"
        yield from _text_advice(explanation.advice, width)
    if explanation.also:
        yield "\nAlso found"
        yield from (_wrap(note, width, "- ") for note in explanation.also)
    if explanation.timeline:
        yield from _timeline(explanation.timeline, width)


def _text_advice(items: Sequence[Advice], width: int) -> Iterator[str]:
    for advice in items:
        yield _wrap(advice.text, width, "- ")
        if advice.command:
            yield f"    {printable(advice.command)}"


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


def _markdown(explanation: Answer) -> Iterator[str]:
    job = explanation.job
    yield f"# {markdown_text(_headline(job))}\n\n**{markdown_text(job['summary'])}**\n\n{markdown_text(_facts(job))}"
    if explanation.notes:
        yield "\n## Why\n"
        yield from (f"- {markdown_text(note)}" for note in explanation.notes)
    if explanation.advice:
        yield "\n## What to do\n"
        yield from _markdown_advice(explanation.advice)
    if explanation.also:
        yield "\n## Also found\n"
        yield from (f"- {markdown_text(note)}" for note in explanation.also)
    if explanation.timeline:
        yield "\n## Timeline\n\n| Time | Where | Role | Line |\n| --- | --- | --- | --- |"
        for entry, place in zip(explanation.timeline, _places(explanation.timeline), strict=True):
            cells = (f"{entry.time:%Y-%m-%d %H:%M:%S}" if entry.time else "", place, entry.role or "", entry.text)
            yield f"| {' | '.join(markdown_text(cell[:_LONGEST_EVIDENCE]) for cell in cells)} |"


def _markdown_advice(items: Sequence[Advice]) -> Iterator[str]:
    for advice in items:
        yield f"- {markdown_text(advice.text)}" + (f"\n\n      {printable(advice.command)}\n" if advice.command else "")
