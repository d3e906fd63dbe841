"""swhy ingest"""

from typing import Annotated

import typer

from analyzer.commands import options as o
from analyzer.config import database_path


def ingest(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")],
    db: o.Db = None,
    kind: o.Kind = None,
    node: o.Node = None,
    cluster: o.Cluster = None,
    timezone: o.Timezone = None,
    encoding: o.Encoding = None,
    columns: o.Columns = None,
) -> None:
    """Add logs to the database and bring the diagnoses up to date.

    Example: swhy ingest /var/log/slurm sacct.txt --db history.duckdb
    """
    from analyzer import database
    from analyzer.ingest import ingest_paths
    from analyzer.reading.options import ReadOptions

    reading = ReadOptions(kind=kind, node=node, cluster=cluster, timezone=timezone, encoding=encoding, columns=columns)
    with database.writing(database_path(db), timezone) as connection:
        print(ingest_paths(connection, paths, reading))
