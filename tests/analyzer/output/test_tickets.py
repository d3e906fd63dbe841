"""Pasted terminals, tickets and summaries: each error reaches its own job, and nothing else becomes a cause."""

import textwrap

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from tests.snapshots.recording import check, describe, pin_dates

FILES = {
    "prompts.txt": """
        $ cat slurm-1001.out
        run.sh: line 9: pyhton: command not found
        $
        make
        $ cat slurm-1002.out
        #
        run.sh: line 9: pyhton: command not found
        Please advise.
        Bo
        $ cat slurm-1003.out
        run.sh: line 2: nvtop: command not found
        epoch 1 loss 0.5
    """,
    "tail.txt": """
        ==> logs/fit_1010_1.err <==
        OSError: [Errno 122] Disk quota exceeded

        ==> notes.err <==
        nothing

        ==> slurm-1011.out <==
        MemoryError
    """,
    "names.txt": """
        $ cat logs/fit_1020_2.err
        slurmstepd: error: *** JOB 1023 ON a1 CANCELLED AT 2025-03-04T10:15:02 DUE TO TIME LIMIT ***
        $ cat size_4096.out
        slurmstepd: error: *** JOB 1024 ON a1 CANCELLED AT 2025-03-04T10:15:02 DUE TO TIME LIMIT ***
        $ cat slurm-1025.out
        part_7777.log: Disk quota exceeded
        $ grep -n Error logs/*.err
        logs/a_1026.err:12:MemoryError
        logs/a_1027.err:3:ModuleNotFoundError: No module named 'x'
    """,
    "question.txt": """
        Hello, last week I had "CUDA out of memory" errors.
        $ sacct -j 1030 -P -o jobid,state,exitcode
        JobID|State|ExitCode
        1030|FAILED|1:0
        Could it be that Disk quota exceeded is the problem?
        $ cat /var/log/slurmd.log
        cat: /var/log/slurmd.log: Permission denied
        $ squeu
        -bash: squeu: command not found
    """,
    "earlier.txt": """
        $ srun ./a
        srun: error: a1: task 0: Segmentation fault
        $ sbatch b.sh
        Submitted batch job 1031
    """,
    "markdown_1040.out": """
        This is the end of the log:

            Traceback (most recent call last):
              File "x.py", line 1, in <module>
                import numpy  # MemoryError
            ModuleNotFoundError: No module named 'numpy'
    """,
    "nextflow.log": """
        ERROR ~ Error executing process > 'align (s1)'
        Command executed:
          sbatch .command.run
        Command exit status:
          1
        Command output:
          sbatch: error: Batch job submission failed: Requested node configuration is not available
    """,
    "seff.txt": """
        Job ID: 1053
        Array Job ID: 1050_3
        Cluster: lab
        State: OUT_OF_MEMORY (exit code 0)
        Job ID: 1054
        Cluster: lab
        State: TIMEOUT (exit code 0)
    """,
    "mail.txt": "Subject: Slurm Job_id=1055 Name=md Failed, Run time 1-00:00:12, TIMEOUT, ExitCode 0",
    "snakemake.log": """
        Submitted job 3 with external jobid 'Submitted batch job 1060'.
        Submitted job 4 with external jobid 'Submitted batch job 1061'.
        Error in rule sort:
            jobid: 3
            cluster_jobid: Submitted batch job 1060
        Submitted job 5 with external jobid 'Submitted batch job 1062'.
        Exiting because a job execution failed. Look above for error message
    """,
    "slurm-1063.out": "submitit.core.utils.UncompletedJobError: Job not requeued because: timed-out too many times.",
}
CAUSES = {
    "1001": "bad_command",
    "1002": "bad_command",
    "1003": "running",
    "1010_1": "disk_full",
    "1011": "oom",
    "1020_2": "timeout",
    "1024": "timeout",
    "1025": "disk_full",
    "1026": "oom",
    "1027": "environment",
    "1030": "app_error",
    "1031": "pending",
    "1040": "environment",
    "1050_3": "oom",
    "1054": "timeout",
    "1055": "timeout",
    "1060": "app_error",
    "1063": "timeout",
}


def test_each_job_has_its_own_cause_and_the_snapshot_holds(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(textwrap.dedent(text).strip("\n") + "\n")
    with opening.scratch("UTC") as db:
        assert ingest_paths(db, [pin_dates(tmp_path)]).problems == []
        causes = dict(db.sql("select split_part(job_id, '~', 1), cause from jobs").fetchall())
        assert causes == {**CAUSES, "earlier.txt": "crash", "nextflow": "submit_rejected"}
        check("tickets", describe(db, tmp_path))
