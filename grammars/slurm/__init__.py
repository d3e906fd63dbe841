"""Slurm's daemons and commands."""

from grammars.scheduler import Scheduler, Source

SACCT_DEFAULT = ("JobID", "JobName", "Partition", "Account", "AllocCPUS", "State", "ExitCode")
SACCT_DEFAULT_RULER = " ".join("-" * width for width in (12, 10, 10, 10, 10, 10, 8))
SACCT_BRIEF = ("JobID", "State", "ExitCode")
SACCT_COMPLETION = ("JobID", "UID", "JobName", "Partition", "NNodes", "NodeList", "State", "End")
SACCT_COMPLETION_LONG = (*SACCT_COMPLETION[:-1], "Start", "End", "Timelimit")
SQUEUE_DEFAULT = ("JOBID", "PARTITION", "NAME", "USER", "ST", "TIME", "NODES", "NODELIST(REASON)")
SQUEUE_LONG = (*SQUEUE_DEFAULT[:4], "STATE", "TIME", "TIME_LIMIT", *SQUEUE_DEFAULT[6:])
SINFO_REASONS = ("REASON", "USER", "TIMESTAMP", "NODELIST")

# Other schedulers copy these commands, so their output proves no scheduler.
LISTINGS = (
    Source("sacct", "record", trust=6),
    Source("jobcomp", "record", trust=4),
    Source("scontrol", "record", trust=3),
    Source("squeue", "record", trust=5),
    Source("sinfo", "other"),
    Source("sacctmgr", "other"),
)
SLURM = Scheduler(
    name="slurm",
    is_default=True,
    logs=(
        Source("slurmctld", "controller", trust=1),
        Source("slurmd", "node", trust=2, other_programs=("slurmstepd",)),
        Source("slurmdbd", "other"),
    ),
    frame="grammars.slurm.frame:FRAME",
    log_rules="grammars.slurm.logs:GROUPS",
    output_rules="grammars.slurm.output:RULES",
    default_columns=(SACCT_DEFAULT, SACCT_BRIEF, SACCT_COMPLETION, SACCT_COMPLETION_LONG, SQUEUE_DEFAULT, SQUEUE_LONG),
    has_slurm_commands=True,
    has_slurm_sacct=True,
)
