"""Logs grow, rotate and get copied. Nothing may be lost or counted twice."""

import gzip
import os
import shutil

import pytest
from xopen import xopen

from analyzer.operations.ingest import ingest_paths
from analyzer.reading.options import ReadOptions


def life(job, code=0):
    return (
        f"[2025-03-04T10:{job:02}:00.100] sched: Allocate JobId={job} NodeList=a1 #CPUs=1 Partition=p\n"
        f"[2025-03-04T10:{job:02}:30.100] _job_complete: JobId={job} WEXITSTATUS {code}\n"
    )


TWIN = "[2025-03-04T10:09:00.000] error: User 5 not found\n"


def load(db, *paths, **options):
    summary = ingest_paths(db, paths, ReadOptions(**options))
    assert summary.problems == []
    return summary


def one(db, query):
    ((value,),) = db.execute(query).fetchall()
    return value


def codes(db):
    return dict(db.execute("select job_id, exit_code from jobs").fetchall())


def test_a_log_that_grows_through_a_half_written_line(db, tmp_path):
    log, text = tmp_path / "slurmctld.log", life(1) + TWIN + TWIN + life(10, 137)
    for end in (len(life(1) + TWIN), len(text) - 2, len(text)):
        log.write_text(text[:end])
        load(db, log)
    assert codes(db) == {"1": 0, "10": 137}
    assert db.execute("select line_no from log_lines order by 1").fetchall() == [(n,) for n in range(1, 7)]
    assert db.execute("select lines, recognised from files").fetchall() == [(6, 6)]
    assert load(db, log).unchanged == 1


def test_rotation_by_renaming_compressing_and_truncating(db, tmp_path):
    log, first, second = (tmp_path / f"slurmctld.log{suffix}" for suffix in ("", ".1", ".2.gz"))
    log.write_text(life(1, 1))
    load(db, tmp_path)

    log.write_text(life(1, 1) + life(2))
    log.rename(first)
    log.write_text(life(3))
    load(db, tmp_path)
    assert one(db, "select parse_filename(path) from findings") == first.name

    second.write_bytes(gzip.compress(first.read_bytes()))
    shutil.copy(log, first)
    log.write_text(life(4))
    load(db, tmp_path)
    assert one(db, "select parse_filename(path) from findings") == second.name
    assert (one(db, "select count(*) from log_lines"), one(db, "select sum(attempts) from jobs")) == (8, 4)
    assert one(db, "select sum(lines) from files") == 8


@pytest.mark.parametrize("order", [["cn1/slurmd.log", "excerpt.txt"], ["excerpt.txt", "cn1/slurmd.log"], ["."]])
def test_an_excerpt_beside_its_log(db, tmp_path, order):
    lines = [f"[2025-03-04T10:00:0{n}.000] Launching batch job {n} for UID 7\n" for n in range(1, 5)]
    (tmp_path / "cn1").mkdir()
    (tmp_path / "cn1/slurmd.log").write_text("".join(lines))
    (tmp_path / "excerpt.txt").write_text("".join(lines[1:3]))
    for name in order:
        load(db, tmp_path / name)
    assert db.execute("select node, count(*) from log_lines group by 1").fetchall() == [("cn1", 4)]
    assert db.execute("select distinct nodes from jobs").fetchall() == [("cn1",)]


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_overlapping_dumps(db, tmp_path, order):
    header, done = "JobID|State|ExitCode|Start|End\n", "1|FAILED|2:0|2025-03-04T10:00:00|2025-03-04T10:30:00\n"
    (tmp_path / "a").write_text(header + done + "2|RUNNING|0:0|2025-03-04T10:00:00|Unknown\n")
    (tmp_path / "b").write_text(header + done + "2|FAILED|3:0|2025-03-04T10:00:00|2025-03-04T12:00:00\n")
    for name in order:
        load(db, tmp_path / name)
    assert codes(db) == {"1": 2, "2": 3}
    assert (one(db, "select count(*) from attempts"), one(db, "select count(*) from exit_statuses")) == (2, 2)


def test_copies_of_a_dump_count_once(db, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("JobID|State|ExitCode\n1|FAILED|2:0\n")
    load(db, tmp_path)
    assert (one(db, "select count(*) from findings"), one(db, "select count(*) from exit_statuses")) == (1, 1)


def test_output_that_grows_is_one_run_and_overwritten_output_adds_one(db, tmp_path):
    output = tmp_path / "train.err"
    for text in ("step 1\n", "step 1\nMemoryError\n", "ModuleNotFoundError: No module named 'x'\n"):
        output.write_text(text)
        os.utime(output, (len(text), len(text)))
        load(db, output)
    assert db.execute("select cause from attempts order by attempt").fetchall() == [("oom",), ("environment",)]
    assert one(db, "select count(*) from jobs") == 1


def test_several_clusters(db, tmp_path):
    log = tmp_path / "slurmctld.log"
    log.write_text(life(1))
    load(db, log, cluster="east")
    load(db, log, cluster="west")
    assert db.execute("select job_key from jobs order by 1").fetchall() == [("east:1",), ("west:1",)]
    (tmp_path / "other.log").write_text(life(2))
    (problem,) = ingest_paths(db, [tmp_path / "other.log"]).problems
    assert "--cluster" in problem


def test_lines_that_differ_only_in_level_are_both_kept_across_ingests(db, tmp_path):
    for level in ("error", "debug"):
        (tmp_path / f"slurmctld-{level}.log").write_text(life(1) + TWIN.replace("error", level))
        load(db, tmp_path / f"slurmctld-{level}.log")
    assert one(db, "select list(level order by level) from log_lines where level is not null") == ["debug", "error"]


@pytest.mark.parametrize("option", [{"timezone": "UTC"}, {"encoding": "latin-1"}, {"node": "a1"}])
def test_only_its_kind_makes_stray_text_a_jobs_output(db, tmp_path, option):
    (tmp_path / "notes.txt").write_text("milk\neggs\n")
    assert load(db, tmp_path, **option).skipped == 1
    assert one(db, "select count(*) from facts.output_lines") == 0
    assert load(db, tmp_path, kind="job_output").read == 1


@pytest.mark.parametrize("ends", [("11", "12"), ("12", "11")])
def test_of_two_ends_for_one_run_the_later_counts_in_either_order(db, tmp_path, ends):
    rows = "".join(f"4|COMPLETED|0:0|2025-03-04T10:00:00|2025-03-04T{hour}:00:00\n" for hour in ends)
    (tmp_path / "sacct.txt").write_text(f"JobID|State|ExitCode|Start|End\n{rows}")
    load(db, tmp_path)
    assert one(db, "select hour(end_time) from jobs") == 12


@pytest.mark.parametrize(
    ("suffix", "encoding", "line_end"),
    [
        ("", "utf-16", "\r\n"),
        (".gz", "utf-8-sig", "\r\n"),
        (".bz2", "utf-8", "\n"),
        (".xz", "utf-8", "\r"),
        (".zst", "utf-8", "\n"),
    ],
)
def test_a_grown_log_is_resumed_however_it_is_saved(db, tmp_path, suffix, encoding, line_end):
    path, start = tmp_path / f"slurmctld.log{suffix}", life(1) + TWIN.replace("User", "Usér") * 6000
    for text in (start, start + life(2, 1)):
        with xopen(path, "wt", encoding=encoding, newline=line_end) as file:
            file.write(text)
        load(db, path, encoding=encoding)
    assert db.execute("select count(*), max(line_no), count(distinct path) from log_lines").fetchall() == [
        (6004, 6004, 1)
    ]
    assert one(db, "select cause from jobs where job_id = '2'") == "app_error"


def test_a_line_repeated_long_after_is_counted_across_a_cut(db, tmp_path):
    path, between = tmp_path / "slurmctld.log", "".join(TWIN.replace("User 5", f"User {n}") for n in range(10, 1010))
    for text in (life(1) + TWIN + between, life(1) + TWIN + between + TWIN):
        path.write_text(text)
        load(db, path)
    assert one(db, "select count(*) from log_lines where message = 'User 5 not found'") == 2
