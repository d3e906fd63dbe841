"""Values as Slurm's options and a shell take them. A test holds these to the SQL macros of the same names."""

import math
import re
from collections.abc import Sequence

GIB, MIB = 2**30, 2**20


def format_duration(seconds: float) -> str:
    days, rest = divmod(round(seconds), 86400)
    return (f"{days}-" if days else "") + f"{rest // 3600:02}:{rest % 3600 // 60:02}:{rest % 60:02}"


def format_memory(size: float) -> str:
    """Bytes, rounded up."""
    return f"{math.ceil(size / GIB)}G" if size >= 10 * GIB or size % GIB == 0 else f"{math.ceil(size / MIB)}M"


def shell_word(text: str) -> str:
    """One word for a shell, whatever a log put into it."""
    is_plain = re.fullmatch(r"(?!-)[\w@%+=:,./-]+", text, re.ASCII)
    return text if is_plain else "'" + text.replace("'", r"'\''") + "'"


def job_argument(job_id: str) -> str:
    """For a command. An array's waiting tasks go by the array's id."""
    return shell_word(job_id.partition("_[")[0])


def listed(items: Sequence[str], most: int = 6) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")
