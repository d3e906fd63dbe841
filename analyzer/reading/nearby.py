"""Where job output usually lies: in a working folder, or a subfolder such as logs/. No deeper, as a home is large."""

import os
import stat
from contextlib import suppress
from pathlib import Path

import polars as pl

from analyzer.reading.access import Found
from analyzer.reading.catalogue import with_name_hints

_LOG_FOLDER_WORDS = ("log", "out", "err", "slurm")


def files_near(work_dir: str) -> list[str]:
    paths = []
    for folder, children, names in os.walk(work_dir):
        is_top = folder == work_dir
        children[:] = [child for child in children if is_top and any(w in child.lower() for w in _LOG_FOLDER_WORDS)]
        paths += [path for name in sorted(names) if (path := f"{folder.rstrip('/')}/{name}").isprintable()]
    return paths


def output_here() -> list[Found]:
    """The files near the current folder that are named like job output. Their content decides whether they are."""
    hints = with_name_hints(pl.DataFrame({"path": files_near(str(Path.cwd()))}, {"path": pl.String}))
    found, top = [], (str(Path.cwd()), Path.cwd().stat().st_uid)
    for path in hints.filter(pl.col("name_rule").is_not_null() | pl.col("path").str.ends_with(".log"))["path"]:
        with suppress(OSError):
            if stat.S_ISREG((status := os.lstat(path)).st_mode):
                found.append(Found.of(path, status, scanned_from=top))
    return found
