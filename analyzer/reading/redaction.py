"""Takes keys, tokens, prompts and answers out of text before it is matched or stored."""

import polars as pl

from analyzer.reading import precompiled


def _replacing(name: str, mark: str) -> tuple[str, str]:
    compiled = precompiled.expression(name)
    lead, trail = ("".join(f"${{{name}}}" for name in compiled.groups.get(field, ())) for field in ("lead", "trail"))
    return compiled.pattern, f"{lead}{mark}{trail}"


_SECRET = _replacing("private.SECRET", "[redacted]")
_USER_TEXT = _replacing("private.USER_TEXT", " [text removed]")


def has_secret(texts: pl.Expr) -> pl.Expr:
    return texts.str.contains(_SECRET[0])


def redact(texts: pl.Expr) -> pl.Expr:
    """The texts without keys, tokens and passwords."""
    return texts.str.replace_all(*_SECRET)


def remove_user_text(texts: pl.Expr) -> pl.Expr:
    """The texts up to the label of a prompt or an answer."""
    return texts.str.replace(*_USER_TEXT)
