"""Opening the database: privacy, other people's files, company and upgrades."""

import os
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest

import queries
from analyzer.errors import SwhyError
from analyzer.operations import opening
from analyzer.store import schema, statements

HOLD = """
import pathlib, sys
from analyzer.operations import opening
from analyzer.store import statements
with opening.writing(pathlib.Path(sys.argv[1])) as db:
    statements.set_setting(db, "holder", "done")
    print(flush=True)
    sys.stdin.read()
"""


@contextmanager
def held(path):
    with subprocess.Popen([sys.executable, "-c", HOLD, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        yield holder


def test_the_database_and_all_beside_it_are_private(tmp_path):
    before = os.umask(0)
    try:
        with opening.writing(tmp_path / "swhy.duckdb", "UTC") as db:
            db.execute("create table mine as select 1; commit; begin")
            modes = {path.name: path.stat().st_mode & 0o077 for path in tmp_path.iterdir()}
    finally:
        assert os.umask(before) == 0
    assert modes == {"swhy.duckdb": 0, "swhy.duckdb.wal": 0, "swhy.duckdb.swhy-tmp": 0}
    assert [path.name for path in tmp_path.iterdir()] == ["swhy.duckdb"]


@pytest.mark.parametrize("name", ["notes.csv", "other.duckdb", "settings.duckdb"])
def test_a_file_that_is_not_ours_is_left_as_it_is(tmp_path, name):
    path = tmp_path / name
    if name == "notes.csv":
        path.write_text("a,b\n" * 10000)
    else:
        with duckdb.connect(path) as other:
            other.execute(
                "create schema facts; create table facts.settings (a int)" if "settings" in name else "from range(1)"
            )
    before = path.read_bytes()
    for open_it in (opening.writing, opening.reading):
        with pytest.raises(SwhyError, match="not a swhy database"), open_it(path):
            pass
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_folder_or_a_pipe_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(SwhyError, match="not a swhy database"), opening.writing(path):
            pass


@pytest.mark.parametrize("name", ["facts.duckdb", "it's new.db"])
def test_an_empty_file_of_any_name_becomes_the_database(tmp_path, select, configure, name):
    configure("timezone = 'Asia/Tokyo'")
    (tmp_path / name).touch()
    with opening.writing(tmp_path / name):
        pass
    assert select(tmp_path / name, "select value from facts.settings where name = 'timezone'") == [("Asia/Tokyo",)]


def test_an_unknown_zone_makes_no_database(tmp_path):
    with pytest.raises(SwhyError, match="unknown time zone"), opening.writing(tmp_path / "a.duckdb", "CEST"):
        pass
    assert not list(tmp_path.iterdir())


def test_a_failure_rolls_back(db_path, select):
    with pytest.raises(ZeroDivisionError), opening.writing(db_path) as db:
        statements.set_setting(db, "timezone", "Asia/Tokyo")
        raise ZeroDivisionError
    assert select(db_path, "select value from facts.settings where name = 'timezone'") == [("UTC",)]


def test_a_lock_past_the_wait_names_its_holder(swhy, db_path):
    with held(db_path) as holder:
        refused = swhy("sql", "select 1", env={"SWHY_LOCK_WAIT": "0.2"}, status=75)
    assert f"locked by PID {holder.pid}" in refused.stderr


def test_a_reader_waits_for_the_writer(swhy, db_path):
    with held(db_path):
        reader = swhy.start("sql", "select value from facts.settings where name = 'holder'", "--format", "csv")
        assert "waiting for" in reader.stderr.readline()
    assert reader.communicate()[0] == "value\ndone\n"


def test_a_newer_format_is_refused(db_path):
    with opening.writing(db_path) as db:
        statements.set_setting(db, "format", str(schema.FORMAT_VERSION + 1))
    for open_it in (opening.writing, opening.reading):
        with pytest.raises(SwhyError, match="from a newer swhy"), open_it(db_path):
            pass


@pytest.fixture
def next_release(monkeypatch):
    """Pretends that this is the release after, with the given migration."""

    def pretend(migration):
        folder, names, text = f"migrations/{schema.FORMAT_VERSION + 1:03}", queries.sql_names, queries.sql
        monkeypatch.setattr(schema, "FORMAT_VERSION", schema.FORMAT_VERSION + 1)
        monkeypatch.setattr(queries, "sql_names", lambda name: [folder] if name == folder else names(name))
        monkeypatch.setattr(queries, "sql", lambda name: migration if name == folder else text(name))

    return pretend


def test_an_old_database_is_migrated_once_and_diagnosed_again(swhy, db_path, tmp_path, select, next_release):
    (tmp_path / "sacct.txt").write_text("JobID|State|ExitCode\n7|TIMEOUT|0:0\n")
    swhy("ingest", "sacct.txt")
    with opening.writing(db_path) as db:
        db.execute("update derived.jobs set cause = 'stale'")
    next_release("alter table facts.files add column added integer default 5")
    assert select(db_path, "select added from facts.files") == [(5,)]
    assert select(db_path, "select job_id, cause from jobs") == [("7", "timeout")]


def test_a_failed_migration_changes_nothing(db_path, select, next_release, monkeypatch):
    next_release("drop table facts.files; select error('no room'); select 1")
    with pytest.raises(duckdb.Error, match="no room"):
        select(db_path, "select 1")
    monkeypatch.undo()
    assert select(db_path, "from facts.files") == []


def test_a_reset_drops_what_an_earlier_release_made_and_keeps_a_users_own(db_path, select, monkeypatch):
    text = queries.sql
    monkeypatch.setattr(queries, "sql", lambda name: text(name) + "\ncreate table retired (a int);" * ("00_" in name))
    with opening.writing(db_path) as db:
        schema.reset_derived(db)
        db.execute("from retired; insert into derived.jobs (job_id) values ('7')")
        db.execute("create table mine as select 1; create view my_jobs as from jobs")
        monkeypatch.undo()
        schema.reset_derived(db)
    assert select(db_path, "from duckdb_tables() where table_name = 'retired'") == []
    assert (select(db_path, "from mine"), select(db_path, "from my_jobs")) == ([(1,)], [])
