"""What seff and Slurm's mail say of a job that has ended.

State: OUT_OF_MEMORY (exit code 0)
Slurm Job_id=1024 Name=md Failed, Run time 1-00:00:12, TIMEOUT, ExitCode 0
"""

import pyparsing as pp

from grammars.pieces import END, JOB, START, TASK, either
from grammars.rule import Rule

_STATE = pp.Regex(r"[A-Z][A-Z_]+")("detail")
_LINE_START = START + pp.Regex(r" *")

# Scripts print such a line too, so the reader lets it stand only above seff's next one.
SEFF_JOB = Rule(
    "seff_job",
    _LINE_START + pp.Opt("Array ") + "Job ID: " + JOB + pp.Opt(TASK) + END,
    ["Job ID: 1023", "Array Job ID: 1020_3"],
    ["Job ID: none"],
)
SEFF_CLUSTER = Rule("seff_cluster", _LINE_START + "Cluster: " + pp.Regex(r"[^ ]+") + END, ["Cluster: lab"], ["Cluster"])

RULES = [
    SEFF_JOB,
    SEFF_CLUSTER,
    Rule(
        "seff_state",
        _LINE_START + "State: " + _STATE + " (exit code ",
        ["State: OUT_OF_MEMORY (exit code 0)"],
        ["State: RUNNING"],
    ),
    Rule(
        "mail_subject",
        either("Slurm ", "SLURM ")
        + pp.Opt("Array Task ")
        + "Job_id="
        + JOB
        + pp.Opt(TASK)
        + pp.Regex(r" .*, Run time [0-9:-]+, ")
        + _STATE,
        [
            "Subject: Slurm Job_id=1024 Name=md Failed, Run time 1-00:00:12, TIMEOUT, ExitCode 0",
            "Slurm Array Task Job_id=1020_3 (1023) Name=md Ended, Run time 00:00:12, COMPLETED, ExitCode 0",
        ],
        ["Slurm Job_id=1024 Name=md Began, Queued time 00:00:01"],
    ),
]
