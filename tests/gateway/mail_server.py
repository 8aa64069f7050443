"""A real mail server on loopback: Dovecot for IMAP, and aiosmtpd for SMTP.

Both need TLS and a login. It runs on threads and processes of its own, so a test may block, and
the gateway may be another process. The steps of SMTP are MAIL, RCPT, DATA, and END, which follows
the final dot.
"""

import asyncio
import grp
import os
import pwd
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import threading
import time
import uuid
from base64 import b64encode
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from functools import partial
from pathlib import Path

import pytest
import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from tests.postgres import free_port

ADDRESS, USER, SECRET = "care@harbor.example", "care", "correct-horse"
DOVECOT = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")

_DOVECOT_CONF = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{folder}/mail
mail_fsync = never
passdb {{
  driver = static
  args = password={secret}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls}
  }}
  inet_listener imaps {{
    port = {tls}
  }}
}}
{more}
"""


@dataclass
class Accepted:
    sender: str
    recipients: list[str]
    options: list[str]
    content: bytes

    @property
    def mail(self):
        return message_from_bytes(self.content, policy=policy.default)

    @property
    def text(self):
        return self.mail.get_body(["plain"]).get_content().replace("\r\n", "\n").rstrip("\n")


@dataclass
class Stall:
    reached: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def release(self):
        self.released.set()

    async def wait(self):
        self.reached.set()
        while not self.released.is_set():  # noqa: ASYNC110 (another thread sets it)
            await asyncio.sleep(0.01)


class MailServer:
    def __init__(self, *, certified_for="127.0.0.1", dovecot_conf=""):
        if DOVECOT is None:
            pytest.skip("needs Dovecot; install dovecot-imapd")
        self._certified_for, self._dovecot_conf = certified_for, dovecot_conf
        self._owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        self.smtp_ports, self.imap_ports, self._dovecot_ports = (
            {"tls": free_port(), "starttls": free_port()} for _ in range(3)
        )
        # What SMTP has accepted, oldest first.
        self.sent: list[Accepted] = []
        self.logins = self.goodbyes = 0
        self._faults, self._imap_stall, self._running = {}, None, ExitStack()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="eqn-mail-"))
        self.folder.chmod(0o755)
        self.ca, self.secret = self.folder / "ca.pem", self.folder / "secret"
        self.secret.write_text(SECRET)
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca)
        certificate = authority.issue_cert(self._certified_for)
        certificate.private_key_and_cert_chain_pem.write_to_path(self.folder / "server.pem")
        for name in ("mail", "mail/new", "mail/cur", "mail/tmp"):
            (self.folder / name).mkdir()
            self._give_to_dovecot(self.folder / name)
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        """After `stop`, it comes back on the same ports with the same mail."""
        self._start_dovecot()
        started, stopping = threading.Event(), threading.Event()
        thread = threading.Thread(target=asyncio.run, args=[self._serve(started, stopping)])
        thread.start()
        self._running.callback(thread.join)
        self._running.callback(stopping.set)
        assert started.wait(20)

    def stop(self):
        self._running.close()

    def section(self, security="tls", secret="password"):
        """The `[email]` section of a gateway's file."""
        login = f'user = "{USER}"\n{secret} = {{ file = "{self.secret}" }}'
        server = f'host = "127.0.0.1"\nsecurity = "{security}"\n{login}'
        return (
            f'[email]\naddress = "{ADDRESS}"\nname = "Harbor"\nper_second = 1000\n'
            f'ca = "{self.ca}"\n'
            f"[email.smtp]\n{server}\nport = {self.smtp_ports[security]}\n"
            f"[email.imap]\n{server}\nport = {self.imap_ports[security]}\n"
        )

    def deliver(self, content, *, age_seconds=0, is_seen=False):
        """Puts a raw message in INBOX."""
        name = f"{time.time():.6f}".replace(".", ".M") + f".{uuid.uuid4().hex}"
        draft = self.folder / "mail/tmp" / name
        draft.write_bytes(bytes(content))
        os.utime(draft, (time.time() - age_seconds,) * 2)
        self._give_to_dovecot(draft)
        draft.rename(self.folder / "mail" / (f"cur/{name}:2,S" if is_seen else f"new/{name}"))

    def count(self, folder="INBOX"):
        root = self.folder / "mail" / ("" if folder == "INBOX" else f".{folder}")
        # In the order that Dovecot moves them, so that none is missed.
        names = [each.name for part in ("new", "cur") for each in root.glob(f"{part}/*")]
        return len({name.partition(":")[0] for name in names})

    def refuse(self, step, reply):
        """Once. So too for `drop` and `stall`."""
        self._faults[step] = reply

    def drop(self, step):
        """Hangs up without an answer. At END, the message has been accepted."""
        self._faults[step] = ConnectionResetError

    def stall(self, step):
        """Holds back the answer until `release`. At END, the message has been accepted."""
        stall = self._faults[step] = Stall()
        return stall

    def stall_imap(self):
        """No connection, old or new, passes anything until `release`."""
        self._imap_stall = Stall()
        return self._imap_stall

    def _give_to_dovecot(self, path):
        os.chown(path, self._owner.pw_uid, self._owner.pw_gid)

    def _start_dovecot(self):
        conf, owner = self.folder / "dovecot.conf", self._owner
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        values = {"folder": self.folder, "secret": SECRET, "more": self._dovecot_conf}
        conf.write_text(_DOVECOT_CONF.format(**names, **values, **self._dovecot_ports))
        process = subprocess.Popen([DOVECOT, "-F", "-c", conf], start_new_session=True)
        self._running.callback(_end, process)
        deadline = time.monotonic() + 20
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                socket.create_connection(("127.0.0.1", self._dovecot_ports["starttls"])).close()
                return
            time.sleep(0.01)
        raise RuntimeError("Dovecot did not start.")

    async def _serve(self, started, stopping):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(self.folder / "server.pem")
        listen, sessions = partial(asyncio.get_running_loop().create_server, host="127.0.0.1"), []

        def session(**options):
            sessions.append(_Session(self, **options))
            return sessions[-1]

        with_tls = partial(session, auth_require_tls=False)
        with_starttls = partial(session, tls_context=tls, require_starttls=True)
        listeners = [
            await listen(with_tls, port=self.smtp_ports["tls"], ssl=tls),
            await listen(with_starttls, port=self.smtp_ports["starttls"]),
        ]
        for security, port in self.imap_ports.items():
            relay = partial(self._relay, self._dovecot_ports[security])
            listeners.append(await asyncio.start_server(relay, "127.0.0.1", port))
        started.set()
        await asyncio.to_thread(stopping.wait)
        for listener in listeners:
            listener.close()
        for each in sessions:
            if each.transport:
                each.transport.abort()
        await asyncio.sleep(0.01)

    async def _relay(self, port, from_client, to_client):
        async def carry(reader, writer):
            try:
                while chunk := await reader.read(2**16):
                    if self._imap_stall:
                        await self._imap_stall.wait()
                    writer.write(chunk)
                    await writer.drain()
            finally:
                writer.close()

        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(carry(from_client, to_server), carry(from_server, to_client))


def _end(process):
    """With its children, and at once: asked politely, it takes seconds."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class _Session(SMTP):
    """One SMTP connection, which is also its own handler."""

    def __init__(self, server, **options):
        self._server, self._mail_options = server, []
        always = {"hostname": "mail.test", "enable_SMTPUTF8": True}
        super().__init__(self, authenticator=self._check_password, **always, **options)
        # As an argument it warns, since aiosmtpd cannot tell that a whole connection is in TLS.
        self._auth_required = True

    def _check_password(self, server, session, envelope, mechanism, given):
        return self._admit((given.login, given.password) == (USER.encode(), SECRET.encode()))

    async def auth_XOAUTH2(self, server, arguments):
        wanted = f"user={USER}\1auth=Bearer {SECRET}\1\1".encode()
        return self._admit(arguments[1] == b64encode(wanted).decode())

    def _admit(self, is_right):
        self._server.logins += is_right
        return AuthResult(success=is_right, handled=False)

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        session.host_name = hostname
        return [responses[0], "250-DSN", *responses[1:]]

    async def handle_QUIT(self, server, session, envelope):
        self._server.goodbyes += 1
        return "221 Bye"

    async def _gets_past(self, step):
        fault = self._server._faults.pop(step, None)
        if isinstance(fault, Stall):
            await fault.wait()
        elif isinstance(fault, str):
            await self.push(fault)
            return False
        elif fault:
            self.transport.abort()
            return False
        return True

    async def smtp_MAIL(self, argument):
        if await self._gets_past("MAIL"):
            path, *self._mail_options = argument.split(" ")
            known = (each for each in self._mail_options if not each.startswith(("RET=", "ENVID=")))
            await super().smtp_MAIL(" ".join([path, *known]))

    async def smtp_RCPT(self, argument):
        if await self._gets_past("RCPT"):
            await super().smtp_RCPT(argument)

    async def smtp_DATA(self, argument):
        if await self._gets_past("DATA"):
            await super().smtp_DATA(argument)

    async def handle_DATA(self, server, session, envelope):
        if isinstance(self._server._faults.get("END"), str):
            return self._server._faults.pop("END")
        about = envelope.mail_from, envelope.rcpt_tos, self._mail_options
        self._server.sent.append(Accepted(*about, envelope.original_content))
        await self._gets_past("END")
        return "250 2.0.0 Queued"
