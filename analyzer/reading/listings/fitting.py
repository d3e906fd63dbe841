"""Places the pieces of one irregular row in a table's columns, by what each column can hold."""

import csv
import heapq
from collections.abc import Iterator, Sequence
from functools import partial

from analyzer.reading.listings.layout import Layout, Span, spans_of
from grammars.listings import columns, values
from grammars.listings.fields import FIELDS

LONGEST_ROW = 1 << 20
MOST_TRIES = 10_000
MOST_EXTRA_PIECES = 300
_MOST_WORDS_IN_VALUE = 6
_MISFIT = 20.0


def fit_row(layout: Layout, row: str) -> list[str] | None:
    """One cell a column, or None when the line is no row of this table."""
    if len(row) > LONGEST_ROW:
        return None
    if layout.separator:
        return _fit_separated(layout, layout.separator, row)
    if layout.is_ruled:
        # Widths count bytes, unless an editor has lined the table up again.
        for encoding in ("utf-8", "latin-1"):
            cells = _walk_ruled(layout, row, encoding)
            if cells and is_sound(layout, cells):
                return cells
    spans = spans_of(row)
    return _search(layout, row, spans) if spans else None


def split_quoted(row: str, separator: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([row], delimiter=separator, skipinitialspace=True), [])]
    except csv.Error:
        return []


def _holds(field: str, cell: str) -> bool:
    shape = columns.SHAPES.get(field)
    if shape is None or shape.fits(cell):
        return True
    return cell in values.BLANKS or cell in values.NO_LIMITS or values.CUT.fits(cell)


def is_sound(layout: Layout, cells: Sequence[str]) -> bool:
    return len(cells) == len(layout.fields) and all(
        _misfit(layout, field, cell) == 0 for field, cell in zip(layout.fields, cells, strict=True)
    )


def _misfit(layout: Layout, field: str, cell: str) -> float | None:
    """The cost of this text in this column; None where it cannot stand."""
    if field in layout.required:
        return 0 if columns.SHAPES[field].fits(cell) or (field == "start" and cell == "Unknown") else None
    if not _holds(field, cell):
        return _MISFIT if layout.separator or field in ("submit", "start", "end") else None
    if columns.SHAPES.get(field) is values.RESOURCES:
        # A name that comes twice shows that two lists have been taken for one.
        names = [item.partition("=")[0] for item in cell.split(",")]
        return 0 if len(names) == len(set(names)) else _MISFIT
    return 0


def _fit_separated(layout: Layout, separator: str, row: str) -> list[str] | None:
    count = len(layout.fields)
    if '"' in row and len(separator) == 1:
        cells = split_quoted(row, separator)
        if len(cells) == count and None not in map(partial(_misfit, layout), layout.fields, cells):
            return cells
    spans, start = [], 0
    for piece in row.split(separator):
        spans.append((start, start + len(piece)))
        start += len(piece) + len(separator)
    return _search(layout, row, spans) if len(spans) >= count else None


def _walk_ruled(layout: Layout, row: str, encoding: str) -> list[str] | None:
    """A number that is too wide for its column pushes the rest of the row to the right."""
    data = row.replace("\ufffd", "?").encode(encoding, "replace")
    cells, start, shift = [], 0, 0
    for _, end in layout.spans:
        stop = data.find(b" ", end + shift)
        stop = max(len(data), end + shift) if stop < 0 else stop
        cells.append((data[start:stop].decode(errors="replace") if encoding == "utf-8" else row[start:stop]).strip())
        start, shift = stop, stop - end
    return None if data[start:].strip() else cells


def _search(layout: Layout, row: str, pieces: Sequence[Span]) -> list[str] | None:
    """The cheapest way to assign the pieces to the columns, in order."""
    if len(pieces) > len(layout.fields) + MOST_EXTRA_PIECES:
        return None
    shapes = [columns.SHAPES[field] for field in layout.required if field != "start"]
    if not all(any(shape.fits(row[start:end].strip()) for start, end in pieces) for shape in shapes):
        return None
    queue: list[tuple[float, int, int, tuple[str, ...]]] = [(0, 0, 0, ())]
    settled, tries = set(), 0
    while queue and tries < MOST_TRIES:
        cost, _, used, cells = heapq.heappop(queue)
        column = len(cells)
        if column == len(layout.fields):
            return list(cells)
        if (column, used) in settled:
            continue
        settled.add((column, used))
        for taken, price in _choices(layout, pieces, column, used):
            tries += 1
            cell = row[pieces[used][0] : pieces[used + taken - 1][1]].strip() if taken else ""
            if (misfit := _misfit(layout, layout.fields[column], cell)) is not None:
                heapq.heappush(queue, (cost + price + misfit, -column, used + taken, (*cells, cell)))
    return None


def _choices(layout: Layout, pieces: Sequence[Span], column: int, used: int) -> Iterator[tuple[int, float]]:
    """How many pieces the column may take, and at what price."""
    field, left, columns_left = layout.fields[column], len(pieces) - used, len(layout.fields) - column - 1
    is_text = FIELDS[field].is_free_text or field == "nodes_or_reason"
    if layout.separator:
        can_hold_more = is_text or (FIELDS[field].is_list and layout.separator == ",")
        fewest, most = 1, left - columns_left if can_hold_more else 1
    else:
        fewest, most = 0, left if is_text else min(left, _MOST_WORDS_IN_VALUE if field in columns.SHAPES else 1)
    for taken in range(fewest if columns_left else max(left, fewest), most + 1):
        if taken == 0:
            yield 0, 0.9 if FIELDS[field].is_blank_on_steps else 1
        elif layout.separator:
            # A list of resources or hosts is known by its shape, so it claims a piece before free text does.
            yield taken, 0 if field in columns.SHAPES else (taken - 1) * (0.01 if field == "name" else 0.02)
        else:
            span = pieces[used][0], pieces[used + taken - 1][1]
            yield taken, 0.01 * (taken - 1) + (_distance(span, layout.spans[column]) if layout.spans else 0)


def _distance(cell: Span, column: Span) -> float:
    if cell[0] == column[0] or cell[1] == column[1]:
        return 0
    return 0.1 if cell[0] < column[1] and column[0] < cell[1] else 0.5
