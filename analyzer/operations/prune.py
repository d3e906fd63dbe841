"""Drops old history, from the tables and from the bytes of the file."""

import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from analyzer import periods
from analyzer.deriving import slices
from analyzer.operations import opening
from analyzer.operations.retention import count_jobs, remove_old_facts
from analyzer.store import database, schema, statements
from analyzer.store.engine import Connection


@dataclass(frozen=True)
class Pruned:
    cutoff: datetime
    jobs_removed: int
    jobs_left: int


def prune(path: Path, before: str) -> Pruned:
    path = database.existing(path)
    with opening.writing(path, erasing=True) as db:
        cutoff = periods.parse_time(before, "--before", statements.cluster_timezone(db))
        jobs = count_jobs(db)
        if remove_old_facts(db, cutoff):
            # Deriving alone would leave old rows that belong to no job, such as node incidents.
            schema.reset_derived(db)
            slices.derive_all(db)
        _forget_vanished_files(db, cutoff)
        statements.set_setting(
            db, "pruned_before", min(cutoff, periods.now(statements.cluster_timezone(db))).isoformat()
        )
        left = count_jobs(db)
    return Pruned(cutoff, jobs - left, left)


def _forget_vanished_files(db: Connection, cutoff: datetime) -> None:
    """A path can name a person, so a pruned file's is kept only while the file exists and could be read again."""
    query = "select file_id, path from facts.files where note = 'pruned' or (kind is null and modified_time < ?)"
    gone = [file_id for file_id, path in db.execute(query, [cutoff]).fetchall() if not os.path.lexists(path)]
    db.execute("delete from facts.files where file_id in (select unnest(?::integer[]))", [gone])
