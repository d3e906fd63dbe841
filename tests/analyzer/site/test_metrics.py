import json
import re
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest

import analyzer
from tests.stand_in_slurm import NOW

PAGE = (Path(__file__).parents[3] / "docs/administrator.md").read_text()
with_promtool = pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not installed")


def figures(text):
    return {name: int(value) for name, value in re.findall(r"^swhy_(.*) (\S+)$", text, re.MULTILINE)}


def total(found, name):
    return sum(value for series, value in found.items() if series.startswith(name))


def test_the_figures_agree_with_the_questions_and_name_no_job_or_user(swhy, db):
    text = swhy("metrics", "--db", db).stdout
    found, costs = figures(text), analyzer.query("cost-by-cause", db)
    assert total(found, "failed_jobs") == len(analyzer.query("from jobs where failed", db)) == 11
    assert total(found, "lost_cpu_seconds") == round(costs["cpu_hours"].sum() * 3600) == 11 * 3600
    assert (total(found, "recent_failed_jobs"), total(found, "recent_ended_jobs")) == (9, 12)
    assert found['failed_jobs{cluster="far",cause="timeout",owner="user",partition="main"}'] == 1
    assert (found['nodes_out{cluster="lab"}'], found['nodes_out{cluster="far"}']) == (1, 0)
    assert 19 * 3600 < found['newest_data_age_seconds{cluster="lab"}'] < 21 * 3600
    assert set(re.findall(r'[{,](\w+)="', text)) == {"cluster", "cause", "owner", "partition"}


def test_only_present_outages_and_suspects_count(swhy, db):
    with duckdb.connect(db) as connection:
        for table in ("outages", "derived.suspect_nodes"):
            node = ", 'cn0' || days as node" * (table != "outages")
            connection.execute(
                f"insert into {table} by name select 'lab' as cluster, ? - to_days(days) as end_time{node} "
                "from (values (0), (30)) as ago(days)",
                [NOW],
            )
    found = figures(swhy("metrics", "--db", db).stdout)
    for name in ("outages_open", "nodes_suspect"):
        assert (found[f'{name}{{cluster="lab"}}'], found[f'{name}{{cluster="far"}}']) == (1, 0)


def test_each_cluster_can_have_its_weekly_report(swhy, db, tmp_path):
    week = analyzer.query("select strftime(max(end_time), '%G-W%V') from jobs", db).item()
    for folder, options, failed in (("far", ["--cluster", "far"], 1), ("all", [], 9)):
        swhy("weekly", "--db", db, "--week", week, "--out", folder, *options)
        assert json.loads((tmp_path / folder / f"{week}.json").read_text())["totals"]["failed_jobs"] == failed


@with_promtool
def test_promtool_accepts_the_text(swhy, db, tmp_path):
    swhy("metrics", "--db", db, "-o", "swhy.prom")
    text = (tmp_path / "swhy.prom").read_text()
    assert 'partition="odd\\"one"' in text
    done = subprocess.run(["promtool", "check", "metrics"], input=text, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@with_promtool
def test_the_manuals_alerts_fire_for_a_troubled_cluster_only(swhy, db, tmp_path):
    rules = re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]
    (tmp_path / "rules.yml").write_text(rules)
    troubled_and_calm = {
        "swhy_outages_open{%s}": (1, 0),
        "swhy_nodes_suspect{%s}": (1, 0),
        'swhy_recent_failed_jobs{%s,owner="cluster"}': (30, 9),
        "swhy_recent_ended_jobs{%s}": (1000, 20),
        "swhy_newest_data_timestamp_seconds{%s}": (0, 7 * 3600),
    }
    printed = {f"swhy_{name.partition('{')[0]}" for name in figures(swhy("metrics", "--db", db).stdout)}
    assert set(re.findall(r"swhy_\w+", rules)) <= printed
    series = [
        {"series": name % f'cluster="{cluster}"', "values": f"{value}+0x480"}
        for name, values in troubled_and_calm.items()
        for cluster, value in zip(("troubled", "calm"), values, strict=True)
    ]
    firing = {"labels": '{cluster="troubled"}', "value": rules.count("- alert:")}
    check = {"expr": "count by (cluster) (ALERTS)", "eval_time": "7h", "exp_samples": [firing]}
    test = {"interval": "1m", "input_series": series, "promql_expr_test": [check]}
    (tmp_path / "test.yml").write_text(json.dumps({"rule_files": ["rules.yml"], "tests": [test]}))
    for command in (["check", "rules", "rules.yml"], ["test", "rules", "test.yml"]):
        done = subprocess.run(["promtool", *command], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
