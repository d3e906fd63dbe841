"""Mail over TLS and with a login, to a real SMTP server on loopback."""

import socket
import ssl
import subprocess

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from analyzer.config import Mail
from analyzer.errors import SwhyError
from analyzer.operations import mail

PASSWORDS = ["made-up", "made-up-ü"]
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -days 2 -subj /CN=test -addext"
    subprocess.run([*command.split(), "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True, capture_output=True)
    return folder


class Server:
    def __init__(self):
        self.letters, self.logins = [], []

    def check(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=given.password.decode() in PASSWORDS, handled=False)

    async def handle_DATA(self, server, session, envelope):
        self.letters.append((envelope.rcpt_tos, server.transport.get_extra_info("ssl_object") is not None))
        return "250 OK"


@pytest.fixture(params=["starttls", "implicit"])
def server(request, certificate, monkeypatch, tmp_path):
    tls, server = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), Server()
    tls.load_cert_chain(certificate / "cert", certificate / "key")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate / "cert"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    if is_implicit := request.param == "implicit":
        monkeypatch.setattr(mail, "_IMPLICIT_TLS_PORT", port)
    options = {"ssl_context": tls, "auth_require_tls": False} if is_implicit else {"tls_context": tls}

    def send(password=None):
        (file := tmp_path / "password").write_text(f"{password}\n", encoding="utf-8")
        login = {"smtp_user": "me", "smtp_password_file": file} if password else {}
        settings = Mail(smtp_host="127.0.0.1", smtp_port=port, smtp_starttls=not is_implicit, **login)
        return mail.send(settings, ["a@example.org"], "Subject", "Text", ("page.html", "<p>"))

    server.send = send
    controller = Controller(server, hostname="127.0.0.1", port=port, authenticator=server.check, **options)
    controller.start()
    yield server
    controller.stop()


@pytest.mark.parametrize("password", [None, *PASSWORDS])
def test_the_mail_arrives_encrypted(server, password):
    assert server.send(password) == {}
    assert server.letters == [(["a@example.org"], True)]
    assert server.logins == ([("me", password)] if password else [])


@pytest.mark.parametrize("password", ["wrong", "wrong-é"])
def test_a_refused_login_is_told_without_the_password(server, password):
    with pytest.raises(SwhyError, match="535") as refusal:
        server.send(password)
    assert "wrong" not in str(refusal.value) and server.letters == []


def test_a_server_that_is_not_trusted_gets_nothing(server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(SwhyError, match="CERTIFICATE_VERIFY_FAILED"):
        server.send(PASSWORDS[0])
    assert server.letters == server.logins == []
