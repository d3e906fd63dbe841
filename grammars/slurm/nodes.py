"""What slurmctld logs about nodes."""

import pyparsing as pp

from grammars.meaning import Confidence, Incident, NodeEvent
from grammars.pieces import HOSTS, JOB, REST, STEP, WORD, either
from grammars.rule import Rule
from grammars.slurm import shared

_NODE = "node " + HOSTS

# These two end in an administrator's free text, so they are tried before any rule that could match that text.
REASONS = [
    Rule(
        "node_drained_for_job",
        _NODE
        + " reason set to: "
        + pp.Literal("Kill task failed")("detail")
        + " (JobId="
        + JOB
        + pp.Opt(" StepId=" + STEP),
        ["update_node: node cn06 reason set to: Kill task failed (JobId=4122 StepId=batch)"],
        ["update_node: node cn06 reason set to: Kill task failed"],
        confidence=Confidence.CERTAIN,
        incident=Incident.KILL_TASK_FAILED,
        **shared.UNKILLABLE,
    ),
    Rule(
        "node_reason_set",
        _NODE + either(" reason set to: ", " state to " + WORD + " with reason:") + REST("detail"),
        [
            "update_node: node cn08 reason set to: replace DIMM B2",
            "Setting node gpu03 state to INVAL with reason:gres/gpu count reported lower than configured (7 < 8)",
        ],
        ["update_node: node cn08 state set to DOWN"],
        means=NodeEvent.NODE_OUT,
    ),
]

STATES = [
    Rule(
        "node_set_down",
        "Nodes " + HOSTS + " not responding, setting DOWN",
        ["Nodes cn04 not responding, setting DOWN"],
        ["Nodes cn[04-05] not responding"],
        means=NodeEvent.NODE_OUT,
        incident=Incident.NOT_RESPONDING,
    ),
    Rule(
        "node_silent",
        "Nodes " + HOSTS + " not responding",
        ["Nodes cn[04-05] not responding"],
        ["Node cn04 now responding"],
        means=NodeEvent.NODE_TROUBLE,
        incident=Incident.NOT_RESPONDING,
    ),
    Rule(
        "node_responding",
        "Node " + HOSTS + " now responding",
        ["Node cn04 now responding"],
        ["Nodes cn04 not responding"],
        means=NodeEvent.NODE_ANSWERS,
    ),
    Rule(
        "node_back",
        _NODE + either(" returned to service", " state set to " + either("IDLE", "RESUME", "ALLOCATED", "MIXED")),
        ["node_did_resp: node cn04 returned to service", "update_node: node cn06 state set to IDLE"],
        ["update_node: node cn06 state set to DRAINING"],
        means=NodeEvent.NODE_BACK,
    ),
    Rule(
        "node_taken_out",
        either(
            _NODE + either(" state set to ", " state to ") + pp.Regex(r"(?:DRAIN|DOWN|FAIL|INVAL)[A-Z]*"),
            either("DRAIN/FAIL request for node ", "Down nodes: ") + HOSTS,
        ),
        [
            "drain_nodes: node cn07 state set to DRAIN",
            "Down nodes: cn[07,09]",
            "update_node: DRAIN/FAIL request for node cn07 which is allocated and being powered up. Requeuing jobs",
            "Setting node cn09 state to DRAIN",
        ],
        ["update_node: node cn06 state set to IDLE"],
        means=NodeEvent.NODE_OUT,
    ),
    Rule(
        "node_rebooted",
        "Node " + HOSTS + " unexpectedly rebooted",
        ["validate_node_specs: Node cn04 unexpectedly rebooted boot_time=1741082100 last response=1741081800"],
        ["reboot request queued for nodes cn08"],
        means=NodeEvent.NODE_OUT,
        incident=Incident.UNEXPECTED_REBOOT,
    ),
    Rule(
        "node_did_not_boot",
        _NODE + " not resumed by ResumeTimeout",
        ["node cloud12 not resumed by ResumeTimeout(600), setting DOWN and POWERED_DOWN"],
        ["powering down node cloud12"],
        means=NodeEvent.NODE_OUT,
        incident=Incident.NOT_RESPONDING,
    ),
    Rule(
        "node_prolog_failed",
        either("Prolog or job env setup failure on node ", "Prolog/Epilog failure on nodes ") + HOSTS,
        [
            "validate_node_specs: Prolog or job env setup failure on node cn07, draining the node",
            "Prolog/Epilog failure on nodes cn07, set to state DRAIN",
        ],
        ["Prolog launch failure, JobId=4123"],
        means=NodeEvent.NODE_OUT,
        incident=Incident.PROLOG_FAILURE,
    ),
    Rule(
        "node_duplicate_job",
        "Duplicate jobid on nodes " + HOSTS,
        ["Duplicate jobid on nodes cn05, set to state DRAIN"],
        ["Job 4109 already running, do not launch second copy"],
        means=NodeEvent.NODE_OUT,
        incident=Incident.OTHER,
    ),
    Rule(
        "node_low_resources",
        "Node " + HOSTS + " has low " + REST("detail"),
        ["Node cn09 has low real_memory size (191000 < 192000)"],
        ["Node cn09 appears to have a different slurm.conf than the slurmctld."],
        means=NodeEvent.NODE_OUT,
        incident=Incident.LOW_RESOURCES,
    ),
    Rule(
        "node_routine",
        either(
            either("_slurm_rpc_node_registration node=", "reboot request queued for nodes ", "powering down node ")
            + HOSTS,
            _NODE + " will be resumed on ",
        ),
        [
            "update_node: node cn08 will be resumed on 1741000000",
            "_slurm_rpc_node_registration node=cn09: Invalid argument",
            "reboot request queued for nodes cn08",
        ],
        ["Node cn09 is fine"],
    ),
]
