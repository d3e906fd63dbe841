"""A site that follows docs/administrator.md: its commands, configuration, crontab and MailProg come from that page.

The page's folders are put below the trial's own, and /etc is overlaid. With no network, pip cannot run, so the two
commands are written as pip would write them.
"""

import email.policy
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

from aiosmtpd.controller import Controller
from cluster import call, wait_for

PROJECT = Path(__file__).resolve().parents[3]
PAGE = (PROJECT / "docs/administrator.md").read_text()
SMTP_PORT = 2525
SECRET = "ben-broke-the-fan"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.append((envelope.rcpt_tos, letter["Subject"], " ".join(letter.get_content().split())))
        return "250 OK"

    def about(self, job):
        def found():
            return [letter for letter in self if re.search(rf"Job_id={job}[ _]", letter[1])]

        wait_for(f"the mail of job {job}", found)
        return found()[0]


def lacking(text, *phrases):
    """The text, to be shown, if it lacks one of them."""
    return None if all(phrase in text for phrase in phrases) else repr(text)


def block(heading, top):
    text = re.search(rf"^#+ {re.escape(heading)}\n.*?^```\w*\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)[1]
    return re.sub('(?<=[ =:"])(?=/opt/|/var/|/shared/|/usr/local/)', str(top), text)


def install(top, undo):
    slurm_conf = Path(os.environ["SLURM_CONF"])
    for folder in ("upper", "work", "opt/swhy/bin", "opt/slurm", "usr/local/bin", "var/log/slurm/localhost"):
        (top / folder).mkdir(parents=True)
    for name in ("passwd", "group"):
        shutil.copy(Path("/etc", name), top / "upper")
    call("mount", "-t", "overlay", "-o", f"lowerdir=/etc,upperdir={top}/upper,workdir={top}/work", "overlay", "/etc")
    undo.callback(call, "umount", "--lazy", "/etc")
    (top / "opt/slurm/bin").symlink_to(Path(shutil.which("sacct")).parent)
    (top / "var/log/slurm/slurmctld.log").hardlink_to(slurm_conf.with_name("slurmctld.log"))
    (top / "var/log/slurm/localhost/slurmd.log").hardlink_to(slurm_conf.with_name("slurmd.log"))

    for name, entry in tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["scripts"].items():
        start = f"import os\nos.environ['PYTHONPATH'] = {str(PROJECT)!r}\nimport sys\nsys.path[:0] = [{str(PROJECT)!r}]"
        (path := top / "opt/swhy/bin" / name).write_text(
            f"#!{sys.executable}\n{start}\nfrom {entry.partition(':')[0]} import main\nmain()\n"
        )
        path.chmod(0o755)
    call("sh", "-ec", re.sub(".*pip install.*", "", block("1. Install for all users", top)))
    settings = block("2. Configure", top).replace("/etc/slurm/slurm.conf", str(slurm_conf))
    settings = settings.replace('"mail.example.org"', f'"127.0.0.1"\nsmtp_port = {SMTP_PORT}')
    Path("/etc/swhy/config.toml").write_text(settings)

    before = slurm_conf.read_text()
    mail_prog = block("Mail that explains", top)
    slurm_conf.write_text(re.sub("MailProg=.*\n", mail_prog, before))
    undo.callback(call, "scontrol", "reconfigure")
    undo.callback(slurm_conf.write_text, before)
    call("scontrol", "reconfigure")


def run_crontab(top, home):
    """The exit status and the complaints of each line, in cron's bare environment."""
    crontab = block("crontab", top)
    environment = {"HOME": str(home), "SLURM_CONF": os.environ["SLURM_CONF"]}
    environment |= dict(re.findall("^([A-Z_]+)=(.*)", crontab, re.MULTILINE))
    lines = [line.split(maxsplit=5)[5] for line in crontab.splitlines() if line[0].isdigit()]
    runs = [subprocess.run(line, shell=True, env=environment, cwd="/", capture_output=True) for line in lines]
    return [(run.returncode, run.stderr.decode()) for run in runs]


def checks(users):
    top, inbox = users["root"].home.parents[1] / "site", Inbox()
    with ExitStack() as undo:
        undo.callback(os.environ.update, SWHY_CONFIG=os.environ.pop("SWHY_CONFIG"))
        undo.callback(shutil.rmtree, "/tmp/swhy-mail-0", ignore_errors=True)
        (server := Controller(inbox, hostname="127.0.0.1", port=SMTP_PORT)).start()
        undo.callback(server.stop)
        install(top, undo)
        yield from site_checks(users, top, inbox)


def site_checks(users, top, inbox):
    ada, ben, mail = users["ada"], users["ben"], ["--mail-type=FAIL"]

    def swhy(user, *arguments):
        done = user.run(top / "usr/local/bin/swhy", *arguments, "--format", "json")
        return json.loads(done)

    def wait_for_end(*jobs):
        states = ("sacct", "-anX", "-o", "State", "-j", ",".join(jobs))
        wait_for("the jobs' records", lambda: not re.search("^$|PENDING|RUNNING", call(*states)))

    # It has no output, so only slurmd's log tells why it was killed.
    greedy = f"{sys.executable} -c 'import time; held = b\"x\" * (200 << 20); time.sleep(300)'"
    killed = ada.submit("greedy", [*mail, "--mem=50M", "--acctg-freq=task=1", "--output=/dev/null"], greedy)
    broken = ada.submit("-b $(id)", [*mail, "--mail-user=ada@example.org"], f"{sys.executable} -c 'import no_such'")
    array = ada.submit("sweep", [*mail, "--array=1-3"], "[ $SLURM_ARRAY_TASK_ID = 1 ] || no-such-program")
    bens = ben.submit("bens-work", [], "exit 3")
    wait_for_end(killed, broken, array, bens)
    to, subject, body = inbox.about(broken)
    yield "the mail has Slurm's subject", (to, "Name=-b $(id) Failed" in subject), (["ada@example.org"], True)
    yield "and the cause and evidence", lacking(body, "failed: environment", "'no_such'"), None
    yield "an array's mail has its groups", lacking(inbox.about(array)[2], "2 bad_command, 1 success"), None

    lost = ada.submit("lost", [*mail, "--no-requeue"], "sleep 600")
    wait_for("the job to start", lambda: (ada.home / f"slurm-{lost}.out").exists())
    call("scontrol", "update", "nodename=localhost", "state=down", f"reason={SECRET}")
    body = inbox.about(lost)[2]
    call("scontrol", "update", "nodename=localhost", "state=resume")
    wait_for_end(lost)
    yield "a lost node is in the mail, and its reason is not", ("node_failure" in body, SECRET in body), (True, False)

    yield "Slurm alone does not show the kill", swhy(ada, killed)["cause"] == "oom", False
    yield "the crontab runs quietly", run_crontab(top, users["root"].home), [(0, ""), (0, "")]
    answer = swhy(ada, killed)
    yield "once published, its owner gets the cause", (answer["cause"], answer["confidence"]), ("oom", "certain")
    newer = ada.submit("newer", [], "kill -SEGV $$")
    wait_for_end(newer)
    yield "a newer job is asked of Slurm", swhy(ada, newer)["cause"], "crash"
    causes = {job: group["cause"] for group in swhy(ada) for job in group["job_ids"]}
    yield "swhy alone has both", [causes.get(job) for job in (killed, newer, bens)], ["oom", "crash", None]

    own = top / "shared/swhy/ada"
    published = ada.run("sh", "-c", f"cat {own}/*")
    yield "her folder has nothing of the other user", re.findall(rf"{SECRET}|bens-work|\bben\b", published), []
    closed = [own, *own.iterdir(), top / "var/lib/swhy/swhy.duckdb", top / "var/lib/swhy/reports/index.html"]
    yield (
        "he can read none of it",
        ben.run("sh", "-c", 'for f; do test -r "$f" && echo "$f"; done; :', "-", *closed),
        "",
    )
    yield "nor get her cause", swhy(ben, killed)["cause"] == "oom", False
    yield "but has his own page", "bens-work" in ben.run("cat", top / "shared/swhy/ben/index.html"), True
    metrics = (top / "var/lib/prometheus/node-exporter/swhy.prom").read_text()
    yield "the metrics count the kill", 'swhy_recent_failed_jobs{cluster="trial",cause="oom"' in metrics, True

    call("sh", "-ec", block("Taking it out again", top))
    yield "nothing is left afterwards", [str(path) for path in top.rglob("*swhy*")], []
