"""Cuts a table's lines into cells: regular rows in Polars, the others one by one."""

from dataclasses import dataclass

import polars as pl

from analyzer.reading.listings.batch import Reading
from analyzer.reading.listings.fitting import fit_row, split_quoted
from analyzer.reading.listings.layout import Layout
from grammars.listings import columns, lines, values
from grammars.listings.fields import FIELDS

MOST_LINES_IN_ROW = 2000
_MOST_FAILURES = 100
_TEXT = pl.col("text")
_HIDDEN = "\x1f"


@dataclass(frozen=True)
class Rows:
    cells: pl.DataFrame  # line_no and a text column for each field
    strays: list[int]  # lines that are not the table's
    torn: int  # lines that are the table's but cannot be read


def read_rows(layout: Layout, table: pl.DataFrame, reading: Reading) -> Rows:
    """`table` has line_no and text."""
    cut = _cut_separated if layout.separator else _cut_ruled if layout.is_ruled else _cut_spaced
    cells = cut(layout, table)
    regular = cells.select(pl.col("fits") & _has_required_cells(layout)).to_series().fill_null(False)
    cells = cells.select("line_no", *layout.kept)
    if regular.all():
        return Rows(cells, [], 0)
    others = table.filter(~regular).filter(~_TEXT.str.contains(lines.FILLER.whole) | _could_end_row(layout))
    mended, unplaced = _mend(layout, others.rows())
    schema = {"line_no": pl.Int64, **dict.fromkeys(layout.kept, pl.String)}
    cells = pl.concat([cells.filter(regular), pl.DataFrame(mended, schema, orient="row")]).sort("line_no")
    strays, torn = [], 0
    row_lines = set(cells["line_no"]) if FIELDS[layout.fields[-1]].may_be_script else set()
    last_row = max(row_lines, default=0)
    for line_no, text in unplaced:
        if lines.FILLER.fits(text):
            continue
        if _is_torn(layout, text):
            reading.report("rows that do not fit their table's columns", 1, line_no)
            torn += 1
        elif line_no < last_row or line_no - 1 in row_lines:
            row_lines.add(line_no)  # the rest of a last cell that holds line breaks
        else:
            strays.append(line_no)
    return Rows(cells, strays, torn)


def _could_end_row(layout: Layout) -> pl.Expr:
    """After a line break in a cell, a row's remaining cells may all be empty."""
    return _TEXT.str.contains(layout.separator, literal=True) if layout.separator else pl.lit(False)


def _cut_separated(layout: Layout, table: pl.DataFrame) -> pl.DataFrame:
    separator, count, texts = layout.separator or "", len(layout.fields), table["text"]
    is_spreadsheet = separator in (",", ";", "\t")
    if is_spreadsheet:
        texts = _hide_inner_separators(texts, separator)
    pieces = texts.str.split_exact(separator, count).struct.unnest().get_columns()
    cells = pl.DataFrame({field: pieces[at] for field, at in layout.kept.items()})
    if is_spreadsheet:
        cells = cells.select(pl.all().str.replace_all(_HIDDEN, separator, literal=True))
    mark = pl.escape_regex(separator)
    is_padded = texts.str.contains(f" {mark}|{mark} ").any()
    padded = [field for field, at in layout.kept.items() if is_padded or at in (0, count - 1)]
    fits = pieces[count - 1].is_not_null() & pieces[count].is_null()
    return cells.with_columns(pl.col(padded).str.strip_chars(), line_no=table["line_no"], fits=fits)


def _hide_inner_separators(texts: pl.Series, separator: str) -> pl.Series:
    """Those in quoted cells, and the commas in lists of resources, which nearly every row has."""
    quoted = texts.str.contains('"', literal=True).arg_true()
    rows = (split_quoted(text, separator) for text in texts.gather(quoted))
    unquoted = [separator.join(cell.replace(separator, _HIDDEN) for cell in cells) for cells in rows]
    if separator == ",":
        texts = texts.str.replace_all(values.BEFORE_RESOURCE.compiled.pattern, _HIDDEN + "${name_0}")
        texts = texts.str.replace_all(f"((?:^|,)[^,={_HIDDEN}]*){_HIDDEN}", "${1},")
    return texts.clone().scatter(quoted, unquoted) if unquoted else texts


def _cut_ruled(layout: Layout, table: pl.DataFrame) -> pl.DataFrame:
    ends = [end for _, end in layout.spans]
    starts = [0, *(end + 1 for end in ends[:-1])]
    # Anything but ASCII is left to the slow path, since widths count bytes.
    grid = " ".join(f"[ -~]{{{end - start}}}" for start, end in zip(starts, ends, strict=True))
    cells = {
        field: _TEXT.str.slice(starts[at], ends[at] - starts[at]).str.strip_chars() for field, at in layout.kept.items()
    }
    cut = table.select("line_no", fits=_TEXT.str.pad_end(ends[-1]).str.contains(f"^{grid} *$"), **cells)
    # A line that lost its spaces can fall on the grid by chance.
    return cut.with_columns(pl.col("fits") & _all_hold([field for field in ("exit", "cpus") if field in cells]))


def _cut_spaced(layout: Layout, table: pl.DataFrame) -> pl.DataFrame:
    words = _TEXT.str.extract_all(lines.TOKEN.compiled.pattern)
    cells = {field: _TEXT.list.get(at, null_on_oob=True) for field, at in layout.kept.items()}
    fits = _TEXT.list.len() == len(layout.fields)
    if layout.source == "sacct":
        # A row with a blank cell and a space in its name has the right number of words, so check their places too.
        under_names = (
            table["text"].str.slice(start, end - start).str.strip_chars() != "" for start, end in layout.spans
        )
        fits = pl.all_horizontal(fits, *under_names)
    cut = table.with_columns(words).select("line_no", fits=fits, **cells)
    return cut.with_columns(pl.col("fits") & _all_hold(list(cells)))


def _all_hold(fields: list[str]) -> pl.Expr:
    checks = [
        pl.col(field).str.contains(columns.SHAPES[field].whole) | pl.col(field).is_in(values.BLANKS + values.NO_LIMITS)
        for field in fields
        if field in columns.SHAPES
    ]
    return pl.all_horizontal(True, *checks)


def _has_required_cells(layout: Layout) -> pl.Expr:
    return pl.all_horizontal(
        True, *(pl.col(field).str.contains(columns.SHAPES[field].whole) for field in layout.required)
    )


def _mend(layout: Layout, others: list[tuple[int, str]]) -> tuple[list[tuple[int | str, ...]], list[tuple[int, str]]]:
    mended: list[tuple[int | str, ...]] = []
    unplaced: list[tuple[int, str]] = []
    at, kept = 0, list(layout.kept.values())
    while at < len(others):
        line_no, text = others[at]
        # What follows a table in a job's output can be long, and is mostly not worth trying.
        is_worth_trying = len(unplaced) < len(mended) + _MOST_FAILURES
        cells, taken = fit_row(layout, text) if is_worth_trying or lines.BARE_ROW.fits(text) else None, 1
        if cells is None and is_worth_trying and layout.separator and layout.separator in text:
            cells, taken = _join_lines(layout, layout.separator, others, at)
        if cells is None:
            unplaced.append(others[at])
        else:
            mended.append((line_no, *(cells[position] for position in kept)))
        at += taken
    return mended, unplaced


def _join_lines(layout: Layout, separator: str, others: list[tuple[int, str]], at: int) -> tuple[list[str] | None, int]:
    """A row that line breaks in a cell of free text have spread over several lines, and how many they are."""
    first_line_no, text = others[at]
    gaps, attempts = text.count(separator), 0
    if gaps >= len(layout.fields) or not any(FIELDS[field].is_free_text for field in layout.fields[: gaps + 1]):
        return None, 1
    for taken in range(2, min(MOST_LINES_IN_ROW, len(others) - at) + 1):
        line_no, line = others[at + taken - 1]
        if line_no - first_line_no > MOST_LINES_IN_ROW or attempts > 3 or _starts_row(layout, line):
            break
        text, gaps = f"{text}\n{line}", gaps + line.count(separator)
        if gaps >= len(layout.fields) - 1 and separator in line:
            attempts += 1
            cells = fit_row(layout, text)
            pairs = zip(layout.fields, cells or (), strict=False)
            if cells and all("\n" not in cell or FIELDS[field].is_free_text for field, cell in pairs):
                return cells, taken
    return None, 1


def _starts_row(layout: Layout, text: str) -> bool:
    first = text.split(layout.separator, 1)[:1]
    is_id_first = layout.fields[0] in ("id", "raw_id")
    return is_id_first and any(values.JOB_ID.fits(cell.strip(' "')) and cell != text for cell in first)


def _is_torn(layout: Layout, text: str) -> bool:
    if layout.separator:
        return _starts_row(layout, text) or text.count(layout.separator) >= max(2, len(layout.fields) // 2)
    return lines.BARE_ROW.fits(text)
