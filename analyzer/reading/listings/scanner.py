"""Walks through a file's lines and finds which of them are prompts, tables and records."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from datetime import datetime

import polars as pl

from analyzer.errors import InputError
from analyzer.reading.listings.batch import Reading
from analyzer.reading.listings.blocks import Record, read_block
from analyzer.reading.listings.commands import Command, column_names, job_of_file, read_command
from analyzer.reading.listings.defaults import default_layout
from analyzer.reading.listings.documents import read_document
from analyzer.reading.listings.fitting import fit_row
from analyzer.reading.listings.layout import Layout, header_layout, named_layout, place_columns
from analyzer.reading.listings.settings import Setting, read_settings
from analyzer.reading.listings.times import wall_time
from grammars.listings import clues, documents, lines, settings, times

_SAMPLE_ROWS = 50
_MOST_OUTPUT_LINES = 2000  # Bacalhau keeps 2 KB of each stream
_OPENERS = (
    lines.PROMPT,
    lines.BARE_COMMAND,
    lines.EMPTY_PROMPT,
    lines.FILE_HEADER,
    lines.GREP_LINE,
    lines.FENCE,
    lines.BLOCK_START,
    settings.START,
    times.DATE_LINE,
    documents.JSON_START,
    documents.YAML_START,
    documents.DESCRIBE_START,
)


@dataclass(frozen=True)
class Context:
    """What holds for the lines from here on."""

    seen: datetime
    part: int = 0
    command: Command = field(default_factory=Command)
    layout: Layout | None = None


@dataclass
class Scan:
    """What one chunk of lines holds. Sections are the lines that are still to be read, as tables or as other text."""

    sections: list[tuple[int, int, Context]] = field(default_factory=list)
    records: list[tuple[int, datetime, Record]] = field(default_factory=list)
    settings: list[tuple[int, datetime, Setting]] = field(default_factory=list)
    outputs: list[tuple[int, int, str | None, str | None, str]] = field(default_factory=list)  # as leftovers


class Scanner:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.context = Context(reading.options.modified)
        self.has_prompt = False
        self._prompt_line = ""
        self._lines: list[str] = []
        self._first_line_no = 1
        self._scan = Scan()
        self._bare_rows: list[int] | None = None

    def scan(self, text_lines: list[str], texts: pl.Series, first_line_no: int) -> Scan:
        self._lines, self._first_line_no, self._scan = text_lines, first_line_no, Scan()
        self._bare_rows, done = None, 0
        for at in find_openers(texts):
            if at >= done and (opened := self._open(at)):
                self._close(done, at, texts)
                self.context, done = opened
        self._close(done, len(text_lines), texts)
        return self._scan

    def _open(self, at: int) -> tuple[Context, int] | None:
        """The context after this line, and where what it opens stops; None for an ordinary line."""
        line, context = self._lines[at], self.context
        closed = replace(context, layout=None) if context.layout else context
        if lines.BLOCK_START.fits(line) and (block := read_block(self._lines, at)):
            self._scan.records.append((self._first_line_no + at, context.seen, block[0]))
            return closed, block[1]
        if shown_settings := read_settings(self._lines, at):
            self.reading.sources.add("scontrol")
            self._scan.settings += [(self._first_line_no + at, context.seen, each) for each in shown_settings[0]]
            return closed, shown_settings[1]
        if document := read_document(self._lines, at):
            return self._add_document(closed, *document), document[1]
        if documents.BACALHAU_HEAD.regex.match("\n".join(self._lines[at : at + 3])):
            self.reading.sources.add("bacalhau")
            self.reading.report("Bacalhau descriptions that are cut off or damaged", 1, self._first_line_no + at)
        if (prompt := self._prompt(line)) is not None:
            self._prompt_line, typed = line, prompt.get("command", "")
            return Context(context.seen, context.part + 1, read_command(typed)), self._after_complaints(at + 1, typed)
        if shown := self._open_file(at):
            return shown
        if lines.FENCE.fits(line):
            return closed, at + 1
        if dated := times.DATE_LINE.parse(line):
            parts = times.TIME.parse(dated["time"])
            return replace(context, seen=(parts and wall_time(parts, self.reading)) or context.seen), at + 1
        below = next((row for row in self._lines[at + 1 : at + 3] if row.strip()), "")
        ruler = below if lines.RULER.fits(below) else None
        if layout := header_layout(line, ruler, context.command.source or self.reading.options.kind):
            self.reading.sources |= {layout.source} if "id" in layout.fields else set()
            return replace(context, layout=layout), at + 1
        return None

    def _after_complaints(self, at: int, typed: str) -> int:
        """A typo, or a file that could not be shown, is no job's output."""
        while at < len(self._lines) and (said := lines.OWN_COMPLAINT.parse(self._lines[at])):
            if [said["program"]] != typed.removeprefix("sudo ").split()[:1]:
                break
            at += 1
        return at

    def _open_file(self, at: int) -> tuple[Context, int] | None:
        """Each file that tail, head or grep names is a part of its own."""
        context, header = self.context, lines.FILE_HEADER.parse(self._lines[at])
        named = header or lines.GREP_LINE.parse(self._lines[at])
        if not named or named["path"] == context.command.shown_path:
            return None
        job = job_of_file(named["path"])
        # Elsewhere, `run_1234.log: No such file` is a message about a file.
        is_plain = job and not context.command.shown_job and not named.get("text", "").startswith(" ")
        if not (context.command.shows_several or is_plain):
            return None
        self.has_prompt = True
        command = Command(shown_job=job, shows_several=True, shown_path=named["path"])
        return Context(context.seen, context.part + 1, command), at + bool(header)

    def _add_document(self, context: Context, found: list[tuple[int, Record]], stop: int) -> Context:
        """What each execution printed is a part of its own."""
        part = context.part
        for at, record in found:
            self._scan.records.append((self._first_line_no + at, context.seen, record))
            part += bool(record.output)
            owner = record.cells.get("short_id"), record.cells.get("attempt")
            for text in record.output.splitlines()[-_MOST_OUTPUT_LINES:]:
                written = (
                    row
                    for row in range(at, min(stop, at + _MOST_OUTPUT_LINES))
                    if text.strip()[:30] in self._lines[row]
                )
                self._scan.outputs.append((self._first_line_no + next(written, at), part, *owner, text))
        return replace(context, part=part + (part > context.part))

    def _prompt(self, line: str) -> dict[str, str] | None:
        layout = self.context.layout
        if (prompt := lines.PROMPT.parse(line)) is not None:
            self.has_prompt = True
            return prompt
        # Programs print a lone `#` too, so it is a prompt only if the last prompt began the same way.
        if lines.EMPTY_PROMPT.fits(line) and self._prompt_line.startswith(f"{line.rstrip()} "):
            return {}
        # A job's own script can be inside a cell of the table.
        return None if layout and layout.may_hold_script else lines.BARE_COMMAND.parse(line)

    def _close(self, start: int, stop: int, texts: pl.Series) -> None:
        if start == stop:
            return
        if self.context.layout is None and (found := self._headerless(start, stop, texts)):
            self._scan.sections.append((start, found[0], self.context))
            start, self.context = found[0], replace(self.context, layout=found[1])
        self._scan.sections.append((start, stop, self.context))

    def _headerless(self, start: int, stop: int, texts: pl.Series) -> tuple[int, Layout] | None:
        """Where a table with no header starts among these lines, and its layout."""
        written = [at for at in range(start, min(stop, start + _SAMPLE_ROWS)) if self._lines[at].strip()]
        if not written:
            return None
        if self._bare_rows is None:
            self._bare_rows = texts.str.contains(lines.BARE_ROW.whole).arg_true().to_list()
        first = bisect_left(self._bare_rows, start)
        bare = [at for at in self._bare_rows[first : first + _SAMPLE_ROWS] if at < stop]
        options = self.reading.options
        given = self.context.command.layout or self._given_layout()
        rows = [self._lines[at] for at in bare or written]
        if given:
            layout = place_columns(given, rows)
            if 2 * sum(fit_row(layout, row) is not None for row in rows) >= len(rows) or self.context.command.layout:
                return start, layout
        elif bare and (default := default_layout(rows)):
            return bare[0], default
        is_dump = 2 * len(bare) > len(written) and self.context.part == 0 and not self._scan.records and start == 0
        if self._first_line_no == 1 and (
            is_dump or (start == 0 and stop == len(texts) and options.kind in ("sacct", "squeue"))
        ):
            what = "does not fit the columns given" if given else "has no header and not the default columns"
            raise InputError(
                f"line {(bare or written)[0] + 1} {what}; name them in order, as in --columns JobID,State,ExitCode"
            )
        if bare and self.context.command.source:
            self.reading.report("rows with no header, which need --columns", len(bare), self._first_line_no + bare[0])
        return None

    def _given_layout(self) -> Layout | None:
        options = self.reading.options
        if not options.columns:
            return None
        names = column_names(",".join(options.columns))
        layout = named_layout(names, options.kind or "sacct", is_given=True)
        if layout is None:
            raise InputError("--columns must be sacct's or squeue's column names, with JobID or State among them")
        return layout


def find_openers(texts: pl.Series) -> list[int]:
    """The lines that may open or close something, which alone are looked at one by one."""
    opens = texts.str.contains("|".join(form.shape for form in _OPENERS))
    unnumbered = (~texts.str.contains(lines.NUMBER_IN_ROW.compiled.pattern)).arg_true()
    headers = unnumbered.filter(
        texts.gather(unnumbered).str.contains_any(list(clues.HEADER_WORDS), ascii_case_insensitive=True)
    )
    return sorted({*opens.arg_true(), *headers})
