"""Writes the published folder, in which each user has a folder that they can tamper with.

Only the publisher can write to the top folder, so nobody can move a user's folder or put a link in its place. A file is
finished, with its rights, in the publisher's private folder and then renamed into place, which follows no link. Nothing
in a user's folder is ever opened, and every step starts from an open folder, not from a path.
"""

import fcntl
import hashlib
import json
import os
import pwd
import shutil
import stat
import struct
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from analyzer.errors import DatabaseBusyError, SwhyError
from analyzer.printing import warn

_PRIVATE = ".swhy"
_RECORD = "published.json"
_DRAFT = "draft"
_AS_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_AS_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Reader:
    name: str  # of the folder
    uid: int | None  # None where there is no such account

    @classmethod
    def of(cls, user_name: str) -> "Reader":
        """Where the logs gave no name, `user_name` is a uid."""
        try:
            is_uid = user_name.isascii() and user_name.isdecimal()
            account = pwd.getpwuid(int(user_name)) if is_uid else pwd.getpwnam(user_name)
        except (KeyError, ValueError, OverflowError):
            return cls(_folder_name(user_name), None)
        return cls(_folder_name(account.pw_name), account.pw_uid)


def _folder_name(user_name: str) -> str:
    """A name such as `..` or `a/b` is escaped, and no two names give one folder."""
    name = quote(user_name, safe="@\\$ ", errors="backslashreplace")
    if name.startswith(".") or not 0 < len(name) <= _LONGEST_NAME:
        return "%%" + hashlib.sha256(name.encode()).hexdigest()[:32]
    return name


class Folder:
    """Keeps a record of each user's folder: its reader, and for each file what it was made from and how it was left."""

    def __init__(self, top: int, private: int) -> None:
        self._top, self._private = top, private
        self._record: dict[str, dict[str, Any]] = {}
        with suppress(FileNotFoundError), os.fdopen(os.open(_RECORD, os.O_RDONLY, dir_fd=private), "rb") as file:
            self._record = json.load(file)
        self._saved = json.dumps(self._record)

    def names(self) -> set[str]:
        return set(self._record)

    def files(self, reader: Reader) -> set[str]:
        return set(self._record[reader.name]["files"])

    def claim(self, readers: Iterable[Reader]) -> list[str]:
        """Records the new folders before any is made. Gives the names that something else already has."""
        taken = set(os.listdir(self._top)) - self.names()  # noqa: PTH208 - an open folder
        for reader in readers:
            if reader.name not in taken:
                self._record.setdefault(reader.name, {"uid": reader.uid, "files": {}})
        self.save()
        return sorted(taken)

    def intact(self, reader: Reader) -> dict[str, str]:
        """The digest of each file that is still as it was written, and for this account."""
        known = self._record[reader.name]
        if known["uid"] != reader.uid or not self._exists(reader.name):
            self.remove(reader.name)
            self._record[reader.name] = {"uid": reader.uid, "files": {}}
            return {}
        with self._opened(reader.name) as own:
            if _mode(own) != known.get("mode"):
                self._give(own, reader)
                known["mode"] = _mode(own)
            files = known["files"].items()
            return {name: file["digest"] for name, file in files if _stamp(name, own) == file["stamp"]}

    def write(self, reader: Reader, contents: dict[str, bytes], digests: dict[str, str]) -> int:
        """Leaves the files that `digests` names, with the new `contents` of some. Gives how many changed."""
        known = self._record[reader.name]
        if not self._exists(reader.name):
            self._make(reader)
        changed = 0
        with self._opened(reader.name) as own:
            known["mode"] = _mode(own)
            for name, content in contents.items():
                checksum, before = hashlib.sha256(content).hexdigest()[:16], known["files"].get(name, {})
                if (checksum, _stamp(name, own)) != (before.get("checksum"), before.get("stamp")):
                    self._replace(name, own, content, reader)
                    changed += 1
                known["files"][name] = {"digest": digests[name], "checksum": checksum, "stamp": _stamp(name, own)}
            for name in known["files"].keys() - digests.keys():
                _delete(name, own)
                del known["files"][name]
                changed += 1
        return changed

    def remove(self, name: str) -> None:
        """It goes out of its user's reach first."""
        if self._exists(name):
            gone = f"removed-{os.urandom(8).hex()}"
            os.rename(name, gone, src_dir_fd=self._top, dst_dir_fd=self._private)
            _delete(gone, self._private)
        del self._record[name]

    def save(self) -> None:
        if (record := json.dumps(self._record)) != self._saved:
            self._replace(_RECORD, self._private, record.encode(), None)
            self._saved = record

    def _exists(self, name: str) -> bool:
        return _stamp(name, self._top) is not None

    @contextmanager
    def _opened(self, name: str) -> Iterator[int]:
        with _closing(os.open(name, _AS_FOLDER, dir_fd=self._top)) as own:
            yield own

    def _make(self, reader: Reader) -> None:
        _delete(_DRAFT, self._private)
        os.mkdir(_DRAFT, 0o700, dir_fd=self._private)
        with _closing(os.open(_DRAFT, _AS_FOLDER, dir_fd=self._private)) as draft:
            self._give(draft, reader)
        os.rename(_DRAFT, reader.name, src_dir_fd=self._private, dst_dir_fd=self._top)

    def _replace(self, name: str, folder: int, content: bytes, reader: Reader | None) -> None:
        _delete(_DRAFT, self._private)
        with os.fdopen(os.open(_DRAFT, _AS_NEW_FILE, 0o600, dir_fd=self._private), "wb") as draft:
            draft.write(content)
            draft.flush()
            if reader:
                self._give(draft.fileno(), reader)
            else:
                os.fsync(draft.fileno())  # the users' files need none: one that a crash cut short is written again
        try:
            os.rename(_DRAFT, name, src_dir_fd=self._private, dst_dir_fd=folder)
        except IsADirectoryError:
            _delete(name, folder)
            os.rename(_DRAFT, name, src_dir_fd=self._private, dst_dir_fd=folder)

    @staticmethod
    def _give(file: int, reader: Reader) -> None:
        """Root makes the user its owner. Any other publisher stays the owner, and names the user in an ACL."""
        is_folder = stat.S_ISDIR(os.fstat(file).st_mode)
        os.fchmod(file, 0o700 if is_folder else 0o600)
        if reader.uid is None or reader.uid == os.geteuid():
            return
        if os.geteuid() == 0:
            os.fchown(file, reader.uid, -1)
            return
        try:
            os.setxattr(file, "system.posix_acl_access", _acl(reader.uid, is_folder))
        except OSError as error:
            raise SwhyError(
                f"cannot give a user the right to read ({error.strerror}); publish as root, or where POSIX ACLs work"
            ) from error


def _acl(uid: int, is_folder: bool) -> bytes:
    """As Linux stores it: version 2, then the owner, one named user, the group, the mask and the others."""
    read, nobody = 5 if is_folder else 4, 0xFFFFFFFF
    entries = [(0x01, read | 2, nobody), (0x02, read, uid), (0x04, 0, nobody), (0x10, read, nobody), (0x20, 0, nobody)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)


def _mode(file: int) -> int:
    return os.fstat(file).st_mode


def _stamp(name: str, folder: int) -> list[int] | None:
    try:
        status = os.stat(name, dir_fd=folder, follow_symlinks=False)
    except FileNotFoundError:
        return None
    return [status.st_mode, status.st_uid, status.st_size, status.st_mtime_ns]


def _delete(name: str, folder: int) -> None:
    if stamp := _stamp(name, folder):
        (shutil.rmtree if stat.S_ISDIR(stamp[0]) else os.unlink)(name, dir_fd=folder)


@contextmanager
def _closing(file: int) -> Iterator[int]:
    try:
        yield file
    finally:
        os.close(file)


@contextmanager
def locked_folder(path: Path) -> Iterator[Folder]:
    with ExitStack() as stack:
        top = stack.enter_context(_closing(_open_top(path)))
        with suppress(FileExistsError):
            os.mkdir(_PRIVATE, 0o700, dir_fd=top)
        private = stack.enter_context(_closing(os.open(_PRIVATE, _AS_FOLDER, dir_fd=top)))
        if os.fstat(private).st_uid != os.geteuid():
            raise SwhyError(f"{path} was published by another account; empty it, or publish as that one")
        os.fchmod(private, 0o700)
        lock = stack.enter_context(_closing(os.open("lock", os.O_WRONLY | os.O_CREAT, 0o600, dir_fd=private)))
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise DatabaseBusyError(f"another `swhy publish` is writing to {path}") from None
        folder = Folder(top, private)
        stack.callback(folder.save)
        yield folder


def _open_top(path: Path) -> int:
    """It is made if it is missing, so that users can pass through it but not list it."""
    path = path.absolute()
    for step in (*reversed(path.parents), path):
        if not os.path.lexists(step):
            step.mkdir(mode=0o700, exist_ok=True)
            with _closing(os.open(step, _AS_FOLDER)) as made:
                os.fchmod(made, 0o711)
        if step.lstat().st_uid not in (0, os.geteuid()):
            raise SwhyError(f"{step} belongs to another user, who could redirect what is published; choose another")
    top = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    status = os.fstat(top)
    if status.st_uid != os.geteuid() or status.st_mode & 0o022:
        os.close(top)
        raise SwhyError(f"{path} has to be yours, and not writable by others: they could put links in it")
    if closed := [step for step in (path, *path.parents) if not step.stat().st_mode & 0o011]:
        warn(f"users cannot reach their folders until {closed[-1]} lets them pass: chmod a+x")
    return top
