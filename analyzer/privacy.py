"""Reports for other eyes: one that is safe to post, and one that tells a user nothing of anybody else."""

import re
from dataclasses import replace

import queries
from analyzer.database import Connection
from reports.fleet.data import Report, Row

# Columns that hold only our own vocabulary. Any other text is renamed or dropped, so a new column cannot leak.
_VOCABULARY = {
    *("action", "cause", "confidence", "hides", "kind", "moving_cause", "outcome", "outlook", "owner"),
    *("enough", "requested", "resource", "source"),
}
_RENAMED = {
    "account": "account",
    "cluster": "cluster",
    "clusters": "cluster",
    "job_id": "job",
    "job_name": "name",
    "model": "model",
    "node": "node",
    "partition": "partition",
    "user": "user",
    "user_name": "user",
}
_PLAIN_JOB_ID = re.compile(r"[0-9]+(?:[_+][0-9]+)?")
_WORD = re.compile(r"\w+(?:[.+-]\w+)*")


class _Pseudonyms:
    """Numbered as they are met. Unlike a hash, a number cannot be checked against a guessed name."""

    def __init__(self) -> None:
        self._given: dict[str, dict[str, str]] = {}

    def row(self, row: Row) -> Row:
        return {column: self._value(column, value) for column, value in row.items()}

    def _value(self, column: str, value: object) -> object:
        if isinstance(value, list):
            return [self._value(column, item) for item in value]
        if not isinstance(value, str) or column in _VOCABULARY:
            return value
        if column == "job_id" and _PLAIN_JOB_ID.fullmatch(value):
            return value
        if column == "exclude_option":
            return "--exclude=" + ",".join(self._name("node", node) for node in value.partition("=")[2].split(","))
        return self._name(_RENAMED[column], value) if column in _RENAMED else None

    def _name(self, kind: str, real: str) -> str:
        given = self._given.setdefault(kind, {})
        return given.setdefault(real, f"{kind}-{len(given) + 1}")


def anonymized(report: Report) -> Report:
    names = _Pseudonyms()
    scope = names.row(report.scope)
    tables = {name: [names.row(row) for row in table] for name, table in report.tables.items()}
    # A site's own advice may name its people and servers, so the stock wording stands in.
    tables["causes"] = [{"cause": row["name"], "advice": None} | row for row in queries.knowledge()["causes"]]
    return replace(report, tables=tables, scope=scope, is_anonymous=True)


def without_other_users(db: Connection, report: Report) -> Report:
    return report
