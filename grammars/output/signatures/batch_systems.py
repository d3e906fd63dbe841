"""What other batch systems write into the output of a job that they stop."""

import pyparsing as pp

from grammars.meaning import Cause, Kind
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "batch_system_time_limit",
        either("PBS: job killed: walltime ", "PBS: job killed: cput ", "TERM_RUNLIMIT: job killed"),
        means=Kind.EXCEPTION,
        cause=Cause.TIMEOUT,
        summary="Its batch system stopped it at its time limit: {message}",
        advice="Ask for more wall time, or save checkpoints and go on in another job.",
        examples=["=>> PBS: job killed: walltime 7231 exceeded limit 7200"],
        misses=["PBS: walltime 02:00:00"],
    ),
    Signature(
        "batch_system_memory_limit",
        either("PBS: job killed: " + pp.Regex(r"p?v?mem "), "TERM_MEMLIMIT: job killed"),
        means=Kind.EXCEPTION,
        cause=Cause.OOM,
        summary="Its batch system stopped it at its memory limit: {message}",
        advice="Ask for more memory, or hold less data at once.",
        examples=["=>> PBS: job killed: mem 4300000kb exceeded limit 4194304kb"],
        misses=["PBS: mem 4gb"],
    ),
]
