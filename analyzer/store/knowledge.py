"""The rows of schema `knowledge`: those of queries/knowledge/, and what the grammars' rules mean."""

from typing import Any

import queries


def knowledge_rows() -> dict[str, list[dict[str, Any]]]:
    # Building the grammars takes a while, and a command that only reads needs none.
    from grammars import daemons, output, schedulers
    from grammars.output import refusals

    tables, traits = queries.knowledge() | schedulers.knowledge(), daemons.traits()
    rules = {rule.name: rule for rule in (*daemons.RULES, *output.RULES, *refusals.RULES)}
    meanings = [rule.meaning() | traits.get(name, {}) for name, rule in rules.items() if rule.means or name in traits]
    return tables | {"rules": [*tables.get("rules", []), *meanings]}
