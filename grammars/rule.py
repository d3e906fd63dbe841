"""A rule: one pyparsing expression with its name, example lines and near misses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pyparsing as pp

from grammars.compiler import Compiled, compile_expression


@dataclass(frozen=True, eq=False)
class Rule:
    """Matches anywhere in a message unless anchored. Spaces are literal."""

    name: str
    expression: pp.ParserElement
    examples: Sequence[str]
    misses: Sequence[str]

    @cached_property
    def compiled(self) -> Compiled:
        return compile_expression(self.expression)

    @cached_property
    def _parser(self) -> pp.ParserElement:
        return pp.And([self.expression]).leave_whitespace().parse_with_tabs()

    def parse(self, message: str) -> dict[str, str] | None:
        """The fields as pyparsing finds them, or None when the rule does not match."""
        literals = self.compiled.literals
        if literals and not any(literal in message for literal in literals):
            return None
        for start in range(1 if self.compiled.pattern.startswith("^") else len(message)):
            try:
                _, tokens = self._parser._parse(message, start)
            except pp.ParseException:
                continue
            return {field: value for field, value in tokens.as_dict().items() if value}
        return None

    def split(self, line: str) -> tuple[dict[str, str], str]:
        """For a rule that describes how a line starts: its fields, and the rest of the line."""
        try:
            end, tokens = self._parser._parse(line, 0)
        except pp.ParseException:
            return {}, line
        return tokens.as_dict(), line[end:]


def first_match(rules: Iterable[Rule], message: str) -> tuple[Rule, dict[str, str]] | None:
    """The earliest rule in the list that matches wins, in pyparsing and in Polars alike."""
    for rule in rules:
        if (fields := rule.parse(message)) is not None:
            return rule, fields
    return None
