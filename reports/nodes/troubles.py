"""What the lines of one node or daemon come to: each trouble once, the one that matters most first."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from reports.explanation.model import TimelineEntry

Row = dict[str, Any]

# Lines this close to the last of them tell of one event, such as one attempt to start.
_ONE_EVENT = timedelta(minutes=2)


@dataclass(frozen=True)
class Trouble:
    """The lines of one rule or, where no rule explains them, of one shape."""

    lines: list[Row]
    is_latest: bool

    @property
    def line(self) -> Row:
        return self.lines[-1]

    @property
    def evidence(self) -> list[Row]:
        """Its last line, and the one before if that says something else about the same event."""
        before = [line for line in self.lines[-2:-1] if line["text"] != self.line["text"]]
        return [*(line for line in before if not is_before(line, self.line["time"])), self.line]

    @property
    def is_explained(self) -> bool:
        return bool(self.line["summary"])

    @property
    def summary(self) -> str:
        return str(self.line["summary"] or f"{self.line['source']} logged: {self.line['text']}")


def troubles(lines: Sequence[Row]) -> list[Trouble]:
    """`lines` are rows of queries/nodes/lines.sql, in their order."""
    telling = [line for line in lines if line["topic"] != "start" and not line["is_of_incident"]]
    alike: dict[str, list[Row]] = {}
    for line in telling:
        alike.setdefault(line["rule"] if line["summary"] else re.sub("[0-9]+", "", line["text"]), []).append(line)
    grave = [line for line in telling if line["is_fatal"]] or [line for line in telling if line["summary"]] or telling
    found = [Trouble(each, not is_before(each[-1], grave[-1]["time"])) for each in alike.values()]
    return sorted(found, key=lambda trouble: (not trouble.is_latest, _rank(trouble.line)))


def _rank(line: Row) -> int:
    """A daemon runs on after a mismatch, so that is no reason for a fatal error. Among equals the first line wins."""
    if line["summary"]:
        return 0 if line["topic"] == "fault" or line["is_fatal"] else 2
    return 1 if line["is_fatal"] and line["topic"] is None else 3 if line["topic"] is None else 4


def is_before(line: Row, moment: datetime | None) -> bool:
    return bool(line["time"] and moment and line["time"] < moment - _ONE_EVENT)


def fatal_stop(lines: Sequence[Row]) -> Row | None:
    """The fatal line after which the daemon was not seen to start again."""
    last = next((line for line in reversed(lines) if line["is_fatal"] or line["topic"] == "start"), None)
    return last if last and last["is_fatal"] else None


def entry(line: Row, *, is_root: bool = False) -> TimelineEntry:
    return TimelineEntry(
        line["time"], line["source"], line["path"], line["line_no"], line["text"], "root" * is_root or None
    )
