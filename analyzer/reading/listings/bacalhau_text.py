"""Bacalhau's `job describe` as it prints without `--output`: fields, then tables whose cells wrap. Times are UTC."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence

from analyzer.reading.listings.bacalhau import Execution, Job, short_node
from grammars.listings import documents

_Section = tuple[str, str | None]
_OUTPUT = "Standard Output"


def read_description(text_lines: Sequence[str]) -> Job:
    sections = _sections(textwrap.dedent("\n".join(text_lines)).split("\n"))
    fields = _fields(sections["", None])
    executions = []
    # The newest is printed first.
    for row in reversed(_table(sections["Executions", None])):
        name = row.get("ID", "")
        history = _table(sections[" History", name])
        errors = [
            event.removeprefix("Error: ") for step in history if (event := step.get("EVENT", "")).startswith("Error")
        ]
        times = [_utc(step.get("TIME")) for step in history] or [None]
        output = "\n".join(sections[":", name]).strip("\n")
        messages: list[str | None] = [*errors[-1:], row.get("COMMENT")]
        executions.append(
            Execution(row.get("STATE", ""), short_node(row.get("NODE ID")), messages, output, None, times[0], times[-1])
        )
    # Output that only one execution has is printed with no name.
    if output := "\n".join(sections[_OUTPUT, None]).strip("\n"):
        ran = [execution for execution in executions if execution.has_run]
        if not ran:
            executions.append(Execution(fields.get("State", "")))
        max(reversed(ran or executions[-1:]), key=lambda execution: execution.state == "Completed").output = output
    times = [_utc(fields.get(key)) for key in ("Created Time", "Modified Time")]
    state = fields.get("State") or "Pending"
    return Job(
        fields.get("ID", ""), state, executions, fields.get("Name"), fields.get("Message") or None, times[0], times[1]
    )


def _sections(text_lines: list[str]) -> dict[_Section, list[str]]:
    sections: dict[_Section, list[str]] = defaultdict(list)
    section: _Section = ("", None)
    for line in text_lines:
        heading = documents.DESCRIBE_SECTION.parse(line.strip())
        # The job's own output may hold any word on a line.
        if heading and (section[0] not in (_OUTPUT, ":") or heading["title"] == ":"):
            section = heading["title"], heading.get("execution")
        else:
            sections[section].append(line)
    return sections


def _fields(text_lines: list[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    key = ""
    for line in filter(None, map(str.strip, text_lines)):
        if found := documents.DESCRIBE_FIELD.parse(line):
            key = found["key"]
            fields.setdefault(key, found.get("value", ""))
        elif key == "Message":
            fields[key] += f"\n{line}"
    return fields


def _table(text_lines: list[str]) -> list[dict[str, str]]:
    """A line whose first cell is blank goes on with the row above. A blank line ends the table."""
    header, *body = "\n".join(text_lines).strip("\n").partition("\n\n")[0].split("\n")
    names = list(documents.DESCRIBE_COLUMN.regex.finditer(header))
    stops = [*(name.start() for name in names[1:]), None]
    rows: list[dict[str, str]] = []
    for line in body if names else ():
        cells = {name[0]: line[name.start() : stop].strip() for name, stop in zip(names, stops, strict=True)}
        if cells[names[0][0]] or not rows:
            rows.append(cells)
        else:
            rows[-1] = {name: _joined(rows[-1][name], more) for name, more in cells.items()}
    return rows


def _joined(text: str, more: str) -> str:
    return text + more if text.endswith("-") else f"{text} {more}".strip()


def _utc(time: str | None) -> str | None:
    return f"{time}Z" if time and time[0].isdigit() and "-" in time else None
