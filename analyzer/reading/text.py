"""Text in bounded chunks, and chunks as frames of numbered lines."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO, TextIO

import polars as pl

from analyzer.errors import InputError

CHUNK_CHARACTERS = 8 << 20
# A file's first characters (its head), if there are this many, may end in the middle of a line.
CUT_HEAD = 60_000
LONGEST_LINE = 64 << 20
LARGEST_TEXT = 256 << 30
_COMPRESSED = {".gz": b"\x1f\x8b", ".bz2": b"BZh", ".xz": b"\xfd7zXZ", ".zst": b"\x28\xb5\x2f\xfd"}  # first bytes
_ARRAY_START = re.compile(r"\ufeff?\s*\[\s*\{")


@dataclass(slots=True)
class Chunk:
    """Whole lines of one file, except that the file's last line may lack its end."""

    file_id: int
    first_line_no: int
    text: str
    line_ends: int = field(init=False)

    def __post_init__(self) -> None:
        self.line_ends = self.text.count("\n")


def as_text(file: BinaryIO, encoding: str, *, keep_returns: bool = False) -> TextIO:
    """The text of a plain or compressed file. With `keep_returns`, a progress bar's carriage returns end no line."""
    newline = "\n" if keep_returns else None
    if isinstance(file, io.BufferedReader) and not _may_be_compressed(file):
        return io.TextIOWrapper(file, encoding, "replace", newline)
    from xopen import xopen  # slow to import

    return xopen(file, "rt", threads=0, encoding=encoding, errors="replace", newline=newline)


def _may_be_compressed(file: io.BufferedReader) -> bool:
    return str(file.name).endswith(tuple(_COMPRESSED)) or file.peek().startswith(tuple(_COMPRESSED.values()))


def read_chunks(stream: TextIO, file_id: int, first_line_no: int = 1, *, may_be_array: bool = False) -> Iterator[Chunk]:
    """With `may_be_array`, a JSON array is cut anywhere, since it is often one line."""
    carried, total, is_array = "", 0, False
    while block := stream.read(CHUNK_CHARACTERS):
        is_array = is_array or (may_be_array and not total and opens_array(block))
        total += len(block)
        if total > LARGEST_TEXT:
            raise InputError(f"holds more than {LARGEST_TEXT >> 30} GiB of text; split it")
        # A progress bar can go on for gigabytes with no line end, so a carriage return will do as the cut.
        cut = block.rfind("\n") + 1 or block.rfind("\r") + 1 or (len(block) if is_array else 0)
        if cut:
            chunk, carried = Chunk(file_id, first_line_no, carried + block[:cut]), block[cut:]
            yield chunk
            first_line_no += chunk.line_ends
        else:
            # A file that was truncated under its writer starts with a hole of NUL bytes.
            carried += block.replace("\0", "") if len(block) == CHUNK_CHARACTERS else block
            if len(carried) > LONGEST_LINE:
                raise InputError(f"line {first_line_no} is longer than {LONGEST_LINE >> 20} MiB")
    if carried:
        yield Chunk(file_id, first_line_no, carried)


def opens_array(text: str) -> bool:
    """Whether the text starts as a JSON array of objects does."""
    return _ARRAY_START.match(text) is not None


def batch_chunks(chunks: Iterable[Chunk]) -> Iterator[list[Chunk]]:
    """Groups small chunks, since each pass of the rules has a fixed cost."""
    batch: list[Chunk] = []
    size = 0
    for chunk in chunks:
        batch.append(chunk)
        size += len(chunk.text)
        if size >= CHUNK_CHARACTERS * 0.9:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def line_frame(chunks: list[Chunk]) -> pl.DataFrame:
    """One row a line, in order: file_id, line_no and text."""
    texts = [chunk.text if chunk.text.endswith("\n") else chunk.text + "\n" for chunk in chunks]
    described = [(chunk.file_id, chunk.first_line_no, chunk.line_ends + (chunk.text[-1:] != "\n")) for chunk in chunks]
    files = pl.DataFrame(described, {"file_id": pl.Int32, "first": pl.Int64, "count": pl.Int64}, orient="row")
    numbers = files.select("file_id", line_no=pl.int_ranges("first", pl.col("first") + pl.col("count")))
    # The empty first line keeps Polars from taking the text's first bytes for a compressed file's.
    lines = pl.read_lines("".join(["\n", *texts]).encode(errors="replace"), name="text").slice(1)
    return numbers.explode("line_no").hstack(lines).rechunk()
