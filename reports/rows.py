"""Writes rows as a table, JSON, CSV or Markdown, without holding them all in memory."""

import csv
import json
import math
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from datetime import date, time
from decimal import Decimal
from enum import StrEnum
from itertools import chain, islice
from numbers import Number
from typing import TextIO

from reports.text import markdown_text, printable

Row = Sequence[object]

_MEASURED_ROWS = 2000
_NARROWEST_WRAPPED = 24
_GAP = "  "


class RowFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    markdown = "markdown"
    parquet = "parquet"


def write_rows(stream: TextIO, columns: Sequence[str], rows: Iterable[Row], format: RowFormat) -> None:
    """Any format but Parquet, which is no text. A table is wrapped to fit a terminal, and never cut."""
    writers = {"table": _write_table, "json": _write_json, "csv": _write_csv, "markdown": _write_markdown}
    writers[format](stream, columns, rows)


def json_value(value: object) -> object:
    """A database value in the types that JSON has."""
    match value:
        case float() if not math.isfinite(value):
            return None
        case None | str() | int() | float():
            return value
        case Decimal():
            return int(value) if value.as_tuple().exponent == 0 else float(value)
        case date() | time():
            return value.isoformat()
        case dict():
            return {str(key): json_value(item) for key, item in value.items()}
        case list() | tuple():
            return [json_value(item) for item in value]
    return str(value)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool() | dict() | list() | tuple():
            return json.dumps(json_value(value), ensure_ascii=False)
    return str(value)


def _short_text(value: object) -> str:
    """For reading: 0.30000000000000004 is 0.3."""
    if isinstance(value, float) and math.isfinite(value):
        return str(round(value, 3)) if abs(value) >= 1 else f"{value:.4g}"
    return _text(value)


def _write_json(stream: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    keys: list[str] = []
    for column in columns:
        while column in keys:
            column += "_1"
        keys.append(column)
    stream.write("[")
    for number, row in enumerate(rows):
        stream.write((",\n " if number else "") + json.dumps(dict(zip(keys, map(json_value, row), strict=True))))
    stream.write("]\n")


def _write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    csv.writer(stream, lineterminator="\n").writerows(map(_csv_cell, row) for row in chain([columns], rows))


def _csv_cell(value: object) -> str:
    text = "\n".join(map(printable, _text(value).split("\n")))
    is_formula = isinstance(value, str) and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def _write_markdown(stream: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    for row in chain([columns, ["---"] * len(columns)], rows):
        cells = ("<br>".join(map(markdown_text, _short_text(value).split("\n"))) for value in row)
        stream.write(f"| {' | '.join(cells)} |\n")


def _write_table(stream: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    rows = iter(rows)
    measured = list(islice(rows, _MEASURED_ROWS))
    header = [printable(column) for column in columns]
    texts = [_table_cells(row) for row in measured]
    widths = [max(map(_width, "\n".join(cells).split("\n"))) for cells in zip(header, *texts, strict=True)]
    body = chain(texts, map(_table_cells, rows))
    wraps = stream.isatty()
    if wraps:
        screen = shutil.get_terminal_size().columns
        if (fitted := _fit(widths, screen)) is None:
            _write_records(stream, header, body, screen)
            return
        widths = fitted
    is_number = [any(isinstance(row[index], Number) for row in measured) for index in range(len(columns))]
    for cells in chain([header, ["-" * width for width in widths]], body):
        pieces = [_wrap(cell, width) if wraps else cell.split("\n") for cell, width in zip(cells, widths, strict=True)]
        for line in range(max(map(len, pieces))):
            shown = (piece[line] if line < len(piece) else "" for piece in pieces)
            stream.write(_GAP.join(map(_pad, shown, widths, is_number)).rstrip() + "\n")


def _write_records(stream: TextIO, header: list[str], body: Iterable[list[str]], screen: int) -> None:
    """One block a row, where the columns cannot stand side by side."""
    indent = min(max(map(_width, header)), screen // 2)
    for number, cells in enumerate(body):
        stream.write("\n" if number else "")
        for name, cell in zip(header, cells, strict=True):
            for line, piece in enumerate(_wrap(cell, screen - indent - len(_GAP))):
                stream.write(f"{_pad('' if line else name, indent, False)}{_GAP}{piece}".rstrip() + "\n")


def _table_cells(row: Row) -> list[str]:
    return ["\n".join(map(printable, _short_text(value).rstrip("\n").split("\n"))) for value in row]


def _fit(widths: list[int], screen: int) -> list[int] | None:
    """Narrows the widest columns until all fit, or gives up where they would be too narrow to read."""
    room = screen - len(_GAP) * (len(widths) - 1)
    for widest in range(screen, _NARROWEST_WRAPPED - 1, -1):
        if sum(narrowed := [min(width, widest) for width in widths]) <= room:
            return narrowed
    return None


def _wrap(text: str, width: int) -> list[str]:
    lines = text.split("\n")
    return [piece for line in lines for piece in textwrap.wrap(line, max(width, 1), break_on_hyphens=False) or [""]]


def _pad(text: str, width: int, on_the_left: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if on_the_left else text + padding


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
