"""Runs the SQL that turns facts into verdicts: for the jobs that an ingest touched, or for all."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path

import queries
from analyzer.store import schema, statements
from analyzer.store.engine import Connection

SLICE_SIZE = 250_000


def derive_all(db: Connection) -> None:
    """The same SQL as for new facts, with every fact counted as new."""
    from analyzer.site import apply_site_knowledge

    apply_site_knowledge(db)
    for table in [*_tables_with_job_keys(db), "derived.aliases", "derived.output_jobs"]:
        db.execute(f"delete from {table}")
    statements.run(db, "ingest/begin", load_id=0)
    derive_new(db)


def derive_new(db: Connection) -> None:
    """Follows ingest/begin, which says which facts are new."""
    _run_folder(db, "prepare")
    _run_folder(db, "binding", given="files_to_bind")
    statements.run(db, "derive/to_derive")
    while waiting := db.execute("select cluster_id from to_derive limit 1").fetchall():
        db.execute("set variable cluster_id = ?", waiting[0])
        db.execute("set variable slice_size = ?", [SLICE_SIZE])
        with _joins_as_written(db):
            _derive_slice(db)
    _run_folder(db, "finish")
    if statements.setting(db, "rules") is None:
        mark_rules_current(db)


@contextmanager
def _joins_as_written(db: Connection) -> Iterator[None]:
    """DuckDB misjudges the sizes of these relations. Each join here has its smaller side on the right."""
    db.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
    yield
    db.execute("reset disabled_optimizers")


def _derive_slice(db: Connection) -> None:
    _run_folder(db, "slice")
    for table in _tables_with_job_keys(db):
        db.execute(f"delete from {table} where job_key in (select job_key from outdated)")
    stagings = " union all by name ".join(f"(\n{queries.sql(name)}\n)" for name in queries.sql_names("derive/staging"))
    db.execute(f"create or replace temp view staged_records as {stagings}")
    _run_folder(db, "records")
    _run_folder(db, "tangled", given="tangled")
    _run_folder(db, "runs")
    _run_folder(db, "output", given="job_files")
    _run_folder(db, "verdicts")


def _run_folder(db: Connection, folder: str, given: str | None = None) -> None:
    if given is None or statements.has_rows(db, given):
        statements.run_each(db, queries.sql_names(f"derive/{folder}"))


def _tables_with_job_keys(db: Connection) -> list[str]:
    tables = [name for kind, name in schema.derived_objects(db) if kind == "table"]
    return [table for table in tables if "job_key" in db.table(table).columns]


def rules_have_changed(db: Connection) -> bool:
    return statements.setting(db, "rules") not in (None, _rules_fingerprint())


def mark_rules_current(db: Connection) -> None:
    statements.set_setting(db, "rules", _rules_fingerprint())


def _rules_fingerprint() -> str:
    from analyzer.site import site_fingerprint

    return f"{_own_fingerprint()}-{site_fingerprint()}"


@cache
def _own_fingerprint() -> str:
    digest = hashlib.sha256()
    for package, pattern in (("grammars", "*.py"), ("queries", "derive/**/*.sql"), ("queries", "knowledge/*.toml")):
        for path in sorted(Path(str(files(package))).rglob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
