"""A rule: one pyparsing expression with its name, example lines, near misses and what a match means."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import pyparsing as pp

from grammars.compiled import Compiled
from grammars.compiler import compile_expression
from grammars.meaning import Cause, Confidence, Incident, JobEvent, Kind, Means, Owner, Standing, Stops, Tier

_ENUMS: dict[str, Any] = {
    "means": Means,
    "cause": Cause,
    "standing": Standing,
    "confidence": Confidence,
    "owner": Owner,
    "incident": Incident,
    "stops": Stops,
    "tier": Tier,
}
_FIELD = re.compile(r"\{([a-z_]+)\}")


@dataclass(frozen=True, eq=False)
class Rule:
    """Matches anywhere in a message unless anchored. Spaces are literal.

    A rule that `means` nothing is recognised and has no bearing on a verdict.
    """

    name: str
    expression: pp.ParserElement
    examples: Sequence[str]
    misses: Sequence[str]
    _: KW_ONLY
    means: Means | None = None
    cause: Cause | None = None
    standing: Standing | None = None
    confidence: Confidence | None = None
    owner: Owner | None = None  # where it differs from the cause's
    state: str | None = None  # the state that it leaves the run in, if it ends one
    stops: Stops | None = None
    incident: Incident | None = None  # the kind of node incident that it opens
    can_befall_waiting: bool | None = None  # after a requeue it speaks of the wait, and not of the run before
    summary: str | None = None  # here and in `advice`, {field} stands for a field of the match
    advice: str | None = None

    def __post_init__(self) -> None:
        for name, enum in _ENUMS.items():
            if (value := getattr(self, name, None)) is not None and not isinstance(value, enum):
                raise TypeError(f"rule {self.name}: {name}={value!r} is not a member of its enum in grammars.meaning")
        # The detail of a scheduler's message can come from the lines listed under it.
        supplied = ("message", "detail") if self.means is JobEvent.MESSAGE else ("message",)
        for field in _FIELD.findall(f"{self.summary} {self.advice}"):
            if field not in supplied and field not in self.compiled.groups:
                raise ValueError(f"rule {self.name} does not capture {{{field}}}")

    def meaning(self) -> dict[str, Any]:
        """Its row of `knowledge.rules`."""
        return {name: value for name, value in vars(self).items() if isinstance(value, str | bool)}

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


@dataclass(frozen=True, eq=False, kw_only=True)
class Signature(Rule):
    """A failure that a program reports in a job's output."""

    means: Kind = Kind.ERROR
    tier: Tier = Tier.SPECIFIC


def first_match(rules: Iterable[Rule], message: str) -> tuple[Rule, dict[str, str]] | None:
    """The earliest rule in the list that matches wins, in pyparsing and in Polars alike."""
    for rule in rules:
        if (fields := rule.parse(message)) is not None:
            return rule, fields
    return None
