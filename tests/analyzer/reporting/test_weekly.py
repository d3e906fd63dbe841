"""swhy weekly, with mail to a real SMTP server on loopback."""

import email
import email.policy
import json
import re
import socket
import sys
from datetime import datetime

import pytest
from aiosmtpd.controller import Controller

from analyzer.config import Mail
from analyzer.errors import SwhyError, UsageError
from analyzer.operations import mail, opening, weekly
from analyzer.operations.questions import Filters
from analyzer.operations.report import gather

LETTER = ("Subject", "Text", ("page.html", "<p>"))


class Inbox:
    def __init__(self):
        self.letters = []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone"):
            return "550 no such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(
            (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
        )
        return "250 OK"


@pytest.fixture
def server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    controller = Controller(Inbox(), hostname="127.0.0.1", port=port)
    controller.start()
    (tmp_path / "mail.toml").write_text(
        f'[mail]\nfrom = "hpc@example.org"\nsmtp_host = "127.0.0.1"\nsmtp_port = {port}'
    )
    yield controller
    controller.stop()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_week_is_ingested_written_and_mailed_once(swhy, logs, server, tmp_path):
    command = ("weekly", "--out", "out", "--week", "2026-W03", "--config", "mail.toml")
    summary = swhy(*command, logs).stdout
    assert "of 1,008 jobs failed" in summary and "1. Drain and test zqnode5" in summary
    first = contents(tmp_path / "out")
    assert set(first) == {"2026-W03.html", "2026-W03.md", "2026-W03.json", "index.html"}
    assert server.handler.letters == []

    assert "550 no such user" in swhy(*command, "--mail-to", "a@example.org,gone@example.org", status=1).stderr
    assert "already mailed" in swhy(*command, "--mail-to", "a@example.org").stderr
    assert first.items() < contents(tmp_path / "out").items()
    ((recipients, letter),) = server.handler.letters
    assert recipients == ["a@example.org"] and "2026-W03" in letter["Subject"]
    assert "Drain and test zqnode5" in letter.get_body(["plain"]).get_content()
    attached, written = next(letter.iter_attachments()).get_content(), first["2026-W03.html"].decode()
    assert attached.splitlines() == re.sub("<nav.*</nav>\n", "", written, flags=re.DOTALL).splitlines()


def test_the_index_shows_every_week_and_an_empty_one_as_missing_logs(swhy, stored, tmp_path, capsys):
    (tmp_path / "2020-W01.json").write_text("not ours")
    assert "logs are missing" in swhy("weekly", "--db", stored, "--out", ".", "--week", "2026-W09").stdout
    week = Filters(datetime(2026, 1, 12), datetime(2026, 1, 19))
    with opening.reading(stored) as db:
        weekly.publish(gather(db, week, title="2026-W03"), tmp_path)
    index = (tmp_path / "index.html").read_text()
    assert index.index("2026-W09.md") < index.index("2026-W03.md") and "Logs are missing" in index
    assert "2020-W01.json is not a week's report" in capsys.readouterr().err

    with opening.scratch("UTC") as pruned:
        empty = gather(pruned, week, title="2026-W03")
    assert "Kept the earlier report" in weekly.publish(empty, tmp_path)
    weekly.mail_once(empty, tmp_path, ["admin@example.org"])
    assert "nothing was mailed" in capsys.readouterr().err
    kept = json.loads((tmp_path / "2026-W03.json").read_text())
    assert kept["totals"]["ended_jobs"] == 1008 and kept["previous"]["failed_jobs"] > 0


def test_sendmail_gets_the_addresses_and_the_message(tmp_path):
    (script := tmp_path / "sendmail.py").write_text(
        f"import sys; open({str(tmp_path / 'sent')!r}, 'w').write(repr(sys.argv[1:]) + sys.stdin.read())\n"
        "sys.exit('queue is full' if 'full' in sys.argv else 0)"
    )
    settings = Mail(sendmail=f"{sys.executable} {script}")
    mail.send(settings, ["root"], *LETTER)
    sent = (tmp_path / "sent").read_text()
    assert sent.startswith("['-i', 'root']") and "Subject: Subject" in sent
    with pytest.raises(SwhyError, match="queue is full"):
        mail.send(settings, ["full"], *LETTER)


def test_nothing_goes_in_clear_when_tls_or_a_login_is_asked_for(server, tmp_path):
    where = {"smtp_host": "127.0.0.1", "smtp_port": server.port}
    with pytest.raises(SwhyError, match="STARTTLS"):
        mail.send(Mail(**where, smtp_starttls=True), ["a@example.org"], *LETTER)
    with pytest.raises(SwhyError, match="smtp_starttls"):
        mail.send(Mail(**where, smtp_user="me", smtp_password_file=tmp_path), ["a@example.org"], *LETTER)
    assert server.handler.letters == []


@pytest.mark.parametrize("address", ["", "a@example.org\nBcc: b@example.org", "-X/tmp/x", "a b@example.org", "a@"])
def test_what_is_not_an_address_is_refused(address):
    with pytest.raises(UsageError, match="not a mail address"):
        mail.recipients([address])
