"""JSON, YAML and Bacalhau's descriptions, where they start among a file's lines."""

import json
import textwrap
from collections.abc import Sequence
from typing import Any

import yaml

from analyzer.errors import InputError
from analyzer.reading.listings import bacalhau, slurm_json
from analyzer.reading.listings.bacalhau_text import read_description
from analyzer.reading.listings.blocks import Record
from analyzer.reading.listings.json_stream import BrokenJsonError, JsonStream
from grammars.listings import documents, lines

LARGEST_YAML = 2 << 20
Found = list[tuple[int, Record]]


def read_document(text_lines: Sequence[str], start: int) -> tuple[Found, int] | None:
    """The records of the document that starts at this line, each with its line, and where the document stops."""
    line = text_lines[start]
    if documents.DESCRIBE_START.fits(line):
        stop = next(
            (at for at in range(start + 1, len(text_lines)) if _ends_description(text_lines[at])), len(text_lines)
        )
        return [
            (start, record) for record in bacalhau.described_records(read_description(text_lines[start:stop]))
        ], stop
    if documents.JSON_START.fits(line):
        return _read_json(text_lines, start)
    return _read_yaml(text_lines, start) if documents.YAML_START.fits(line) else None


def _ends_description(line: str) -> bool:
    return lines.PROMPT.fits(line) or lines.FENCE.fits(line) or documents.DESCRIBE_START.fits(line)


def _read_json(text_lines: Sequence[str], start: int) -> tuple[Found, int] | None:
    first, stop = text_lines[start].rstrip(), start + 1
    if first.endswith("{"):
        if not documents.JSON_START.fits("{" + "".join(text_lines[stop : stop + 1]).strip()):
            return None
        while (
            stop < len(text_lines)
            and documents.JSON_LINE.fits(text_lines[stop])
            and text_lines[stop] != text_lines[start]
        ):
            stop += 1
    text = "\n".join(text_lines[start:stop]).lstrip()
    if documents.SLURM_JSON_HEAD.regex.match(text):
        found: Found = []
        try:
            found.extend(
                (at, record)
                for key, at, item in JsonStream([text], start)
                for record in slurm_json.read_item(key, item)
            )
        except BrokenJsonError as error:
            stop = max(error.line_no, start + 1)
        return (found, stop) if found else None
    try:
        document, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return None
    return _described(document, start, start + text.count("\n", 0, end) + 1)


def _read_yaml(text_lines: Sequence[str], start: int) -> tuple[Found, int] | None:
    first = text_lines[start]
    margin, stop, keys = len(first) - len(first.lstrip()), start + 1, {first.strip().partition(":")[0]}
    while stop < len(text_lines) and documents.YAML_LINE.fits(line := text_lines[stop][margin:]):
        # A key that comes again starts the next job's document.
        if line[:1].isalpha():
            if (key := line.partition(":")[0]) in keys:
                break
            keys.add(key)
        stop += 1
    text = textwrap.dedent("\n".join(text_lines[start:stop]))
    if not documents.BACALHAU_CLUE.regex.search(text):
        return None
    if len(text) > LARGEST_YAML:
        raise InputError(
            f"holds a YAML description of more than {LARGEST_YAML >> 20} MiB; ask Bacalhau for --output json"
        )
    try:
        return _described(yaml.load(text, _TextLoader), start, stop)
    except (yaml.YAMLError, RecursionError):
        return None


class _TextLoader(yaml.BaseLoader):
    """Every scalar stays text, so that ids and times come through as written; only a plain `null` is nothing."""

    def construct_scalar(self, node: Any) -> Any:
        return None if node.style is None and node.value == "null" else super().construct_scalar(node)


def _described(document: Any, start: int, stop: int) -> tuple[Found, int] | None:
    jobs = map(bacalhau.read_document, document if isinstance(document, list) else [document])
    found = [(start, record) for job in jobs if job for record in bacalhau.described_records(job)]
    return (found, stop) if found else None
