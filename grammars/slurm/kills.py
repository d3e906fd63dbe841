"""What slurmctld logs of requests to cancel jobs."""

import pyparsing as pp

from grammars.meaning import Cause, Confidence, JobEvent, Standing
from grammars.pieces import JOB_ID, NUMBER, SLUID, either
from grammars.rule import Rule

_UID = NUMBER("uid")

RULES = [
    Rule(
        "kill_requested",
        "REQUEST_KILL_JOB " + either(JOB_ID, "JobId=" + SLUID) + " uid " + _UID,
        [
            "_slurm_rpc_kill_job: REQUEST_KILL_JOB JobId=4200_[5-9] uid 0",
            "REQUEST_KILL_JOB job 4111 uid 1501",
            "REQUEST_KILL_JOB JobId=s5K1KKYAYG5D00 uid 1501",
        ],
        ["Security violation, REQUEST_KILL_JOB RPC for JobId=4111 from uid 1502"],
        means=JobEvent.KILL,
    ),
    Rule(
        "kill_refused",
        either(
            "job_str_signal() " + pp.Opt("uid=" + _UID + " ") + either(JOB_ID, "JobId=" + SLUID) + " sig",
            "REQUEST_KILL_JOB RPC for " + JOB_ID + " from uid " + _UID,
        ),
        [
            "_slurm_rpc_kill_job: job_str_signal() uid=1502 JobId=4111 sig=9 returned: Access/permission denied",
            "Security violation, REQUEST_KILL_JOB RPC for JobId=4111 from uid 1502",
        ],
        ["_slurm_rpc_kill_job: REQUEST_KILL_JOB JobId=4111 uid 1501"],
        means=JobEvent.KILL_REFUSED,
    ),
    Rule(
        "job_cancelled",
        either(
            "Cancel of " + JOB_ID + " by UID=" + _UID,
            "job_signal: " + pp.Opt("9 ") + "of pending " + JOB_ID + " successful",
            "job_signal: 9 of running " + JOB_ID + " successful 0x8004",
        ),
        [
            "_kill_job_step: Cancel of JobId=4111 by UID=1501, usec=240",
            "job_signal: 9 of pending JobId=4113 successful",
            "job_signal: 9 of running JobId=4111 successful 0x8004",
        ],
        ["job_signal: 10 of running JobId=4111 successful 0x1"],
        means=JobEvent.END,
        state="CANCELLED",
        can_befall_waiting=True,
        cause=Cause.CANCELLED,
        standing=Standing.STOPPED,
        confidence=Confidence.CERTAIN,
        summary="It was cancelled.",
    ),
]
