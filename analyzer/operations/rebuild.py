"""Puts stored history through today's grammars and SQL."""

from collections.abc import Iterator

import polars as pl

from analyzer.deriving import slices
from analyzer.operations import distrust
from analyzer.operations.ingest import IngestSummary, Progress, read_again, settle_years, unbound_warnings
from analyzer.operations.retention import keep_pruned_out
from analyzer.reading.catalogue import with_name_hints
from analyzer.reading.logs import match_lines
from analyzer.reading.matching import MATCH_SCHEMA
from analyzer.reading.output_matching import match_output, output_rules, without_asides
from analyzer.reading.redaction import redact, redact_lines, redact_records
from analyzer.site import apply_site_knowledge
from analyzer.store import schema, statements
from analyzer.store.engine import Connection

_ROWS_AT_ONCE = 250_000


def rebuild(db: Connection, progress: Progress = lambda step: None) -> IngestSummary:
    schema.reset_derived(db)
    apply_site_knowledge(db)
    progress("Matching stored lines")
    for lines in map(redact_lines, _rewritten(db, "facts.log_lines")):
        statements.append(db, "facts.log_lines", match_lines(lines.drop(*MATCH_SCHEMA)))
    rules = output_rules()
    for lines in map(redact_lines, _rewritten(db, "facts.output_lines")):
        matches = without_asides(match_output(lines, rules, earlier_rules=lines["rule"]), rules)
        statements.append(db, "facts.output_lines", lines.with_columns(matches))
    for table in ("facts.job_records", "facts.node_records", "facts.requests"):
        for records in _rewritten(db, table):
            statements.append(db, table, redact_records(records))
    for files in _rewritten(db, "facts.files"):
        bare = files.drop(pl.selectors.starts_with("name_")).with_columns(redact(files["note"]))
        statements.append(db, "facts.files", with_name_hints(bare))
    again = [*distrust.named_output(db).file_ids, *distrust.recorded_output(db).file_ids]
    # Only lines that the old rules matched were kept, so new rules need the files themselves.
    again += [row["file_id"] for row in statements.rows(db, "ingest/output_files")]
    summary = read_again(db, again, progress)
    settle_years(db)
    progress("Diagnosing")
    slices.derive_all(db)
    summary.warnings += unbound_warnings(db)
    summary.warnings += filter(None, [keep_pruned_out(db, load_id=0)])  # a transcript can hold old jobs and new
    slices.mark_rules_current(db)
    return summary


def _rewritten(db: Connection, table: str) -> Iterator[pl.DataFrame]:
    """Empties the table and gives its old rows in batches, for the caller to put back."""
    query = "select sql from duckdb_tables() where schema_name || '.' || table_name = ?"
    ((definition,),) = db.execute(query, [table]).fetchall()
    db.execute(f"alter table {table} rename to outgoing; {definition}")
    ((last,),) = db.execute("select max(rowid) from facts.outgoing").fetchall()
    for first in range(0, 0 if last is None else last + 1, _ROWS_AT_ONCE):
        yield pl.DataFrame(db.sql(f"from facts.outgoing where rowid between {first} and {first + _ROWS_AT_ONCE - 1}"))
    db.execute("drop table facts.outgoing")
