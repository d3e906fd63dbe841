"""Output and pasted sessions with no log behind them."""

import pytest


def banner(job, hour, why="", kind="JOB"):
    return f"slurmstepd: error: *** {kind} {job} ON a1 CANCELLED AT 2025-03-04T{hour}:00:00{why} ***\n"


def queue(job, state):
    header = "             JOBID PARTITION     NAME     USER ST       TIME  NODES NODELIST(REASON)\n"
    return f"$ squeue\n{header}{job:>18}     batch     x.sh       u1 {state:>2}       0:04      1 a1\n"


OOM = "slurmstepd: error: Detected 1 oom_kill event in StepId={}. Some of the step tasks have been OOM Killed.\n"
FILES = {
    "a/1.out": banner(1, 10, " DUE TO PREEMPTION") + "resumed\n" + banner(1, 20, " DUE TO TIME LIMIT"),
    "a/2.out": banner(2, 10, " DUE TO NODE FAILURE") + "resumed\n" + OOM.format("2.batch"),
    "a/3.out": banner(3, 10, " DUE TO PREEMPTION") + "saving a checkpoint\n",
    "a/4.out": banner("4.0", 10, kind="STEP") + "srun: error: a1: tasks 0-7: Killed\n",
    "a/5.out": OOM.format("5.extern") + banner(5, 10, " DUE TO TIME LIMIT"),
    "a/6.out": "slurmstepd: error: *** JOB 6 ON a1 CANCELLED AT 2025-03-04T10:00:00\nDUE TO TIME LIMIT ***\n",
    "a/7.out": "srun: error: Node failure on a2\n" + banner(7, 10, " DUE TO NODE FAILURE"),
    "b/8.txt": queue(8, "R") + "$ cat slurm-8.out\nMemoryError\n",
    "b/9.txt": queue(9, "R") + "$ cat slurm-9.out\n" + banner(9, 10, " DUE TO TIME LIMIT"),
    "b/10.txt": "$ srun a\nsrun: job 10 queued and waiting for resources\n^Csrun: Job allocation 10 has been revoked\n",
    "b/11.txt": "$ salloc\nsalloc: Granted job allocation 11\nsalloc: Relinquishing job allocation 11\n",
    "b/12.txt": "$ sbatch a\nSubmitted batch job 12\n$ sacct -P\nJobID|State|ExitCode\n12_1|FAILED|1:0\n",
    "c/13.txt": "JobID|State|ExitCode\n13+0|FAILED|1:0\n13+1|COMPLETED|0:0\n13+1.0|OUT_OF_MEMORY|0:125\n",
}


@pytest.fixture(scope="module")
def stories(diagnose):
    return diagnose(FILES)


@pytest.mark.parametrize(
    ("job_id", "verdict"),
    [
        pytest.param("1", ("timeout", "certain", 2), id="preempted, then out of time"),
        pytest.param("2", ("oom", "certain", 2), id="a lost node, then out of memory"),
        pytest.param("3", ("preempted", "likely", 1), id="output goes on after a preemption"),
        pytest.param("4", ("cancelled", "possible", 1), id="tasks that Slurm killed"),
        pytest.param("5", ("timeout", "certain", 1), id="the extern step's OOM counter"),
        pytest.param("6", ("timeout", "certain", 1), id="a banner wrapped by mail"),
        pytest.param("8", ("oom", "likely", 1), id="squeue, then the output"),
        pytest.param("10", ("cancelled", "possible", 0), id="Ctrl-C in the queue"),
        pytest.param("11", ("success", "possible", 1), id="an allocation given back"),
        pytest.param("13+0", ("oom", "likely", 1), id="another component ran out of memory"),
    ],
)
def test_verdict(stories, job_id, verdict):
    assert stories.job(job_id, "cause, confidence, attempts") == verdict


def test_the_failed_node_is_named_and_not_the_one_that_wrote_the_banner(stories):
    assert stories.job("7", "summary") == ("Node a2 failed under it.",)


def test_an_old_listing_gives_neither_the_state_nor_the_run_time(stories):
    assert stories.job("8", "state") == (None,)
    assert stories.job("9", "state, elapsed_seconds") == ("TIMEOUT", None)


def test_an_arrays_id_is_no_job_beside_its_tasks(stories):
    assert stories.rows("select job_id from jobs where job_id like '12%'") == [("12_1",)]


def test_snapshot(stories):
    stories.check_snapshot("slurm-partial-stories")
