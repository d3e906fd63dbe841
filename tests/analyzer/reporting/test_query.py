import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from analyzer import periods
from analyzer.errors import UsageError
from analyzer.operations import opening
from analyzer.operations.questions import Filters, descriptions, question_sql


def ask(stored, question, *columns, **filters):
    with opening.reading(stored) as db:
        return db.sql(question_sql(question, Filters(**filters))).select(*columns).fetchall()


def test_the_questions_are_listed_without_a_database_and_are_all_in_the_manual(swhy):
    listed = json.loads(swhy("query", "--format", "json").stdout)
    manual = (Path(__file__).parents[3] / "docs/report.md").read_text()
    assert [row["name"] for row in listed] == list(descriptions())
    assert all(row["description"].endswith(".") and f"`{row['name']}`" in manual for row in listed)


def test_the_shown_sql_gives_the_same_rows_through_swhy_sql(swhy, stored):
    asked = ("query", "suspect-nodes", "--since", "2026-01-06")
    rows = swhy(*asked, "--db", stored, "--format", "json").stdout
    assert [row["node"] for row in json.loads(rows)] == ["zqnode5"]
    assert swhy("sql", swhy(*asked, "--show-sql").stdout, "--db", stored, "--format", "json").stdout == rows


def test_slips_are_named(swhy, stored):
    assert "did you mean bursts" in swhy("query", "burst", status=2).stderr
    assert "no stored job has user 'adda'" in swhy("query", "refunds", "--user", "adda", "--db", stored).stderr
    backwards = ("--since", "2026-02-01", "--until", "2026-01-01")
    assert "the period is empty" in swhy("report", *backwards, "--db", stored, status=2).stderr


def test_new_errors_are_grouped_by_shape_and_old_ones_left_out(stored):
    assert ask(stored, "new-errors", "shape", "lines", since=datetime(2026, 1, 19)) == [("cannot write * on #", 3)]


def test_a_log_that_stops_while_jobs_go_on_is_a_gap(stored):
    assert ask(stored, "log-gaps", "source", "start_time") == [("slurmctld", datetime(2026, 1, 21, 15))]


def test_refusals_belong_to_no_user(stored):
    assert ask(stored, "refused-submissions", "submissions") == [(1,)]
    assert ask(stored, "refused-submissions", "submissions", user="zqada") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-02-09", datetime(2026, 2, 9)),
        ("2026-02-09 14:30", datetime(2026, 2, 9, 14, 30)),
        ("2026-02-09t14:30z", datetime(2026, 2, 9, 15, 30)),
        ("2026-w07", datetime(2026, 2, 9)),
    ],
)
def test_times(text, expected):
    assert periods.parse_time(text, "--since", "Europe/Oslo") == expected


def test_times_ago_and_the_last_full_week(monkeypatch):
    sunday_night = datetime(2027, 1, 10, 23, 59)
    monkeypatch.setattr(periods, "now", lambda zone: sunday_night)
    assert periods.parse_time("7d", "--since", "UTC") == sunday_night - timedelta(days=7)
    assert periods.parse_time("Yesterday", "--since", "UTC") == datetime(2027, 1, 9)
    assert periods.week_name(periods.week_start(None, "UTC")) == "2026-W53"
    for week in ("2025-W53", "7", "2026-02"):
        with pytest.raises(UsageError, match="W"):
            periods.week_start(week, "UTC")
    with pytest.raises(UsageError, match="write it like"):
        periods.parse_time("02/03/26", "--since", "UTC")
