"""What `swhy JOB` fetches beside the job's own record. `make test-slurm` does the same with real Slurm."""

import getpass
import json
import os
import shlex
import shutil
from datetime import UTC, timedelta
from pathlib import Path

import pytest

from tests.stand_in_slurm import NOW, TRACEBACK, StandInSlurm

RECORDED = Path(__file__).with_name("recorded")


@pytest.fixture
def slurm(tmp_path):
    return StandInSlurm(tmp_path / "slurm")


def ask(swhy, slurm, job):
    return json.loads(swhy(str(job), "--format", "json", env=slurm.save().environment).stdout)


def test_a_long_chain_takes_few_calls(swhy, slurm):
    slurm.add(100, "FAILED", "1:0", TRACEBACK.format("KeyError: 'dose'"))
    for job in range(101, 161):
        cells = {"NodeList": "None assigned", "Reason": "Dependency", "SubmitLine": f"sbatch -d afterok:{job - 1} a.sh"}
        slurm.add(job, "CANCELLED", output=None, seconds=0, **cells)
        slurm.rows[-1].pop()  # it never ran, so it has no step
    slurm.add_waiting(161, "DependencyNeverSatisfied", "last", "afterok:160(failed)")
    (note,) = ask(swhy, slurm, 160)["notes"]
    assert "job 100 (job100, afterok) by way of 159" in note
    assert "KeyError: 'dose'" in note
    assert len(slurm.calls()) <= 8
    assert "and 54 more. Left in the queue for good, as they depend on it: 161" in " ".join(
        ask(swhy, slurm, 100)["notes"]
    )


def test_a_workflow_is_followed_to_its_tasks_logs(swhy, slurm):
    recorded = RECORDED / "snakemake/tool-error"
    task_log = ".snakemake/slurm_logs/rule_count/S2/4110.log"
    output = (recorded / "slurm-4100.out").read_text().replace("/srv/home/ada/tool-error", str(slurm.work))
    slurm.add(4100, "FAILED", "1:0", output)
    slurm.add(4110, "FAILED", "1:0", None)
    for name in (task_log, "logs/count/S2.log"):
        (slurm.work / name).parent.mkdir(parents=True)
        shutil.copy(recorded / name, slurm.work / name)
        os.utime(slurm.work / name, ((NOW - timedelta(hours=20)).replace(tzinfo=UTC).timestamp(),) * 2)
    lead = ask(swhy, slurm, 4100)["lead"]
    assert lead == "Snakemake's rule count for sample=S2 failed. The program stopped on an exception: KeyError: 'S2'"


def test_a_limit_is_asked_about_by_name(swhy, slurm):
    for name in ("scontrol-job", "assoc_mgr", "partition"):
        text = (RECORDED / f"limits/{name}.txt").read_text().replace("ada(", f"{getpass.getuser()}(")
        if name == "scontrol-job":
            text = next(block for block in text.split("\n\n") if block.startswith("JobId=4123"))
        (slurm.bin / name).write_text(text)
    (slurm.bin / "scontrol").write_text(
        f'#!/bin/sh\ncd {shlex.quote(str(slurm.bin))}\ncase "$*" in\n*"job 4123") cat scontrol-job;;\n'
        '"show partition main") cat partition;;\n"show assoc_mgr flags=qos qos=small") cat assoc_mgr;;\nesac\n'
    )
    slurm.add(4122, "RUNNING", hours_ago=0.1, output=None, QOS="small", AllocCPUS="3")
    notes = " ".join(ask(swhy, slurm, 4123)["notes"])
    assert "allows 4 CPUs for this user. In use: 3 CPUs." in notes
    assert "4122 (job4122, 3 CPUs" in notes
