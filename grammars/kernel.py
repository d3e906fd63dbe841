"""What the kernel logs about the OOM killer and NVIDIA GPUs. A process id goes into `amount`."""

import pyparsing as pp

from grammars.meaning import Cause, Confidence, Incident, JobEvent, NodeEvent, Owner, Standing
from grammars.pieces import JOB, NUMBER, REST, SLUID, START, STEP, either
from grammars.rule import Rule

_JOB_CGROUP = either(pp.Regex(r"[^ ,]*/job_") + JOB, pp.Regex(r"[^ ,]*\.scope/") + SLUID) + pp.Opt("/step_" + STEP)
_OUTSIDE_JOBS = pp.Regex(r"[^ ,]*")
_TASK = (
    pp.Regex(r"[^ ]*,task_memcg=")
    + pp.Opt(_JOB_CGROUP)
    + _OUTSIDE_JOBS
    + ",task="
    + pp.Regex(r"[^,]*")("detail")
    + ",pid="
    + NUMBER("amount")
    + ",uid="
    + NUMBER("uid")
)
_VICTIM = (
    pp.Regex(r"Kill(?:ed)?")
    + " process "
    + NUMBER("amount")
    + pp.Opt(", UID " + NUMBER("uid") + ",")
    + " ("
    + pp.Regex(r"[^)]*")("detail")
    + pp.Opt(pp.Regex(r".* UID:") + NUMBER("uid"))
)
_XID = "NVRM: Xid (" + pp.Regex(r"[^)]*") + "): "
_CGROUP_KILL = "oom-kill:constraint=CONSTRAINT_MEMCG,task_memcg=/slurm/uid_7/job_41/step_0/task_0,task=a,pid=9,uid=7"
_NODE_KILL = "oom-kill:constraint=CONSTRAINT_NONE,global_oom,task_memcg=/system.slice/slurmd.service,task=a,pid=9,uid=7"

RULES = [
    Rule(
        "kernel_cgroup_oom",
        either(
            "oom-kill:constraint=CONSTRAINT_MEMCG" + _TASK,
            "Task in " + _JOB_CGROUP + _OUTSIDE_JOBS + " killed as a result of limit",
            "Memory cgroup out of memory: " + _VICTIM,
        ),
        [
            _CGROUP_KILL,
            _CGROUP_KILL.replace("slurm/uid_7/job_41", "system.slice/slurmstepd.scope/s5K1KKYAYG5D00"),
            "Task in /slurm/uid_7/job_41/step_batch/task_0 killed as a result of limit of /slurm/uid_7/job_41",
            "Memory cgroup out of memory: Killed process 9564 (mdrun) total-vm:83088kB, UID:1002 pgtables:188kB",
        ],
        [_NODE_KILL, "mdrun invoked oom-killer: gfp_mask=0xcc0"],
        means=JobEvent.OOM_KILL,
        cause=Cause.OOM,
        standing=Standing.MEMORY_KILL,
        confidence=Confidence.CERTAIN,
        summary="It reached its memory limit, and the kernel killed one of its processes.",
    ),
    Rule(
        "kernel_node_oom",
        either(
            "oom-kill:constraint=CONSTRAINT_" + either("NONE", "CPUSET", "MEMORY_POLICY") + _TASK,
            "Out of memory: " + _VICTIM,
        ),
        [_NODE_KILL, "Out of memory: Kill process 31877 (python) score 88 or sacrifice child"],
        [_CGROUP_KILL, "oom_reaper: reaped process 31877 (python)"],
        means=JobEvent.OOM_KILL,
        cause=Cause.OOM,
        standing=Standing.MEMORY_KILL,
        confidence=Confidence.CERTAIN,
        owner=Owner.CLUSTER,
        summary="The whole node ran out of memory, and the kernel killed its process {detail}.",
        advice="The node's memory was overcommitted, so this job need not be the one that used too much. "
        "Administrators: set ConstrainRAMSpace=yes and keep some memory back with MemSpecLimit. Until then, ask"
        " for --exclusive or for more --mem.",
    ),
    Rule(
        "kernel_oom_victim",
        START + _VICTIM,
        ["Killed process 31877 (python) total-vm:24118204kB, anon-rss:22930116kB"],
        ["Killed 3 outlier clusters"],
        means=JobEvent.OOM_KILL,
        cause=Cause.OOM,
        standing=Standing.MEMORY_KILL,
        confidence=Confidence.CERTAIN,
        summary="The kernel's OOM killer killed its process {detail}.",
    ),
    Rule(
        "kernel_gpu_fault",
        _XID + either("48", "64", "74", "79", "94", "95", "119", "120", "140")("code") + ", " + REST("detail"),
        ["NVRM: Xid (PCI:0000:04:00): 79, GPU has fallen off the bus."],
        [
            "NVRM: Xid (PCI:0000:38:00): 13, pid=20, name=a, Graphics Exception",
            "NVRM: Xid (PCI:0000:04:00): 790, other",
        ],
        means=NodeEvent.NODE_TROUBLE,
        cause=Cause.GPU_FAULT,
        standing=Standing.HARDWARE,
        confidence=Confidence.LIKELY,
        incident=Incident.GPU_FAULT,
        summary="A GPU of its node failed with Xid {code}, a hardware error.",
    ),
    Rule(
        "kernel_gpu_program_error",
        _XID + either("13", "31", "43")("code") + ", " + REST("detail"),
        ["NVRM: Xid (PCI:0000:38:00): 31, pid=20, name=python, MMU Fault"],
        ["NVRM: Xid (PCI:0000:04:00): 79, GPU has fallen off the bus."],
        means=NodeEvent.NODE_TROUBLE,
        cause=Cause.APP_ERROR,
        standing=Standing.SYMPTOM,
        confidence=Confidence.POSSIBLE,
        summary="The GPU driver logged Xid {code}, which a bug in the program usually causes.",
        advice="Run it under compute-sanitizer, or with CUDA_LAUNCH_BLOCKING=1. Suspect the GPU only if other programs"
        " fail on it too.",
    ),
    Rule(
        "kernel_gpu_notice",
        _XID + NUMBER("code"),
        ["NVRM: Xid (PCI:0000:04:00): 45, pid=20, name=python, Ch 00000010"],
        ["NVRM: GPU at PCI:0000:04:00: GPU-0000"],
    ),
    Rule(
        "kernel_routine",
        either(START + either("Linux version ", "NVRM: ", "oom_reaper: "), " invoked oom-killer: "),
        ["Linux version 6.12.117", "xz invoked oom-killer: gfp_mask=0x280da, order=0"],
        ["running on Linux version 6"],
    ),
]
