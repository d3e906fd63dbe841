"""The path of a batch script in slurmd's spool folder, which gives the job's id."""

from grammars.meaning import OutputRole
from grammars.pieces import JOB
from grammars.rule import Rule

SPOOL_SCRIPT = "/job" + JOB + "/slurm_script"

SPOOL_PATH = Rule(
    "shell_spool_path",
    SPOOL_SCRIPT,
    ["/var/spool/slurmd/job8803145/slurm_script: line 15: source: /a: is a directory"],
    ["/home/a/job12/script"],
    means=OutputRole.JOB_NAMED,
)
