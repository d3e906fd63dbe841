"""Compiled expressions and rules as plain data, which can be stored and then used without pyparsing."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self


@dataclass(frozen=True)
class Compiled:
    """A pattern, its groups by field (a field named in two alternatives has two), and its routing literals.

    Every match holds one of the literals. With none, the pattern has to be tried on every line.
    """

    pattern: str
    groups: dict[str, list[str]]
    literals: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class CompiledRule:
    """As much of a Rule as matching needs. Each field is the Rule's of the same name, and must fit in JSON."""

    name: str
    compiled: Compiled
    means: str | None = None
    only_above: str | None = None
    not_below: str | None = None
    alone_in_file: bool = False
    shows_work: bool = False
    computed_by: Sequence[str] = ()

    @classmethod
    def of(cls, rule: object) -> Self:
        return cls(**{field.name: getattr(rule, field.name) for field in fields(cls)})
