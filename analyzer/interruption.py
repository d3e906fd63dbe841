"""Ctrl-C and SIGTERM. Python notices a signal only between statements, and one query can take minutes."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

_received: list[int] = []
_stoppers: set[Callable[[], None]] = set()


class Stopped(BaseException):
    """Unwinds the program, so that transactions roll back and temporary files go."""

    def __init__(self, number: int) -> None:
        self.number = number


def watch() -> None:
    """Only the command calls this; a program that uses the library keeps its own handlers."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _handle)
    threading.Thread(target=_stop_queries, args=[reader], daemon=True).start()


def check() -> None:
    """Raises Stopped again, where a library swallowed it or put an error of its own in its place."""
    if _received:
        raise Stopped(_received[-1])


def carry_on() -> None:
    """Forgets the signal, as the SQL prompt does after Ctrl-C."""
    _received.clear()


@contextmanager
def stopping_with(stop: Callable[[], None]) -> Iterator[None]:
    _stoppers.add(stop)
    try:
        yield
    except Exception:
        check()
        raise
    finally:
        _stoppers.discard(stop)


def _handle(number: int, frame: FrameType | None) -> None:
    _received.append(number)
    check()


def _stop_queries(reader: int) -> None:
    while os.read(reader, 1):
        for stop in list(_stoppers):
            with suppress(Exception):  # its connection was closed meanwhile
                stop()
