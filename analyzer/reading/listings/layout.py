"""Works out a table's columns: from its header, from the command that printed it, or from its first rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from grammars.listings import columns, lines
from grammars.listings.fields import FIELDS
from grammars.schedulers import DEFAULT, SCHEDULERS
from grammars.slurm import SACCT_COMPLETION, SACCT_COMPLETION_LONG
from grammars.spur import SPUR

LONGEST_HEADER = 8000
_KNOWN_SHARE = 0.6
_SCHEDULERS = {each.own_listing.name: each.name for each in SCHEDULERS if each.own_listing}

Span = tuple[int, int]


@dataclass(frozen=True)
class Layout:
    """With no separator, cells are set apart by spaces, and `spans` says where each column's name or dashes lie."""

    source: str
    fields: tuple[str, ...]
    separator: str | None = None
    spans: tuple[Span, ...] = ()
    is_ruled: bool = False  # each span ends where its column ends
    scheduler: str = DEFAULT.name

    @cached_property
    def kept(self) -> dict[str, int]:
        """The position of each field that is read."""
        positions = reversed(list(enumerate(self.fields)))
        return {field: at for at, field in positions if FIELDS[field].is_read}

    @cached_property
    def may_hold_script(self) -> bool:
        return bool(self.separator) and any(FIELDS[field].may_be_script for field in self.fields)

    @cached_property
    def required(self) -> tuple[str, ...]:
        """The fields that tell a row from any other line."""
        if self.source == "sacctmgr":
            return ("start",)
        # `sacct -c` loses the state of a job whose name holds a space.
        if self.source == "jobcomp" and {"id", "uid"} <= set(self.fields):
            return ("id", "uid")
        wanted = ("nodes", "node_state", "start") if self.source == "sinfo" else _JOB_IDENTIFIERS
        return tuple(field for field in wanted if field in self.fields)


_JOB_IDENTIFIERS = ("id", "raw_id", "short_id", "state", "word_state")


def spans_of(line: str) -> tuple[Span, ...]:
    return tuple(match.span() for match in lines.TOKEN.regex.finditer(line))


@lru_cache(maxsize=256)
def header_layout(line: str, ruler: str | None, command: str | None) -> Layout | None:
    """The table that this line heads, if any. `ruler` is the row of dashes under it."""
    if len(line) > LONGEST_HEADER:
        return None
    for separator in dict.fromkeys(found["separator"] for found in lines.HEADER_SEPARATOR.find_all(line)[:3]):
        if layout := named_layout(line.split(separator), command):
            return replace(layout, separator=separator)
    names, spans = line.split(), spans_of(line)
    dashes = spans_of(ruler or "")
    if dashes and len(dashes) != len(names):
        names = [line[start:end] for start, end in dashes]
    layout = named_layout(names, "sacct" if dashes and not command else command)
    if layout is None or not dashes:
        return layout and replace(layout, spans=spans)
    # Spur draws dashes under the names only.
    if [end - start for start, end in dashes] == [end - start for start, end in spans] and layout.source == "sacct":
        return replace(layout, spans=spans, scheduler=SPUR.name)
    return replace(layout, spans=dashes, is_ruled=True)


def named_layout(names: Sequence[str], command: str | None, *, is_given: bool = False) -> Layout | None:
    """The command whose columns these are. Names that a user gave may be shortened at will."""
    keys = [lines.NOT_IN_NAME.regex.sub("", name).lower() for name in names]
    in_capitals = all(name == name.upper() for name in names)
    best: tuple[tuple[int, bool, bool], Layout] | None = None
    for source, known in columns.COLUMNS.items():
        fields = [_field(key, known, 1 if is_given else 4) for key in keys]
        found = [field for field in fields if field]
        share = len(found) / max(1, sum(map(bool, keys)))
        if not _is_enough(source, set(found), share) or len(found) < (1 if is_given else 2):
            continue
        exact = 0 if is_given else sum(key in known for key in keys)
        rank = (len(found) + exact, source == command, in_capitals == (source not in ("sacct", "sacctmgr")))
        if best is None or rank > best[0]:
            best = (
                rank,
                Layout(
                    source, tuple(field or "other" for field in fields), scheduler=_SCHEDULERS.get(source, DEFAULT.name)
                ),
            )
    if best is None:
        return None
    is_completion = command == "jobcomp" or [key for key in keys if key] in _COMPLETION_HEADERS
    return replace(best[1], source="jobcomp") if is_completion and best[1].source == "sacct" else best[1]


_COMPLETION_HEADERS = [[name.lower() for name in names] for names in (SACCT_COMPLETION, SACCT_COMPLETION_LONG)]


def _field(key: str, known: dict[str, str], shortest: int) -> str | None:
    if key in known or len(key) < shortest:
        return known.get(key)
    return next((field for name, field in known.items() if name.startswith(key)), None)


def _is_enough(source: str, fields: set[str], share: float) -> bool:
    if share < _KNOWN_SHARE:
        return False
    match source:
        case "sacct":
            return bool(fields & {"id", "raw_id"}) or ("state" in fields and share == 1)
        case "squeue":
            return "id" in fields
        case "sinfo":
            return "nodes" in fields and bool(fields & {"node_state", "reason"})
        case "sacctmgr":
            return fields >= {"nodes", "start"}
    return fields >= {"short_id", "word_state", "created"}


def place_columns(layout: Layout, rows: Sequence[str]) -> Layout:
    """Finds the separator or the positions of a table that has no header, from its first rows."""
    gaps = len(layout.fields) - 1
    separator = layout.separator or next((mark for mark in "|\t;," if rows[0].count(mark) >= max(1, gaps)), None)
    if separator:
        has_trailing = all(row.endswith(separator) and row.count(separator) > gaps for row in rows)
        return replace(layout, separator=separator, fields=layout.fields + ("other",) * has_trailing)
    width = min(max(map(len, rows)), LONGEST_HEADER)
    ink = "".join("x" if any(row[at : at + 1].strip() for row in rows) else " " for at in range(width))
    spans = spans_of(ink)
    return replace(layout, spans=spans) if len(spans) == len(layout.fields) else layout
