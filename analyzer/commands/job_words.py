"""Tells the job from the paths among a command's words, also where a sentence or a mail's subject was pasted."""

import os
import re
from itertools import takewhile
from pathlib import PurePath

_NUMBER = r"[0-9]+(?:[_+][0-9]+)?"
# Slurm's, with a step; Bacalhau's; and one made from a path.
_ID = re.compile(rf"{_NUMBER}(?:\.\w+)?|[0-9]+_\[.*\]|[je]-[0-9a-f-]{{6,}}|[0-9a-f]{{8}}[0-9a-f-]*|.+~[0-9a-f]{{6}}")
# The surest first.
_IN_SENTENCE = (
    re.compile(rf"\bjob[ _-]?id\b\W{{0,3}}({_NUMBER})", re.IGNORECASE),
    re.compile(rf"\b(?:jobs?|array|StepId)\b[\s=:#'\"(]{{1,3}}({_NUMBER})(?![0-9A-Za-z])", re.IGNORECASE),
    re.compile(rf"\bslurm-({_NUMBER})\.(?:out|err)"),
    re.compile(r"(?<![\w./:=-])([0-9]{4,}(?:[_+][0-9]+)?)(?![\w/-]|[.:][0-9a-z])"),
)


def names_job_or_file(words: list[str]) -> bool:
    return bool(_ID.fullmatch(words[0]) or is_path(words[0]) or _job_in(" ".join(words)))


def split(words: list[str]) -> tuple[str | None, list[str]]:
    """The first word is the job unless it is, or looks like, a path."""
    if not words:
        return None, []
    first, *rest = words
    if first.isdigit() and (rest or not os.path.lexists(first)):
        return first, rest
    if not (_ID.fullmatch(first) or os.path.lexists(first) or (is_path(first) and " " not in first)):
        paths = list(takewhile(_is_there, reversed(rest)))[::-1]
        if job := _job_in(" ".join(words[: len(words) - len(paths)])):
            return job, paths
    return (None, words) if is_path(first) else (first, rest)


def is_path(word: str) -> bool:
    has_suffix = PurePath(word).suffix[1:].isalpha() and "~" not in word
    return (_is_there(word) or "/" in word or has_suffix) and not word.endswith((".batch", ".extern"))


def _is_there(word: str) -> bool:
    return word == "-" or os.path.lexists(word)


def _job_in(sentence: str) -> str | None:
    return next((found[1] for pattern in _IN_SENTENCE if (found := pattern.search(sentence))), None)
