"""Temporary folders. Each is locked while its process lives, so the next run can clear what a killed one left."""

import fcntl
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_AS_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


@contextmanager
def private_folder(parent: Path | None = None) -> Iterator[Path]:
    """A folder in TMPDIR, or a hidden one in `parent`, for drafts that are then moved there."""
    # On a shared file system, a lock may not show on other machines, so each machine clears only its own folders.
    prefix = f"{'.' if parent else ''}swhy-tmp-{zlib.crc32(os.fsencode(os.uname().nodename)):08x}-"
    parent = (parent or Path(tempfile.gettempdir())).absolute()
    for folder in parent.glob(f"{prefix}*"):
        _clear_if_abandoned(folder)
    folder, lock = _new_locked_folder(parent, prefix)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        os.close(lock)


def _new_locked_folder(parent: Path, prefix: str) -> tuple[Path, int]:
    """Until the folder is locked, another run may take it for abandoned. Then a new one is made."""
    while True:
        folder = Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
        with suppress(FileNotFoundError):
            lock = os.open(folder, _AS_FOLDER)
            with suppress(OSError):  # where there are no locks, no run can clear it either
                fcntl.flock(lock, fcntl.LOCK_EX)
            if folder.exists():
                return folder, lock
            os.close(lock)


def _clear_if_abandoned(folder: Path) -> None:
    with suppress(OSError):
        lock = os.open(folder, _AS_FOLDER)
        try:
            if os.fstat(lock).st_uid == os.geteuid():
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder)
        finally:
            os.close(lock)
