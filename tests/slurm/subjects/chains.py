"""A chain of jobs whose first one fails, as its owner sees it."""

import json

from cluster import call, wait_for


def checks(users):
    ada = users["ada"]
    first = ada.submit("prepare", ["--hold"], "no-such-program")
    second = ada.submit("align", [f"--dependency=afterok:{first}", "--kill-on-invalid-dep=yes"], "true")
    third = ada.submit("merge", [f"--dependency=afterok:{second}", "--kill-on-invalid-dep=yes"], "true")
    stuck = ada.submit("plot", [f"--dependency=afterok:{third}"], "true")
    ada.run("scontrol", "release", first)
    wait_for("the chain to break", lambda: "Never" in call("squeue", "-h", "-j", stuck, "-o", "%r"))
    wait_for("the records", lambda: "CANCELLED" in call("sacct", "-nX", "-j", third))

    for name, job in (("cancelled", third), ("queued", stuck)):
        answer = ada.json("explain", job, "--sacct")
        notes = " ".join(answer["notes"])
        yield f"the {name} job's cause", answer["cause"], "dependency"
        yield "it names the first job and its error", f"job {first} " in notes and "no-such-program" in notes, True
        yield "it does not ask who cancelled it", "whoever" in json.dumps(answer), False
    answer = ada.json("explain", first, "--sacct")
    yield "the first job names the rest", all(job in " ".join(answer["notes"]) for job in (second, third, stuck)), True
    yield "and how to clear the queue", answer["advice"][-1]["command"], f"scancel {stuck}"
