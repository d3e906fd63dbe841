from functools import cache

import pytest

import queries
from analyzer.deriving.relations import Relations, parse_statement, relation_files
from analyzer.operations import opening
from analyzer.store import statements


@cache
def upstream(name):
    """Every relation and stored table that a relation reads, directly or not."""
    if name == "derived.runs":  # a view, so its rows are given through its tables
        return {"derived.jobs", "derived.attempts"}
    reads = parse_statement(queries.sql(relation_files()[name])).reads if name in relation_files() else []
    return set(reads).union(*map(upstream, reads))


@pytest.fixture(scope="session")
def derive():
    """`derive("relation", input=[rows], ...)` gives the relation's rows. Rows are dicts; a column left out is null.

    An input may be any relation or stored table upstream. Those on the way to the result are made; the rest is empty.
    """
    with opening.scratch("UTC") as db:
        statements.run(db, "ingest/begin", load_id=0)
        Relations(db, skips=False).make(*relation_files())
        views = {name for (name,) in db.execute("select view_name from duckdb_views() where temporary").fetchall()}

        def rows_of(relation, **inputs):
            assert set(inputs) <= upstream(relation)
            between = {name for name in relation_files() if upstream(name) & set(inputs)} - set(inputs)
            db.begin()
            try:
                for name, rows in inputs.items():
                    if name in views:
                        db.execute(f"create temp table given as from {name}; drop view temp.{name}")
                        db.execute(f"alter table given rename to {name}")
                    for row in rows:
                        values = ", ".join(f'${column} as "{column}"' for column in row)
                        db.execute(f"insert into {name} by name select {values}", row)
                Relations(db, made=set(relation_files()) - between, skips=False).make(relation)
                return statements.fetch_rows(db.execute(f"from {relation} order by all"))
            finally:
                db.rollback()

        yield rows_of
