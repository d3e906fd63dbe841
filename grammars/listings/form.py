"""A pyparsing expression that describes a whole cell or line."""

import re
from dataclasses import dataclass
from functools import cached_property

import pyparsing as pp

from grammars.compiled import Compiled
from grammars.compiler import compile_expression

_GROUP_NAME = re.compile(r"\(\?P<\w+>")


@dataclass(frozen=True, eq=False)
class Form:
    """Runs in its compiled form, in Polars for a column and in `re` for one text."""

    expression: pp.ParserElement

    @cached_property
    def compiled(self) -> Compiled:
        return compile_expression(self.expression)

    @cached_property
    def whole(self) -> str:
        """The pattern of a text that is this and nothing else."""
        return f"^(?:{self.compiled.pattern})$"

    @cached_property
    def shape(self) -> str:
        """The same without its fields, so that it can be joined with others."""
        return _GROUP_NAME.sub("(?:", self.whole)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.compiled.pattern)

    def fits(self, text: str) -> bool:
        return self.regex.fullmatch(text) is not None

    def parse(self, text: str) -> dict[str, str] | None:
        """The fields that are not empty, or None when the whole text does not fit."""
        match = self.regex.fullmatch(text)
        return self._fields(match) if match else None

    def find_all(self, text: str) -> list[dict[str, str]]:
        return [self._fields(match) for match in self.regex.finditer(text)]

    def _fields(self, match: re.Match[str]) -> dict[str, str]:
        return {field: match[name] for field, names in self.compiled.groups.items() for name in names if match[name]}
