"""What the failed jobs of a group have in common, that the other jobs do not."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta

from reports.explanation.groups import Crowd, Task
from reports.text import count

_FEWEST = 3
_MOST_OF_THEM = 0.8
_BY_CHANCE = 0.01
_MOMENT = timedelta(minutes=2)
_NEEDS_OUTPUT = ("app_error", "bad_command", "crash", "signal", "unknown")
_ENDED_ON_PURPOSE = ("timeout", "cancelled", "deadline", "dependency")


def shared_node(failed: Sequence[Task], array: Sequence[Task]) -> tuple[str, str] | None:
    """The node and a sentence, where far more of them ran on it than its share of the array would explain."""
    nodes = Counter(task.node for task in failed if task.node)
    placed = [task for task in array if task.node]
    if not nodes or failed[0].cause == "cancelled":
        return None
    ((node, here),) = nodes.most_common(1)
    ran_here = [task for task in placed if task.node == node]
    if here < max(_FEWEST, _MOST_OF_THEM * len(failed)) or (len(ran_here) / len(placed)) ** here > _BY_CHANCE:
        return None
    succeeded = sum(task.trouble == "success" for task in ran_here)
    return node, (
        f"{_some(here, failed)} ran on {node}, which ran {len(ran_here):,} of the {len(placed):,} tasks "
        f"({succeeded:,} with success). Suspect that node, and tell the administrators."
    )


def shared_moment(failed: Sequence[Task], array: Sequence[Task]) -> Iterator[str]:
    """Tasks that start together and share a bug also end together, so the starts or the other tasks must differ."""
    ends = sorted(task.end_time for task in failed if task.end_time and task.start_time)
    if len(ends) < _FEWEST or failed[0].cause in _ENDED_ON_PURPOSE:
        return
    first = ends[max(range(len(ends)), key=lambda at: bisect_right(ends, ends[at] + _MOMENT) - at)]
    then = [task for task in array if task.end_time and first <= task.end_time <= first + _MOMENT]
    keys = {task.job_key for task in failed}
    starts = [task.start_time for task in then if task.job_key in keys and task.start_time]
    if len(starts) < max(_FEWEST, _MOST_OF_THEM * len(failed)):
        return
    told = f"{_some(len(starts), failed)} ended within two minutes from {first:%Y-%m-%d %H:%M:%S}"
    others = sum(task.end_time is not None for task in array) - len(failed)
    if max(starts) - min(starts) > 3 * _MOMENT:
        yield f"{told}, though they started at different times. Suspect a fault then, such as a file system's."
    elif others >= _FEWEST and len(then) - len(starts) < others / 5 and first - max(starts) > _MOMENT:
        yield f"{told}. They also started together, so either they share a fault or something struck at that moment."


def unread(failed: Sequence[Task]) -> Iterator[str]:
    missing = sum(not task.has_output for task in failed)
    if 0 < missing < len(failed) and not failed[0].is_ended_by_scheduler:
        yield f"No output was read for {count(missing, 'job')} of these, which only ended with the same status."
    elif missing == len(failed) and failed[0].cause in _NEEDS_OUTPUT:
        yield "No output was found, so the error itself is not known."


def succeeded_since(failed: Sequence[Task], crowd: Crowd) -> Iterator[str]:
    if again := [*filter(None, map(crowd.later_success, failed))]:
        share = "" if len(again) == len(failed) else f" for {len(again):,} of them"
        yield f"A later job with the same name and folder succeeded{share}, such as {again[-1].job_id}."


def _some(number: int, failed: Sequence[Task]) -> str:
    return f"All {number:,}" if number == len(failed) else f"{number:,} of them"
