"""The stored format: making a database's tables, migrating its facts, and making all that is derived anew."""

import json
import re
from typing import Any

import queries
from analyzer.store import fingerprints
from analyzer.store.engine import Connection, literal
from analyzer.store.knowledge import knowledge_rows
from analyzer.store.statements import run, set_setting, setting

FORMAT_VERSION = 3

_CREATE = re.compile(
    r"^create (?:or replace )?(schema|table|view|macro|type|sequence) (?:if not exists )?([\w.]+)", re.MULTILINE
)
_CREATE_KEPT = re.compile(r"^create (?:schema|table|type|sequence) (?!if )", re.MULTILINE)


def migrate(db: Connection, version: int) -> None:
    """From `version`, or from nothing with 0, to today's format. What is derived is left empty."""
    for number in range(version + 1, FORMAT_VERSION + 1):
        # A format that changed only what is derived has no migration.
        for name in queries.sql_names(f"migrations/{number:03}"):
            run(db, name)
    set_setting(db, "format", str(FORMAT_VERSION))
    reset_derived(db)


def reset_derived(db: Connection) -> None:
    """Makes everything of ours outside schema `facts` anew: empty tables, and today's knowledge.

    The database lists what queries/schema made, so that a later release drops just that and none of a user's tables.
    """
    _remake(db, keeps_diagnoses=False)


def is_current(db: Connection) -> bool:
    """Whether the database has today's format, tables, macros, views and knowledge."""
    found = (setting(db, "format"), setting(db, "definitions"))
    return found == (str(FORMAT_VERSION), fingerprints.current().definitions)


def has_current_tables(db: Connection) -> bool:
    return (setting(db, "format"), setting(db, "tables")) == (str(FORMAT_VERSION), fingerprints.current().tables)


def refresh(db: Connection) -> None:
    """Puts in today's macros, views and knowledge, and keeps the diagnoses. The tables must be today's."""
    _remake(db, keeps_diagnoses=True)


def _remake(db: Connection, *, keeps_diagnoses: bool) -> None:
    for kind, name in reversed(derived_objects(db)):
        if not keeps_diagnoses or kind in ("view", "macro") or name.startswith("knowledge."):
            db.execute(f"drop {kind} if exists {name} cascade")
    script = "\n".join(queries.sql(name) for name in queries.sql_names("schema"))
    db.execute(_CREATE_KEPT.sub(r"\g<0>if not exists ", script) if keeps_diagnoses else script)
    for table, entries in knowledge_rows().items():
        insert_knowledge(db, table, entries)
    set_setting(db, "derived_objects", json.dumps(_CREATE.findall(script)))
    set_setting(db, "tables", fingerprints.current().tables)
    set_setting(db, "definitions", fingerprints.current().definitions)


def derived_objects(db: Connection) -> list[tuple[str, str]]:
    """The kind and name of everything that queries/schema made in this database, in order."""
    return [(kind, name) for kind, name in json.loads(setting(db, "derived_objects") or "[]")]


def insert_knowledge(db: Connection, table: str, entries: list[dict[str, Any]]) -> None:
    """Adds rows to a table of schema `knowledge`. A column that a row leaves out is null."""
    if not entries:
        return
    columns = db.execute(f"describe knowledge.{table}").fetchall()
    shape = literal(json.dumps([{column: kind for column, kind, *_ in columns}]))
    db.execute(
        f"insert into knowledge.{table} select unnest(from_json($rows, {shape}), recursive := true)",
        {"rows": json.dumps(entries)},
    )
