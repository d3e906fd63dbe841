"""What seff and Slurm's mail say of a job that has ended.

State: OUT_OF_MEMORY (exit code 0)
Slurm Job_id=1024 Name=md Failed, Run time 1-00:00:12, TIMEOUT, ExitCode 0
"""

import pyparsing as pp

from grammars.meaning import OutputRole
from grammars.pieces import END, JOB, START, TASK, either
from grammars.rule import Rule

_STATE = pp.Regex(r"[A-Z][A-Z_]+")("detail")
_LINE_START = START + pp.Regex(r" *")

RULES = [
    # Scripts print such a line too, so it counts only above seff's next one.
    Rule(
        "seff_job",
        _LINE_START + pp.Opt("Array ") + "Job ID: " + JOB + pp.Opt(TASK) + END,
        ["Job ID: 1023", "Array Job ID: 1020_3"],
        ["Job ID: none"],
        means=OutputRole.JOB_NAMED,
        only_above="seff_cluster",
    ),
    Rule(
        "seff_cluster",
        _LINE_START + "Cluster: " + pp.Regex(r"[^ ]+") + END,
        ["Cluster: lab"],
        ["Cluster"],
        means=OutputRole.ASIDE,
    ),
    Rule(
        "seff_state",
        _LINE_START + "State: " + _STATE + " (exit code ",
        ["State: OUT_OF_MEMORY (exit code 0)"],
        ["State: RUNNING"],
        means=OutputRole.JOB_STATE,
    ),
    Rule(
        "mail_subject",
        either("Slurm ", "SLURM ")
        + pp.Opt(either("Array Task ", "Array Summary "))
        + "Job_id="
        + JOB
        + either(pp.Regex(r"_\* .* (?:Ended|Failed), "), pp.Opt(TASK) + pp.Regex(r" .*, Run time [0-9:-]+, "))
        + _STATE,
        [
            "Subject: Slurm Job_id=1024 Name=md Failed, Run time 1-00:00:12, TIMEOUT, ExitCode 0",
            "Slurm Array Task Job_id=1020_3 (1023) Name=md Ended, Run time 00:00:12, COMPLETED, ExitCode 0",
            "Slurm Array Summary Job_id=1020_* (1020) Name=md Failed, FAILED, ExitCode [1-2]",
        ],
        ["Slurm Job_id=1024 Name=md Began, Queued time 00:00:01"],
        means=OutputRole.JOB_STATE,
    ),
]
