"""Follows a workflow's report of a failed task to that task's job and logs, which hold the real error."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from analyzer.errors import InputError
from analyzer.operations.sacct_output import Record
from analyzer.reading.access import Found, job_output, open_checked
from grammars.output import workflows

_TAIL_BYTES = 1 << 20
_MOST_TASKS = 5
_FAILURES = (b"Error in rule ", b"Error executing process")


def failed_tasks(job: Record, outputs: Iterable[Found]) -> tuple[list[str], list[Found]]:
    """The Slurm ids and the log files that the job's output gives. The files must belong to the job's owner."""
    job_ids, paths = [], []
    for fields in (fields for output in outputs for fields in _facts(output)):
        if "job" in fields:
            job_ids.append(fields["job"] + fields.get("task", ""))
        if "logs" in fields:
            paths += [Path(job["work_dir"] or "/", name) for name in fields["logs"].split(", ")]
        if "work_dir" in fields:
            paths += [Path(fields["work_dir"], name) for name in (".command.log", ".exitcode")]
    files = []
    for path in list(dict.fromkeys(paths))[: 3 * _MOST_TASKS]:
        with suppress(OSError, ValueError, InputError):
            files += [job_output(path, job["user_name"], job["uid"])] * os.access(path, os.R_OK)
    return list(dict.fromkeys(job_ids))[:_MOST_TASKS], files


def _facts(output: Found) -> Iterator[dict[str, str]]:
    try:
        with open_checked(output) as file:
            file.seek(max(output.size_bytes - _TAIL_BYTES, 0))
            tail = file.read(_TAIL_BYTES)
    except (OSError, InputError):
        return
    if any(words in tail for words in _FAILURES):
        for line in re.sub(r"Work dir:\s+", "Work dir: ", tail.decode(errors="replace")).splitlines():
            yield from filter(None, (rule.parse(line[:2000]) for rule in workflows.LEADING_TO_TASK))
