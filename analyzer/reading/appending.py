"""Stores frames in whole row groups. DuckDB copies any smaller insert twice, which makes it half as dear again."""

from collections.abc import Callable

import polars as pl

ROW_GROUP = 122_880


class Appender:
    """Holds back the rows that do not fill a row group, until `flush`."""

    def __init__(self, store: Callable[[pl.DataFrame], object]) -> None:
        self._store = store
        self._held: list[pl.DataFrame] = []
        self._count = 0

    def add(self, rows: pl.DataFrame) -> None:
        self._held.append(rows)
        self._count += len(rows)
        if self._count >= ROW_GROUP:
            self._release(self._count - self._count % ROW_GROUP)

    def flush(self) -> None:
        if self._count:
            self._release(self._count)

    def _release(self, count: int) -> None:
        rows = pl.concat(self._held, rechunk=True)
        self._store(rows.head(count))
        self._held, self._count = [rows.slice(count)], len(rows) - count
