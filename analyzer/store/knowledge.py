"""The rows of schema `knowledge`: those of queries/knowledge/, and what the grammars' rules mean."""

from typing import Any

import queries
from grammars.meaning import Cause, Confidence, Owner, Standing

_ENUMS = {"cause": Cause, "standing": Standing, "confidence": Confidence, "owner": Owner}


def knowledge_rows() -> dict[str, list[dict[str, Any]]]:
    # Building the grammars takes a while, and a command that only reads needs none.
    from grammars import daemons, output, schedulers
    from grammars.output import refusals

    tables, traits = _checked(queries.knowledge()) | schedulers.knowledge(), daemons.traits()
    rules = {rule.name: rule for rule in (*daemons.RULES, *output.RULES, *refusals.RULES)}
    meanings = [rule.meaning() | traits.get(name, {}) for name, rule in rules.items() if rule.means or name in traits]
    return tables | {"rules": [*tables.get("rules", []), *meanings]}


def _checked(tables: dict[str, list[dict[str, Any]]]) -> dict[str, list[dict[str, Any]]]:
    """A mistyped value would join with nothing in SQL, and the finding would be lost without a word."""
    for table, rows in tables.items():
        for row in rows:
            for column, enum in _ENUMS.items():
                if column in row and row[column] not in list(enum):
                    raise ValueError(f"[{table}.{row['name']}]: {row[column]!r} is not a {enum.__name__}")
    return tables
