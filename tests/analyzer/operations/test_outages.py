"""An outage from the dumps to the advice, however the dumps arrive."""

import json
import random
from datetime import datetime, timedelta

import pytest

from analyzer.operations import opening
from analyzer.operations.explain import explain_jobs
from analyzer.operations.ingest import ingest_paths
from analyzer.operations.summaries import summarise_array

HEADER = "JobID|JobName|User|State|ExitCode|Start|End|NodeList|AllocCPUS"
MONDAY = datetime(2026, 1, 5)
MIDNIGHT = MONDAY + timedelta(days=2)
COMPARED = ("jobs", "attempts", "outages", "derived.suspect_nodes", "derived.victims")


def record(job, user, node, end, code):
    times = "|".join(time.isoformat(timespec="seconds") for time in (end - timedelta(hours=1), end))
    return end, f"{job}|work|{user}|{'FAILED' if code else 'COMPLETED'}|{code or '0:0'}|{times}|{node}|4"


def records():
    """Three days in which n3 kills jobs with SIGBUS, and an outage in the minutes around the second midnight."""
    chance = random.Random(1)
    for job in range(1000, 1900):
        node = f"n{chance.randrange(8)}"
        code = "0:7" if node == "n3" and chance.random() < 0.5 else "1:0" * (chance.random() < 0.03)
        yield record(job, f"user{chance.randrange(30)}", node, MONDAY + timedelta(hours=chance.uniform(1, 72)), code)
    for user in range(12):
        yield record(
            f"{user + 1}_1", f"user{user}", f"n{user + 10}", MIDNIGHT + timedelta(seconds=40 * user - 90), "1:0"
        )
    yield record("1_2", "user0", "n10", MIDNIGHT + timedelta(hours=5), "1:0")
    yield record(77, "user0", "n3", MIDNIGHT + timedelta(hours=6), "0:7")


@pytest.fixture(scope="module")
def dumps(tmp_path_factory):
    folder, found = tmp_path_factory.mktemp("dumps"), list(records())
    for day in (5, 6, 7):
        (folder / f"sacct-{day}.txt").write_text(
            "\n".join([HEADER, *(row for end, row in found if end.day == day), ""])
        )
    return sorted(folder.iterdir())


@pytest.fixture(scope="module")
def loaded(dumps):
    with opening.scratch("UTC") as db:
        ingest_paths(db, dumps)
        yield db


def keys(db, pattern):
    return [
        key for (key,) in db.execute("select job_key from jobs where job_id like ? order by 1", [pattern]).fetchall()
    ]


@pytest.mark.parametrize("for_owner", [False, True])
def test_victims_are_told_why_and_to_resubmit(loaded, for_owner):
    in_outage, on_node = explain_jobs(loaded, [*keys(loaded, "1_1"), *keys(loaded, "77")], for_owner=for_owner)
    assert "11 other users' jobs failed in these 8 minutes" in in_outage.notes[0]
    assert in_outage.advice[0].text.startswith("Resubmit it unchanged")
    assert "n3, a suspect node" in on_node.notes[0] and "--exclude=n3" in on_node.advice[0].text
    for told, cause in ((in_outage, "app_error"), (on_node, "crash")):
        assert (told.cause, told.job["owner"], told.job["confidence"]) == (cause, "cluster", "likely")
        assert not any(words in str(told.advice) for words in ("debugger", "will fail again"))


def test_an_arrays_tasks_in_the_outage_are_a_group_of_their_own(loaded):
    _, groups = summarise_array(loaded, [*keys(loaded, "1_1"), *keys(loaded, "1_2")])
    assert {group.tasks: "Resubmit it unchanged" in str(group.advice) for group in groups} == {"1": True, "2": False}
    assert [group.tasks for group in groups if "in an outage" in str(group.notes)] == ["1"]


def test_loading_by_the_day_equals_loading_at_once_and_a_prune_takes_blame_back(loaded, dumps, swhy):
    def asked(query):
        return json.loads(swhy("sql", query, "--format", "json").stdout)

    for dump in dumps:
        swhy("ingest", dump, "--timezone", "UTC")
    digests = " union all ".join(f"select sum(hash(row))::varchar as digest from {name} as row" for name in COMPARED)
    assert [(row["digest"],) for row in asked(digests)] == loaded.execute(digests).fetchall()

    in_outage = "select count(outage_key) as jobs, any_value(owner) filter (job_id = '12_1') as owner from jobs"
    assert asked(in_outage) == [{"jobs": 12, "owner": "cluster"}]
    swhy("prune", "--before", "2026-01-07T00:05:00")
    assert asked(in_outage) == [{"jobs": 0, "owner": "user"}]
    assert asked("from outages") == []
