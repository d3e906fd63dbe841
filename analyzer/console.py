"""A user's own SQL: one query, or a prompt. The database is open only while a query runs."""

import os
import signal
import sys
from contextlib import suppress
from itertools import chain
from pathlib import Path

import duckdb

import queries
from analyzer import database, interruption
from analyzer.engine import Connection
from analyzer.errors import SwhyError, UsageError
from analyzer.output import print_rows, warn
from reports.rows import RowFormat, write_rows

_HELP = """End a query with ; and leave with Ctrl-D or .quit
.tables          the tables, and what one row of each is
.describe TABLE  a table's columns"""
_BEFORE_A_QUERY = {"explain", "analyze", "("}
_QUERY_WORDS = {
    "select",
    "from",
    "with",
    "values",
    "table",
    "pivot",
    "unpivot",
    "describe",
    "desc",
    "summarize",
    "show",
}
_BATCH_ROWS = 2048
_HISTORY_LINES = 1000


def answer(path: Path, text: str, format: RowFormat) -> None:
    """Prints the rows of each query in the text, or answers a dot command."""
    text = text.removeprefix("\ufeff").strip()
    with database.reading(path) as db:
        # A name that is no table must not be looked up among this program's variables.
        db.execute("set python_enable_replacements = false")
        try:
            if text.startswith("."):
                _answer_command(db, text, format)
            else:
                _answer_queries(db, text, format)
        except duckdb.OutOfMemoryException:
            raise
        except duckdb.Error as error:
            raise SwhyError(str(error)) from error


def _answer_command(db: Connection, text: str, format: RowFormat) -> None:
    match text.rstrip(";").split():
        case [".tables"]:
            print_rows(db.sql(queries.sql("catalog/tables")), format)
        case [".describe" | ".schema", name]:
            columns = db.sql(queries.sql("catalog/columns"), params={"name": name})
            if not columns.fetchall():
                raise SwhyError(f"there is no table {name}; .tables lists them")
            print_rows(columns, format)
        case _:
            raise UsageError(f"unknown command {text}\n{_HELP}")


def _answer_queries(db: Connection, text: str, format: RowFormat) -> None:
    statements = db.extract_statements(text)
    if not statements:
        raise UsageError("no query was given; try: swhy sql .tables")
    if not all(_only_reads(statement.query) for statement in statements):
        raise SwhyError("swhy sql is read-only and runs only queries; to keep rows, use --format csv > FILE")
    for statement in statements:
        if format == RowFormat.parquet:
            print_rows(db.sql(statement.query), format)
        else:
            # Unlike a relation, this streams: the rows are never all in memory.
            columns = [column[0] for column in db.execute(statement.query).description]
            write_rows(sys.stdout, columns, chain.from_iterable(iter(lambda: db.fetchmany(_BATCH_ROWS), [])), format)


def _only_reads(query: str) -> bool:
    """The database is attached read-only, but COPY, ATTACH or EXPLAIN ANALYZE COPY could still write over its file."""
    return next((word for word in _words(query) if word not in _BEFORE_A_QUERY), "") in _QUERY_WORDS


def _words(text: str) -> list[str]:
    """DuckDB's tokens in lower case, without comments."""
    encoded, tokens = text.encode(), duckdb.tokenize(text)
    ends = [*(start for start, _ in tokens), len(encoded)][1:]
    return [
        encoded[start:end].decode().strip().lower()
        for (start, kind), end in zip(tokens, ends, strict=True)
        if kind != duckdb.token_type.comment
    ]


def prompt(path: Path, format: RowFormat) -> None:
    import readline

    with database.reading(path):
        print(_HELP)
    history = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "swhy/sql_history")
    readline.set_history_length(_HISTORY_LINES)
    with suppress(OSError):  # the prompt works without a home folder
        history.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        readline.read_history_file(history)
    try:
        _converse(path, format)
    finally:
        with suppress(OSError):
            readline.write_history_file(history)


def _converse(path: Path, format: RowFormat) -> None:
    while True:
        try:
            text = _read_query()
            if text.rstrip(";") in (".quit", ".exit"):
                return
            if text == ".help":
                print(_HELP)
            else:
                answer(path, text, format)
        except EOFError:
            print()
            return
        except interruption.Stopped as stopped:
            if stopped.number != signal.SIGINT:
                raise
            interruption.carry_on()
            print()
        except SwhyError as error:
            warn(*str(error).split("\n"))


def _read_query() -> str:
    text = ""
    while not (text.startswith(".") or _words(text)[-1:] == [";"]):
        text = f"{text}\n{input('  ... ' if text else 'swhy> ')}".lstrip()
    return text.strip()
