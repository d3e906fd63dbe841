"""What queries/knowledge/ says must fit the enums, the tables that it fills, and the SQL that reads it."""

import re

import pytest

import queries
from analyzer.operations import opening
from analyzer.store.knowledge import knowledge_rows
from grammars.meaning import Confidence


@pytest.fixture(scope="module")
def db():
    with opening.scratch("UTC") as db:
        yield db


@pytest.mark.parametrize("column", ["cause", "standing", "confidence", "owner"])
def test_a_mistyped_value_is_refused_on_loading(monkeypatch, column):
    monkeypatch.setattr(queries, "knowledge", lambda: {"inferences": [{"name": "state_odd", column: "tmieout"}]})
    with pytest.raises(ValueError, match=r"\[inferences.state_odd\]: 'tmieout' is not"):
        knowledge_rows()


def test_each_key_is_a_column(db):
    for table, rows in queries.knowledge().items():
        assert {key for row in rows for key in row} <= set(db.table(f"knowledge.{table}").columns), table


def test_no_inference_has_the_name_of_a_rule(db):
    assert db.sql("select name from knowledge.inferences semi join knowledge.rules using (name)").fetchall() == []


def test_inferences_name_real_states(db):
    named = "select coalesce(job_state, step_state) as name from knowledge.inferences"
    unknown = db.sql(f"select name from ({named}) anti join knowledge.states using (name) where name is not null")
    assert unknown.fetchall() == []


def test_sql_uses_each_inference_and_phrase():
    folders = ["schema", *queries.folders("derive"), *queries.folders("derive/write")]
    sql = "".join(queries.sql(name) for folder in folders for name in queries.sql_names(folder))
    quoted = set(re.findall(r"'(\w+)'", sql))
    knowledge = queries.knowledge()
    by_name = [row for row in knowledge["inferences"] if not {"job_state", "step_state"} & row.keys()]
    assert {row["name"] for row in [*by_name, *knowledge["phrases"]]} - quoted == set()


def test_confidence_is_ranked_in_the_order_of_its_enum(db):
    ranks = [db.execute("select confidence_rank(?)", [str(level)]).fetchall()[0][0] for level in Confidence]
    assert ranks == [1, 2, 3]
