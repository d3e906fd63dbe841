"""The rows of schema `knowledge`: those of queries/knowledge/, and what the grammars' rules mean."""

from typing import Any

import queries


def knowledge_rows() -> dict[str, list[dict[str, Any]]]:
    # Building the grammars takes a while, and a command that only reads needs none.
    from grammars import daemons, output
    from grammars.output import refusals

    tables = queries.knowledge()
    rules = {rule.name: rule for rule in (*daemons.RULES, *output.RULES, *refusals.RULES)}
    meanings = [rule.meaning() for rule in rules.values() if rule.means]
    return tables | {"rules": [*tables.get("rules", []), *meanings]}
