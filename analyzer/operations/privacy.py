"""Makes a report anonymous, so that it can be posted, or takes other users out of one user's report."""

import re
from dataclasses import replace

import queries
from analyzer.store.engine import Connection
from analyzer.store.statements import rows
from reports.explanation import Advice, Explanation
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
_JOB_MENTION = re.compile(
    r"(?P<lead>(?:job(?:id)?|stepid|explain|-j|slurm|after[a-z]*)[ =_:-])"
    r"(?P<number>[0-9]{1,18})(?:[_+][0-9]+)?(?:\([0-9]+\))?",
    re.IGNORECASE,
)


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
    return replace(report, tables=tables, scope=scope, explanations={}, is_anonymous=True)


def without_other_users(db: Connection, report: Report) -> Report:
    """The rows are already the user's own, but the text about a job can name others, such as who preempted it."""
    free_text = repr([report.explanations, *report.tables.values()])
    numbers = sorted({int(found["number"]) for found in _JOB_MENTION.finditer(free_text)})
    (outside,) = rows(
        db, "privacy/outsiders", user=report.scope.get("user"), account=report.scope.get("account"), numbers=numbers
    )
    masks = _Masks(
        [name for name in outside["other_names"] if name in free_text], outside["own_names"], outside["other_jobs"]
    )
    return replace(
        report,
        tables={name: [masks.row(row) for row in table] for name, table in report.tables.items()},
        explanations={key: masks.explanation(explanation) for key, explanation in report.explanations.items()},
    )


class _Masks:
    def __init__(self, other_names: list[str], own_names: list[str], other_jobs: list[int]) -> None:
        self._other_names, self._other_jobs = set(other_names), set(other_jobs)
        # Own names are matched too, longest first, so that hiding `ann` does not touch `ann-marie`.
        # A number counts as a uid only after `uid` or `by`.
        names = sorted({*other_names, *own_names}, key=len, reverse=True)
        choices = (
            rf"(?:(?<=uid[ =])|(?<=UID[ =])|(?<=by )){name}" if name.isdigit() else re.escape(name) for name in names
        )
        self._name = re.compile(rf"(?<![^\W_])(?:{'|'.join(choices)})(?![^\W_])")

    def row(self, row: Row) -> Row:
        return row | {column: self._text(row[column]) for column in ("summary", "detail", "reason") if row.get(column)}

    def explanation(self, explanation: Explanation) -> Explanation:
        """Drops each sentence about another user's job, since hiding the id alone would still tell of it."""
        return replace(
            explanation,
            notes=[self._text(note) for note in explanation.notes if self._is_own(note)],
            also=[self._text(note) for note in explanation.also if self._is_own(note)],
            advice=[
                Advice(self._text(advice.text), advice.command and self._text(advice.command))
                for advice in explanation.advice
                if self._is_own(f"{advice.text} {advice.command}")
            ],
            timeline=[
                replace(entry, text=self._text(entry.text), path=self._text(entry.path))
                for entry in explanation.timeline
            ],
        )

    def _is_own(self, text: str) -> bool:
        return not any(int(found["number"]) in self._other_jobs for found in _JOB_MENTION.finditer(text))

    def _text(self, text: str) -> str:
        text = _JOB_MENTION.sub(
            lambda found: f"{found['lead']}[hidden]" if int(found["number"]) in self._other_jobs else found[0], text
        )
        return self._name.sub(lambda found: "[hidden]" if found[0] in self._other_names else found[0], text)
