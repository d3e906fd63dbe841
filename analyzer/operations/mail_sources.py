"""What a MailProg has besides Slurm's commands: the job's variables, and the end of the controller's log."""

import os
import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from analyzer import periods
from analyzer.operations.sacct import LocalSlurm
from analyzer.operations.sacct_answers import write_record
from analyzer.operations.sacct_output import output_files
from analyzer.reading.access import Found
from analyzer.store.database import default_timezone

_TAIL_BYTES = 256 << 10
_RUN_TIME = re.compile(r"(?:([0-9]+)-)?([0-9]+):([0-9]+):([0-9]+)")
# sacct's column, and the variable's name after SLURM_JOB_.
_VARIABLES = {
    "JobIDRaw": "ID",
    "User": "USER",
    "UID": "UID",
    "Account": "ACCOUNT",
    "Partition": "PARTITION",
    "QOS": "QOS",
    "State": "STATE",
    "ExitCode": "EXIT_CODE2",
    "Elapsed": "RUN_TIME",
    "NodeList": "NODELIST",
    "WorkDir": "WORK_DIR",
    "StdOut": "STDOUT",
    "StdErr": "STDERR",
    "JobName": "NAME",
}


def files_from_variables(job_id: str, environment: Mapping[str, str], folder: Path) -> list[Path | Found]:
    """A record and the job's output. There are no variables before Slurm 21.08, and an array's tell of one task."""
    is_whole_array = "SLURM_ARRAY_JOB_ID" in environment and "_" not in job_id
    if is_whole_array or not environment.get("SLURM_JOB_STATE"):
        return []
    zone = default_timezone(None)
    cells = {column: environment.get(f"SLURM_JOB_{name}", "") for column, name in _VARIABLES.items()}
    cells = {"JobID": job_id, "End": periods.now(zone).isoformat()} | cells
    for column, name in (("Start", "SLURM_JOB_START_TIME"), ("End", "SLURM_JOB_END_TIME")):
        if (seconds := environment.get(name, "")).isdecimal() and int(seconds):
            cells[column] = f"{datetime.fromtimestamp(int(seconds), ZoneInfo(zone)):%Y-%m-%dT%H:%M:%S}"
    if "Start" not in cells and (run_time := _RUN_TIME.fullmatch(cells["Elapsed"])):
        days, hours, minutes, secs = map(int, run_time.groups("0"))
        ran = timedelta(days=days, hours=hours, minutes=minutes, seconds=secs)
        cells["Start"] = (datetime.fromisoformat(cells["End"]) - ran).isoformat()
    write_record(cells, record := folder / "slurm-variables.txt")
    return [record, *output_files(LocalSlurm(folder, zone).records([record]), zone)]


def log_tail(log: Path | None, folder: Path) -> list[Path]:
    """The whole lines at the end of the log. A log that cannot be read only makes the explanation poorer."""
    if not log:
        return []
    try:
        with log.open("rb") as file:
            if file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0)):
                file.readline()
            (tail := folder / "slurmctld-tail.log").write_bytes(file.read())
    except OSError:
        return []
    return [tail]
