"""Spur's daemons and commands."""

from grammars.scheduler import Scheduler, Source

SPUR = Scheduler(
    name="spur",
    logs=(Source("spurctld", "controller", trust=1), Source("spurd", "node", trust=2)),
    frame="grammars.spur.frame:FRAME",
    log_rules="grammars.spur.logs:GROUPS",
    output_rules="grammars.spur.output:RULES",
    default_columns=(("JobID", "JobName", "User", "Account", "Partition", "State", "Elapsed", "NNodes", "ExitCode"),),
    own_values={
        "exit": ("-1:0",),
        "state": ("COMPLETE", "CANCELLE", "PREEMPTE"),
        "reason": ("ReqNodeNotAvail, Reserved for Kubernetes cluster", "AccountingUnavailable"),
    },
    lists_in_utc=True,
    has_slurm_commands=True,
)
