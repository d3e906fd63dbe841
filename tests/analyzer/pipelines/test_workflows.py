"""README.md says which of these runs are real."""

import pytest

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from analyzer.operations.questions import Filters
from analyzer.operations.report import gather
from reports.fleet.job_list import job_list

SNAKEMAKE, NEXTFLOW = "recorded/snakemake", "written/nextflow"


@pytest.fixture(scope="module")
def whole(explained):
    return explained(SNAKEMAKE, NEXTFLOW, at="05:22:00")


@pytest.mark.parametrize(
    ("workflow", "task", "cause", "title", "error", "command"),
    [
        ("4100", "4110", "app_error", "rule count for sample=S2", "KeyError: 'S2'", None),
        ("4101", "4107", "bad_command", "rule sort_reads for sample=S1", "samtools was not found", None),
        ("4102", "4105", "oom", "rule assemble for sample=S1", "memory", "resources: mem_mb=1200"),
        ("4103", "4106", "timeout", "rule align for sample=S1", "time limit", "resources: runtime=2"),
        ("4104", "4108", "file_error", "rule plot for sample=S1", "S1.text", None),
        (
            "7000",
            "7002",
            "app_error",
            "process RNA:COUNT (S2) failed in /home/ada/tool-error/work/b0",
            "KeyError",
            None,
        ),
        ("7100", "7102", "oom", "process RNA:COUNT (S2)", "memory", "withName: 'RNA:COUNT' { memory ="),
        ("7200", "7202", "timeout", "process RNA:COUNT (S2)", "time limit", "withName: 'RNA:COUNT' { time ="),
    ],
)
def test_the_workflow_and_its_task_both_open_with_the_real_error(whole, workflow, task, cause, title, error, command):
    assert whole[task].cause == cause
    for job in (whole[workflow], whole[task]):
        assert title in job.lead
        assert error in job.lead
        assert command is None or command in job.commands[0]
        assert ("-resume" if "process" in title else "--rerun-incomplete") in job.advice
        assert "--mem" not in job.advice and "--time" not in job.advice


def test_there_are_no_jobs_but_slurms(whole):
    assert set(whole) == {*map(str, range(4100, 4112)), "7000", "7002", "7100", "7101", "7102", "7200", "7202"}
    assert {whole[job].cause for job in ("4109", "4111", "7101")} == {"success"}


def test_a_managers_log_alone_is_its_failure(explained):
    jobs = explained(f"{SNAKEMAKE}/t*/.snakemake/log", f"{NEXTFLOW}/tool-error/.nextflow.log")
    assert {job_id: job.cause for job_id, job in jobs.items()} == {
        "4106": "timeout",
        "4110": "app_error",
        "7002": "app_error",
    }
    assert jobs["4106"].commands == ["resources: runtime=2"]
    assert jobs["4110"].commands[0].startswith("swhy explain logs/count/S2.log /srv/")
    assert "cancelled 2 other tasks: 7003 (RNA:COUNT (S3)), 7004 (RNA:PLOT (S1))." in jobs["7002"].why


def test_a_task_is_known_by_its_record(explained):
    rows = (
        "JobID|JobName|State|ExitCode|Timelimit|WorkDir|SubmitLine\n"
        "1|nf-RNA_COUNT_(S2)|FAILED|12:0|01:00:00|/w/b0/bb|sbatch .command.run\n"
        "2|nf-RNA_COUNT_(S3)|TIMEOUT|0:0|01:00:00|/w/c0/cc|sbatch .command.run\n"
        "3|nf-core|TIMEOUT|0:0|01:00:00|/w|sbatch run.sh\n"
    )
    jobs = explained(f"{SNAKEMAKE}/sacct.txt", written={"sacct.txt": rows})
    assert jobs["4106"].lead.startswith("Snakemake's rule align for S1 failed.")
    assert jobs["1"].lead.startswith("Nextflow's process RNA_COUNT (S2) failed in /w/b0/bb.")
    assert jobs["2"].commands == ["process { withName: 'RNA.COUNT' { time = '120m' } }"]
    assert "--time" in jobs["3"].advice


def test_a_workflow_that_met_its_own_limit_is_not_told_to_change_a_rule(explained):
    stop = "slurmstepd: error: *** JOB 9 ON cn1 CANCELLED AT 2026-12-29T05:17:00 DUE TO TIME LIMIT ***\n"
    report = "Error in rule a:\n    message: SLURM-job '10' failed, SLURM status is: 'TIMEOUT'.\n    jobid: 1\n"
    job = explained(written={"slurm-9.out": report + stop})["9"]
    assert "--time" in job.advice
    assert not job.commands


def test_the_report_names_the_task_that_its_advice_is_about(tmp_path):
    (tmp_path / "sacct.txt").write_text("JobID|JobName|State|ExitCode\n7|nf-COUNT_(S2)|OUT_OF_MEMORY|0:125\n")
    with opening.scratch("UTC") as db:
        ingest_paths(db, [tmp_path])
        (told,) = job_list(gather(db, Filters()))["explanations"].values()
    assert told["notes"][0].startswith("Nextflow's process COUNT (S2) failed.")
