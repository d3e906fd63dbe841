"""Gathers what the database knows of some jobs into explanations."""

from collections.abc import Sequence
from typing import Any

import queries
from analyzer.errors import SwhyError
from analyzer.store import statements
from analyzer.store.engine import Connection
from reports.explanation import Advice, Explanation, TimelineEntry

TIMELINE_LINES = 8


def explain_jobs(db: Connection, job_keys: Sequence[str]) -> list[Explanation]:
    """In the order of the keys. Many jobs cost little more than one."""
    keys = list(job_keys)
    first, *others = queries.sql_names("explain/notes")
    statements.run(db, first, job_keys=keys)
    statements.run_each(db, others)
    found = {job["job_key"]: Explanation(job) for job in statements.rows(db, "explain/jobs")}
    if statements.has_rows(db, "subject_files"):
        for row in statements.rows(db, "explain/inference", job_keys=keys):
            found[row["job_key"]].notes.append(row["note"])
    for row in statements.rows(db, "explain/ordered_notes"):
        explanation = found[row["job_key"]]
        if row["section"] == "do":
            explanation.advice.append(Advice(row["note"], row["command"]))
        else:
            (explanation.notes if row["section"] == "why" else explanation.also).append(row["note"])
    for row in statements.rows(db, "explain/timeline", most=TIMELINE_LINES):
        found[row.pop("job_key")].timeline.append(TimelineEntry(**row))
    return [found[key] for key in keys if key in found]


def find_jobs(db: Connection, job_id: str, cluster: str | None = None) -> tuple[list[dict[str, Any]], int]:
    """The job, or an array's tasks; and how many older jobs had the same id."""
    matches = statements.rows(db, "explain/find", job_id=job_id, cluster=cluster)
    if not matches:
        ((count, first, last),) = db.execute(
            "select count(*), min(last_time)::date, max(last_time)::date from jobs"
        ).fetchall()
        period = f" from {first} to {last}" if first else ""
        raise SwhyError(f"there is no job {job_id} among the {count:,} known{period}")
    clusters = sorted({str(match["cluster"]) for match in matches})
    if len(clusters) > 1:
        raise SwhyError(f"several clusters have a job {job_id} ({', '.join(clusters)}); say which with --cluster")
    latest = {match["job_id"]: match for match in matches}
    return list(latest.values()), len(matches) - len(latest)
