"""What scontrol shows of limits, partitions and reservations, and what sinfo shows of the sizes of nodes.

QOS=small(3)    ClusterName=hpc Account=optics UserName=ada(1001)    PartitionName=main    ReservationName=patching
"""

import pyparsing as pp

from grammars.listings.form import Form
from grammars.pieces import either

_NAME = pp.Regex(r"[^ ()=]+")
_ID = pp.Regex(r"\([0-9]+\)")

# sinfo prints the text between its codes as it is, so its answer can take the form of scontrol's.
SIZES_FORMAT = "PartitionName=%R NodeCount=%D NodeCPUs=%c NodeMemory=%m NodeGres=%G"

# The first line of a record. The field that holds its name says what it is about.
START = Form(
    pp.Regex(r"[ \t]*")
    + either(
        "QOS=" + _NAME("qos") + _ID,
        pp.Regex(r"ClusterName=[^ ]+ Account=") + _NAME("association") + " UserName=" + pp.Opt(_NAME("holder") + _ID),
        "ReservationName=" + _NAME("reservation") + pp.Regex(r" StartTime=[^ ]+"),
        "PartitionName=" + _NAME("node_size") + pp.Regex(r" NodeCount=[0-9]+"),
        "PartitionName=" + _NAME("partition") + pp.Regex(r"(?: AllowGroups=.*| *)$"),
    )
    + pp.Regex(r"(?: .*)?")
)
TITLES = r"Current Association Manager state|(?:Association|QOS) Records|No (?:associations|QOS) currently cached.*"
# Within a QOS, the account or user whose use follows. Before 23.02 a user is only a number.
HOLDER = Form(pp.Regex(r" {5,}") + _NAME("holder") + pp.Opt(_ID) + pp.Regex(r" *"))
SETTING = Form(pp.Regex(r"(?:^|[ \t])") + pp.Regex(r"[A-Z][A-Za-z]*")("key") + "=" + pp.Regex(r"[^ ]+")("value"))

_CAPS = r"(?:Grp|Max)(?:Jobs|Wall|TRES(?:Mins|RunMins)?)(?:P[AJNU])?"
# By what the record is about. Nothing here names a person or is free text.
KEPT = {
    "qos": Form(pp.Regex(_CAPS)),
    "association": Form(pp.Regex(f"{_CAPS}|ParentAccount")),
    "partition": Form(pp.Regex(r"QoS|MaxTime|MaxNodes|Nodes")),
    "node_size": Form(pp.Regex(r"Node(?:Count|CPUs|Memory|Gres)")),
    "reservation": Form(pp.Regex(r"StartTime|EndTime|Nodes|Flags")),
}
