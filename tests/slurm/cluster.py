"""A real one-node Slurm cluster in a temporary folder, for a process that has a network namespace of its own."""

import os
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

PROGRAMS = ["munged", "mariadbd", "mariadb-install-db", "slurmdbd", "slurmctld", "slurmd", "sacct", "ip", "unshare"]
PACKAGES = "munge mariadb-server slurmdbd slurmctld slurmd slurm-client iproute2"

SLURM_CONF = """\
ClusterName=trial
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket={root}/munge.socket
StateSaveLocation={root}/state
SlurmdSpoolDir={root}/spool
SlurmctldPidFile={root}/slurmctld.pid
SlurmdPidFile={root}/slurmd.pid
SlurmctldLogFile={root}/slurmctld.log
SlurmdLogFile={root}/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/linux
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=localhost
AccountingStorageEnforce=limits
AccountingStoragePass={root}/munge.socket
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=1000
JobAcctGatherParams=OverMemoryKill
SlurmdParameters=config_overrides
MpiDefault=none
MailProg=/bin/true
KillWait=2
FirstJobId=4100
NodeName=localhost CPUs=16 RealMemory=16000
PartitionName=main Nodes=localhost Default=YES MaxTime=60
"""
SLURMDBD_CONF = """\
AuthType=auth/munge
AuthInfo=socket={root}/munge.socket
DbdHost=localhost
SlurmUser=root
PidFile={root}/slurmdbd.pid
LogFile={root}/slurmdbd.log
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StorageUser=root
"""


def call(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout.strip()


def wait_for(what, is_ready, seconds=120):
    deadline = time.monotonic() + seconds
    while not is_ready():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.5)


def succeeds(*command):
    return subprocess.run(command, capture_output=True).returncode == 0


@contextmanager
def daemon(root, *command):
    with (root / f"{command[0]}.console").open("w") as console:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=console, stderr=console)
    try:
        yield
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextmanager
def running_cluster(root: Path):
    call("hostname", "localhost")
    call("ip", "link", "set", "lo", "up")
    # The resolver answers Slurm only on a machine that has an address besides 127.0.0.1.
    call("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
    files = {
        "slurm.conf": SLURM_CONF.format(root=root),
        "slurmdbd.conf": SLURMDBD_CONF.format(root=root),
        "munge.key": os.urandom(64).hex(),
    }
    for name, text in files.items():
        (root / name).write_text(text)
        (root / name).chmod(0o644 if name == "slurm.conf" else 0o600)
    os.environ["SLURM_CONF"] = str(root / "slurm.conf")
    mariadb = ["--no-defaults", f"--datadir={root}/mariadb", "--user=root"]
    socket = f"--socket={root}/mariadb.socket"
    munge = [f"--{name}-file={root}/munge.{name}" for name in ("key", "pid", "log", "seed")]
    call("mariadb-install-db", *mariadb, "--skip-test-db", "--auth-root-authentication-method=normal")
    with ExitStack() as daemons:
        daemons.enter_context(
            daemon(root, "munged", "--foreground", "--force", f"--socket={root}/munge.socket", *munge)
        )
        daemons.enter_context(daemon(root, "mariadbd", *mariadb, socket, "--bind-address=127.0.0.1"))
        wait_for("MariaDB", lambda: succeeds("mariadb-admin", "--no-defaults", socket, "ping"))
        daemons.enter_context(daemon(root, "slurmdbd", "-D"))
        wait_for("slurmdbd", lambda: succeeds("sacctmgr", "show", "cluster"))
        daemons.enter_context(daemon(root, "slurmctld", "-D"))
        daemons.enter_context(daemon(root, "slurmd", "-D"))
        wait_for("an idle node", lambda: succeeds("scontrol", "ping") and call("sinfo", "-h", "-o", "%T") == "idle")
        try:
            yield
        finally:
            call("scancel", "--partition=main")
            wait_for("the last jobs to end", lambda: not call("squeue", "-h"))
