"""Rows in, rows out: how what the sources say of one run is reconciled."""

import pytest

CLAIM = {"run": 7, "is_of_job": True, "is_whole": True}
CONTROLLER = CLAIM | {"source": "slurmctld", "means": "exit_status", "trust": 1}
NODE = CLAIM | {"source": "slurmd", "means": "wait_status", "trust": 2}
SACCT = CLAIM | {"source": "sacct", "means": "record", "trust": 9, "is_whole": False}
STEP = NODE | {"is_of_job": False}


@pytest.mark.parametrize(
    ("claims", "seconds", "expected"),
    [
        ([SACCT | {"exit_code": 9}, CONTROLLER | {"exit_code": 137}], 5, ("slurmctld", 137, False)),
        ([CONTROLLER | {"signal": 125}, NODE | {"exit_code": 1}], 5, ("slurmd", 1, False)),
        ([SACCT | {"exit_code": 9}], 5, ("sacct", 137, True)),
        ([SACCT | {"exit_code": 9}, STEP | {"exit_code": 9}], 5, ("sacct", 9, False)),
        ([SACCT | {"exit_code": 2}], 5, ("sacct", 2, True)),
        ([SACCT | {"exit_code": 2}, STEP | {"signal": 2}], 5, ("sacct", 130, False)),
        ([SACCT | {"exit_code": 10}], 5, ("sacct", 10, True)),
        ([SACCT | {"exit_code": 10}], 3500, ("sacct", 138, True)),
    ],
    ids=["trust", "placeholder", "9", "9 as written", "2", "2 from a signal", "10", "10 near the limit"],
)
def test_the_best_claim_is_taken_and_128_put_back(derive, claims, seconds, expected):
    run = {"run": 7, "limit_seconds": 3600, "recorded_seconds": seconds}
    (ending,) = derive("endings", status_claims=claims, run_facts=[run])
    assert (ending["claim"]["source"], ending["exit_code"], ending["is_ambiguous"]) == expected


def test_a_steps_status_is_not_the_jobs(derive):
    assert derive("endings", status_claims=[STEP | {"exit_code": 1}], run_facts=[{"run": 7}]) == []


def test_details_are_the_last_runs_and_not_cut_short_by_the_queue(derive):
    periods = [{"run": run, "reuse": 1, "attempt": run, "is_waiting": run == 3} for run in (1, 2, 3)]
    records = [
        {"run": 1, "job_name": "train-large", "account": "chemistry", "qos": "normal"},
        {"run": 2, "account": "physics", "qos": "high"},
        {"run": 3, "job_name": "train-la", "account": "phys", "dependency": "afterok:6"},
    ]
    (job,) = derive(
        "job_details",
        multi_run_ids=[{"unit": 7}],
        run_periods=periods,
        run_records=[record | {"unit": 7, "freshness": 0} for record in records],
    )
    expected = {"job_name": "train-large", "account": "physics", "qos": "high", "dependency": "afterok:6"}
    assert {column: job[column] for column in expected} == expected
