"""Makes a new database's tables and knowledge, by copying a ready one from the cache where it can."""

from contextlib import suppress
from pathlib import Path

import duckdb

from analyzer import cache
from analyzer.store import schema
from analyzer.store.engine import Connection, identifier, literal
from analyzer.temporary import private_folder

_ENTRY = "template.duckdb"
_SMALLEST_BLOCK = 16_384


def fill(db: Connection) -> None:
    """The connection's database must be empty, and in no transaction."""
    ((name,),) = db.execute("select current_database()").fetchall()
    if not _copy_in(db, identifier(name)):
        db.begin()
        schema.migrate(db, 0)
        db.commit()
        _copy_out(db, identifier(name))


def _copy_in(db: Connection, name: str) -> bool:
    if (content := cache.read(_ENTRY)) is None:
        return False
    # DuckDB locks what it opens, and a home folder on a cluster may have no locks, so it is given a local copy.
    with suppress(OSError, duckdb.IOException), private_folder() as folder:
        (path := Path(folder, _ENTRY)).write_bytes(content)
        db.execute(f"attach {literal(path)} as template (read_only)")
        db.execute(f"copy from database template to {name}; detach template")
        return True
    return False


def _copy_out(db: Connection, name: str) -> None:
    with suppress(OSError, duckdb.Error), private_folder() as folder:
        path = Path(folder, _ENTRY)
        db.execute(f"attach {literal(path)} as template (block_size {_SMALLEST_BLOCK})")
        try:
            db.execute(f"copy from database {name} to template; checkpoint template")
        finally:
            db.execute("detach template")
        cache.write(_ENTRY, path.read_bytes())
