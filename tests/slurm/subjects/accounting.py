"""Jobs that fail in several ways, through `ingest --sacct` and `explain --sacct`."""

import json
import sys

from cluster import call, wait_for

# name: sbatch's options, the script, and the cause.
JOBS = {
    "fine": ([], "true", "success"),
    "exit|3": ([], "exit 3", "app_error"),
    "killed": ([], "bash -c 'kill -KILL $$'; exit $?", "sigkill"),
    "segfault": ([], "kill -SEGV $$", "crash"),
    "no-command": ([], "no-such-program", "bad_command"),
    "no-module": (["--output=logs/%x-%j.out"], f"{sys.executable} -c 'import no_such'", "environment"),
    "no-output": (["--output=missing/out.txt"], "true", "launch_failure"),
    "too-slow": (["--time=1"], "sleep 600", "timeout"),
    "never-released": (["--hold"], "true", "cancelled"),
}


def stored_causes(user):
    user.swhy("ingest", "--sacct")
    rows = user.json("sql", f"select job_id, cause from jobs where user_name = '{user.name}'")
    return sorted((row["job_id"], row["cause"]) for row in rows)


def checks(users):
    root = users["root"]
    root.run("mkdir", "logs")
    ids = {name: root.submit(name, options, script) for name, (options, script, *_) in JOBS.items()}
    array = root.submit("array", ["--array=0-1"], "exit $SLURM_ARRAY_TASK_ID")
    stuck = root.submit("stuck", [f"--dependency=afterok:{ids['no-module']}"], "true")
    call("scancel", ids["never-released"])
    wait_for(
        "the quick jobs", lambda: set(call("squeue", "-h", "-u", "root", "-o", "%j").split()) == {"too-slow", "stuck"}
    )
    wait_for("the records", lambda: "RUNNING" in call("sacct", "-nX", "-j", ids["too-slow"]))
    yield "a first ingest sees a job running", dict(stored_causes(root))[ids["too-slow"]], "running"

    wait_for("the time limit", lambda: "TIMEOUT" in call("sacct", "-nX", "-j", ids["too-slow"]), 240)
    expected = [(ids[name], job[2]) for name, job in JOBS.items()]
    expected += [(f"{array}_0", "success"), (f"{array}_1", "app_error"), (stuck, "dependency")]
    yield "a second ingest resumes, and has each job once", stored_causes(root), sorted(expected)

    for name, (*_, cause) in JOBS.items():
        yield f"explain {name}", root.json("explain", ids[name], "--sacct")["cause"], cause
    yield "explain an array task", root.json("explain", f"{array}_1", "--sacct")["cause"], "app_error"
    answer = root.json("explain", stuck, "--sacct")
    yield "explain a dead dependency", answer["cause"], "dependency"
    yield "it names the cause of the job behind it", "no_such" in json.dumps(answer), True
