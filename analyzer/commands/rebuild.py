"""swhy rebuild"""

from analyzer.commands import loading, options
from analyzer.config import database_path


def rebuild(db: options.Db = None) -> None:
    """Diagnose the stored lines again with today's rules, re-reading job output that is still on disk.

    Example: swhy rebuild --db history.duckdb
    """
    from analyzer.operations import opening, rebuild
    from analyzer.store import database, statements
    from reports.summary import totals

    with loading.progress() as progress, opening.writing(database.existing(database_path(db))) as connection:
        summary = rebuild.rebuild(connection, progress)
        causes = statements.rows(connection, "summary/causes")
    print(f"Read {summary.read:,} output files again.", *totals(causes, []), sep="\n")
    loading.finish(summary, may_be_empty=True)
