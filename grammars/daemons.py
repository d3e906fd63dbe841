"""The rules for every daemon's log, in the order in which they are tried."""

import pyparsing as pp

from grammars import kernel
from grammars.pieces import START, either
from grammars.rule import Rule
from grammars.slurm import controller, nodes, slurmd, upkeep
from grammars.slurm import output as slurm_output
from grammars.spur import logs as spur_logs

_SHARED = [
    Rule(
        "connection_trouble",
        START + either("Munge decode failed", "slurm_receive_msg", "slurm_send_node_msg"),
        ["Munge decode failed: Expired credential", "slurm_receive_msg [192.0.2.1:3]: Zero Bytes were transmitted"],
        ["could not run slurm_receive_msg"],
    )
]
_SLURMDBD = [
    Rule(
        "accounting_routine",
        START + either(pp.Literal("slurmdbd version "), "accounting_storage/as_mysql: "),
        ["slurmdbd version 24.11.5 started"],
        ["slurmd version 24.11.5 started"],
    )
]

# Each group with the source that its lines prove; None where several programs write them.
_GROUPS: list[tuple[str | None, list[Rule]]] = [
    (None, [spur_logs.HOOK_OUTPUT, *spur_logs.NODES]),
    ("spurctld", spur_logs.CONTROLLER),
    ("spurd", spur_logs.AGENT),
    ("slurmctld", nodes.REASONS),
    ("slurmd", slurmd.RULES),
    (None, slurm_output.STEPD_RULES),
    ("slurmctld", [*controller.STARTS, *controller.ENDINGS, *controller.KILLS]),
    ("slurmctld", [*upkeep.LAUNCH_AND_CLEAN_UP, *nodes.STATES, *upkeep.HOUSEKEEPING]),
    ("slurmdbd", _SLURMDBD),
    ("kernel", kernel.RULES),
    (None, _SHARED),
]
RULES = [rule for _, rules in _GROUPS for rule in rules]
SOURCE_OF_RULE = {rule.name: source for source, rules in _GROUPS if source for rule in rules}

# A frame's program name or syslog tag, and the source that it stands for.
SOURCE_OF_PROGRAM = {
    "slurmctld": "slurmctld",
    "slurmdbd": "slurmdbd",
    "slurmd": "slurmd",
    "slurmstepd": "slurmd",
    "spurctld": "spurctld",
    "spurd": "spurd",
    "kernel": "kernel",
}
NODE_SOURCES = ("slurmd", "spurd", "kernel")
