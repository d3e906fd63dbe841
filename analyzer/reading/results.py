"""Reads results files: the rows of `llm-inference`, and the batch form of vLLM and OpenAI."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from analyzer.reading import precompiled
from analyzer.reading.matching import match_rules
from analyzer.reading.redaction import redact, remove_user_text
from analyzer.reading.text import Chunk

ERROR_CHARACTERS = 400
PROBLEMS_NAMED = 3

_GOOD_STATUSES = {"ok", "success", "succeeded", "completed", "done"}
_SCHEMA = pl.Schema(
    {"line_no": pl.Int64, "request_id": pl.String, "http_code": pl.Int32, "failed": pl.Boolean, "error": pl.String}
)
Row = dict[str, Any]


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
    for line in head.lstrip("\ufeff \r\n").split("\n", 3)[:3]:
        if (row := parse_row(line)) is not None:
            if _is_result(row):
                return True
        elif line.startswith("{") and ('"http_code"' in line or ('"custom_id"' in line and '"response"' in line)):
            return True
    return False


def parse_row(line: str | bytes) -> Row | None:
    """The JSON object on a line, or None."""
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def request_id(row: Row) -> str | None:
    """What ties a result to its request, in either file."""
    value = next((row[key] for key in ("custom_id", "id", "request_id") if row.get(key) is not None), None)
    return None if value is None else _text(value)


def read_results(chunks: Iterable[Chunk]) -> Iterator[ResultsBatch]:
    unread = 0
    for chunk in chunks:
        lines = chunk.text.removesuffix("\n").split("\n")
        rows: list[tuple[object, ...]] = []
        problems = []
        for line_no, line in enumerate(lines, chunk.first_line_no):
            if not (line := line.strip("\ufeff\0 \t\r")):
                continue
            if (row := parse_row(line)) is not None and _is_result(row):
                rows.append((line_no, request_id(row), *_read_answer(row)))
                continue
            rows.append((line_no, None, None, None, None))
            unread += 1
            if not chunk.text.endswith("\n") and line_no == chunk.first_line_no + len(lines) - 1:
                problems.append(f"the last line, {line_no}, is cut off; the rest is kept")
            elif unread <= PROBLEMS_NAMED:
                problems.append(f"line {line_no} is not a whole result")
        requests = _classify(pl.DataFrame(rows, schema=_SCHEMA, orient="row"), chunk.file_id)
        yield ResultsBatch(requests, len(lines), requests["failed"].count(), problems)


def _classify(requests: pl.DataFrame, file_id: int) -> pl.DataFrame:
    requests = requests.with_columns(error=redact(remove_user_text(pl.col("error"))))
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
    text = str(value)
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 3 else None


def _text(value: object) -> str:
    # JSON can spell half of a surrogate pair, which no text column holds.
    return str(value).encode(errors="replace").decode()
