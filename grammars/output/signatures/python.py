"""Python: scripts that are not found, interrupts, and exceptions that pass on a failure elsewhere."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Tier
from grammars.pieces import END, REST, START, either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "script_not_found",
        either(
            ": can't open file " + pp.Regex(r"'[^']+'")("detail"),
            "Fatal error: cannot open file " + pp.Regex(r"'[^']+'")("detail"),
            either("Unable to access jarfile ", "Can't open perl script ") + pp.Regex(r"[^ :]+")("detail"),
        ),
        means=Kind.COMPLAINT,
        cause=Cause.FILE_ERROR,
        summary="The interpreter could not open the script {detail}.",
        advice="Give its full path, or cd to its folder first: a job starts in the folder that it was submitted from.",
        group_by="detail",
        tier=Tier.GENERAL,
        examples=["python: can't open file '/a/train.py': [Errno 2] No such file or directory"],
        misses=["opened file 'train.py'"],
    ),
    Signature(
        "python_interrupted",
        START + "KeyboardInterrupt" + pp.Opt(": " + REST("detail")) + END,
        means=Kind.STOP_SIGNAL,
        tier=Tier.RUNTIME,
        cause=Cause.SIGNAL,
        summary="The program was interrupted by a signal from outside.",
        advice="Find the sender: a person, a wrapper script that gave up, or the scheduler (see the job's state in "
        "sacct).",
        examples=["KeyboardInterrupt: terminated", "KeyboardInterrupt"],
        misses=["except KeyboardInterrupt:"],
    ),
    Signature(
        "python_child_signalled",
        "died with <Signals." + pp.Regex(r"SIG[A-Z0-9]+")("signal_name"),
        means=Kind.CHILD_SIGNAL,
        tier=Tier.RUNTIME,
        examples=["subprocess.CalledProcessError: Command '['./a']' died with <Signals.SIGKILL: 9>."],
        misses=["died with honour"],
    ),
    Signature(
        "python_passed_on",
        either(
            "returned non-zero exit status ",
            "CancelledError",
            "RuntimeError: cancelled" + END,
            "SystemExit: ",
            "RemoteTraceback:",
        ),
        means=Kind.WRAPPER,
        tier=Tier.RUNTIME,
        cause=Cause.APP_ERROR,
        summary="A command that the program ran failed: {message}",
        advice="Run that command by hand with the same arguments. If its error is not in the job's output, the program "
        "captured it: print the exception's stderr.",
        examples=["subprocess.CalledProcessError: Command '['./a']' returned non-zero exit status 2."],
        misses=["returned zero"],
    ),
    Signature(
        "connection_failed",
        either(
            *(
                "ConnectionRefusedError",
                "ConnectionResetError",
                "BrokenPipeError",
                "APIConnectionError",
                "ConnectError",
            ),
            *("Failed to establish a new connection", "ClientConnectorError", "RemoteDisconnected", "MaxRetryError"),
        ),
        means=Kind.WRAPPER,
        tier=Tier.RUNTIME,
        cause=Cause.APP_ERROR,
        summary="The program lost, or could not open, a connection: {message}",
        advice="Check that the other end was running, and that compute nodes may reach it: many have no route to the "
        "internet.",
        examples=["ConnectionRefusedError: [Errno 111] Connection refused"],
        misses=["Connection established"],
    ),
]
