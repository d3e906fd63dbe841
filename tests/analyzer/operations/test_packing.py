"""Many small writes must not make the file grow far beyond what its rows need."""

import os

import pytest

from analyzer.operations import opening

MEGABYTE = 1 << 20
COUNTS = "select count(*), (select count(*) from jobs) from mine where number % 1000 = 0"


@pytest.fixture
def loaded(db_path, tmp_path, write_history, load):
    load(db_path, write_history(tmp_path / "logs", range(1, 4)))
    return db_path


def bloat(path, megabytes):
    """Adds rows to a table of the user's own, and deletes all but a thousandth of the earlier ones."""
    with opening.writing(path) as db:
        db.execute("create table if not exists mine (number integer, noise uhugeint)")
        db.execute("delete from mine where number % 1000 > 0")
        db.execute("insert into mine select range, md5_number(range::varchar) from range(?)", [50_000 * megabytes])
    return path.stat().st_size


def test_small_growths_add_up_to_a_packing_that_keeps_rows_owner_and_mode(loaded, select):
    loaded.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(loaded, 1234, 5678)
    before = loaded.stat()

    sizes = [bloat(loaded, 1) for _ in range(10)]

    after = loaded.stat()
    assert before.st_size + 2 * MEGABYTE < max(sizes) <= before.st_size + 5 * MEGABYTE
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)
    assert select(loaded, COUNTS) == [(500, 3)]
    assert list(loaded.parent.glob("swhy.duckdb*")) == [loaded]


def test_a_copy_that_fails_loses_nothing_and_is_not_tried_at_every_load(loaded, select, monkeypatch, capsys):
    def refuse(*_):
        raise PermissionError("not a member of the group")

    monkeypatch.setattr(os, "chown", refuse)
    bloat(loaded, 10)
    assert "could not be packed" in capsys.readouterr().err
    bloat(loaded, 1)
    assert not capsys.readouterr().err
    assert select(loaded, COUNTS) == [(550, 3)]
    assert list(loaded.parent.glob("swhy.duckdb*")) == [loaded]
