import io
import json
import os
import pty
import select as polling

import polars as pl
import pytest

from analyzer.commands.console import answer
from analyzer.errors import SwhyError
from analyzer.operations import opening
from analyzer.operations.export import export_tables
from reports.rows import RowFormat


@pytest.mark.parametrize(
    "statement",
    [
        "drop table derived.jobs",
        "with one as (select 1) delete from facts.settings",
        "copy (select 1) to '{db}'",
        "select 1; /* select */ COPY (select 1) to '{db}'",
        "explain analyze copy (select 1) to '{db}'",
        "detach swhy; attach '{db}' as again; drop table again.jobs",
        "export database '{db}.export'",
    ],
)
def test_nothing_is_written(db_path, statement):
    before = db_path.read_bytes()
    with pytest.raises(SwhyError, match="read-only"):
        answer(db_path, statement.format(db=db_path), RowFormat.table)
    assert db_path.read_bytes() == before
    assert list(db_path.parent.iterdir()) == [db_path]


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("-- größe\n(select 'é;' as a);", [{"a": "é;"}]),
        ("pivot (select 'x' as k, 2 as v) on k using max(v)", [{"x": 2}]),
        ("from jobs", []),
    ],
)
def test_queries_are_answered(db_path, capsys, query, rows):
    answer(db_path, query, RowFormat.json)
    assert json.loads(capsys.readouterr().out) == rows


def test_no_extension_is_fetched_or_loaded_unasked(db_path, select):
    settings = "select value from duckdb_settings() where name like 'auto%_known_extensions'"
    assert select(db_path, settings) == [("false",), ("false",)]


def test_tables_and_columns_are_listed_with_their_comments(db_path, capsys):
    for command, name in ((".tables", "jobs"), (".describe JOBS;", "cause")):
        answer(db_path, command, RowFormat.json)
        assert {row["name"]: row["comment"] for row in json.loads(capsys.readouterr().out)}[name]
    with pytest.raises(SwhyError, match="no table jbos"):
        answer(db_path, ".describe jbos", RowFormat.json)


def test_standard_input_to_parquet(swhy, db_path):
    done = swhy("sql", "--format", "parquet", input=b"select 7 as n", text=False)
    assert pl.read_parquet(io.BytesIO(done.stdout)).to_dicts() == [{"n": 7}]


def test_the_prompt_holds_no_lock_while_idle_and_keeps_its_history(swhy, db_path, tmp_path, configure):
    configure("lock_wait_seconds = 0")
    ours, theirs = pty.openpty()

    def exchange(typed):
        os.write(ours, typed.encode())
        shown = b""
        while not shown.endswith(b"swhy> "):
            assert polling.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        return shown.decode()

    state = {"XDG_STATE_HOME": str(tmp_path), "TERM": "dumb"}
    with swhy.start("sql", stdin=theirs, stdout=theirs, stderr=theirs, env=state) as process:
        try:
            exchange("")
            assert "mine does not exist" in exchange("from mine;\n")
            with opening.writing(db_path) as db:
                db.execute("create table mine as select 6 * 7 as answer")
            assert "42" in exchange("select answer\nfrom mine; -- again\n")
            os.write(ours, b".quit\n")
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert "answer" in (tmp_path / "swhy/sql_history").read_text()


def test_export_writes_the_public_tables_for_their_owner_only(db_path, tmp_path):
    with opening.writing(db_path) as db:
        db.execute("insert into derived.jobs (job_id) values ('7'); create table mine as select 1")
    files = export_tables(db_path, tmp_path / "out")
    assert sorted(files) == sorted((tmp_path / "out").iterdir())
    assert {"jobs", "steps", "findings"} <= {file.stem for file in files} - {"mine"}
    assert not (tmp_path / "out/mine.parquet").exists()
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}
    assert pl.read_parquet(tmp_path / "out/jobs.parquet")["job_id"].to_list() == ["7"]
