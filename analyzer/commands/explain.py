"""swhy explain"""

import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from analyzer.commands import loading, options
from analyzer.config import database_path
from analyzer.errors import SwhyError, UsageError
from analyzer.printing import warn
from reports.text import DocumentFormat

if TYPE_CHECKING:
    from analyzer.store.engine import Connection

_MOST_UNASKED = 5
_WIDEST = 120


def explain(
    arguments: Annotated[
        list[str] | None,
        Argument(metavar="[JOB] [PATH...]", help="A job such as 123 or 123_4; files or folders to read, or -."),
    ] = None,
    db: options.Db = None,
    format: options.TextFormat = DocumentFormat.text,
    sacct: options.Sacct = False,
    cluster: Annotated[str | None, Option("--cluster", metavar="NAME", help="The job's cluster.")] = None,
    kind: options.Kind = None,
    node: options.Node = None,
    timezone: options.Timezone = None,
    encoding: options.Encoding = None,
    columns: options.Columns = None,
) -> None:
    """Say why a job ended as it did, or why it waits. With paths it reads just those and needs no database.

    Example: swhy explain 62791 sample_logs/job-62791
    """
    from analyzer.operations import opening

    job_id, paths = _split(arguments or [])
    if job_id is None and (sacct or not paths):
        raise UsageError("give a job id, or files that hold one job: swhy explain 123, swhy explain slurm-123.out")
    if not paths and not sacct:
        with opening.reading(database_path(db)) as connection:
            answer = _answer(connection, job_id, cluster, format)
        print(answer)
        return

    from analyzer.reading.options import ReadOptions

    reading = ReadOptions(kind=kind, node=node, timezone=timezone, encoding=encoding, columns=columns)
    with ExitStack() as stack:
        if sacct and job_id:
            from analyzer.operations.sacct_job import job_files

            paths += map(str, stack.enter_context(job_files(job_id, timezone)))
        connection, summary = stack.enter_context(loading.ingested(None, paths, reading))
        try:
            if summary.read:
                print(_answer(connection, job_id, cluster, format))
        except SwhyError:
            loading.tell_trouble(summary)
            raise
    loading.finish(summary)


def _split(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The first argument is the job unless it is, or looks like, a path."""
    if not arguments:
        return None, []
    first, *rest = arguments
    if first.isdigit() and (rest or not Path(first).exists()):
        return first, rest
    is_path = (
        first == "-" or "/" in first or Path(first).exists() or (Path(first).suffix[1:].isalpha() and "~" not in first)
    )
    if is_path and not first.endswith((".batch", ".extern")):
        return None, arguments
    return first if "~" in first else first.partition(".")[0], rest


def _answer(db: "Connection", job_id: str | None, cluster: str | None, format: DocumentFormat) -> str:
    from analyzer.operations.explain import explain_jobs, find_jobs
    from reports.explanation import render, render_group

    width = min(shutil.get_terminal_size((100, 0)).columns, _WIDEST)
    if job_id is None:
        return render(explain_jobs(db, _unasked_jobs(db)), format, width)
    jobs, older = find_jobs(db, job_id, cluster)
    if older:
        warn(f"the id {job_id} was used before; this is the latest job that had it")
    if len(jobs) > 1:
        return render_group(job_id, jobs, format, width)
    return render(explain_jobs(db, [jobs[0]["job_key"]]), format, width)


def _unasked_jobs(db: "Connection") -> list[str]:
    """The one job, or the few that did not succeed, as a ticket may show."""
    from analyzer.store.statements import rows

    jobs = rows(db, "explain/candidates")
    if not jobs:
        raise SwhyError("the files were read, but tell of no job")
    chosen = [job for job in jobs if job["cause"] != "success"] or jobs
    if len(chosen) > _MOST_UNASKED:
        listed = ", ".join(f"{job['job_id']} ({job['cause']})" for job in chosen[:_MOST_UNASKED])
        raise UsageError(f"the files hold {len(jobs):,} jobs; name one, such as {listed}, or run swhy analyze")
    return [job["job_key"] for job in chosen]
