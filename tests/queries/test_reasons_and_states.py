"""Every pending reason, job state and signal has an explanation, and an unknown one has none."""

import re
import signal
import sys
from itertools import product

import pytest

from analyzer.operations.opening import scratch

RESOURCES = ["Cpu", "CPU", "Mem", "Memory", "Node", "GRES", "License", "BB", "Energy", "Billing", "Unknown"]

# {a,b} stands for either, and <R> for each resource.
REASONS = {
    "starts": """
        None; Priority; Resources; SchedDefer; FedJobLock; Prolog; Cleaning; BeginTime; Dependency; JobArrayTaskLimit;
        Reservation; Constraints; AccountingUnavailable; ReqNodeNotAvail, Reserved for maintenance;
        ReqNodeNotAvail, May be reserved for other job;
        Nodes required for job are DOWN, DRAINED or reserved for jobs in higher priority partitions;
        {QOS,Assoc}Grp<R>{,Limit}; {QOS,Assoc}Grp<R>RunMinutes{,Limit}; {QOS,Assoc}Grp{Jobs,SubmitJobs}Limit;
        QOSMax<R>PerUser{,Limit}; QOSMax{Jobs,SubmitJob}PerUserLimit; AssocMax{Jobs,SubmitJob}Limit;
        Max{<R>,Jobs,SubmitJobs}PerAccount; Max<R>RunMinsPer{User,Account}; {QOS,Association}{Job,Resource,Time}Limit;
        Licenses; BurstBuffer{Resources,StageIn}; Power{NotAvail,Reserved}; MaxPoweredUpNodes; MpiPortsBusy;
        NvidiaImexChannels; BlockFreeAction""",
    "needs_action": """
        JobHeld{User,Admin}; Held; JobHoldMaxRequeue; Reservation{Deleted,Invalid}; launch failed requeued held;
        launch failure limit exceeded requeued held; user env retrieval failed requeued held;
        job requeued in {held,special exit} state; ReqNodeNotAvail; ReqNodeNotAvail, UnavailableNodes:cn[01-04,07];
        NodeDown; FrontEndDown; Partition{Down,Inactive}; AccountingPolicy; {QOS,Assoc}Grp<R>Minutes{,Limit};
        {QOS,Assoc}GrpWallLimit; QOSUsageThreshold; BurstBufferOperation; BlockMaxError; JobLaunchFailure;
        JobLaunchFailure (prolog failed)""",
    "never": """
        DependencyNeverSatisfied; Partition{NodeLimit,TimeLimit,Config}; MaxMemPerLimit; BadConstraints;
        Invalid{Account,QOS}; {Account,QOS}NotAllowed; {QOS,Assoc}Max<R>{PerJob,PerNode,MinutesPerJob}{,Limit};
        {QOS,Assoc}MaxWallDurationPerJobLimit; QOSMin<R>; QOSMinCpuNotSatisfied; DeadLine;
        ReqNodeNotAvail, Reserved for Kubernetes cluster""",
    "ended": """
        NonZeroExitCode; RaisedSignal; RaisedSignal:9(Killed); OutOfMemory; TimeLimit; InactiveLimit; SystemFailure;
        BootFailure; Preempted""",
}
STATES = {
    "queued": "PENDING REQUEUED REQUEUE_HOLD REQUEUE_FED RESV_DEL_HOLD SPECIAL_EXIT EXPEDITING "
    "NEW QUEUED BIDDING WAITING",
    "running": "RUNNING SUSPENDED RESIZING COMPLETING CONFIGURING STAGE_OUT SIGNALING STOPPED INPROGRESS VERIFYING",
    "ended": "COMPLETED CANCELLED FAILED TIMEOUT NODE_FAIL PREEMPTED BOOT_FAIL DEADLINE OUT_OF_MEMORY REVOKED ERROR "
    "COMPLETEDPARTIALLY",
}


def expand(family):
    parts = re.split(r"\{(.*?)\}", family)
    choices = [part.split(",") if index % 2 else [part] for index, part in enumerate(parts)]
    return {"".join(words).replace("<R>", resource) for words in product(*choices) for resource in RESOURCES}


@pytest.fixture(scope="module")
def db():
    with scratch("UTC") as db:
        yield db


def outlooks(db, reasons):
    """The outlooks of the matching rows of the lowest priority, by reason."""
    query = """
        select reason, list(outlook) from (
            select reason, outlook from unnest($reasons) as given (reason)
            inner join knowledge.reasons on regexp_full_match(reason, pattern, 'i')
            qualify priority = min(priority) over (partition by reason)
        ) group by reason"""
    return dict(db.execute(query, {"reasons": list(reasons)}).fetchall())


@pytest.mark.parametrize("outlook", REASONS)
def test_each_reason_has_exactly_one_explanation(db, outlook):
    reasons = set().union(*(expand(family.strip()) for family in REASONS[outlook].split(";")))
    reasons |= {reason.replace(" ", "_") for reason in reasons}
    assert outlooks(db, reasons) == {reason: [outlook] for reason in reasons}


def test_a_cut_reason_is_read_where_it_can_be_no_other(db):
    cut = {
        "DependencyNeverSa": ["never"],
        "QOSMaxCpuPerUserLi": ["starts"],
        "QOSMaxCpuPerJ+": ["never"],
        "AssocGrpCPUMinutesL": ["needs_action"],
        "launch failed requ": ["needs_action"],
        "ReqNodeNotAvail, Reserved fo": ["needs_action"],
    }
    assert outlooks(db, cut) == cut


def test_an_unknown_or_ambiguous_reason_stays_unknown(db):
    assert outlooks(db, ["", "WaitingForGodot", "QOSMaxCpuPer", "QOSSomethingNew", "Partition", "Dependenc+"]) == {}


def test_each_reason_says_what_to_run_and_what_to_do(db):
    for texts in db.execute("select meaning, command, advice from knowledge.reasons").fetchall():
        assert all(texts)
        assert set(re.findall(r"\{(.*?)\}", " ".join(texts))) <= {"job", "user", "partition", "account", "qos"}


def test_each_state_is_explained(db):
    found = db.execute("select name, phase from knowledge.states where meaning != '' and advice != ''").fetchall()
    assert dict(found) == {state: phase for phase, states in STATES.items() for state in states.split()}


@pytest.mark.skipif(sys.platform != "linux", reason="the table holds Linux's numbers")
def test_real_signals_agree_with_the_system(db):
    found = db.execute("select name, number from knowledge.signals where is_real order by number").fetchall()
    assert [number for _, number in found] == list(range(1, 32))
    assert all(signal.Signals[name] == number for name, number in found)
