"""What slurmctld logs just before it refuses a submission: whose it was, and what stood in the way.

These lines quote what a user typed, so each rule is anchored and they are tried before all others.
"""

import pyparsing as pp

from grammars.meaning import Topic
from grammars.pieces import END, NUMBER, REST, START, WORD, either
from grammars.rule import Rule

_FUNCTION = START + pp.Regex(r"[a-z_0-9]+: ")
_IN_QUOTES = pp.Regex(r"[^']+")

# Each summary is the `refused_by` of the table `refusals`.
RULES = [
    Rule(
        "refused_for_limit",
        _FUNCTION + "exceeded association/QOS limit for user " + NUMBER("uid") + ": " + WORD("detail"),
        ["_job_create: exceeded association/QOS limit for user 1501: QOSMaxSubmitJobPerUserLimit"],
        ["_job_create: exceeded association/QOS limit"],
        topic=Topic.REFUSAL,
        summary="{detail}",
    ),
    Rule(
        "refused_for_qos",
        START
        + "This association "
        + NUMBER
        + "(account='"
        + _IN_QUOTES("account")
        + "', user='"
        + _IN_QUOTES("user")
        + pp.Regex(r"', partition='[^']*'\)")
        + " does not have access to qos "
        + REST("detail"),
        ["This association 12(account='physics', user='ada', partition='(null)') does not have access to qos urgent"],
        ["This association 12 is fine"],
        topic=Topic.REFUSAL,
        summary="no access to QOS {detail}",
    ),
    Rule(
        "refused_for_account",
        _FUNCTION + "invalid account or partition for user " + NUMBER("uid") + ", account '",
        ["_job_create: invalid account or partition for user 1501, account 'chem', and partition 'batch'"],
        ["_job_create: invalid account chem for JobId=4101"],
        topic=Topic.REFUSAL,
        summary="no association with that account and partition",
    ),
    Rule(
        "refused_unknown_user",
        START + "User " + NUMBER("uid") + " not found" + END,
        ["User 1501 not found"],
        ["User 1501 not found in group"],
        topic=Topic.REFUSAL,
        summary="user not in the accounting database",
    ),
    Rule(
        "refused_unknown_qos",
        START + pp.Opt(pp.Regex(r"[a-z_]+: ")) + "Invalid qos (",
        ["Invalid qos (fastest)", "_get_qos_ptr_list: Invalid qos (a,), it appears there is a trailing comma"],
        ["_slurm_rpc_submit_batch_job: Invalid qos specification"],
        topic=Topic.REFUSAL,
        summary="no such QOS",
    ),
    Rule(
        "refused_unknown_partition",
        _FUNCTION + "invalid partition specified:",
        ["_get_job_parts: invalid partition specified: bacth"],
        ["_slurm_rpc_submit_batch_job: Invalid partition name specified"],
        topic=Topic.REFUSAL,
        summary="no such partition",
    ),
    Rule(
        "refused_unknown_node",
        _FUNCTION + "invalid node specified",
        ['node_name2bitmap: invalid node specified: "cn99"'],
        ["_slurm_rpc_submit_batch_job: Invalid node name specified"],
        topic=Topic.REFUSAL,
        summary="no such node",
    ),
    Rule(
        "refused_unknown_reservation",
        START + "Reservation name not found (",
        ["Reservation name not found (course)"],
        ["Reservation course not found for deletion"],
        topic=Topic.REFUSAL,
        summary="no such reservation",
    ),
    Rule(
        "refused_for_access",
        _FUNCTION
        + "uid "
        + NUMBER("uid")
        + either(" access to partition ", " not in group permitted to use this partition"),
        [
            "_part_access_check: uid 1501 access to partition gpu denied, bad group",
            "_part_access_check: uid 1501 not in group permitted to use this partition (gpu). groups allowed: ml",
        ],
        ["_part_access_check: uid 1501"],
        topic=Topic.REFUSAL,
        summary="no access to the partition",
    ),
]
