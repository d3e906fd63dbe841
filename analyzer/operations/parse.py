"""One file's lines through pyparsing itself, where an ingest runs the same rules in Polars."""

import json
from collections.abc import Iterator
from datetime import datetime

import polars as pl

from analyzer.errors import InputError, SwhyError
from analyzer.reading.catalogue import opened
from analyzer.reading.discovery import Discovery
from analyzer.reading.logs import COLOUR, LONGEST_MESSAGE
from analyzer.reading.messages import split_messages
from analyzer.reading.options import LOG_KINDS, ReadOptions
from analyzer.reading.output_matching import match_output
from analyzer.reading.sniffing import HEAD_CHARACTERS, Head, sniff
from analyzer.reading.text import line_frame, read_chunks
from analyzer.site import site_rules
from analyzer.temporary import private_folder
from grammars import daemons, frames, output
from grammars.rule import first_match

COLUMNS = ("line_no", "rule", "job_id", "step", "node", "fields", "message")
_Row = tuple[int, str | None, str | None, str | None, str | None, dict[str, str] | None, str]


def parse_file(path: str, options: ReadOptions) -> Iterator[_Row]:
    with private_folder() as spool:
        discovery = Discovery(spool)
        found = list(discovery.find([path]))
        if discovery.problems or len(found) != 1 or not found[0].is_named:
            raise SwhyError(discovery.problems[0] if discovery.problems else f"{path} is not a file")
        try:
            with opened(found[0], options) as stream:
                head = stream.read(HEAD_CHARACTERS)
            kind = sniff(Head(found[0], head), options, "UTC", datetime.now()).kind or "job_output"
            if kind not in (*LOG_KINDS, "job_output", "transcript"):
                raise InputError(f"is read as {kind}, by columns and not by rules; ingest it and look with swhy sql")
            with opened(found[0], options, keep_returns=kind == "job_output") as stream:
                for chunk in read_chunks(stream, 0):
                    yield from _parse_lines(line_frame([chunk]), kind)
        except InputError as error:
            raise SwhyError(f"{path}: {error}") from error


def _parse_lines(lines: pl.DataFrame, kind: str) -> Iterator[_Row]:
    output_rows = {} if kind in LOG_KINDS else _parse_output(lines)
    texts = lines["text"].str.head(LONGEST_MESSAGE).str.replace_all(COLOUR, "")
    for line_no, text in zip(lines["line_no"], texts, strict=True):
        row = _parse_log_line(line_no, text) if kind != "job_output" else None
        if row is None or (kind == "transcript" and row[1] is None):
            row = output_rows.get(line_no) or _row(line_no, None, {}, "")
        yield row


def _parse_output(lines: pl.DataFrame) -> dict[int, _Row]:
    """Carriage returns split a line of output into several messages; the last that matches stands for it."""
    rules = [*site_rules(), *output.RULES]

    def with_pyparsing(messages: pl.Series) -> pl.DataFrame:
        found = (first_match(rules, message) for message in messages)
        rows = [(match[0].name, json.dumps(match[1])) if match else (None, None) for match in found]
        return pl.DataFrame(rows, {"rule": pl.String, "fields": pl.String}, orient="row")

    messages = split_messages(lines.with_columns(part=0))
    matches = messages.select("line_no", "message").hstack(match_output(messages, rules, matcher=with_pyparsing))
    rows: dict[int, _Row] = {}
    for line_no, message, rule, fields in matches.iter_rows():
        if rule or line_no not in rows or not rows[line_no][1]:
            rows[line_no] = _row(line_no, rule, json.loads(fields or "{}"), message)
    return rows


def _parse_log_line(line_no: int, text: str) -> _Row:
    frame, message = frames.ANY_FRAME.split(text)
    inherited = {"job": frame.get("prefix_job"), "step": frame.get("prefix_step"), "hosts": frame.get("host")}
    inherited |= {"stamp": frame.get("stamp") or frame.get("outer_stamp"), "level": frame.get("level")}
    rule, fields = first_match(daemons.RULES, message) or (None, {})
    known = {name: value for name, value in inherited.items() if value}
    return _row(line_no, rule.name if rule else None, known | fields, message)


def _row(line_no: int, rule: str | None, fields: dict[str, str], message: str) -> _Row:
    job_id = fields.pop("job", "") + fields.pop("task", "") or None
    step, node = fields.pop("step", None), fields.pop("hosts", None)
    return line_no, rule, job_id, step, node, fields or None, message
