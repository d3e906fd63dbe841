"""--sacct: calls this machine's sacct, and leaves dumps in a private folder for an ingest to read."""

import os
import secrets
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path

from analyzer import periods
from analyzer.config import load_config
from analyzer.errors import SwhyError
from analyzer.operations import opening
from analyzer.operations.sacct_answers import is_one_job, write_table
from analyzer.printing import warn
from analyzer.store import database, statements
from analyzer.temporary import private_folder
from grammars.listings.fields import FIELDS

# Each release is asked for those that it has.
COLUMNS = ",".join(field.sacct.split()[0] for field in FIELDS.values() if field.is_asked)
TIMEOUT_SECONDS = 600

_SLICE = timedelta(days=1)
# Records can reach slurmdbd late, and the clock goes back an hour when summer time ends.
_OVERLAP = timedelta(hours=2)
# A period leaves out jobs that never became eligible, unless they are asked for by the state that they ended in.
_SELECTIONS = {"": (), "-never-eligible": ("--state=CANCELLED,DEADLINE",)}
_USERS_DEFAULTS = ("SACCT_", "SQUEUE_", "SINFO_", "SCONTROL_", "SLURM_CLUSTERS")
# Id, user, uid, account, partition, QOS, state, reason, dependency, submit time, limit, nodes, CPUs, folder and name.
_QUEUE_CODES = "iuUaPqTrEVlDCZj"


@dataclass
class LocalSlurm:
    """Slurm's commands, asked about `cluster` or the local one, with times in `timezone` and output in `folder`."""

    folder: Path
    timezone: str
    cluster: str | None = None

    def sacct(self, name: str, *selection: str) -> Path | None:
        delimiter = _new_delimiter()
        options = ("--allusers", "--duplicates", "--parsable2", *self._format, f"--delimiter={delimiter}")
        return self._table(name, delimiter, "sacct", *options, *selection)

    def waiting_jobs(self, name: str, *selection: str) -> Path | None:
        """The present reasons, and the held and dependent jobs, which sacct leaves out of every period."""
        # The squeue of the same installation, since another on PATH may speak for another cluster.
        squeue = str(Path(shutil.which("sacct") or "sacct").with_name("squeue"))
        delimiter = _new_delimiter()
        columns = delimiter.join(f"%{code}" for code in _QUEUE_CODES)
        return self._table(name, delimiter, squeue, "--all", "--states=PENDING", f"--format={columns}", *selection)

    def scontrol(self, job: str) -> Path | None:
        path = self.dump(f"scontrol-{job}", "scontrol", "--details", "show", "job", job)
        if path and not is_one_job(path.read_text(encoding="utf-8", errors="replace")):
            warn(f"left out what scontrol says of job {job}: its name, comment or a path imitates scontrol's own lines")
            return None
        return path

    def dump(self, name: str, program: str, *arguments: str) -> Path | None:
        """The command's output as a file, or None where it has no more than a header."""
        return _with_rows(self._call(name, program, *self._clusters, *arguments))

    def _table(self, name: str, delimiter: str, program: str, *arguments: str) -> Path | None:
        printed, table = self._call("printed", program, *self._clusters, *arguments), self.folder / f"{name}.txt"
        write_table(printed, delimiter, self.cluster, table)
        return _with_rows(table)

    @property
    def _clusters(self) -> list[str]:
        return [f"--clusters={self.cluster}"] if self.cluster else []

    @cached_property
    def _format(self) -> list[str]:
        known = self._call("columns", "sacct", "--helpformat").read_text(errors="replace").lower().split()
        if "jobid" not in known:
            raise SwhyError("this machine's sacct is not Slurm's; save its output to a file and give swhy that")
        columns = ",".join(column for column in COLUMNS.split(",") if column.lower() in known)
        # The option came in the same release as StdOut.
        return [f"--format={columns}", *["--expand-patterns"] * ("stdout" in known)]

    def _call(self, name: str, *command: str) -> Path:
        environment = {key: value for key, value in os.environ.items() if not key.startswith(_USERS_DEFAULTS)}
        environment |= {"SLURM_TIME_FORMAT": "standard", "SLURM_BITSTR_LEN": "0", "TZ": self.timezone}
        path, program = self.folder / f"{name}.txt", Path(command[0]).name
        with path.open("wb") as output:
            try:
                done = subprocess.run(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.PIPE,
                    env=environment,
                    timeout=TIMEOUT_SECONDS,
                )
            except FileNotFoundError:
                raise SwhyError(
                    f"{program} is not on PATH; --sacct needs Slurm's commands, and cron's PATH may lack their folder"
                ) from None
            except subprocess.TimeoutExpired:
                raise SwhyError(f"{program} did not answer within {TIMEOUT_SECONDS} s") from None
        complaints = done.stderr.decode(errors="replace").strip()
        # Some releases print an error from slurmdbd, no rows, and then exit with 0.
        if done.returncode or f"{program}: error: slurmdbd" in complaints:
            raise SwhyError(f"{program} failed: {complaints[-500:] or f'exit status {done.returncode}'}")
        return path


def _new_delimiter() -> str:
    """Slurm quotes nothing, so only a mark that no job's name can hold keeps the cells apart."""
    return f"<{secrets.token_hex(8)}>"


def _with_rows(path: Path) -> Path | None:
    with path.open("rb") as lines:
        return path if lines.readline() and lines.readline() else None


@contextmanager
def local_slurm(timezone: str, cluster: str | None = None) -> Iterator[LocalSlurm]:
    with private_folder() as folder:
        yield LocalSlurm(folder, timezone, cluster)


@dataclass
class History:
    """`settings` say where the next call resumes, so they belong in the transaction that loads `paths`."""

    paths: list[Path] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)
    problem: str | None = None  # why it stops short of the present


@contextmanager
def new_records(path: Path, cluster: str | None = None, timezone: str | None = None) -> Iterator[History]:
    """The records since the database's last call. It is not locked while sacct works."""
    mark, resumed = f"sacct_until:{cluster or ''}", None
    if not database.is_missing(path):
        with opening.reading(path) as db:
            resumed, timezone = statements.setting(db, mark), timezone or statements.setting(db, "timezone")
    with local_slurm(database.default_timezone(timezone), cluster) as slurm:
        now, history = periods.now(slurm.timezone), History()
        if resumed:
            start = min(datetime.fromisoformat(resumed), now) - _OVERLAP
        else:
            start = now - timedelta(days=load_config().sacct_days)
        try:
            while start < now:
                end = min(start + _SLICE, now)
                period = (f"--starttime={start.isoformat()}", f"--endtime={end.isoformat()}")
                for suffix, selection in _SELECTIONS.items():
                    if dump := slurm.sacct(f"sacct-{end:%Y%m%dT%H%M%S}{suffix}", *period, *selection):
                        history.paths.append(dump)
                history.settings[mark], start = end.isoformat(), end
        except SwhyError as error:
            history.problem = str(error)
        else:
            try:
                history.paths += filter(None, [slurm.waiting_jobs(f"squeue-{now:%Y%m%dT%H%M%S}")])
            except SwhyError as error:
                warn(f"held and dependent jobs are left out: {error}")
        yield history
