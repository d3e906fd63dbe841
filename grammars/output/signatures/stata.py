"""Stata."""

import pyparsing as pp

from grammars.meaning import Cause
from grammars.output.signature_parts import NAME
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "stata_command_missing",
        "command " + NAME("detail") + " is unrecognized",
        cause=Cause.ENVIRONMENT,
        summary="Stata knows no command {detail}.",
        advice="If it is from a package, run `ssc install {detail}` once on a login node.",
        group_by="detail",
        examples=["command reghdfe is unrecognized"],
        misses=["command reghdfe is installed"],
    ),
    Signature(
        "stata_out_of_memory",
        pp.Literal("op. sys. refuses to provide memory"),
        cause=Cause.OOM,
        summary="Stata ran out of memory.",
        advice="Raise --mem, or load only the variables that you need and compress them.",
        examples=["op. sys. refuses to provide memory"],
        misses=["memory provided"],
    ),
]
