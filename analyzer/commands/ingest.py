"""swhy ingest"""

from typing import Annotated

from typer import Argument

from analyzer.commands import loading, options
from analyzer.config import database_path
from analyzer.errors import UsageError


def ingest(
    paths: Annotated[list[str] | None, Argument(metavar="PATH...", help=loading.PATHS_HELP)] = None,
    db: options.Db = None,
    sacct: options.Sacct = False,
    kind: options.Kind = None,
    node: options.Node = None,
    cluster: options.Cluster = None,
    timezone: options.Timezone = None,
    encoding: options.Encoding = None,
    columns: options.Columns = None,
) -> None:
    """Add logs to the database and bring the diagnoses up to date.

    Example: swhy ingest /var/log/slurm sacct.txt --db history.duckdb
    """
    from analyzer.reading.options import ReadOptions

    if not paths and not sacct:
        raise UsageError("give at least one PATH, or --sacct")
    reading = ReadOptions(kind=kind, node=node, cluster=cluster, timezone=timezone, encoding=encoding, columns=columns)
    with loading.ingested(database_path(db), paths or [], reading, sacct=sacct) as (connection, summary):
        lines = loading.describe_ingest(connection, summary)
    for line in lines:
        print(line)
    loading.finish(summary, may_be_empty=sacct)
