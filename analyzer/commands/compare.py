"""swhy compare"""

from itertools import takewhile
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from analyzer.commands import job_words, options, sources
from analyzer.errors import UsageError
from reports.text import DocumentFormat

if TYPE_CHECKING:
    from analyzer.store.engine import Connection


def compare(
    arguments: Annotated[
        list[str],
        Argument(
            metavar="JOB [OTHER] [PATH...]",
            help="The job, and the one to set it beside; files or folders to read. Two output files need no ids.",
        ),
    ],
    db: options.Db = None,
    format: options.TextFormat = DocumentFormat.text,
    sacct: options.Sacct = False,
    cluster: options.JobCluster = None,
    kind: options.Kind = None,
    node: options.Node = None,
    timezone: options.Timezone = None,
    encoding: options.Encoding = None,
    columns: options.Columns = None,
) -> None:
    """Show what differs between a job and its latest successful twin, or another job.

    Example: swhy compare 1102_6 sample_logs/lab
    """
    from analyzer.commands.showing import screen
    from analyzer.operations.compare import compare_jobs
    from analyzer.operations.explain import without_step
    from reports.explanation.comparison import render_comparison

    job_ids = [*map(without_step, takewhile(lambda word: word.isdigit() or not job_words.is_path(word), arguments[:2]))]
    paths = arguments[len(job_ids) :]
    if sacct and not job_ids:
        raise UsageError("--sacct needs a job id: swhy compare 123 --sacct")

    def answer(db: "Connection") -> str:
        return render_comparison(compare_jobs(db, job_ids, cluster), format, screen())

    reading = {"kind": kind, "node": node, "timezone": timezone, "encoding": encoding, "columns": columns}
    sources.print_answer(sources.Request(answer, job_ids, paths, db, sacct, cluster, reading, with_whole_twin=True))
