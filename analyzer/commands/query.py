"""swhy query"""

from typing import Annotated

from typer import Argument, Option

from analyzer.commands import filtering, options
from analyzer.config import database_path
from analyzer.printing import print_rows
from reports.rows import RowFormat


def query(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="The question. Without one, they are listed.")] = None,
    show_sql: Annotated[bool, Option("--show-sql", help="Print its SQL, to edit and give to `swhy sql`.")] = False,
    db: options.Db = None,
    format: options.Format = RowFormat.table,
    since: options.Since = None,
    until: options.Until = None,
    user: options.User = None,
    account: options.Account = None,
    partition: options.Partition = None,
    cluster: options.ClusterFilter = None,
    with_cancelled: filtering.WithCancelled = False,
) -> None:
    """Answer a named question, such as which nodes are suspect.

    Example: swhy query suspect-nodes --since 7d
    """
    from analyzer.operations import opening, questions
    from analyzer.store.engine import engine

    if name is None:
        with engine() as connection:
            listing = "select unnest($names) as name, unnest($lines) as description"
            known = questions.descriptions()
            print_rows(connection.sql(listing, params={"names": list(known), "lines": list(known.values())}), format)
        return
    name = questions.known_name(name)
    asked = filtering.Asked(since, until, user, account, partition, cluster, with_cancelled)
    path = database_path(db)
    # The SQL can be had without a database, which only lends its time zone.
    with opening.scratch() if show_sql and not path.exists() else opening.reading(path) as connection:
        statement = questions.question_sql(name, asked.filters(connection, is_checked=not show_sql))
        if show_sql:
            print(statement)
        else:
            print_rows(connection.sql(statement), format)
