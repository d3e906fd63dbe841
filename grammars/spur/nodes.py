"""What Spur's daemons log about nodes, hooks and their own routine."""

import pyparsing as pp

from grammars.meaning import Incident, JobEvent, NodeEvent
from grammars.pieces import END, START, WORD, either
from grammars.rule import Rule
from grammars.spur.pieces import JOB_FIELD, NODE, QUOTE

RULES = [
    # First, since a hook's output can look like any other message.
    Rule(
        "spur_hook_said",
        JOB_FIELD + " hook=" + pp.Regex(r'[A-Za-z_"]+') + END,
        ["check_gpus: expected 4 devices, found 3 job_id=905 hook=prolog_slurmd"],
        ['running hook job_id=905 hook=prolog_slurmd script="/etc/spur/prolog.sh"'],
        means=JobEvent.NOTE,
    ),
    Rule(
        "spur_node_down",
        START + "node marked DOWN (heartbeat timeout)" + NODE,
        ["node marked DOWN (heartbeat timeout) node=mi07"],
        ["deferring node DOWN during leadership grace period nodes=2"],
        means=NodeEvent.NODE_OUT,
        incident=Incident.NOT_RESPONDING,
    ),
    Rule(
        "spur_node_back",
        START
        + either(
            "node recovered (heartbeat resumed)" + NODE,
            "node state updated" + NODE + " old=" + WORD + pp.Regex(r" new=(?i:idle|mixed|allocated)"),
        ),
        ["node recovered (heartbeat resumed) node=mi07 state=Idle", "node state updated node=mi07 old=Drain new=Idle"],
        ["node state updated node=mi07 old=Idle new=Drain"],
        means=NodeEvent.NODE_BACK,
    ),
    Rule(
        "spur_epilog_drain",
        START + "agent requested node drain" + NODE + " reason=" + QUOTE + "epilog",
        ["agent requested node drain node=mi07 reason=epilog script failed job_id=42"],
        ["agent requested node drain node=mi07 reason=spool is full job_id=42"],
        means=NodeEvent.NODE_OUT,
        incident=Incident.EPILOG_FAILURE,
    ),
    Rule(
        "spur_agent_drain",
        START + "agent requested node drain" + NODE,
        ["agent requested node drain node=mi07 reason=spool is full job_id=42"],
        ["failed to drain node on agent request node=mi07 error=gone"],
        means=NodeEvent.NODE_OUT,
        incident=Incident.OTHER,
    ),
    Rule(
        "spur_node_taken_out",
        START
        + either(
            "node drain requested" + NODE,
            "node state updated" + NODE + " old=" + WORD + pp.Regex(r" new=(?i:drain|down|error)"),
        ),
        ["node drain requested node=mi07 state=drained", "node state updated node=mi07 old=Idle new=Down"],
        ["node state updated node=mi07 old=Drain new=Idle"],
        means=NodeEvent.NODE_OUT,
    ),
    Rule(
        "spur_housekeeping",
        START
        + either(
            *("spurctld starting", "spurd starting", "gRPC server listening", "accounting disabled", "node registered"),
            *("node state updated", "node updated (", "scheduler loop started", "resources discovered"),
            *("registered with controller", "heartbeat connection failed", "restored cluster state from Raft"),
        ),
        ["node registered node=mi01", "heartbeat connection failed error=transport error"],
        ["no node registered"],
    ),
]
