"""Runs each kind of file through its reader and stores the facts."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, groupby
from typing import TypeVar

import polars as pl

from analyzer import database
from analyzer.errors import InputError
from analyzer.reading.catalogue import OVERLAP_CHARACTERS, Pending
from analyzer.reading.clusters import Clusters
from analyzer.reading.logs import read_log_lines, split_transcript
from analyzer.reading.options import LISTING_KINDS, LOG_KINDS, ReadOptions
from analyzer.reading.results import read_results
from analyzer.reading.tables import TableBatch, TableOptions, read_tables
from analyzer.reading.text import Chunk, batch_chunks, line_frame

_In, _Out = TypeVar("_In"), TypeVar("_Out")
_FILE_FIELDS = {"file_id": pl.Int32, "cluster_id": pl.Int16, "kind": pl.String, "node": pl.String}
_NO_PART = {"part": pl.lit(0, pl.Int32), "part_job_id": pl.lit(None, pl.String), "part_attempt": pl.lit(None, pl.Int32)}


def table_options(options: ReadOptions, timezone: str, modified: datetime) -> TableOptions:
    columns = tuple(options.columns.split(",")) if options.columns else None
    return TableOptions(timezone=timezone, modified=modified, kind=options.kind, columns=columns)


@dataclass
class Loader:
    db: database.Connection
    files: dict[int, Pending]
    options: ReadOptions
    timezone: str
    clusters: Clusters
    on_file: Callable[[Pending], None]
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def load(self) -> None:
        waiting = sorted(
            (file for file in self.files.values() if file.needs_reading), key=lambda file: file.row.kind or ""
        )
        for kind, group in groupby(waiting, lambda file: file.row.kind):
            files = list(group)
            if kind in LOG_KINDS:
                self._load_logs(files)
            elif kind in LISTING_KINDS:
                self._load_output(frame for file in files for frame in self._load_listing(file))
            elif kind == "results":
                for file in files:
                    self._load_results(file)
            elif kind == "job_output":
                batches = batch_chunks(chunk for file in files for chunk in self._chunks(file))
                self._load_output(line_frame(batch).with_columns(**_NO_PART) for batch in batches)

    def _chunks(self, file: Pending) -> Iterator[Chunk]:
        self.on_file(file)
        try:
            yield from file.chunks(self.options)
        except InputError as error:
            self._fail(file, error)

    def _fail(self, file: Pending, error: InputError) -> None:
        """What was read stays. With no size on record, the next ingest tries the file again."""
        self.problems.append(f"{file.row.path}: {error}")
        file.row.note, file.row.size_bytes = str(error), None

    def _load_logs(self, files: list[Pending]) -> None:
        for file in files:
            if file.row.lines > file.row.read_lines:
                for half in database.rows(self.db, "ingest/forget_unfinished", file_id=file.row.file_id):
                    self.db.execute("insert into touched values (?, ?)", [half["cluster_id"], half["job"]])
                    file.row.recognised -= half["rule"] is not None
                file.row.lines = file.row.read_lines
        for lines in _in_background(self._read_log_batch, self._log_batches(files)):
            self._count(lines, is_whole_file=True)
            self._store_log_lines(lines)

    def _log_batches(self, files: list[Pending]) -> Iterator[tuple[list[Chunk], pl.DataFrame]]:
        """Each batch with the lines just before it, and a frame that describes its files."""
        before = {file.row.file_id: file.overlap for file in files if file.overlap}
        for batch in batch_chunks(chunk for file in files for chunk in self._chunks(file)):
            chunks, bounds = [], {}
            for chunk in batch:
                if overlap := before.pop(chunk.file_id, ""):
                    whole = overlap.partition("\n")[2] if len(overlap) >= OVERLAP_CHARACTERS else overlap
                    chunks += [Chunk(chunk.file_id, chunk.first_line_no - whole.count("\n"), whole)] if whole else []
                chunks.append(chunk)
                first, _ = bounds.get(chunk.file_id, (chunk.first_line_no, None))
                unfinished = None if chunk.text.endswith("\n") else chunk.first_line_no + chunk.text.count("\n")
                bounds[chunk.file_id] = first, unfinished
            before[batch[-1].file_id] = batch[-1].text[-OVERLAP_CHARACTERS:]
            schema = {"first_new": pl.Int64, "unfinished": pl.Int64}
            yield chunks, self._describe(bounds).hstack(pl.DataFrame(list(bounds.values()), schema, orient="row"))

    def _read_log_batch(self, batch: tuple[list[Chunk], pl.DataFrame]) -> pl.DataFrame:
        chunks, files = batch
        lines = line_frame(chunks)
        lines = lines.hstack(files.select(pl.exclude("file_id").gather(lines["file_id"].rle_id())))
        new = read_log_lines(lines, self.timezone).filter(pl.col("line_no") >= pl.col("first_new"))
        return new.with_columns(is_unfinished=pl.col("line_no").eq_missing(pl.col("unfinished")))

    def _describe(self, file_ids: Iterable[int]) -> pl.DataFrame:
        rows = [self.files[file_id].row for file_id in file_ids]
        schema = {**_FILE_FIELDS, "load_id": pl.Int32, "modified_time": pl.Datetime("us")}
        return pl.DataFrame({name: [getattr(row, name) for row in rows] for name in schema}, schema)

    def _store_log_lines(self, lines: pl.DataFrame) -> None:
        kept = lines.filter("is_kept").select(self.db.table("facts.log_lines").columns)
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
        database.run(self.db, "ingest/nearby_lines", **bounds.row(0, named=True))
        if self.db.execute("from nearby_lines where node is null and source != 'slurmctld' limit 1").fetchall():
            database.run(database.with_incoming(self.db, kept), "ingest/replace_nodeless_lines")
        database.run(database.with_incoming(self.db, kept), "ingest/add_log_lines")

    def _count(self, lines: pl.DataFrame, *, is_whole_file: bool) -> None:
        counts = lines.group_by("file_id").agg(
            pl.len(),
            pl.col("rule").count(),
            pl.col("year_is_guessed").any(),
            first=pl.col("time").min(),
            last=pl.col("time").max(),
        )
        for file_id, total, recognised, year_is_guessed, first, last in counts.iter_rows():
            row = self.files[file_id].row
            row.lines += total if is_whole_file else 0
            row.recognised += recognised
            row.year_is_guessed |= year_is_guessed
            self._cover(file_id, first, last)

    def _cover(self, file_id: int, *times: datetime | None) -> None:
        row = self.files[file_id].row
        known = [time for time in (row.first_time, row.last_time, *times) if time]
        row.first_time, row.last_time = min(known, default=None), max(known, default=None)

    def _load_listing(self, file: Pending) -> Iterator[pl.DataFrame]:
        """Stores a file's records and pasted log lines, and passes on what is left as job output."""
        row = file.row
        try:
            batches = read_tables(self._chunks(file), table_options(self.options, self.timezone, row.modified_time))
            for batch in _ahead(batches):
                self._store_records(file, batch)
                row.lines += batch.lines
                row.recognised += batch.recognised
                self._warn(file, batch.problems)
                if not batch.leftovers.is_empty():
                    rest = batch.leftovers.join(self._describe([row.file_id]), how="cross", maintain_order="left")
                    log_lines, is_output = split_transcript(rest.with_columns(kind=pl.lit("transcript")), self.timezone)
                    self._count(log_lines, is_whole_file=False)
                    self._store_log_lines(log_lines.with_columns(is_unfinished=False))
                    if is_output.any():
                        yield rest.filter(is_output).select("file_id", "line_no", "text", *_NO_PART)
        except InputError as error:
            self._fail(file, error)

    def _store_records(self, file: Pending, batch: TableBatch) -> None:
        row = file.row
        for name, records in (("ingest/add_job_records", batch.jobs), ("ingest/add_node_records", batch.nodes)):
            if records.is_empty():
                continue
            named = [] if self.options.cluster else sorted(records["cluster"].drop_nulls().unique())
            ids = {name: self.clusters.id_of(name) for name in named}
            cluster_id = pl.col("cluster").replace_strict(ids, default=row.cluster_id, return_dtype=pl.Int16)
            added = records.with_columns(file_id=row.file_id, load_id=row.load_id, cluster_id=cluster_id).drop(
                "cluster"
            )
            first, last = added.select(pl.col("start_time").min(), pl.col("end_time").max()).row(0)
            self._cover(row.file_id, first, last)
            database.run(database.with_incoming(self.db, added), name)

    def _load_output(self, frames: Iterable[pl.DataFrame]) -> None:
        remaining = iter(frames)
        if (first := next(remaining, None)) is None:
            return
        # The grammars for job output take a while to build, and most ingests of logs need none.
        from analyzer.reading.output import keep_output
        from analyzer.site import site_rules
        from grammars.output import RULES

        for batch in keep_output(chain([first], remaining), [*site_rules(), *RULES]):
            database.append(self.db, "facts.output_lines", batch.lines)
            for file_id, lines, recognised in batch.counts.iter_rows():
                row = self.files[file_id].row
                row.lines += lines if row.kind == "job_output" else 0
                row.recognised += recognised

    def _load_results(self, file: Pending) -> None:
        for batch in read_results(self._chunks(file)):
            database.append(self.db, "facts.requests", batch.requests)
            file.row.lines += batch.lines
            file.row.recognised += batch.recognised
            self._warn(file, batch.problems)

    def _warn(self, file: Pending, problems: list[str]) -> None:
        if problems:
            self.warnings += [f"{file.row.path}: {problem}" for problem in problems]
            file.row.note = "; ".join(filter(None, [file.row.note, *problems]))


def _in_background(work: Callable[[_In], _Out], items: Iterable[_In]) -> Iterator[_Out]:
    """In order, a little ahead of the caller: DuckDB stores one batch while Polars reads the next."""
    with ThreadPoolExecutor(2) as pool:
        running: deque[Future[_Out]] = deque()
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > 2:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _ahead(items: Iterator[_Out]) -> Iterator[_Out]:
    """Makes the next item while the caller works on this one."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item
