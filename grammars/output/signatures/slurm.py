"""Errors of Slurm's own programs that no rule of grammars/slurm/ knows. They are never the job's program speaking."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Owner, Tier
from grammars.pieces import START, either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "slurm_other_error",
        START + either("srun", "salloc", "slurmstepd") + pp.Regex(r"[^ :]*: (?:error|fatal): "),
        means=Kind.WRAPPER,
        tier=Tier.FALLBACK,
        before=["program_error"],
        cause=Cause.LAUNCH_FAILURE,
        owner=Owner.UNKNOWN,
        summary="Slurm itself reported an error: {message}",
        advice=[
            "If the message is about an option or a request, correct the srun line.",
            "Otherwise show it to the administrators, with the job's id and nodes.",
        ],
        examples=["srun: error: Invalid --distribution specification", "slurmstepd-cn1: error: no such plugin"],
        misses=["srun: Step created for job 4135", "mysrun: error: bad input"],
    ),
]
