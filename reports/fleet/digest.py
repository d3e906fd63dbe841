"""The report's shorter forms: text for mail, Markdown for a wiki, JSON for scripts, and the index of all weeks."""

import json
import textwrap

from reports.fleet import opening
from reports.fleet.actions import actions
from reports.fleet.data import Report, Row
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
    for figure in opening.figures(report):
        change = f"{figure.change} {figure.before}".replace("▲", "up").replace("▼", "down")
        lines.append(f"  {figure.name:<22}{figure.value:>10}  {change}".rstrip())
    for place, action in enumerate(actions(report), 1):
        lines += ["", *_wrapped(f"{action.title}. {action.reason}", f"{place}. "), f"   $ {printable(action.command)}"]
    return "\n".join(lines).strip() + "\n"


def markdown(report: Report) -> str:
    return fill("report.md", report=report, opening=opening, actions=actions(report), parts=sections(report))


def as_json(report: Report, questions: list[str]) -> str:
    head = report.headline
    previous = {key: head[f"previous_{key}"] for key in _TOTALS if f"previous_{key}" in head}
    document = {
        "week": report.title,
        "since": head["asked_since"],
        "until": head["asked_until"],
        "filters": report.scope,
        "has_data": head["has_data"],
        "summary": f"{opening.verdict(report)}. {opening.lede(report)}".strip(),
        "totals": {key: head[key] for key in _TOTALS},
        "previous": previous if head["is_comparable"] else None,
        "actions": [vars(action) for action in actions(report)],
        "questions": {name: {"total_rows": report.totals[name], "rows": report.tables[name]} for name in questions},
    }
    return json.dumps(json_value(document), indent=1) + "\n"


def index(weeks: list[Row]) -> str:
    """`weeks` are documents of `as_json`, the newest first."""
    unit = "cpu_hours" if any(week["totals"]["cpu_hours"] for week in weeks) else "failed_jobs"
    return fill("index.html", weeks=weeks, unit=unit, most=max(week["totals"][unit] or 0 for week in weeks) or 1)


def _wrapped(paragraph: str, bullet: str = "") -> list[str]:
    return textwrap.wrap(
        printable(paragraph), _WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet), break_on_hyphens=False
    )
