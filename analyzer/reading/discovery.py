"""Finds the files below the paths that a user gave."""

import hashlib
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

_PASSED_OVER_FOLDERS = {".git", ".venv", "__pycache__", "node_modules"}


@dataclass(frozen=True, slots=True)
class Found:
    location: str  # where to open it
    path: str  # what to call it
    size_bytes: int
    modified_ns: int
    is_named: bool  # the user gave this very file, not a folder above it

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@dataclass
class Discovery:
    spool: Path
    problems: list[str] = field(default_factory=list)
    not_files: int = 0
    _seen: set[tuple[int, int]] = field(default_factory=set)

    def find(self, paths: Iterable[str | os.PathLike[str]]) -> Iterator[Found]:
        for path in paths:
            if os.fspath(path) == "-":
                yield self._spooled(sys.stdin.buffer, "stdin")
            else:
                yield from self._visit(os.path.abspath(path), is_named=True)  # noqa: PTH100 - keeps links as given

    def _visit(self, path: str, *, is_named: bool) -> Iterator[Found]:
        try:
            status = os.stat(path)  # noqa: PTH116 - pathlib would double the time for a folder of small files
            if (identity := (status.st_dev, status.st_ino)) in self._seen:
                return  # a link to what was already visited
            self._seen.add(identity)
            if stat.S_ISREG(status.st_mode):
                shown = os.fsencode(path).decode(errors="backslashreplace")
                yield Found(path, shown, status.st_size, status.st_mtime_ns, is_named)
            elif stat.S_ISDIR(status.st_mode):
                for entry in sorted(os.scandir(path), key=lambda entry: entry.name):
                    if entry.name not in _PASSED_OVER_FOLDERS:
                        yield from self._visit(entry.path, is_named=False)
            elif is_named and stat.S_ISFIFO(status.st_mode):
                with Path(path).open("rb") as pipe:
                    yield self._spooled(pipe, "pipe")
            else:
                self.not_files += 1
        except OSError as error:
            if is_named or not Path(path).is_symlink() or isinstance(error, PermissionError):
                self.problems.append(f"{path}: {error.strerror}")
            else:
                self.not_files += 1  # a link that leads nowhere, or round in a loop

    def _spooled(self, stream: BinaryIO, label: str) -> Found:
        """Copies a stream to a file, since it is read twice. It is named by a hash of its content."""
        copy = self.spool / f"{label}-{os.urandom(4).hex()}"
        with copy.open("w+b") as file:
            shutil.copyfileobj(stream, file)
            file.seek(0)
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:8]
        status = copy.stat()
        return Found(str(copy), f"<{label}-{digest}>", status.st_size, status.st_mtime_ns, True)
