"""A database that one release wrote, in the hands of the next. The next is an edited copy of the code."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import analyzer
from analyzer.errors import SwhyError
from analyzer.operations import opening
from analyzer.store import fingerprints, statements

ROOT = Path(__file__).parents[3]
SIGNATURE = """
import pyparsing as pp

from grammars.meaning import Cause
from grammars.signature import Signature

JAM = "the flux valve is jammed"
SIGNATURES = [Signature("valve", pp.Literal(JAM), cause=Cause.GPU_FAULT, summary="Jam.", examples=[JAM], misses=[])]
"""


@pytest.fixture
def release(tmp_path):
    for package in ("analyzer", "grammars", "queries", "reports"):
        shutil.copytree(ROOT / package, tmp_path / "next" / package)
    return tmp_path / "next"


def edit(release, old, new):
    (path,) = [path for path in release.rglob("*.*") if path.suffix in (".py", ".sql") and old in path.read_text()]
    path.write_text(path.read_text().replace(old, new))


def test_a_new_rule_and_a_changed_macro_reach_an_existing_database(swhy, release, db_path, tmp_path):
    (tmp_path / "sacct.txt").write_text("JobID|State|ExitCode\n7|TIMEOUT|0:0\n")
    swhy("ingest", "sacct.txt")
    (release / "grammars/output/signatures/valves.py").write_text(SIGNATURE)
    edit(release, "+ 20 * coalesce(gpu_hours, 0)", "+ 99 * coalesce(gpu_hours, 0)")
    (tmp_path / "slurm-8.out").write_text(
        "Traceback (most recent call last):\nRuntimeError: the flux valve is jammed\n"
    )
    asked = "select weighted_hours(0, 1) as weight, list(cause order by job_id) as causes from jobs"
    next_release = {"env": {"PYTHONPATH": str(release)}}

    assert "`swhy rebuild` will help" in swhy.in_subprocess("ingest", "slurm-8.out", **next_release).stderr
    answer = swhy.in_subprocess("sql", asked, "--format", "json", **next_release).stdout
    assert json.loads(answer) == [{"weight": 99, "causes": ["timeout", "gpu_fault"]}]


@pytest.mark.parametrize(
    ("edits", "asks_for_rebuild"),
    [
        ({"A GPU-hour counts as": "One GPU-hour\n  -- isn't", "_CLOCK = r": "# Hours.\n_CLOCK = r"}, False),
        ({"+ 20 * coalesce(gpu_hours, 0)": "+ 99 * coalesce(gpu_hours, 0)"}, True),
        ({'"Munge decode failed", ': '"Munge decoding failed", '}, True),
    ],
    ids=["comments", "a macro", "a pattern"],
)
def test_only_what_can_change_a_diagnosis_asks_for_a_rebuild(release, edits, asks_for_rebuild):
    for old, new in edits.items():
        edit(release, old, new)
    program = "from analyzer.store import fingerprints; print(fingerprints.current().rules)"
    found = subprocess.check_output([sys.executable, "-c", program], cwd=release, text=True).strip()
    assert (found != fingerprints.current().rules) == asks_for_rebuild


@pytest.fixture
def older(db_path):
    """As a release would have left it that had other knowledge, no view `causes`, and a view that is now gone."""
    with opening.writing(db_path) as db:
        made = [*json.loads(statements.setting(db, "derived_objects")), ["view", "retired"]]
        statements.set_setting(db, "derived_objects", json.dumps(made))
        statements.set_setting(db, "definitions", "older")
        db.execute("delete from knowledge.causes; drop view causes; create view retired as select 1")
        db.execute("insert into derived.jobs (job_key, job_id) values ('7', '7')")
        db.execute("create view mine as select job_id from jobs")
    return db_path


def test_a_reader_refreshes_views_and_knowledge_and_keeps_the_diagnoses(older, select):
    assert select(older, "select owner from causes where cause = 'oom'") == [("user",)]
    assert select(older, "from mine") == [("7",)]
    assert select(older, "from duckdb_views() where view_name = 'retired'") == []


def test_a_reader_who_may_not_write_gets_what_is_there_or_is_told_why_not(older, select, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # a file's mode would not stop root
    before = older.read_bytes()
    assert select(older, "select job_id from jobs") == [("7",)]
    with pytest.raises(SwhyError, match="another release"):
        select(older, "from causes")
    assert older.read_bytes() == before


def test_changed_tables_are_filled_again(db_path, tmp_path, select):
    (tmp_path / "sacct.txt").write_text("JobID|State|ExitCode\n7|TIMEOUT|0:0\n")
    analyzer.ingest(tmp_path / "sacct.txt", db_path)
    with opening.writing(db_path) as db:
        db.execute("update facts.settings set value = 'older' where name in ('tables', 'definitions')")
        db.execute("alter table derived.jobs drop column cause")
    assert select(db_path, "select cause from jobs") == [("timeout",)]
