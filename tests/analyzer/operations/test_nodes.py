"""What an administrator asks of nodes and daemons, and the filters that go with it."""

import json
from datetime import datetime

import pytest

import analyzer
from analyzer.operations import opening
from analyzer.operations.questions import Filters, question_sql

CONTROLLER = """\
02T08:00:00 slurmctld version 23.02.7 started on cluster alpha
02T08:00:05 error: Node cn02 appears to have a different slurm.conf than the slurmctld.
02T09:00:00 sched: Allocate JobId=1 NodeList=cn[01-02] #CPUs=10 Partition=batch
02T11:00:00 error: Nodes cn01 not responding, setting DOWN
02T11:00:00 requeue job JobId=1 due to failure of node cn01
02T11:00:01 Requeuing JobId=1
02T11:10:00 sched: Allocate JobId=1 NodeList=cn10 #CPUs=10 Partition=batch
02T12:00:00 _job_complete: JobId=1 WEXITSTATUS 0
02T12:00:00 _job_complete: JobId=1 done
03T09:00:00 sched: Allocate JobId=2 NodeList=cn02 #CPUs=1 Partition=batch
03T10:00:00 _job_complete: JobId=2 OOM failure
03T10:00:00 _job_complete: JobId=2 done
03T11:00:00 _job_create: exceeded association/QOS limit for user 1501: AssocGrpCpuLimit
03T11:00:00 _slurm_rpc_submit_batch_job: Job violates accounting/QOS policy
03T11:00:00 _slurm_rpc_submit_batch_job: Job dependency problem
03T11:05:00 error: This association 7(account='chem', user='ada', partition='(null)') does not have access to qos long
03T11:05:00 _slurm_rpc_allocate_resources: Invalid qos specification
03T11:06:00 error: This association 8(account='chem', user='ben', partition='(null)') does not have access to qos long
03T11:09:00 _slurm_rpc_submit_batch_job: Job dependency problem
03T12:00:00 sched: Created reservation=fix users=root nodes=cn[01-02] start=2026-02-03T12:00:00 end=2027-02-03T12:00:00
03T14:00:00 _slurm_rpc_delete_reservation complete for fix usec=40
03T15:00:00 sched: Created reservation=fix users=ada nodes=cn10 start=2026-02-04T09:00:00 end=2026-02-04T10:00:00
04T08:00:00 Processing Reconfiguration Request
04T09:00:00 Terminate signal (SIGINT or SIGTERM) received
04T09:00:30 slurmctld version 23.02.8 started on cluster alpha
04T10:00:00 fatal: Incorrect permissions on state save loc: /var/spool/slurmctld
"""
# The daemon, its lines, and words that the summary and the advice need.
DAEMONS = [
    ("slurmd", "error: cannot find cgroup plugin for cgroup/v2|error: slurmd initialization failed", "v2", "dbus"),
    (
        "slurmd",
        "error: Node configuration differs from hardware: CPUs=8:4|fatal: can't stat gres.conf file /dev/nvidia1: No",
        "/dev/nvidia1",
        "nvidia-smi",
    ),
    (
        "slurmd",
        "error: Munge decode failed: Rewound credential|error: Unable to register: Zero Bytes",
        "clocks",
        "date",
    ),
    (
        "slurmctld",
        "error: _parse_next_key: Parsing error at unrecognized key: Foo|fatal: Unable to process configuration file",
        "key Foo",
        "remove Foo",
    ),
    ("slurmdbd", "error: mysql_real_connect failed: 1045 Access denied|fatal: giving up", "login", "StoragePass"),
    ("slurmdbd", "error: the moon is full|fatal: cannot go on", "cannot go on", "slurmdbd -D"),
]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nodes")
    lines = (f"[2026-02-{line[:11]}.000]{line[11:]}\n" for line in CONTROLLER.splitlines())
    (folder / "slurmctld.log").write_text("".join(lines))
    analyzer.ingest(folder / "slurmctld.log", folder / "swhy.duckdb")
    return folder / "swhy.duckdb"


def ask(stored, question, *columns, **filters):
    with opening.reading(stored) as db:
        return db.sql(question_sql(question, Filters(**filters))).select(*columns).fetchall()


def test_a_node_that_is_out_has_its_lines_its_lost_run_and_what_to_check(swhy, stored):
    node = json.loads(swhy("node", "cn01.example.org", "--db", stored, "--format", "json").stdout)
    assert (node["state"], node["since"][:16].replace(" ", "T")) == ("out", "2026-02-02T11:00")
    assert [line["line_no"] for line in node["incidents"][0]["lines"]] == [4]
    assert [(run["job_id"], run["cpu_hours"]) for run in node["lost_jobs"]] == [("1", 20)]
    assert node["advice"][-1]["command"] == "scontrol update NodeName=cn01 State=RESUME"


def test_a_mismatch_before_the_last_job_is_only_noted(swhy, stored):
    told = swhy("node", "cn02", "--db", stored, "--format", "markdown").stdout
    assert told.startswith("# Node cn02 was last seen in service")
    assert "different slurm.conf" in told and "What to check" not in told


def test_an_unknown_node_gets_the_nearest_names(swhy, stored):
    assert "among the 3 known; did you mean cn10" in swhy("node", "cn1", "--db", stored, status=1).stderr


@pytest.mark.parametrize(("daemon", "lines", "summary", "advice"), DAEMONS)
def test_logs_with_no_job_explain_the_daemon(swhy, daemon, lines, summary, advice):
    text = "".join(f"[2026-02-02T08:00:00.000] {line}\n" for line in lines.split("|"))
    (swhy.folder / f"{daemon}.log").write_text(text)
    told = json.loads(swhy("explain", f"{daemon}.log", "--format", "json").stdout)
    assert told["daemon"] == daemon and summary in told["summary"]
    assert advice in str(told["advice"][0])
    assert [entry["text"] for entry in told["timeline"]] == lines.split("|")


def test_a_journal_names_the_node_and_a_later_start_ends_the_failure(swhy):
    failed = "Feb  2 08:00:00 cn07 slurmd[9]: fatal: Unable to determine this slurmd's NodeName\n"
    assert swhy("explain", "-", input=failed).stdout.startswith("slurmd on node cn07 stopped on a fatal error")
    started = "Feb  2 09:00:00 cn07 slurmd[11]: slurmd version 23.02.7 started\n"
    assert "has started since" in swhy("explain", "-", input=failed + started).stdout.partition("\n")[0]


def test_nodes_with_the_same_story_are_told_once(swhy):
    listing = "REASON USER TIMESTAMP NODELIST\nfan root 2026-02-02T08:00:00 a[1-3]\ndisk root 2026-02-02T08:00:00 b1\n"
    first, second = json.loads(swhy("explain", "-", "--format", "json", input=listing).stdout)
    assert (first["node"], first["notes"], second["node"]) == ("a1", ["The same is logged of 2 more: a2, a3."], "b1")


def test_a_drain_reason_gets_advice_of_its_own(swhy):
    line = "[2026-02-02T08:00:00.000] error: Setting node cn03 state to INVAL with reason:Low RealMemory (7 < 8)\n"
    assert "DIMM" in swhy("explain", "-", input=line).stdout


def test_a_refusal_takes_its_user_and_limit_only_from_the_lines_just_before(stored):
    assert ask(stored, "refusals-by-user", "user_name", "refused_by", "submissions") == [
        ("1501", "AssocGrpCpuLimit", 1),
        ("ada", "no access to QOS long", 1),
        (None, "Job dependency problem", 2),
    ]
    assert ask(stored, "refusals-by-limit", "refused_by", "users", account="chem") == [("no access to QOS long", 1)]


def test_restarts_reservations_mismatches_and_errors(stored):
    assert ask(stored, "controller-restarts", "version", "stopped_by", "down_seconds", "reconfigurations") == [
        (None, "fatal", None, 0),
        ("23.02.8", "signal", 30, 1),
        ("23.02.7", "unknown", None, 0),
    ]
    assert ask(stored, "reservations", "reserved_for", "hours") == [("users=ada", 1), ("users=root", 2)]
    assert ask(stored, "reservations", "nodes", node="cn02") == [("cn[01-02]",)]
    assert ask(stored, "config-mismatches", "node", "times") == [("cn02", 1)]
    assert ask(stored, "config-mismatches", "node", since=datetime(2026, 2, 3)) == []
    assert ask(stored, "new-errors", "shape")[0] == ("Incorrect permissions on state save loc: *",)


def test_cause_and_node_choose_each_run_by_itself_and_its_job_is_counted_beside_its_hours(stored):
    columns = ("cause", "jobs", "failed_jobs", "cpu_hours")
    assert ask(stored, "cost-by-cause", *columns, node="cn01") == [("node_failure", 1, 0, 20)]
    assert ask(stored, "cost-by-cause", *columns, cause="oom", node="cn[02-03]") == [("oom", 1, 1, 1)]
    assert ask(stored, "cost-by-cause", *columns, node="cn1") == []
    assert ask(stored, "node-incidents", "node", node="cn02") == []


def test_a_known_node_is_counted_but_is_no_action_and_a_folder_keeps_its_view(swhy, stored):
    def week(until):
        (config := swhy.folder / "swhy.toml").write_text(f'[[known_nodes]]\nnodes = "cn[01-03]"\nuntil = {until}\n')
        swhy(*weekly, env={"SWHY_CONFIG": str(config)})
        return (swhy.folder / "weeks/2026-W06.md").read_text()

    weekly = ("weekly", "--db", stored, "--week", "2026-W06", "--out", "weeks")
    assert "Bring back cn01" in week("2026-02-07")
    known = week("2026-02-08")
    assert "Bring back" not in known and "1 node still out, 1 marked as known" in known
    assert (
        "this one is on cause oom, node cn02" in swhy(*weekly, "--cause", "oom", "--on-node", "cn02", status=1).stderr
    )
    assert "there is no cause 'memory'" in swhy(*weekly, "--cause", "memory", status=2).stderr
