"""Python's tracebacks: where one opens, how it links to the next, and any exception that closes it."""

import pyparsing as pp

from grammars.pieces import END, REST, START, either
from grammars.rule import Rule

_MODULES = r"(?:[A-Za-z_][A-Za-z0-9_]*\.)"
_EXCEPTION = pp.Regex(
    rf"{_MODULES}*(?:[A-Z_][A-Za-z0-9_]*(?:Error|Exception)(?:\([A-Za-z]+\))?|Exception|StopIteration)"
    rf"|{_MODULES}+[A-Z][a-z][A-Za-z0-9]{{2,}}"
)

STRUCTURE = [
    Rule(
        "python_nested_traceback",
        either(
            "The above exception was the direct cause of the following exception",
            "Original Traceback (most recent call last)",
            "terminated with the following error:",
            "Error raised in subprocess:",
        ),
        ["The above exception was the direct cause of the following exception:"],
        ["The above is expected"],
    ),
    Rule(
        "python_while_handling",
        pp.Literal("During handling of the above exception, another exception occurred"),
        ["During handling of the above exception, another exception occurred:"],
        ["During handling of the input"],
    ),
    Rule(
        "python_traceback",
        "Traceback (most recent call last):" + pp.Opt(pp.Regex(r" +")) + END,
        ["Traceback (most recent call last):"],
        ["Traceback is enabled"],
    ),
    Rule(
        "python_ignored_exception",
        either("Exception ignored ", "--- Logging error ---", "Error in atexit._run_exitfuncs", "was never retrieved"),
        ["Exception ignored in: <function Pool.__del__ at 0x7f>"],
        ["Exception: ignored input"],
    ),
]

# Tried before the system's errors: the words are those of a missing file.
PROGRAMS = [
    Rule(
        "script_not_found",
        either(
            ": can't open file " + pp.Regex(r"'[^']+'")("detail"),
            "Fatal error: cannot open file " + pp.Regex(r"'[^']+'")("detail"),
            either("Unable to access jarfile ", "Can't open perl script ") + pp.Regex(r"[^ :]+")("detail"),
        ),
        ["python: can't open file '/a/train.py': [Errno 2] No such file or directory"],
        ["opened file 'train.py'"],
    ),
]

RULES = [
    Rule(
        "python_interrupted",
        START + "KeyboardInterrupt" + pp.Opt(": " + REST("detail")) + END,
        ["KeyboardInterrupt: terminated", "KeyboardInterrupt"],
        ["except KeyboardInterrupt:"],
    ),
    Rule(
        "python_child_signalled",
        "died with <Signals." + pp.Regex(r"SIG[A-Z0-9]+")("signal_name"),
        ["subprocess.CalledProcessError: Command '['./a']' died with <Signals.SIGKILL: 9>."],
        ["died with honour"],
    ),
    Rule(
        "python_passed_on",
        either(
            "returned non-zero exit status ",
            "CancelledError",
            "RuntimeError: cancelled" + END,
            "SystemExit: ",
            "RemoteTraceback:",
        ),
        ["subprocess.CalledProcessError: Command '['./a']' returned non-zero exit status 2."],
        ["returned zero"],
    ),
    Rule(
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
        ["ConnectionRefusedError: [Errno 111] Connection refused"],
        ["Connection established"],
    ),
    Rule(
        "python_exception",
        START + pp.Opt(pp.Regex(r"  ")) + _EXCEPTION + either(": ", ":" + END, END),
        ["KeyError: 'lr'", "queue.Empty", "ray.exceptions.RayTaskError(ValueError): bad", "AssertionError"],
        ["Errors: 0", "ValueError handling is on", "config.yaml: loaded"],
    ),
]
