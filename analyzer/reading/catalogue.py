"""Which files the database already holds, and how a file on disk continues one of them."""

import hashlib
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from datetime import datetime
from pathlib import Path
from typing import TextIO

import polars as pl

from analyzer.errors import InputError
from analyzer.reading import precompiled
from analyzer.reading.access import Found, modified_ns, open_checked
from analyzer.reading.matching import match_rules
from analyzer.reading.options import LOG_KINDS, ReadOptions
from analyzer.reading.text import Chunk, as_text, read_chunks
from analyzer.store import statements
from analyzer.store.engine import Connection

# When a log has grown, this much of its stored end is read again, so that repeats of a line go on being numbered.
OVERLAP_CHARACTERS = 256 << 10
_TAIL_CHARACTERS = 4096


@dataclass(slots=True)
class StoredFile:
    """A row of facts.files, without the columns that come from its name."""

    file_id: int
    load_id: int
    cluster_id: int
    path: str
    kind: str | None
    node: str | None
    options: str | None
    size_bytes: int | None
    modified_ns: int | None
    modified_time: datetime
    head_digest: str
    tail_digest: str = ""
    read_characters: int = 0
    read_lines: int = 0
    lines: int = 0
    recognised: int = 0
    first_time: datetime | None = None
    last_time: datetime | None = None
    year_is_guessed: bool = False
    note: str | None = None
    owner: str | None = None
    owner_role: str | None = None
    known_output_by: str | None = None


_COLUMNS = [column.name for column in fields(StoredFile)]


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def head_digest(head: str) -> str:
    return digest(head[:_TAIL_CHARACTERS].partition("\n")[0])


@contextmanager
def opened(found: Found, options: ReadOptions, *, keep_returns: bool = False) -> Iterator[TextIO]:
    try:
        # Opened here, since xopen would open a path twice and pathlib would parse it.
        with open_checked(found) as file, as_text(file, options.codec, keep_returns=keep_returns) as stream:
            yield stream
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise InputError(getattr(error, "strerror", None) or f"cannot be read to its end: {error}") from error


def changed_files(db: Connection, files: list[Found], options: ReadOptions) -> list[Found]:
    stored = db.execute(
        """
        select path, size_bytes, modified_ns from facts.files inner join facts.clusters using (cluster_id)
        where ($options is null or options = $options) and ($cluster is null or name = $cluster)
        """,
        {"options": options.signature, "cluster": options.cluster},
    ).fetchall()
    unchanged = set(stored)
    return [file for file in files if (file.path, file.size_bytes, file.modified_ns) not in unchanged]


@dataclass(slots=True)
class Pending:
    """A file to read, from where `row` says."""

    found: Found
    row: StoredFile
    overlap: str = ""
    resume_at: int = 0  # as the stream's `tell` gave it
    replaces_facts: bool = False
    needs_reading: bool = True
    whole_text: str | None = None  # of a small file, which then need not be opened again

    def chunks(self, options: ReadOptions) -> Iterator[Chunk]:
        """Moves the row's resume point along as the chunks are taken."""
        row, tail = self.row, self.overlap[-_TAIL_CHARACTERS:]
        text, self.whole_text = self.whole_text, None
        with (
            opened(self.found, options, keep_returns=row.kind == "job_output") if text is None else io.StringIO(text)
        ) as stream:
            if self.resume_at:
                stream.seek(self.resume_at)
            for chunk in read_chunks(stream, row.file_id, row.read_lines + 1, may_be_array=row.kind == "results"):
                whole = chunk.text.rfind("\n") + 1 if row.kind in LOG_KINDS else len(chunk.text)
                tail = (tail + chunk.text[max(whole - _TAIL_CHARACTERS, 0) : whole])[-_TAIL_CHARACTERS:]
                row.read_characters += whole
                row.read_lines += chunk.line_ends
                row.tail_digest = digest(tail)
                yield chunk


def _skip(stream: TextIO, characters: int) -> str:
    """Reads past the characters and gives the last of them."""
    tail = ""
    while characters and (block := stream.read(min(characters, OVERLAP_CHARACTERS))):
        characters -= len(block)
        tail = block if len(block) == OVERLAP_CHARACTERS else (tail + block)[-OVERLAP_CHARACTERS:]
    return tail if not characters else ""


def link_to_stored(db: Connection, pending: list[Pending], options: ReadOptions) -> None:
    """Gives each file the stored row that it continues, if any: it grew, or was renamed, compressed or copied."""
    incoming = pl.DataFrame(
        {"path": [file.row.path for file in pending], "head_digest": [file.row.head_digest for file in pending]},
        schema={"path": pl.String, "head_digest": pl.String},
    )
    related = statements.rows(statements.with_incoming(db, incoming), "ingest/related_files")
    if not related:
        return
    by_path, by_head = defaultdict(list), defaultdict(list)
    for row in (StoredFile(*map(values.__getitem__, _COLUMNS)) for values in related):
        by_path[row.path].append(row)
        by_head[row.head_digest].append(row)
    claimed: set[int] = set()
    moved = [file for file in pending if not _claim(file, by_path[file.row.path][-1:], claimed, options)]
    for file in moved:
        _claim(file, (row for row in reversed(by_head[file.row.head_digest]) if _may_be(file, row)), claimed, options)


def _may_be(file: Pending, stored: StoredFile) -> bool:
    """Whether the file can be the stored one, moved. Two jobs can print the same, so output must keep date and name."""
    new = file.row
    if new.kind in LOG_KINDS:
        return stored.kind in LOG_KINDS and stored.read_characters > 0 and new.node in (None, stored.node)
    is_same_name = Path(new.path).name.startswith(Path(stored.path).name) and new.path != stored.path
    is_same_date = abs((new.modified_time - stored.modified_time).total_seconds()) <= 1
    return is_same_name and is_same_date and new.kind == stored.kind and not Path(stored.path).exists()


def _claim(file: Pending, candidates: Iterable[StoredFile], claimed: set[int], options: ReadOptions) -> bool:
    """Links the file to the first candidate whose text it begins with. A log resumes; other files are read anew."""
    new = file.row
    for stored in candidates:
        if options.cluster and stored.cluster_id != new.cluster_id:
            continue
        is_untouched = (stored.size_bytes, stored.modified_ns) == (new.size_bytes, new.modified_ns)
        resumption = ("", 0) if is_untouched else _resumption(file.found, stored, options)
        if resumption is None:
            continue
        is_copy = stored.file_id in claimed or (
            stored.path != new.path and _is_still_there(stored.path, stored.size_bytes, stored.modified_ns)
        )
        is_read_alike = stored.kind is not None and new.options in (None, stored.options)
        if new.kind in LOG_KINDS and stored.kind in LOG_KINDS and is_read_alike:
            (file.overlap, file.resume_at), file.needs_reading = resumption, not is_untouched
            file.row = replace(
                stored,
                load_id=new.load_id,
                path=new.path,
                size_bytes=new.size_bytes,
                modified_ns=new.modified_ns,
                modified_time=new.modified_time,
            )
        elif not is_copy:
            file.replaces_facts = True
        file.row.file_id = new.file_id if is_copy else stored.file_id
        claimed.add(stored.file_id)
        return True
    return False


def _resumption(found: Found, stored: StoredFile, options: ReadOptions) -> tuple[str, int] | None:
    """The text before the stored resume point, and its place; None if the file does not begin with what was stored."""
    if not stored.read_characters:
        return "", 0
    try:
        with opened(found, options, keep_returns=stored.kind == "job_output") as stream:
            tail, place = _skip(stream, stored.read_characters), stream.tell()
    except InputError:
        return None
    return (tail, place) if digest(tail[-_TAIL_CHARACTERS:]) == stored.tail_digest else None


def _is_still_there(path: str, size_bytes: int | None, modified: int | None) -> bool:
    try:
        status = Path(path).stat()
    except OSError:
        return False
    return (status.st_size, modified_ns(status)) == (size_bytes, modified)


def store_files(db: Connection, rows: list[StoredFile]) -> None:
    frame = pl.DataFrame({name: [getattr(row, name) for row in rows] for name in _COLUMNS})
    statements.run(statements.with_incoming(db, frame.select("file_id")), "ingest/forget_file_rows")
    typed = frame.with_columns(pl.selectors.by_dtype(pl.Null).cast(pl.String))
    statements.append(db, "facts.files", with_name_hints(typed))


def with_name_hints(files: pl.DataFrame) -> pl.DataFrame:
    """Adds the job and scheduler that a name such as slurm-123.out suggests."""
    hints = match_rules(files["path"].str.split("/").list.last(), precompiled.rules("paths.OUTPUT_NAME_RULES"))
    return files.hstack(hints.select(name_rule="rule", name_job="job", name_task="task", name_scheduler="detail"))
