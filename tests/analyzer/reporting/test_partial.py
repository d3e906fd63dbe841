"""Figures that rest on partial data, in the mail, Markdown, JSON and the terminal. test_browser.py has the page."""

import json
import re
from datetime import datetime

from analyzer.operations.opening import reading
from analyzer.operations.questions import Filters
from analyzer.operations.report import gather
from reports.fleet import digest


def mailed(report):
    return " ".join(digest.text(report).split())


def test_whole_weeks_are_compared_and_ranked(patchy_weeks):
    text = mailed(patchy_weeks[3])
    assert "CPU-hours lost 168 up 2% from 164" in text and "Of the hours lost, 100%" in text
    assert "at least" not in text and "recorded" not in text


def test_a_week_with_a_gap_gives_lower_bounds(patchy_weeks):
    for text in (mailed(patchy_weeks[4]), digest.markdown(patchy_weeks[4])):
        assert "12 of 48 recorded jobs failed" in text and "at least 48" in text
        assert "No job is recorded as ending from Mon 19 Jan 23:00 to Sun 25 Jan 00:00" in text


def test_a_week_with_a_gap_is_no_basis_for_comparison(swhy, patchy, patchy_weeks):
    text = mailed(patchy_weeks[5])
    assert "Nothing is compared" in text and not re.search(r"\b(?:up|down|rose|fell|at least)\b", text)
    assert json.loads(digest.as_json(patchy_weeks[5], []))["previous"] is None
    asked = swhy(
        "query", "cost-by-user", "--db", patchy, "--since", "2026-W05", "--until", "2026-W06", "--format", "json"
    )
    assert [(row["jobs"], row["percent_change"], row["jobs_before"]) for row in json.loads(asked.stdout)] == [
        (42, None, None)
    ]
    assert "no job is recorded as ending from 2026-01-19 23:00" in asked.stderr


def test_hours_with_unsized_runs_are_neither_ranked_nor_compared(patchy_weeks):
    text = mailed(patchy_weeks[7])
    assert "The size of 21 of 42 failed runs is unknown" in text and "sacct’s records would add" in text
    assert "CPU-hours lost at least 84 Broken" in text and "of the hours lost" not in text.lower()
    assert [(row["percent_of_loss"], row["unsized_runs"]) for row in patchy_weeks[7].tables["cost-by-cause"]] == [
        (None, 21)
    ]
    after = mailed(patchy_weeks[8])
    assert "CPU-hours lost 168 GPU-hours lost 42 Broken" in after and "Hours are not compared" in after
    assert "Failure rate 25% No change" in after


def test_a_users_figures_are_partial_where_jobs_have_no_known_user(patchy):
    with reading(patchy) as db:
        text = mailed(gather(db, Filters(datetime(2026, 2, 12), datetime(2026, 2, 19), user="zqada")))
    assert "No record says whose 96 jobs of this period were" in text and "Nothing is compared" in text


def test_analyze_says_what_the_controllers_log_alone_cannot(swhy, patchy):
    printed = " ".join(swhy("analyze", patchy.with_name("slurmctld.log")).stdout.split())
    assert "cpu_hours at least unsized runs" in printed and "app_error user 42 84 21" in printed
    assert "sacct’s records would add each job’s CPUs and GPUs" in printed
