"""Output beside the other sources, through a whole ingest."""

import shutil
from pathlib import Path

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from tests.snapshots.recording import check, describe, pin_dates

SAMPLES = Path(__file__).parents[3] / "sample_logs/inference"
READY = """\
INFO 03-02 10:00:10 [a.py:1] vLLM API server version 0.10.2
INFO 03-02 10:02:00 [a.py:1] Starting vLLM API server 0 on http://0.0.0.0:8000
"""
DIED = (
    READY + "ERROR 03-02 10:05:00 [a.py:1] Engine core proc EngineCore_DP0 died unexpectedly, shutting down client.\n"
)
COMPLETED = "JobID|State|ExitCode|Start|End|NodeList\n{0}|COMPLETED|0:0|2026-03-02T10:00:00|2026-03-02T10:06:00|g{0}\n"
FILES = {
    "701/slurm-701.log": DIED,
    "701/sacct.txt": COMPLETED.format(701),
    "701/err.txt": "slurmstepd: error: Detected 1 oom_kill event in StepId=701.0. Some tasks have been OOM Killed.\n",
    "702/slurm-702.log": DIED,
    "702/sacct.txt": COMPLETED.format(702),
    "702/messages": "Mar  2 10:04:59 g702 kernel: NVRM: Xid (PCI:0000:9d:00): 79, GPU has fallen off the bus.\n",
    "703/slurm-703.out": "42\n",
    "704/stdout.submit": "Submitted batch job 704\n",
    "704/rc": "137\n",
    "705/slurm-705.log": READY + "run.sh: line 9: 41 Killed                  vllm serve a/b\n",
    "705/results.jsonl": '{"id": 1, "status": "ok", "http_code": 200}\n',
    "706/slurm-706.out": (
        'Lmod has detected the following error: The following module(s) are unknown: "a/9"\n'
        '  $ module --ignore_cache load "a/9"\n'
        "run.sh: line 3: gmx: command not found\n"
    ),
}
CAUSES = {
    "701": "oom",
    "702": "gpu_fault",
    "703": "running",
    "704": "sigkill",
    "705": "success",
    "706": "environment",
    "3104411": "gpu_oom",
    "2890417": "engine_crash",
    "2998310": "timeout",
}


def test_causes_and_snapshot(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    shutil.copytree(SAMPLES, tmp_path / "samples", ignore=shutil.ignore_patterns("*.md"))
    with opening.scratch("UTC") as db:
        ingest_paths(db, [pin_dates(tmp_path)])
        assert dict(db.sql("select job_id, cause from jobs").fetchall()) == CAUSES
        check("output-with-other-sources", describe(db, tmp_path))
