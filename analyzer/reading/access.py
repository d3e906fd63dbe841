"""Which files may be read. swhy often runs with wider rights than the users who can plant links in its way.

A file is checked once, and `open_checked` then opens that same file or none.
"""

import errno
import os
import pwd
import stat
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from analyzer.errors import InputError
from analyzer.periods import FIRST_YEAR, LAST_YEAR

Identity = tuple[int, int, int]

_NEXTFLOW_FILES = (".nextflow.log", ".command.run", ".command.sh")
_CREDIBLE_NS = range(
    *(int(datetime(year, 1, 1, tzinfo=UTC).timestamp()) * 10**9 for year in (FIRST_YEAR, LAST_YEAR + 1))
)
# O_PATH, where there is one, needs no right to list the folder.
_AS_FOLDER = getattr(os, "O_PATH", os.O_RDONLY) | os.O_DIRECTORY


@dataclass(frozen=True, slots=True)
class Found:
    location: str  # where to open it
    path: str  # what to call it
    size_bytes: int
    modified_ns: int
    is_named: bool  # this very file was asked for, not a folder above it
    identity: Identity | None = None  # of the file that was checked; none where the caller named it
    is_misdated: bool = False
    owner_uid: int | None = None
    scanned_from: tuple[str, int] | None = None  # the folder that was given, and its owner

    @classmethod
    def of(
        cls, path: str, status: os.stat_result, *, is_checked: bool = True, scanned_from: tuple[str, int] | None = None
    ) -> "Found":
        shown = os.fsencode(path).decode(errors="backslashreplace")
        checked = identity(status) if is_checked else None
        modified = modified_ns(status)
        is_named, is_misdated = scanned_from is None, modified != status.st_mtime_ns
        return cls(path, shown, status.st_size, modified, is_named, checked, is_misdated, status.st_uid, scanned_from)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def __fspath__(self) -> str:
        return self.location


def identity(status: os.stat_result) -> Identity:
    """With the owner, since a deleted file's inode can go to another user's."""
    return status.st_dev, status.st_ino, status.st_uid


def modified_ns(status: os.stat_result) -> int:
    """Anyone can give a file any date. For an absurd one, the time at which it was given stands in."""
    return status.st_mtime_ns if status.st_mtime_ns in _CREDIBLE_NS else status.st_ctime_ns


def open_checked(found: Found) -> BinaryIO:
    # Without O_NONBLOCK, a pipe put in the file's place would hold the run up for ever.
    file = open(found.location, "rb", opener=lambda path, flags: os.open(path, flags | os.O_NONBLOCK))  # noqa: SIM115
    if found.identity not in (None, identity(os.fstat(file.fileno()))):
        file.close()
        raise InputError("was replaced by another file during this run; the next run will look at it again")
    return file


def is_callers_link(link: os.stat_result, folder: str, folder_owner: int) -> bool:
    """Whether a link is among the caller's own files, and so may lead anywhere.

    Root owns whatever it has unpacked or copied, so its links count only where Nextflow has run.
    """
    caller = os.geteuid()
    return caller == link.st_uid == folder_owner and (
        caller != 0 or any(Path(folder, name).exists() for name in _NEXTFLOW_FILES)
    )


def job_output(path: str | os.PathLike[str], user_name: str | None, uid: int | None) -> Found:
    """The file that a job's record names as its output. The job's owner chose that path, so it has to be their file.

    Raises OSError where there is no such file, and InputError where it is refused. An ingest takes the result in place
    of a path.
    """
    status = Path(path).stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file")  # such as /dev/null
    owner = _uid_of(user_name) if uid is None else uid
    if owner is None:
        raise InputError("cannot be checked, since the job's owner is not known on this machine")
    if owner not in (status.st_uid, os.geteuid()):
        raise InputError("does not belong to the job's owner")
    return Found.of(os.path.abspath(path), status)  # noqa: PTH100 - keeps links as given


def within_owners_reach(files: Iterable[Path | Found]) -> list[Path | Found]:
    """Without the output that its own owner could not open, as in a folder that has been closed to them."""
    return [file for file in files if not isinstance(file, Found) or _can_owner_read(file)]


def _can_owner_read(found: Found) -> bool:
    """By the mode bits. Where only an ACL lets the owner through, the answer is no."""
    if found.owner_uid in (0, os.geteuid()):
        return True
    groups, path = [], Path(found.location).resolve()
    with suppress(KeyError):
        account = pwd.getpwuid(found.owner_uid or 0)
        groups = os.getgrouplist(account.pw_name, account.pw_gid)

    def allows(status: os.stat_result, right: int) -> bool:
        shift = 6 if status.st_uid == found.owner_uid else 3 if status.st_gid in groups else 0
        return bool(status.st_mode >> shift & right)

    try:
        is_same = identity(path.stat()) == found.identity
        return is_same and allows(path.stat(), os.R_OK) and all(allows(up.stat(), os.X_OK) for up in path.parents)
    except OSError:
        return False


def _uid_of(user_name: str | None) -> int | None:
    try:
        return pwd.getpwnam(user_name or "").pw_uid
    except (KeyError, ValueError):
        return None


def stored_file(path: str, size_bytes: int | None, modified: int | None) -> Found | None:
    """A file that was read before, if it has not changed, and no link has been made to stand for it."""
    try:
        status, link_owners = _status_and_link_owners(Path(path))
    except OSError:
        return None
    if not stat.S_ISREG(status.st_mode) or link_owners - {0, os.geteuid(), status.st_uid}:
        return None
    found = Found.of(path, status)
    return found if (found.size_bytes, found.modified_ns) == (size_bytes, modified) else None


def _status_and_link_owners(path: Path) -> tuple[os.stat_result, set[int]]:
    """Goes down one open folder at a time, so that none can be swapped for a link unseen."""
    owners, folder = set(), os.open("/", _AS_FOLDER)
    try:
        for name in path.parent.parts[1:]:
            status = os.stat(name, dir_fd=folder, follow_symlinks=False)
            if is_link := stat.S_ISLNK(status.st_mode):
                owners.add(status.st_uid)
            folder, above = os.open(name, _AS_FOLDER | (0 if is_link else os.O_NOFOLLOW), dir_fd=folder), folder
            os.close(above)
        status = os.stat(path.name, dir_fd=folder, follow_symlinks=False)
        if stat.S_ISLNK(status.st_mode) and is_callers_link(status, str(path.parent), os.fstat(folder).st_uid):
            status = os.stat(path.name, dir_fd=folder)
        return status, owners
    finally:
        os.close(folder)
