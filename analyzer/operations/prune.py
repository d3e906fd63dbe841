"""Drops old history, from the tables and from the bytes of the file."""

import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from analyzer import periods
from analyzer.deriving import slices
from analyzer.operations import opening
from analyzer.store import database, schema, statements
from analyzer.store.engine import Connection

_REMOVALS = (
    "30_log_lines",
    "31_job_records",
    "32_node_records",
    "32_queue_settings",
    "33_output_lines",
    "34_output_files",
)


@dataclass(frozen=True)
class Pruned:
    cutoff: datetime
    jobs_removed: int
    jobs_left: int


def prune(path: Path, before: str) -> Pruned:
    path = database.existing(path)
    with opening.writing(path, erasing=True) as db:
        cutoff = periods.parse_time(before, "--before", _zone(db))
        jobs = _count_jobs(db)
        if _remove_facts(db, cutoff):
            # Deriving alone would leave old rows that belong to no job, such as node incidents.
            schema.reset_derived(db)
            slices.derive_all(db)
        _forget_vanished_files(db, cutoff)
        statements.set_setting(db, "pruned_before", min(cutoff, periods.now(_zone(db))).isoformat())
        left = _count_jobs(db)
    return Pruned(cutoff, jobs - left, left)


def keep_pruned_out(db: Connection, load_id: int) -> str | None:
    """Removes what an ingest brought back from before the last prune, and says so."""
    if not (mark := statements.setting(db, "pruned_before")):
        return None
    cutoff = datetime.fromisoformat(mark)
    if not (statements.rows(db, "prune/has_old_facts", load_id=load_id, cutoff=cutoff) and _remove_facts(db, cutoff)):
        return None
    jobs = _count_jobs(db)
    slices.derive_all(db)
    return f"left out what is older than the last prune, {cutoff} (jobs: {jobs - _count_jobs(db):,})"


def _remove_facts(db: Connection, cutoff: datetime) -> int:
    for name in ("10_job_numbers", "20_anchors"):
        statements.run(db, f"prune/{name}", cutoff=cutoff, now=periods.now(_zone(db)))
    removed = sum(statements.run(db, f"prune/{name}", cutoff=cutoff).fetchall()[0][0] for name in _REMOVALS)
    statements.run(db, "prune/35_requests")
    return int(removed)


def _forget_vanished_files(db: Connection, cutoff: datetime) -> None:
    """A path can name a person, so a pruned file's is kept only while the file exists and could be read again."""
    query = "select file_id, path from facts.files where note = 'pruned' or (kind is null and modified_time < ?)"
    gone = [file_id for file_id, path in db.execute(query, [cutoff]).fetchall() if not os.path.lexists(path)]
    db.execute("delete from facts.files where file_id in (select unnest(?::integer[]))", [gone])


def _zone(db: Connection) -> str:
    return statements.cluster_timezone(db)


def _count_jobs(db: Connection) -> int:
    return int(db.execute("select count(*) from jobs").fetchall()[0][0])
