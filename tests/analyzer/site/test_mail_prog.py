"""swhy-mail, with stand-ins for Slurm's commands and for sendmail."""

import email.policy
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import pytest

from analyzer import mail_prog
from analyzer.reading.access import Found, within_owners_reach
from tests.stand_in_slurm import NOW, TRACEBACK, StandInSlurm

ROOT = Path(__file__).parents[3]
FAILED = "Slurm Job_id=7 Name=fit Failed, Run time 00:10:00, FAILED, ExitCode 1"
NO_TORCH = TRACEBACK.format("ModuleNotFoundError: No module named 'torch'")


class Site:
    def __init__(self, folder):
        self.folder, self.slurm = folder, StandInSlurm(folder / "slurm")
        for name in ("sendmail", "mail"):
            self.program(name, f'printf "%s\\n" "$@" > {folder}/{name}.arguments; /bin/cat > {folder}/{name}.letter')
        self.configure()
        # All that it has from Slurm is the job's variables. These few keep the test to its own files.
        self.environment = {"SWHY_CONFIG": str(folder / "config.toml"), "TMPDIR": str(folder), "PYTHONPATH": str(ROOT)}
        self.environment["XDG_CACHE_HOME"] = os.environ["XDG_CACHE_HOME"]

    def program(self, name, script):
        (self.slurm.bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.slurm.bin / name).chmod(0o755)

    def configure(self, more=""):
        mail = f"sendmail = '{self.slurm.bin}/sendmail'\nslurm_bin = '{self.slurm.bin}'\nslurmctld_log = 'ctld.log'"
        (self.folder / "config.toml").write_text(f"timezone = 'UTC'\n{more}\n[mail]\n{mail}")

    def run(self, subject=FAILED, to="ada", **variables):
        self.slurm.save()
        environment = self.environment | {"PATH": str(self.slurm.bin)} | variables
        with mock.patch.dict(os.environ, environment, clear=True), mock.patch.object(tempfile, "tempdir", None):
            return mail_prog.run(["-s", subject, to])

    def letter(self):
        text = (self.folder / "sendmail.letter").read_bytes()
        return email.message_from_bytes(text, policy=email.policy.default)

    def body(self, *arguments, **variables):
        assert self.run(*arguments, **variables) == 0
        return " ".join(self.letter().get_content().split())


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def test_with_no_path_or_home_the_mail_has_cause_evidence_and_fix(site):
    site.slurm.add(7, "FAILED", "1:0", NO_TORCH)
    site.slurm.save()
    command = [sys.executable, "-m", "analyzer.mail_prog", "-s", FAILED, "ada@example.org"]
    subprocess.run(command, env=site.environment, cwd="/", check=True)
    assert (site.letter()["Subject"], site.letter()["To"]) == (FAILED, "ada@example.org")
    body = site.letter().get_content()
    assert all(text in body for text in ("failed: environment", "No module named 'torch'", "What to do"))


def test_before_sacct_knows_of_the_end_the_variables_tell_it(site):
    site.slurm.add(7, "RUNNING", output=None, End="Unknown")
    (site.slurm.work / "fit-7.log").write_text(NO_TORCH)
    job = {"ID": "7", "UID": str(os.geteuid()), "STATE": "FAILED", "EXIT_CODE2": "1:0", "RUN_TIME": "00:10:00"}
    job |= {"NAME": "fit", "NODELIST": "cn01", "WORK_DIR": str(site.slurm.work), "STDOUT": "%x-%j.log"}
    assert "failed: environment" in site.body(**{f"SLURM_JOB_{name}": value for name, value in job.items()})


def test_an_array_gets_its_groups_in_one_mail(site):
    for task, ending in enumerate([(), ("TIMEOUT",), ("FAILED", "1:0", NO_TORCH), ("FAILED", "1:0", NO_TORCH)]):
        site.slurm.add(f"70_{task}", *ending)
    body = site.body("Slurm Array Summary Job_id=70_* (70) Name=fit Failed, Mixed, ExitCode [0-1]")
    assert "2 environment, 1 timeout, 1 success" in body and "--array=2-3" in body


def test_neither_anothers_file_nor_a_daemons_text_is_mailed(site):
    site.slurm.add(7, "NODE_FAIL", "1:0", TRACEBACK.format("KeyError: 'qx'"), hours_ago=0, seconds=0, UID="61009")
    lines = ["update_node: node cn01 reason set to: qx did it", "Killing JobId=7 on failed node cn01"]
    (site.folder / "ctld.log").write_text("".join(f"[{NOW.isoformat()}.000] {line}\n" for line in lines))
    body = site.body()
    assert "node_failure" in body and "slurmctld-tail.log" in body and "qx" not in body
    assert "output was not read" in body


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_output_that_its_owner_cannot_reach_is_left_out():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "out")).touch(0o600)
        os.chown(path, 61009, 61009)
        found = Found.of(str(path), path.stat())
        assert within_owners_reach([found]) == []
        path.parent.chmod(0o711)
        assert within_owners_reach([found]) == [found]


def test_a_mistake_in_the_configuration_leaves_the_plain_mail(site, capsys):
    site.configure("threds = 2")
    assert site.body() == "" and "unknown setting 'threds'" in capsys.readouterr().err
    (site.folder / "config.toml").write_text("[mail")
    assert site.body("Slurm Job_id=8 Name=x Failed") == "" and "Job_id=8" in site.letter()["Subject"]


def test_a_missing_library_leaves_the_plain_mail(site):
    for library in ("duckdb", "polars", "typer", "pyparsing", "rich"):
        (site.folder / f"{library}.py").write_text("raise ImportError('it is gone')")
    environment = site.environment | {"PYTHONPATH": f"{site.folder}{os.pathsep}{ROOT}"}
    command = [sys.executable, "-m", "analyzer.mail_prog", "-s", FAILED, "ada"]
    assert b"it is gone" in subprocess.run(command, env=environment, check=True, capture_output=True).stderr
    assert site.letter()["Subject"] == FAILED


def test_a_hang_or_a_long_queue_leaves_the_plain_mail(site, monkeypatch, capsys):
    monkeypatch.setattr(mail_prog, "_EXPLAIN_SECONDS", 1)
    monkeypatch.setattr(mail_prog, "_WAIT_SECONDS", 1)
    site.program("scontrol", "exec /bin/sleep 600")
    assert site.body() == "" and "took more than 1 s" in capsys.readouterr().err
    with ExitStack() as others:
        for _ in range(mail_prog._TURNS):
            others.enter_context(mail_prog._turn(site.folder / f"swhy-mail-{os.geteuid()}"))
        assert site.body() == "" and "took every turn" in capsys.readouterr().err


def test_where_sendmail_fails_slurms_own_mailer_is_used(site):
    site.program("sendmail", "exit 1")
    assert site.run("-x Began") == 0
    assert (site.folder / "mail.arguments").read_text().splitlines() == ["-s", "-x Began", "ada"]
    site.program("mail", "exit 1")
    assert site.run("-x Began") == 1


@pytest.mark.parametrize("to", ["-oQ/tmp", "|id", "/tmp/file", "a/b", "ada\nBcc:x@example.org", "", '"|id"@localhost'])
def test_a_recipient_that_is_no_address_reaches_no_mailer(site, to):
    assert site.run(to=to) == 1 and not list(site.folder.glob("*.arguments"))


@pytest.mark.parametrize("name", ["x\nBcc: eve@example.org", "=?utf-8?q?=0ABcc:_eve@example.org?=", "\udcff\x1b[2J"])
def test_a_jobs_name_stays_in_the_subject(site, name):
    assert site.body(f"Slurm Job_id=7 Name={name} Began, Queued time 00:00:01", "ada, ben@example.org") == ""
    assert "Bcc" not in site.letter() and site.letter()["Subject"].isprintable() and site.slurm.calls() == []
    assert (site.folder / "sendmail.arguments").read_text().split() == ["-i", "ada", "ben@example.org"]
