"""`explain JOB --sacct`: what this machine's Slurm knows of one job, and the output files that the job wrote."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import polars as pl

from analyzer import periods
from analyzer.errors import InputError, SwhyError, UsageError
from analyzer.operations.sacct import LocalSlurm, local_slurm
from analyzer.printing import warn
from analyzer.reading.access import Found, job_output
from analyzer.reading.catalogue import with_name_hints
from analyzer.reading.listings import TableOptions, read_tables
from analyzer.reading.text import read_chunks
from analyzer.store import database
from grammars import job_references

Record = dict[str, Any]

_MOST_JOBS = 20
_MOST_TASKS_WITH_OUTPUT = 200
_CLOCK_SLACK = timedelta(minutes=10)
_LOG_FOLDER_WORDS = ("log", "out", "err", "slurm")


@contextmanager
def job_files(job_id: str, timezone: str | None = None, cluster: str | None = None) -> Iterator[list[Path | Found]]:
    """The records and output of the job, and of the jobs that it waits for."""
    if not job_references.is_job_id(job_id):
        raise UsageError(f"--sacct needs a job id such as 123, 123_4 or 123+0, not {job_id!r}")
    with local_slurm(database.default_timezone(timezone), cluster) as slurm:
        wanted, dumps, records = [job_id], [], []
        for job in wanted:
            found = _job_dumps(slurm, job)
            own = [record for dump in found for record in _records(slurm, dump)]
            if not own and "_" in job:
                # Tasks that never started share one record, which sacct gives only for the whole array.
                found = _job_dumps(slurm, job.partition("_")[0])
                own = [record for dump in found for record in _records(slurm, dump) if "[" in record["job_id"]]
            awaited = (other for record in own for other in job_references.awaited_jobs(record["dependency"] or ""))
            wanted += [other for other in dict.fromkeys(awaited) if other not in wanted][: _MOST_JOBS - len(wanted)]
            dumps += found
            records += own
        if not records:
            raise SwhyError(f"Slurm knows no job {job_id}, or does not let you see it")
        if any(record["state"] == "PENDING" for record in records):
            with suppress(SwhyError):  # it only adds why nodes are out
                dumps += filter(None, [slurm.dump("sinfo", "sinfo", "--list-reasons", "--format=%N|%T|%u|%H|%E")])
        yield [*dumps, *_output_files(records, ZoneInfo(slurm.timezone))]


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


def _records(slurm: LocalSlurm, dump: Path) -> Iterator[Record]:
    with dump.open(encoding="utf-8", errors="replace") as text:
        for batch in read_tables(read_chunks(text, 0), TableOptions(slurm.timezone, periods.now(slurm.timezone))):
            yield from (record for record in batch.jobs.iter_rows(named=True) if record["step"] is None)


def _output_files(records: list[Record], zone: ZoneInfo) -> list[Found]:
    # The last record of a job is its latest run, and scontrol's where there is one. Failed tasks go first.
    latest = {record["job_id"]: record for record in records if record["start_time"] and record["nodes"]}
    runs = sorted(latest.values(), key=lambda run: run["state"] == "COMPLETED")
    if len(runs) > _MOST_TASKS_WITH_OUTPUT:
        warn(f"read the output of {_MOST_TASKS_WITH_OUTPUT} of {len(runs)} tasks; name one task to have its own read")
    searched = {folder: _log_files(Path(folder)) for folder in {run["work_dir"] for run in runs} if folder}
    files = []
    for run in runs[:_MOST_TASKS_WITH_OUTPUT]:
        named = [Path(run["work_dir"] or "/", name) for name in (run["stdout_path"], run["stderr_path"]) if name]
        ids = {run["job_id"], str(run["raw"])}
        guessed = [path for path, job in searched.get(run["work_dir"], []) if job in ids]
        found = list(_written_by(run, named, zone)) or list(_written_by(run, guessed, zone))
        if not found and len(runs) == 1:
            warn(f"found no readable output that job {run['job_id']} wrote; if you know the file, add its path")
        files += found
    return list(dict.fromkeys(files))


def _log_files(work_dir: Path) -> list[tuple[Path, str]]:
    """Files named after a job, with its id. sacct gives no output path before 24.05, and often none for the default."""
    paths = []
    for folder, children, names in os.walk(work_dir):
        is_top = Path(folder) == work_dir
        children[:] = [child for child in children if is_top and any(w in child.lower() for w in _LOG_FOLDER_WORDS)]
        paths += [path for name in sorted(names) if (path := f"{folder}/{name}").isprintable()]
    hints = with_name_hints(pl.DataFrame({"path": paths}, {"path": pl.String})).drop_nulls("name_job")
    return [(Path(path), f"{job}{task or ''}") for path, job, task in hints["path", "name_job", "name_task"].rows()]


def _written_by(run: Record, paths: list[Path], zone: ZoneInfo) -> Iterator[Found]:
    """The files that can be read, and were last written during the run, so not by an earlier or later job."""
    for path in dict.fromkeys(paths):
        try:
            found = job_output(path, run["user_name"], run["uid"])
        except InputError as error:
            warn(f"{path} {error}, so it was not read; to read it all the same, add its path")
            continue
        except (OSError, ValueError):
            continue
        written = datetime.fromtimestamp(found.modified_ns / 1e9, zone).replace(tzinfo=None)
        is_during = run["start_time"] - _CLOCK_SLACK <= written <= (run["end_time"] or written) + _CLOCK_SLACK
        if is_during and os.access(path, os.R_OK):
            yield found
