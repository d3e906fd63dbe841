"""The values in a listing's cells.

123_4.batch   1234567.bat+   CANCELLED by 1001   0:125   1-02:03:04   4000Mc   cpu=4,mem=8G,gres/gpu=1   root(0)
"""

import pyparsing as pp

from grammars.listings.form import Form
from grammars.pieces import NUMBER, either

# A cut word stands for the first state that starts with it, so the states that sacct prints come first.
JOB_STATES = {
    "PD": "PENDING",
    "R": "RUNNING",
    "S": "SUSPENDED",
    "CD": "COMPLETED",
    "CA": "CANCELLED",
    "F": "FAILED",
    "TO": "TIMEOUT",
    "NF": "NODE_FAIL",
    "PR": "PREEMPTED",
    "BF": "BOOT_FAIL",
    "DL": "DEADLINE",
    "OOM": "OUT_OF_MEMORY",
    "RQ": "REQUEUED",
    "RS": "RESIZING",
    "RV": "REVOKED",
    "CG": "COMPLETING",
    "CF": "CONFIGURING",
    "SO": "STAGE_OUT",
    "SI": "SIGNALING",
    "ST": "STOPPED",
    "SE": "SPECIAL_EXIT",
    "RH": "REQUEUE_HOLD",
    "RF": "REQUEUE_FED",
    "RD": "RESV_DEL_HOLD",
    "EXPEDITING": "EXPEDITING",
}
WAITING_STATES = ("PENDING", "REQUEUE_HOLD", "REQUEUE_FED", "RESV_DEL_HOLD", "SPECIAL_EXIT", "EXPEDITING")
ACTIVE_STATES = ("RUNNING", "SUSPENDED", "CONFIGURING", "SIGNALING", "STOPPED")
NAMED_STEPS = ("batch", "extern", "interactive")
BLANKS = ("", "Unknown", "None", "N/A", "n/a", "(null)", "None assigned", "none", "NONE", "UNKNOWN", "INVALID", "?")
NO_LIMITS = ("UNLIMITED", "Partition_Limit", "Partition_", "NOT_SET", "infinite")

_ID_NUMBER = pp.Regex(r"[0-9]{1,18}")
# A final plus always means that the id was cut short. squeue cuts a list of tasks without marking it.
JOB_ID = Form(
    _ID_NUMBER
    + pp.Opt(pp.Regex(r"_\[[0-9,:%.-]*\]?|_[0-9]*|\+[0-9]+"))
    + pp.Opt(pp.Regex(r"\.[0-9A-Za-z]*(?:\+[0-9]+)?"))
    + pp.Opt("+")
)
_STATE_STARTS = sorted({state[:3] for state in JOB_STATES.values()})
_STATE_WORD = pp.Regex(f"(?i:(?:{'|'.join(_STATE_STARTS)})[A-Z_]*)|{'|'.join(sorted(JOB_STATES, key=len)[::-1])}")
JOB_STATE = Form(
    _STATE_WORD("state") + pp.Opt(pp.Regex(r" (?i:by?)?") + pp.Opt(" " + pp.Regex(r"[^ +]*")("by"))) + pp.Opt("+")
)
NODE_STATE = Form(
    pp.Regex(
        r"(?i:alloc|bloc|boot|comp|down|dr[an]|err|fail|futu?r|idle|inval|maint|mix|npc|perf|pla?n|pow|re[bs]|susp|unk)"
    )
    + pp.Regex(r"[A-Za-z_+,*~#!%$@^-]*")
)
NODE_OUT = Form(pp.Regex(r"(?i:down|drain|drng|err|fail|inval|not_respond|no_respond)|\*"))
POWERED_DOWN = Form(pp.Regex(r"(?i:power(?:ed|ing)?_down|pow_dn)"))

# A spreadsheet takes `1:0` for a time of day, and writes it back as one or as a fraction of a day.
EXIT_STATUS = Form(
    either(
        pp.Regex(r"[0-9]{1,3}[.,][0-9]+")("days"),
        pp.Regex(r"-?[0-9]{1,10}")("code")
        + pp.Opt(":" + pp.Regex(r"[0-9]{1,3}")("signal") + pp.Opt(":00") + pp.Opt(pp.Regex(r" [AP]M")("half"))),
    )
)
DURATION = Form(
    pp.Opt(NUMBER("days") + "-")
    + pp.Opt(either(NUMBER("hours") + ":" + NUMBER("minutes") + ":", NUMBER("minutes") + ":"))
    + pp.Regex(r"[0-9]+(?:[.,][0-9]+)?")("seconds")
)
SIZE = Form(
    pp.Regex(r"[0-9]+(?:[.,][0-9]+)?")("amount")
    + pp.Opt(pp.Regex(r"[KMGTP]")("unit"))
    + pp.Opt(pp.Regex(r"[nc?]")("per"))
)
COUNT = Form(pp.Regex(r"[0-9]+(?:\.[0-9]+)?")("amount") + pp.Opt(pp.Regex(r"[KM]")("unit")) + pp.Opt("-" + NUMBER))
# A whole number as a spreadsheet may group it.
GROUPED = Form(pp.Regex(r"[1-9][0-9]{0,2}(?:[,. ' ][0-9]{3})+"))
_HOST = pp.Regex(r"[A-Za-z0-9](?:[A-Za-z0-9_.-]|\[[0-9,-]+\])*")
HOST_LIST = Form(_HOST + pp.ZeroOrMore("," + _HOST))
HOSTS_OR_REASON = Form(either(pp.Regex(r"\(.*"), HOST_LIST.expression))
RESOURCE = Form(pp.Regex(r"[A-Za-z][A-Za-z0-9_/:.-]*")("name") + "=" + pp.Regex(r"[0-9][0-9.:-]*[KMGTP]?")("amount"))
BEFORE_RESOURCE = Form("," + pp.Regex(r"[a-z][A-Za-z0-9_/:.-]*=")("name"))
RESOURCES = Form(pp.Regex(r"[A-Za-z][^=, ]*=[^=, ]*(?:,[A-Za-z][^=, ]*=[^=, ]*)*"))
# gpu:2, gres/gpu:a100:2, gres:gpu
GPU_REQUEST = Form(
    "gpu" + pp.Opt(":" + pp.Regex(r"[0-9]*[A-Za-z_][^:,=(]*")("type")) + pp.Opt(pp.Regex("[:=]") + NUMBER("count"))
)
USER = Form(pp.Regex(r"[^()]*")("name") + pp.Opt("(" + pp.Opt(NUMBER("uid") + ")") + pp.Regex(r"[0-9]*\+?")))
REASON_STAMP = Form("[" + pp.Regex(r"[^ @\[]+")("user") + "@" + pp.Regex(r"[^\[\]]+")("time") + "]")
PATH_PLACEHOLDER = Form("%" + pp.Regex(r"[0-9]{0,2}")("width") + pp.Regex(r"[A-Za-z%]")("letter"))
# The part of a host list's first name that stands in brackets: 01 in cn[01-04,09].
FIRST_IN_RANGE = Form("[" + NUMBER("first") + pp.Regex(r"[0-9,-]*\]"))
# Text that sacct cut, or a time that it had no room for.
CUT = Form(pp.Regex(r".*\+|#+"))
# Bacalhau's lists.
SHORT_ID = Form(pp.Regex(r"(?:j-)?[0-9a-f]{8}(?:-[0-9a-f-]{27})?"))
WORD_STATE = Form(
    pp.Regex(r"New|Queued|Pending|InProgress|Running|Bidding|Waiting|Verifying|Published|Error|Failed|Stopped")
    | pp.Regex(r"Cancelled|Completed[A-Za-z.]*")
)

# In a submit line. What follows --wrap is the job's own command.
SUBMITTED_DEPENDENCY = Form(
    pp.Regex(r" (?:--dep[a-z]*[= ]|-d ?)[\x22']?")
    + pp.Regex(r"(?:after[a-z]*:[0-9]|singleton)[a-z0-9_:+,?]*")("dependency")
)
WRAPPED_COMMAND = Form(pp.Regex(r" --wrap[= ].*"))
# Where a workflow manager sends a task's output.
SNAKEMAKE_OUTPUT = Form(pp.Regex(r" --output[= ]'?") + pp.Regex(r"/[^ ']*/slurm_logs/[^ ']+")("path"))
NEXTFLOW_SCRIPT = ".command.run"
