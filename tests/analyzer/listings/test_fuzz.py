"""Damaged listings give records or a message, never a crash, and every line is counted."""

import json
import runpy
from contextlib import suppress
from pathlib import Path

import pyparsing as pp
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.errors import InputError
from analyzer.reading.listings.batch import JOB_SCHEMA
from grammars.listings import times, values

SACCT, LISTINGS, DOCUMENTS = (
    runpy.run_path(str(Path(__file__).with_name(f"test_{name}.py"))) for name in ("sacct", "listings", "documents")
)
DESCRIPTIONS = [document for document, _ in DOCUMENTS["DESCRIPTIONS"].values()]
ACCOUNTING = json.loads(
    DOCUMENTS["dump"](DOCUMENTS["accounted"](["FAILED"], {"status": ["ERROR"]}, steps=[{"step": {}}]))
)
SAMPLES = [
    *SACCT["SPELLINGS"].values(),
    SACCT["DEFAULT"]
    + SACCT["default_rows"](("1234567_10", "a", "b", 1, "FAILED"), ("1234567_10.+", "c", "", 1, "FAILED")),
    *(LISTINGS[name] for name in ("TICKET", "SQUEUE", "SCONTROL", "NODES", "SPUR_SACCT")),
    *map(yaml.safe_dump, DESCRIPTIONS),
    json.dumps(ACCOUNTING, indent=1),
]
PIECES = st.sampled_from(
    [*'|,; \n\t"+.[]{}=:-_%\0\x1f\ufffd²', "", "9" * 30, "0", "FAILED", "JobID", "$ sacct -n -o ", "é"]
)
JUNK = st.recursive(
    st.sampled_from([None, True, -1, 10**30, 1.5, "", "x", "²", "Failed"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["set", "number", "id"]), inner),
    max_leaves=3,
)


def survives(read, kind_of, text):
    kind_of(text)
    with suppress(InputError):
        batch = read(text)
        assert batch.jobs.schema == JOB_SCHEMA
        assert not batch.jobs["job_id"].has_nulls()
        assert 0 <= batch.recognised <= batch.lines == text.removesuffix("\n").count("\n") + 1


@settings(max_examples=150)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 12), PIECES), min_size=1, max_size=6),
)
def test_damaged_text(read, kind_of, text, edits):
    for at, length, piece in edits:
        at %= len(text) + 1
        text = text[:at] + piece + text[at + length :]
    survives(read, kind_of, text)


@given(st.sampled_from([*DESCRIPTIONS, ACCOUNTING]), st.data())
def test_documents_of_the_wrong_shape(read, kind_of, document, data):
    def damaged(value):
        if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 5)) == 5:
            return data.draw(JUNK)
        copy = value.copy()
        key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        copy[key] = damaged(value[key])
        return copy

    survives(read, kind_of, json.dumps(damaged(document)))


@pytest.mark.parametrize(
    ("form", "text"),
    [
        (values.JOB_ID, "123_[2-9%1]"),
        (values.JOB_ID, "123+1.0+1"),
        (values.JOB_STATE, "CANCELLED by 1001"),
        (values.EXIT_STATUS, "1:00:00 AM"),
        (values.DURATION, "1-02:03:04"),
        (values.DURATION, "05:53.557"),
        (values.SIZE, "4000Mc"),
        (values.USER, "root(0)"),
        (values.REASON_STAMP, "[root@2025-03-14T10:15:02]"),
        (times.TIME, "3/4/25 10:15 AM"),
        (times.TIME, "Tue Mar  4 10:15:02 UTC 2025"),
    ],
)
def test_pyparsing_reads_a_value_as_its_compiled_form_does(form, text):
    parsed = pp.And([form.expression]).leave_whitespace().parse_string(text, parse_all=True)
    assert {field: value for field, value in parsed.as_dict().items() if value} == form.parse(text)
