"""Suspect nodes, bursts and repeats: what is found, and above all what is not."""

import pytest


def test_a_calm_cluster_has_no_suspect_burst_or_repeat(history):
    history.everyday()
    assert [history.ask(name) for name in ("suspect-nodes", "bursts", "repeat-failures")] == [[], [], []]


def test_nodes_that_fail_everyones_jobs_are_named_with_an_exclude_list(history):
    history.everyday(failing=lambda node: 0.45 if node in ("n3", "n7") else 0.1)
    rows = history.ask("suspect-nodes", "node", "exclude_option", "failures", "expected")
    assert sorted(row[:2] for row in rows) == [("n3", "--exclude=n3,n7"), ("n7", "--exclude=n3,n7")]
    assert all(failures > 2 * expected for *_, failures, expected in rows)


@pytest.mark.parametrize("name", ["work", "pinned"])
def test_one_users_broken_script_does_not_convict_a_node(history, name):
    history.everyday()
    for hour in range(1, 330):
        history.job(hour, "app_error", nodes="n4", user_name="u1", job_name=name)
    assert history.ask("suspect-nodes") == []


def test_a_few_users_arrays_that_each_failed_once_do_not_convict_a_node(history):
    history.everyday()
    for user in range(5):
        for _ in range(200):
            history.job(30 + 48 * user, "app_error", nodes="n4", user_name=f"u{user}", parent_id=user)
    assert history.ask("suspect-nodes") == []


def test_a_node_that_gets_riskier_work_is_not_blamed_for_it(history):
    history.everyday()
    for _ in range(1200):
        node = history.random.choice(["n4"] * 12 + ["n0", "n1", "n2"])
        cause = "oom" if history.random.random() < 0.7 else "success"
        user = f"u{history.random.randrange(20)}"
        history.job(history.random.uniform(0, 336), cause, nodes=node, user_name=user, job_name="risky")
    assert history.ask("suspect-nodes") == []


def test_a_bad_nodes_usual_partner_is_not_blamed(history):
    history.everyday(failing=lambda node: 0.7 if node == "n3" else 0.05)
    for _ in range(1500):
        nodes = history.random.choice(["n[0-1]", "n[2-3]", "n[4-5]", "n[6-7]", "n[8-9]"])
        cause = "crash" if history.random.random() < (0.7 if nodes == "n[2-3]" else 0.05) else "success"
        history.job(history.random.uniform(0, 336), cause, nodes=nodes, user_name=f"u{history.random.randrange(20)}")
    assert history.ask("suspect-nodes", "node") == [("n3",)]


def test_an_outage_is_one_burst_with_its_own_bounds(history):
    history.everyday()
    for job in range(60):
        history.job(100.05 + job / 400, "file_error", user_name=f"u{job % 20}", nodes=f"n{job % 10}")
    ((start, end, jobs, users, cause),) = history.ask("bursts", "start_time", "end_time", "jobs", "users", "cause")
    assert history.at(99.95) < start <= history.at(100.05) and history.at(100.19) < end < history.at(100.3)
    assert (users, cause) == (20, "file_error") and 60 <= jobs < 64
    assert history.ask("bursts", since=history.at(168)) == []
    assert history.ask("bursts", user="nobody") == []


def test_a_big_array_a_busy_hour_and_time_limits_make_no_burst(history):
    history.everyday()
    for job in range(1000):
        history.job(50.1, "app_error", user_name="u1")
        history.job(100 + job / 6000, "success" if job % 11 else "app_error", user_name=f"u{job % 20}")
        history.job(200.1, "timeout", user_name=f"u{job % 20}")
    assert history.ask("bursts") == []


def test_repeats_are_told_from_a_busy_users_everyday_failures(history):
    for hour in range(300):
        history.job(hour, "app_error" if hour % 4 == 0 else "success", job_name="busy")
        history.job(hour, "oom" if hour >= 288 else "success", job_name="broke_lately")
    for hour in range(20):
        history.job(hour, "bad_command", job_name="always")
        history.job(hour, "cancelled", job_name="tried_out")
    for _ in range(50):
        history.job(7, "crash", job_name="array", parent_id=9)
    assert history.ask("repeat-failures", "job_name", "cause", "jobs", "submissions") == [
        ("always", "bad_command", 20, 20),
        ("broke_lately", "oom", 12, 12),
        ("array", "crash", 50, 1),
    ]
