"""The path of a batch script in slurmd's spool folder, which gives the job's id."""

import pyparsing as pp

from grammars.meaning import OutputRole, Trait
from grammars.pieces import JOB, START
from grammars.rule import Rule

SPOOL_SCRIPT = "/job" + JOB + "/slurm_script"
WHOLE_SPOOL_PATH = pp.Regex(r"(?:/[^/ j][^/ ]*)*") + SPOOL_SCRIPT

SPOOL_FRAME = Rule(
    "python_spool_path",
    START + '  File "' + WHOLE_SPOOL_PATH,
    ['  File "/var/spool/slurmd/job8803145/slurm_script", line 2, in <module>'],
    ['  File "/home/a/job12/script", line 2'],
    means=OutputRole.JOB_NAMED,
    traits=[Trait.IS_NOISE],
)

SPOOL_PATH = Rule(
    "shell_spool_path",
    SPOOL_SCRIPT,
    ["/var/spool/slurmd/job8803145/slurm_script: line 15: warning about a here-document"],
    ["/home/a/job12/script"],
    means=OutputRole.JOB_NAMED,
)
