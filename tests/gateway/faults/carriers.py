"""The SMS provider and the mail server, each with a log of the attempts that reached it.

The real replica uses an API key and STARTTLS, which is how they know who is calling.
"""

import base64
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from unittest import mock

from tests.gateway import mail_server
from tests.gateway.faults.replicas import PACED, REAL
from tests.gateway.sms_provider import API_KEY, API_SECRET, SmsProvider

_CALLBACKS = (), ("sent", "delivered"), ("delivered", "sent"), ("sent",)
_caller = ContextVar("caller")


@dataclass
class Attempt:
    channel: str
    replica: str
    reference: str
    address: str = ""
    text: str = ""
    subject: str = ""
    # When it was accepted, if it was.
    time: datetime | None = None
    # When SMTP answered RCPT, after which the gateway asks once more whether the mail may go.
    last_chance: datetime | None = None
    # The gateway was never told whether it was accepted.
    is_unanswered: bool = False


class Texts(SmsProvider):
    def __init__(self, clock, random, log):
        super().__init__(clock)
        self.faulted, self._random, self._log = None, random, log

    def config_for(self, replica, folder):
        (folder / "key").write_text(API_SECRET)
        key = {"api_key_sid": API_KEY, "api_key_secret": folder / "key"}
        return self.config(folder, f"port = {replica.port}", **key if replica.name == REAL else {})

    @property
    def is_armed(self):
        return bool(self._faults)

    async def _serve(self, request):
        login = base64.b64decode(request.headers["authorization"].removeprefix("Basic ")).decode()
        _caller.set(REAL if login.startswith(API_KEY) else PACED)
        return await super()._serve(request)

    async def _create(self, form):
        if form["To"] in self.opted_out:  # It must not use up a fault.
            return self._error(400, 21610)
        fault = self._faults[0] if self._faults else None
        reference = form["StatusCallback"].rpartition("/")[2]
        attempt = Attempt("sms", _caller.get(), reference, form["To"], form["Body"])
        attempt.time = self.clock() if not fault or fault.accepts else None
        attempt.is_unanswered = bool(fault and (fault.drops or fault.status >= 500))
        self._log.append(attempt)
        if fault:
            self.faulted = attempt
        # A callback would spare the gateway from asking what became of a text.
        self.callbacks = () if fault else self._random.choice(_CALLBACKS)
        return await super()._create(form)


class Mails(mail_server.MailServer):
    def __init__(self, clock, log):
        super().__init__()
        self.clock, self.log, self.faulted = clock, log, None

    def config_for(self, replica):
        return self.section("starttls" if replica.name == REAL else "tls")

    @property
    def is_armed(self):
        return bool(self._faults)

    async def _serve(self, started, stopping):
        with mock.patch.object(mail_server, "_Session", _LoggedSession):
            await super()._serve(started, stopping)


class _LoggedSession(mail_server._Session):
    async def smtp_RCPT(self, argument):
        (envelope_id,) = (each for each in self._mail_options if each.startswith("ENVID="))
        replica, address = REAL if self.tls_context else PACED, argument.split("<")[1].rstrip(">")
        self._attempt = Attempt("email", replica, envelope_id.removeprefix("ENVID="), address)
        self._server.log.append(self._attempt)
        await super().smtp_RCPT(argument)

    async def _gets_past(self, step):
        server = self._server
        if step == "END":
            attempt, accepted = self._attempt, server.sent[-1]
            attempt.text, attempt.subject = accepted.text, str(accepted.mail["Subject"])
            attempt.is_unanswered = step in server._faults
            attempt.time = server.clock()
        if step in server._faults:
            server.faulted = self._attempt
        gets_past = await super()._gets_past(step)
        if step == "RCPT":
            self._attempt.last_chance = server.clock()
        return gets_past
