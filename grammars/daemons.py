"""The rules for every daemon's log, in the order in which they are tried, and who writes the lines of each."""

from pkgutil import resolve_name
from typing import Any

from grammars import kernel
from grammars.meaning import JobEvent, NodeEvent
from grammars.rule import Rule
from grammars.schedulers import SCHEDULERS

_STATUSES = (JobEvent.EXIT_STATUS, JobEvent.SIGNAL_STATUS, JobEvent.WAIT_STATUS)
# Slurm's rules match anywhere in a message, also in another scheduler's free text, so they come after the others'.
_GROUPS: list[tuple[str | None, str | None, list[Rule]]] = [
    *(
        (each.name, source, rules)
        for each in SCHEDULERS[::-1]
        if each.log_rules
        for source, rules in resolve_name(each.log_rules)
    ),
    (None, "kernel", kernel.RULES),
]
RULES = [rule for _, _, rules in _GROUPS for rule in rules]
SOURCE_OF_RULE = {rule.name: source for _, source, rules in _GROUPS if source for rule in rules}


def traits() -> dict[str, dict[str, Any]]:
    """For each rule of a scheduler or the kernel, the columns of `knowledge.rules` that it does not state itself."""
    printed = [(each.name, None, resolve_name(each.output_rules)) for each in SCHEDULERS]
    return {
        rule.name: {
            "scheduler": scheduler,
            "source": source,
            "is_status": rule.means in _STATUSES,
            "is_node_event": isinstance(rule.means, NodeEvent),
        }
        for scheduler, source, rules in (*_GROUPS, *printed)
        for rule in rules
    }
