"""Decides which cluster a file belongs to."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath

from analyzer.errors import InputError
from analyzer.store.engine import Connection


class Clusters:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._ids: dict[str | None, int] = dict(db.execute("select name, cluster_id from facts.clusters").fetchall())
        self._below: defaultdict[PurePath, set[int]] = defaultdict(set)

    def id_of(self, name: str) -> int:
        if name not in self._ids:
            if None in self._ids:
                self._ids[name] = self._ids.pop(None)
                self._db.execute("update facts.clusters set name = ? where name is null", [name])
            else:
                self._ids[name] = max(self._ids.values()) + 1
                self._db.execute("insert into facts.clusters values (?, ?)", [self._ids[name], name])
        return self._ids[name]

    def note_neighbours(self, named: Iterable[tuple[str, str]]) -> None:
        """Takes the paths of this ingest's files that name a cluster, with the names."""
        for path, name in named:
            for folder in PurePath(path).parents:
                self._below[folder].add(self.id_of(name))

    def id_for_unnamed(self, path: str) -> int:
        """The database's one cluster, else the one that the nearest files of this ingest name."""
        if len(self._ids) == 1:
            return next(iter(self._ids.values()))
        nearest = next((self._below[folder] for folder in PurePath(path).parents if folder in self._below), set())
        if len(nearest) != 1:
            names = ", ".join(sorted(map(str, self._ids)))
            raise InputError(f"names no cluster, and the database holds several ({names}); say which with --cluster")
        return next(iter(nearest))
