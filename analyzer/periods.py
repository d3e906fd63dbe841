"""Times and weeks as people type them on the command line."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from analyzer.errors import UsageError

# A time outside these years is a broken clock or a stand-in for "never", and is treated as unknown.
FIRST_YEAR, LAST_YEAR = 1970, 2099

_AGO = re.compile(r"(?:now-)?([0-9]{1,5}) ?(h|hours?|d|days?|w|weeks?)(?: ago)?")
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_DAYS_AGO = {"today": 0, "yesterday": 1}


def now(zone: str) -> datetime:
    """The cluster's wall-clock time."""
    return datetime.now(ZoneInfo(zone)).replace(tzinfo=None, microsecond=0)


def parse_time(text: str, option: str, zone: str) -> datetime:
    """A date stands for its first moment, as it does for sacct."""
    word = text.strip().lower()
    if word == "now":
        return now(zone)
    if word in _DAYS_AGO:
        return _midnight(now(zone).date() - timedelta(days=_DAYS_AGO[word]))
    try:
        if ago := _AGO.fullmatch(word):
            return now(zone) - int(ago[1]) * _UNITS[ago[2][0]]
        time = datetime.fromisoformat(word.upper())
        return time.astimezone(ZoneInfo(zone)).replace(tzinfo=None) if time.tzinfo else time
    except (ValueError, OverflowError):
        examples = "2026-02-09, 2026-02-09T14:30, 2026-W07, yesterday or 7d"
        raise UsageError(f"{option} {text!r} is not a time; write it like {examples}") from None


def week_start(name: str | None, zone: str) -> datetime:
    """The Monday that opens an ISO week such as 2026-W07; without a name, that of the last full week."""
    if name is None:
        today = now(zone).date()
        return _midnight(today - timedelta(days=today.weekday() + 7))
    try:
        year, week = name.upper().split("W")
        return _midnight(date.fromisocalendar(int(year.removesuffix("-")), int(week), 1))
    except (ValueError, OverflowError):
        raise UsageError(f"--week {name!r} is not a week; write it like 2026-W07") from None


def week_name(start: datetime) -> str:
    return f"{start:%G-W%V}"


def _midnight(day: date) -> datetime:
    return datetime(day.year, day.month, day.day)
