"""Results that went through pandas or a spreadsheet read as the original does."""

import io
import json
import math

import polars as pl
import pytest

from analyzer.errors import InputError
from analyzer.operations.resend import write_unsent
from analyzer.reading import results, text

ROWS = [
    {"id": 1, "status": "ok", "http_code": 200},
    {"id": 2, "status": "error", "http_code": 500, "error": "a ] }, {\n b"},
    {"id": 3, "status": "error", "http_code": 0},
    {"id": 4, "http_code": 200},
    {"status": "error", "http_code": 400, "error": "bad"},
]
EXPECTED = [
    ("1", 200, False, None),
    ("2", 500, True, "a ] }, {\n b"),
    ("3", 0, True, None),
    ("4", 200, False, None),
    (None, 400, True, "bad"),
]


def as_table(missing, code=float):
    return [
        dict.fromkeys(ROWS[1], missing)
        | row
        | {"id": float(row["id"]) if "id" in row else missing}
        | {"http_code": code(row["http_code"])}
        for row in ROWS
    ]


def as_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def read(content):
    assert results.is_results(content)
    batches = list(results.read_results(text.read_chunks(io.StringIO(content), 1, may_be_array=True)))
    requests = pl.concat(batch.requests for batch in batches)
    assert requests["line_no"].is_sorted() and requests["line_no"].is_unique().all()
    problems = [problem for batch in batches for problem in batch.problems]
    return requests.select("request_id", "http_code", "failed", "error").rows(), problems


@pytest.mark.parametrize("save", [as_lines, json.dumps, lambda rows: "\ufeff" + json.dumps(rows, indent=2) + "\n"])
@pytest.mark.parametrize(
    "rows", [ROWS, as_table(None), as_table(math.nan), as_table("", str), as_table(None, lambda code: f"{code}.0")]
)
def test_every_form_reads_alike(rows, save):
    assert read(save(rows)) == (EXPECTED, [])


@pytest.mark.parametrize("indent", [None, 1])
def test_an_array_is_read_in_pieces_however_long_its_line(indent, monkeypatch):
    monkeypatch.setattr(text, "CHUNK_CHARACTERS", 17)
    monkeypatch.setattr(text, "LONGEST_LINE", 50)
    monkeypatch.setattr(results, "_ITEMS_AT_ONCE", 7)
    assert read(json.dumps(as_table(math.nan) * 4, indent=indent)) == (EXPECTED * 4, [])


def test_a_stray_item_and_a_cut_are_named_and_the_rest_is_kept():
    rows, problems = read(json.dumps([ROWS[0], 7, *ROWS[1:]])[:-5])
    assert [row for row in rows if row[2] is not None] == EXPECTED[:4]
    assert problems[0] == "item 2 is not a result" and "cut off" in problems[1]


def test_other_arrays_are_no_results():
    assert not results.is_results('[{"name": "a", "status": "ok"}]')


def test_columns_in_place_of_rows_are_refused():
    with pytest.raises(InputError, match='orient="records"'):
        read(json.dumps({"id": {"0": 1}, "http_code": {"0": 500}}))


def test_resend_matches_the_float_ids_of_an_array(tmp_path):
    (saved := tmp_path / "results.json").write_text(json.dumps(as_table(math.nan), indent=2))
    (requests := tmp_path / "requests.jsonl").write_text(as_lines({"id": n} for n in range(1, 6)))
    write_unsent([saved], requests, target := io.BytesIO())
    assert target.getvalue().decode() == as_lines({"id": n} for n in (2, 3, 5))
