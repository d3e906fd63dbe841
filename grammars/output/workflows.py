"""Nextflow, Snakemake, Cromwell and submitit. Only the scheduler's id is a `job`; their own task numbers are not.

[SLURM] submitted process align (S07) > jobId: 2204519; workDir: /scratch/nf/4c/91be03
Job 41 has been submitted with SLURM jobid 9031476 (log: ...).
"""

import pyparsing as pp

from grammars.pieces import END, JOB, NUMBER, START, TASK, either
from grammars.rule import Rule

_CODE = pp.Regex(r"[0-9]{1,3}")("code")
_JOB = JOB + pp.Opt(TASK)

# The whole of Nextflow's .exitcode or Cromwell's rc. The reader lets it stand only as a file's one line.
EXIT_FILE = Rule("exit_file", START + _CODE + END, ["137"], ["1370", "1 2"])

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
    ),
    Rule(
        "snakemake_failed_job",
        either("external_jobid: ", "cluster_jobid: ", " on cluster (jobid: " + NUMBER + ", external: ")
        + _SBATCH_ANSWER,
        ["    external_jobid: 9031476", "Error executing rule a on cluster (jobid: 3, external: 812, jobscript: a.sh)"],
        ["    jobid: 41"],
    ),
]

NEXTFLOW_EXIT = Rule(
    "nextflow_exit",
    either("terminated with an error exit status (" + _CODE + ")", "Command exit status: " + _CODE + END),
    ["Process `bwa (S03)` terminated with an error exit status (140)", "Command exit status: 1"],
    ["Command exit status: -"],
)
# The exit status under this line is sbatch's, and no job's.
NEXTFLOW_SBATCH = Rule(
    "nextflow_sbatch",
    START + pp.Regex(r" *sbatch (?:.* )?\.command\.run") + END,
    ["  sbatch .command.run"],
    ["  bash .command.run"],
)

RULES = [
    Rule(
        "nextflow_submitted",
        "[SLURM] submitted process " + pp.Regex(r".* > jobId: ") + _JOB,
        ["[SLURM] submitted process align (S07) > jobId: 2204519; workDir: /scratch/nf/4c/91be"],
        ["[LOCAL] submitted process align (S07) > jobId: 2204519"],
    ),
    Rule(
        "nextflow_completed",
        "Task completed > TaskHandler[jobId: " + _JOB + pp.Opt(pp.Regex(r";.*; exit: ") + _CODE + ";"),
        [
            "Task completed > TaskHandler[jobId: 812; id: 3; name: a (1); status: COMPLETED; exit: 137; error: -]",
            "Task completed > TaskHandler[jobId: 812; id: 3; name: a (1); status: COMPLETED; exit: -; error: -]",
        ],
        ["Task completed > TaskHandler[id: 3; name: a (1); status: COMPLETED; exit: 0; error: -]"],
    ),
    NEXTFLOW_EXIT,
    NEXTFLOW_SBATCH,
    Rule(
        "nextflow_lost_task",
        pp.Literal("terminated for an unknown reason -- Likely it has been terminated by the external system"),
        ["  Process `a` terminated for an unknown reason -- Likely it has been terminated by the external system"],
        ["terminated for a known reason"],
    ),
    Rule(
        "nextflow_missing_output",
        "Missing output file(s) " + pp.Regex(r"`[^`]*`")("detail"),
        ["  Missing output file(s) `*.bam` expected by process `align (S07)`"],
        ["Missing output is allowed"],
    ),
    Rule(
        "snakemake_job_state",
        "SLURM-job '" + _JOB + "' failed, SLURM status is: '" + pp.Regex(r"[A-Z_]+")("detail"),
        ["    message: SLURM-job '9031476' failed, SLURM status is: 'TIMEOUT'. For further error details"],
        ["SLURM-job '9031476' is running"],
    ),
    Rule(
        "snakemake_missing_input",
        either("MissingInputException", "Missing input files for rule "),
        ["MissingInputException in rule map_reads in file /x/Snakefile, line 4:"],
        ["Missing output files: a.bam"],
    ),
    Rule(
        "cromwell_submitted",
        "AsyncJobExecutionActor" + pp.Regex(r" \[.*\]: job id: ") + NUMBER("job"),
        ["DispatchedConfigAsyncJobExecutionActor [UUID(0c1f)wf.align:NA:1]: job id: 5512"],
        ["DispatchedConfigAsyncJobExecutionActor [UUID(0c1f)wf.align:NA:1]: Status change from - to Running"],
    ),
    Rule(
        "cromwell_exit",
        "exited with return code " + _CODE + " which has not been declared",
        ["Job wf.align:NA:1 exited with return code 137 which has not been declared as a valid return code."],
        ["exited with return code 0"],
    ),
    Rule(
        "workflow_task_failed",
        either(
            "Error executing process > " + pp.Regex(r"'.*'")("detail"),
            START + either("Error in rule ", "Error in group ") + pp.Regex(r"[^ :]+")("detail"),
        ),
        ["Error executing process > 'align (S07)'", "Error in rule map_reads:"],
        ["localrule map_reads:"],
    ),
    Rule(
        "workflow_failed",
        either(
            "Exiting because a job execution failed",
            "WorkflowError:",
            "RuleException:",
            "CalledProcessError in ",
            "Execution cancelled -- Finishing pending tasks",
        ),
        ["Exiting because a job execution failed. Look above for error message"],
        ["Finished job 3."],
    ),
    Rule(
        "submitit_timed_out",
        pp.Literal("Job not requeued because: timed-out"),
        ["submitit.core.utils.UncompletedJobError: Job not requeued because: timed-out and not checkpointable."],
        ["Caught signal SIGUSR2 on cn01: this job is timed-out."],
    ),
    EXIT_FILE,
]
