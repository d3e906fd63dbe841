"""Rows in, rows out: how sightings of a node become incidents, and which job is behind one."""

from datetime import datetime, timedelta

import pytest

NOON = datetime(2026, 3, 2, 12)
CLUSTERS = {"facts.clusters": [{"cluster_id": 1, "name": "c"}]}


def at(minute):
    return None if minute is None else NOON + timedelta(minutes=minute)


def seen(minute, event, **columns):
    return {"cluster_id": 1, "hosts": "n1", "time": at(minute), "event": f"node_{event}", "origin": "log"} | columns


def job(number, **columns):
    usual = {"cluster": "c", "nodes": "n1", "attempts": 1, "cause": "timeout"}
    return usual | {"job_key": f"c:{number}", "job_id": str(number), "raw_id": number} | columns


@pytest.fixture
def incidents(derive):
    def rows(*sightings, jobs=(), nodes="n1"):
        given = [job(1, nodes=nodes, start_time=at(minute)) for minute in jobs]
        return derive("incident_periods", node_sightings=sightings, **CLUSTERS | {"derived.jobs": given})

    return rows


def periods(rows):
    return sorted((row["start_time"], row["end_time"], row["kind"], row["took_node_out"]) for row in rows)


def test_sightings_are_one_incident_until_the_node_is_back(incidents):
    rows = incidents(
        seen(0, "out", reason="Kill task failed"),
        seen(5, "out", reason="Kill task failed (JobId=7)"),
        seen(30, "back"),
        seen(40, "out", reason="new disks"),
    )
    assert periods(rows) == [(at(0), at(30), "kill_task_failed", True), (at(40), None, "admin", True)]
    assert {row["reason"] for row in rows} == {"Kill task failed (JobId=7)", "new disks"}


def test_each_node_of_a_host_list_has_its_own_incident(incidents):
    rows = incidents(seen(0, "out", hosts="n[1-2]", reason="new disks"), seen(9, "back", hosts="n2"))
    assert {row["node"]: row["end_time"] for row in rows} == {"n1": None, "n2": at(9)}


@pytest.mark.parametrize(("is_set_down", "end"), [(False, 10), (True, 60)])
def test_missed_pings_end_with_an_answer_unless_the_node_was_set_down(incidents, is_set_down, end):
    down = [seen(5, "out", incident="not_responding")] * is_set_down
    rows = incidents(seen(0, "trouble", incident="not_responding"), *down, seen(10, "answers"), seen(60, "back"))
    assert periods(rows) == [(at(0), at(end), "not_responding", is_set_down)]


@pytest.mark.parametrize(
    ("others", "kind"), [([], "other"), ([seen(0, "out", reason="Epilog error")], "epilog_failure")]
)
def test_a_change_of_state_is_an_incident_only_if_no_line_gives_a_reason(incidents, others, kind):
    assert [row["kind"] for row in incidents(seen(0, "out"), *others)] == [kind]


@pytest.mark.parametrize(
    ("start", "nodes", "is_back"), [(0.5, "n1", False), (20, "n1", True), (20, "n[0-2]", True), (20, "n[2-3]", False)]
)
def test_a_job_that_starts_well_after_the_trouble_shows_that_the_node_is_back(incidents, start, nodes, is_back):
    (row,) = incidents(seen(0, "out", reason="Prolog error"), jobs=[start], nodes=nodes)
    assert row["end_time"] == (at(start) - timedelta(milliseconds=1) if is_back else None)


def test_a_log_is_better_evidence_than_an_earlier_listing_whose_time_is_only_when_it_was_made(incidents):
    (row,) = incidents(
        seen(0, "out", reason="Epilog error", origin="listing", is_undated=True, file_id=1, line_no=2),
        seen(3, "out", reason="Epilog error", file_id=2, line_no=50),
    )
    assert (row["start_time"], row["evidence"]) == (at(3), {"file_id": 2, "line_no": 50})


@pytest.mark.parametrize(
    ("kind", "named", "jobs", "slow", "culprit"),
    [
        ("kill_task_failed", 2, [job(1, end_time=at(-2)), job(2, end_time=at(-90))], [], "2"),
        ("kill_task_failed", None, [job(1, end_time=at(-2)), job(2, end_time=at(-2), nodes="n2")], [], "1"),
        ("kill_task_failed", None, [job(1, end_time=at(-2)), job(2, end_time=at(-3))], [], None),
        ("kill_task_failed", None, [job(1, end_time=at(-2)), job(2, end_time=at(-3))], [2], "2"),
        ("kill_task_failed", None, [job(1, end_time=at(0)), job(2, end_time=at(-11))], [], None),
        ("kill_task_failed", None, [job(1, end_time=at(-2), cluster="elsewhere")], [], None),
        ("prolog_failure", None, [job(1, end_time=at(0)), job(2, end_time=at(0), cause="launch_failure")], [], "2"),
        ("admin", None, [job(1, end_time=at(-2))], [], None),
    ],
)
def test_the_job_behind_an_incident_is_named_or_is_the_only_one_that_fits(derive, kind, named, jobs, slow, culprit):
    (row,) = derive(
        "attributed_incidents",
        incident_periods=[{"cluster_id": 1, "node": "n1", "kind": kind, "start_time": NOON, "raw_id": named}],
        **{"derived.jobs": jobs},
        **CLUSTERS | {"facts.log_lines": [{"rule": "slow_clean_up", "job": number} for number in slow]},
    )
    assert row["job_id"] == culprit
