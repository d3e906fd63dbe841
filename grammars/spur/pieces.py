"""The parts of a line of Spur's logs: a message, then `key=value` fields.

job finished job_id=42 exit_code=0 signal=4105
node marked DOWN (heartbeat timeout) node=mi07
"""

from typing import Any

import pyparsing as pp

from grammars.pieces import HOSTS, JOB, START, either
from grammars.rule import Rule

JOB_FIELD = " job_id=" + JOB
QUOTE = pp.Opt('"')
NODE = " node=" + QUOTE + HOSTS + QUOTE
TEXT = QUOTE + pp.Regex(r'.*[^"]')("detail")
ERROR = pp.Opt(" error=" + TEXT)
# Copies that went through mail or a terminal without UTF-8 have something else where the dash was.
_DASH = pp.Regex(r" [^ A-Za-z]+ ")


def about_job(
    name: str, *messages: str, fields: pp.ParserElement | None = None, example: str = "", **meaning: Any
) -> Rule:
    """A rule for fixed messages whose first field is the job."""
    expression = START + either(*map(_words, messages)) + JOB_FIELD
    return Rule(
        name,
        expression + fields if fields else expression,
        [f"{message} job_id=42{example}" for message in messages],
        [f"running hook: {messages[0]} job_id=42{example}"],
        **meaning,
    )


def _words(message: str) -> pp.ParserElement:
    before, dash, after = message.partition(" — ")
    return before + _DASH + after if dash else pp.Literal(message)
