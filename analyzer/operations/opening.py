"""Opens a database of today's format. An older one is upgraded first."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from analyzer.deriving.slices import derive_all
from analyzer.errors import SwhyError
from analyzer.store import database, schema
from analyzer.store.engine import Connection, detach, engine
from analyzer.store.statements import setting


@contextmanager
def writing(path: Path, timezone: str | None = None) -> Iterator[Connection]:
    """One transaction on the database, which is made if it is missing."""
    with database.transaction(path, timezone) as db:
        if (version := int(setting(db, "format") or 0)) < schema.FORMAT_VERSION:
            schema.migrate(db, version)
            derive_all(db)
        yield db


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """The database, read-only. Writers wait meanwhile, so leave it soon."""
    path = database.existing(path)
    with engine() as db:
        if database.open_file(db, path, read_only=True) < schema.FORMAT_VERSION:
            detach(db)
            if not os.access(path, os.W_OK):
                raise SwhyError(f"{path} has an older format; its owner can upgrade it with `swhy rebuild`")
            with writing(path):
                pass
            database.open_file(db, path, read_only=True)
        yield db


@contextmanager
def scratch(timezone: str | None = None) -> Iterator[Connection]:
    """A new database that is never stored."""
    with engine() as db:
        database.initialise(db, timezone)
        yield db
