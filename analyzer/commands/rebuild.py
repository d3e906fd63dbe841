"""swhy rebuild"""

from analyzer.commands import loading, options
from analyzer.config import database_path


def rebuild(db: options.Db = None) -> None:
    """Diagnose the stored lines again with today's rules, re-reading job output that is still on disk.

    Keys and passwords that an earlier release stored are removed, from the bytes of the file too.

    Example: swhy rebuild --db history.duckdb
    """
    from analyzer.operations import opening, rebuild
    from analyzer.store import database, statements
    from reports.summary import totals

    path = database.existing(database_path(db))
    with loading.progress() as progress, opening.writing(path, erasing=True) as connection:
        summary = rebuild.rebuild(connection, progress)
        causes = statements.rows(connection, "summary/causes")
    print(f"Read {summary.read:,} output files again.", *totals(causes, []), sep="\n")
    loading.finish(summary, may_be_empty=True)
