"""Looks into parsed JSON or YAML whose shape cannot be relied on."""

from typing import Any


def dig(value: Any, *path: str) -> Any:
    """What lies at the path, in any letter case; None where the path leads nowhere."""
    for key in path:
        if not isinstance(value, dict):
            return None
        value = (
            value[key] if key in value else next((v for k, v in value.items() if str(k).lower() == key.lower()), None)
        )
    return value


def text_at(value: Any, *path: str) -> str | None:
    """A string or number as text. A list gives its first item, and Slurm's wrapped number its content."""
    found = dig(value, *path)
    if isinstance(found, list):
        found = found[0] if found else None
    if isinstance(found, dict):
        found = found.get("number") if found.get("set") and not found.get("infinite") else None
    if isinstance(found, float) and found.is_integer():
        found = int(found)
    # JSON can spell half a surrogate pair, which is not text.
    return str(found).encode(errors="replace").decode() or None if isinstance(found, str | int | float) else None


def number_at(value: Any, *path: str) -> int | None:
    text = text_at(value, *path) or ""
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 22 else None


def objects_at(value: Any, *path: str) -> list[dict[str, Any]]:
    found = dig(value, *path)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []
