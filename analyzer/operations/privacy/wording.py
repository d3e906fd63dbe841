"""Summaries and advice for a job's owner. They are our sentences, but a log may have filled them with anything."""

import json
import re
from collections.abc import Sequence
from functools import cached_property

from analyzer.store.engine import Connection
from analyzer.store.statements import rows

_LEFT_OUT = "[not shown]"
_FIELD = re.compile(r"\{([a-z_]+)\}")
_HOSTS = r"[\w.,\[\]-]+"
_COUNT = r"[0-9][0-9,]*"
# The fields that tell of nobody else, and the form that each must have.
_SAFE_FIELDS = {
    **dict.fromkeys(("hosts", "node"), _HOSTS),
    **dict.fromkeys(("code", "count", "jobs", "minutes", "nodes", "users"), _COUNT),
    "signal": r"SIG[A-Z0-9]+",
    "state": r"[A-Z_]+",
    "step": r"[0-9]+|batch|extern|interactive",
    "subject": rf"Its script|Step [0-9]+|A task(?: on {_HOSTS})?",
}
_TIME = r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:]{8}"
# A template with fewer letters of its own, such as "{message}.", would match any text.
_LEAST_WORDING = 10


class OwnWording:
    """What the owners of some jobs may read."""

    def __init__(self, db: Connection, job_keys: Sequence[str]) -> None:
        self._db = db
        own = rows(db, "privacy/own_findings", job_keys=json.dumps(list(job_keys)))
        self._own_lines = {(row["job_key"], row["file_id"], row["line_no"]) for row in own}
        self._own_summaries = {(row["job_key"], row["summary"]) for row in own}
        self._rebuilt: dict[str, str | None] = {}

    def is_own_line(self, job_key: str, file_id: int | None, line_no: int | None) -> bool:
        return (job_key, file_id, line_no) in self._own_lines

    def summary(self, job_key: str, cause: str, summary: str | None) -> str:
        """Of a job or a finding. Where none of it is known to be safe, the meaning of its cause."""
        if summary and (job_key, summary) in self._own_summaries:
            return summary
        return (summary and self.sentence(summary)) or self._meanings[cause]

    def sentence(self, text: str) -> str | None:
        """Written anew from the template that made it, with only the safe fields. None if it is not ours."""
        if text not in self._rebuilt:
            matches = ((template, pattern.fullmatch(text)) for template, pattern in self._templates)
            self._rebuilt[text] = next((_filled(template, found) for template, found in matches if found), None)
        return self._rebuilt[text]

    @cached_property
    def _templates(self) -> list[tuple[str, re.Pattern[str]]]:
        """The one with the most wording of its own comes first."""
        wording = {row["template"]: len(_FIELD.sub("", row["template"])) for row in rows(self._db, "privacy/templates")}
        ordered = sorted(wording, key=lambda template: (-wording[template], template))
        return [(template, _pattern(template)) for template in ordered if wording[template] >= _LEAST_WORDING]

    @cached_property
    def _meanings(self) -> dict[str, str]:
        return dict(self._db.execute("select cause, meaning from causes").fetchall())


def _pattern(template: str) -> re.Pattern[str]:
    """One group for each field, which holds the value only if that is safe."""
    parts = _FIELD.split(template)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = (f"(?:({_SAFE_FIELDS.get(field, _TIME)})|.*)" for field in parts[1::2])
    return re.compile("".join(parts), re.DOTALL)


def _filled(template: str, found: re.Match[str]) -> str:
    values = iter(found.groups(_LEFT_OUT))
    return _FIELD.sub(lambda _: next(values), template)
