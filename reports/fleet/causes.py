"""Each cause's name and colour, the same in every report.

The colours were picked to stay apart with protanopia and deuteranopia, the commonest causes furthest. No chart
depends on colour alone: each has labels or a legend in the order of its stack, and tooltips.
"""

from typing import NamedTuple


class Look(NamedTuple):
    label: str
    phrase: str  # follows "lost to"
    colour: str


_LOOKS = {
    "app_error": Look("Program error", "program errors", "#3b6fb6"),
    "oom": Look("Out of memory", "running out of memory", "#e07b28"),
    "timeout": Look("Time limit", "time limits", "#ecd06f"),
    "crash": Look("Crash", "crashes", "#8c2d55"),
    "bad_command": Look("Bad command", "bad commands", "#8fcdf0"),
    "node_failure": Look("Node failure", "node failures", "#b5301c"),
    "sigkill": Look("SIGKILL", "SIGKILL", "#3f9c8c"),
    "other": Look("Other causes", "other causes", "#c4c4c4"),
    "cancelled": Look("Cancelled", "cancellations", "#a8a872"),
    "gpu_oom": Look("Out of GPU memory", "running out of GPU memory", "#841872"),
    "environment": Look("Broken environment", "broken environments", "#72a8f0"),
    "file_error": Look("File error", "file errors", "#a84e4e"),
    "preempted": Look("Preempted", "preemption", "#4e84f0"),
    "unknown": Look("Unknown", "unknown causes", "#7284a8"),
    "dependency": Look("Dead dependency", "dead dependencies", "#ccdea8"),
    "communication": Look("Communication failure", "communication failures", "#3c3c96"),
    "disk_full": Look("Disk full", "full disks", "#cc723c"),
    "signal": Look("Signal", "signals", "#96a8ba"),
    "launch_failure": Look("Launch failure", "launch failures", "#84ba96"),
    "gpu_fault": Look("GPU fault", "GPU faults", "#842a2a"),
    "engine_start": Look("Engine did not start", "engines that did not start", "#187272"),
    "deadline": Look("Deadline", "deadlines", "#decc84"),
    "container": Look("Container error", "container errors", "#609672"),
    "kill_task_failed": Look("Kill task failed", "unkillable processes", "#ba724e"),
    "health_timeout": Look("Health check timeout", "health check timeouts", "#cca84e"),
    "engine_crash": Look("Engine crash", "engine crashes", "#187218"),
    "submit_rejected": Look("Refused at submission", "refusals at submission", "#606096"),
    "requests_failed": Look("Failed requests", "failed requests", "#2aa8cc"),
}


def look(cause: str) -> Look:
    return _LOOKS.get(cause) or Look(cause, cause, _LOOKS["other"].colour)
