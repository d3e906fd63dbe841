"""`make test-slurm`: runs jobs on real Slurm, and checks what swhy makes of them. Name subjects to run only those.

Each file of subjects/ has `checks(users)`, which yields what is checked, what was found and what is right.
It needs root. The daemons run in namespaces of their own, where loopback is the only network and where no process
outlives this script.
"""

import os
import shutil
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from cluster import PACKAGES, PROGRAMS, call, running_cluster
from users import add_accounts, add_users

ISOLATED = ["unshare", "--net", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc"]
SUBJECTS = sorted(path.stem for path in Path(__file__).with_name("subjects").glob("*.py"))


def main():
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        sys.exit(f"Missing: {', '.join(missing)}. On Debian: apt-get install {PACKAGES}")
    if os.geteuid():
        sys.exit("Run this as root: slurmd and the namespaces need it.")
    names = [name for name in sys.argv[1:] if name != "--isolated"] or SUBJECTS
    if set(names) - set(SUBJECTS):
        sys.exit(f"The subjects are {', '.join(SUBJECTS)}.")
    if os.getpid() != 1 or "--isolated" not in sys.argv:
        os.execvp(ISOLATED[0], [*ISOLATED, sys.executable, __file__, "--isolated", *names])
    for name in [name for name in os.environ if name.startswith(("SWHY_", "SLURM_", "SBATCH_"))]:
        del os.environ[name]
    os.environ["SWHY_CONFIG"] = os.devnull
    os.umask(0o022)
    subjects = {name: import_module(f"subjects.{name}") for name in names}
    failures = 0
    with TemporaryDirectory(prefix="swhy-slurm-") as root:
        # The users' mounts are in a file system of their own, so removing the folder can never reach into them.
        call("mount", "-t", "tmpfs", "tmpfs", root)
        try:
            users = add_users(Path(root))
            with running_cluster(Path(root)):
                add_accounts()
                print(call("sacct", "--version"), flush=True)
                failures = sum(run(name, subject.checks(users)) for name, subject in subjects.items())
        finally:
            call("umount", "--lazy", root)
    sys.exit(f"{failures} failed" if failures else 0)


def run(subject, checks):
    """How many of them failed."""
    failures = 0
    for what, found, right in checks:
        failures += found != right
        verdict = f"ok      {subject}: {what}" if found == right else f"FAILED  {subject}: {what}: {found}, not {right}"
        print(verdict, flush=True)
    call("scancel", "--partition=main")
    return failures


if __name__ == "__main__":
    main()
