"""The swhy commands in advice. A note writes `swhy 123`; whoever shows it adds where that job is to be found."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from reports.explanation.model import Advice, Answer, Group

# From the words after `swhy`, the whole command with the paths and options of this run.
Command = Callable[..., str]

T = TypeVar("T", bound=Answer | Group)


def words_about_jobs(command: str | None) -> list[str]:
    """The words after `swhy` in `swhy JOB` and `swhy compare JOB OTHER`. Other commands name their own input."""
    words = shlex.split(command)[1:] if command and command.startswith("swhy ") else []
    return words if len(words) == 1 or words[:1] == ["compare"] else []


def on_same_input(told: T, command: Command) -> T:
    def located(advice: Advice) -> Advice:
        return replace(advice, command=command(*words)) if (words := words_about_jobs(advice.command)) else advice

    return replace(told, advice=[*map(located, told.advice)])
