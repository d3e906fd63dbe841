"""The few lines of logs, records and output that tell a job's story."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from datetime import datetime
from enum import IntEnum, auto
from typing import NamedTuple

from reports.explanation import output
from reports.explanation.evidence import Finding, Job, Line, LogLine, Record
from reports.explanation.model import TimelineEntry

_MOST_LINES = 8
# Five sources that report one finding would push out the rest of the story.
_MOST_ALIKE = 2
_ACCOUNTING = ("sacct", "scontrol", "jobcomp")


class _Rank(IntEnum):
    CHOSEN = auto()
    ROOT = auto()
    START_OR_STATUS = auto()
    OTHER_FINDING = auto()
    SUBMIT_OR_END = auto()
    DETAIL = auto()


class _Ranked(NamedTuple):
    rank: _Rank
    line: Line


def timeline(job: Job) -> list[TimelineEntry]:
    candidates = _without_repeats(_candidates(job))
    last_time = max((line.time for _, line in candidates if line.time), default=datetime.max)
    shown = _most_telling(candidates)
    places = {(line.path, line.line_no) for line in shown}
    shown += [line for line in output.lines_to_show(job) if (line.path, line.line_no) not in places]
    return [
        TimelineEntry(line.time, line.source, line.path, line.line_no, line.text, line.role)
        for line in sorted(shown, key=lambda line: _reading_order(line, last_time))
        if line.path is not None
    ]


def _candidates(job: Job) -> Iterator[_Ranked]:
    for finding in job.rows(Finding):
        if finding.is_of_last_run and finding.is_chosen:
            yield _Ranked(_Rank.CHOSEN, finding)
        else:
            yield _Ranked(
                _Rank.ROOT if finding.is_of_last_run and finding.role == "root" else _Rank.OTHER_FINDING, finding
            )
    for line in job.rows(LogLine):
        if line.is_status or line.means in ("start", "grant", "requeue"):
            yield _Ranked(_Rank.START_OR_STATUS, line)
        else:
            yield _Ranked(_Rank.SUBMIT_OR_END if line.means in ("submit", "end", "kill") else _Rank.DETAIL, line)
    for record in job.rows(Record):
        yield _Ranked(_Rank.START_OR_STATUS if record.source == "sacct" or not job.has_failed else _Rank.DETAIL, record)


def _without_repeats(candidates: Iterable[_Ranked]) -> list[_Ranked]:
    """A line can be a candidate twice. Node logs and job output repeat each other's text, as do dumps."""
    once = _first_of_each(sorted(candidates, key=lambda each: each.rank), lambda line: (line.file_id, line.line_no))
    once.sort(key=lambda each: (each.rank, each.line.time or datetime.max, each.line.file_id or 0, _number(each.line)))
    return _first_of_each(once, lambda line: (line.text[-60:], _second(line.time) if line.is_from_controller else None))


def _first_of_each(candidates: list[_Ranked], key: Callable[[Line], Hashable]) -> list[_Ranked]:
    firsts: dict[Hashable, _Ranked] = {}
    for candidate in candidates:
        firsts.setdefault(key(candidate.line), candidate)
    return list(firsts.values())


def _most_telling(candidates: list[_Ranked]) -> list[Line]:
    """By rank, and within a rank the latest."""
    by_rank = {rank: [each.line for each in candidates if each.rank == rank] for rank in _Rank}
    by_rank[_Rank.ROOT].sort(key=lambda line: (line.source in _ACCOUNTING, len(line.text), _number(line)))
    by_rank[_Rank.OTHER_FINDING].sort(key=lambda line: (line.time or datetime.max, _number(line)))
    del by_rank[_Rank.ROOT][_MOST_ALIKE:], by_rank[_Rank.OTHER_FINDING][_MOST_ALIKE:]
    for lines in by_rank.values():
        lines.sort(key=lambda line: (line.time or datetime.max, -_number(line)), reverse=True)
    return [line for lines in by_rank.values() for line in lines][:_MOST_LINES]


def _reading_order(line: Line, last_time: datetime) -> tuple[object, ...]:
    """What the program printed has no time, and came before the end. Records have whole seconds, and come last."""
    is_output = line.source == "job_output"
    second = _second(line.time or (last_time if is_output else datetime.max))
    return second, not is_output, line.source in _ACCOUNTING, line.time or datetime.max, line.path or "", _number(line)


def _second(time: datetime | None) -> datetime | None:
    return time and time.replace(microsecond=0)


def _number(line: Line) -> float:
    return float("inf") if line.line_no is None else line.line_no
