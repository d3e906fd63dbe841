"""What Bacalhau says of a job or an execution. These lines are read as job output, after the execution's own."""

import pyparsing as pp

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
    ),
    Rule(
        "bacalhau_memory_limit",
        _OWN_LINE + "memory limit exceeded" + either(". Please refer", pp.StringEnd()),
        ["memory limit exceeded", "memory limit exceeded. Please refer to the documentation"],
        ["memory limit exceeded for cache, evicting"],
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
    ),
    Rule(
        "bacalhau_no_image",
        either("Could not pull image ", "image not available: ", "invalid image format: ") + _IMAGE,
        [
            'image not available: "example/embed:1.4"',
            'Could not pull image "a/b" - could be due to repo/image not existing',
        ],
        ["image not available yet"],
    ),
    Rule(
        "bacalhau_no_node",
        _OWN_LINE + either("not enough nodes to run job", "not matching nodes to run job"),
        [
            "not enough nodes to run job. requested: 1, available: 3",
            "not matching nodes to run job out of 3 available nodes.",
        ],
        ["there are not enough nodes to run jobs"],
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
    ),
    Rule(
        "bacalhau_node_gone",
        "stop requested because node has " + either("disappeared", "been rejected"),
        ["Execution stop requested because node has disappeared"],
        ["Execution stop requested because job has been stopped"],
    ),
    Rule(
        "bacalhau_stopped",
        either("Job requested to stop before completion", "Execution stop requested because job has been stopped"),
        ["Job requested to stop before completion"],
        ["Execution stopped due to job failure"],
    ),
    Rule(
        "bacalhau_cancelled",
        _OWN_LINE + pp.Regex("[Jj]") + "ob canceled by user",
        ["job canceled by user"],
        ["upload job canceled by user"],
    ),
    Rule(
        "bacalhau_exit_code",
        _OWN_LINE + "exit code was not zero: " + NUMBER("code"),
        ["exit code was not zero: 137"],
        ["exit code was zero"],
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
    ),
]
