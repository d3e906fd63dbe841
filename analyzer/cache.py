"""Keeps what takes long to make and depends only on the installed code, in the user's cache folder.

An entry is used only if this user wrote it, for this code, and it is whole. Otherwise it is made again, so the
cache can change nothing but the time. Nothing from a user's files or configuration may go into it.
"""

import hashlib
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkstemp
from typing import Any

_PACKAGES = ("analyzer", "grammars", "queries")
_LIBRARIES = ("duckdb", "pyparsing")
_OURS = re.compile(r"[0-9a-f]{16}|vega-.+\.js")  # a release's folder, or the one file that early releases kept
# Another release's folder stays this long, so that two installations do not clear each other's on every run.
_KEPT_SECONDS = 24 * 3600


def remembered(name: str, build: Callable[[], object]) -> Any:
    """What `build` gives, as it comes back from JSON: tuples are lists, and enums are text."""
    if (content := read(name)) is None:
        write(name, content := json.dumps(build()).encode())
    return json.loads(content)


def read(name: str) -> bytes | None:
    with suppress(OSError):
        path = _path(name)
        if path.is_file() and _is_private(path.parent) and _is_private(path):
            checksum, _, content = path.read_bytes().partition(b"\n")
            if checksum == _checksum(path, content):
                return content
    return None


def write(name: str, content: bytes) -> None:
    """The entry appears whole or not at all."""
    with suppress(OSError):
        path = _path(name)
        if not path.parent.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _clear_old(path.parents[1])
        if _is_private(path.parent):
            _replace(path, _checksum(path, content) + b"\n" + content)


def _replace(path: Path, content: bytes) -> None:
    handle, draft = mkstemp(dir=path.parent, prefix=f"{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _path(name: str) -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "swhy")  # noqa: PTH111
    if not folder.is_absolute():
        raise FileNotFoundError("there is no cache folder")
    return folder / code_hash() / name


def _is_private(path: Path) -> bool:
    """Whether it is this user's, and nobody else can write to it."""
    status = path.stat()
    return status.st_uid == os.geteuid() and not status.st_mode & 0o022


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + content).hexdigest().encode()


def _clear_old(folder: Path) -> None:
    for path in folder.iterdir():
        with suppress(OSError):  # another process may be clearing too
            if _OURS.fullmatch(path.name) and _is_private(path) and path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                (shutil.rmtree if path.is_dir() else os.unlink)(path)


@cache
def code_hash() -> str:
    """From the files' sizes and dates, since reading them all would be slow on a shared file system."""
    root = Path(__file__).parents[1]
    own = [
        f"{folder}/{name}"
        for package in _PACKAGES
        for folder, _, names in os.walk(root / package)
        for name in names
        if name.endswith((".py", ".sql", ".toml"))
    ]
    libraries = [spec.origin for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    dated = [
        (status.st_size, status.st_mtime_ns, status.st_ctime_ns) for status in map(os.stat, sorted(own) + libraries)
    ]
    return hashlib.sha256(repr([sys.version, sorted(own), dated]).encode()).hexdigest()[:16]
