"""Lines which say that the configuration does not match a node, another copy of itself, or the saved state."""

import pyparsing as pp

from grammars.meaning import Topic
from grammars.pieces import HOSTS, NUMBER, START, WORD, either
from grammars.rule import Rule

_HARDWARE = (
    "Run `slurmd -C` on the node and make its NodeName line in slurm.conf agree. If the node has less than it should, "
    "check the BIOS (hyper-threading) and its hardware log."
)
_RESTART = "After a change to a NodeName line, copy slurm.conf to every node and restart slurmctld and slurmd."

OF_CONTROLLER = [
    Rule(
        "node_config_differs",
        "Node " + HOSTS + " appears to have a different slurm.conf",
        ["Node cn09 appears to have a different slurm.conf than the slurmctld."],
        ["Node cn09 is fine"],
        topic=Topic.MISMATCH,
        summary="The node runs with a different slurm.conf than the controller.",
        advice="Copy the controller's slurm.conf, and the files that it includes, to the node and run "
        "`scontrol reconfigure`. If the files are equal already, one daemon was not restarted after the last change.",
    ),
    Rule(
        "gres_count_changed",
        pp.Regex(r"gres/[^ :]+")("detail")
        + ": Count changed on node "
        + HOSTS
        + " ("
        + NUMBER("was")
        + " != "
        + NUMBER("amount"),
        ["_node_config_validate: gres/gpu: Count changed on node gpu03 (8 != 7)"],
        ["gres/gpu: Count is 8 on node gpu03"],
        topic=Topic.MISMATCH,
        summary="The node now reports {amount} of {detail}, where the controller knew of {was}.",
        advice=[
            "Count the devices on the node with `nvidia-smi -L` and `slurmd -G`. If the change is meant, as after a "
            "new MIG layout, set Gres= in slurm.conf and gres.conf to the new count and restart slurmctld and slurmd.",
            "If a GPU is missing, look for Xid errors in the node's `dmesg`, and reboot it.",
        ],
    ),
    Rule(
        "node_size_changed",
        either(
            "Configured cpu count change on " + HOSTS,
            "valid_job_resources: " + HOSTS + " sockets:",
            "Attempt to change gres/" + WORD + " Count on node " + HOSTS,
        ),
        ["Configured cpu count change on cn03 (48 to 96)", "valid_job_resources: cn03 sockets:2,4, cores 24,24"],
        ["Configured cpu count is 48"],
        topic=Topic.MISMATCH,
        summary="The node's CPUs or GRES were changed in slurm.conf while the controller still had the old figures.",
        advice="Restart slurmctld and the node's slurmd. Next time drain the node first: Slurm ends the jobs on it.",
    ),
    Rule(
        "restart_needed",
        either("require restart of the slurmctld daemon", "requires restart of the slurmctld daemon"),
        ["read_slurm_conf: The requested change requires restart of the slurmctld daemon to take effect"],
        ["restart of the slurmctld daemon done"],
        topic=Topic.MISMATCH,
        summary="slurm.conf has a change that `scontrol reconfigure` cannot apply.",
        advice="Restart slurmctld, and then slurmd on the nodes.",
    ),
    Rule(
        "cluster_renamed",
        either("CLUSTER NAME MISMATCH", "CLUSTER ID MISMATCH"),
        ["CLUSTER NAME MISMATCH.", "CLUSTER ID MISMATCH."],
        ["ClusterName needs to be specified"],
        topic=Topic.MISMATCH,
        summary="The state in StateSaveLocation belongs to a cluster of another name or id.",
        advice="Check ClusterName and StateSaveLocation in slurm.conf. Only if the change is meant, remove the file "
        "`clustername` from StateSaveLocation and start slurmctld again.",
    ),
]

OF_NODE = [
    Rule(
        "hardware_differs",
        either("Node configuration differs from hardware", "Node reconfigured socket/core boundaries"),
        [
            "Node configuration differs from hardware: CPUs=64:32(hw) Boards=1:1(hw) ThreadsPerCore=2:1(hw)",
            "Node reconfigured socket/core boundaries SocketsPerBoard=32:2(hw) CoresPerSocket=1:16(hw)",
        ],
        ["Node configuration is not available"],
        topic=Topic.MISMATCH,
        summary="slurm.conf gives the node other counts of CPUs, sockets, cores or threads than it has (marked hw).",
        advice=[_HARDWARE, _RESTART],
    ),
    Rule(
        "gpu_not_detected",
        either("Ignoring file-less GPU ", "the amount of GPUs configured in slurm.conf does not match"),
        ["Ignoring file-less GPU gpu:a100 from final GRES list"],
        ["Ignoring a GPU"],
        topic=Topic.MISMATCH,
        summary="slurm.conf gives the node a GPU that slurmd found no device for.",
        advice="Compare `slurmd -G` and `nvidia-smi -L` with Gres= in slurm.conf. With AutoDetect the type there must "
        "be a part of the detected name; without it, gres.conf needs File= for each GPU.",
    ),
]

OF_ANY = [
    Rule(
        "versions_differ",
        either(
            "Incompatible versions of client and server code",
            "Invalid Protocol Version ",
            "Incompatible Slurm plugin ",
            START + "unpack_header: protocol_version ",
        ),
        [
            "slurm_unpack_received_msg: Incompatible versions of client and server code",
            "plugin_load_from_file: Incompatible Slurm plugin /usr/lib64/slurm/select_linear.so version (22.05.8)",
        ],
        ["Protocol authentication error"],
        topic=Topic.MISMATCH,
        summary="Parts of Slurm are of releases that do not work together.",
        advice="Compare `slurmdbd -V`, `slurmctld -V` and `slurmd -V`, and upgrade in that order. After an upgrade, "
        "restart the daemon and remove the old release's plugins.",
    ),
]
