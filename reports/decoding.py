"""The readings of an exit status, as text, Markdown or JSON."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field

from reports.text import DocumentFormat, markdown_text, printable

_WIDTH = 79


@dataclass(frozen=True)
class Reading:
    basis: str  # where the value has to come from, to mean this
    headline: str
    meaning: str
    exit_code: int | None = None
    signal: int | None = None
    wait_status: int | None = None
    printed: dict[str, str] = field(default_factory=dict)  # by source


def render_readings(value: str, readings: Sequence[Reading], format: DocumentFormat) -> str:
    if format == DocumentFormat.json:
        return json.dumps({"value": value, "readings": [asdict(reading) for reading in readings]}, indent=2)
    title = f"{value} has one reading" if len(readings) == 1 else f"{value} has {len(readings)} readings"
    return "\n".join((_markdown if format == DocumentFormat.markdown else _text)(title, readings))


def _text(title: str, readings: Sequence[Reading]) -> Iterator[str]:
    yield f"{printable(title)}."
    for number, reading in enumerate(readings, 1):
        yield ""
        yield textwrap.fill(f"{number}. {reading.headline}", _WIDTH, subsequent_indent="   ")
        yield textwrap.fill(
            f"({reading.basis}.) {reading.meaning}", _WIDTH, initial_indent="   ", subsequent_indent="   "
        )
        yield from (f"     {source:<19}{text}" for source, text in reading.printed.items())


def _markdown(title: str, readings: Sequence[Reading]) -> Iterator[str]:
    yield f"# {markdown_text(title)}"
    for reading in readings:
        yield f"\n## {reading.headline}\n\n*{reading.basis}.* {markdown_text(reading.meaning)}"
        if reading.printed:
            yield "\n| Source | Prints |\n| --- | --- |"
            yield from (f"| {markdown_text(source)} | `{text}` |" for source, text in reading.printed.items())
