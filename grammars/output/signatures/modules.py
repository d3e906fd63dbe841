"""Lmod and Environment Modules."""

from grammars.meaning import Cause, Kind
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "module_not_loaded",
        either(
            *("Lmod has detected the following error", "The following module(s) are unknown"),
            *("Unable to locate a modulefile for", "cannot be loaded due to "),
        ),
        means=Kind.PREPARATION,
        cause=Cause.ENVIRONMENT,
        summary="An environment module could not be loaded: {message}",
        advice="`module spider NAME` or `module avail` shows the versions that exist and what they need first.",
        examples=["ERROR: Unable to locate a modulefile for 'gcc/99'"],
        misses=['Lmod is automatically replacing "intel" with "gcc".'],
    ),
]
