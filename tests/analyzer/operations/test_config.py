from pathlib import Path

import polars as pl
import pytest

from analyzer.config import ConfigError, database_path, load_config
from analyzer.operations import opening
from analyzer.reading.matching import match_rules
from analyzer.site import apply_site_knowledge, site_fingerprint, site_rules

RULE = """
[[rules]]
name = "licence"
pattern = '(?i)no (?P<product>\\w+) licen[cs]e'
cause = "environment"
summary = "No {product} licence was free."
advice = "Ask for one with -L."
examples = ["FlexLM: No Abaqus license is free"]
misses = ["Checked out Abaqus license"]
"""


def test_settings_are_read_and_paths_count_from_the_file(configure, tmp_path):
    configure('\ufeffdatabase = "a.duckdb"\nmemory = "2g"\n[mail]\nfrom = "hpc@example.org"\nsmtp_port = 587')
    config = load_config()
    assert (config.database, config.memory) == (tmp_path / "a.duckdb", "2GiB")
    assert (config.mail.sender, config.mail.smtp_port) == ("hpc@example.org", 587)


def test_the_option_beats_the_environment_which_beats_the_file(configure, monkeypatch):
    configure("")
    assert database_path(None) == Path("swhy.duckdb")
    configure('database = "/file"\nthreads = 3')
    assert database_path(None) == Path("/file")
    monkeypatch.setenv("SWHY_DB", "/environment")
    monkeypatch.setenv("SWHY_THREADS", "1")
    load_config.cache_clear()
    assert (database_path(None), database_path(Path("/option"))) == (Path("/environment"), Path("/option"))
    with opening.scratch("UTC") as db:
        assert db.execute("select current_setting('threads')").fetchall() == [(1,)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("databse = 'x'", "unknown setting 'databse'"),
        ("threads = 'many'", "threads must be a whole number"),
        ("threads = 0", "threads must be at least 1"),
        ("memory = 'lots'", "memory must be a size"),
        ("timezone = 'Mars/Olympus'", "unknown time zone"),
        ("[mail]\nhost = 'x'", r"\[mail\]: unknown setting 'host'"),
        ("cluster = ", "line 1|end of document"),
        ("rules = [1]", "rule 1: must be a table"),
        ("[[rules]]\npattern = 'x'\ncause = 'oom'", "rule 1: examples is missing"),
        (RULE.replace('"environment"', '"gremlins"'), "unknown cause 'gremlins'"),
        (RULE.replace("No Abaqus", "An Abaqus"), "does not match its example"),
        (RULE.replace("Checked out", "no"), "among its misses"),
        (RULE.replace("(?i)no", "(?<!x)no"), "look-around"),
        (RULE.replace("(?i)no", "(no"), "pattern cannot be used"),
        (RULE.replace("licen[cs]e'", "licen[cs]e|'"), "matches an empty line"),
        (RULE.replace("{product}", "{tool}"), "needs a group"),
        (RULE + RULE, "2 rules are named licence"),
        ("[advice]\nom = 'x'", "unknown cause 'om'"),
    ],
)
def test_a_mistake_is_named_with_its_file(configure, knowledge_db, text, message):
    path = configure(text)
    with pytest.raises(ConfigError, match=message) as caught:
        apply_site_knowledge(knowledge_db)
    assert str(path) in str(caught.value)


@pytest.fixture(scope="module")
def knowledge_db():
    with opening.scratch("UTC") as db:
        yield db


def test_a_site_rule_gives_the_same_fields_in_both_engines(configure):
    configure(RULE)
    (rule,) = site_rules()
    assert rule.parse(rule.examples[0]) == {"product": "Abaqus"}
    matched = match_rules(pl.Series([*rule.examples, *rule.misses]), [rule])
    assert matched["rule", "extra"].rows() == [("site:licence", '{"product":"Abaqus"}'), (None, None)]


def test_site_knowledge_replaces_itself(configure, knowledge_db, tmp_path):
    (tmp_path / "passwd").write_text("# users\nada:x:1001:100::/home/ada:/bin/sh\nalias:x:1001:100\n+::::::\n")
    configure("")
    before = site_fingerprint()
    configure(f"passwd = 'passwd'\n[advice]\noom = 'Use bigmem.'\n{RULE}")
    assert site_fingerprint() != before
    apply_site_knowledge(knowledge_db)
    apply_site_knowledge(knowledge_db)
    assert knowledge_db.sql("from knowledge.users").fetchall() == [(1001, "ada")]
    assert knowledge_db.sql("from knowledge.site_advice").fetchall() == [("oom", "Use bigmem.")]
    assert knowledge_db.sql("select cause from knowledge.rules where means = 'site'").fetchall() == [("environment",)]


def test_a_sites_rule_advice_and_names_reach_the_answer(swhy, configure, tmp_path):
    (tmp_path / "passwd").write_text("ada:x:1001:100::/home/ada:/bin/sh\n")
    (tmp_path / "sacct.txt").write_text("JobID|UID|State|ExitCode\n7|1001|FAILED|1:0\n")
    (tmp_path / "slurm-7.out").write_text("FlexLM: No Abaqus license is free\n")
    configure(f"passwd = 'passwd'\n[advice]\nenvironment = 'See the software page.'\n{RULE}")
    answer = " ".join(swhy("explain", "7", "sacct.txt", "slurm-7.out").stdout.split())
    for words in ("No Abaqus licence was free.", "Ask for one with -L.", "See the software page.", "ada"):
        assert words in answer
