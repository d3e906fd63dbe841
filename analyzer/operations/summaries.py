"""Many jobs at once, in groups that ended in the same way. Only one job of each group is looked into."""

from collections.abc import Sequence
from datetime import datetime

from analyzer.operations.explain import Source, selects
from reports.explanation import groups
from reports.explanation.evidence import Evidence
from reports.explanation.groups import Task
from reports.explanation.model import Group
from reports.explanation.notes import queue
from reports.explanation.summaries import describe


def list_jobs(db: Source, job_keys: Sequence[str], *, for_owner: bool = False) -> list[Task]:
    """In the order of the keys."""
    tasks = {row["job_key"]: Task(row) for row in selects(db, job_keys, for_owner)(Task.select)}
    return [tasks[key] for key in job_keys]


def summarise_array(db: Source, job_keys: Sequence[str], *, for_owner: bool = False) -> tuple[list[Task], list[Group]]:
    """The tasks, and the groups of all of them."""
    tasks = list_jobs(db, job_keys, for_owner=for_owner)
    return tasks, _described(db, groups.split(tasks), tasks, for_owner)


def summarise_recent(db: Source, job_keys: Sequence[str], *, for_owner: bool = False) -> tuple[list[Task], list[Group]]:
    """The jobs, and the groups of those that failed, hid a failure or are stuck. The latest submission comes first."""
    tasks = list_jobs(db, job_keys, for_owner=for_owner)
    queued = [task.job_key for task in tasks if task.cause == "pending" or task.state == "COMPLETING"]
    waiting = Evidence(selects(db, queued, for_owner)).jobs() if queued else {}
    stuck = {key for key, job in waiting.items() if queue.is_stuck(job)}
    alike = groups.split(task for task in tasks if task.went_wrong or task.job_key in stuck)
    alike.sort(key=lambda group: max(task.submit_time or datetime.min for task in group), reverse=True)
    return tasks, _described(db, alike, tasks, for_owner)


def _described(db: Source, alike: list[list[Task]], tasks: list[Task], for_owner: bool) -> list[Group]:
    by_example = {groups.example(group).job_key: group for group in alike}
    examples = Evidence(selects(db, list(by_example), for_owner)).jobs() if alike else {}
    crowd = groups.Crowd(tasks)
    # A published success has only its row of `tasks`.
    return [
        describe(group, examples[key], crowd) if key in examples else groups.group(group, [])
        for key, group in by_example.items()
    ]
