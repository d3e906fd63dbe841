"""Keeps text that a job's owner chose, such as its name, from passing for part of Slurm's own answer."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from pathlib import Path

from analyzer.errors import SwhyError

# A control character, so no cell holds it once `_CONTROLS` are replaced.
_SEPARATOR = "\x1f"
_CONTROLS = re.compile(r"[\x00-\x1f]")
_RECORD_START = re.compile(r"(?<!\S)JobId=[0-9]+(?: SLUID=\S+)?(?: (?:Array|Het|Pack)JobId=([0-9]+))?")
_OWNER = re.compile(r"(?<!\S)UserId=(\S*)")
_STATE = re.compile(r"(?<!\S)JobState=")


def write_table(printed: Path, delimiter: str, cluster: str | None, table: Path) -> None:
    """Writes one line for each row. Rows that name no cluster get `cluster`."""
    with (
        printed.open(encoding="utf-8", errors="replace", newline="\n") as lines,
        table.open("w", encoding="utf-8") as out,
    ):
        # With --clusters, squeue prints a title first.
        rows = _rows(dropwhile(lambda line: line.startswith("CLUSTER: "), lines), delimiter)
        header = next(rows, "")
        added = [cluster] if cluster and delimiter in header and "Cluster" not in header.split(delimiter) else []
        out.write(_SEPARATOR.join(header.split(delimiter) + ["Cluster"] * len(added)) + "\n")
        for row in rows:
            if row.count(delimiter) != header.count(delimiter):
                raise SwhyError("Slurm printed a row that does not fit its header")
            out.write(_SEPARATOR.join([_CONTROLS.sub(" ", row).replace(delimiter, _SEPARATOR), *added]) + "\n")


def write_record(cells: dict[str, str], table: Path) -> None:
    lines = (_SEPARATOR.join(_CONTROLS.sub(" ", cell) for cell in row) + "\n" for row in (cells, cells.values()))
    table.write_text("".join(lines), encoding="utf-8", errors="replace")


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """A row ends where it has all its cells and the next line has a first cell. That one, the id, is never broken."""
    pieces: list[str] = []
    wanted, seen = None, 0
    for line in lines:
        gaps = line.count(delimiter)
        if wanted is None:
            wanted = gaps
        elif seen >= wanted and gaps >= min(wanted, 1):
            yield "".join(pieces).removesuffix("\n")
            pieces, seen = [], 0
        pieces.append(line)
        seen += gaps
    if pieces:
        yield "".join(pieces).removesuffix("\n")


def is_one_job(text: str) -> bool:
    """Whether scontrol's answer has one owner, one job or one array's records, and one state for each record.

    scontrol takes no delimiter. But a name can only add to the true keys, so a false one shows up as one too many.
    """
    parents = _RECORD_START.findall(text)
    is_related = len(parents) == 1 or (len(set(parents)) == 1 and all(parents))
    return is_related and len(set(_OWNER.findall(text))) <= 1 and len(_STATE.findall(text)) == len(parents)


def keep_lines(table: Path, line_numbers: set[int]) -> None:
    lines = table.read_bytes().splitlines(keepends=True)
    table.write_bytes(b"".join(line for number, line in enumerate(lines, 1) if number in line_numbers))
