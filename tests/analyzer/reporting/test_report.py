import json
import re
import shlex
from dataclasses import replace
from datetime import datetime
from itertools import combinations

import altair as alt
import pytest

import queries
from analyzer.operations.ingest import ingest_paths
from analyzer.operations.opening import reading, scratch
from analyzer.operations.questions import Filters, descriptions
from analyzer.operations.report import gather
from reports.fleet import causes, charts, commands, digest, opening, page
from reports.fleet.actions import actions


def gathered(stored, anonymize=False, **filters):
    with reading(stored) as db:
        return gather(db, Filters(**filters), anonymize=anonymize)


def html(report):
    return page.render(report, lambda: "")


def every_form(report):
    return html(report) + digest.text(report) + digest.markdown(report) + digest.as_json(report, list(descriptions()))


@pytest.fixture(scope="module")
def report(stored):
    return gathered(stored)


def test_the_cluster_comes_first_among_the_actions(report):
    titles = [action.title for action in actions(report)]
    assert titles[0] == "Drain and test zqnode5"
    assert {"Bring back zqnode9", "Find the missing slurmctld log"} == set(titles[1:3])
    assert titles[3].startswith("Fix zqada’s")


def test_the_figures_are_those_of_the_tables(stored):
    week = gathered(stored, since=datetime(2026, 1, 12), until=datetime(2026, 1, 19))
    query = (
        "select count(*), sum(cpu_hours) from jobs where cause != 'success' and week(last_time) = ? and user_name > ''"
    )
    with reading(stored) as db:
        (before, hours_before), (failed, hours) = (db.execute(query, [number]).fetchone() for number in (2, 3))
    assert opening.verdict(week) == f"{failed} of 1,008 jobs failed"
    lost = opening.figures(week)[1]
    assert (lost.value, lost.before) == (f"{hours:,.0f}", f"from {hours_before:,.0f}")
    assert lost.direction == ("worse" if failed > before else "better")


def test_the_charts_are_valid_vega_lite(report):
    specs = [*charts.cost_charts(report).values(), *charts.trend_charts(report).values(), charts.node_chart(report)]
    assert len(specs) == 7
    for spec in specs:
        alt.LayerChart.validate(spec | {"datasets": {}})


def test_every_cause_has_a_colour_of_its_own():
    failures = {row["name"] for row in queries.knowledge()["causes"]} - {"success", "running", "pending"}
    assert all(causes.look(a).colour != causes.look(b).colour for a, b in combinations([*failures, "other"], 2))


def test_the_inference_section_is_there_only_when_there_are_such_runs(stored, report):
    assert 'id="inference"' in html(report) and "zqorg/zqmodel" in html(report)
    assert 'id="inference"' not in html(gathered(stored, partition="zqpart"))


def test_names_stay_text_in_every_form(report):
    assert "<img" not in html(report)
    assert "<img" not in digest.markdown(report).replace("\\<", "")
    node = "n1; reboot $(x)"
    hostile = [row | {"node": node} for row in report.tables["actions"]]
    assert shlex.split(actions(replace(report, tables=report.tables | {"actions": hostile}))[0].command)[2].endswith(
        node
    )


def test_wordy_summaries_give_way_before_any_job_does(report):
    first = report.tables["listed_jobs"][0]
    wordy = [first | {"job_id": str(job), "summary": f"{job}" + "<" * 5000} for job in range(3000)]
    shown = html(replace(report, tables=report.tables | {"listed_jobs": wordy}))
    listed = json.loads(re.search('id="job-data"[^>]*>(.*?)</script>', shown)[1])
    assert len(shown.encode()) < 4_000_000
    assert len(listed["columns"]["id"]["values"]) == 3000


def test_no_data_is_not_good_news(stored):
    assert "logs are missing" in html(gathered(stored, since=datetime(2030, 1, 1)))
    assert "No jobs match these filters" in html(gathered(stored, user="nobody"))
    with scratch("UTC") as db:
        assert "logs are missing" in every_form(gather(db, Filters()))


def test_a_node_that_was_mended_weeks_ago_needs_no_action(stored):
    later = gathered(stored, since=datetime(2026, 1, 5), until=datetime(2026, 4, 1))
    assert [row["node"] for row in later.tables["suspect-nodes"]] == ["zqnode5"]
    assert not any(action.title.startswith(("Drain", "Fix")) for action in actions(later))


def test_commands_name_the_cluster_where_ids_could_clash(tmp_path):
    (tmp_path / "sacct.txt").write_text("JobID|State|ExitCode|Cluster\n7|TIMEOUT|0:0|east\n7|FAILED|1:0|west\n")
    with scratch("UTC") as db:
        ingest_paths(db, [tmp_path])
        report = gather(db, Filters())
    shown = {commands.explain(report, job) for job in report.tables["listed_jobs"]}
    assert shown == {"swhy explain 7 --cluster east", "swhy explain 7 --cluster west"}
