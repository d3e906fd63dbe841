"""Lets Polars read the next batch while DuckDB stores this one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")


def in_background(work: Callable[[_In], _Out], items: Iterable[_In]) -> Iterator[_Out]:
    """In order, and a little ahead of the caller."""
    with ThreadPoolExecutor(2) as pool:
        running: deque[Future[_Out]] = deque()
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > 2:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def one_ahead(items: Iterator[_Out]) -> Iterator[_Out]:
    """Makes the next item while the caller works on this one."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item
