"""Takes keys, tokens, prompts and answers out of text before it is matched or stored."""

import polars as pl
import pyparsing as pp

from grammars.compiler import compile_expression
from grammars.private import SECRET, USER_TEXT


def _replacing(expression: pp.ParserElement, mark: str) -> tuple[str, str]:
    compiled = compile_expression(expression)
    lead, trail = ("".join(f"${{{name}}}" for name in compiled.groups.get(field, ())) for field in ("lead", "trail"))
    return compiled.pattern, f"{lead}{mark}{trail}"


_SECRET = _replacing(SECRET, "[redacted]")
_USER_TEXT = _replacing(USER_TEXT, " [text removed]")


def has_secret(texts: pl.Expr) -> pl.Expr:
    return texts.str.contains(_SECRET[0])


def redact(texts: pl.Expr) -> pl.Expr:
    """The texts without keys, tokens and passwords."""
    return texts.str.replace_all(*_SECRET)


def remove_user_text(texts: pl.Expr) -> pl.Expr:
    """The texts up to the label of a prompt or an answer."""
    return texts.str.replace(*_USER_TEXT)
