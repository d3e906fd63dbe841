"""A wrong `Empty without` loses rows only where some kind of input is missing, so each kind is loaded alone."""

from pathlib import Path

import pytest

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from tests.snapshots.recording import assert_skipping_changes_nothing

SAMPLES = Path(__file__).parents[3] / "sample_logs"


@pytest.mark.parametrize(
    "paths",
    [
        ["lab/log/slurmctld.log"],
        ["lab/log/cn01", "lab/kernel"],
        ["lab/sacct.txt"],
        ["lab/state"],
        ["lab/jobs"],
        ["inference/kv-cache-too-small/err.txt"],
        ["inference/engine-died/results.jsonl"],
    ],
    ids=" ".join,
)
def test_one_kind_of_input_says_the_same_when_nothing_is_skipped(paths):
    with opening.scratch("UTC") as db:
        assert ingest_paths(db, [SAMPLES / path for path in paths]).problems == []
        assert db.execute("from jobs limit 1").fetchall()
        assert_skipping_changes_nothing(db)
