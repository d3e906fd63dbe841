"""`make test-slurm`: runs failing jobs on real Slurm, and checks what `--sacct` makes of them.

It needs root. The daemons run in namespaces of their own, where loopback is the only network and where no process
outlives this script.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from cluster import PACKAGES, PROGRAMS, call, running_cluster, wait_for

ISOLATED = ["unshare", "--net", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc"]

# name: sbatch's options, the script, the cause from the records alone, and the cause once its output is found.
JOBS = {
    "fine": ([], "true", "success", "success"),
    "exit|3": ([], "exit 3", "app_error", "app_error"),
    "killed": ([], "bash -c 'kill -KILL $$'; exit $?", "sigkill", "sigkill"),
    "segfault": ([], "kill -SEGV $$", "crash", "crash"),
    "no-command": ([], "no-such-program", "bad_command", "bad_command"),
    "no-module": (["--output=logs/%x-%j.out"], f"{sys.executable} -c 'import no_such'", "app_error", "environment"),
    "no-output": (["--output=missing/out.txt"], "true", "launch_failure", "launch_failure"),
    "too-slow": (["--time=1"], "sleep 600", "timeout", "timeout"),
    "never-released": (["--hold"], "true", "cancelled", "cancelled"),
}


def submit(name, options, script):
    return call("sbatch", "--parsable", f"--job-name={name}", *options, input=f"#!/bin/bash\n{script}\n")


def swhy(*arguments):
    command = [sys.executable, "-m", "analyzer", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def stored_causes():
    swhy("ingest", "--sacct")
    rows = json.loads(swhy("sql", "select job_id, cause from jobs", "--format", "json"))
    return sorted((row["job_id"], row["cause"]) for row in rows)


def explained(job):
    return json.loads(swhy("explain", job, "--sacct", "--format", "json"))


def checks():
    """Yields what is checked, what was found and what is right."""
    Path("logs").mkdir()
    ids = {name: submit(name, options, script) for name, (options, script, *_) in JOBS.items()}
    array = submit("array", ["--array=0-1"], "exit $SLURM_ARRAY_TASK_ID")
    stuck = submit("stuck", [f"--dependency=afterok:{ids['no-module']}"], "true")
    call("scancel", ids["never-released"])
    wait_for("the quick jobs", lambda: set(call("squeue", "-h", "-o", "%j").split()) == {"too-slow", "stuck"})
    wait_for("the records", lambda: "RUNNING" in call("sacct", "-nX", "-j", ids["too-slow"]))
    yield "a first ingest sees a job running", dict(stored_causes())[ids["too-slow"]], "running"

    wait_for("the time limit", lambda: "TIMEOUT" in call("sacct", "-nX", "-j", ids["too-slow"]), 240)
    expected = [(ids[name], job[2]) for name, job in JOBS.items()]
    expected += [(f"{array}_0", "success"), (f"{array}_1", "app_error")]
    yield "a second ingest resumes, and has each job once", stored_causes(), sorted(expected)

    for name, (*_, cause) in JOBS.items():
        yield f"explain {name}", explained(ids[name])["cause"], cause
    yield "explain an array task", explained(f"{array}_1")["cause"], "app_error"
    answer = explained(stuck)
    yield "explain a dead dependency", answer["cause"], "dependency"
    yield "it names the cause of the job behind it", "no_such" in json.dumps(answer), True


def main():
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        sys.exit(f"Missing: {', '.join(missing)}. On Debian: apt-get install {PACKAGES}")
    if os.geteuid():
        sys.exit("Run this as root: slurmd and the namespaces need it.")
    if os.getpid() != 1 or "--isolated" not in sys.argv:
        os.execvp(ISOLATED[0], [*ISOLATED, sys.executable, __file__, "--isolated"])
    for name in [name for name in os.environ if name.startswith(("SWHY_", "SLURM_", "SBATCH_"))]:
        del os.environ[name]
    os.environ["SWHY_CONFIG"] = os.devnull
    with TemporaryDirectory(prefix="swhy-slurm-") as root, running_cluster(Path(root)):
        os.chdir(root)
        print(call("sacct", "--version"), flush=True)
        failures = 0
        for what, found, right in checks():
            failures += found != right
            print(f"ok      {what}" if found == right else f"FAILED  {what}: {found}, not {right}", flush=True)
    sys.exit(f"{failures} failed" if failures else 0)


if __name__ == "__main__":
    main()
