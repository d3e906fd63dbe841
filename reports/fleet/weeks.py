"""What ties a folder of weekly reports together: the index, and each page's links to it and to its neighbours."""

import re
from datetime import date, timedelta
from itertools import pairwise

from reports.fleet import words
from reports.fleet.data import Row
from reports.fleet.rendering import fill

_TOP_OF_BODY = re.compile(r'<body>\n(?:<nav class="weeks".*?</nav>\n)?', re.DOTALL)
_WEEK = timedelta(weeks=1)


def with_links(page: str, before: str | None, after: str | None) -> str:
    """A week's page, with links to the index and to the weeks of these names."""
    return _TOP_OF_BODY.sub(lambda _: "<body>\n" + fill("weeks.html", before=before, after=after), page, count=1)


def without_links(page: str) -> str:
    """For a page that leaves its folder."""
    return _TOP_OF_BODY.sub("<body>\n", page, count=1)


def index(weeks: list[Row]) -> str:
    """`weeks` are documents of `digest.as_json`, the newest first."""
    unit = "cpu_hours" if any(week["totals"]["cpu_hours"] for week in weeks) else "failed_jobs"
    mondays = [date.fromisoformat(week["week"]) for week in weeks]
    skipped = [(earlier + _WEEK, later) for later, earlier in pairwise(mondays)]
    rows = [
        week | {"dates": _dates(monday, monday + _WEEK), "missing_before": _missing(*gap) if gap else None}
        for week, monday, gap in zip(weeks, mondays, [*skipped, None], strict=True)
    ]
    most = max(week["totals"][unit] or 0 for week in weeks) or 1
    clusters = sorted({cluster for week in weeks for cluster in week["clusters"]})
    subject = " · ".join(filter(None, [", ".join(clusters), view(weeks[0])]))
    return fill("index.html", weeks=rows, unit=unit, most=most, subject=subject)


def view(week: Row) -> str:
    """Which jobs a week's document covers, and how, its cluster aside."""
    filters = [f"{option} {value}" for option, value in sorted(week["filters"].items()) if option != "cluster"]
    manner = ["cancellations counted"] * bool(week["with_cancelled"]) + ["anonymized"] * bool(week["anonymized"])
    return ", ".join([*(filters or ["all jobs"]), *manner])


def _missing(start: date, end: date) -> Row | None:
    count = (end - start) // _WEEK
    return {"weeks": words.count(count, "week"), "dates": _dates(start, end)} if count else None


def _dates(start: date, end: date) -> str:
    last = end - timedelta(days=1)
    first = f"{start.day}–" if (start.year, start.month) == (last.year, last.month) else f"{start.day} {start:%b}–"
    return f"{first}{last.day} {last:%b %Y}"
