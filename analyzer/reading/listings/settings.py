"""Records of limits, partitions, reservations and node sizes, as one row for each setting."""

from collections.abc import Sequence
from typing import NamedTuple

from grammars.listings import settings, values


class Setting(NamedTuple):
    scope: str
    name: str
    holder: str | None
    key: str
    value: str


def read_settings(text_lines: Sequence[str], start: int) -> tuple[list[Setting], int] | None:
    """The settings of the record that starts at this line, and where it stops."""
    if not (named := settings.START.parse(text_lines[start])):
        return None
    holder = named.pop("holder", None)
    ((scope, name),) = named.items()
    margin = _indent(text_lines[start])
    below = range(start + 1, len(text_lines))
    stop = next((at for at in below if _indent(text_lines[at]) <= margin), len(text_lines))
    found = []
    # On one line, a QOS runs its users together. Their use is left out then, not given to the QOS as a whole.
    for line in (text_lines[start].partition(" Account Limits")[0], *text_lines[start + 1 : stop]):
        if scope == "qos" and (heading := settings.HOLDER.parse(line[margin:])):
            holder = heading["holder"]
        found += [
            Setting(scope, name, holder, pair["key"], pair["value"])
            for pair in settings.SETTING.find_all(line)
            if settings.KEPT[scope].fits(pair["key"]) and pair["value"] not in values.BLANKS
        ]
    return found, stop


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
