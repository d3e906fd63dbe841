import pytest

from analyzer.operations.questions import descriptions

GIB = 2**30


@pytest.mark.parametrize("question", descriptions())
def test_every_question_runs_on_an_empty_database(history, question):
    assert history.ask(question) == []
    assert history.ask(question, since=history.at(0), user="o'brien", cluster="x") == []


def test_cost_counts_requeued_runs_and_not_own_cancellations(history):
    history.job(5, "success", earlier=["node_failure"], cpu_hours=8)
    history.job(5, "oom", cpu_hours=2, gpu_hours=1)
    history.job(5, "cancelled", cpu_hours=100)
    history.job(5, "cancelled", owner="policy")
    columns = ("cause", "owner", "jobs", "failed_jobs", "runs", "cpu_hours")
    assert history.ask("cost-by-cause", *columns) == [
        ("oom", "user", 1, 1, 1, 2),
        ("node_failure", "cluster", 1, 0, 1, 8),
        ("cancelled", "policy", 1, 1, 1, 1),
    ]
    assert history.ask("cost-by-cause", *columns, with_cancelled=True)[0] == ("cancelled", "user", 1, 1, 1, 100)
    assert history.ask("refunds", "job_id", "attempt", "cpu_hours") == [("1", 1, 8)]


def test_a_period_is_set_against_the_one_before_only_if_the_history_covers_it(history):
    for hour in range(336):
        history.job(hour, "oom", cpu_hours=1 if hour < 168 else 3)
    columns = ("jobs", "cpu_hours", "cpu_hours_before", "percent_change")
    assert history.ask("cost-by-user", *columns, since=history.at(168), until=history.at(336)) == [(168, 504, 168, 200)]
    assert history.ask("cost-by-user", *columns, since=history.at(100), until=history.at(300))[0][2:] == (None, None)


def test_without_a_period_the_last_week_is_compared_and_strays_do_not_move_it(history):
    for hour in range(504):
        history.job(hour, "oom", cpu_hours=2 if hour > 335 else 1)
    history.job(-50_000, "oom")
    history.job(9000, "oom")
    history.job(0, "oom", last_time=None, end_time=None)
    ((jobs, change),) = history.ask("cost-by-cause", "jobs", "percent_change")
    assert jobs == 507 and 98 <= change <= 102


def test_filters_choose_jobs(history):
    history.job(1, "oom", user_name="o'brien", account="a", partition="gpu", cluster="one")
    history.job(2, "oom", account="b", partition="cpu,gpu", cluster="two")
    history.job(3, "oom", user_name=None)
    for filters, expected in [
        ({"user": "o'brien"}, "1"),
        ({"account": "b"}, "2"),
        ({"partition": "gpu"}, "12"),
        ({"cluster": "two"}, "2"),
        ({"since": history.at(2)}, "23"),
        ({"until": history.at(2)}, "1"),
    ]:
        assert history.ask("failed-jobs", "job_id", **filters) == [(job,) for job in expected]


def test_requeue_loops(history):
    history.job(9, "launch_failure", earlier=["launch_failure"] * 3, state="PENDING")
    history.job(9, "success", earlier=["preempted"])
    assert history.ask("requeue-loops", "job_id", "runs", "is_going_on") == [("1", 4, True)]


def test_hidden_failures_are_the_jobs_with_that_column_set(history):
    history.job(1, hidden_failure="oom")
    history.job(2, hidden_failure="app_error", rule="recorded_status")
    history.job(3, "requests_failed", state="COMPLETED", hidden_failure="requests_failed")
    history.job(4, earlier=["oom"])
    history.job(5, hidden_failure="bad_command", rule="shell_not_found")
    history.job(6, "app_error")
    assert history.ask("hidden-failures", "job_id", "hides", "hidden_failure") == [
        ("1", "oom_kill", "oom"),
        ("5", "failed_work", "bad_command"),
        ("3", "failed_requests", "requests_failed"),
        ("2", "failed_step", "app_error"),
    ]


def test_short_requests_get_a_figure_only_where_the_history_shows_one(history):
    for hour in range(3):
        history.job(hour, "oom", job_name="a", memory_bytes=4 * GIB)
        history.job(hour, "oom", job_name="b", memory_bytes=4 * GIB)
        history.job(hour, "timeout", job_name="c", limit_seconds=3600)
    history.job(5, job_name="a", memory_bytes=64 * GIB, max_rss_bytes=8 * GIB)
    history.job(5, job_name="b", memory_bytes=2 * GIB, max_rss_bytes=GIB)
    history.job(5, job_name="c", limit_seconds=86_400, elapsed_seconds=7200)
    assert history.ask("short-requests", "job_name", "requested", "enough") == [
        ("a", "4G", "10G"),
        ("b", "4G", None),
        ("c", "01:00:00", "02:30:00"),
    ]


def test_node_incidents_tell_who_suffered_and_what_is_still_out(history):
    def incident(node, hour, **more):
        history.add("node_incidents", node=node, start_time=history.at(hour), took_node_out=True, **more)

    culprit = history.job(10, "timeout", nodes="n1", user_name="bob")
    history.job(10, "node_failure", nodes="n[1-2]")
    incident("n1", 10, kind="kill_task_failed", reason="bob again", job_key=culprit, job_id=culprit)
    incident("n2", 20, kind="not_responding", end_time=history.at(23))
    history.job(24, nodes="n2")
    incident("n3", 21, kind="admin", end_time=history.at(23))
    assert history.ask("node-incidents", "node", "still_out", "hours_out", "job_id", "job_ids") == [
        ("n1", True, pytest.approx(14, abs=0.001), "1", "2"),
        ("n3", False, 2, None, None),
        ("n2", False, 3, None, None),
    ]
    assert history.ask("node-incidents", "node", "reason", "job_id", user="ada") == [("n1", None, None)]
    assert history.ask("node-incidents", "node", since=history.at(23.5)) == [("n1",)]
    period = {"since": history.at(0), "until": history.at(240)}
    assert history.ask("node-failure-rate", "kind", "node_days", "per_1000_node_days", **period)[0] == ("all", 20, 100)


def test_waiting_jobs_are_told_apart_by_outlook(history):
    for reason in ("Priority", "Priority", "JobHeldUser", "DependencyNeverSatisfied", "NotInventedYet"):
        history.job(1, "pending", pending_reason=reason)
    assert history.ask("pending-reasons", "outlook", "reason", "jobs") == [
        ("never", "DependencyNeverSatisfied", 1),
        ("needs_action", "JobHeldUser", 1),
        ("unknown", "NotInventedYet", 1),
        ("starts", "Priority", 2),
    ]


def test_models_and_their_requests(history):
    history.add("engine_runs", job_key=history.job(1, "gpu_oom"), model="big")
    history.add("engine_runs", job_key=(served := history.job(2)), model="big", load_seconds=90)
    for outcome in ("ok", "ok", "unreachable"):
        history.add("requests", job_key=served, outcome=outcome, is_retryable=outcome != "ok")
    history.job(3)
    assert history.ask("models") == [("big", 2, 1, "gpu_oom", 90, 3, 1, None)]
    assert history.ask("request-outcomes") == [("ok", 2, 0, 1), ("unreachable", 1, 1, 1)]


def test_days_without_job_records_are_a_gap(history):
    for hour in (*range(100), *range(173, 300)):
        history.job(hour)
    assert history.ask("log-gaps", "source", "start_time", "hours") == [("jobs", history.at(99), 74)]
