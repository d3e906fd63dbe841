"""Runs the output SQL on runs that a test describes, with no other source around them."""

from datetime import datetime

import polars as pl
import pytest

import queries
from analyzer.operations import opening
from analyzer.reading.output import keep_output
from analyzer.reading.results import read_results
from analyzer.reading.text import Chunk, line_frame
from analyzer.store import statements
from grammars.output import RULES

INPUTS = """
create temp table run_output as
select lines.*, run_files.run, rules.means
from facts.output_lines as lines
inner join run_files using (file_id)
left join knowledge.rules as rules on lines.rule = rules.name
"""


def diagnose(db, runs):
    """`runs` maps a job id to its outcome, exit_code, signal, start_time, end_time and files (name to text)."""
    db.execute("""
        create temp table runs (
            run bigint, job_key varchar, job_id varchar, attempt integer, outcome varchar, exit_code integer,
            signal integer, start_time timestamp, end_time timestamp
        );
        create temp table run_files (run bigint, file_id integer, kind varchar)
    """)
    outputs, file_id = [], 0
    for number, (job_id, run) in enumerate(runs.items()):
        ending = [run.get(key) for key in ("outcome", "exit_code", "signal", "start_time", "end_time")]
        db.execute("insert into runs values (?, ?, ?, 1, ?, ?, ?, ?, ?)", [number, job_id, job_id, *ending])
        for name, text in run["files"].items():
            file_id += 1
            kind = "results" if name.endswith(".jsonl") else "job_output"
            db.execute("insert into run_files values (?, ?, ?)", [number, file_id, kind])
            db.execute(
                "insert into facts.files (file_id, load_id, cluster_id, path, modified_time) values (?, 1, 0, ?, ?)",
                [file_id, f"{job_id}/{name}", datetime(2026, 6, 1)],
            )
            if kind == "results":
                for batch in read_results([Chunk(file_id, 1, text)]):
                    statements.append(db, "facts.requests", batch.requests)
            else:
                outputs.append(Chunk(file_id, 1, text))
    lines = line_frame(outputs).with_columns(part=0, part_job_id=pl.lit(None, pl.String), part_attempt=0)
    for batch in keep_output([lines], RULES):
        statements.append(db, "facts.output_lines", batch.lines)
    db.execute(INPUTS)
    for name in queries.sql_names("derive/output"):
        statements.run(db, name)


@pytest.fixture(scope="module")
def diagnosed(request):
    """A database in which the module's RUNS have been diagnosed."""
    with opening.scratch("UTC") as db:
        diagnose(db, request.module.RUNS)
        yield db
