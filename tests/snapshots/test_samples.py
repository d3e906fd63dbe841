"""The samples say what their snapshots say. Scenarios are checked where they stand."""

import shutil
from pathlib import Path

import pytest

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from tests.snapshots.recording import assert_skipping_changes_nothing, check, describe, pin_dates

ROOT = Path(__file__).parents[2]


def described(folder, **options):
    with opening.scratch("UTC") as db:
        assert ingest_paths(db, [pin_dates(folder)]).problems == []
        text = describe(db, folder, **options)
        assert_skipping_changes_nothing(db)
        return text


@pytest.mark.parametrize("sample", ["lab", "history", "inference", "job-62791"])
def test_snapshot_of_a_sample(sample, tmp_path):
    folder = shutil.copytree(ROOT / "sample_logs" / sample, tmp_path / "logs", ignore=shutil.ignore_patterns("*.md"))
    check(f"sample-{sample}", described(folder, with_questions=sample != "job-62791"))
