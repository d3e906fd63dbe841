"""Makes the relations of queries/derive/, each when it is first needed. A file's header says what it needs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import queries
from analyzer.cache import remembered
from analyzer.store import statements
from analyzer.store.engine import Connection, identifier

_empty_selects: dict[str, str] = {}


@dataclass(frozen=True)
class Statement:
    sql: str
    reads: list[str]
    empty_without: list[str]  # it gives no rows when all of these are empty
    is_view: bool


def parse_statement(sql: str) -> Statement:
    def listed(heading: str) -> list[str]:
        lines = re.findall(rf"^-- {heading}: (.+)$", sql, re.MULTILINE)
        return [name for line in lines for name in line.split(", ")]

    return Statement(sql, listed("Reads"), listed("Empty without"), "\n-- View." in sql)


@cache
def relation_files() -> dict[str, str]:
    """Each relation's name, and its file as `queries.sql` takes it."""
    folders = (folder for folder in queries.folders("derive") if folder != "derive/write")
    return {name.rpartition("/")[2]: name for folder in folders for name in queries.sql_names(folder)}


class Relations:
    """The temporary relations of one stage of deriving, or of one slice. Each is made at most once."""

    def __init__(self, db: Connection, *, made: Iterable[str] = (), skips: bool = True) -> None:
        self._db, self._skips = db, skips
        self._made = set(made)
        self._has_rows: dict[str, bool] = {}

    def write(self, folder: str) -> None:
        """Runs the files of derive/write/FOLDER, but for those with nothing to write."""
        for name in queries.sql_names(f"derive/write/{folder}"):
            if not self._is_idle(writer := parse_statement(queries.sql(name))):
                self.make(*writer.reads)
                self._db.execute(writer.sql)

    def make(self, *names: str) -> None:
        """A name that has no file is a stored table."""
        for name in names:
            if name in relation_files() and name not in self._made:
                self._create(name, _relation(name))

    def has_rows(self, name: str) -> bool:
        if name not in self._has_rows:
            if name in relation_files() and self._is_idle(_relation(name)):
                return False
            self.make(name)
        if name not in self._has_rows:
            self._has_rows[name] = statements.has_rows(self._db, name)
        return self._has_rows[name]

    def _is_idle(self, statement: Statement) -> bool:
        return self._skips and bool(statement.empty_without) and not any(map(self.has_rows, statement.empty_without))

    def _create(self, name: str, relation: Statement) -> None:
        if self._is_idle(relation):
            self._define(name, self._empty_select(name))
            self._has_rows[name] = False
        else:
            self.make(*relation.reads)
            if (rows := self._define(name, relation.sql)) is not None:
                self._has_rows[name] = rows > 0
        self._made.add(name)

    def _define(self, name: str, select: str) -> int | None:
        """Gives the number of rows, unless it is a view."""
        if _relation(name).is_view:
            self._db.execute(f"create or replace temp view {name} as\n{select}")
            return None
        return int(self._db.execute(f"create or replace temp table {name} as\n{select}").fetchall()[0][0])

    def _empty_select(self, name: str) -> str:
        """The relation's columns and no rows. It reads nothing, and is far quicker to plan than its own select."""
        if name not in _empty_selects:
            columns = remembered(f"columns.{name}", lambda: self._find_columns(name))
            nulls = ", ".join(f"null::{kind} as {identifier(column)}" for column, kind in columns)
            _empty_selects[name] = f"select {nulls} limit 0"
        return _empty_selects[name]

    def _find_columns(self, name: str) -> list[tuple[str, str]]:
        """Inputs that are not made yet get empty stand-ins, which are replaced if they are needed later."""
        for read in _relation(name).reads:
            if read in relation_files() and read not in self._made:
                self._define(read, self._empty_select(read))
        return [(column, kind) for column, kind, *_ in self._db.execute(f"describe {_relation(name).sql}").fetchall()]


@cache
def _relation(name: str) -> Statement:
    return parse_statement(queries.sql(relation_files()[name]))
