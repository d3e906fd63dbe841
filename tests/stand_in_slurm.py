"""A stand-in for sacct, squeue and scontrol that answers from recorded rows, and an array of 2,000 tasks for it.

The rows have the shapes that Slurm 22.05 prints. The tests and the benchmark use it.
"""

import getpass
import json
import os
import shlex
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

COLUMNS = """
    JobID JobIDRaw Cluster User UID Account Partition QOS State ExitCode DerivedExitCode Reason Submit Start End Elapsed
    Timelimit TotalCPU NodeList NNodes AllocCPUS AllocTRES ReqTRES ReqMem MaxRSS SubmitLine WorkDir JobName
""".split()  # noqa: SIM905
QUEUE_TITLES = {"i": "JOBID", "u": "USER", "U": "UID", "a": "ACCOUNT", "P": "PARTITION", "q": "QOS", "T": "STATE"}
QUEUE_TITLES |= {"r": "REASON", "E": "DEPENDENCY", "V": "SUBMIT_TIME", "l": "TIME_LIMIT", "D": "NODES", "C": "CPUS"}
QUEUE_TITLES |= {"Z": "WORK_DIR", "j": "NAME", "S": "START_TIME", "e": "END_TIME", "N": "NODELIST"}
NOW = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
TRACEBACK = 'Traceback (most recent call last):\n  File "fit.py", line 31, in <module>\n    main()\n{}\n'


class StandInSlurm:
    """Times are in UTC. `environment` puts the commands on PATH."""

    def __init__(self, folder):
        self.bin, self.work = folder / "bin", folder / "my runs"
        self.rows, self.queue = [], []
        for made in (self.bin, self.work):
            made.mkdir(parents=True)
        for program in ("sacct", "squeue", "scontrol", "sinfo"):
            call = shlex.join([sys.executable, "-IS", __file__, str(self.bin), program])
            (self.bin / program).write_text(f'#!/bin/sh\nexec {call} "$@"\n')
            (self.bin / program).chmod(0o755)
        self.environment = {"PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}", "TZ": "UTC"}

    def add(self, job, state="COMPLETED", status="0:0", output="done\n", hours_ago=20, seconds=600, peak="", **cells):
        start = NOW - timedelta(hours=hours_ago)
        end, elapsed = (
            start + timedelta(seconds=seconds),
            f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}",
        )
        array, _, task = str(job).partition("_")
        raw = int(array) + int(task or 0)
        both = {"Cluster": "lab", "Account": "phys", "Start": start.isoformat(), "End": end.isoformat()}
        both |= {"Elapsed": elapsed, "TotalCPU": elapsed, "NodeList": cells.pop("NodeList", "cn01"), "NNodes": "1"}
        both |= {"AllocCPUS": "1", "State": state, "ExitCode": status}
        own = {"JobID": str(job), "JobIDRaw": str(raw), "User": getpass.getuser(), "UID": str(os.geteuid())}
        own |= {"Partition": "main", "QOS": "normal", "DerivedExitCode": "0:0", "Reason": "None", "ReqMem": "4G"}
        own |= {
            "Submit": start.isoformat(),
            "Timelimit": "01:00:00",
            "WorkDir": str(self.work),
            "JobName": f"job{array}",
        }
        batch = {"JobID": f"{job}.batch", "JobIDRaw": f"{raw}.batch", "JobName": "batch", "MaxRSS": peak}
        batch |= {"Submit": start.isoformat()} | (
            {"State": "CANCELLED", "ExitCode": "0:15"} if state == "TIMEOUT" else {}
        )
        self.rows.append([both | own | cells, both | batch])
        if output is not None:
            (path := self.work / f"slurm-{job}.out").write_text(output)
            os.utime(path, (end.replace(tzinfo=UTC).timestamp(),) * 2)

    def add_waiting(self, job, reason, name, dependency="(null)"):
        known = {"JOBID": str(job), "USER": getpass.getuser(), "UID": str(os.geteuid()), "STATE": "PENDING"}
        known |= {"REASON": reason, "NAME": name, "DEPENDENCY": dependency, "PARTITION": "main", "NODES": "1"}
        self.queue.append(known | {"SUBMIT_TIME": (NOW - timedelta(hours=3)).isoformat(), "TIME_LIMIT": "1:00:00"})

    def add_sweep(self, array=500000):
        """60 tasks ran out of memory and 40 of time, 30 missed a file, and 12 and 8 have bugs. Gives their indexes."""
        failed = {"oom": range(24, 1464, 24), "timeout": range(5, 1925, 48), "file": range(1901, 1961, 2)}
        failed |= {"key": range(7, 1159, 96), "zero": range(1990, 1998)}
        line = "sbatch --array=1-2000%50 --mem 4G -t 60 -p main fit.sh --time 5"
        for task in range(1, 2001):
            job, stamp = f"{array}_{task}", f"StepId={array + task}.batch"
            ending = {"peak": f"{1_500_000 + task * 1100}K", "seconds": 900 + task}
            if task in failed["oom"]:
                said = f"slurmstepd: error: Detected 1 oom-kill event(s) in {stamp}. Some of your processes may have been killed by the cgroup out-of-memory handler.\n"  # noqa: E501
                ending |= {"state": "OUT_OF_MEMORY", "status": "0:125", "output": said if task % 48 else None}
            elif task in failed["timeout"]:
                ending |= {"state": "TIMEOUT", "seconds": 3610, "output": "step 1\n" if task > 100 else None}
            for kind, error in {
                "file": f"FileNotFoundError: [Errno 2] No such file or directory: 'in/sample{task}.csv'",
                "key": "KeyError: 'dose'",
                "zero": "ZeroDivisionError: division by zero",
            }.items():
                if task in failed[kind]:
                    ending |= {"state": "FAILED", "status": "1:0", "output": TRACEBACK.format(error), "seconds": 20}
            node, submitted = "cn07" if task in failed["file"] else f"cn{task % 23:02}", NOW - timedelta(hours=31)
            cells = {"JobName": "sweep", "SubmitLine": line, "NodeList": node, "Submit": submitted.isoformat()}
            self.add(job, hours_ago=30 - task / 100, **ending, **cells)
        return failed

    def save(self):
        (self.bin / "answers.json").write_text(json.dumps({"sacct": self.rows, "squeue": self.queue}))
        return self

    def calls(self):
        """Those since this was last asked."""
        log = self.bin / "calls"
        lines = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return lines


def sacct(jobs, options):
    if "--helpformat" in options:
        return ["  ".join(COLUMNS)]
    columns, delimiter = options["--format"].split(","), options["--delimiter"]
    lines = [delimiter.join(columns)]
    for job, *steps in jobs:
        ids = {job["JobID"], job["JobID"].partition("_")[0]}
        if (
            ids & set(options.get("--jobs", job["JobID"]).split(","))
            and (options.get("--user", job["User"]), options.get("--name", job["JobName"]))
            == (job["User"], job["JobName"])
            and job["State"].split()[0] in options.get("--state", job["State"])
            and options.get("--starttime", "") <= job["End"]
            and job["Start"] <= options.get("--endtime", "9")
        ):
            rows = [job] if "--allocations" in options else [job, *steps]
            lines += [delimiter.join(row.get(column, "") for column in columns) for row in rows]
    return lines


def squeue(jobs, options):
    first, *rest = options["--format"].split("%")[1:]
    delimiter, titles = first[1:], [QUEUE_TITLES[code[0]] for code in (first, *rest)]
    mine = [job for job in jobs if options.get("--user", job["USER"]) == job["USER"]]
    return [delimiter.join(titles), *(delimiter.join(job.get(title, "") for title in titles) for job in mine)]


def scontrol(jobs, options):
    """It has forgotten the jobs that ended."""
    for job in jobs:
        if "job" in options and job["JOBID"] in options:
            return [
                "JobId={JOBID} JobName={NAME}\n   UserId={USER}({UID}) GroupId=users(100) MCS_label=N/A".format(**job),
                "   JobState={STATE} Reason={REASON} Dependency={DEPENDENCY}".format(**job),
                "   SubmitTime={SUBMIT_TIME} EligibleTime=Unknown\n   Partition={PARTITION}\n".format(**job),
            ]
    sys.exit("slurm_load_jobs error: Invalid job id specified")


def main(folder, program, *arguments):
    with Path(folder, "calls").open("a") as log:
        print(program, *arguments, file=log)
    answer = {"sacct": sacct, "squeue": squeue, "scontrol": scontrol}.get(program) or sys.exit(1)
    jobs = json.loads(Path(folder, "answers.json").read_text())["sacct" if program == "sacct" else "squeue"]
    print(*answer(jobs, dict(argument.partition("=")[::2] for argument in arguments)), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
