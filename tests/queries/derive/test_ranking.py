"""Rows in, rows out: which of a run's findings is its root, and how the verdict is worded."""

from datetime import datetime

import pytest

EARLY, LATE = datetime(2026, 3, 2, 9), datetime(2026, 3, 2, 10)


def proposal(rule, standing, **columns):
    usual = {"run": 1, "cause": "app_error", "confidence": "likely", "source": "slurmd"}
    return usual | {"rule": rule, "standing": standing} | columns


@pytest.fixture
def chosen(derive):
    def rules(outcome, *proposals):
        rows = derive("ranked_proposals", proposals=proposals, runs=[{"run": 1, "outcome": outcome}])
        return [row["rule"] for row in rows if row["is_chosen"]]

    return rules


# What decides, from the first to the last: the column, the value that wins and the value that loses.
ORDER = [
    ("standing", "memory_kill", "stopped"),
    ("confidence", "likely", "possible"),
    ("advice", "Try this.", None),
    ("source", "slurmctld", "sacct"),
    ("time", EARLY, LATE),
    ("line_no", 3, 4),
    ("rule", "a", "b"),
]


@pytest.mark.parametrize("deciding", range(len(ORDER)), ids=[column for column, *_ in ORDER])
def test_each_criterion_outweighs_all_later_ones(chosen, deciding):
    winner, loser = {"run": 1, "cause": "oom"}, {"run": 1, "cause": "oom"}
    for place, (column, better, worse) in enumerate(ORDER):
        winner[column] = better if place <= deciding else worse
        loser[column] = worse if place == deciding else better
    assert chosen("failed", loser, winner) == [winner["rule"]]


@pytest.mark.parametrize(
    ("outcome", "standings", "root"),
    [
        ("failed", ["side", "consequence"], []),
        ("stopped", ["fatal", "stopped"], ["stopped"]),
        ("stopped", ["stopped", "doomed"], ["doomed"]),
        ("completed", ["memory_kill", "fatal"], ["memory_kill"]),
        ("completed", ["clean_up", "stopped"], []),
        ("completed", ["memory_kill", "requests"], ["requests"]),
        ("completed", ["doomed", "memory_kill"], ["memory_kill"]),
        ("completed", ["doomed", "evicted"], ["doomed"]),
        ("live", ["memory_kill", "fatal"], []),
        ("live", ["memory_kill", "doomed"], ["doomed"]),
    ],
)
def test_the_outcome_limits_what_can_be_the_root(chosen, outcome, standings, root):
    assert chosen(outcome, *(proposal(standing, standing) for standing in standings)) == root


@pytest.mark.parametrize(("outcome", "root"), [("open", ["done"]), ("failed", [])])
def test_finished_work_counts_only_where_no_end_is_recorded(chosen, outcome, root):
    assert chosen(outcome, proposal("done", "finished", cause="success")) == root


def test_a_dead_engine_spoils_only_its_own_run(derive):
    rows = derive(
        "ranked_proposals",
        proposals=[proposal("died", "doomed"), proposal("killed", "memory_kill", run=2)],
        runs=[{"run": 1, "outcome": "completed"}, {"run": 2, "outcome": "completed"}],
    )
    assert [(row["run"], row["is_hidden"]) for row in rows] == [(1, False), (2, True)]


def test_a_repeated_finding_is_proposed_once_with_its_first_line(derive):
    findings = [proposal("oom", "memory_kill", time=time) for time in (LATE, EARLY, LATE)]
    assert [row["time"] for row in derive("proposals", line_findings=findings)] == [EARLY]


def test_braces_from_a_log_are_not_filled_in(derive):
    rows = derive(
        "proposals",
        line_findings=[
            proposal("a", "fatal", summary="It said {detail}.", fields='{"detail": "{code}", "code": 1}'),
            proposal("b", "fatal", summary="It said {detail}."),
        ],
    )
    assert [row["summary"] for row in rows] == ["It said {code}.", "It said {detail}."]


def test_a_memory_kill_reaches_the_failed_components_of_its_own_job(derive):
    def component(run, job_id, outcome, parent_id=70):
        return {"run": run, "job_id": job_id, "outcome": outcome, "parent_id": parent_id, "reuse": 1, "attempt": 1}

    runs = [
        component(1, "70+0", "failed"),
        component(2, "70+1", "failed"),
        component(3, "70+2", "completed"),
        component(4, "80+0", "failed", parent_id=80),
    ]
    findings = [proposal("state_out_of_memory", "memory_kill", confidence="certain")]
    rows = derive("component_findings", record_findings=findings, runs=runs)
    assert [(row["run"], row["confidence"]) for row in rows] == [(2, "likely")]


@pytest.mark.parametrize(
    ("run", "cause", "summary"),
    [
        ({"outcome": "stopped", "state": "ODD"}, "unknown", "It ended as ODD, and the input does not say why."),
        ({"outcome": "open", "end_time": LATE}, "unknown", "It ended, and the input does not say how."),
        ({"outcome": "open", "is_started": True}, "running", "No failure and no end seen."),
        ({"outcome": "open", "state": "PENDING"}, "pending", "It was queued, and the input shows no start."),
        ({"outcome": "live", "state": "PENDING"}, "pending", "It waits in the queue."),
        ({"outcome": "live", "state": "PENDING", "pending_reason": "X"}, "pending", "It waits in the queue: X."),
    ],
)
def test_with_no_finding_the_outcome_gives_the_verdict(derive, run, cause, summary):
    (verdict,) = derive("verdicts", runs=[{"run": 1} | run], ranked_proposals=[])
    assert (verdict["cause"], verdict["summary"], verdict["rule"]) == (cause, summary, None)
