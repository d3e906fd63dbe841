"""What the commands that show jobs share: the terminal, and the command that tells more of a job."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence

from reports.explanation.follow_up import Command
from reports.explanation.screen import Screen

_WIDEST = 120
_MOST_PATHS_REPEATED = 4


def screen() -> Screen:
    has_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Screen(min(shutil.get_terminal_size((100, 0)).columns, _WIDEST), has_colour)


def explaining(paths: Sequence[str], **options: object) -> Command:
    """For a job, or for `compare` and two jobs, the command that reads the same input."""
    where = shlex.join(paths) if len(paths) <= _MOST_PATHS_REPEATED else "PATH..."
    given = [f"--{name}" + ("" if value is True else f"={value}") for name, value in options.items() if value]
    return lambda *words: " ".join(filter(None, ["swhy", shlex.join(words), where, shlex.join(given)]))
