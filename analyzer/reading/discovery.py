"""Finds the files below the paths that a user gave."""

import hashlib
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from analyzer.periods import FIRST_YEAR, LAST_YEAR
from analyzer.reading.access import Found, Identity, identity, is_callers_link

_PASSED_OVER_FOLDERS = {".git", ".venv", "__pycache__", "node_modules"}
_LONGEST_PATH_SHOWN = 300
_Entry = tuple[str, os.stat_result]


@dataclass
class Discovery:
    spool: Path
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    links_left: list[str] = field(default_factory=list)
    not_files: int = 0
    _seen: set[Identity] = field(default_factory=set)
    _links: list[tuple[str, Identity]] = field(default_factory=list)  # those not followed, with what they lead to

    def find(self, paths: Iterable[str | os.PathLike[str]]) -> Iterator[Found]:
        for path in paths:
            with self._noting_failure(os.path.abspath(path)):  # noqa: PTH100 - keeps links as given
                for found in self._given(path):
                    if found.is_misdated:
                        self.warnings.append(
                            f"{found.path}: is dated outside {FIRST_YEAR} to {LAST_YEAR}; "
                            "it counts as written when it got that date"
                        )
                    yield found
        self.links_left = [link for link, target in self._links if target not in self._seen]

    def _given(self, given: str | os.PathLike[str]) -> Iterator[Found]:
        if isinstance(given, Found):
            if given.identity is None or self._is_new(given.identity):
                yield given
            return
        if os.fspath(given) == "-":
            yield self._spooled(sys.stdin.buffer, "stdin")
            return
        path = os.path.abspath(given)  # noqa: PTH100 - keeps links as given
        status = Path(path).stat()
        if stat.S_ISDIR(status.st_mode):
            yield from self._scan(path, status)
        elif not self._is_new(identity(status)):
            return
        elif stat.S_ISREG(status.st_mode):
            yield Found.of(path, status, is_checked=False)
        elif stat.S_ISFIFO(status.st_mode):
            with Path(path).open("rb") as pipe:
                yield self._spooled(pipe, "pipe")
        else:
            self.not_files += 1

    def _scan(self, top: str, status: os.stat_result) -> Iterator[Found]:
        """In order of name, and with no recursion, since folders can be nested to any depth."""
        real_top, waiting = Path(os.path.realpath(top)), [(top, status)]
        given = (top, status.st_uid)
        while waiting:
            path, status = waiting.pop()
            if not self._is_new(identity(status)):
                continue
            if stat.S_ISREG(status.st_mode):
                yield Found.of(path, status, scanned_from=given)
            elif stat.S_ISDIR(status.st_mode):
                with self._noting_failure(path):
                    waiting += reversed(list(self._entries(path, status, real_top)))
            else:
                self.not_files += 1

    def _entries(self, path: str, status: os.stat_result, top: Path) -> Iterator[_Entry]:
        folder = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
        try:
            if identity(os.fstat(folder)) != identity(status):
                self.problems.append(f"{path}: was replaced by another folder during this run")
                return
            for name in sorted(set(os.listdir(folder)) - _PASSED_OVER_FOLDERS):  # noqa: PTH208 - takes no open folder
                child = f"{path.rstrip('/')}/{name}"
                try:
                    entry = os.stat(name, dir_fd=folder, follow_symlinks=False)
                except OSError as error:
                    self._note_failure(child, error)
                    continue
                if stat.S_ISLNK(entry.st_mode):
                    yield from self._through_link(Path(child), entry, folder, top)
                else:
                    yield child, entry
        finally:
            os.close(folder)

    def _through_link(self, path: Path, link: os.stat_result, folder: int, top: Path) -> Iterator[_Entry]:
        try:
            target = os.stat(path.name, dir_fd=folder)
        except OSError:
            self.not_files += 1  # it leads nowhere, or round in a loop
            return
        # Even within the folder, a link must not pass off another user's file as the output of its owner's job.
        is_own_file = stat.S_ISREG(target.st_mode) and target.st_uid == link.st_uid
        if (is_own_file and top in Path(os.path.realpath(path)).parents) or is_callers_link(
            link, str(path.parent), os.fstat(folder).st_uid
        ):
            yield str(path), target
        else:
            self._links.append((str(path), identity(target)))

    def _is_new(self, found: Identity) -> bool:
        is_new = found not in self._seen
        self._seen.add(found)
        return is_new

    @contextmanager
    def _noting_failure(self, path: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._note_failure(path, error)

    def _note_failure(self, path: str, error: OSError) -> None:
        shown = path if len(path) <= _LONGEST_PATH_SHOWN else f"{path[: _LONGEST_PATH_SHOWN - 50]}…{path[-50:]}"
        self.problems.append(f"{shown}: {error.strerror}")

    def _spooled(self, stream: BinaryIO, label: str) -> Found:
        """Copies a stream to a file, since it is read twice. It is named by a hash of its content."""
        copy = self.spool / f"{label}-{os.urandom(4).hex()}"
        with copy.open("w+b") as file:
            shutil.copyfileobj(stream, file)
            file.seek(0)
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:8]
        status = copy.stat()
        return Found(str(copy), f"<{label}-{digest}>", status.st_size, status.st_mtime_ns, True)
