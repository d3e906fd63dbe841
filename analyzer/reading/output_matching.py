"""Decides which rule each message of job output matches, in the same way for ingest, rebuild and parse."""

from collections.abc import Callable, Sequence

import polars as pl

from analyzer.reading import precompiled
from analyzer.reading.matching import AnyRule, match_rules
from analyzer.site import site_rules
from grammars.meaning import OutputRole

_RULE, _FILE = pl.col("rule"), pl.col("file_id")


def output_rules() -> list[AnyRule]:
    return [*site_rules(), *precompiled.rules("output.RULES")]


def match_output(
    messages: pl.DataFrame,
    rules: Sequence[AnyRule],
    *,
    matcher: Callable[[pl.Series], pl.DataFrame] | None = None,
    earlier_rules: pl.Series | None = None,
) -> pl.DataFrame:
    """One row a message (file_id, line_no, message): `rule` and its fields, all null if a guard refuses the match.

    Stored lines lack some of their neighbours, so their guards cannot be checked again. Given `earlier_rules`,
    a guarded rule holds just where it held before. `matcher` runs the patterns in place of Polars.
    """
    matches = matcher(messages["message"]) if matcher else match_rules(messages["message"], rules)
    refusals = []
    for rule in rules:
        if guards := _guards(rule):
            holds = pl.all_horizontal(guards) if earlier_rules is None else pl.lit(earlier_rules.eq_missing(rule.name))
            refusals.append(_RULE.eq_missing(rule.name) & ~holds)
    context = messages.select("file_id", "line_no").with_columns(matches["rule"])
    return _cleared(matches, context.select(pl.any_horizontal(False, *refusals)).to_series())


def without_asides(matches: pl.DataFrame, rules: Sequence[AnyRule]) -> pl.DataFrame:
    """An aside is matched only so that no later rule takes its line, and is stored as `aside`, not as a match."""
    is_aside = matches["rule"].is_in([rule.name for rule in rules if rule.means == OutputRole.ASIDE]).fill_null(False)
    return _cleared(matches, is_aside).with_columns(aside=pl.when(is_aside).then(matches["rule"]))


def _guards(rule: AnyRule) -> list[pl.Expr]:
    def neighbour(offset: int) -> pl.Expr:
        return pl.when(_FILE.shift(-offset) == _FILE).then(_RULE.shift(-offset))

    guards = []
    if rule.only_above:
        guards.append(neighbour(1).eq_missing(rule.only_above))
    if rule.not_below:
        guards.append(neighbour(-1).ne_missing(rule.not_below))
    if rule.alone_in_file:
        guards.append((pl.col("line_no") == 1) & _FILE.ne_missing(_FILE.shift(-1)) & _FILE.ne_missing(_FILE.shift(1)))
    return guards


def _cleared(matches: pl.DataFrame, where: pl.Series) -> pl.DataFrame:
    return matches.select(pl.when(~where).then(pl.all()).name.keep()) if where.any() else matches
