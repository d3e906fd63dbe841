"""Opens the DuckDB file and runs the project's SQL files on it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

import queries

if TYPE_CHECKING:
    import polars as pl

Connection = duckdb.DuckDBPyConnection
FORMAT_VERSION = 1


@contextmanager
def writing(path: Path, timezone: str | None = None) -> Iterator[Connection]:
    """One transaction on the database, which is made if it is missing."""
    is_new = not path.exists()
    with duckdb.connect(path) as db:
        db.begin()
        if is_new:
            for name in queries.sql_names("migrations/001"):
                run(db, name)
            set_setting(db, "format", str(FORMAT_VERSION))
            set_setting(db, "timezone", timezone or "UTC")
            reset_derived(db)
        yield db
        db.commit()


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    with duckdb.connect(path, read_only=True) as db:
        yield db


def reset_derived(db: Connection) -> None:
    """Makes everything outside schema `facts` anew: empty tables, and today's knowledge."""
    for name in queries.sql_names("schema"):
        run(db, name)
    for table, entries in queries.knowledge().items():
        shape = {column: kind for column, kind, *_ in db.execute(f"describe knowledge.{table}").fetchall()}
        db.execute(
            f"insert into knowledge.{table} select unnest(from_json($rows, '{json.dumps([shape])}'), recursive := true)",
            {"rows": json.dumps(entries)},
        )


def run(db: Connection, name: str, **parameters: object) -> Connection:
    """Runs one of the project's SQL files. Parameters fill the $names of its last statement."""
    return db.execute(queries.sql(name), parameters or None)


def rows(db: Connection, name: str, **parameters: object) -> list[dict[str, Any]]:
    result = run(db, name, **parameters)
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def append(db: Connection, table: str, frame: "pl.DataFrame") -> None:
    """Adds a frame's rows to a table, by column name."""
    db.from_arrow(frame.__arrow_c_stream__()).query("incoming", f"insert into {table} by name from incoming")


def setting(db: Connection, name: str) -> str | None:
    row = db.execute("select value from facts.settings where name = ?", [name]).fetchone()
    return row[0] if row else None


def set_setting(db: Connection, name: str, value: str) -> None:
    db.execute("delete from facts.settings where name = ?", [name])
    db.execute("insert into facts.settings values (?, ?)", [name, value])
