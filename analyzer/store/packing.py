"""Packs the database by copying it to a new file. DuckDB keeps deleted rows, and each load leaves half-empty blocks."""

import os
import shutil
from pathlib import Path

import duckdb

from analyzer import interruption
from analyzer.printing import warn
from analyzer.store.database import STORAGE_VERSION, work_folder
from analyzer.store.engine import Connection, detach, literal
from analyzer.store.statements import set_setting, setting

# The file's size when it was last packed. A file without this setting has had no load since its first, or its packing.
_PACKED_BYTES = "packed_bytes"
# Since the allowance is a share of the size, all copies together write at most five times the final file.
_GROWTH = 0.25
_LEAST_GROWTH_BYTES = 3 << 20


def commit_and_keep_small(db: Connection, path: Path, size_before: int) -> None:
    """Ends a transaction, and packs a file that has grown enough. `size_before` is 0 for a new database."""
    _commit(db)
    size = path.stat().st_size
    if size > size_before > 0:
        packed = int(setting(db, _PACKED_BYTES) or size_before)
        if size - packed <= max(_GROWTH * packed, _LEAST_GROWTH_BYTES) or not _keeps_its_owner(path):
            _remember(db, packed)
        else:
            try:
                if shutil.disk_usage(path).free < size:  # the copy must not fill a disk that others write to
                    raise OSError("its disk has no room for a copy")
                _swap_for_copy(db, path)
            except (OSError, duckdb.Error) as error:
                interruption.check()
                cause = str(error).partition("\n")[0]
                warn(f"all is stored, but {path} could not be packed, so it is larger than it need be: {cause}")
                _remember(db, size)  # so that not every load tries again
    db.begin()


def commit_to_new_file(db: Connection, path: Path) -> None:
    """Ends a transaction. What it deleted leaves the bytes of the file too."""
    _commit(db)
    _swap_for_copy(db, path)
    db.begin()


def _commit(db: Connection) -> None:
    interruption.check()
    db.execute("commit; checkpoint swhy")


def _remember(db: Connection, size: int) -> None:
    if setting(db, _PACKED_BYTES) != str(size):
        db.begin()
        set_setting(db, _PACKED_BYTES, str(size))
        db.commit()


def _keeps_its_owner(path: Path) -> bool:
    """Only root can give a new file to another user."""
    return os.geteuid() in (0, path.stat().st_uid)


def _swap_for_copy(db: Connection, path: Path) -> None:
    """Both files are whole and locked during the swap, so neither a kill nor a waiting process can find half of one."""
    try:
        copy = _copy(db, work_folder(path), STORAGE_VERSION)
    except (duckdb.InvalidInputException, duckdb.BinderException):  # a user's own table needs a later version
        db.execute("detach copied")
        copy = _copy(db, work_folder(path), "latest")
    owner = path.stat()
    os.chown(copy, owner.st_uid if os.geteuid() == 0 else -1, owner.st_gid)
    shutil.copystat(path, copy)
    copy.replace(path)
    detach(db)


def _copy(db: Connection, folder: Path, storage_version: str) -> Path:
    copy = folder / f"{storage_version}.duckdb"
    db.execute(f"attach {literal(copy)} as copied (storage_version '{storage_version}')")
    db.execute("copy from database swhy to copied")
    db.execute(f"delete from copied.facts.settings where name = '{_PACKED_BYTES}'; checkpoint copied")
    return copy
