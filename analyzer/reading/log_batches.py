"""Logs in batches, and the storing of those lines that the database does not hold yet."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from analyzer.reading.catalogue import OVERLAP_CHARACTERS, Pending, StoredFile
from analyzer.reading.logs import read_log_lines
from analyzer.reading.text import Chunk, batch_chunks, line_frame
from analyzer.store import statements
from analyzer.store.engine import Connection
from grammars.schedulers import NODE_SOURCES

# A message's later lines take their time from its first.
_LONGEST_MESSAGE_LINES = 200
_IS_NEW = pl.col("line_no") >= pl.col("first_new")
_FILE_SCHEMA = pl.Schema(
    [
        ("file_id", pl.Int32),
        ("load_id", pl.Int32),
        ("cluster_id", pl.Int16),
        ("kind", pl.String),
        ("node", pl.String),
        ("modified_time", pl.Datetime("us")),
    ]
)


def describe_files(rows: list[StoredFile]) -> pl.DataFrame:
    """What each line needs to know of its file."""
    return pl.DataFrame({name: [getattr(row, name) for row in rows] for name in _FILE_SCHEMA}, _FILE_SCHEMA)


class LogLines:
    """Lines that are ready to be stored, so that the thread that holds the database has nothing else to do."""

    def __init__(self, lines: pl.DataFrame) -> None:
        self.counts = lines.group_by("file_id").agg(
            pl.len(),
            pl.col("rule").count(),
            pl.col("year_is_guessed").any(),
            first=pl.col("time").min(),
            last=pl.col("time").max(),
        )
        self.misdated = lines.filter("is_misdated").group_by("file_id").agg(pl.len(), pl.col("line_no").min())
        self.kept = lines.filter("is_kept")
        plain_time = pl.col("time").filter(pl.col("stamp").is_null())
        self.bounds = self.kept.select(
            sources=pl.col("source").unique().implode(),
            nodes=pl.col("node").unique().implode(),
            first_time=plain_time.min(),
            last_time=plain_time.max(),
            first_stamp=pl.col("stamp").min(),
            last_stamp=pl.col("stamp").max(),
            has_timeless=plain_time.has_nulls(),
        ).row(0, named=True)


@dataclass(frozen=True)
class LogBatch:
    chunks: list[Chunk]  # with the stored lines just before them, so that repeats of those get the next number
    files: pl.DataFrame  # in the chunks' order, each with its first new line and any unfinished one

    def read(self, timezone: str) -> LogLines:
        lines = line_frame(self.chunks)
        lines = lines.hstack(self.files.select(pl.exclude("file_id").gather(lines["file_id"].rle_id())))
        new = read_log_lines(_without_needless_overlap(lines), timezone).filter(_IS_NEW)
        return LogLines(new.with_columns(is_unfinished=pl.col("line_no").eq_missing(pl.col("unfinished"))))


def _without_needless_overlap(lines: pl.DataFrame) -> pl.DataFrame:
    """Drops stored lines that were read only to number repeats, up to the first that a new line repeats."""
    new_texts = lines.select(pl.col("text").filter(_IS_NEW)).to_series()
    if 2 * len(new_texts) > len(lines):
        return lines
    first_repeated = pl.col("line_no").filter(pl.col("text").is_in(new_texts.implode())).min().over("file_id")
    return lines.filter(pl.col("line_no") >= first_repeated - _LONGEST_MESSAGE_LINES)


def log_batches(files: list[Pending], chunks: Iterable[Chunk]) -> Iterator[LogBatch]:
    rows = {file.row.file_id: file.row for file in files}
    before = {file.row.file_id: file.overlap for file in files}
    for batch in batch_chunks(chunks):
        widened: list[Chunk] = []
        first_new: dict[int, int] = {}
        unfinished: dict[int, int | None] = {}
        for chunk in batch:
            overlap = before.pop(chunk.file_id, "")
            if whole_lines := overlap.partition("\n")[2] if len(overlap) >= OVERLAP_CHARACTERS else overlap:
                widened.append(Chunk(chunk.file_id, chunk.first_line_no - whole_lines.count("\n"), whole_lines))
            widened.append(chunk)
            first_new.setdefault(chunk.file_id, chunk.first_line_no)
            is_finished = chunk.text.endswith("\n")
            unfinished[chunk.file_id] = None if is_finished else chunk.first_line_no + chunk.line_ends
        before[batch[-1].file_id] = batch[-1].text[-OVERLAP_CHARACTERS:]
        described = describe_files([rows[file_id] for file_id in first_new]).with_columns(
            first_new=pl.Series(first_new.values()), unfinished=pl.Series(unfinished.values(), dtype=pl.Int64)
        )
        yield LogBatch(widened, described)


def store_log_lines(db: Connection, lines: LogLines) -> None:
    if lines.kept.is_empty():
        return
    kept = lines.kept.select(db.table("facts.log_lines").columns)
    statements.run(db, "ingest/nearby_lines", **lines.bounds)
    if not statements.has_rows(db, "nearby_lines"):
        statements.append(db, "facts.log_lines", kept)
        return
    if statements.has_rows(db, f"nearby_lines where node is null and source in {NODE_SOURCES}"):
        statements.run(statements.with_incoming(db, kept), "ingest/replace_nodeless_lines")
    statements.run(statements.with_incoming(db, kept), "ingest/add_log_lines")
