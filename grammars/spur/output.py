"""What Spur's sbatch prints when it refuses a job: a heading, then the cause on a line of its own."""

import pyparsing as pp

from grammars.meaning import Cause, Confidence, JobEvent, Owner, Standing
from grammars.pieces import END, START, either
from grammars.rule import Rule

_WRONG_STATE = "The system is not in a state required for the operation's execution"
RULES = [
    Rule(
        "spur_refusal",
        "code: '"
        + either(
            "Client specified an invalid argument",
            _WRONG_STATE,
        )
        + "', message: \""
        + pp.Regex(r'(?:[^"\\]|\\.)*[^"\\.]')("detail"),
        ["    code: 'Client specified an invalid argument', message: \"partition 'big' not found\""],
        ["code: 3, message: done"],
        means=JobEvent.REFUSAL,
        cause=Cause.SUBMIT_REJECTED,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        summary="Spur refused it: {detail}.",
        advice="Correct the request. `sacctmgr show user $USER withassoc` lists your accounts and QOS, and `sinfo` the"
        " partitions and their limits.",
    ),
    Rule(
        "spur_unreachable",
        pp.Literal("failed to connect to spurctld"),
        ["Error: failed to connect to spurctld"],
        ["failed to connect to controller for completion report"],
        means=JobEvent.REFUSAL,
        cause=Cause.SUBMIT_REJECTED,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.LIKELY,
        owner=Owner.CLUSTER,
        summary="Spur's controller could not be reached.",
        advice="Check that spurctld runs, and that SPUR_CONTROLLER_ADDR names it (port 6817).",
    ),
    Rule(
        "spur_submission_failed",
        START + "Error: job submission failed" + END,
        ["Error: job submission failed"],
        ["sbatch: error: Batch job submission failed: Invalid qos specification"],
        means=JobEvent.REFUSAL,
        cause=Cause.SUBMIT_REJECTED,
        standing=Standing.NEVER_RAN,
        confidence=Confidence.CERTAIN,
        summary="Spur refused it; the line after `Caused by:` says why.",
    ),
]
