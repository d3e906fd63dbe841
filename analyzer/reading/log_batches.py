"""Logs in batches, and the storing of those lines that the database does not hold yet."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from analyzer import database
from analyzer.reading.catalogue import OVERLAP_CHARACTERS, Pending, StoredFile
from analyzer.reading.logs import read_log_lines
from analyzer.reading.text import Chunk, batch_chunks, line_frame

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


@dataclass(frozen=True)
class LogBatch:
    chunks: list[Chunk]  # with the stored lines just before them, among which equal lines are numbered
    files: pl.DataFrame  # in the chunks' order, each with its first new line and any unfinished one

    def read(self, timezone: str) -> pl.DataFrame:
        lines = line_frame(self.chunks)
        lines = lines.hstack(self.files.select(pl.exclude("file_id").gather(lines["file_id"].rle_id())))
        new = read_log_lines(lines, timezone).filter(pl.col("line_no") >= pl.col("first_new"))
        return new.with_columns(is_unfinished=pl.col("line_no").eq_missing(pl.col("unfinished")))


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
            unfinished[chunk.file_id] = None if is_finished else chunk.first_line_no + chunk.text.count("\n")
        before[batch[-1].file_id] = batch[-1].text[-OVERLAP_CHARACTERS:]
        described = describe_files([rows[file_id] for file_id in first_new]).with_columns(
            first_new=pl.Series(first_new.values()), unfinished=pl.Series(unfinished.values(), dtype=pl.Int64)
        )
        yield LogBatch(widened, described)


def store_log_lines(db: database.Connection, lines: pl.DataFrame) -> None:
    kept = lines.filter("is_kept").select(db.table("facts.log_lines").columns)
    if kept.is_empty():
        return
    plain_time = pl.col("time").filter(pl.col("stamp").is_null())
    bounds = kept.select(
        sources=pl.col("source").unique().implode(),
        nodes=pl.col("node").unique().implode(),
        first_time=plain_time.min(),
        last_time=plain_time.max(),
        first_stamp=pl.col("stamp").min(),
        last_stamp=pl.col("stamp").max(),
        has_timeless=plain_time.has_nulls(),
    )
    database.run(db, "ingest/nearby_lines", **bounds.row(0, named=True))
    if not db.execute("from nearby_lines limit 1").fetchall():
        database.append(db, "facts.log_lines", kept)
        return
    if db.execute("from nearby_lines where node is null and source != 'slurmctld' limit 1").fetchall():
        database.run(database.with_incoming(db, kept), "ingest/replace_nodeless_lines")
    database.run(database.with_incoming(db, kept), "ingest/add_log_lines")
