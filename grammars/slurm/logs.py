"""The rules for Slurm's logs, 17.11 to 26.05, in the order in which they are tried.

Function names change between releases, so few rules rely on one.
"""

from grammars.pieces import START, either
from grammars.rule import Rule
from grammars.slurm import aborts, endings, kills, nodes, slurmd, starts, stepd, upkeep

_ACCOUNTING = Rule(
    "accounting_routine",
    START + either("slurmdbd version ", "accounting_storage/as_mysql: "),
    ["slurmdbd version 24.11.5 started"],
    ["slurmd version 24.11.5 started"],
)
_CONNECTIONS = Rule(
    "connection_trouble",
    START + either("Munge decode failed", "slurm_receive_msg", "slurm_send_node_msg"),
    ["Munge decode failed: Expired credential", "slurm_receive_msg [192.0.2.1:3]: Zero Bytes were transmitted"],
    ["could not run slurm_receive_msg"],
)

GROUPS = [
    ("slurmctld", nodes.REASONS),
    ("slurmd", slurmd.RULES),
    (None, stepd.RULES),
    ("slurmctld", [*starts.RULES, *aborts.RULES, *endings.RULES, *kills.RULES]),
    ("slurmctld", [*upkeep.LAUNCH_AND_CLEAN_UP, *nodes.STATES, *upkeep.HOUSEKEEPING]),
    ("slurmdbd", [_ACCOUNTING]),
    (None, [_CONNECTIONS]),
]
