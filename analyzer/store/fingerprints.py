"""Hashes of what this release would put into a database, by which an older one is told. Comments do not count."""

import hashlib
import json
import pkgutil
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from importlib import import_module

import grammars
import queries
from analyzer.cache import remembered
from analyzer.store.knowledge import knowledge_rows
from grammars.compiled import CompiledRule

_QUOTED_OR_BLANK = re.compile(r"""('[^']*'|"[^"]*")|(?:\s|--[^\n]*|/\*(?s:.*?)\*/)+""")
_DERIVED_TABLE = re.compile(r"create (?:table|type|sequence) (?!knowledge\.)[^;]+")


@dataclass(frozen=True)
class Fingerprints:
    tables: str  # the columns of the tables that hold diagnoses
    definitions: str  # those, and the macros, views and knowledge
    rules: str  # all that a diagnosis can depend on


@cache
def current() -> Fingerprints:
    return Fingerprints(**remembered("fingerprints", lambda: asdict(compute())))


def compute() -> Fingerprints:
    schema, knowledge = _sql_under("schema"), knowledge_rows()
    return Fingerprints(
        tables=_hash(_DERIVED_TABLE.findall(schema)),
        definitions=_hash([schema, knowledge]),
        rules=_hash([[_sql_under(folder) for folder in queries.folders()], knowledge, sorted(set(_patterns()))]),
    )


def _sql_under(folder: str) -> str:
    own = (_without_comments(queries.sql(name)) for name in queries.sql_names(folder))
    return "\n".join([*own, *map(_sql_under, queries.folders(folder))])


def _without_comments(sql: str) -> str:
    return _QUOTED_OR_BLANK.sub(lambda found: found[1] or " ", sql).strip()


def _patterns() -> Iterator[str]:
    """Each compiled rule and expression that a module of `grammars` offers, and the order of each list of rules."""
    # These import pyparsing, which a run that finds the result in the cache does without.
    from pyparsing import ParserElement

    from grammars.compiler import UntranslatableError, compile_expression
    from grammars.rule import Rule

    for module in pkgutil.walk_packages(grammars.__path__, "grammars."):
        for name, value in vars(import_module(module.name)).items():
            members = value if isinstance(value, list | tuple) else [value]
            if name.startswith("_"):
                continue
            if rules := [CompiledRule.of(member) for member in members if isinstance(member, Rule)]:
                yield repr(rules)
            elif isinstance(value, ParserElement):
                with suppress(UntranslatableError):  # only pyparsing runs it, on what a user types
                    yield compile_expression(value).pattern


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
