"""Adds files to a database and brings its diagnoses up to date."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

import polars as pl

import queries
from analyzer import database, derive, statements
from analyzer.config import load_config
from analyzer.errors import InputError
from analyzer.pruning import keep_pruned_out
from analyzer.reading import catalogue
from analyzer.reading.catalogue import Pending, StoredFile
from analyzer.reading.clusters import Clusters
from analyzer.reading.discovery import Discovery, Found
from analyzer.reading.loader import Loader, table_options
from analyzer.reading.options import ReadOptions
from analyzer.reading.sniffing import HEAD_CHARACTERS, node_in_path, sniff
from analyzer.site import apply_site_knowledge
from grammars.daemons import NODE_SOURCES

Progress = Callable[[str], None]
_MOST_HELD_CHARACTERS = 100 << 20


@dataclass
class IngestSummary:
    """What one ingest did. With `problems`, something could not be read; all else was loaded."""

    load_id: int = 0  # 0 when nothing was stored
    read: int = 0
    unchanged: int = 0
    skipped: int = 0
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, other: "IngestSummary") -> None:
        self.load_id = self.load_id or other.load_id
        self.read += other.read
        self.unchanged += other.unchanged
        self.skipped += other.skipped
        self.problems += other.problems
        self.warnings += other.warnings


def ingest_paths(
    db: database.Connection,
    paths: Iterable[str | os.PathLike[str]],
    options: ReadOptions | None = None,
    progress: Progress = lambda step: None,
) -> IngestSummary:
    """Works inside the caller's transaction."""
    apply_site_knowledge(db)
    names_before = _cluster_names(db)
    summary = read_paths(db, paths, options or ReadOptions(), progress)
    if summary.load_id:
        progress("Diagnosing")
        # A job's key holds its cluster's name, so all keys change when that name is first learnt.
        if names_before[0] == _cluster_names(db)[0]:
            derive.derive_new(db)
        else:
            derive.derive_all(db)
        summary.warnings += filter(None, [keep_pruned_out(db, summary.load_id)])
    if derive.rules_have_changed(db):
        summary.warnings.append("the rules have changed since older jobs were diagnosed; `swhy rebuild` will help")
    return summary


def read_paths(
    db: database.Connection, paths: Iterable[str | os.PathLike[str]], options: ReadOptions, progress: Progress
) -> IngestSummary:
    """Stores the files' facts and derives nothing."""
    with TemporaryDirectory(prefix="swhy-") as spool:
        progress("Looking for files")
        discovery = Discovery(Path(spool))
        found = list(discovery.find(paths))
        changed = catalogue.changed_files(db, found, options)
        summary = IngestSummary(unchanged=len(found) - len(changed), skipped=discovery.not_files)
        summary.problems += discovery.problems
        if changed:
            _load(db, changed, options, summary, progress)
    return summary


def _cluster_names(db: database.Connection) -> list[tuple[str | None]]:
    return db.execute("select name from facts.clusters order by cluster_id").fetchall()


def _load(
    db: database.Connection, files: list[Found], options: ReadOptions, summary: IngestSummary, progress: Progress
) -> None:
    timezone = options.timezone or statements.cluster_timezone(db)
    clusters = Clusters(db)
    progress(f"Looking into {len(files):,} files")
    pending = _plan(db, files, options, timezone, clusters, summary)
    if not pending:
        summary.load_id = 0
        return
    catalogue.link_to_stored(db, pending, options)
    statements.run(db, "ingest/begin", load_id=summary.load_id)
    forget_facts(db, [file.row.file_id for file in pending if file.replaces_facts])

    by_id = {file.row.file_id: file for file in pending}
    loader = Loader(db, by_id, options, timezone, clusters, lambda file: progress(f"Reading {file.row.path}"))
    loader.load()
    summary.problems += loader.problems
    summary.warnings += loader.warnings
    catalogue.store_files(db, [file.row for file in pending])
    statements.run_each(db, queries.sql_names("ingest/drop"))

    query = "select count(kind), count(*) - count(kind) from facts.files where load_id = ?"
    ((summary.read, skipped),) = db.execute(query, [summary.load_id]).fetchall()
    summary.skipped += skipped


def forget_facts(db: database.Connection, file_ids: list[int]) -> None:
    """Removes what was read from files that are about to be read again."""
    if file_ids:
        statements.run(statements.with_incoming(db, pl.DataFrame({"file_id": file_ids})), "ingest/choose_files")
        statements.run(db, "ingest/forget_facts")


def _plan(
    db: database.Connection,
    files: list[Found],
    options: ReadOptions,
    timezone: str,
    clusters: Clusters,
    summary: IngestSummary,
) -> list[Pending]:
    """A new row for each file, with its kind, node and cluster."""
    query = "select coalesce(max(file_id), 0), coalesce(max(load_id), 0) + 1 from facts.files"
    ((last_id, summary.load_id),) = db.execute(query).fetchall()
    zone, signature = ZoneInfo(timezone), options.signature()
    sniffed: list[tuple[Pending, str | None]] = []
    held = 0
    for file_id, found in enumerate(files, last_id + 1):
        modified = datetime.fromtimestamp(found.modified_ns / 1e9, zone).replace(tzinfo=None)
        try:
            with catalogue.opened(found, options, keep_returns=True) as stream:
                as_written = stream.read(2 * HEAD_CHARACTERS)
            head = as_written.replace("\r\n", "\n").replace("\r", "\n")[:HEAD_CHARACTERS]
            what = sniff(found, head, options, table_options(options, timezone, modified))
        except InputError as error:
            summary.problems.append(f"{found.path}: {error}")
            continue
        node = options.node or (node_in_path(found.path) if what.kind in (*NODE_SOURCES, "transcript") else None)
        row = StoredFile(
            file_id=file_id,
            load_id=summary.load_id,
            cluster_id=0,
            path=found.path,
            kind=what.kind,
            node=node,
            options=signature,
            size_bytes=found.size_bytes,
            modified_ns=found.modified_ns,
            modified_time=modified,
            head_digest=catalogue.head_digest(head),
            note=what.note,
        )
        file = Pending(found, row)
        if what.kind == "job_output" and len(as_written) < HEAD_CHARACTERS and held < _MOST_HELD_CHARACTERS:
            file.whole_text, held = as_written, held + len(as_written)
        sniffed.append((file, options.cluster or what.cluster or load_config().cluster))
    return _with_clusters(sniffed, clusters, summary)


def _with_clusters(
    sniffed: list[tuple[Pending, str | None]], clusters: Clusters, summary: IngestSummary
) -> list[Pending]:
    clusters.note_neighbours((file.row.path, name) for file, name in sniffed if name)
    placed = []
    for file, name in sniffed:
        try:
            if file.row.kind:
                file.row.cluster_id = clusters.id_of(name) if name else clusters.id_for_unnamed(file.row.path)
            placed.append(file)
        except InputError as error:
            summary.problems.append(f"{file.row.path}: {error}")
    return placed
