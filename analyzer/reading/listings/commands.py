"""What a command line in a transcript says about the lines under it."""

import shlex
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from analyzer.reading.listings.layout import LONGEST_HEADER, Layout, named_layout
from grammars.listings import columns, lines
from grammars.slurm import SINFO_REASONS

# Short options of sacct, squeue and sinfo that take no value, so that another may follow in the same word.
_SWITCHES = {"sacct": "abcDeLlnPpTvX", "squeue": "ahlrsv", "sinfo": "adehlNRrsv"}
_VIEWERS = ("cat", "zcat", "tail", "head", "less", "more", "grep", "egrep", "zgrep")


@dataclass(frozen=True)
class Command:
    source: str | None = None
    layout: Layout | None = None  # the columns that it asks for
    shown_job: str | None = None  # the job whose output file it shows
    asked_job: str | None = None  # what follows sacct's -j
    shows_several: bool = False  # whether its lines may say which file they are from
    shown_path: str | None = None  # the file that they last named


def read_command(line: str) -> Command:
    line = line.removeprefix("sudo ")
    words = line[:LONGEST_HEADER].split()
    with suppress(ValueError):
        words = shlex.split(line[:LONGEST_HEADER])
    program, *arguments = list(takewhile(lambda word: word not in ("|", ";", "&&"), words)) or [""]
    program = program.rpartition("/")[2]
    if program in _VIEWERS:
        jobs = set(filter(None, map(job_of_file, arguments)))
        return Command(shown_job=jobs.pop()) if len(jobs) == 1 else Command(shows_several=True)
    if program not in _SWITCHES:
        return Command(program if program in columns.COLUMNS else None)
    options = _options(arguments, _SWITCHES[program])
    if program == "sacct":
        source = "jobcomp" if options.keys() & {"c", "completion"} else "sacct"
        asked = options.get("j") or options.get("jobs") or options.get("job") or ""
        return Command(
            source, _sacct_layout(source, options), asked_job=asked if asked.replace("_", "").isdecimal() else None
        )
    return Command(program, _queue_layout(program, options))


def job_of_file(path: str) -> str | None:
    """The job that an output file's name gives."""
    name = path.rpartition("/")[2]
    fields = next((found for form in lines.OUTPUT_NAMES for found in form.find_all(name)), {})
    return fields["job"] + fields.get("task", "") if "job" in fields else None


def column_names(text: str) -> list[str]:
    """The names in a list such as `JobID%20,State`."""
    return [found["name"] for found in lines.COLUMN_NAME.find_all(text)]


def _options(arguments: list[str], switches: str) -> dict[str, str]:
    options = {}
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if word.startswith("--"):
            name, _, value = word[2:].partition("=")
            options[name] = value or following
        elif word.startswith("-"):
            rest = word[1:].lstrip(switches)
            options |= dict.fromkeys(word[1 : len(word) - len(rest)], "")
            options[rest[:1]] = rest[1:] or following
    return options


def _sacct_layout(source: str, options: dict[str, str]) -> Layout | None:
    names = column_names(options.get("o") or options.get("format") or options.get("fields") or "")
    layout = named_layout(names, source, is_given=True)
    return layout and replace(layout, separator=options.get("delimiter") or None)


def _queue_layout(program: str, options: dict[str, str]) -> Layout | None:
    if codes := lines.FORMAT_CODE.find_all(options.get("o") or options.get("format") or ""):
        known = columns.FORMAT_CODES[program]
        layout = named_layout([known.get(code["code"], "") for code in codes], program, is_given=True)
        return layout and replace(layout, separator=codes[0].get("after", "").strip() or None)
    names = column_names(options.get("O") or options.get("Format") or "")
    return named_layout(SINFO_REASONS if "R" in options and not names else names, program, is_given=True)
