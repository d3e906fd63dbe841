from pathlib import Path
from typing import Annotated

import typer

from analyzer.commands.options import Db
from analyzer.config import database_path
from reports.text import printable


def export(folder: Annotated[Path, typer.Argument(help="Where the files go.")], db: Db = None) -> None:
    """Write each public table to a Parquet file that only you can read.

    Example: swhy export parquet/
    """
    from analyzer.operations.export import export_tables

    for path in export_tables(database_path(db), folder):
        print(printable(str(path)))
