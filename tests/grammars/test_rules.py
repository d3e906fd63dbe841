"""Holds every rule to its examples and near misses, and Polars to pyparsing."""

import polars as pl
import pyparsing as pp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.reading.matching import extract_fields, match_rules
from grammars import daemons, frames, output, paths
from grammars.compiler import UntranslatableError, compile_expression
from grammars.rule import Rule, first_match

BOOKS = {
    "daemons": daemons.RULES,
    "output": output.RULES,
    "frames": [frames.DEFAULT_FRAME, frames.ANY_FRAME],
    "paths": paths.NODE_RULES,
    "names": paths.OUTPUT_NAME_RULES,
}
RULES = {rule.name: rule for book in BOOKS.values() for rule in book}


def polars_fields(rule, texts):
    rows = extract_fields(pl.Series(texts, dtype=pl.String), rule.compiled).to_dicts()
    return [{name: value for name, value in row.items() if value} if row.pop("matched") else None for row in rows]


def test_rule_names_are_unique():
    assert len(RULES) == len({id(rule) for book in BOOKS.values() for rule in book})


@pytest.mark.parametrize("book", BOOKS)
def test_each_example_reaches_its_own_rule_in_both_engines(book):
    rules = BOOKS[book]
    expected = [(example, rule.name) for rule in rules for example in rule.examples]
    examples = [example for example, _ in expected]
    assert list(zip(examples, match_rules(pl.Series(examples), rules)["rule"], strict=True)) == expected
    assert [(example, first_match(rules, example)[0].name) for example in examples] == expected


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_examples_match_and_near_misses_do_not(rule):
    assert rule.examples
    assert rule.misses
    assert [miss for miss in rule.misses if rule.parse(miss) is not None] == []
    expected = [rule.parse(example) for example in rule.examples] + [None] * len(rule.misses)
    assert polars_fields(rule, [*rule.examples, *rule.misses]) == expected


EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 3), st.text("09 aZ_.:=[(+-é\t", max_size=2)), min_size=1, max_size=2
)


def edited(text, edits):
    for where, removed, added in edits:
        at = int(where * len(text))
        text = text[:at] + added + text[at + removed :]
    return text


def test_engines_agree_on_mutated_examples():
    mutations = []

    # All are drawn first, so that Polars compiles each rule once.
    @settings(max_examples=5)
    @given(st.lists(EDITS, min_size=8, max_size=8))
    def draw(drawn):
        mutations.extend(drawn)

    draw()
    assert len(mutations) == 40
    for rule in RULES.values():
        texts = sorted({edited(example, edits) for example in rule.examples for edits in mutations})
        for text, found in zip(texts, polars_fields(rule, texts), strict=True):
            assert found == rule.parse(text), (rule.name, text)


@pytest.mark.parametrize(
    "expression",
    [
        pp.Regex("a(?=b)"),
        pp.Regex(r"(a)\1"),
        pp.SkipTo("x"),
        pp.Literal("a") ^ "b",
        pp.OneOrMore(pp.Word("a")("field")),
        (pp.Literal("a") + "b")("field"),
    ],
)
def test_compiler_refuses_what_it_cannot_translate(expression):
    with pytest.raises(UntranslatableError):
        compile_expression(expression)


def test_a_literal_inside_another_still_routes():
    rules = [
        Rule("long", pp.Literal("job done twice") + "!", [], []),
        Rule("short", pp.Literal("done"), [], []),
    ]
    assert match_rules(pl.Series(["job done twice", "job done twice!", "idle"]), rules)["rule"].to_list() == [
        "short",
        "long",
        None,
    ]


def test_repeated_messages_match_as_single_ones_do():
    examples = [text for rule in daemons.RULES[:20] for text in (*rule.examples, *rule.misses)]
    once = match_rules(pl.Series(examples), daemons.RULES)
    assert match_rules(pl.Series(examples * 400), daemons.RULES).equals(pl.concat([once] * 400))
