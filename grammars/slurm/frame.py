"""What stands in front of a message of Slurm's.

[2025-03-04T10:15:02.123] [4101.batch] error: ...           a log file, in any LogTimeFormat
slurmctld: error: ...                                       a daemon in the foreground
"""

import pyparsing as pp

from grammars.pieces import ISO_STAMP, NUMBER, SPACES, YEARLESS_STAMP, either

_STEP_PREFIX = (
    "[" + NUMBER("prefix_job") + either(".", ":") + pp.Regex(r"[0-9a-z+]+")("prefix_step") + pp.Opt(" stepmgr") + "] "
)
_LEVEL = pp.Regex(r"fatal|error|warning|debug[2-5]?")("level") + ":" + SPACES
_THREAD = pp.Regex(r" +[0-9]+ [^\]]+")
_STAMP = "[" + either(pp.Regex(ISO_STAMP)("stamp"), pp.Regex(YEARLESS_STAMP)("stamp") + pp.Opt(_THREAD), NUMBER) + "] "
_FOREGROUND = either("slurmctld", "slurmdbd", "slurmd", "slurmstepd")("program") + pp.Opt(pp.Regex(r"-[^ :]+")) + ": "

AFTER_STAMP = pp.Opt(_STEP_PREFIX) + pp.Opt(_LEVEL)
FRAME = either(_STAMP, _FOREGROUND) + AFTER_STAMP
