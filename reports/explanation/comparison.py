"""What differs between two jobs, as text, Markdown or JSON."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any, NamedTuple

from reports.explanation.model import title
from reports.explanation.screen import Screen, Style
from reports.explanation.spelling import format_duration, format_memory
from reports.rows import json_value
from reports.text import DocumentFormat, markdown_text, printable

JobRow = dict[str, Any]

_ASKED: dict[str, tuple[str, Callable[[Any], str]]] = {
    "job_name": ("name", str),
    "memory_bytes": ("memory", format_memory),
    "limit_seconds": ("time limit", format_duration),
    "cpus": ("CPUs", str),
    "gpus": ("GPUs", str),
    "gpu_type": ("GPU type", str),
    "node_count": ("node count", str),
    "partition": ("partition", str),
    "qos": ("QOS", str),
    "account": ("account", str),
    "nodes": ("nodes", str),
    "work_dir": ("folder", str),
    "submit_line": ("submit line", str),
}
_USED: dict[str, tuple[str, Callable[[Any], str]]] = {
    "elapsed_seconds": ("ran for", format_duration),
    "max_rss_bytes": ("peak memory", format_memory),
}
_LONGEST_LINE = 300


@dataclass(frozen=True)
class Difference:
    what: str
    job: str | None
    other: str | None


@dataclass(frozen=True)
class PrintedLine:
    path: str
    line_no: int
    text: str


class Output(NamedTuple):
    is_found: bool
    is_whole: bool
    versions: dict[str, str]


@dataclass(frozen=True)
class Comparison:
    job: JobRow
    other: JobRow
    differences: list[Difference]
    new_lines: list[PrintedLine]  # the first that only `job` printed
    new_line_count: int
    outputs: list[Output]


def differences(job: JobRow, other: JobRow, output: Output, others_output: Output) -> list[Difference]:
    """Where only one job's output was read, its modules are no difference."""

    def of_columns(columns: dict[str, tuple[str, Callable[[Any], str]]]) -> Iterator[Difference]:
        for column, (what, spelt) in columns.items():
            yield Difference(what, *(None if row[column] is None else spelt(row[column]) for row in (job, other)))

    names = output.versions | others_output.versions if output.is_found and others_output.is_found else {}
    loaded = [Difference(name, output.versions.get(name), others_output.versions.get(name)) for name in names]
    used = [each for each in of_columns(_USED) if each.job and each.other]
    return [each for each in (*of_columns(_ASKED), *loaded, *used) if each.job != each.other]


def render_comparison(comparison: Comparison, format: DocumentFormat, screen: Screen) -> str:
    if format == DocumentFormat.json:
        document = asdict(comparison) | {"notes": list(_notes(comparison))}
        del document["outputs"]
        return json.dumps(document, indent=2, default=json_value)
    return "\n".join(_markdown(comparison) if format == DocumentFormat.markdown else _text(comparison, screen))


def _told(job: JobRow) -> str:
    name = f" ({job['job_name']})" if job["job_name"] else ""
    when = f", ended {job['end_time']:%Y-%m-%d %H:%M}" if job["end_time"] else ""
    return f"Job {job['job_id']}{name}{when}: {title(job['cause'], job['hidden_failure'])}"


def _notes(comparison: Comparison) -> Iterator[str]:
    jobs = (comparison.job, comparison.other)
    if same := [what for column, (what, _) in _ASKED.items() if jobs[0][column] == jobs[1][column] is not None]:
        yield f"The same in both: {', '.join(same)}."
    for job, output in zip(jobs, comparison.outputs, strict=True):
        if not output.is_found:
            yield f"No output of job {job['job_id']} was found, so modules, versions and lines are not compared."
        elif not output.is_whole:
            yield f"Only part of the output of job {job['job_id']} could be read, so some differences may not be real."
    if all(output.is_found for output in comparison.outputs):
        if not any(output.versions for output in comparison.outputs):
            yield "Neither output names a module or a version. `module list` in the script would record them."
        if not comparison.new_lines:
            yield f"Apart from numbers and times, job {jobs[0]['job_id']} printed nothing that the other did not."


def _rows(comparison: Comparison) -> list[list[str]]:
    header = ["", comparison.job["job_id"], comparison.other["job_id"]]
    return [header, *([each.what, each.job or "-", each.other or "-"] for each in comparison.differences)]


def _lines_heading(comparison: Comparison) -> str:
    shown, found = len(comparison.new_lines), comparison.new_line_count
    part = f"; the first {shown} of {found:,}" if found > shown else ""
    return f"Only job {comparison.job['job_id']} printed (numbers and times aside{part})"


def _place(line: PrintedLine) -> str:
    return f"{PurePath(line.path).name}:{line.line_no}"


def _text(comparison: Comparison, screen: Screen) -> Iterator[str]:
    job, other = comparison.job, comparison.other
    yield screen.wrap(_told(job), style=Style.of(job["hidden_failure"] or job["cause"]))
    yield screen.wrap(job["summary"], "  ")
    yield screen.wrap(_told(other), style=Style.of(other["hidden_failure"] or other["cause"]))
    if comparison.differences:
        yield screen.heading("What differs")
        yield from _columns([[*map(printable, row)] for row in _rows(comparison)], screen.width)
    if comparison.new_lines:
        yield screen.heading(printable(_lines_heading(comparison)))
        path = None
        for line in comparison.new_lines:
            if path != (path := line.path):
                yield screen.paint(f"  {printable(line.path)}", Style.QUIET)
            yield screen.wrap(line.text[:_LONGEST_LINE], f"  {line.line_no:>6}  ")
    yield ""
    yield from map(screen.wrap, _notes(comparison))


def _columns(rows: list[list[str]], width: int) -> Iterator[str]:
    """Values that are too long to stand side by side go one above the other."""
    label = max(len(row[0]) for row in rows)
    room = (width - label - 6) // 2
    first = max((len(row[1]) for row in rows if max(map(len, row[1:])) <= room), default=0)
    ids = rows[0][1:]
    for what, *values in rows:
        if max(map(len, values)) <= room:
            yield f"  {what:<{label}}  {values[0]:<{first}}  {values[1]}"
        else:
            for lead, job_id, value in zip((what, ""), ids, values, strict=True):
                yield f"  {lead:<{label}}  {job_id + ':':<{max(map(len, ids)) + 1}} {value}"


def _markdown(comparison: Comparison) -> Iterator[str]:
    job = comparison.job
    yield f"# {markdown_text(_told(job))}\n\n**{markdown_text(job['summary'])}**\n"
    yield markdown_text(_told(comparison.other))
    if comparison.differences:
        header, *rows = (f"| {' | '.join(map(markdown_text, row))} |" for row in _rows(comparison))
        yield from ("\n## What differs\n", header, "| --- | --- | --- |", *rows)
    if comparison.new_lines:
        yield f"\n## {markdown_text(_lines_heading(comparison))}\n"
        yield from (
            f"- {markdown_text(f'{_place(line)}: {line.text[:_LONGEST_LINE]}')}" for line in comparison.new_lines
        )
    yield from (f"\n{markdown_text(note)}" for note in _notes(comparison))
