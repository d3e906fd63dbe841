"""Rows in, rows out: how an id is cut into jobs and runs, and how clocks are brought into line."""

from datetime import datetime, timedelta

import pytest

NOON = datetime(2026, 3, 2, 12)
SOURCES = {"slurmctld": ("controller", 1), "slurmd": ("node", 7), "sacct": ("record", 6)}
DAY = 24 * 60


def at(minutes):
    return NOON + timedelta(minutes=minutes)


def moments(source, *events):
    """Each event is what happened, and how many minutes after noon."""
    role, trust = SOURCES[source]
    common = {"unit": 7, "source": source, "clock": source, "role": role, "trust": trust, "file_id": trust}
    return [common | {"means": means, "time": at(time), "line_no": line} for line, (means, time) in enumerate(events)]


ONE_RUN = [("submit", 0), ("start", 1), ("end", 20)]
REQUEUED = [("submit", 0), ("start", 1), ("requeue", 20)]
TWO_RUNS = [*REQUEUED, ("start", 31), ("end", 47)]


def later(events, minutes):
    return [(means, time + minutes) for means, time in events]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (moments("slurmctld", *ONE_RUN), ["1.1"]),
        (moments("slurmctld", *TWO_RUNS), ["1.1", "1.2"]),
        (moments("slurmctld", *REQUEUED), ["1.1", "1.2 waits"]),
        (moments("slurmctld", *TWO_RUNS, *later(ONE_RUN, 30 * DAY)), ["1.1", "1.2", "2.1"]),
        (moments("slurmctld", *ONE_RUN) + moments("slurmd", ("launch", 6), ("end", 20)), ["1.1"]),
        (moments("slurmctld", *ONE_RUN) + moments("sacct", *later(ONE_RUN, 120)), ["1.1"]),
        (moments("slurmd", ("launch", 1), ("end", 20), ("launch", DAY)), ["1.1", "1.2"]),
        (moments("slurmd", ("launch", 1), ("end", 20), ("launch", 8 * DAY)), ["1.1", "2.1"]),
    ],
    ids=["one", "requeued", "waiting", "reused", "slow launch", "other zone", "next day", "next week"],
)
def test_an_id_is_cut_into_jobs_and_runs(derive, rows, expected):
    periods = derive("run_periods", multi_run_ids=[{"unit": 7}], run_moments=rows)
    assert [f"{row['reuse']}.{row['attempt']}{' waits' * row['is_waiting']}" for row in periods] == expected


def test_a_run_lasts_until_a_second_before_the_next_starts(derive):
    first, second = derive("run_periods", multi_run_ids=[{"unit": 7}], run_moments=moments("slurmctld", *TWO_RUNS))
    assert first["run_to"] == second["run_from"] == at(31) - timedelta(seconds=1)
    assert (first["runs_back"], second["runs_back"]) == (-1, 0)


def test_an_overwritten_file_adds_a_run_before_those_with_times(derive):
    periods = derive(
        "run_periods",
        multi_run_ids=[{"unit": 7}],
        run_moments=moments("slurmctld", *ONE_RUN),
        job_sections=[{"unit": 7, "place": -1}],
    )
    assert [(row["attempt"], row["runs_back"]) for row in periods] == [(1, -1), (2, 0)]


@pytest.mark.parametrize(
    ("other", "shifts"),
    [
        (moments("sacct", *later(ONE_RUN, 120)), [-7200]),
        (moments("sacct", *later(ONE_RUN, -345)), [20700]),
        (moments("sacct", *ONE_RUN), [0]),
        (moments("sacct", *later(ONE_RUN, 7)), []),
        (moments("sacct", *later(ONE_RUN, 2 * DAY)), []),
        (moments("sacct", ("start", 61), ("end", 85)), []),
        (moments("slurmd", ("launch", 61), ("end", 85)), [-3600]),
    ],
    ids=["ahead", "Nepal", "same", "no zone", "too far", "a record needs two matches", "a node needs one"],
)
def test_a_clock_is_shifted_by_whole_quarters_of_an_hour(derive, other, shifts):
    found = derive("clock_shifts", run_moments=moments("slurmctld", *ONE_RUN) + other)
    assert [row["shift"] for row in found] == shifts


@pytest.mark.parametrize(("hour", "folds"), [(2, 1), (14, 0)])
def test_only_at_night_does_a_clock_go_back(derive, hour, folds):
    events = later([("start", 40), ("requeue", 50), ("start", 10)], (hour - 12) * 60)
    assert len(derive("clock_folds", run_moments=moments("slurmctld", *events))) == folds


def test_a_step_goes_to_the_run_of_its_time_or_place_and_else_to_the_last(derive):
    given = {"multi_run_ids": [{"unit": 7}], "run_moments": moments("slurmctld", *TWO_RUNS)}
    attempts = {row["run"]: row["attempt"] for row in derive("run_periods", **given)} | {8: "own"}
    steps = [
        {"unit": 7, "step": "early", "anchor_time": at(5)},
        {"unit": 7, "step": "late", "anchor_time": at(35)},
        {"unit": 7, "step": "before last", "place": -1},
        {"unit": 7, "step": "bare"},
        {"unit": 8, "step": "of another id", "anchor_time": at(5)},
    ]
    found = {row["step"]: attempts[row["run"]] for row in derive("run_steps", id_steps=steps, **given)}
    assert found == {"early": 1, "late": 2, "before last": 1, "bare": 2, "of another id": "own"}
