"""swhy explain"""

from collections.abc import Callable
from enum import StrEnum
from io import StringIO
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from analyzer.commands import job_words, options, sources
from analyzer.errors import NoJobsError, UsageError
from analyzer.printing import warn
from reports.rows import RowFormat, write_rows
from reports.text import DocumentFormat

if TYPE_CHECKING:
    from analyzer.store.engine import Connection


class Format(StrEnum):
    text = "text"
    json = "json"
    markdown = "markdown"
    line = "line"


def explain(
    arguments: Annotated[
        list[str] | None,
        Argument(
            metavar="[JOB] [PATH...]",
            help="A job such as 123 or 123_4, or a sentence that names one; files or folders to read, or -.",
        ),
    ] = None,
    db: options.Db = None,
    format: Annotated[
        Format, Option("--format", case_sensitive=False, help="How to print the answer; line gives one for each job.")
    ] = Format.text,
    sacct: options.Sacct = False,
    cluster: options.JobCluster = None,
    kind: options.Kind = None,
    node: options.Node = None,
    timezone: options.Timezone = None,
    encoding: options.Encoding = None,
    columns: options.Columns = None,
) -> None:
    """Say why a job ended as it did, or why it waits.

    With paths it reads just those. Else it looks in the database, then asks Slurm, then reads this folder's job output.
    Logs that tell of no job are explained by what they show of a node or a daemon.

    Example: swhy explain 62791 sample_logs/job-62791
    """
    from analyzer.commands.showing import explaining
    from analyzer.operations.explain import without_step

    job_id, paths = job_words.split(arguments or [])
    if job_id is None and (sacct or not paths):
        raise UsageError("give a job id, or files that hold one job: swhy explain 123, swhy explain slurm-123.out")
    reading = {"kind": kind, "node": node, "timezone": timezone, "encoding": encoding, "columns": columns}
    more = explaining(paths, db=db, sacct=sacct, cluster=cluster, **reading)
    job_ids = [without_step(job_id)] if job_id else []
    sources.print_answer(
        sources.Request(
            lambda db: _answer(db, job_id, cluster, format, more), job_ids, paths, db, sacct, cluster, reading
        )
    )


def _answer(
    db: "Connection", job_id: str | None, cluster: str | None, format: Format, more: Callable[[str], str]
) -> str:
    from analyzer.commands.showing import screen
    from analyzer.operations.explain import all_jobs, choose_jobs, explain_jobs
    from reports.explanation.render import render

    try:
        choice = choose_jobs(db, job_id, cluster)
    except NoJobsError:
        return _without_jobs(db, format)
    keys = list(choice.job_ids)
    if choice.is_id_reused:
        warn(f"the id {job_id} was used before; this is the latest job that had it")
    if not (choice.array_id or choice.is_crowd or format == Format.line):
        return render(explain_jobs(db, keys), DocumentFormat(format), screen())

    from analyzer.operations import summaries
    from reports.explanation import render_groups
    from reports.explanation.groups import by_id

    if format == Format.line:
        return render_groups.render_lines(sorted(summaries.list_jobs(db, keys if job_id else all_jobs(db)), key=by_id))
    if choice.array_id:
        tasks, groups = summaries.summarise_array(db, keys)
        return render_groups.render_array(choice.array_id, tasks, groups, DocumentFormat(format), screen(), more)
    tasks, groups = summaries.summarise_recent(db, keys)
    if format != Format.json:
        return render_groups.render_recent("in these files", tasks, groups, DocumentFormat(format), screen(), more)
    write_rows(
        text := StringIO(), render_groups.RECENT_COLUMNS, render_groups.recent_rows(groups, more), RowFormat.json
    )
    return text.getvalue().rstrip("\n")


def _without_jobs(db: "Connection", format: Format) -> str:
    from analyzer.commands.showing import screen
    from analyzer.operations.nodes import explain_without_jobs
    from reports.nodes.render import render, render_lines

    if not (diagnoses := explain_without_jobs(db)):
        raise NoJobsError("the files were read, but tell of no job, and of no trouble with a node or a daemon")
    return render_lines(diagnoses) if format == Format.line else render(diagnoses, DocumentFormat(format), screen())
