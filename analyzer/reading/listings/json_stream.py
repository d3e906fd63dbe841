"""The items of a JSON object's lists, one at a time, since a day of `sacct --json` can run to gigabytes."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from analyzer.errors import InputError
from grammars.listings.documents import JSON_GAP

LARGEST_ITEM = 256 << 20
_DECODER = json.JSONDecoder()


class JsonStream:
    """Yields the key, line and value of each item. Objects may follow one another, as appended dumps do."""

    def __init__(self, texts: Iterable[str], first_line_no: int = 1) -> None:
        self._texts = iter(texts)
        self._buffer, self._at = "", 0
        self.line_no = first_line_no

    def __iter__(self) -> Iterator[tuple[str, int, Any]]:
        while self._peek() == "{":
            self._advance(self._at + 1)
            while self._peek() != "}":
                key = self._value()
                if self._peek() != "[":
                    self._value()
                    continue
                self._advance(self._at + 1)
                while self._peek() != "]":
                    yield str(key), self.line_no, self._value()
                self._advance(self._at + 1)
            self._advance(self._at + 1)
        if self._peek():
            raise BrokenJsonError(self.line_no)

    def array_items(self) -> Iterator[tuple[int, Any]]:
        """The line and value of each item, where the text is an array, or several, and not an object."""
        while self._peek() == "[":
            self._advance(self._at + 1)
            while self._peek() != "]":
                yield self.line_no, self._value()
            self._advance(self._at + 1)
        if self._peek():
            raise BrokenJsonError(self.line_no)

    def lines_left(self) -> int:
        return max(1, self._buffer.count("\n", self._at) + sum(text.count("\n") for text in self._texts))

    def _peek(self) -> str:
        while True:
            gap = JSON_GAP.regex.match(self._buffer, self._at)
            self._advance(gap.end() if gap else self._at)
            if self._at < len(self._buffer) or not self._refill():
                return self._buffer[self._at : self._at + 1]

    def _value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except RecursionError:
                raise InputError(f"line {self.line_no}: the JSON is nested too deeply") from None
            except ValueError as error:
                # A chunk ends at a line end, so only an error in the last line can be mended by reading on.
                is_final = "\n" in self._buffer[getattr(error, "pos", 0) :].rstrip()
                if len(self._buffer) - self._at > LARGEST_ITEM:
                    raise InputError(f"line {self.line_no}: one JSON record is over {LARGEST_ITEM >> 20} MiB") from None
                if is_final or not self._refill():
                    raise BrokenJsonError(self.line_no) from None
            else:
                self._advance(end)
                return value

    def _advance(self, to: int) -> None:
        self.line_no += self._buffer.count("\n", self._at, to)
        self._at = to

    def _refill(self) -> bool:
        text = next(self._texts, None)
        if text is not None:
            self._buffer, self._at = self._buffer[self._at :] + text, 0
        return text is not None


class BrokenJsonError(Exception):
    """The text stops being JSON. The items before that are sound."""

    def __init__(self, line_no: int) -> None:
        self.line_no = line_no
