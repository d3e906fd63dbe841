"""swhy query"""

from typing import Annotated, Any

from typer import Argument, Option

from analyzer.commands import filtering, options
from analyzer.config import database_path
from analyzer.printing import print_rows, warn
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
    cause: options.CauseFilter = None,
    node: options.NodeFilter = None,
    with_cancelled: filtering.WithCancelled = False,
) -> None:
    """Answer a named question, such as which nodes are suspect.

    Example: swhy query suspect-nodes --since 7d
    """
    from analyzer.operations import opening, questions
    from analyzer.store.engine import engine
    from analyzer.store.statements import fetch_rows

    if name is None:
        with engine() as connection:
            listing = "select unnest($names) as name, unnest($lines) as description"
            known = questions.descriptions()
            print_rows(connection.sql(listing, params={"names": list(known), "lines": list(known.values())}), format)
        return
    name = questions.known_name(name)
    asked = filtering.Asked(since, until, user, account, partition, cluster, with_cancelled, cause, node)
    path = database_path(db)
    # The SQL can be had without a database, which only lends its time zone.
    with opening.scratch() if show_sql and not path.exists() else opening.reading(path) as connection:
        filters = asked.filters(connection, is_checked=not show_sql)
        statement = questions.question_sql(name, filters)
        if show_sql:
            print(statement)
        else:
            print_rows(connection.sql(statement), format)
            if name.startswith("cost-by-"):
                _warn_of_gaps(fetch_rows(connection.execute(questions.statement("gaps", filters))))


def _warn_of_gaps(gaps: list[dict[str, Any]]) -> None:
    """The rows are totals, and cannot show it themselves."""
    if gaps:
        effect = "totals may be too low" if gaps[0]["in_period"] else "nothing is compared with that time"
        start, end = (f"{gaps[0][bound]:%Y-%m-%d %H:%M}" for bound in ("start_time", "end_time"))
        warn(f"no job is recorded as ending from {start} to {end}, so {effect}")
