"""What signatures of several families are built from."""

from functools import partial

import pyparsing as pp

from grammars.meaning import Cause, Kind, Trait
from grammars.output.spool import SPOOL_SCRIPT
from grammars.pieces import either
from grammars.signature import Signature

# These admit no shell metacharacter, so advice may put what they capture into a command.
PLAIN = pp.Regex(r"[A-Za-z0-9_./+][A-Za-z0-9_./+@=,-]*")
PATH = pp.Regex(r"[A-Za-z0-9_./][A-Za-z0-9_./+@=-]*")  # unlike PLAIN, it ends at a comma
NAME = pp.Regex(r"[A-Za-z0-9_][A-Za-z0-9_.+-]*")
IDENTIFIER = pp.Regex(r"[A-Za-z_][A-Za-z0-9_]*")
DOTTED_NAME = pp.Regex(r"[A-Za-z_][A-Za-z0-9_.]*")

IN_QUOTES = pp.Regex(r"[^']+")
# R and GCC print curly quotes or straight ones, as the locale has it.
QUOTE = pp.Regex(r"['\x22‘’“”`]")

# How a shell begins a complaint. Tried leftmost first, so a spool path wins over its own last word and gives the job.
SHELL_SAYS = either(
    SPOOL_SCRIPT + pp.Regex(r": line [0-9]+: |: [0-9]+: |:[0-9]+: "),
    pp.Regex(r"[A-Za-z0-9_]: line [0-9]+: |sh: [0-9]+: |^-?(?:/[a-z/]+/)?(?:ba|z)?sh: "),
)
NOT_FOUND = either(": command not found", ": not found", ": Command not found")


def raised(*messages: str | pp.ParserElement) -> pp.ParserElement:
    """An exception whose message begins in one of these ways."""
    return "Error: " + either(*messages)


# An error that a script can outlive, or that a program can catch and log.
complaint = partial(Signature, means=Kind.COMPLAINT)
# A mistake in the user's own Python. The advice does not hold where the exception came from inside a vLLM engine.
python_error = partial(
    complaint,
    cause=Cause.APP_ERROR,
    summary="The program stopped on an exception: {message}",
    traits=[Trait.SPEAKS_FOR_ITSELF],
    engine_advice="",
)
# A package, tool or setting that the job's environment lacks.
environment_error = partial(complaint, cause=Cause.ENVIRONMENT)
