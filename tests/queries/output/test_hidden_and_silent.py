"""What takes more than one small job to show: an array with a hidden failure, and hundreds of ranks."""

import json

import pytest

TIMED_OUT = "[rank{0}]:[E302 10:10:05.000000000 a.cpp:616] [Rank {0}] Watchdog caught collective operation timeout: X"
JOINED = "gpu{1:02}:7:9 [0] NCCL INFO comm 0x1f rank {0} nranks 256 cudaDev 0 - Init COMPLETE"


@pytest.fixture
def explained(swhy, tmp_path):
    def explain(job, records, files):
        (tmp_path / "sacct.txt").write_text("\n".join(["JobID|State|ExitCode|NodeList", *records, ""]))
        for name, lines in files.items():
            (tmp_path / name).write_text("\n".join([*lines, ""]))
        return json.loads(swhy("explain", job, tmp_path, "--format", "json").stdout)

    return explain


def test_tasks_that_hide_a_failure_are_a_group_of_their_own(explained):
    files = {f"slurm-500_{task}.out": ["run.sh: line 3: samtools: command not found", "Done"] for task in (2, 3)}
    groups = explained("500", [f"500_{task}|COMPLETED|0:0|cn01" for task in range(6)], files)["groups"]
    assert [(group["cause"], group["hidden_failure"], group["tasks"]) for group in groups] == [
        ("success", "bad_command", "2-3"),
        ("success", None, "0-1,4-5"),
    ]
    assert "samtools" in groups[0]["advice"][0]["text"]


def test_the_silent_rank_is_found_among_more_lines_than_are_kept(explained):
    lines = [JOINED.format(rank, rank // 8 + 1) for rank in range(256)]
    lines += [TIMED_OUT.format(rank) for rank in range(256) if rank != 133]
    job = explained("501", ["501|FAILED|1:0|gpu[01-32]"], {"slurm-501.out": lines})
    assert job["failed_node"] == "gpu17"
    assert job["summary"].startswith("Rank 133 (gpu17) went silent")


def test_the_summary_of_a_load_counts_hidden_failures(swhy, tmp_path):
    (tmp_path / "sacct.txt").write_text("JobID|State|ExitCode\n502|COMPLETED|0:0\n503|COMPLETED|0:0\n")
    (tmp_path / "slurm-502.out").write_text("run.sh: line 3: samtools: command not found\nDone\n")
    done = swhy("analyze", tmp_path, "-o", tmp_path / "report.html")
    assert "Of those that succeeded, 1 hid a failure" in done.stdout
