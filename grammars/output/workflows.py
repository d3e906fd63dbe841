"""Nextflow, Snakemake and Cromwell. Only the scheduler's id is a `job`; their own task numbers are not.

[SLURM] submitted process align (S07) > jobId: 2204519; workDir: /scratch/nf/4c/91be03
Job 41 has been submitted with SLURM jobid 9031476 (log: ...).
"""

import pyparsing as pp

from grammars.meaning import OutputRole
from grammars.pieces import END, JOB, NUMBER, START, TASK, either
from grammars.rule import Rule

_CODE = pp.Regex(r"[0-9]{1,3}")("code")
_JOB = JOB + pp.Opt(TASK)
_SBATCH_ANSWER = pp.Opt("Submitted batch job ") + _JOB

# These may quote sbatch's answer, so they come before Slurm's own rules.
QUOTING = [
    Rule(
        "snakemake_submitted",
        either("has been submitted with SLURM jobid " + _JOB, "with external jobid '" + _SBATCH_ANSWER),
        [
            "Job 41 has been submitted with SLURM jobid 9031476 (log: /x/9031476.log).",
            "Submitted job 3 with external jobid 'Submitted batch job 9031476'.",
        ],
        ["    jobid: 41"],
        means=OutputRole.JOB_NAMED,
    ),
    Rule(
        "snakemake_failed_job",
        either("external_jobid: ", "cluster_jobid: ", " on cluster (jobid: " + NUMBER + ", external: ")
        + _SBATCH_ANSWER,
        ["    external_jobid: 9031476", "Error executing rule a on cluster (jobid: 3, external: 812, jobscript: a.sh)"],
        ["    jobid: 41"],
        means=OutputRole.JOB_STATE,
    ),
]

RULES = [
    Rule(
        "nextflow_submitted",
        "[SLURM] submitted process " + pp.Regex(r".* > jobId: ") + _JOB,
        ["[SLURM] submitted process align (S07) > jobId: 2204519; workDir: /scratch/nf/4c/91be"],
        ["[LOCAL] submitted process align (S07) > jobId: 2204519"],
        means=OutputRole.JOB_NAMED,
    ),
    Rule(
        "nextflow_completed",
        "Task completed > TaskHandler[jobId: " + _JOB + pp.Opt(pp.Regex(r";.*; exit: ") + _CODE + ";"),
        [
            "Task completed > TaskHandler[jobId: 812; id: 3; name: a (1); status: COMPLETED; exit: 137; error: -]",
            "Task completed > TaskHandler[jobId: 812; id: 3; name: a (1); status: COMPLETED; exit: -; error: -]",
        ],
        ["Task completed > TaskHandler[id: 3; name: a (1); status: COMPLETED; exit: 0; error: -]"],
        means=OutputRole.SCRIPT_EXIT,
    ),
    Rule(
        "nextflow_exit",
        either("terminated with an error exit status (" + _CODE + ")", "Command exit status: " + _CODE + END),
        ["Process `bwa (S03)` terminated with an error exit status (140)", "Command exit status: 1"],
        ["Command exit status: -"],
        means=OutputRole.SCRIPT_EXIT,
        not_below="nextflow_sbatch",
    ),
    # The exit status under this line is sbatch's, and no job's.
    Rule(
        "nextflow_sbatch",
        START + pp.Regex(r" *sbatch (?:.* )?\.command\.run") + END,
        ["  sbatch .command.run"],
        ["  bash .command.run"],
        means=OutputRole.ASIDE,
    ),
    Rule(
        "snakemake_job_state",
        "SLURM-job '" + _JOB + "' failed, SLURM status is: '" + pp.Regex(r"[A-Z_]+")("detail"),
        ["    message: SLURM-job '9031476' failed, SLURM status is: 'TIMEOUT'. For further error details"],
        ["SLURM-job '9031476' is running"],
        means=OutputRole.JOB_STATE,
    ),
    Rule(
        "cromwell_submitted",
        "AsyncJobExecutionActor" + pp.Regex(r" \[.*\]: job id: ") + NUMBER("job"),
        ["DispatchedConfigAsyncJobExecutionActor [UUID(0c1f)wf.align:NA:1]: job id: 5512"],
        ["DispatchedConfigAsyncJobExecutionActor [UUID(0c1f)wf.align:NA:1]: Status change from - to Running"],
        means=OutputRole.JOB_NAMED,
    ),
    Rule(
        "cromwell_exit",
        "exited with return code " + _CODE + " which has not been declared",
        ["Job wf.align:NA:1 exited with return code 137 which has not been declared as a valid return code."],
        ["exited with return code 0"],
        means=OutputRole.SCRIPT_EXIT,
    ),
    # The whole of Nextflow's .exitcode or Cromwell's rc.
    Rule(
        "exit_file",
        START + _CODE + END,
        ["137"],
        ["1370", "1 2"],
        means=OutputRole.SCRIPT_EXIT,
        alone_in_file=True,
    ),
]
