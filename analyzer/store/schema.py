"""The stored format: making a database's tables, migrating its facts, and making all that is derived anew."""

import json
import re
from typing import Any

import queries
from analyzer.store.engine import Connection, literal
from analyzer.store.knowledge import knowledge_rows
from analyzer.store.statements import run, set_setting, setting

FORMAT_VERSION = 3

_CREATE = re.compile(
    r"^create (?:or replace )?(schema|table|view|macro|type|sequence) (?:if not exists )?([\w.]+)", re.MULTILINE
)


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
    for kind, name in reversed(derived_objects(db)):
        db.execute(f"drop {kind} if exists {name} cascade")
    script = "\n".join(queries.sql(name) for name in queries.sql_names("schema"))
    db.execute(script)
    set_setting(db, "derived_objects", json.dumps(_CREATE.findall(script)))
    for table, entries in knowledge_rows().items():
        insert_knowledge(db, table, entries)


def derived_objects(db: Connection) -> list[tuple[str, str]]:
    """The kind and name of everything that queries/schema made in this database, in order."""
    return [(kind, name) for kind, name in json.loads(setting(db, "derived_objects") or "[]")]


def insert_knowledge(db: Connection, table: str, entries: list[dict[str, Any]]) -> None:
    """Adds rows to a table of schema `knowledge`. A column that a row leaves out is null."""
    columns = db.execute(f"describe knowledge.{table}").fetchall()
    shape = literal(json.dumps([{column: kind for column, kind, *_ in columns}]))
    db.execute(
        f"insert into knowledge.{table} select unnest(from_json($rows, {shape}), recursive := true)",
        {"rows": json.dumps(entries)},
    )
