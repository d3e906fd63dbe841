"""What Slurm knows of a job's place in the queue: the jobs above and below it, and the limits that it waits on.

All of it only adds to an explanation, so a call that fails is passed over.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from pathlib import Path

from analyzer import periods
from analyzer.errors import SwhyError
from analyzer.operations.sacct import LocalSlurm
from analyzer.operations.sacct_answers import keep_lines
from analyzer.operations.sacct_output import Record
from analyzer.reading.listings.settings import Setting, read_settings
from grammars.job_references import awaited_jobs
from grammars.listings.settings import SIZES_FORMAT

_QOS_LIMIT = re.compile(r"QOS(?:Grp|Max)|Max(?!MemPerL|Powered)")
_ACCOUNT_LIMIT = re.compile(r"Assoc(?:Grp|Max)")
_OF_NODES = re.compile(r"ReqNodeNot|NodeDown|Nodes required|Partition[CNT]|BadCon|Resources")
_DEEPEST_ACCOUNT = 8
# Slurm drops a dependent job within minutes of the failure, and a chain of them one after the other.
_AROUND = timedelta(hours=1)


def followed_jobs(record: Record) -> list[str]:
    """Those that it depends on, if they can explain it."""
    dependency = record["dependency"] or ""
    is_explained = not record["nodes"] or ("afterany" in dependency and record["state"] == "FAILED")
    return awaited_jobs(dependency) if is_explained else []


def chain(slurm: LocalSlurm, own: list[Record]) -> tuple[list[Path], set[str], list[str]]:
    """The jobs above and below it that never started, in two calls however long the chain is.

    Gives their records, their ids, and the ids of the other jobs that they depend on.
    """
    job, now = own[-1], periods.now(slurm.timezone)
    above = [other for record in own for other in followed_jobs(record)]
    has_failed = any(record["nodes"] and record["state"] not in ("COMPLETED", "RUNNING", "PENDING") for record in own)
    if not (job["user_name"] and job["submit_time"] and (above or has_failed)):
        return [], set(), []
    end = min(max(record["end_time"] or now for record in own) + _AROUND, now)
    period = slurm.period(min(job["submit_time"], end) - _AROUND, end)
    dumps = _answers(
        partial(slurm.sacct, "sacct-chain", "--allocations", "--state=CANCELLED", *period, user=job["user_name"]),
        partial(slurm.waiting_jobs, "squeue-chain", f"--user={job['user_name']}"),
    )
    waiters = {
        dump: [each for each in slurm.records([dump]) if each["dependency"] and not each["nodes"]] for dump in dumps
    }
    awaited = {each["job_id"]: awaited_jobs(each["dependency"]) for records in waiters.values() for each in records}
    for other in above:
        above += [each for each in awaited.get(other, []) if each not in above]
    related = (set(above) & awaited.keys()) | _below(
        {record["job_id"] for record in own} if has_failed else set(), awaited
    )
    kept = []
    for dump, records in waiters.items():
        if lines := {record["line_no"] for record in records if record["job_id"] in related}:
            keep_lines(dump, {1, *lines})
            kept.append(dump)
    return kept, related, [other for other in above if other not in awaited]


def _below(job_ids: set[str], awaited: dict[str, list[str]]) -> set[str]:
    found: set[str] = set()
    while job_ids:
        names = job_ids | {job_id.partition("_")[0] for job_id in job_ids}
        job_ids = {job_id for job_id, others in awaited.items() if names.intersection(others)} - found
        found |= job_ids
    return found


def bounds(slurm: LocalSlurm, job: Record) -> list[Path]:
    """Only what the reason of this waiting job calls for."""
    reason, partitions = job["reason"] or "", job["partition"] or ""
    is_on_qos, is_on_account = _QOS_LIMIT.match(reason), _ACCOUNT_LIMIT.match(reason)
    dumps: list[Path] = []
    if is_on_qos or _OF_NODES.match(reason):
        for number, name in enumerate(filter(None, partitions.split(","))):
            dumps += _answers(
                partial(slurm.dump, f"scontrol-partition-{number}", "scontrol", "show", "partition", name)
            )
    if is_on_qos:
        names = {job["qos"], *(each.value for dump in dumps for each in _settings(dump) if each.key == "QoS")} - {None}
        dumps += _limits(slurm, "qos", "flags=qos", f"qos={','.join(sorted(names))}") if names else []
    if is_on_account:
        dumps += _accounts(slurm, job["account"])
    if (is_on_qos or is_on_account) and job["user_name"]:
        running = ("--allocations", "--state=RUNNING")
        dumps += _answers(partial(slurm.sacct, "sacct-running", *running, user=job["user_name"]))
    if _OF_NODES.match(reason) and partitions:
        sizes = ("--exact", f"--partition={partitions}", f"--format={SIZES_FORMAT}", "--noheader")
        dumps += _answers(partial(slurm.dump, "sinfo-sizes", "sinfo", *sizes, has_header=False))
    if "maintenance" in reason:
        dumps += _answers(partial(slurm.dump, "scontrol-reservations", "scontrol", "show", "reservation"))
    return dumps


def _accounts(slurm: LocalSlurm, account: str | None) -> Iterator[Path]:
    """The limit can be that of any account above the job's own."""
    for depth in range(_DEEPEST_ACCOUNT):
        dumps = _limits(slurm, f"account-{depth}", "flags=assoc", f"accounts={account}") if account else []
        yield from dumps
        parents = (each.value for dump in dumps for each in _settings(dump) if each.key == "ParentAccount")
        account = next(parents, "").partition("(")[0]


def _limits(slurm: LocalSlurm, name: str, *selection: str) -> list[Path]:
    dumps = _answers(partial(slurm.dump, f"scontrol-{name}", "scontrol", "show", "assoc_mgr", *selection))
    return [dump for dump in dumps if any(_settings(dump))]


def _settings(dump: Path) -> Iterator[Setting]:
    lines = dump.read_text(encoding="utf-8", errors="replace").splitlines()
    for at in range(len(lines)):
        if found := read_settings(lines, at):
            yield from found[0]


def _answers(*calls: Callable[[], Path | None]) -> list[Path]:
    dumps = []
    for call in calls:
        with suppress(SwhyError):
            dumps.append(call())
    return [dump for dump in dumps if dump]
