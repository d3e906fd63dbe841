"""An ordinary user's scan, an array with its printed rerun, and a job beside its twin."""

from cluster import call, wait_for

SWEEP = """#!/bin/bash
echo "task $SLURM_ARRAY_TASK_ID of $1"
case $SLURM_ARRAY_TASK_ID in
    2|5) cat "in/$SLURM_ARRAY_TASK_ID.csv" || exit 1;;
    3) [ -e mended ] || sleep 600;;
esac
"""
TRAIN = "#!/bin/bash\necho Loading gcc/$1\necho started at $(date)\n[ $1 = 12.2 ] || no-such-program\n"


def checks(users):
    ada, ben = users["ada"], users["ben"]

    def finish(tasks, *jobs):
        def have_ended():
            """A short job's end can reach slurmdbd seconds before the rest of its record."""
            rows = call("sacct", "-anXP", "-o", "State,Timelimit", "-j", ",".join(jobs)).split()
            return len(rows) == tasks and not any("ING" in row or row.endswith("|") for row in rows)

        wait_for("the jobs' records", have_ended, 240)

    ada.write("sweep.sh", SWEEP)
    ada.write("train.sh", TRAIN)
    array = ada.run("sbatch", "--parsable", "-a", "1-6%4", "-t", "1", "sweep.sh", "run;1")
    worked = ada.run("sbatch", "--parsable", "--time=5", "train.sh", "12.2")
    broke = ada.run("sbatch", "--parsable", "--time=9", "train.sh", "13.1")
    hidden = ada.submit("hidden", [], "no-such-program\necho finished")
    held = ada.submit("held", ["--hold"], "true")
    bens = ben.submit("bens", [], "exit 1")
    finish(10, array, worked, broke, hidden, bens)

    rows = ada.json("--since", "1h")
    own = {f"{array}_{task}" for task in range(1, 7)} | {worked, broke, hidden, held, bens}
    # Other subjects' jobs may have failed in the same way.
    found = sorted((row["cause"], sorted(ids)) for row in rows if (ids := own & set(row["job_ids"])))
    right = [("bad_command", [broke]), ("bad_command", [hidden]), ("file_error", [f"{array}_2", f"{array}_5"])]
    yield "the scan", found, [*right, ("pending", [held]), ("timeout", [f"{array}_3"])]

    compared = ada.json("compare", broke)
    differing = {each["what"] for each in compared["differences"]}
    yield "the twin", compared["other"]["job_id"], worked
    yield "what differs", {"time limit", "submit line", "module gcc"} - differing, set()

    ada.run("sh", "-c", "mkdir in; touch mended in/2.csv in/5.csv")
    reruns = {
        group["tasks"]: ada.run("sh", "-c", group["advice"][-1]["command"], cwd="/")
        for group in ada.json(array)["groups"]
        if group["cause"] != "success"
    }
    yield "the groups", sorted(reruns), ["2,5", "3"]
    finish(3, *reruns.values())
    ran = call("sacct", "-anXP", "-o", "JobID,State,Timelimit", "-j", ",".join(reruns.values())).split()
    right = [f"{reruns['2,5']}_{task}|COMPLETED|00:01:00" for task in (2, 5)] + [f"{reruns['3']}_3|COMPLETED|00:02:00"]
    yield "the printed lines run just those tasks", sorted(ran), sorted(right)
    yield "with the same arguments", ada.run("cat", f"slurm-{reruns['3']}_3.out"), "task 3 of run;1"
    yield "the scan tells that they have succeeded since", "A later job" in ada.swhy(), True
