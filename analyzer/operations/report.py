"""Asks the database every question for a period, and writes the HTML report."""

from dataclasses import replace
from importlib.metadata import version

import queries
from analyzer.cache import remembered
from analyzer.operations import questions
from analyzer.operations.explain import explain_jobs
from analyzer.operations.privacy import anonymized, without_other_users
from analyzer.operations.questions import Filters
from analyzer.store.engine import Connection
from analyzer.store.statements import fetch_rows
from reports.fleet import page
from reports.fleet.data import Report

# Of a question's answer; the page shows fewer, and the weekly JSON all of these.
_KEPT_ROWS = 100


def report_html(report: Report) -> str:
    return page.render(report, chart_library)


def gather(db: Connection, filters: Filters, *, anonymize: bool = False, title: str | None = None) -> Report:
    """Everything that a report shows. The database is not needed afterwards."""
    files = [name.partition("/") for folder in ("questions", "report") for name in queries.sql_names(folder)]
    relations = {name: questions.relation_name(name) for _, _, name in files}
    made = {"filters": "table"}
    db.execute(f"create or replace temp table filters as {filters.sql()}")
    for relation in questions.with_dependencies(list(relations.values())):
        made[relation] = "view" if questions.is_wide(relation) else "table"
        db.execute(f"create or replace temp {made[relation]} {relation} as\n{questions.relation_sql(relation)}")
    tables = {
        name: fetch_rows(db.execute(f"from {relations[name]}" + f" limit {_KEPT_ROWS}" * (folder == "questions")))
        for folder, _, name in files
    }
    totals = {name: len(db.table(relation)) for name, relation in relations.items()}
    for relation, kind in reversed(made.items()):
        db.execute(f"drop {kind} temp.{relation}")
    tables["causes"] = fetch_rows(db.execute("select cause, meaning, advice from causes order by cause"))
    scope = {
        key: value
        for key in ("user", "account", "partition", "cluster")
        if (value := getattr(filters, key)) is not None
    }
    report = Report(tables, totals, scope, title, filters.with_cancelled)
    if anonymize:
        return anonymized(report)
    explained = explain_jobs(db, [job["job_key"] for job in tables["listed_jobs"]])
    report = replace(report, explanations={explanation.job["job_key"]: explanation for explanation in explained})
    return without_other_users(db, report) if report.is_personal else report


def chart_library() -> str:
    """Vega as one script. Bundling it takes seconds, so the result is kept in the user's cache folder."""
    script: str = remembered(f"vega-{version('vl-convert-python')}", _bundle_vega)
    return script


def _bundle_vega() -> str:
    import vl_convert

    return vl_convert.javascript_bundle()  # type: ignore[call-arg]  # its stub lacks the default
