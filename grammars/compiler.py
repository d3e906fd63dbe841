"""Turns a pyparsing expression into a regular expression that Polars can run, and the literals that route to it."""

import re
from collections import Counter
from functools import cache

import pyparsing as pp

from grammars.compiled import Compiled

_SPECIAL = re.compile(r"[\\.+*?()|\[\]{}^$&~-]")
_LOOKAROUND_OR_REFERENCE = re.compile(r"(?<!\\)(?:\\\\)*(?:\(\?(?:[=!]|<[=!]|P=)|\\[1-9])")
_SHORTEST_ROUTE = 3


class UntranslatableError(ValueError):
    """The expression uses something that Polars' regular expressions cannot do."""


def compile_expression(expression: pp.ParserElement) -> Compiled:
    uses: Counter[str] = Counter()
    pattern = _translate(expression, uses)
    groups = {field: [f"{field}_{n}" for n in range(count)] for field, count in uses.items()}
    if isinstance(expression, pp.Regex):  # a site's pattern, whose named groups are its fields
        groups |= {field: [field] for field in expression.re.groupindex}
    literals = _routes(expression)
    return Compiled(pattern, groups, literals if _shortest(literals) >= _SHORTEST_ROUTE else ())


def _translate(element: pp.ParserElement, uses: Counter[str]) -> str:
    field = element.resultsName
    if not field:
        return _translate_unnamed(element, uses)
    if not isinstance(element, pp.Token | pp.Combine | pp.MatchFirst):
        raise UntranslatableError(f"wrap the field {field} in Combine, so that it is one string")
    inner: Counter[str] = Counter()
    body = _translate_unnamed(element, inner)
    if inner:
        raise UntranslatableError(f"the field {field} holds other fields")
    uses[field] += 1
    return f"(?P<{field}_{uses[field] - 1}>{body})"


def _translate_unnamed(element: pp.ParserElement, uses: Counter[str]) -> str:
    match element:
        case pp.And():
            return "".join(_translate(part, uses) for part in element.exprs)
        case pp.MatchFirst():
            return f"(?:{'|'.join(_translate(part, uses) for part in element.exprs)})"
        case pp.Opt() if element.expr is not None:
            return f"(?:{_translate(element.expr, uses)})?"
        case pp.ZeroOrMore() | pp.OneOrMore() if element.expr is not None:
            inner: Counter[str] = Counter()
            body = _translate(element.expr, inner)
            if inner:
                raise UntranslatableError("a repeated part cannot hold a field")
            return f"(?:{body}){'*' if isinstance(element, pp.ZeroOrMore) else '+'}"
        case pp.Combine() if element.expr is not None:
            return _translate(element.expr, uses)
        case pp.Literal() if not isinstance(element, pp.CaselessLiteral):
            return _escape(element.match)
        case pp.Word() if element.minLen == 1 and not element.maxSpecified and not element.asKeyword:
            first, rest = _character_class(frozenset(element.initChars)), _character_class(frozenset(element.bodyChars))
            return f"{first}+" if first == rest else f"{first}{rest}*"
        case pp.Regex() if not element.flags and not _LOOKAROUND_OR_REFERENCE.search(str(element.pattern)):
            return f"(?:{element.pattern})"
        case pp.StringStart():
            return "^"
        case pp.StringEnd():
            return "$"
    raise UntranslatableError(f"cannot translate {type(element).__name__}: {element}")


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


@cache
def _character_class(characters: frozenset[str]) -> str:
    return f"[{_escape(''.join(sorted(characters)))}]"


def _routes(element: pp.ParserElement) -> tuple[str, ...]:
    match element:
        case pp.Literal():
            return (element.match,)
        case pp.And():
            return max(map(_routes, element.exprs), key=_shortest)
        case pp.MatchFirst():
            alternatives = [_routes(part) for part in element.exprs]
            return tuple(dict.fromkeys(sum(alternatives, ()))) if all(alternatives) else ()
        case pp.Combine() | pp.OneOrMore() if element.expr is not None:
            return _routes(element.expr)
    return ()


def _shortest(literals: tuple[str, ...]) -> int:
    return min(map(len, literals), default=0)
