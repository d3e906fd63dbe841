"""The SQL keeps to the design of docs/architecture.md."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

import duckdb
import pytest

import queries
from analyzer.deriving.relations import parse_statement, relation_files
from analyzer.store.knowledge import knowledge_rows
from grammars import meaning, output
from grammars.signature import Signature

ROOT = Path(queries.__file__).parent
# A migration speaks of the rules as they were in an older format.
PATHS = sorted(set(ROOT.rglob("*.sql")) - set(ROOT.glob("migrations/*/*.sql")))
TEXTS = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in PATHS}
DERIVE = {name: sql for name, sql in TEXTS.items() if name.startswith("derive/")}
WRITERS = {name: sql for name, sql in DERIVE.items() if name.startswith("derive/write/")}
RELATIONS = {name: sql for name, sql in DERIVE.items() if name not in WRITERS}
LITERAL = r"'(?:[^']|'')*'"
COLUMNS = {"rule": r"\b(?:rule|rules\.name)\b", "means": r"\bmeans\b"}


def code(sql):
    return re.sub(rf"({LITERAL})|--.*", lambda found: found[1] or "", sql)


def literals(sql):
    return [found[1:-1] for found in re.findall(LITERAL, code(sql))]


def nodes(tree):
    if isinstance(tree, dict):
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from nodes(child)


@cache
def parsed(sql):
    """DuckDB gives a syntax tree only for selects, so a writer's statements are cut down to what they read."""
    selects = re.sub(r"^insert into \S+( by name)?", "", code(sql), flags=re.MULTILINE)
    selects = re.sub(r"^delete from [\w.]+", "select 1", selects, flags=re.MULTILINE)
    ((text,),) = duckdb.execute("select json_serialize_sql(?)", [selects]).fetchall()
    tree = json.loads(text)
    assert not tree["error"], tree
    return list(nodes(tree))


def ctes(sql):
    return {entry["key"] for node in parsed(sql) if "cte_map" in node for entry in node["cte_map"]["map"]}


def tables_read(sql):
    tables = [node for node in parsed(sql) if node.get("type") == "BASE_TABLE"]
    names = {".".join(filter(None, [table["schema_name"], table["table_name"]])) for table in tables}
    return {name for name in names - ctes(sql) if not name.startswith("knowledge.")}


def compared_with(column, sql):
    """The literals that a column is compared with, by =, in, is distinct from or case."""
    one_or_list = rf"(?:!?=|is (?:not )?distinct from|(?:not )?in)\s*({LITERAL}|\((?:\s*{LITERAL},?)+\s*\))"
    found = re.findall(rf"{COLUMNS[column]}\s*{one_or_list}", code(sql))
    for branches in re.findall(rf"case (?:\w+\.)?{COLUMNS[column]}(\s+when .*?)\bend\b(?!')", code(sql), re.DOTALL):
        found += re.findall(rf"when ({LITERAL})", branches)
    return {value for text in found for value in literals(text)}


def made_by_sql(column):
    """Values that some select gives the column, such as the `means` of a record's status."""
    selected = [node for sql in DERIVE.values() for node in parsed(sql) if node.get("alias") == column]
    return {value for node in selected for value in results(node)}


def results(node):
    if node.get("class") == "CONSTANT":
        return [node["literal"].get("text")]
    branches = [check["then_expr"] for check in node.get("case_checks", [])] + [node.get("else_expr") or {}]
    return [value for branch in branches if branch for value in results(branch)]


def offenders(texts, find):
    return {name: found for name, sql in texts.items() if (found := find(sql))}


def test_each_relation_is_one_select_that_says_what_a_row_is():
    def faults(sql):
        kinds = [statement.type for statement in duckdb.extract_statements(sql)]
        return kinds != [duckdb.StatementType.SELECT] or not sql.startswith("-- One row is ")

    assert offenders(RELATIONS, faults) == {}
    assert Counter(Path(name).stem for name in RELATIONS) == Counter(list(relation_files()))


def test_writers_only_insert_and_delete_and_leave_the_facts_alone():
    allowed = {duckdb.StatementType.INSERT, duckdb.StatementType.DELETE}
    assert offenders(WRITERS, lambda sql: {found.type for found in duckdb.extract_statements(sql)} - allowed) == {}
    assert offenders(WRITERS, lambda sql: re.findall(r"(?:insert into|delete from) facts\.\w+", sql)) == {}


def test_each_header_lists_just_what_its_file_reads():
    assert offenders(DERIVE, lambda sql: tables_read(sql) ^ set(parse_statement(sql).reads)) == {}


def test_what_a_file_is_empty_without_exists():
    known = {name for sql in DERIVE.values() for name in parse_statement(sql).reads}
    known |= {name for sql in WRITERS.values() for name in re.findall(r"insert into (\S+)", sql)}
    headers = {name: parse_statement(sql) for name, sql in DERIVE.items()}
    listed = {name: header.empty_without + header.also_empty_without for name, header in headers.items()}
    named = {name: {rows.split()[0] for rows in lists} for name, lists in listed.items()}
    assert offenders(named, lambda names: names - known) == {}


def test_nothing_hides_what_a_file_reads():
    assert offenders(DERIVE, lambda sql: ctes(sql) & set(relation_files())) == {}
    assert offenders(DERIVE, lambda sql: re.findall(r"\bquery(?:_table)?\(", code(sql))) == {}


def test_each_relation_is_read():
    read = {name for sql in DERIVE.values() for name in parse_statement(sql).reads}
    assert set(relation_files()) - read == {"outdated"}  # slices.py reads it


def test_each_rule_that_sql_names_exists_and_is_no_signature():
    knowledge = knowledge_rows()
    names = {rule.name for rule in output.RULES} | made_by_sql("rule")
    names |= {row["name"] for table in ("rules", "inferences") for row in knowledge[table]}
    signatures = {rule.name for rule in output.RULES if isinstance(rule, Signature)}
    assert "job_exited" in compared_with("rule", TEXTS["derive/runs/status_claims.sql"])
    assert offenders(TEXTS, lambda sql: compared_with("rule", sql) - (names - signatures)) == {}


def test_each_meaning_that_sql_names_exists():
    values = {value for enum in meaning.Means.__args__ for value in enum} | made_by_sql("means")
    assert {"task_signal", "step_end"} <= compared_with("means", TEXTS["derive/runs/status_claims.sql"])
    assert offenders(TEXTS, lambda sql: compared_with("means", sql) - values) == {}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_no_sql_tests_how_a_name_is_spelt(column):
    functions = "starts_with|ends_with|prefix|suffix|contains|split_part|regexp_\\w+"
    spelling = rf"{column} (?:not )?(?:i?like|glob|similar)\b|\b(?:{functions})\(\s*(?:\w+\.)?{column}"
    assert offenders(TEXTS, lambda sql: re.findall(spelling, code(sql))) == {}


def test_no_sentence_is_written_in_sql():
    def sentences(sql):
        texts = [text for text in literals(sql) if not text.startswith("^")]  # that is a pattern for others' words
        return [text for text in texts if re.search(r"(?:[A-Za-z']+[,.:;]? ){3}[A-Za-z]", text)]

    texts = {name: sql for name, sql in TEXTS.items() if name.startswith(("derive/", "explain/"))}
    assert offenders(texts, sentences) == {}
