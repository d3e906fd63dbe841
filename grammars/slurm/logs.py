"""The rules for Slurm's logs, 17.11 to 26.05, in the order in which they are tried.

Function names change between releases, so few rules rely on one.
"""

from grammars.meaning import Topic
from grammars.pieces import START, WORD, either
from grammars.rule import Rule
from grammars.slurm import (
    aborts,
    administration,
    endings,
    faults,
    kills,
    mismatches,
    nodes,
    refusals,
    slurmd,
    starts,
    stepd,
    upkeep,
)

_ACCOUNTING = [
    Rule(
        "accounting_started",
        START + "slurmdbd version " + WORD("version"),
        ["slurmdbd version 24.11.5 started"],
        ["slurmd version 24.11.5 started"],
        topic=Topic.START,
    ),
    Rule(
        "accounting_routine",
        START + "accounting_storage/as_mysql: ",
        ["accounting_storage/as_mysql: _check_mysql_concat_is_sane: MySQL server version is: 10.11.6"],
        ["accounting_storage/slurmdbd: init"],
    ),
]
_CONNECTIONS = Rule(
    "connection_trouble",
    START + either("Munge decode failed", "slurm_receive_msg", "slurm_send_node_msg", "slurm_msg_sendto"),
    ["Munge decode failed: Replayed credential", "slurm_receive_msg [192.0.2.1:3]: Zero Bytes were transmitted"],
    ["could not run slurm_receive_msg"],
)

GROUPS = [
    (None, refusals.RULES),
    ("slurmctld", nodes.REASONS),
    ("slurmd", slurmd.RULES),
    (None, stepd.RULES),
    ("slurmctld", [*starts.RULES, *aborts.RULES, *endings.RULES, *kills.RULES]),
    ("slurmctld", [*upkeep.LAUNCH_AND_CLEAN_UP, *nodes.STATES, *administration.RESERVATIONS]),
    ("slurmd", [*faults.OF_NODE, *mismatches.OF_NODE]),
    ("slurmctld", [*faults.OF_CONTROLLER, *mismatches.OF_CONTROLLER]),
    ("slurmdbd", faults.OF_ACCOUNTING),
    (None, [*faults.OF_ANY, *mismatches.OF_ANY]),
    ("slurmctld", upkeep.HOUSEKEEPING),
    ("slurmdbd", _ACCOUNTING),
    (None, [*administration.LIFE, _CONNECTIONS]),
]
