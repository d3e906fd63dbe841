"""--sacct: calls this machine's sacct, and leaves dumps in a private folder for an ingest to read."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from analyzer import periods
from analyzer.config import load_config
from analyzer.errors import SwhyError
from analyzer.operations import opening
from analyzer.store import database, statements
from grammars.listings.fields import FIELDS

# Each release is asked for those that it has.
COLUMNS = ",".join(field.sacct.split()[0] for field in FIELDS.values() if field.is_asked)
TIMEOUT_SECONDS = 600

_SLICE = timedelta(days=1)
# Records can reach slurmdbd late, and the clock goes back an hour when summer time ends.
_OVERLAP = timedelta(hours=2)
# A period leaves out jobs that never became eligible, unless they are asked for by the state that they ended in.
_SELECTIONS = {"": (), "-never-eligible": ("--state=CANCELLED,DEADLINE",)}
_USERS_DEFAULTS = ("SACCT_", "SQUEUE_", "SINFO_", "SCONTROL_")


@dataclass
class LocalSlurm:
    """Slurm's commands, with their times in `timezone` and their output in `folder`."""

    folder: Path
    timezone: str

    def sacct(self, name: str, *selection: str) -> Path | None:
        return self.dump(name, "sacct", "--allusers", "--duplicates", "--parsable2", self._format, *selection)

    def dump(self, name: str, *command: str) -> Path | None:
        """The command's output as a file, or None where it has no more than a header."""
        path = self._call(name, *command)
        with path.open("rb") as lines:
            return path if lines.readline() and lines.readline() else None

    @cached_property
    def _format(self) -> str:
        known = self._call("columns", "sacct", "--helpformat").read_text(errors="replace").lower().split()
        if "jobid" not in known:
            raise SwhyError("this machine's sacct is not Slurm's; save its output to a file and give swhy that")
        return "--format=" + ",".join(column for column in COLUMNS.split(",") if column.lower() in known)

    def _call(self, name: str, *command: str) -> Path:
        environment = {key: value for key, value in os.environ.items() if not key.startswith(_USERS_DEFAULTS)}
        environment |= {"SLURM_TIME_FORMAT": "standard", "SLURM_BITSTR_LEN": "0", "TZ": self.timezone}
        path, program = self.folder / f"{name}.txt", command[0]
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
                raise SwhyError(f"{program} is not on PATH; --sacct works only on the cluster itself") from None
            except subprocess.TimeoutExpired:
                raise SwhyError(f"{program} did not answer within {TIMEOUT_SECONDS} s") from None
        complaints = done.stderr.decode(errors="replace").strip()
        # Some releases print an error from slurmdbd, no rows, and then exit with 0.
        if done.returncode or f"{program}: error: slurmdbd" in complaints:
            raise SwhyError(f"{program} failed: {complaints[-500:] or f'exit status {done.returncode}'}")
        return path


@contextmanager
def local_slurm(timezone: str) -> Iterator[LocalSlurm]:
    with TemporaryDirectory(prefix="swhy-sacct-") as folder:
        yield LocalSlurm(Path(folder), timezone)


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
    with local_slurm(database.default_timezone(timezone)) as slurm:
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
        yield history
