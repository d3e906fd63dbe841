"""What this machine's Slurm knows of one user's recent jobs, and the output files that they wrote."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from analyzer import periods
from analyzer.errors import SwhyError
from analyzer.operations.sacct import local_slurm
from analyzer.operations.sacct_output import output_files
from analyzer.printing import warn
from analyzer.reading.access import Found


@contextmanager
def recent_files(user: str, since: datetime, timezone: str, cluster: str | None) -> Iterator[list[Path | Found]]:
    """The number of calls is the same for any number of jobs."""
    with local_slurm(timezone, cluster) as slurm:
        dumps = slurm.jobs_between(since, periods.now(timezone), user)
        outputs = output_files(slurm.records(dumps), timezone)
        try:
            dumps += filter(None, [slurm.waiting_jobs("squeue", f"--user={user}", states="PENDING,COMPLETING")])
        except SwhyError as error:
            warn(f"held and dependent jobs are left out: {error}")
        yield [*dumps, *outputs]
