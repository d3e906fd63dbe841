"""Opens a database of today's format. One that another release wrote is brought up to date first."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from analyzer.deriving.slices import derive_all
from analyzer.errors import SwhyError
from analyzer.site import apply_site_knowledge
from analyzer.store import database, packing, schema
from analyzer.store.engine import Connection, detach, engine
from analyzer.store.statements import has_rows, setting

_ASK_OWNER = "its owner can upgrade it with `swhy rebuild`"


@contextmanager
def writing(path: Path, timezone: str | None = None, *, erasing: bool = False) -> Iterator[Connection]:
    """One transaction on the database, which is made if it is missing.

    With `erasing`, what the transaction deletes leaves the bytes of the file too.
    """
    path = Path(os.path.realpath(path))
    with database.transaction(path, timezone) as db:
        size_before = path.stat().st_size if has_rows(db, "facts.files") else 0
        version = int(setting(db, "format") or 0)
        if not schema.has_current_tables(db):
            schema.migrate(db, version)
            if 0 < version < schema.FORMAT_VERSION:
                _distrust_old_facts(db)
            derive_all(db)
        elif not schema.is_current(db):
            schema.refresh(db)
            apply_site_knowledge(db)
        yield db
        if erasing or version < schema.FORMAT_VERSION:  # earlier formats had a storage version that few clients read
            packing.commit_to_new_file(db, path)
        else:
            packing.commit_and_keep_small(db, path, size_before)


def _distrust_old_facts(db: Connection) -> None:
    """Earlier formats took records and log lines from whatever looked like them."""
    # Reading needs Polars, which a command that only opens the database does not.
    from analyzer.operations import distrust
    from analyzer.operations.ingest import read_again

    read_again(db, [*distrust.named_output(db).file_ids, *distrust.recorded_output(db).file_ids])


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """The database, read-only. Writers wait meanwhile, so leave it soon."""
    path = database.existing(path)
    with engine() as db:
        version = database.open_file(db, path, read_only=True)
        if schema.is_current(db):
            yield db
        elif os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
            detach(db)
            with writing(path):
                pass
            database.open_file(db, path, read_only=True)
            yield db
        elif version < schema.FORMAT_VERSION:
            raise SwhyError(f"{path} has an older format; {_ASK_OWNER}")
        else:
            try:
                yield db
            except (duckdb.BinderException, duckdb.CatalogException) as error:
                raise SwhyError(f"{path} was last written by another release of swhy; {_ASK_OWNER}") from error


@contextmanager
def scratch(timezone: str | None = None) -> Iterator[Connection]:
    """A new database that is never stored."""
    with engine() as db:
        database.initialise(db, timezone)
        yield db
