"""swhy parse"""

import json
import sys
from typing import Annotated

from typer import Argument

from analyzer.commands import options
from analyzer.printing import parquet_stream
from reports.rows import RowFormat, write_rows


def parse(
    file: Annotated[str, Argument(metavar="FILE", help="A log or a job's output, or - for standard input.")],
    format: options.Format = RowFormat.table,
    kind: options.Kind = None,
    encoding: options.Encoding = None,
) -> None:
    """Show which rule matches each line, and its fields. For writing and checking rules.

    Example: swhy parse slurmctld.log --format json
    """
    from analyzer.operations.parse import COLUMNS, parse_file
    from analyzer.reading.options import ReadOptions

    rows = parse_file(file, ReadOptions(kind=kind, encoding=encoding))
    if format != RowFormat.parquet:
        write_rows(sys.stdout, COLUMNS, rows, format)
    else:
        import polars as pl

        stream = parquet_stream()
        flat = [(*row[:5], json.dumps(row[5]), row[6]) for row in rows]
        pl.DataFrame(flat, COLUMNS, orient="row", infer_schema_length=None).write_parquet(stream)
