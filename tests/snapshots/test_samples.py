"""The samples and the output scenarios say what their snapshots say. Other scenarios are checked where they stand."""

import shutil
import tomllib
from pathlib import Path

import pytest

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from tests.snapshots.recording import check, describe, pin_dates

ROOT = Path(__file__).parents[2]
STATES = {"failed": "FAILED", "completed": "COMPLETED", "stopped": "TIMEOUT"}


def described(folder, **options):
    with opening.scratch("UTC") as db:
        assert ingest_paths(db, [pin_dates(folder)]).problems == []
        return describe(db, folder, **options)


@pytest.mark.parametrize("sample", ["lab", "history", "inference", "job-62791"])
def test_snapshot_of_a_sample(sample, tmp_path):
    folder = shutil.copytree(ROOT / "sample_logs" / sample, tmp_path / "logs", ignore=shutil.ignore_patterns("*.md"))
    check(f"sample-{sample}", described(folder, with_questions=sample != "job-62791"))


def test_snapshot_of_the_output_scenarios(tmp_path):
    paths = sorted((ROOT / "tests/queries/output/scenarios").glob("*.toml"))
    runs = [run for path in paths for run in tomllib.loads(path.read_text(encoding="utf-8")).items()]
    for job, (name, run) in enumerate(runs, 5000):
        files = run.get("files") or {"job.out": run["output"]}
        if state := STATES.get(run.get("outcome", "failed")):
            code = run.get("exit_code")
            status = f"{code}:0" if code is not None else f"0:{run['signal']}" if "signal" in run else ""
            files["sacct.txt"] = f"JobID|State|ExitCode|End\n{job}|{state}|{status}|{run.get('end_time', '')}\n"
        (tmp_path / name).mkdir()
        for file, text in files.items():
            (tmp_path / name / file.replace("412", str(job))).write_text(text.replace("412", str(job)))
    check("output-scenarios", described(tmp_path))
