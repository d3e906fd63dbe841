"""Looks into each file before any is loaded, and gives it a row with its kind, node and cluster."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from zoneinfo import ZoneInfo

from analyzer.config import load_config
from analyzer.errors import InputError
from analyzer.reading import catalogue, trust
from analyzer.reading.access import Found
from analyzer.reading.catalogue import Pending, StoredFile
from analyzer.reading.clusters import Clusters
from analyzer.reading.options import ReadOptions
from analyzer.reading.sniffing import HEAD_CHARACTERS, Head, Sniffed, node_in_path, sniff, with_hints
from grammars.schedulers import NODE_SOURCES

_FILES_AT_ONCE = 500
_MOST_HELD_CHARACTERS = 100 << 20


@dataclass
class Planner:
    options: ReadOptions
    timezone: str
    clusters: Clusters
    load_id: int
    first_file_id: int
    judged: dict[tuple[str, str | None], tuple[str | None, str | None]]  # by path and owner: role, known_output_by
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def plan(self, files: list[Found]) -> list[Pending]:
        file_ids, zone, held = count(self.first_file_id), ZoneInfo(self.timezone), 0
        sniffed: list[tuple[Pending, str | None]] = []
        for start in range(0, len(files), _FILES_AT_ONCE):
            for head in with_hints(list(self._heads(files[start : start + _FILES_AT_ONCE]))):
                modified = datetime.fromtimestamp(head.found.modified_ns / 1e9, zone).replace(tzinfo=None)
                try:
                    what = sniff(head, self.options, self.timezone, modified)
                except InputError as error:
                    self.problems.append(f"{head.found.path}: {error}")
                    continue
                owner, role, known_by = self._judge(head.found, what, is_alone=len(files) == 1)
                what = Sniffed("job_output") if known_by else what
                file = Pending(head.found, self._row(next(file_ids), head, what, modified))
                file.row.owner, file.row.owner_role, file.row.known_output_by = owner, role, known_by
                if what.kind == "job_output" and head.whole_text is not None and held < _MOST_HELD_CHARACTERS:
                    file.whole_text, held = head.whole_text, held + len(head.whole_text)
                sniffed.append((file, self.options.cluster or what.cluster or load_config().cluster))
        return self._with_clusters(sniffed)

    def _judge(self, found: Found, looks: Sniffed, *, is_alone: bool) -> tuple[str | None, str, str | None]:
        """The file's owner, the owner's role, and what shows that it is a job's output whatever it looks like."""
        owner, role = trust.owner_of(found)
        # A rebuild names each file, which must not vouch for one that a scan found.
        role_before, known_before = self.judged.get((found.path, owner), (None, None))
        role = trust.OwnerRole(role_before) if role_before and found.identity else role
        if looks.kind in (None, "results") or self.options.kind not in (None, "job_output"):
            return owner, role, None
        is_given = found.is_named and found.identity is None
        takes_pastes = bool(self.options.takes_pastes or self.options.columns)
        if trust.is_named_for_job(found.path):
            is_pasted = is_given and takes_pastes and is_alone
        else:
            # As after `sacct > jobs.out`.
            is_own_dump = role == trust.OwnerRole.READER and looks.kind != "transcript"
            is_pasted = is_given and (takes_pastes or is_own_dump)
        known_by = (
            trust.known_by_name(found.path, looks, is_pasted=is_pasted)
            or trust.known_by_owner(found.path, looks, owner, role)
            or (known_before if known_before == trust.KnownBy.STDOUT else None)
        )
        if known_by and looks.kind in trust.SOURCE_KINDS and looks.kind != "transcript":
            self.warnings.append(trust.describe_distrust(found.path, looks.kind, known_by))
        return owner, role, known_by

    def _heads(self, files: list[Found]) -> Iterator[Head]:
        for found in files:
            try:
                with catalogue.opened(found, self.options, keep_returns=True) as stream:
                    as_written = stream.read(2 * HEAD_CHARACTERS)
            except InputError as error:
                self.problems.append(f"{found.path}: {error}")
                continue
            text = as_written.replace("\r\n", "\n").replace("\r", "\n")[:HEAD_CHARACTERS]
            yield Head(found, text, as_written if len(as_written) < HEAD_CHARACTERS else None)

    def _row(self, file_id: int, head: Head, what: Sniffed, modified: datetime) -> StoredFile:
        found = head.found
        has_node = what.kind in (*NODE_SOURCES, "transcript")
        return StoredFile(
            file_id=file_id,
            load_id=self.load_id,
            cluster_id=0,
            path=found.path,
            kind=what.kind,
            node=self.options.node or (node_in_path(found.path) if has_node else None),
            options=self.options.signature,
            size_bytes=found.size_bytes,
            modified_ns=found.modified_ns,
            modified_time=modified,
            head_digest=catalogue.head_digest(head.text),
            note=what.note,
        )

    def _with_clusters(self, sniffed: list[tuple[Pending, str | None]]) -> list[Pending]:
        clusters = self.clusters
        clusters.note_neighbours((file.row.path, name) for file, name in sniffed if name)
        placed = []
        for file, name in sniffed:
            try:
                if file.row.kind:
                    file.row.cluster_id = clusters.id_of(name) if name else clusters.id_for_unnamed(file.row.path)
                placed.append(file)
            except InputError as error:
                self.problems.append(f"{file.row.path}: {error}")
        return placed
