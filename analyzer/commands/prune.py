from typing import Annotated

import typer

from analyzer.commands.options import Db
from analyzer.config import database_path


def prune(
    before: Annotated[
        str, typer.Option(metavar="DATE", help="Jobs that ended before it go, such as 2025-01-01 or 365d.")
    ],
    db: Db = None,
) -> None:
    """Remove old history for good.

    Example: swhy prune --before 365d
    """
    from analyzer.operations import prune

    done = prune.prune(database_path(db), before)
    print(f"Pruned before {done.cutoff}. Jobs removed: {done.jobs_removed:,}. Jobs left: {done.jobs_left:,}.")
