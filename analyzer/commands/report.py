"""swhy report"""

from pathlib import Path
from typing import Annotated

from typer import Option

from analyzer.commands import filtering, options
from analyzer.config import database_path
from analyzer.printing import replace_atomically
from reports.text import printable


def report(
    output: Annotated[Path, Option("-o", "--output", metavar="FILE", help="Where to write it.")] = Path("report.html"),
    anonymize: filtering.Anonymize = False,
    db: options.Db = None,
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
    """Write the HTML report: what failed, what it cost, and what to do.

    Example: swhy report --since 2026-02-01 -o february.html
    """
    from analyzer.operations import opening
    from analyzer.operations.report import gather, report_html, stored_in

    asked = filtering.Asked(since, until, user, account, partition, cluster, with_cancelled, cause, node)
    with opening.reading(path := database_path(db)) as connection:
        gathered = gather(connection, asked.filters(connection), anonymize=anonymize, source=stored_in(path))
    replace_atomically(output, report_html(gathered))
    if output.is_file():
        print(f"Report: {printable(str(output))}")
