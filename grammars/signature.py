"""A signature: a rule for a failure that a program reports in a job's output, with its cause and advice."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from grammars.meaning import SIGNAL_KINDS, Kind, Tier
from grammars.rule import Rule

_RESERVED_FIELDS = {"matched", "row", "rule"}  # the matcher's own columns


@dataclass(frozen=True, eq=False, kw_only=True)
class Signature(Rule):
    """Its words may use the captured fields, {message} for the whole line, and {signal} if it reports a signal."""

    means: Kind = Kind.ERROR
    tier: Tier = Tier.SPECIFIC
    before: Sequence[str] = ()  # the signatures of its tier that it wins over, where both match a line
    engine_advice: str | None = None  # replaces `advice` when the error killed a vLLM engine; empty for none
    group_by: str | None = None  # an array's tasks failed alike when the rule and this field agree
    # Each function of the signature's module takes the captured fields, and gives one more that has its name.
    computes: Sequence[Callable[[Mapping[str, str]], object]] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_fields(self.engine_advice, self.group_by and f"{{{self.group_by}}}")
        if reserved := _RESERVED_FIELDS.intersection(self.compiled.groups):
            raise ValueError(f"rule {self.name}: a group cannot be named {min(reserved)}")
        if self.means not in SIGNAL_KINDS and not (self.cause and self.summary):
            raise ValueError(f"rule {self.name}: give it a cause and a summary")
        if self.tier not in (Tier.SITE, Tier.FALLBACK) and not self.compiled.literals:
            raise ValueError(f"rule {self.name}: with no literal of 3 characters, it would be tried on every line")

    def check_examples(self, matches: Callable[[str], bool]) -> None:
        """`matches` says whether the pattern is found in a line. Built-in signatures are checked by the tests."""
        problems = [
            *(["matches an empty line"] if matches("") else []),
            *(f"does not match its example {line!r}" for line in self.examples if not matches(line)),
            *(f"matches {line!r}, which is among its misses" for line in self.misses if matches(line)),
        ]
        if problems:
            raise ValueError(f"rule {self.name}: the pattern {problems[0]}")

    @property
    def fields(self) -> set[str]:
        signal = ["signal"] if self.means in SIGNAL_KINDS else []
        return {*super().fields, *signal, *(function.__name__ for function in self.computes)}

    @property
    def computed_by(self) -> list[str]:
        """The functions of `computes` as `module:name`, so that only a match has to import them."""
        return [f"{function.__module__}:{function.__name__}" for function in self.computes]


def in_order(signatures: Iterable[Signature]) -> list[Signature]:
    """By tier and then as given, except that one moves ahead of those that it must be `before`."""
    given = sorted(signatures, key=lambda signature: list(Tier).index(signature.tier))
    for name, count in Counter(signature.name for signature in given).items():
        if count > 1:
            raise ValueError(f"{count} rules are named {name}")
    winners_over: dict[tuple[Tier, str], list[Signature]] = {
        (signature.tier, signature.name): [] for signature in given
    }
    for signature in given:
        for name in signature.before:
            if (signature.tier, name) not in winners_over:
                raise ValueError(f"rule {signature.name}: before={name!r} names no signature of its tier")
            winners_over[signature.tier, name].append(signature)
    ordered: dict[Signature, None] = {}

    def place(signature: Signature, waiting: tuple[str, ...]) -> None:
        if signature.name in waiting:
            raise ValueError(f"rules {', '.join(waiting)}: their before= go round in a circle")
        if signature not in ordered:
            for winner in winners_over[signature.tier, signature.name]:
                place(winner, (*waiting, signature.name))
            ordered[signature] = None

    for signature in given:
        place(signature, ())
    return list(ordered)
