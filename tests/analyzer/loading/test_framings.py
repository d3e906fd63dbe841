"""However a log is framed or saved, and in whichever release's words, it says the same."""

import csv
from datetime import datetime
from pathlib import Path

import pytest

from analyzer.operations.ingest import ingest_paths
from analyzer.operations.parse import parse_file
from analyzer.reading.options import ReadOptions

FRAMES = [
    "[2025-03-04T{}.123] ",
    "[2025-03-04T{}] ",
    "[2025-03-04T{}.123-05:00] ",
    "[2025-03-04T{}-05:00] ",
    "[Mar 04 {}] ",
    "[Mar  4 {}.4711    2211 slurmctld    0x7f3a5c1fe700] ",
    "Mar  4 {} head slurmctld[811]: ",
    "Mar 04 {} head.example.org slurmctld[811]: slurmctld: ",
    "2025-03-04T{}.123456-05:00 head slurmctld[811]: ",
    "2025-03-04T{}-0500 head slurmctld[811]: ",
    "<30>1 2025-03-04T{}.123456-05:00 head slurmctld 811 - - ",
    "/var/log/slurmctld.log.1:[2025-03-04T{}.123] ",
    "ctld.log:12:[2025-03-04T{}.123] ",
    "\x1b[32m[2025-03-04T{}.123]\x1b[0m ",
]
TIMELESS = ["slurmctld: ", "[1843211] "]
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "title": lambda text: "Log of the controller, née «head»\n\n" + text,
    "prompt": lambda text: "[root@head ~]# tail -n 2 /var/log/slurmctld.log\n" + text + "[root@head ~]# ",
    "empty rows": lambda text: text.replace("\n", "\n\n"),
    "no last line end": str.rstrip,
    "indented": lambda text: "".join("    " + line for line in text.splitlines(keepends=True)),
    "quoted": lambda text: "".join("> " + line for line in text.splitlines(keepends=True)),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}
WAYS = [*FRAMES, *TIMELESS, *SAVINGS]


def log(job, frame=FRAMES[0]):
    start = f"{frame.format('10:00:00')}sched: Allocate JobId={job} NodeList=a1 #CPUs=1 Partition=p\n"
    return f"{start}{frame.format('10:20:00')}_job_complete: JobId={job} WEXITSTATUS 139\n"


@pytest.fixture(scope="module")
def loaded(new_database, tmp_path_factory):
    folder, db = tmp_path_factory.mktemp("many_frames"), new_database()
    for job, way in enumerate(WAYS, 1):
        text = SAVINGS[way](log(job)) if way in SAVINGS else log(job, way)
        (folder / f"{job}.txt").write_text(text, newline="")
    assert ingest_paths(db, [folder]).problems == []
    return db


@pytest.mark.parametrize("way", WAYS)
def test_each_way_gives_the_same_job(loaded, way):
    query = "select cause, exit_code, nodes, attempts, elapsed_seconds, end_time from jobs where job_id = ?"
    ((*verdict, seconds, end),) = loaded.execute(query, [str(WAYS.index(way) + 1)]).fetchall()
    assert verdict == ["crash", 139, "a1", 1]
    if way not in TIMELESS:
        assert (seconds, end.replace(year=2025, microsecond=0)) == (1200, datetime(2025, 3, 4, 10, 20))


def test_another_encoding_is_named_and_then_read(db, tmp_path):
    path = tmp_path / "slurmctld.log"
    path.write_text(log(1), encoding="utf-16")
    (problem,) = ingest_paths(db, [tmp_path]).problems
    assert "--encoding" in problem
    ingest_paths(db, [path], ReadOptions(encoding="utf-16"))
    assert db.execute("select cause from jobs").fetchall() == [("crash",)]


def test_a_log_with_no_year_that_runs_into_january(db, tmp_path):
    path = tmp_path / "messages"
    start, end = log(1, "Dec 31 {} head slurmctld[1]: ").splitlines(keepends=True)
    path.write_text(start + end.replace("Dec 31", "Jan  1"))
    ingest_paths(db, [path])
    assert db.execute("select elapsed_seconds from jobs").fetchall() == [(86400 + 1200,)]


@pytest.mark.parametrize("source", ["slurmctld", "slurmd", "job_output", "client"])
def test_every_releases_wording_has_a_rule(tmp_path, source):
    with (Path(__file__).parents[2] / "grammars/wordings.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["source"] == source]
    path = tmp_path / "lines"
    path.write_text("".join(row["example_line"] + "\n" for row in rows))
    parsed = list(parse_file(str(path), ReadOptions(kind=source.replace("client", "job_output"))))
    found = [
        (row["example_line"], rule is not None, job or "", node or "")
        for row, (_, rule, job, _, node, *_) in zip(rows, parsed, strict=True)
    ]
    assert found == [(row["example_line"], True, row["job_id"], row["node"]) for row in rows]
