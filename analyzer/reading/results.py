"""Reads results files: the rows of `llm-inference`, and the batch form of vLLM and OpenAI."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import polars as pl

from analyzer.errors import InputError
from analyzer.reading import precompiled
from analyzer.reading.matching import match_rules
from analyzer.reading.redaction import redact_records, remove_user_text
from analyzer.reading.text import Chunk, opens_array

ERROR_CHARACTERS = 400
PROBLEMS_NAMED = 3
_ITEMS_AT_ONCE = 100_000
_STATUS_CODE = re.compile(r"\s*([0-9]{1,3})(?:[.,]0*)?\s*")

_GOOD_STATUSES = {"ok", "success", "succeeded", "completed", "done"}
_SCHEMA = pl.Schema(
    {"line_no": pl.Int64, "request_id": pl.String, "http_code": pl.Int32, "failed": pl.Boolean, "error": pl.String}
)
Row = dict[str, Any]


class _Request(NamedTuple):
    line_no: int
    request_id: str | None = None
    http_code: int | None = None
    failed: bool | None = None  # None: the line is cut off or is no result
    error: str | None = None


@dataclass(frozen=True)
class ResultsBatch:
    requests: pl.DataFrame  # the columns of facts.requests
    lines: int
    recognised: int
    problems: list[str]


def is_results(head: str) -> bool:
    """Whether a file that starts so holds results. Its first row may be longer than `head`."""
    if '"http_code"' not in head and '"custom_id"' not in head and '"status"' not in head:
        return False
    if opens_array(head):
        try:
            return _is_result(json.JSONDecoder().raw_decode(head, head.index("{"))[0])
        except (ValueError, RecursionError):
            return _has_result_keys(head)
    for line in head.lstrip("\ufeff \r\n").split("\n", 3)[:3]:
        if (row := parse_row(line)) is not None:
            if _is_result(row):
                return True
        elif line.startswith("{") and _has_result_keys(line):
            return True
    return False


def _has_result_keys(cut_row: str) -> bool:
    return '"http_code"' in cut_row or ('"custom_id"' in cut_row and '"response"' in cut_row)


def parse_row(line: str | bytes) -> Row | None:
    """The JSON object on a line, or None."""
    try:
        return _as_row(json.loads(line))
    except (ValueError, RecursionError):
        return None


def _as_row(parsed: object) -> Row | None:
    """pandas writes NaN for a missing value, and 500.0 for 500 in any column that has one."""
    if not isinstance(parsed, dict):
        return None
    floats = {key: value for key, value in parsed.items() if isinstance(value, float)}
    return parsed | {key: int(n) if n.is_integer() else None if math.isnan(n) else n for key, n in floats.items()}


def request_id(row: Row) -> str | None:
    """What ties a result to its request, in either file."""
    value = next((row[key] for key in ("custom_id", "id", "request_id") if row.get(key) not in (None, "")), None)
    return None if value is None else _text(value)


def read_results(chunks: Iterable[Chunk]) -> Iterator[ResultsBatch]:
    chunks = iter(chunks)
    if first := next(chunks, None):
        read = _read_array if opens_array(first.text) else _read_lines
        yield from read(chain([first], chunks), first.file_id)


def _read_lines(chunks: Iterable[Chunk], file_id: int) -> Iterator[ResultsBatch]:
    unread = 0
    for chunk in chunks:
        lines = chunk.text.removesuffix("\n").split("\n")
        rows = []
        problems = []
        for line_no, line in enumerate(lines, chunk.first_line_no):
            if not (line := line.strip("\ufeff\0 \t\r")):
                continue
            rows.append(request := _request(line_no, parse_row(line)))
            if request.failed is not None:
                continue
            unread += 1
            if not chunk.text.endswith("\n") and line_no == chunk.first_line_no + len(lines) - 1:
                problems.append(f"the last line, {line_no}, is cut off; the rest is kept")
            elif unread <= PROBLEMS_NAMED:
                problems.append(f"line {line_no} is not a whole result")
        yield _batch(rows, file_id, len(lines), problems)


def _read_array(chunks: Iterable[Chunk], file_id: int) -> Iterator[ResultsBatch]:
    """Each item counts as a line. Where items share a line they are numbered on from it, which keeps their order."""
    # Importing the readers of listings builds their grammars.
    from analyzer.reading.listings.json_stream import BrokenJsonError, JsonStream

    rows: list[_Request] = []
    problems: list[str] = []
    line_no = unread = 0
    try:
        for number, (start, item) in enumerate(JsonStream(c.text.lstrip("\ufeff") for c in chunks).array_items(), 1):
            line_no = max(start, line_no + 1)
            rows.append(request := _request(line_no, _as_row(item)))
            if request.failed is None and (unread := unread + 1) <= PROBLEMS_NAMED:
                problems.append(f"item {number} is not a result")
            if len(rows) == _ITEMS_AT_ONCE:
                yield _batch(rows, file_id, len(rows), problems)
                rows, problems = [], []
    except BrokenJsonError as error:
        rows.append(_Request(line_no + 1))
        problems.append(f"the array is cut off or broken in line {error.line_no}; the results before that are kept")
    yield _batch(rows, file_id, len(rows), problems)


def _request(line_no: int, row: Row | None) -> _Request:
    if row is None or not _is_result(row):
        return _Request(line_no)
    if all(isinstance(column, dict) for column in row.values()):
        raise InputError('holds the results column by column; save them with to_json(orient="records", lines=True)')
    return _Request(line_no, request_id(row), *_read_answer(row))


def _batch(rows: list[_Request], file_id: int, lines: int, problems: list[str]) -> ResultsBatch:
    requests = _classify(pl.DataFrame(rows, schema=_SCHEMA, orient="row"), file_id)
    return ResultsBatch(requests, lines, requests["failed"].count(), problems)


def _classify(requests: pl.DataFrame, file_id: int) -> pl.DataFrame:
    requests = redact_records(requests.with_columns(remove_user_text(pl.col("error"))))
    return requests.with_columns(
        pl.col("error").str.head(ERROR_CHARACTERS),
        file_id=pl.lit(file_id, pl.Int32),
        rule=match_rules(requests["error"].fill_null(""), precompiled.rules("output.refusals.RULES"))["rule"],
    )


def _is_result(row: Row) -> bool:
    if "custom_id" in row and ("response" in row or "error" in row):
        return True
    if "http_code" in row:
        return "id" in row or "status" in row
    # Only the failed rows of llm-inference are documented, so a good one may lack http_code.
    return "id" in row and _text(row.get("status")).lower() in {"ok", "success", "error"}


def _read_answer(row: Row) -> tuple[int | None, bool, str | None]:
    """The HTTP status, whether the request failed, and why."""
    response, error = row.get("response"), row.get("error")
    code = _status_code(row.get("http_code"))
    if isinstance(response, dict) and "status_code" in response:
        code, body = _status_code(response["status_code"]), response.get("body")
        if isinstance(body, dict) and (body.get("error") or body.get("object") == "error"):
            error = error or body
    status = _text(row.get("status") or "").lower()
    is_bad_code = code is not None and not 200 <= code < 300
    if not is_bad_code and (status in _GOOD_STATUSES or not (error or status in {"error", "failed"})):
        return code, False, None
    message, inner_code = _read_error(error)
    return inner_code if code is None else code, True, message or None


def _read_error(error: object) -> tuple[str, int | None]:
    """The message and status within an error body, which may be flat, nested, or JSON inside a string."""
    if isinstance(error, str) and error.startswith("{"):
        error = parse_row(error) or error
    if isinstance(error, dict) and error.get("error"):
        error = error["error"]
    if not isinstance(error, dict):
        return _text(error or ""), None
    message, code = _text(error.get("message") or error.get("detail") or ""), error.get("code")
    if (status := _status_code(code)) is None and code:
        message = f"{_text(code)}: {message}"
    return message, status


def _status_code(value: object) -> int | None:
    return int(found[1]) if (found := _STATUS_CODE.fullmatch(str(value))) else None


def _text(value: object) -> str:
    # JSON can spell half of a surrogate pair, which no text column holds.
    return str(value).encode(errors="replace").decode()
