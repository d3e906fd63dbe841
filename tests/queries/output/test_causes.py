"""Each table of scenarios/*.toml is one run: its files, how it ended, and the finding that should lead.

`output` is short for one file. With no `cause`, the output must offer no root. `shows` and `hides` name causes that
must and must not be among the findings, and `says` is part of the leading finding's summary or advice.
"""

import tomllib
from pathlib import Path

import pytest

RUNS = {
    name: {"outcome": "failed", "files": {"job.out": run.get("output")}, **run}
    for path in sorted(Path(__file__).with_name("scenarios").glob("*.toml"))
    for name, run in tomllib.loads(path.read_text(encoding="utf-8")).items()
}
FINDINGS = """
select output_findings.*, standings.rank from output_findings
inner join runs using (run)
inner join knowledge.standings as standings on standing = standings.name
where job_id = ? order by rank
"""


@pytest.mark.parametrize("name", RUNS)
def test_the_leading_finding(diagnosed, name):
    expected = RUNS[name]
    result = diagnosed.execute(FINDINGS, [name])
    findings = [dict(zip([column[0] for column in result.description], row, strict=True)) for row in result.fetchall()]
    root = next((finding for finding in findings if finding["rank"]), {})
    causes = {finding["cause"] for finding in findings}

    assert root.get("cause") == expected.get("cause")
    for column in ("standing", "confidence"):
        assert root.get(column) == expected.get(column, root.get(column))
    assert expected.get("says", "") in f"{root.get('summary')} {root.get('advice')}"
    assert causes >= set(expected.get("shows", ()))
    assert causes.isdisjoint(expected.get("hides", ()))
    if "engines" in expected:
        query = "select phase || ' ' || ending from engine_runs where job_id = ? order by engine_run"
        assert [row[0] for row in diagnosed.execute(query, [name]).fetchall()] == expected["engines"]


def test_no_run_has_two_fatal_findings_or_one_without_words(diagnosed):
    assert not diagnosed.sql(
        "select run from output_findings where standing = 'fatal' group by 1 having count(*) > 1"
    ).fetchall()
    assert not diagnosed.sql("select rule from output_findings where summary is null or cause is null").fetchall()
