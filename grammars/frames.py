"""What stands in front of a daemon's message. Whatever a frame leaves over is the message.

[2025-03-04T10:15:02.123] [4101.batch] error: ...           a log file, in any LogTimeFormat
Mar  4 10:15:02 cn01 slurmd[811]: error: ...                syslog and the journal
slurmctld: error: ...                                       a daemon in the foreground
/var/log/messages:Mar  4 10:15:02 ...                       grep over several files
[Tue Mar  4 10:15:02 2025] ...                              dmesg
2026-08-20T09:31:18.204113Z  WARN spurd::agent_server: ...  Spur
"""

import pyparsing as pp

from grammars.pieces import NUMBER, SPACES, START, either
from grammars.rule import Rule

_CLOCK = r"[0-9]{2}:[0-9]{2}:[0-9]{2}"
_ISO = rf"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}[T ]{_CLOCK}(?:[.,][0-9]+)?(?:Z|[+-][0-9]{{2}}:?[0-9]{{2}})?"
_YEARLESS = rf"[A-Z][a-z]{{2}} +[0-9]{{1,2}} {_CLOCK}(?:\.[0-9]+)?"
_WEEKDAY = r"[A-Z][a-z]{2} "

COLOUR = pp.Regex(r"\x1b\[[0-9;?]*[A-Za-z]")

_STEP_PREFIX = (
    "[" + NUMBER("prefix_job") + either(".", ":") + pp.Regex(r"[0-9a-z+]+")("prefix_step") + pp.Opt(" stepmgr") + "] "
)
_LEVEL = pp.Regex(r"fatal|error|warning|debug[2-5]?")("level") + ":" + SPACES
_QUOTING = pp.Word(" \t>")
_GREP_PREFIX = pp.Regex(r"[A-Za-z./~][^ :]*:(?:[0-9]+:)?|[0-9]+:")
_HOST = pp.Regex(r"[A-Za-z0-9][A-Za-z0-9_-]*")("host") + pp.Opt(pp.Regex(r"\.[A-Za-z0-9_.-]+"))
_TAG = pp.Regex(r"[A-Za-z(][A-Za-z0-9_./()@-]*")("tag")
_SYSLOG = (
    either(
        pp.Regex(f"{_YEARLESS}|{_ISO}")("outer_stamp"),
        pp.Regex(_WEEKDAY) + pp.Regex(_ISO)("outer_stamp") + pp.Regex(r" [A-Z+-][A-Z0-9]+"),
    )
    + " "
    + _HOST
    + " "
    + _TAG
    + pp.Opt("[" + NUMBER + "]")
    + ": "
)
_RFC_5424 = (
    pp.Regex(r"<[0-9]+>1 ") + pp.Regex(_ISO)("outer_stamp") + " " + _HOST + " " + _TAG + pp.Regex(r" [0-9-]+ - - +")
)
_THREAD = pp.Regex(r" +[0-9]+ [^\]]+")
_SLURM_STAMP = "[" + either(pp.Regex(_ISO)("stamp"), pp.Regex(_YEARLESS)("stamp") + pp.Opt(_THREAD), NUMBER) + "] "
_FOREGROUND = either("slurmctld", "slurmdbd", "slurmd", "slurmstepd")("program") + pp.Opt(pp.Regex(r"-[^ :]+")) + ": "
_KERNEL = either(
    "[" + pp.Regex(f"{_WEEKDAY}{_YEARLESS} [0-9]{{4}}")("stamp") + pp.Literal("] ")("kernel"),
    pp.Regex(r"\[ *[0-9]+\.[0-9]{6}\] ")("kernel"),
    pp.Regex(r"[a-z]+ *:[a-z]+ *: ")("kernel") + pp.Regex(_ISO)("stamp") + " ",
    pp.Regex(rf"[0-9-]{{10}}T{_CLOCK},[0-9]{{6}}[+-][0-9:]{{5}}")("stamp") + pp.Literal(" ")("kernel"),
)
_SPUR = (
    pp.Regex(_ISO)("stamp")
    + SPACES
    + either("TRACE", "DEBUG", "INFO", "WARN", "ERROR")("level")
    + " "
    + pp.Regex(r"spur[a-z_]*")("program")
    + pp.Regex(r"[a-z_:]*: ")
)
_AFTER_STAMP = pp.Opt(_STEP_PREFIX) + pp.Opt(_LEVEL)
_OWN = either(_SPUR, _KERNEL, either(_SLURM_STAMP, _FOREGROUND) + _AFTER_STAMP)
_FRAMED = either(_OWN, either(_SYSLOG, _RFC_5424) + either(_OWN, _AFTER_STAMP))

# Nearly every line has the default form, and this narrow pattern reads it several times faster.
DEFAULT_FRAME = Rule(
    "default_frame",
    START + "[" + pp.Regex(rf"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}T{_CLOCK}\.[0-9]{{3}}")("stamp") + "] " + _AFTER_STAMP,
    ["[2025-03-04T10:15:02.123] [4101.batch] error: text", "[2025-03-04T10:15:02.123] debug:  text"],
    ["[2025-03-04T10:15:02] text"],
)
ANY_FRAME = Rule(
    "any_frame",
    START + pp.Opt(_QUOTING) + either(_FRAMED, _GREP_PREFIX + _FRAMED),
    [
        "[2025-03-04T10:15:02+01:00] [4101.extern stepmgr] text",
        "[Mar 04 10:15:02] error: text",
        "[Mar  4 10:15:02.4711    2211 slurmctld    0x7f3a5c1fe700] text",
        "[1843211] text",
        "Mar  4 10:15:02 cn01.example.org slurmstepd[811]: error: text",
        "Tue 2025-03-04 10:15:02 CET head slurmctld[811]: [2025-03-04T10:15:02.123] text",
        "<30>1 2025-03-04T10:15:02.123456+01:00 head slurmctld 811 - - text",
        "/var/log/messages-1:May  6 08:12:40 head slurmctld[88]: slurmctld: error: text",
        "slurmd.log:12:[2025-03-04T10:15:02.123] [4101:namespace] text",
        "slurmctld: text",
        ">   [2025-03-04T10:15:02.123] text",
        "[Tue Mar  4 10:15:02 2025] text",
        "Mar  4 10:15:02 cn01 kernel: [ 1234.567890] text",
        "kern  :warn  : 2025-01-21T02:21:33,498559+00:00 text",
        "2026-08-20T09:31:18.204113Z  WARN spurd::agent_server: text",
    ],
    ["error: text", "[rank0]: text", "2025-03-04 10:15:02 epoch 3 done"],
)
