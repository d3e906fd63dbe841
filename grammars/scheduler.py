"""What swhy needs to know of a scheduler. It is plain data, so that reading it builds no grammar."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Source:
    """A kind of file, as `--kind` names it."""

    name: str
    role: Literal["controller", "node", "record", "other"]
    trust: int | None = None  # where sources differ, the lowest is believed; None if it says nothing of jobs
    other_programs: tuple[str, ...] = ()  # that write to this log under their own names


@dataclass(frozen=True, kw_only=True)
class Scheduler:
    """`frame`, `log_rules` and `output_rules` name a value as `module:NAME`, which is imported when it is needed."""

    name: str
    is_default: bool = False  # a job belongs to it unless something shows otherwise
    logs: tuple[Source, ...] = ()
    frame: str | None = None  # what stands in front of its logs' messages
    log_rules: str | None = None  # a list of (log, its rules); the log is None where several have such lines
    output_rules: str  # for what it prints among a job's output

    own_listing: Source | None = None  # beside those of Slurm's commands
    own_columns: Mapping[str, str] = field(default_factory=dict)  # that listing's names in lower case, and their fields
    default_columns: tuple[tuple[str, ...], ...] = ()  # what a table with no header may have
    own_values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by field, cells that only it prints
    lists_in_utc: bool = False  # without saying so

    has_slurm_commands: bool = False  # sacct, squeue and scontrol, and so Slurm's states
    has_slurm_sacct: bool = False  # which lists steps, can separate cells, and up to 25.05 takes 128 off exit codes
    has_short_ids: bool = False  # its lists show only the start of a job's id
