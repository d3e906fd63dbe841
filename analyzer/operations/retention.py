"""Removes the facts from before a date: at a prune, and again when an ingest brings them back."""

from datetime import datetime

from analyzer import periods
from analyzer.deriving import slices
from analyzer.store import statements
from analyzer.store.engine import Connection

_REMOVALS = (
    "30_log_lines",
    "31_job_records",
    "32_node_records",
    "32_queue_settings",
    "33_output_lines",
    "34_output_files",
)


def keep_pruned_out(db: Connection, load_id: int) -> str | None:
    """Removes what an ingest brought back from before the last prune, and says so."""
    if not (mark := statements.setting(db, "pruned_before")):
        return None
    cutoff = datetime.fromisoformat(mark)
    if not (
        statements.rows(db, "prune/has_old_facts", load_id=load_id, cutoff=cutoff) and remove_old_facts(db, cutoff)
    ):
        return None
    jobs = count_jobs(db)
    slices.derive_all(db)
    return f"left out what is older than the last prune, {cutoff} (jobs: {jobs - count_jobs(db):,})"


def remove_old_facts(db: Connection, cutoff: datetime) -> int:
    for name in ("10_job_numbers", "20_anchors"):
        statements.run(db, f"prune/{name}", cutoff=cutoff, now=periods.now(statements.cluster_timezone(db)))
    removed = sum(statements.run(db, f"prune/{name}", cutoff=cutoff).fetchall()[0][0] for name in _REMOVALS)
    statements.run(db, "prune/35_requests")
    return int(removed)


def count_jobs(db: Connection) -> int:
    return int(db.execute("select count(*) from jobs").fetchall()[0][0])
