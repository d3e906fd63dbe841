"""A typing mistake in what a rule means is refused when the rule is made."""

import pyparsing as pp
import pytest

import queries
from grammars.meaning import Cause, Owner, Standing
from grammars.signature import Signature


@pytest.mark.parametrize("mistake", [{"means": "eror"}, {"cause": "oom"}, {"cause": Owner.UNKNOWN}, {"tier": "first"}])
def test_a_value_that_is_not_of_its_enum_is_refused(mistake):
    with pytest.raises(TypeError, match="not a member"):
        Signature("out_of_luck", pp.Literal("out of luck"), ["out of luck"], [], **mistake)


def test_a_field_that_is_not_captured_is_refused():
    with pytest.raises(ValueError, match=r"\{amount\} needs a group"):
        Signature("out_of_luck", pp.Literal("luck")("detail"), ["luck"], [], advice="Get {amount} more {detail}.")


@pytest.mark.parametrize(("enum", "table"), [(Cause, "causes"), (Standing, "standings")])
def test_the_knowledge_describes_each_member(enum, table):
    assert [row["name"] for row in queries.knowledge()[table]] == list(enum)
