"""The next run clears what a killed one left, and nothing else."""

import subprocess
import sys
import tempfile

import pytest

from analyzer.printing import replace_atomically
from analyzer.temporary import private_folder

HOLD = """
import sys
from pathlib import Path
from analyzer.temporary import private_folder
with private_folder(), private_folder(Path(sys.argv[1])) as drafts:
    (drafts / "draft").write_text("half a report")
    print(flush=True)
    input()
"""


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


def test_a_killed_runs_files_go_and_a_live_ones_stay(swhy, tmp_path, temporary):
    (reports := tmp_path / "reports").mkdir()
    (own := temporary / "swhy-20260101").mkdir()

    def left_after_a_run():
        swhy("explain", "-", input="ValueError: bad\n")
        replace_atomically(reports / "index.html", "whole")
        return len([*temporary.iterdir(), *reports.iterdir()]) - 2

    with subprocess.Popen([sys.executable, "-c", HOLD, reports], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        run.stdout.readline()
        assert left_after_a_run() == 2
        run.kill()
    assert left_after_a_run() == 0
    assert own.exists()


def test_a_link_with_such_a_name_is_not_followed(tmp_path, temporary):
    (kept := tmp_path / "kept").mkdir()
    (kept / "file").touch()
    with private_folder() as folder:
        assert folder.stat().st_mode & 0o777 == 0o700
    folder.symlink_to(kept)
    with private_folder():
        assert (kept / "file").exists()
