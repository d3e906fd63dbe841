"""What an ingest read, and what the jobs came to, for a terminal."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from reports.rows import RowFormat, write_rows
from reports.text import count, printable

Row = dict[str, Any]
_OUTLOOKS = {
    "starts": "will start by waiting",
    "needs_action": "need someone to act",
    "never": "will never start",
    "unknown": "wait for a reason that is not known",
}
# Most of a program's output is expected to mean nothing to us.
_FREE_TEXT_KINDS = ("job_output", "transcript", "kernel", "syslog")


def coverage(kinds: Sequence[Row], skipped: Sequence[Row], unchanged: int, not_files: int) -> Iterator[str]:
    if kinds:
        yield f"Read {count(sum(kind['files'] for kind in kinds), 'file')}:"
        rows = [
            (
                kind["kind"],
                kind["files"],
                kind["lines"],
                kind["recognised"],
                None if kind["kind"] in _FREE_TEXT_KINDS else kind["lines"] - kind["recognised"],
            )
            for kind in kinds
        ]
        yield _table(["kind", "files", "lines", "recognised", "not understood"], rows)
    if unchanged:
        yield f"{count(unchanged, 'file')} had not changed."
    for reason in skipped:
        yield printable(f"Skipped {count(reason['files'], 'file')} ({reason['note']}), such as {reason['example']}")
    if not_files:
        yield f"Skipped {not_files:,} that are no files (pipes, devices, broken links)."


def links_left(links: Sequence[str]) -> Iterator[str]:
    if links:
        yield printable(
            f"Left {count(len(links), 'link')} out of the folder, such as {links[0]}. Name a link to have it read."
        )


def totals(causes: Sequence[Row], missing: Sequence[Row]) -> Iterator[str]:
    if not causes:
        return
    failed = _failed(causes)
    counts = [("failed", sum(row["jobs"] for row in failed))]
    cancelled = {"user": "cancelled by their owners", "unknown": "cancelled by someone unknown"}
    counts += [
        (cancelled.get(row["owner"]) or row["cause"].replace("success", "succeeded"), row["jobs"])
        for row in causes
        if row["jobs"] and row not in failed
    ]
    listed = ", ".join(f"{jobs:,} {label}" for label, jobs in counts)
    yield f"{count(sum(row['jobs'] for row in causes), 'job')}: {listed}."
    if hiding := sum(row["hidden_failures"] for row in causes if row["cause"] == "success"):
        yield f"Of those that succeeded, {hiding:,} hid a failure: the work died and the script exited 0."
    if missing:
        yield f"Adding {missing[0]['source']} would settle the most open cases: {count(missing[0]['jobs'], 'job')}."


def failures(causes: Sequence[Row]) -> Iterator[str]:
    failed = _failed(causes)
    hours = [name for name in ("cpu_hours", "gpu_hours") if any((row[name] or 0) >= 1 for row in failed)]
    is_partial = bool(hours) and any(row["unsized_runs"] for row in failed)
    has_requeued = any(row["hit_jobs"] != row["jobs"] for row in failed)
    if failed:
        rows = [
            (row["cause"], row["owner"], row["hit_jobs"])
            + (row["jobs"],) * has_requeued
            + tuple(round(row[name] or 0) for name in hours)
            + (row["unsized_runs"] or 0,) * is_partial
            + (row["example"],)
            for row in failed
        ]
        headings = [f"{name} at least" for name in hours] + ["unsized runs"] if is_partial else hours
        yield _table(["cause", "owner", "jobs", *["not requeued"] * has_requeued, *headings, "example"], rows)
    if has_requeued:
        yield "The jobs and hours include runs that were lost to that cause and then requeued."


def queue(reasons: Sequence[Row]) -> Iterator[str]:
    for outlook, words in _OUTLOOKS.items():
        if rows := [row for row in reasons if row["outlook"] == outlook and row["reason"]]:
            listed = "; ".join(f"{row['reason']} ({row['jobs']:,})" for row in rows[:3]) + "; …" * (len(rows) > 3)
            yield printable(f"In the queue, {sum(row['jobs'] for row in rows):,} {words}: {listed}")


def _failed(causes: Sequence[Row]) -> list[Row]:
    return [row for row in causes if row["is_failure"]]


def _table(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    write_rows(text, columns, rows, RowFormat.table)
    return "\n".join(f"  {line}" for line in text.getvalue().splitlines())
