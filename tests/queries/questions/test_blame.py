"""Outages and suspect nodes: what is one, and whose jobs become the cluster's."""

import pytest

BLAMED = "select job_key from jobs where owner = 'cluster' and cause != 'node_failure' order by job_key::integer"


def blamed(history):
    return [key for (key,) in history.select(BLAMED)]


def outage(history, hour=100, users=20):
    """Six minutes in which two jobs of each user exit 1."""
    return [
        history.job(hour + job / users / 20, "app_error", user_name=f"u{job % users}", nodes=f"n{job % 10}")
        for job in range(2 * users)
    ]


def lose_node(history, node, hour, reason="Not responding", hours=2):
    times = {"start_time": history.at(hour), "end_time": history.at(hour + hours)}
    history.add("facts.node_records", cluster_id=1, hosts=node, reason=reason, **times)


@pytest.fixture
def quiet(history):
    """Two weeks in which nothing fails."""
    history.add("facts.clusters", cluster_id=1)
    history.everyday(jobs=600, failing=lambda node: 0)
    return history


def test_an_outage_takes_the_jobs_that_have_no_reason_of_their_own(quiet):
    killed = outage(quiet)
    killed += [quiet.job(100.05, "crash"), quiet.job(100.05, "file_error", rule="stale_file_handle")]
    killed += [quiet.job(100.05, "file_error", rule="file_missing", user_name=f"u{user}") for user in (1, 2)]
    for cause, rule in [
        ("timeout", "state_timeout"),
        ("cancelled", "state_cancelled"),
        ("oom", "state_out_of_memory"),
        ("environment", "package_missing"),
        ("app_error", "python_exception"),
        ("disk_full", "quota_exceeded"),
        ("container", "container_pull_failed"),  # nobody else had it
    ]:
        quiet.job(100.05, cause, rule=rule)
    for hour in (99.9, 100.2):
        quiet.job(hour, "app_error")
    for hour in (20, 40, 60, 80, 100.05, 120):
        quiet.job(hour, "app_error", job_name="always fails")
    assert blamed(quiet) == killed
    assert quiet.select("select jobs, users, nodes, summary from outages") == [
        (44, 21, 10, "44 jobs of 21 users failed within 6 minutes.")
    ]


def test_jobs_attempts_and_questions_agree(quiet):
    killed = outage(quiet)
    requeued = quiet.job(101.05, "success", earlier=["node_failure"])
    lost = quiet.job(100.05, "node_failure")
    verdicts = "select distinct cause, owner, confidence, outage_key from {} where outage_key is not null order by all"
    assert quiet.select(verdicts.format("jobs")) == quiet.select(verdicts.format("attempts"))
    assert quiet.select(verdicts.format("jobs")) == [
        ("app_error", "cluster", "likely", "2026-01-09T04:00"),
        ("node_failure", "cluster", "certain", "2026-01-09T04:00"),
    ]
    assert quiet.select(f"select owner, outage_key from jobs where job_key = '{requeued}'") == [(None, None)]
    assert sorted(quiet.ask("refunds", "job_id")) == sorted((key,) for key in [*killed, requeued, lost])
    assert quiet.ask("cost-by-owner", "owner", "runs") == [("cluster", 42)]
    whole = quiet.select("select start_time, end_time, jobs, users from outages")
    for period in ({}, {"since": quiet.at(100.05), "until": quiet.at(100.06)}):
        assert quiet.ask("bursts", "start_time", "end_time", "jobs", "users", **period) == whole


def test_later_records_can_undo_an_outage(quiet):
    killed = outage(quiet, users=8)
    assert blamed(quiet) == killed
    for job in range(400):
        quiet.job(100 + job / 2400, user_name=f"u{job % 80}")
    assert blamed(quiet) == quiet.select("from outages") == []


@pytest.mark.parametrize(("survivors", "is_outage"), [(1, True), (40, False)])
def test_on_a_quiet_cluster_a_few_failures_are_an_outage_if_little_survived(history, survivors, is_outage):
    history.everyday(jobs=1500, days=56, failing=lambda node: 0.06)
    for user in range(5):
        history.job(2000 + user / 50, "app_error", user_name=f"u{user}")
    history.job(2000.05, user_name="u5", start_time=history.at(2000.01))
    for user in range(survivors):
        history.job(2000.5, "running", user_name=f"v{user}", end_time=None)
    assert history.ask("bursts", "users") == [(5,)] * is_outage


@pytest.mark.parametrize(("cause", "nodes"), [("node_failure", 3), ("app_error", 1)])
def test_a_burst_that_its_nodes_account_for_takes_no_job_elsewhere(quiet, cause, nodes):
    lost = [quiet.job(100 + user / 200, cause, user_name=f"u{user}", nodes=f"n{user % nodes}") for user in range(20)]
    quiet.job(100.05, "app_error", nodes="n7")
    assert sorted(quiet.ask("refunds", "job_id")) == [(key,) for key in lost]
    assert quiet.select("select jobs, nodes from outages") == [(20, nodes)]


def test_one_user_can_neither_make_an_outage_nor_stretch_one(quiet):
    killed = outage(quiet)
    for job in range(600):
        for hour in (50, 100.15):
            quiet.job(hour + job / 600, "file_error", rule="lustre_evicted", owner="cluster", user_name="eve")
    for hour in (50.3, 100.5, 101):
        quiet.job(hour, "app_error", user_name="bob")
    assert [key for (key,) in quiet.select("select job_key from jobs where outage_key is not null")] == killed


@pytest.mark.parametrize(("users", "is_outage"), [(2, False), (3, True)])
def test_the_same_storage_error_in_unrelated_jobs_is_an_outage_for_those_jobs(quiet, users, is_outage):
    rules = ["stale_file_handle", "storage_fault"]
    struck = [
        quiet.job(9 + job / 40, "file_error", rule=rules[job % 2], user_name=f"u{job % users}") for job in range(9)
    ]
    quiet.job(9.1, "app_error", user_name="u9")
    for job in range(50):
        quiet.job(9 + job / 200, user_name=f"u{job % 20}")
    assert blamed(quiet) == struck * is_outage


def test_nodes_that_go_out_together_are_an_outage_for_the_jobs_on_them(quiet):
    for node in range(5):
        lose_node(quiet, f"n{node}", 400 + node / 30)
    killed = [quiet.job(400.01, "app_error", nodes="n0"), quiet.job(400.2, "sigkill", nodes="n[4,7]")]
    quiet.job(400.05, "app_error", nodes="n8")
    quiet.job(399.5, "app_error", nodes="n1")
    assert blamed(quiet) == killed
    assert quiet.select("select nodes, jobs, incident_kind, back_time::date::varchar from outages") == [
        (5, 2, "not_responding", "2026-01-21")
    ]


@pytest.mark.parametrize("story", ["drained for maintenance", "drained, then switched off", "emptied, then rebooted"])
def test_a_maintenance_is_no_outage(quiet, story):
    if story.startswith("drained"):
        lose_node(quiet, "n[0-9]", 400, "firmware update")
        quiet.job(400.6, "app_error", nodes="n[0-9]")
    if "then" in story:
        lose_node(quiet, "n[0-9]", 400.5)
    assert quiet.select("from outages") == []


@pytest.mark.parametrize(("users", "is_outage"), [(1, False), (6, True)])
def test_nodes_that_one_users_jobs_drained_are_no_outage(quiet, users, is_outage):
    for node in range(6):
        for _ in range(2):
            quiet.job(400, "timeout", nodes=f"n{node}", user_name=f"u{node % users}")
        lose_node(quiet, f"n{node}", 400.03, "Kill task failed")
        quiet.job(405, nodes=f"n{node}", start_time=quiet.at(399))
    assert quiet.select("select nodes from outages") == [(6,)] * is_outage


def test_a_node_that_was_bad_for_a_month_is_blamed_for_that_month_alone(history):
    for _ in range(12_000):
        hour, node = history.random.uniform(0, 168 * 20), history.random.randrange(10)
        is_bad = node == 3 and 168 * 8 < hour < 168 * 12 and history.random.random() < 0.3
        cause = "crash" if is_bad else history.random.choices(["success", "app_error", "crash"], [90, 9, 1])[0]
        history.job(hour, cause, nodes=f"n{node}", user_name=f"u{history.random.randrange(30)}")
    history.job(168 * 9, "oom", nodes="n3")
    month = "end_time between '2026-03-02' and '2026-03-30'"
    ((crashes,),) = history.select(f"select count(*) from jobs where cause = 'crash' and nodes = 'n3' and {month}")
    assert history.select(
        f"select suspect_node, cause, confidence, {month}, count(*) from jobs where owner = 'cluster' group by all"
    ) == [("n3", "crash", "likely", True, crashes)]
    weeks = {week: {"since": history.at(168 * week), "until": history.at(168 * week + 168)} for week in (5, 11, 16)}
    assert [week for week, period in weeks.items() if history.ask("suspect-nodes", **period)] == [11]


def test_a_job_on_several_nodes_counts_against_the_node_that_failed(history):
    for _ in range(3000):
        nodes = history.random.choice(["n[0-1]", "n[2-3]", "n[4-5]", "n[6-7]", "n[8-9]"])
        is_bad = nodes == "n[2-3]" and history.random.random() < 0.5
        columns = {
            "nodes": nodes,
            "user_name": f"u{history.random.randrange(20)}",
            "failed_node": "n3" * is_bad or None,
        }
        history.job(history.random.uniform(0, 672), "crash" if is_bad else "success", **columns)
    assert history.ask("suspect-nodes", "node") == [("n3",)]
    assert history.select("select distinct suspect_node from jobs where cause = 'crash'") == [("n3",)]


def test_records_without_times_can_show_a_suspect_node(history):
    undated = dict.fromkeys(("submit_time", "start_time", "end_time", "last_time"))
    for job in range(300):
        node, user = f"n{job % 5}", f"u{job // 5}"
        history.job(0, "crash" if node == "n3" else "success", nodes=node, user_name=user, **undated)
    assert history.ask("suspect-nodes", "node", "failures") == [("n3", 60)]


def test_time_between_failures_is_given_by_job_size(history):
    for job in range(100):
        history.job(job, "node_failure" if job < 1 else "oom")
        history.job(job, "node_failure" if job < 4 else "success", nodes="n[1-4]")
    assert history.ask("time-between-failures", "up_to_nodes", "failures", "hours_between", "projected_hours") == [
        (1, 1, 100, 100),
        (4, 4, 25, 25),
    ]
