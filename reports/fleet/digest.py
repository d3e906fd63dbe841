"""The report's shorter forms: text for mail, Markdown for a wiki, and JSON for scripts."""

import json
import textwrap

from reports.fleet import opening, partial
from reports.fleet.actions import actions
from reports.fleet.data import Report
from reports.fleet.rendering import fill
from reports.fleet.sections import sections
from reports.rows import json_value
from reports.text import printable

_WIDTH = 76
_TOTALS = ("jobs", "ended_jobs", "failed_jobs", "cancelled_jobs", "cpu_hours", "gpu_hours", "broken_runs")


def title(report: Report) -> str:
    """A mail's subject."""
    return printable(f"{opening.verdict(report)} ({opening.subject(report)})")


def text(report: Report) -> str:
    lines = [
        printable(opening.subject(report)),
        "",
        *_wrapped(f"{opening.verdict(report)}. {opening.lede(report)}"),
        "",
    ]
    for notice in partial.notices(report):
        lines += [*_wrapped(notice, "! "), ""]
    figures = opening.figures(report)
    width = max((len(figure.stated) for figure in figures), default=0)
    for figure in figures:
        change = f"{figure.change} {figure.before}".replace("▲", "up").replace("▼", "down")
        lines.append(f"  {figure.name:<23}{figure.stated:>{width}}  {change}".rstrip())
    if figures:
        lines += ["", *_wrapped(opening.comparison(report))]
    for place, action in enumerate(actions(report), 1):
        lines += ["", *_wrapped(f"{action.title}. {action.reason}", f"{place}. ")]
        lines += [f"     {printable(action.command)}"] * bool(action.command)
    return "\n".join(lines).strip() + "\n"


def markdown(report: Report) -> str:
    return fill(
        "report.md", report=report, opening=opening, partial=partial, actions=actions(report), parts=sections(report)
    )


def as_json(report: Report, questions: list[str]) -> str:
    head = report.headline
    previous = {key: head[f"previous_{key}"] for key in _TOTALS if f"previous_{key}" in head}
    document = {
        "week": report.title,
        "since": head["asked_since"],
        "until": head["asked_until"],
        "filters": report.scope,
        "clusters": [report.scope["cluster"]] if "cluster" in report.scope else head["clusters"] or [],
        "with_cancelled": report.with_cancelled,
        "anonymized": report.is_anonymous,
        "has_data": head["has_data"],
        "lacks_jobs": partial.lacks_jobs(report),
        "lacks_hours": bool(head["unsized_runs"]),
        "notices": partial.notices(report),
        "summary": f"{opening.verdict(report)}. {opening.lede(report)}".strip(),
        "totals": {key: head[key] for key in _TOTALS},
        "previous": previous if head["is_comparable"] else None,
        "actions": [vars(action) for action in actions(report)],
        "questions": {name: {"total_rows": report.totals[name], "rows": report.tables[name]} for name in questions},
    }
    return json.dumps(json_value(document), indent=1) + "\n"


def _wrapped(paragraph: str, bullet: str = "") -> list[str]:
    return textwrap.wrap(
        printable(paragraph), _WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet), break_on_hyphens=False
    )
