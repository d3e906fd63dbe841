"""Ordinary users of the trial cluster. They exist only in the mount namespace of check.py."""

import json
import os
import stat
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from cluster import call, wait_for

import analyzer

NAMES = {"ada": 61001, "ben": 61002}


@dataclass
class User:
    name: str
    uid: int
    home: Path

    def run(self, *command, **options):
        """What the command printed. It runs as the user, in their home."""
        own = {"HOME": str(self.home), "USER": self.name, "LOGNAME": self.name, "XDG_CACHE_HOME": f"{self.home}/.cache"}
        identity = {"user": self.uid, "group": self.uid, "extra_groups": [], "cwd": self.home, "env": os.environ | own}
        done = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **identity | options)
        return done.stdout.strip()

    def write(self, name, text):
        self.run("tee", name, input=text)

    def submit(self, name, options, script):
        return self.run("sbatch", "--parsable", f"--job-name={name}", *options, input=f"#!/bin/bash\n{script}\n")

    def swhy(self, *arguments):
        return self.run(sys.executable, "-m", "analyzer", *arguments)

    def json(self, *arguments):
        return json.loads(self.swhy(*arguments, "--format", "json"))


def add_users(root: Path):
    """By name, with root. Call it before the daemons start."""
    root.chmod(0o755)
    users = {name: User(name, uid, root / "home" / name) for name, uid in (NAMES | {"root": 0}).items()}
    for user in users.values():
        user.home.mkdir(parents=True)
        os.chown(user.home, user.uid, user.uid)
    entries = {"passwd": "{0.name}:x:{0.uid}:{0.uid}::{0.home}:/bin/bash\n", "group": "{0.name}:x:{0.uid}:\n"}
    for name, entry in entries.items():
        (root / name).write_text(Path("/etc", name).read_text() + "".join(entry.format(users[each]) for each in NAMES))
        call("mount", "--bind", root / name, f"/etc/{name}")
    _open_way_to([sys.base_prefix, sys.prefix, Path(analyzer.__file__).parents[1]], root / "views")
    return users


def add_accounts():
    """Slurm enforces limits, so it takes jobs only from users who have an account."""
    call("sacctmgr", "--immediate", "add", "account", "lab")
    call("sacctmgr", "--immediate", "add", "user", ",".join(NAMES), "account=lab")
    wait_for("the accounts", lambda: all(f"={name}(" in call("scontrol", "show", "assoc_mgr") for name in NAMES))


def _open_way_to(folders, views):
    """Python or this project may lie in a private home. That is covered by a folder that holds only them."""
    covers = {}
    for folder in dict.fromkeys(Path(folder).resolve() for folder in folders):
        if closed := [above for above in folder.parents if not above.stat().st_mode & stat.S_IXOTH]:
            cover = covers.setdefault(closed[-1], views / str(len(covers)))
            (place := cover / folder.relative_to(closed[-1])).mkdir(parents=True, exist_ok=True)
            call("mount", "--bind", folder, place)
    for closed, cover in covers.items():
        call("mount", "--rbind", cover, closed)
