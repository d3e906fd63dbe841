"""Sends mail by SMTP or sendmail. This is the only code that uses a network: for --mail-to, and for swhy-mail."""

import getpass
import os
import shlex
import shutil
import smtplib
import socket
import ssl
import subprocess
from base64 import b64encode
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from analyzer.config import Mail
from analyzer.errors import SwhyError, UsageError

_TIMEOUT_SECONDS = 60
_IMPLICIT_TLS_PORT = 465
_LOGGED_IN = 235


def recipients(options: list[str]) -> list[str]:
    """The addresses of each --mail-to, which may be a list with commas. A bare name is a local user."""
    addresses = [address.strip() for option in options for address in option.split(",")]
    for address in addresses:
        try:
            Address(addr_spec=address if "@" in address else f"{address}@localhost")
            is_valid = address.isprintable() and address[0].isalnum()  # sendmail gives -, | and / a meaning
        except (MessageError, ValueError, IndexError):
            is_valid = False
        if not is_valid:
            raise UsageError(f"--mail-to {address!r} is not a mail address")
    return list(dict.fromkeys(addresses))


def send(
    settings: Mail, to: list[str], subject: str, text: str, attachment: tuple[str, str] | None = None
) -> dict[str, str]:
    """Gives the server's answer for each address that it refused; the others got the mail.

    The page goes as an attachment, given as its name and HTML, since mail programs do not run its charts.
    """
    host = socket.gethostname()
    message = EmailMessage()
    message["From"] = settings.sender or f"{getpass.getuser()}@{host}"
    message["To"] = ", ".join(to)
    message["Subject"] = subject
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain=host)
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(text, cte="quoted-printable")
    if attachment:
        message.add_attachment(attachment[1], subtype="html", filename=attachment[0], cte="base64")
    if not settings.smtp_host:
        _by_sendmail(settings, message, to)
        return {}
    try:
        refused = _by_smtp(settings, settings.smtp_host, message, to)
    except smtplib.SMTPRecipientsRefused as error:
        refused = error.recipients
    except OSError as error:
        raise SwhyError(f"cannot send mail through {settings.smtp_host}:{settings.smtp_port}: {error}") from error
    return {address: f"{code} {answer.decode(errors='replace')}" for address, (code, answer) in refused.items()}


def _by_smtp(settings: Mail, host: str, message: EmailMessage, to: list[str]) -> dict[str, tuple[int, bytes]]:
    port, is_wrapped = settings.smtp_port, settings.smtp_port == _IMPLICIT_TLS_PORT
    if settings.smtp_user and not (settings.smtp_password_file and (settings.smtp_starttls or is_wrapped)):
        raise SwhyError("[mail] smtp_user needs smtp_password_file, and smtp_starttls = true or port 465")
    tls, name = ssl.create_default_context(), socket.gethostname()
    with (
        smtplib.SMTP_SSL(host, port, name, timeout=_TIMEOUT_SECONDS, context=tls)
        if is_wrapped
        else smtplib.SMTP(host, port, name, timeout=_TIMEOUT_SECONDS)
    ) as server:
        if settings.smtp_starttls and not is_wrapped:
            server.starttls(context=tls)
        if settings.smtp_user and settings.smtp_password_file:
            _log_in(server, settings.smtp_user, settings.smtp_password_file.read_bytes().rstrip(b"\r\n"))
        return server.send_message(message, to_addrs=to)


def _log_in(server: smtplib.SMTP, user: str, password: bytes) -> None:
    if user.isascii() and password.isascii():
        server.login(user, password.decode())
        return
    # smtplib sends only ASCII. AUTH PLAIN is defined for UTF-8 (RFC 4616).
    server.ehlo_or_helo_if_needed()
    code, answer = server.docmd("AUTH", "PLAIN " + b64encode(b"\0".join([b"", user.encode(), password])).decode())
    if code != _LOGGED_IN:
        raise smtplib.SMTPAuthenticationError(code, answer)


def _by_sendmail(settings: Mail, message: EmailMessage, to: list[str]) -> None:
    # Cron's PATH lacks /usr/sbin.
    found = shutil.which("sendmail", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if not (program := settings.sendmail or (found and shlex.quote(found))):
        raise SwhyError("cannot send mail: there is no sendmail; set smtp_host under [mail] in the configuration file")
    try:
        command = [*shlex.split(program), "-i", *to]
        done = subprocess.run(command, input=message.as_bytes(), capture_output=True, timeout=_TIMEOUT_SECONDS)
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise SwhyError(f"cannot send mail with {program}: {error}") from error
    if done.returncode:
        raise SwhyError(
            f"{program} failed with status {done.returncode}: {done.stderr.decode(errors='replace').strip()}"
        )
