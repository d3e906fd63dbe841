"""swhy explain"""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from analyzer.commands import job_words, options, sources
from analyzer.commands.answers import Format, answer
from analyzer.errors import UsageError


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
    for_owner: Annotated[
        bool, Option("--for-owner", help="Show only what the job's owner may see, as for a mail or a ticket.")
    ] = False,
    cluster: options.JobCluster = None,
    kind: options.Kind = None,
    node: options.Node = None,
    timezone: options.Timezone = None,
    encoding: options.Encoding = None,
    columns: options.Columns = None,
) -> None:
    """Say why a job ended as it did, or why it waits.

    With paths it reads just those. Else it looks in the database, then in what the site has published for you, then
    asks Slurm, then reads this folder's job output.
    Logs that tell of no job are explained by what they show of a node or a daemon.

    Example: swhy explain 62791 sample_logs/job-62791
    """
    from analyzer.commands.showing import origin
    from analyzer.operations.explain import without_step

    job_id, paths = job_words.split(arguments or [])
    if job_id is None and (sacct or not paths):
        raise UsageError("give a job id, or files that hold one job: swhy explain 123, swhy explain slurm-123.out")
    reading = {"kind": kind, "node": node, "timezone": timezone, "encoding": encoding, "columns": columns}
    # The job's owner has neither the caller's files nor their database.
    found_in = origin([], cluster) if for_owner else origin(paths, cluster, db=db, sacct=sacct, **reading)
    job_ids = [without_step(job_id)] if job_id else []
    tell = partial(answer, job_id=job_id, cluster=cluster, format=format, origin=found_in, for_owner=for_owner)
    sources.print_answer(
        sources.Request(tell, job_ids, paths, db, sacct, cluster, reading, for_owner=for_owner, answer_published=tell)
    )
