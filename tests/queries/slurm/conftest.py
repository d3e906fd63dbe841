import textwrap
from contextlib import ExitStack
from functools import cached_property

import pytest

from analyzer.operations import opening
from analyzer.operations.explain import explain_jobs
from analyzer.operations.ingest import ingest_paths
from tests.snapshots.recording import check, describe, pin_dates


class Diagnosed:
    def __init__(self, db, folder):
        self.db, self.folder = db, folder

    def check_snapshot(self, name):
        check(name, describe(self.db, self.folder))

    def rows(self, query, *parameters):
        return self.db.execute(query, parameters).fetchall()

    def job(self, job_id, columns="cause, confidence"):
        (row,) = self.rows(f"select {columns} from jobs where job_id = ?", job_id)
        return row

    def attempts(self, job_id):
        query = "select cause from attempts where job_id = ? order by job_key, attempt"
        return [cause for (cause,) in self.rows(query, job_id)]

    def findings(self, job_id):
        return set(self.rows("select cause, role from findings where job_id = ?", job_id))

    def explanation(self, job_id):
        return " ".join(str(self._explanations[self.job(job_id, "job_key")[0]]).split())

    @cached_property
    def _explanations(self):
        """All of them cost little more than one."""
        keys = [key for (key,) in self.rows("select job_key from jobs")]
        return {found.job["job_key"]: found for found in explain_jobs(self.db, keys)}


@pytest.fixture(scope="module")
def diagnose(tmp_path_factory):
    """Loads files given as {name: text}. A load has a fixed cost, so each module's scenarios share one."""
    with ExitStack() as stack:

        def load(files, timezone="UTC"):
            folder = tmp_path_factory.mktemp("some_logs")
            for name, text in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(textwrap.dedent(text).lstrip("\n"))
            db = stack.enter_context(opening.scratch(timezone))
            assert ingest_paths(db, [pin_dates(folder)]).problems == []
            return Diagnosed(db, folder)

        yield load
