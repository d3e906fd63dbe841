"""An array's tasks, in groups that ended in the same way."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from reports.explanation.evidence import Row
from reports.explanation.model import Advice, Group

NO_FAILURE = ("success", "running", "pending")

# What differs from task to task in one and the same error. `struct.error` is an exception and no file.
_FILE = re.compile(r"""[^\s'"`]*(?:/[^\s'"`]*|\w\.(?!error\b)[a-z][a-z0-9]{0,7}(?![\w(]|\.\w))""")
_FIGURE = re.compile(r"-?(?:0x[0-9a-f]+|[0-9]+(?:[-:.,][0-9]+)*(?:e[-+]?[0-9]+)?)(?: ?(?:[KMGT]i?B?|bytes)\b)?")
_INDEXES = re.compile(r"([0-9]{1,10})(?:-([0-9]{1,10})(?::([1-9][0-9]{0,9}))?)?")


class Task(Row):
    select = "tasks"
    job_key: str
    job_id: str
    task: str | None  # _4, +1 or _[2-9%1]
    cause: str
    hidden_failure: str | None
    rule: str | None
    summary: str
    group_value: str | None
    memory_bytes: int | None
    limit_seconds: int | None

    @property
    def trouble(self) -> str:
        return self.hidden_failure or self.cause


def split(tasks: Iterable[Task]) -> list[list[Task]]:
    """Failures first, and the largest group first."""
    alike = defaultdict(list)
    for task in sorted(tasks, key=lambda task: (len(task.job_id), task.job_id)):
        alike[task.cause, task.hidden_failure, task.rule, _likeness(task)].append(task)
    return sorted(alike.values(), key=lambda group: (group[0].trouble in NO_FAILURE, -len(group)))


def example(tasks: Sequence[Task]) -> Task:
    """The first of those that asked for most, so that advice to ask for more is enough for all."""
    return max(tasks, key=lambda task: ((task.trouble == "oom" and task.memory_bytes) or 0, task.limit_seconds or 0))


def group(tasks: Sequence[Task], advice: list[Advice]) -> Group:
    """`advice` is that of the group's `example`."""
    shown = example(tasks)
    summary = shown.summary
    if any(task.summary != summary for task in tasks):
        summary = f"For example, {shown.job_id}: {summary}"
    indexes = [_indexes(task) for task in tasks]
    count = sum(sum(map(len, ranges)) or 1 for ranges in indexes)
    folded = _folded(each for ranges in indexes for each in ranges)
    job_ids = [task.job_id for task in tasks]
    return Group(shown.cause, summary, count, folded, advice, shown.job_id, job_ids, shown.hidden_failure)


def _likeness(task: Task) -> str:
    """What must agree beside cause and rule: the rule's `group_by` field, else the gist of the summary."""
    if task.trouble in ("oom", "gpu_oom", "timeout"):
        return task.group_value or ""
    if task.trouble in ("environment", "container"):
        # Packages, libraries and images are named like files, but all tasks share them and their versions matter.
        return task.group_value or _FIGURE.sub("#", task.summary)
    return _FIGURE.sub("#", _FILE.sub("#", task.group_value or task.summary))


def _indexes(task: Task) -> list[range]:
    """One record stands for all the tasks that have not started. An item that sacct cut short is left out."""
    items = (task.task or "").strip("_+[]").partition("%")[0].split(",")
    found = filter(None, map(_INDEXES.fullmatch, items))
    return [range(int(each[1]), int(each[2] or each[1]) + 1, int(each[3] or 1)) for each in found]


def _folded(ranges: Iterable[range]) -> str:
    """Such as 1-3,7,10-20:2."""
    merged: list[range] = []
    for each in sorted(filter(None, ranges), key=lambda each: each.start):
        if merged and merged[-1].step == each.step == 1 and each.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, each.stop))
        else:
            merged.append(each)
    return ",".join(
        f"{each[0]}" if len(each) == 1 else f"{each[0]}-{each[-1]}" + f":{each.step}" * (each.step > 1)
        for each in merged
    )
