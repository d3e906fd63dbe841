"""What the daemons log as they start, stop and reload, and as administrators make reservations."""

import pyparsing as pp

from grammars.meaning import Topic
from grammars.pieces import NUMBER, REST, START, WORD, either
from grammars.rule import Rule

_NAME = pp.Regex(r"[^ ]+")("detail")

RESERVATIONS = [
    Rule(
        "reservation_set",
        START
        + pp.Opt("sched: ")
        + pp.Regex("Created|Updated")("change")
        + " reservation="
        + _NAME
        + " "
        + REST("settings"),  # KEY=VALUE, in an order that changes between releases
        [
            "sched: Created reservation=course users=ada,ben nodes=cn[01-04] cores=128 licenses=(null) tres=cpu=128 "
            "start=2025-03-05T09:00:00 end=2025-03-05T17:00:00",
            "sched: Updated reservation=repair accounts=ops nodes=cn07 cores=32",
        ],
        ["Recovered state of reservation course"],
        topic=Topic.RESERVATION,
    ),
    Rule(
        "reservation_deleted",
        START
        + either(
            "_slurm_rpc_delete_reservation complete for " + _NAME,
            "Purging vestigial reservation " + _NAME,
            "Reservation " + _NAME + " has no more jobs",
        ),
        [
            "_slurm_rpc_delete_reservation complete for course usec=41",
            "Reservation course has no more jobs for 00:05:00, ending it",
        ],
        ["_slurm_rpc_delete_reservation reservation=course: Requested reservation is in use"],
        topic=Topic.RESERVATION_END,
    ),
    Rule(
        "reservation_remark",
        START
        + either(
            "Reservation request",
            "Reservation " + WORD + either(" request ", " has ", " not found ", " attempt ", " invalid "),
            "Core count for reservation ",
            "create_resv: ",
            "update_resv: ",
            "modified reservation ",
            "Advanced reservation ",
        ),
        [
            "Reservation request overlaps another",
            "Reservation course request has invalid end time",
            "Core count for reservation is less than node count!",
        ],
        ["Reservation confirmed"],
    ),
]

# Any of the daemons may write these.
LIFE = [
    Rule(
        "daemon_told_to_stop",
        START + either("Terminate signal ", "Performing RPC: REQUEST_SHUTDOWN", "Slurmd shutdown completing"),
        ["Terminate signal SIGTERM received", "Slurmd shutdown completing"],
        ["Reconfigure signal (SIGHUP) received"],
        topic=Topic.STOP,
    ),
    Rule(
        "daemon_reconfigured",
        START + either("Processing Reconfiguration Request", "Reconfigure signal (SIGHUP) received"),
        ["Processing Reconfiguration Request", "Reconfigure signal (SIGHUP) received"],
        ["_slurm_rpc_reconfigure_controller: completed usec=900"],
        topic=Topic.RECONFIGURE,
    ),
    Rule(
        "daemon_routine",
        START
        + either(
            "restoring original state of nodes",
            "No parameter for mcs plugin",
            "mcs: MCSParameters",
            "Attempting to reconfigure",
            "Relinquishing control to new",
            "child started successfully",
            "Log file re-opened",
            "No memory enforcing mechanism configured",
            "Not running as root. Can't drop supplementary groups",
            "slurmd started on ",
            "CPU frequency setting not configured",
            "CPUs=" + NUMBER + " Boards=",
            "topology/",
            "cred/munge: init",
            "auth/munge: _print_cred: ",
            "task/affinity: init",
            "processed groups ",
            "_get_group_members: ",
            pp.Opt(pp.Word(" ")) + "retry_list ",
        ),
        [
            "restoring original state of nodes",
            "CPUs=64 Boards=1 Sockets=2 Cores=16 Threads=2 Memory=257000",
            "   retry_list retry_list_size:120 msg_type=REQUEST_TERMINATE_JOB",
        ],
        ["not restoring original state of nodes"],
    ),
    Rule(
        "request_not_permitted",
        START + either("Security violation", "SECURITY VIOLATION"),
        ["Security violation, UPDATE_NODE RPC from uid=1501", "SECURITY VIOLATION: Attempt to suspend job from user 7"],
        ["No security violation"],
    ),
    Rule(
        "counter_underflow",
        either(" count underflow", "_secs underflow", "grp_used_tres underflow"),
        [
            "gres/gpu: job 4101 dealloc node gpu01 type a100 gres count underflow (1 2)",
            "_handle_qos_tres_run_secs: job 4101: QOS normal TRES cpu grp_used_tres_run_secs underflow, tried to",
        ],
        ["buffer underflow"],
    ),
    Rule(
        "node_name_unknown",
        START + pp.Regex(r"[a-z_0-9]+") + ": lookup failure for ",
        ['_find_node_record: lookup failure for node "cn99"'],
        ["lookup failure for a user"],
    ),
]
