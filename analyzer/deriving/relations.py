"""Makes the relations of queries/derive/, each when it is first needed. A file's header says what it needs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import queries
from analyzer.store import statements
from analyzer.store.engine import Connection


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
    files = {name.rpartition("/")[2]: name for folder in folders for name in queries.sql_names(folder)}
    return {relation: name for relation, name in files.items() if "\n-- Reads: " in queries.sql(name)}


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
        select = f"from (\n{relation.sql}\n) limit 0" if self._is_idle(relation) else relation.sql
        self.make(*relation.reads)
        self._made.add(name)
        if relation.is_view:
            self._db.execute(f"create or replace temp view {name} as\n{select}")
        else:
            ((rows,),) = self._db.execute(f"create or replace temp table {name} as\n{select}").fetchall()
            self._has_rows[name] = rows > 0


@cache
def _relation(name: str) -> Statement:
    return parse_statement(queries.sql(relation_files()[name]))
