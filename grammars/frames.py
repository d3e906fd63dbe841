"""What stands in front of a daemon's message. Whatever a frame leaves over is the message.

Each scheduler has a frame of its own. These are the others, which can stand in front of it:

Mar  4 10:15:02 cn01 slurmd[811]: error: ...                syslog and the journal
/var/log/messages:Mar  4 10:15:02 ...                       grep over several files
[Tue Mar  4 10:15:02 2025] ...                              dmesg
"""

from pkgutil import resolve_name

import pyparsing as pp

from grammars.pieces import CLOCK, ISO_STAMP, NUMBER, START, YEARLESS_STAMP, either
from grammars.rule import Rule
from grammars.schedulers import SCHEDULERS
from grammars.slurm.frame import AFTER_STAMP

_WEEKDAY = r"[A-Z][a-z]{2} "

COLOUR = pp.Regex(r"\x1b\[[0-9;?]*[A-Za-z]")

_QUOTING = pp.Word(" \t>")
_GREP_PREFIX = pp.Regex(r"[A-Za-z./~][^ :]*:(?:[0-9]+:)?|[0-9]+:")
_HOST = pp.Regex(r"[A-Za-z0-9][A-Za-z0-9_-]*")("host") + pp.Opt(pp.Regex(r"\.[A-Za-z0-9_.-]+"))
_TAG = pp.Regex(r"[A-Za-z(][A-Za-z0-9_./()@-]*")("tag")
_SYSLOG = (
    either(
        pp.Regex(f"{YEARLESS_STAMP}|{ISO_STAMP}")("outer_stamp"),
        pp.Regex(_WEEKDAY) + pp.Regex(ISO_STAMP)("outer_stamp") + pp.Regex(r" [A-Z+-][A-Z0-9]+"),
    )
    + " "
    + _HOST
    + " "
    + _TAG
    + pp.Opt("[" + NUMBER + "]")
    + ": "
)
_RFC_5424 = (
    pp.Regex(r"<[0-9]+>1 ")
    + pp.Regex(ISO_STAMP)("outer_stamp")
    + " "
    + _HOST
    + " "
    + _TAG
    + pp.Regex(r" [0-9-]+ - - +")
)
_KERNEL = either(
    "[" + pp.Regex(f"{_WEEKDAY}{YEARLESS_STAMP} [0-9]{{4}}")("stamp") + pp.Literal("] ")("kernel"),
    pp.Regex(r"\[ *[0-9]+\.[0-9]{6}\] ")("kernel"),
    pp.Regex(r"[a-z]+ *:[a-z]+ *: ")("kernel") + pp.Regex(ISO_STAMP)("stamp") + " ",
    pp.Regex(rf"[0-9-]{{10}}T{CLOCK},[0-9]{{6}}[+-][0-9:]{{5}}")("stamp") + pp.Literal(" ")("kernel"),
)
_OWN = either(_KERNEL, *(resolve_name(scheduler.frame) for scheduler in SCHEDULERS if scheduler.frame))
_FRAMED = either(_OWN, either(_SYSLOG, _RFC_5424) + either(_OWN, AFTER_STAMP))

# Nearly every line has the default form, and this narrow pattern reads it several times faster.
DEFAULT_FRAME = Rule(
    "default_frame",
    START + "[" + pp.Regex(rf"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}T{CLOCK}\.[0-9]{{3}}")("stamp") + "] " + AFTER_STAMP,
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
