"""Whatever state the cache is in, it changes only the time."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from analyzer import cache
from analyzer.operations import opening
from analyzer.store import schema
from analyzer.store.engine import engine
from analyzer.store.statements import set_setting

CATALOGUE = """
    select schema_name, table_name, column_name, data_type, comment from duckdb_columns() where not internal
    union all
    select schema_name, table_name, sql, estimated_size::varchar, comment from duckdb_tables()
    union all
    select schema_name, view_name, null, null, comment from duckdb_views() where not internal
    union all
    select schema_name, function_name, parameters::varchar, null, null from duckdb_functions() where not internal
    order by all
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/swhy"


@pytest.fixture
def entry(folder):
    assert cache.remembered("answer", lambda: "old") == "old"
    (path,) = folder.glob("*/*")
    return path


def test_an_entry_is_made_once_and_is_private(entry):
    assert cache.remembered("answer", lambda: "new") == "old"
    assert (entry.stat().st_mode & 0o777, entry.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def replace_with(make):
    return lambda path: (path.unlink(), make(path))


HARMS = {
    "missing": lambda path: shutil.rmtree(path.parent),
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "altered": lambda path: path.write_bytes(path.read_bytes().replace(b'"old"', b'"odd"')),
    "a pipe": replace_with(os.mkfifo),
    "a folder": replace_with(os.mkdir),
    "a link to nothing": replace_with(lambda path: path.symlink_to("nothing")),
    "open to others": lambda path: path.chmod(0o666),
    "in a folder open to others": lambda path: path.parent.chmod(0o777),
    "with a file for its folder": lambda path: (shutil.rmtree(path.parent), path.parent.touch()),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_harmed_entry_is_made_again(entry, harm):
    HARMS[harm](entry)
    assert cache.remembered("answer", lambda: "new") == "new"


def test_another_users_cache_is_neither_read_nor_written(entry, monkeypatch):
    before = entry.read_bytes()
    monkeypatch.setattr(os, "geteuid", lambda: entry.stat().st_uid + 1)
    assert cache.remembered("answer", lambda: "new") == "new"
    assert [path.read_bytes() for path in entry.parent.iterdir()] == [before]


def test_another_releases_entries_are_not_used_and_go_after_a_day(entry, folder, monkeypatch):
    shutil.copytree(entry.parent, folder / ("0" * 16))
    for release in "01":
        monkeypatch.setattr(cache, "code_hash", lambda release=release: release * 16)
        assert cache.remembered("answer", lambda: "new") == "new"
    assert entry.exists()
    (folder / "notes.txt").touch()
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    monkeypatch.setattr(cache, "code_hash", lambda: "2" * 16)
    cache.write("answer", b"")
    assert {path.name for path in folder.iterdir()} == {"2" * 16, "notes.txt"}


def test_a_relative_cache_folder_is_not_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", "here")
    assert cache.remembered("answer", lambda: 7) == 7
    assert not list(tmp_path.iterdir())


def test_an_entry_that_others_are_writing_is_always_whole(folder):
    content = b"x" * 500_000

    def write_and_read(_):
        cache.write("large", content)
        return cache.read("large") == content

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(write_and_read, range(40)))
    assert len(list(folder.glob("*/*"))) == 1


def test_a_copy_of_the_template_is_the_same_as_a_database_made_from_the_sql(folder, monkeypatch):
    with engine() as db:
        schema.migrate(db, 0)
        set_setting(db, "secret", "own")  # each database replaces it, and the catalogue counts the deleted row
        set_setting(db, "timezone", "UTC")
        expected = db.execute(CATALOGUE).fetchall()
    with opening.scratch("Asia/Tokyo"):
        monkeypatch.delattr(schema, "migrate")
    with opening.scratch("UTC") as db:
        assert db.execute(CATALOGUE).fetchall() == expected


def test_commands_answer_alike_from_any_cache_and_leave_nothing_of_the_user_in_it(swhy, folder, tmp_path):
    (tmp_path / "slurm-7.out").write_text("ModuleNotFoundError: No module named 'zqmodule'\n")
    (tmp_path / "site.toml").write_text("[[rules]]\npattern = 'zqsite'\ncause = 'oom'\nexamples = ['zqsite']")
    command = ("explain", "slurm-7.out", "--config", "site.toml")

    racing = [swhy.start(*command) for _ in range(2)]
    (answer,) = {process.communicate() for process in racing}
    assert "zqmodule" in answer[0]
    assert not answer[1]
    entries = list(folder.glob("*/*"))
    assert entries
    assert not [path for path in entries if any(word in path.read_bytes() for word in (b"zqmodule", b"zqsite"))]

    for path in entries:
        path.write_bytes(path.read_bytes()[:-1] + b"?")
    assert swhy(*command).stdout == answer[0]
    assert swhy(*command, env={"XDG_CACHE_HOME": str(tmp_path / "site.toml/unwritable")}).stdout == answer[0]
