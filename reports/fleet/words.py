"""Numbers, times and codes as a reader would say them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from reports.fleet.data import Row
from reports.text import count as count
from reports.text import printable

_LONGEST_TEXT = 600
_CODES = {
    "kill_task_failed": "Kill task failed",
    "gpu_fault": "GPU fault",
    "admin": "Taken out by an administrator",
    "all": "All kinds",
    "starts": "Will start by waiting",
    "needs_action": "Needs action",
    "never": "Will never start",
    "ok": "Answered",
    "unreachable": "Unreachable (HTTP 0)",
    "context_length": "Too long for the model",
    "auth": "Not authorised",
}


def number(value: float) -> str:
    """Counts are exact; hours keep a decimal only where it matters."""
    if isinstance(value, int) or value == 0 or abs(value) >= 9.95:
        return f"{value:,.0f}"
    return f"{round(value, 1 if abs(value) >= 1 else 2):g}" if abs(value) >= 0.005 else "<0.01"


def percent(value: float) -> str:
    return "<0.1%" if 0 < value < 0.1 else f"{number(round(value, 1))}%"


def series(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def hours_lost(row: Row) -> str:
    """Such as `120 CPU-hours and 4.5 GPU-hours`; empty when there is nothing to speak of."""
    amounts = {unit: row.get(f"{unit.lower()}_hours") or 0 for unit in ("CPU", "GPU")}
    return series([f"{number(amount)} {unit}-hours" for unit, amount in amounts.items() if amount >= 1])


def duration(seconds: float) -> str:
    for limit, size, unit in ((90, 1, "s"), (5400, 60, "min"), (172_800, 3600, "h")):
        if seconds < limit:
            return f"{number(round(seconds / size, 1 if unit == 'h' else None))} {unit}"
    return f"{number(seconds / 86_400)} days"


def day(time: datetime) -> str:
    return f"{time.day} {time:%b %Y}"


def moment(time: datetime) -> str:
    return f"{time:%a} {time.day} {time:%b %H:%M}"


def spell(start: datetime, end: datetime) -> str:
    if moment(start) == moment(end):
        return moment(start)
    return f"{moment(start)}–{end:%H:%M}" if start.date() == end.date() else f"{moment(start)} to {moment(end)}"


def period(start: datetime, end: datetime) -> str:
    """`end` itself is outside the period."""
    last = end - timedelta(seconds=1)
    if end - start < timedelta(days=2) and (start.time(), end.time()) != (datetime.min.time(),) * 2:
        if start.date() != last.date():
            return f"{day(start)}, {start:%H:%M} to {day(last)}, {last:%H:%M}"
        return f"{day(start)}, " + "–".join(dict.fromkeys([f"{start:%H:%M}", f"{last:%H:%M}"]))
    if start.date() == last.date():
        return day(start)
    return f"{day(start).removesuffix(f' {last.year}')} to {day(last)}"


def shortened(text: str) -> str:
    return printable(text[:_LONGEST_TEXT]) + "…" * (len(text) > _LONGEST_TEXT)


def code(name: str) -> str:
    """A value such as `not_responding`, in words."""
    return _CODES.get(name) or name.replace("_", " ").capitalize()
