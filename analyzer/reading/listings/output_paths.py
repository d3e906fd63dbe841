"""Fills in the patterns of --output and --error, such as %j, as Slurm does for a batch script."""

import re
from typing import Any

import polars as pl

from grammars.listings import values

_NO_TASK = 4294967294  # what %a stands for outside an array
_WIDEST = 10


def expand_paths(records: pl.DataFrame) -> pl.DataFrame:
    for column in ("stdout_path", "stderr_path"):
        rows = records[column].str.contains("%", literal=True).arg_true()
        if len(rows):
            jobs = records.select(column, "job_id", "raw", "job_name", "user_name", "nodes", "restarts", "sluid")[rows]
            paths = [_expand(job[column], _letters(job)) for job in jobs.iter_rows(named=True)]
            records = records.with_columns(records[column].clone().scatter(rows, paths))
    return records


def _letters(job: dict[str, Any]) -> dict[str, int | str | None]:
    """What each letter stands for; None where the record does not say."""
    array, is_array, task = job["job_id"].partition("_")
    number = job["raw"] or _number(job["job_id"])
    index = _number(task) if is_array else _NO_TASK
    hosts = values.FIRST_IN_RANGE.regex.sub(lambda found: found[1], job["nodes"] or "")
    return {
        "j": number,
        "J": number,
        "A": _number(array) if is_array else number,
        "a": index,
        "b": None if index is None else index % 10,
        "x": job["job_name"],
        "u": job["user_name"],
        "N": hosts.partition(",")[0] or None,
        "n": 0,
        "t": 0,
        "s": "batch",
        "r": job["restarts"] or 0,
        "S": job["sluid"],
        "%": "%",
    }


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() else None


def _expand(path: str, letters: dict[str, int | str | None]) -> str:
    def filled(match: re.Match[str]) -> str:
        parts = values.PATH_PLACEHOLDER.parse(match[0]) or {}
        value = letters.get(parts["letter"])
        if isinstance(value, int):
            return str(value).zfill(min(int(parts.get("width", 0)), _WIDEST))
        return value or match[0]

    # A backslash anywhere turns the patterns off.
    return path.replace("\\", "") if "\\" in path else values.PATH_PLACEHOLDER.regex.sub(filled, path)
