"""Holds the records of fields and schedulers to what is built from them."""

import subprocess
import sys
from collections import Counter

import pytest

from analyzer.operations import opening
from analyzer.reading.listings.batch import JOB_SCHEMA
from grammars.listings.fields import FIELDS
from grammars.schedulers import SCHEDULERS


def test_the_fields_fill_every_stored_column_with_its_type():
    with opening.scratch("UTC") as db:
        stored = {name: kind.lower() for name, kind, *_ in db.execute("describe facts.job_records").fetchall()}
    declared = {field.column: field.type for field in FIELDS.values() if field.column}
    del declared["cluster"]  # stored as cluster_id
    assert declared.items() <= stored.items()
    assert stored.keys() - JOB_SCHEMA.keys() == {"file_id", "load_id", "cluster_id", "job"}


@pytest.mark.parametrize("command", ["sacct", "squeue", "sinfo", "sacctmgr"])
def test_no_column_name_fills_two_fields(command):
    spellings = (spelling for field in FIELDS.values() for spelling in getattr(field, command).split())
    names = Counter(spelling.partition("%")[0].lower() for spelling in spellings)
    assert [name for name, count in names.items() if count > 1] == []


def test_schedulers_name_only_fields_that_exist():
    named = {field for each in SCHEDULERS for field in (*each.own_columns.values(), *each.own_values)}
    assert named <= FIELDS.keys()


def test_the_records_build_no_grammar():
    code = "import sys, grammars.schedulers, grammars.listings.fields; sys.exit('pyparsing' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
