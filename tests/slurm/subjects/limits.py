"""Jobs that wait on a limit, a partition that is too small, and maintenance, as their owner sees them."""

from cluster import call, wait_for


def told(user, job, reason):
    wait_for(reason, lambda: reason in call("squeue", "-h", "-j", job, "-o", "%r"))
    return " ".join(user.json("explain", job, "--sacct")["notes"])


def checks(users):
    ada = users["ada"]
    call("sacctmgr", "--immediate", "add", "qos", "small", "MaxTRESPerUser=cpu=4")
    call("sacctmgr", "--immediate", "modify", "user", "ada", "set", "qos+=small")
    wait_for("the QOS", lambda: "QOS=small" in call("scontrol", "show", "assoc_mgr", "flags=qos"))
    holder = ada.submit("holder", ["--qos=small", "-c3"], "sleep 600")
    wait_for("the first job's record", lambda: "RUNNING" in call("sacct", "-nX", "-j", holder))

    notes = told(ada, ada.submit("next", ["--qos=small", "-c2"], "true"), "QOSMaxCpu")
    yield "use against the cap", "allows 4 CPUs for this user. In use: 3 CPUs." in notes, True
    yield "the job that holds it", f"{holder} (holder, 3 CPUs" in notes, True
    notes = told(ada, ada.submit("large", ["--qos=small", "-c6"], "true"), "QOSMaxCpu")
    yield "a request above the cap", "Waiting will not help" in notes, True
    notes = told(ada, ada.submit("huge", ["-c32"], "true"), "PartitionConfig")
    yield "a request that no node fits", "32 CPUs, and partition main has 16" in notes, True

    call("scancel", "--user=ada")
    booking = ("starttime=now+20minutes", "duration=60", "users=root", "flags=maint,ignore_jobs", "nodes=ALL")
    call("scontrol", "create", "reservation", "reservationname=patching", *booking)
    try:
        notes = told(ada, ada.submit("long", ["--time=50"], "true"), "maintenance")
        yield "the time of the maintenance", "The maintenance is from" in notes, True
    finally:
        call("scontrol", "delete", "reservationname=patching")
