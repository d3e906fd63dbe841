from contextlib import ExitStack

import pytest

from analyzer.operations import opening

# File locations aside, and the files themselves, which depend on how the text was cut.
COMPARED = {
    "jobs": "*",
    "attempts": "*",
    "outages": "*",
    "steps": "*",
    "exit_statuses": "* exclude (path, line_no)",
    "findings": "* exclude (path, line_no)",
    "node_incidents": "* exclude (path, line_no)",
    "events": "* exclude (path, line_no)",
    "log_lines": "* exclude (path, line_no)",
}


@pytest.fixture
def db():
    with opening.scratch("UTC") as connection:
        yield connection


@pytest.fixture(scope="module")
def new_database():
    with ExitStack() as stack:
        yield lambda: stack.enter_context(opening.scratch("America/Toronto"))


@pytest.fixture(scope="session")
def tables():
    def read(db):
        return {
            name: db.execute(f"select {kept} from {name} order by all").fetchall() for name, kept in COMPARED.items()
        }

    return read
