"""A link leads no reader to a file that it was not given."""

import os
import pwd

import pytest

from analyzer.errors import InputError
from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from analyzer.operations.rebuild import rebuild
from analyzer.reading import access
from analyzer.reading.discovery import Discovery

ME, OTHER = os.geteuid(), os.geteuid() + 4242
needs_root = pytest.mark.skipif(ME != 0, reason="only root can give a file away")


@pytest.fixture
def home(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/slurm-2.out").write_text("ValueError: PRIVATE\n")
    (tmp_path / "home/mal").mkdir(parents=True)
    (tmp_path / "home/mal/slurm-2.out").write_text("ValueError: ordinar\n")
    return tmp_path / "home"


@pytest.fixture
def as_root(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)


def scan(*paths):
    discovery = Discovery(paths[0])
    return [found.name for found in discovery.find(paths)], [link.rpartition("/")[2] for link in discovery.links_left]


def swap_for_link(path, target):
    path.rename(path.with_name("old"))
    path.symlink_to(target)


def test_links_out_of_the_folder_are_left_and_counted(home, as_root):
    (home / "mal/slurm-1.out").symlink_to("../../private/slurm-2.out")
    (home / "mal/logs").symlink_to("../../private")
    (home / "mal/up").symlink_to("..")
    assert scan(home) == (["slurm-2.out"], ["logs", "slurm-1.out"])
    assert scan(home / "mal/slurm-1.out") == (["slurm-1.out"], [])
    assert scan(home, home / "mal/logs") == (["slurm-2.out", "slurm-2.out"], [])


def test_the_summary_says_what_was_left(home, swhy, monkeypatch):
    monkeypatch.setattr("analyzer.reading.discovery.is_callers_link", lambda *_: False)
    (home / "mal/slurm-1.out").symlink_to("../../private/slurm-2.out")
    assert f"Left 1 link out of the folder, such as {home}/mal/slurm-1.out" in swhy("analyze", home).stdout


def test_a_link_within_the_folder_gives_the_file_its_name(home, as_root):
    (home / "mal/slurm-1.out").symlink_to("slurm-2.out")
    assert scan(home) == (["slurm-1.out"], [])


@needs_root
def test_a_link_within_the_folder_cannot_claim_another_users_file(home):
    (home / "mal/slurm-1.out").symlink_to("slurm-2.out")
    os.lchown(home / "mal/slurm-1.out", OTHER, -1)
    assert scan(home) == (["slurm-2.out"], [])


def test_the_callers_nextflow_work_folder_is_followed(home):
    (home / ".nextflow.log").touch()
    (home / "work").symlink_to("../private")
    assert scan(home) == ([".nextflow.log", "slurm-2.out", "slurm-2.out"], [])


@needs_root
def test_only_a_users_own_link_in_their_own_folder_is_followed(home, monkeypatch):
    (link := home / "logs").symlink_to("../private")
    os.lchown(link, OTHER, -1)
    (home / ".nextflow.log").touch()
    assert scan(home)[1] == ["logs"]
    (home / ".nextflow.log").unlink()
    monkeypatch.setattr(os, "geteuid", lambda: OTHER)
    assert scan(home)[1] == ["logs"]
    os.chown(home, OTHER, -1)
    assert scan(home) == (["slurm-2.out", "slurm-2.out"], [])


@pytest.mark.parametrize("swapped", ["mal", "mal/slurm-2.out"])
def test_what_is_swapped_after_the_check_is_not_opened(home, swapped):
    checked = [*Discovery(home).find([home]), access.job_output(home / "mal/slurm-2.out", None, ME)]
    swap_for_link(home / swapped, home.parent / swapped.replace("mal", "private"))
    for found in checked:
        with pytest.raises(InputError, match="was replaced"):
            access.open_checked(found)


def test_a_folder_that_is_swapped_during_the_scan_is_not_entered(home):
    (home / "first.out").touch()
    discovery = Discovery(home)
    files = discovery.find([home])
    assert next(files).name == "first.out"
    swap_for_link(home / "mal", "../private")
    assert list(files) == []
    assert "was replaced" in discovery.problems[0]


def test_a_pipe_in_a_files_place_does_not_hold_the_run_up(home):
    (found,) = Discovery(home).find([home])
    (path := home / "mal/slurm-2.out").rename(home / "old")
    os.mkfifo(path)
    with pytest.raises(InputError, match="was replaced"):
        access.open_checked(found)


def test_a_jobs_output_is_a_regular_file_of_its_owner(home, monkeypatch):
    path = home / "mal/slurm-2.out"
    monkeypatch.setattr(os, "geteuid", lambda: OTHER)
    assert access.job_output(path, pwd.getpwuid(ME).pw_name, None).size_bytes == 20
    assert access.job_output(path, None, OTHER).size_bytes == 20  # the caller's own job
    with pytest.raises(InputError, match="does not belong"):
        access.job_output(path, None, OTHER + 1)
    with pytest.raises(InputError, match="owner is not known"):
        access.job_output(path, "no such user", None)
    with pytest.raises(OSError, match="Not a regular file"):
        access.job_output(home, None, ME)


@needs_root
@pytest.mark.parametrize("swapped", ["mal", "mal/slurm-2.out"])
def test_rebuild_does_not_follow_a_link_that_was_put_in_a_files_place(home, swapped):
    os.utime(home / "mal/slurm-2.out", ns=((home.parent / "private/slurm-2.out").stat().st_mtime_ns,) * 2)
    with opening.scratch("UTC") as db:
        ingest_paths(db, [home])
        assert rebuild(db).read == 1
        swap_for_link(home / swapped, home.parent / swapped.replace("mal", "private"))
        os.lchown(home / swapped, OTHER, -1)
        assert rebuild(db).read == 0
        assert db.execute("select message from facts.output_lines").fetchall() == [("ValueError: ordinar",)]
