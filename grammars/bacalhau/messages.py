"""What Bacalhau says of a job or an execution. These lines are read as job output, after the execution's own."""

import pyparsing as pp

from grammars.meaning import Cause, Confidence, JobEvent, Kind, OutputRole, Standing
from grammars.pieces import NUMBER, REST, START, either
from grammars.rule import Rule

_OWN_LINE = START + pp.Regex(" *") + pp.Opt("Error: ")
_DURATION = pp.Regex(r"[0-9][0-9.hmsµn]*[hms]")("detail")
_IMAGE = pp.Regex(r'\\?"?') + pp.Regex(r"""[^ "\\]*[^ "\\.,:]""")("detail")

RULES = [
    Rule(
        "bacalhau_no_executable",
        pp.Regex("[Ee]") + "xecutable file not found: " + pp.Regex(r'[^"]*exec: \\?"') + pp.Regex(r'[^"\\]+')("detail"),
        ['Executable file not found: OCI runtime create failed: exec: "python a.py": executable file not found'],
        ['FATAL:   "solver": executable file not found in $PATH'],
        means=Kind.ERROR,
        cause=Cause.BAD_COMMAND,
        confidence=Confidence.CERTAIN,
        summary="The container never started: its image has no program called `{detail}`.",
        advice="Check the path and the quoting. A whole command in one pair of quotes is taken for a program's name; "
        "write -- bash -c '...' so that the container's shell parses it.",
    ),
    Rule(
        "bacalhau_memory_limit",
        _OWN_LINE + "memory limit exceeded" + either(". Please refer", pp.StringEnd()),
        ["memory limit exceeded", "memory limit exceeded. Please refer to the documentation"],
        ["memory limit exceeded for cache, evicting"],
        means=JobEvent.MESSAGE,
        cause=Cause.OOM,
        standing=Standing.MEMORY_KILL,
        confidence=Confidence.CERTAIN,
        summary="It used more memory than it had asked for, and was killed.",
    ),
    Rule(
        "bacalhau_timeout",
        _OWN_LINE
        + either(
            pp.Regex("[Ee]") + "xecution timed out after " + _DURATION,
            either("Execution timed out. Execution", "Job timed out. Job") + " took longer than " + _DURATION,
        ),
        ["execution timed out after 30m0s", "Job timed out. Job took longer than 1h0m0s"],
        ["query execution timed out"],
        means=JobEvent.MESSAGE,
        cause=Cause.TIMEOUT,
        standing=Standing.STOPPED,
        confidence=Confidence.CERTAIN,
        summary="It was not done after {detail}, so Bacalhau stopped it.",
    ),
    Rule(
        "bacalhau_no_image",
        either("Could not pull image ", "image not available: ", "invalid image format: ") + _IMAGE,
        [
            'image not available: "example/embed:1.4"',
            'Could not pull image "a/b" - could be due to repo/image not existing',
        ],
        ["image not available yet"],
        means=Kind.ERROR,
        cause=Cause.CONTAINER,
        summary="The image {detail} could not be pulled.",
        advice="Check the image's name and tag with docker pull, and that it needs no login.",
    ),
    Rule(
        "bacalhau_no_node",
        _OWN_LINE + either("not enough nodes to run job", "not matching nodes to run job"),
        [
            "not enough nodes to run job. requested: 1, available: 3",
            "not matching nodes to run job out of 3 available nodes.",
        ],
        ["there are not enough nodes to run jobs"],
        means=JobEvent.MESSAGE,
        cause=Cause.SUBMIT_REJECTED,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        summary="No node could take it: {detail}.",
        advice="Compare the job's resources and selectors with `bacalhau node list`, and ask for no more than one node"
        " has. If the nodes were only busy, give it a --queue-timeout.",
    ),
    Rule(
        "bacalhau_node_unsuitable",
        _OWN_LINE
        + "• "
        + either("Node " + pp.Regex(r"[^ :]+"), NUMBER + " of " + NUMBER + " nodes")
        + ": "
        + REST("detail"),
        ["• 2 of 3 nodes: job requires more GPUs (2) than the maximum available (0)", "• Node n-7c41d09e: node busy"],
        ["• 2 of 3 steps: done"],
        means=JobEvent.MESSAGE_DETAIL,
    ),
    Rule(
        "bacalhau_node_gone",
        "stop requested because node has " + either("disappeared", "been rejected"),
        ["Execution stop requested because node has disappeared"],
        ["Execution stop requested because job has been stopped"],
        means=JobEvent.MESSAGE,
        cause=Cause.NODE_FAILURE,
        standing=Standing.EVICTED,
        confidence=Confidence.CERTAIN,
        summary="Its node left the network while it ran.",
    ),
    Rule(
        "bacalhau_stopped",
        either("Job requested to stop before completion", "Execution stop requested because job has been stopped"),
        ["Job requested to stop before completion"],
        ["Execution stopped due to job failure"],
        means=JobEvent.MESSAGE,
        cause=Cause.CANCELLED,
        standing=Standing.STOPPED,
        confidence=Confidence.CERTAIN,
        summary="Someone asked Bacalhau to stop it.",
    ),
    Rule(
        "bacalhau_cancelled",
        _OWN_LINE + pp.Regex("[Jj]") + "ob canceled by user",
        ["job canceled by user"],
        ["upload job canceled by user"],
        means=JobEvent.MESSAGE,
        cause=Cause.CANCELLED,
        standing=Standing.STOPPED,
        confidence=Confidence.LIKELY,
        summary="It was cancelled. Releases of early 2024 said the same of a job that had timed out.",
    ),
    Rule(
        "bacalhau_exit_code",
        _OWN_LINE + "exit code was not zero: " + NUMBER("code"),
        ["exit code was not zero: 137"],
        ["exit code was zero"],
        means=OutputRole.SCRIPT_EXIT,
    ),
    Rule(
        "bacalhau_follow_on",
        either(
            "Job failed because it has been retried too many times",
            "Job failed because one or more executions failed",
            "Execution stopped due to job failure",
            "Error while executing the job.",
        ),
        ["Job failed because one or more executions failed"],
        ["Job failed because of a full disk"],
        means=OutputRole.REMARK,
    ),
]
