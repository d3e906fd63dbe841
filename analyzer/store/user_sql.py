"""Holds SQL that a user wrote to reading."""

import duckdb

from analyzer.errors import SwhyError, UsageError
from analyzer.store.engine import Connection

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


def checked_queries(db: Connection, text: str) -> list[str]:
    """The statements of the text, if all of them are queries."""
    # A name that is no table must not be looked up among this program's variables.
    db.execute("set python_enable_replacements = false")
    found = [statement.query for statement in db.extract_statements(text)]
    if not found:
        raise UsageError("no query was given; try: swhy sql .tables")
    if not all(map(_only_reads, found)):
        raise SwhyError("swhy sql is read-only and runs only queries; to keep rows, use --format csv > FILE")
    return found


def _only_reads(query: str) -> bool:
    """The database is attached read-only, but COPY, ATTACH or EXPLAIN ANALYZE COPY could still write over its file."""
    return next((word for word in words(query) if word not in _BEFORE_A_QUERY), "") in _QUERY_WORDS


def words(text: str) -> list[str]:
    """DuckDB's tokens in lower case, without comments."""
    encoded, tokens = text.encode(), duckdb.tokenize(text)
    ends = [*(start for start, _ in tokens), len(encoded)][1:]
    return [
        encoded[start:end].decode().strip().lower()
        for (start, kind), end in zip(tokens, ends, strict=True)
        if kind != duckdb.token_type.comment
    ]
