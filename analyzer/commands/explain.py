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

    reading = ReadOptions(
        kind=kind, node=node, timezone=timezone, encoding=encoding, columns=columns, takes_pastes=True
    )
    with ExitStack() as stack:
        of_job = []
        if sacct and job_id:
            from analyzer.operations.explain import without_step
            from analyzer.operations.sacct_job import job_files

            of_job = stack.enter_context(job_files(without_step(job_id), timezone, cluster))
        connection, summary = stack.enter_context(loading.ingested(None, [*paths, *of_job], reading))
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
    return first, rest


def _answer(db: "Connection", job_id: str | None, cluster: str | None, format: DocumentFormat) -> str:
    from analyzer.operations.explain import choose_jobs, explain_jobs, summarise_array
    from reports.explanation.render import render, render_array

    width = min(shutil.get_terminal_size((100, 0)).columns, _WIDEST)
    choice = choose_jobs(db, job_id, cluster)
    if choice.is_id_reused:
        warn(f"the id {job_id} was used before; this is the latest job that had it")
    if choice.array_id:
        return render_array(choice.array_id, *summarise_array(db, list(choice.job_ids)), format, width)
    return render(explain_jobs(db, list(choice.job_ids)), format, width)
