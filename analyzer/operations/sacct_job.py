"""What this machine's Slurm knows of one job, and the output files that the job wrote."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from analyzer import periods
from analyzer.config import load_config
from analyzer.errors import SwhyError, UnknownJobError, UsageError
from analyzer.operations import sacct_waits
from analyzer.operations.sacct import LocalSlurm, local_slurm
from analyzer.operations.sacct_answers import keep_lines
from analyzer.operations.sacct_output import Record, output_files
from analyzer.operations.sacct_workflows import failed_tasks
from analyzer.printing import warn
from analyzer.reading.access import Found
from analyzer.store import database
from grammars import job_references

_MOST_JOBS = 20
_HAS_NO_USE_FOR_TWIN = ("COMPLETED", "PENDING", "RUNNING", "CANCELLED", "PREEMPTED", "NODE_FAIL")


@contextmanager
def job_files(
    job_id: str,
    timezone: str | None = None,
    cluster: str | None = None,
    *,
    others: Sequence[str] = (),
    with_whole_twin: bool = False,
) -> Iterator[list[Path | Found]]:
    """The records and output of the job, of `others` and of the jobs that they wait for, and its twin's record."""
    for each in (job_id, *others):
        if not job_references.is_job_id(each):
            raise UsageError(f"--sacct needs a job id such as 123, 123_4 or 123+0, not {each!r}")
    with local_slurm(database.default_timezone(timezone), cluster) as slurm:
        wanted, dumps, records = [job_id, *others], [], []
        linked: set[str] = set()
        for job in wanted:
            found, own = _job_records(slurm, job)
            if not own and job in (job_id, *others):
                raise UnknownJobError(f"Slurm knows no job {job}, or does not let you see it")
            awaited = [other for record in own for other in sacct_waits.followed_jobs(record)]
            if job == job_id:
                links, linked, ends = sacct_waits.chain(slurm, own)
                found += links
                awaited += ends
                if own[-1]["state"] == "PENDING":
                    found += sacct_waits.bounds(slurm, own[-1])
            awaited = [other for other in awaited if other not in linked]
            wanted += [other for other in dict.fromkeys(awaited) if other not in wanted][: _MOST_JOBS - len(wanted)]
            dumps += found
            records += own
            if job == job_id and not others and (twin := _twin(slurm, own, is_needed=with_whole_twin)):
                if with_whole_twin:
                    wanted.append(twin[0])
                else:
                    dumps.append(twin[1])
        if any(record["state"] == "PENDING" for record in records):
            with suppress(SwhyError):  # it only adds why nodes are out
                dumps += filter(None, [slurm.dump("sinfo", "sinfo", "--list-reasons", "--format=%N|%T|%u|%H|%E")])
        outputs = output_files(records, slurm.timezone)
        yield [*dumps, *outputs, *_workflow_files(slurm, records, outputs)]


def _workflow_files(slurm: LocalSlurm, records: list[Record], outputs: list[Found]) -> list[Path | Found]:
    """The records and logs of the tasks that failed, where the job ran a workflow or was one of its tasks."""
    job, known = records[0], {record["job_id"] for record in records}
    if len(known) > _MOST_JOBS or job["state"] == "COMPLETED":
        return []
    task_ids, logs = failed_tasks(job, outputs)
    dumps = []
    with suppress(SwhyError):
        if wanted := [task_id for task_id in task_ids if task_id not in known]:
            dumps.append(slurm.sacct("sacct-tasks", f"--jobs={','.join(wanted)}", user=job["user_name"]))
    return [*filter(None, dumps), *logs]


def _job_records(slurm: LocalSlurm, job: str) -> tuple[list[Path], list[Record]]:
    found = _job_dumps(slurm, job)
    own = slurm.records(found)
    if not own and "_" in job:
        # Tasks that never started share one record, which sacct gives only for the whole array.
        found = _job_dumps(slurm, job.partition("_")[0])
        own = [record for record in slurm.records(found) if "[" in record["job_id"]]
    return found, own


def _job_dumps(slurm: LocalSlurm, job: str) -> list[Path]:
    """Either source will do: scontrol forgets a job minutes after its end, and some sites keep no accounts."""
    queued = None
    with suppress(SwhyError):
        queued = slurm.scontrol(job)
    try:
        accounted = slurm.sacct(f"sacct-{job}", f"--jobs={job}")
    except SwhyError as error:
        if not queued:
            raise
        warn(str(error))
        accounted = None
    return [dump for dump in (accounted, queued) if dump]


def _twin(slurm: LocalSlurm, own: list[Record], *, is_needed: bool) -> tuple[str, Path] | None:
    """The id and record of the completed job that queries/explain/twins.sql would choose among all of them."""
    job = own[-1]
    if len({record["job_id"] for record in own}) > 1 or not (job["job_name"] and job["user_name"]):
        return None
    if not is_needed and (job["state"] or "").startswith(_HAS_NO_USE_FOR_TWIN):
        return None
    now = periods.now(slurm.timezone)
    start = min(job["start_time"] or now, now) - timedelta(days=load_config().sacct_days)
    selection = ("--allocations", f"--name={job['job_name']}", "--state=COMPLETED", *slurm.period(start, now))
    try:
        dump = slurm.sacct("sacct-twin", *selection, user=job["user_name"])
    except SwhyError:
        if is_needed:
            raise
        return None
    twins = [
        record
        for record in slurm.records(filter(None, [dump]))
        if record["job_id"] != job["job_id"]
        and (record["state"], record["job_name"], record["user_name"])
        == ("COMPLETED", job["job_name"], job["user_name"])
    ]
    if not (dump and twins):
        return None
    task = job["job_id"].partition("_")[2]
    twin = max(
        twins,
        key=lambda each: (
            bool(task) and each["job_id"].partition("_")[2] == task,
            each["work_dir"] == job["work_dir"],
            each["end_time"] or start,
        ),
    )
    keep_lines(dump, {1, twin["line_no"]})
    return twin["job_id"], dump
