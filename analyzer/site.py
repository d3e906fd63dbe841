"""What a site adds in its configuration file: rules for job output, advice, and user names."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection
from functools import cached_property

import polars as pl
import pyparsing as pp

import queries
from analyzer.config import ConfigError, SiteRule, load_config
from analyzer.store.engine import Connection
from analyzer.store.schema import insert_knowledge
from grammars.compiled import Compiled
from grammars.rule import Rule

_OWNERS = ("user", "cluster", "policy", "unknown")
_CONFIDENCES = ("certain", "likely", "possible")


class _PatternRule(Rule):
    """A rule that is one regular expression, whose named groups are its fields."""

    @cached_property
    def compiled(self) -> Compiled:
        assert isinstance(self.expression, pp.Regex)
        fields = {name: [name] for name in self.expression.re.groupindex}
        return Compiled(f"(?:{self.expression.pattern})", fields, ())


def site_rules() -> list[Rule]:
    """The site's rules, checked. They go before ours, so that they win."""
    config = load_config()
    for name, count in Counter(rule.name for rule in config.rules).items():
        if count > 1:
            raise ConfigError(f"{config.path}: {count} rules are named {name}")
    rules = []
    for rule in config.rules:
        try:
            rules.append(_checked(rule))
        except ValueError as error:
            raise ConfigError(f"{config.path}: rule {rule.name}: {error}") from error
    return rules


def site_fingerprint() -> str:
    """Changes when the site's settings would change diagnoses that are already stored."""
    config = load_config()
    return hashlib.sha256(repr((config.rules, config.passwd)).encode()).hexdigest()[:16]


def apply_site_knowledge(db: Connection) -> None:
    """Replaces the site's rows in schema `knowledge` with today's."""
    config = load_config()
    for cause in config.advice:
        if cause not in (causes := _causes()):
            raise ConfigError(f"{config.path}: [advice]: {_not_among('cause', cause, causes)}")
    db.execute("delete from knowledge.rules where means = 'site'; delete from knowledge.site_advice")
    db.execute("delete from knowledge.users")
    rules = [
        {
            "name": checked.name,
            "means": "site",
            "standing": "fatal",
            "cause": rule.cause,
            "confidence": rule.confidence,
            "owner": rule.owner,
            "summary": rule.summary or f"Its output has a line that the site's rule {rule.name} knows.",
            "advice": rule.advice,
        }
        for rule, checked in zip(config.rules, site_rules(), strict=True)
    ]
    insert_knowledge(db, "rules", rules)
    insert_knowledge(db, "site_advice", [{"name": cause, "advice": text} for cause, text in config.advice.items()])
    insert_knowledge(db, "users", [{"uid": uid, "name": name} for uid, name in _users().items()])


def _checked(rule: SiteRule) -> Rule:
    for what, value, allowed in (
        ("cause", rule.cause, [cause["name"] for cause in queries.knowledge()["causes"] if "owner" in cause]),
        ("owner", rule.owner or "unknown", _OWNERS),
        ("confidence", rule.confidence, _CONFIDENCES),
    ):
        if value not in allowed:
            raise ValueError(_not_among(what, value, allowed))
    lines = ["", *rule.examples, *rule.misses]
    try:
        matches = dict(zip(lines, pl.Series(lines).str.contains(rule.pattern), strict=True))
        fields = re.compile(rule.pattern).groupindex
    except (re.error, pl.exceptions.PolarsError) as error:
        problem = next((line for line in str(error).splitlines() if line.startswith("error: ")), str(error))
        raise ValueError(f"the pattern cannot be used: {problem.removeprefix('error: ')}") from error
    if matches[""]:
        raise ValueError("the pattern matches an empty line")
    for line in rule.examples:
        if not matches[line]:
            raise ValueError(f"the pattern does not match its example {line!r}")
    for line in rule.misses:
        if matches[line]:
            raise ValueError(f"the pattern matches {line!r}, which is among its misses")
    if reserved := {"matched", "row", "rule"}.intersection(fields):
        raise ValueError(f"a group cannot be named {min(reserved)}")
    for field in re.findall(r"\{([a-z_]+)\}", f"{rule.summary} {rule.advice}"):
        if field not in fields:
            raise ValueError(f"{{{field}}} needs a group (?P<{field}>...) in the pattern")
    return _PatternRule(f"site:{rule.name}", pp.Regex(rule.pattern), rule.examples, rule.misses)


def _causes() -> list[str]:
    return [cause["name"] for cause in queries.knowledge()["causes"]]


def _not_among(what: str, value: str, allowed: Collection[str]) -> str:
    return f"unknown {what} {value!r}; choose from {', '.join(allowed)}"


def _users() -> dict[int, str]:
    """The first name of each uid, as the system would give it."""
    if not (path := load_config().passwd):
        return {}
    try:
        entries = [line.split(":") for line in path.read_text(encoding="utf-8-sig", errors="replace").splitlines()]
    except OSError as error:
        raise ConfigError(f"cannot read the passwd file {path}: {error.strerror}") from error
    users = {int(entry[2]): entry[0] for entry in reversed(entries) if len(entry) > 2 and entry[2].isdecimal()}
    if not users:
        raise ConfigError(f"{path} has no lines such as name:x:1000:...; make it with `getent passwd`")
    return users
