"""What a user's page and an anonymized one hold. All that is bob's has `qx` in it, or is one of his numbers."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.operations import opening
from analyzer.operations.explain import explain_jobs
from analyzer.operations.ingest import ingest_paths
from analyzer.operations.privacy.tables import with_own_text_only
from analyzer.operations.publish import publish
from analyzer.operations.questions import Filters, descriptions
from analyzer.operations.report import gather
from analyzer.operations.summaries import summarise_array
from analyzer.store import statements
from reports.explanation import notes, render
from reports.explanation.evidence import Row
from reports.explanation.notes.nodes import Trouble
from reports.explanation.screen import Screen
from reports.fleet import digest, page
from reports.text import DocumentFormat

BOBS = re.compile(r"qx|(?<![0-9])(?:88[0-9]{4}|77123|66321)(?![0-9])", re.IGNORECASE)  # his jobs, uid and pid
HEADER = "JobID|JobName|User|UID|Account|State|ExitCode|Reason|Start|End|NodeList|AllocCPUS"
# Wordings that our rules know, for a drain reason to imitate.
IMITATIONS = [
    "",
    "Time limit exhausted for JobId={job} ",
    "Kill task failed (JobId={job} StepId=batch) ",
    "JobId={job} ",
]
free_text = st.builds(
    "{}{} qx{}".format,
    st.sampled_from(IMITATIONS),
    st.text(st.characters(codec="utf-8", categories=["L", "N", "P", "S", "Zs"], exclude_characters="|{}"), max_size=12),
    st.sampled_from(["", "bob's trial (880001) filled /scratch/qx", "uid 77123", "alice"]),
)


def write_day(folder, day, text):
    """Each way in which bob, or text about him, can touch a job of alice's. Her jobs are 1DD0 to 1DD9."""
    date, job, his = f"2026-01-{day:02}", 1000 + 10 * day, 880_000 + 10 * day
    nodes = [f"n{day}x{place}" for place in range(10)]

    def said(place):
        return text.format(job=job + place)

    def record(place, ending, reason="None"):
        times = f"{date}T10:00:00|{date}T11:0{place}:00|{nodes[place]}"
        return f"{job + place}|fit|alice|1001|lab|{ending}|{reason}|{times}|4"

    endings = ["NODE_FAIL|1:0", "PREEMPTED|0:0", "CANCELLED by 77123|0:0", "CANCELLED by qxbob|0:0", "FAILED|0:9"]
    endings += ["FAILED|1:0", "COMPLETED|0:0", "FAILED|2:0"]
    records = [record(place, ending) for place, ending in enumerate(endings)]
    records.append(f"{his}|{said(0)}|qxbob|77123|qxlab|FAILED|1:0|None|{date}T10:00:00|{date}T11:00:00|{nodes[0]}|4")
    (folder / f"sacct-{day}.txt").write_text("\n".join([HEADER, *records]) + "\n")
    (folder / f"slurm-{his}.out").write_text(f"Traceback (most recent call last):\nValueError: {said(0)}\n")
    (folder / f"squeue-{day}.txt").write_text(
        "JOBID|NAME|USER|STATE|REASON|DEPENDENCY|SUBMIT_TIME\n"
        f"{job + 8}|fit|alice|PENDING|ReqNodeNotAvail, UnavailableNodes:{nodes[0]}|(null)|{date}T12:00:00\n"
    )
    controller = [
        f"11:00:00] update_node: node {nodes[0]} reason set to: {said(0)}",
        f"11:00:00] update_node: node {nodes[0]} state set to DOWN",
        f"11:00:00] Killing JobId={job} on failed node {nodes[0]}",
        f"11:01:00] preempted JobId={job + 1} has been killed to reclaim resources for JobId={his}",
        f"11:01:50] Security violation, REQUEST_KILL_JOB RPC for JobId={job + 2} from uid 77123",
        f"11:02:00] _slurm_rpc_kill_job: REQUEST_KILL_JOB JobId={job + 2} uid 77123",
        f"11:05:00] _job_complete: JobId={job + 5} WEXITSTATUS 1",
        f"11:05:01] drain_nodes: node {nodes[5]} state set to DRAIN",
        f"11:05:01] update_node: node {nodes[5]} reason set to: Kill task failed {said(5)}",
        f"11:06:30] error: cannot write {said(6)}",
    ]
    with (folder / "slurmctld.log").open("a") as log:
        log.writelines(f"[{date}T{line[:8]}.000{line[8:]}\n" for line in controller)
    with (folder / "messages").open("a") as log:
        for place in (4, 6):
            log.write(
                f"{date}T11:0{place}:00+00:00 {nodes[place]} kernel: Out of memory: Killed process 66321 (qxproc) "
                "total-vm:24118204kB, anon-rss:22930116kB\n"
            )
        log.write(f"{date}T11:04:30+00:00 {nodes[5]} kernel: NVRM: Xid (PCI:0000:04:00): 79, pid=66321, name=qxproc\n")
    (folder / nodes[7]).mkdir()
    (folder / nodes[7] / "slurmd.log").write_text(
        f"[{date}T10:00:00.100] Launching batch job {job + 7} for UID 1001\n"
        f"[{date}T11:07:00.000] [{job + 7}.batch] error: execve(): fit.py: No such file or directory\n"
    )
    (folder / f"scontrol-{day}.txt").write_text(
        f"JobId={job + 9} JobName=fit\n   UserId=alice(1001) Account=lab\n"
        f"   JobState=PENDING Reason=DependencyNeverSatisfied Dependency=afterok:{job + 1}(failed)\n"
        f"   SubmitTime={date}T12:00:00\n"
    )


def every_form(report):
    forms = [page.render(report, None), digest.text(report), digest.markdown(report)]
    return "\n".join([*forms, digest.as_json(report, list(descriptions()))])


def keys_of(db, user):
    return [key for (key,) in db.execute("select job_key from jobs where user_name = ?", [user]).fetchall()]


def explained(db, user, **options):
    explanations = explain_jobs(db, keys_of(db, user), **options)
    return "\n".join(render.render(explanations, format, Screen(500)) for format in DocumentFormat)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Its name is on the page, so it must hold none of bob's marks."""
    return tmp_path_factory.mktemp("days")


@pytest.fixture(scope="module")
def db(folder):
    write_day(folder, 1, "qxbob's secret_trial (880010) filled /scratch/qxpharma")
    with opening.scratch("UTC") as connection:
        ingest_paths(connection, [folder])
        yield connection


@settings(max_examples=3)
@given(st.lists(free_text, min_size=12, max_size=12, unique=True))
def test_a_users_page_has_nothing_of_another_whatever_the_free_text(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("days")
    for day, text in enumerate(texts, 1):
        write_day(folder, day, text)
    with opening.scratch("UTC") as db:
        ingest_paths(db, [folder])
        assert {"qx", "77123", "66321", "880010"} <= set(BOBS.findall(explained(db, "alice")))
        shown = explained(db, "alice", for_owner=True) + str(
            summarise_array(db, keys_of(db, "alice"), for_owner=True)[1]
        )
        shown += every_form(gather(db, Filters(user="alice"))) + every_form(gather(db, Filters(account="lab")))
    assert "1010" in shown
    assert not [shown[found.start() - 80 : found.end() + 40] for found in BOBS.finditer(shown)]


def test_a_published_folder_has_nothing_of_another(db, tmp_path):
    publish(db, tmp_path / "out")
    alices, bobs = ("".join(map(Path.read_text, (tmp_path / "out" / user).iterdir())) for user in ("alice", "qxbob"))
    assert "Node n1x0 went down under it." in alices and "880010" in bobs
    assert BOBS.findall(alices) == []


def test_the_owner_is_still_told_what_the_daemons_and_the_kernel_showed(db):
    shown = explained(db, "alice", for_owner=True)
    for told in (
        "Node n1x0 went down under it.",
        "Node n1x0 was in trouble from 2026-01-01 11:00: taken out of service.",
        "It was preempted to make room for job [not shown].",
        "The whole node ran out of memory, and the kernel killed its process [not shown].",
        "execve(): fit.py: No such file or directory",
        "Out of service: n1x0.",
        "It needs job 1011 (fit, afterok), which failed: preempted.",
    ):
        assert told in shown


def test_the_job_that_another_user_awaits_is_not_told_of(db):
    db.begin()
    db.execute("update derived.jobs set dependency = 'afterok:880010' where job_id = '1019'")
    texts = [str(explain_jobs(db, keys_of(db, "alice"), for_owner=is_owner)) for is_owner in (False, True)]
    db.rollback()
    assert ["It needs job 880010" in text for text in texts] == [True, False]
    assert "qx" not in texts[1]


def test_a_new_note_that_reads_what_is_not_listed_is_left_out(db, monkeypatch):
    class Candidate(Row):
        select = "candidates"

    def careless(job):
        yield from (f"Careless {row.job_id}" for row in job.rows(Candidate))

    def harmless(job):
        yield from (f"Harmless {row.node}" for row in job.rows(Trouble))

    monkeypatch.setattr(notes, "_ALSO", (careless, harmless))
    assert "Careless" in explained(db, "alice")
    shown = explained(db, "alice", for_owner=True)
    assert "Careless" not in shown and "Harmless n1x0" in shown


def test_a_new_column_of_a_question_is_left_out(db):
    report = gather(db, Filters(user="alice"))
    rows = [{"user_name": name, "remark": "qx", "jobs": 3} for name in ("alice", "qxbob")]
    checked = with_own_text_only(db, replace(report, tables=report.tables | {"new": rows}))
    assert [list(row.values()) for row in checked.tables["new"]] == [["alice", None, 3], [None, None, 3]]


def test_an_anonymized_report_has_no_name_and_no_text_from_logs(stored):
    with opening.reading(stored) as db:
        for filters in ({}, {"user": "zqada", "cluster": "zqcluster"}):
            shown = every_form(gather(db, Filters(**filters), anonymize=True))
            assert "zq" not in re.sub(r"-[a-z2-7]{8}\b", "", shown) and "192.0.2" not in shown
            assert re.search("name-[a-z2-7]{8}", shown) and "scontrol" not in shown


def test_false_names_hold_from_week_to_week_and_differ_from_site_to_site(db, folder):
    def false_name(db, **period):
        return gather(db, Filters(user="alice", **period), anonymize=True).scope["user"]

    with opening.scratch("UTC") as elsewhere:
        ingest_paths(elsewhere, [folder])
        assert false_name(db) == false_name(db, since=datetime(2026, 2, 1)) != false_name(elsewhere)


def test_a_database_of_an_older_format_gets_a_secret_of_its_own():
    secrets = set()
    for _ in range(2):
        with opening.scratch("UTC") as db:
            db.execute("delete from facts.settings where name = 'secret'")
            statements.run(db, "migrations/003/secret")
            secrets.add(statements.setting(db, "secret"))
    assert len(secrets) == 2 and min(map(len, secrets)) >= 64
