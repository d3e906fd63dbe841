"""Failures that Nextflow, Snakemake and submitit report."""

import pyparsing as pp

from grammars.meaning import Cause, Confidence, Kind, Tier
from grammars.pieces import START, either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "nextflow_lost_task",
        pp.Literal("terminated for an unknown reason -- Likely it has been terminated by the external system"),
        means=Kind.WRAPPER,
        tier=Tier.QUOTING,
        cause=Cause.UNKNOWN,
        confidence=Confidence.POSSIBLE,
        summary="Nextflow found the task gone with no exit status, so something outside ended it.",
        advice="sacct shows whether that was a time limit, the memory limit or a node.",
        examples=[
            "  Process `a` terminated for an unknown reason -- Likely it has been terminated by the external system"
        ],
        misses=["terminated for a known reason"],
    ),
    Signature(
        "nextflow_missing_output",
        "Missing output file(s) " + pp.Regex(r"`[^`]*`")("detail"),
        means=Kind.WRAPPER,
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="The task did not write the output that its process declares: {detail}.",
        group_by="detail",
        examples=["  Missing output file(s) `*.bam` expected by process `align (S07)`"],
        misses=["Missing output is allowed"],
    ),
    Signature(
        "snakemake_missing_input",
        either("MissingInputException", "Missing input files for rule "),
        tier=Tier.QUOTING,
        cause=Cause.FILE_ERROR,
        summary="Snakemake found an input file missing that no rule makes.",
        examples=["MissingInputException in rule map_reads in file /x/Snakefile, line 4:"],
        misses=["Missing output files: a.bam"],
    ),
    Signature(
        "workflow_task_failed",
        either(
            "Error executing process > " + pp.Regex(r"'.*'")("detail"),
            START + either("Error in rule ", "Error in group ") + pp.Regex(r"[^ :]+")("detail"),
        ),
        means=Kind.WRAPPER,
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="The workflow's task {detail} failed.",
        advice="Its reason is in the task's own log: .command.log in the work folder, or the rule's log.",
        group_by="detail",
        examples=["Error executing process > 'align (S07)'", "Error in rule map_reads:"],
        misses=["localrule map_reads:"],
    ),
    Signature(
        "workflow_failed",
        either(
            "Exiting because a job execution failed",
            "WorkflowError:",
            "RuleException:",
            "CalledProcessError in ",
            "Execution cancelled -- Finishing pending tasks",
        ),
        means=Kind.WRAPPER,
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="The workflow stopped because a task failed.",
        advice="Its reason is in the task's own log.",
        examples=["Exiting because a job execution failed. Look above for error message"],
        misses=["Finished job 3."],
    ),
    Signature(
        "submitit_timed_out",
        pp.Literal("Job not requeued because: timed-out"),
        tier=Tier.QUOTING,
        cause=Cause.TIMEOUT,
        summary="submitit ended the job as it neared its time limit, and did not requeue it.",
        advice="Raise timeout_min, or give the function a checkpoint method and enough max_num_timeout.",
        examples=[
            "submitit.core.utils.UncompletedJobError: Job not requeued because: timed-out and not checkpointable."
        ],
        misses=["Caught signal SIGUSR2 on cn01: this job is timed-out."],
    ),
]
