import csv
import io
import json
import unicodedata
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reports.rows import RowFormat, write_rows
from reports.text import printable


class Terminal(io.StringIO):
    def isatty(self):
        return True


def written(columns, rows, format, stream=io.StringIO):
    write_rows(out := stream(), columns, rows, RowFormat(format))
    return out.getvalue()


@given(st.text(st.sampled_from("a\x1b[]0;m\x07\r\n\x9b\x7f\u202e\u2066é")))
@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown"])
def test_no_control_character_is_written(format, text):
    shown = written([text], [[text], [[text]]], format).replace("\n", "")
    assert not [character for character in shown if unicodedata.category(character) in ("Cc", "Cf")]


def test_colours_go_and_other_escapes_show():
    assert printable("\x1b[31mréd\x1b[0m\t\x1b]0;title\x07") == r"réd \x1b]0;title\x07"


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "\x1b[0m=1"])
def test_a_csv_cell_is_never_a_formula(cell):
    header, row = csv.reader(io.StringIO(written([cell, "n"], [[cell, -1]], "csv")))
    assert (header[0][0], row[0][0], row[1]) == ("'", "'", "-1")


def test_json_is_one_array_that_keeps_every_column():
    row = [datetime(2026, 1, 2, 3), Decimal("1.5"), float("nan"), {"k": [None]}]
    assert json.loads(written("aabc", [row], "json")) == [
        {"a": "2026-01-02T03:00:00", "a_1": 1.5, "b": None, "c": {"k": [None]}}
    ]


def test_markdown_cells_stay_text():
    assert written(["job_id"], [["a|<b>\n[c](d)"]], "markdown").splitlines() == [
        "| job_id |",
        "| --- |",
        r"| a\|\<b\><br>\[c\](d) |",
    ]


def test_a_table_aligns_numbers_and_wide_characters():
    assert written(["name", "hours"], [["日本語", 0.1 + 0.2], [None, 12]], "table").splitlines() == [
        "name    hours",
        "------  -----",
        "日本語    0.3",
        "           12",
    ]


@pytest.mark.parametrize("count", [2, 12])
def test_a_table_fits_a_terminal_and_is_never_cut(monkeypatch, count):
    monkeypatch.setenv("COLUMNS", "80")
    columns, row = [f"column{n}" for n in range(count)], ["word " * 40] * count
    on_screen = written(columns, [row], "table", Terminal)
    assert max(map(len, on_screen.splitlines())) <= 80
    assert on_screen.count("word") == 40 * count
    assert written(columns, [row], "table").splitlines()[2].count("word") == 40 * count
