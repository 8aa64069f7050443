"""Hands mail to the submission server (RFC 5321 and 6409), and says what became of it."""

import asyncio
import re
import ssl
from contextlib import suppress

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPException,
    SMTPResponse,
    SMTPResponseException,
    SMTPServerDisconnected,
    SMTPStatus,
)

from eq_negotiator.client import DeliveryOutcome
from eq_negotiator.gateway.channel import ChannelError, Report, StillAllowed
from eq_negotiator.gateway.channels.email import failures
from eq_negotiator.gateway.channels.email.composing import Letter
from eq_negotiator.gateway.channels.email.options import Options

# Together these are within the sender's limit, past which even a sure failure becomes unknown.
STEPS_SECONDS, VERDICT_SECONDS = 12, 26
PAUSE_SECONDS = 60
_GOODBYE_SECONDS = 1

_NOT_TRIED = DeliveryOutcome.DELIVERY_OUTCOME_NOT_TRIED
_TRY_AGAIN = DeliveryOutcome.DELIVERY_OUTCOME_TRY_AGAIN
_FAILED = DeliveryOutcome.DELIVERY_OUTCOME_FAILED
_NEEDS_A_LOGIN = {530, 534, 535, 538}
_TAKES_NO_MAIL = {551, 556}
_TROUBLE = (SMTPException, OSError)


class Submission:
    """One connection, for one task at a time."""

    def __init__(self, options: Options, tls: ssl.SSLContext) -> None:
        self._options, server = options, options.smtp
        self._smtp = SMTP(
            hostname=server.host,
            port=server.chosen_port,
            # The machine's own name would be shown to every reader, in a Received header.
            local_hostname=options.domain,
            use_tls=server.security == "tls",
            start_tls=server.security == "starttls",
            tls_context=tls,
        )

    async def connect(self) -> None:
        """Leaves a connection that is alive, logged in and in no transaction."""
        try:
            if not await self._is_reset():
                self._smtp.close()
                async with asyncio.timeout(STEPS_SECONDS):
                    await self._log_in()
        except _TROUBLE as error:
            await self.aclose()
            where = self._options.smtp.where
            raise ChannelError(f"cannot use SMTP at {where}: {_describe(error)}") from None
        except BaseException:
            self._smtp.close()
            raise

    async def _is_reset(self) -> bool:
        if self._smtp.is_connected:
            with suppress(*_TROUBLE):
                await self._smtp.rset(timeout=STEPS_SECONDS)
                return True
        return False

    async def _log_in(self) -> None:
        server, smtp = self._options.smtp, self._smtp
        secret = server.read_secret()
        await smtp.connect()
        await smtp.ehlo()
        await (smtp.auth_xoauth2 if server.token else smtp.login)(server.user, secret)

    async def send(self, letter: Letter, still_allowed: StillAllowed) -> Report:
        try:
            report = await self._lead_up_to(letter, still_allowed) or await self._hand_over(letter)
        except BaseException:
            self._smtp.close()
            raise
        if report.outcome != DeliveryOutcome.DELIVERY_OUTCOME_SENT:
            await self.aclose()
        return report

    async def _lead_up_to(self, letter: Letter, still_allowed: StillAllowed) -> Report | None:
        """Goes as far as the answer to DATA, so whatever fails here has surely not been sent."""
        smtp, step, options = self._smtp, "MAIL", []
        try:
            async with asyncio.timeout(STEPS_SECONDS):
                if not smtp.is_connected:
                    raise SMTPServerDisconnected("closed since it was checked")
                if not letter.recipient.isascii():
                    if not smtp.supports_extension("smtputf8"):
                        return Report(_FAILED, detail="The address needs SMTPUTF8.")
                    options += ["SMTPUTF8", "BODY=8BITMIME"]
                if smtp.supports_extension("dsn"):  # A bounce then names it, and omits its text.
                    options += ["RET=HDRS", f"ENVID={letter.reference}"]
                await smtp.mail(self._options.address, options=options)
                step = "RCPT"
                await smtp.rcpt(letter.recipient, encoding="utf-8")
                if not await still_allowed():
                    return Report(_NOT_TRIED, detail="It was withheld in time.")
                step = "DATA"
                reply = await smtp.execute_command(b"DATA")
        except SMTPResponseException as error:
            return _refused(step, SMTPResponse(error.code, error.message))
        except _TROUBLE as error:
            detail = f"At SMTP's {step}, {failures.describe(error)}."
            if step == "MAIL":
                return Report(_NOT_TRIED, detail=detail, pause_seconds=PAUSE_SECONDS)
            return Report(_TRY_AGAIN, detail=detail)
        return None if reply.code == SMTPStatus.start_input else _refused(step, reply)

    async def _hand_over(self, letter: Letter) -> Report:
        """The library's `data` cannot say whether a failure came before or after the last dot."""
        protocol = self._smtp.protocol
        if not (protocol and protocol.is_connected):
            return Report(_TRY_AGAIN, detail="The SMTP server hung up before the message.")
        protocol.write(re.sub(rb"(?m)^\.", b"..", letter.content) + b".\r\n")
        with suppress(*_TROUBLE):
            reply = await protocol.read_response(timeout=VERDICT_SECONDS)
            if reply.code // 100 == 2:
                return Report(DeliveryOutcome.DELIVERY_OUTCOME_SENT, letter.message_id)
            if reply.code // 100 in (4, 5):
                return _refused("end of DATA", reply)
        self._smtp.close()
        detail = "The SMTP server was given the whole message, and did not say if it took it."
        return Report(DeliveryOutcome.DELIVERY_OUTCOME_UNKNOWN, letter.message_id, detail)

    async def aclose(self) -> None:
        try:
            with suppress(*_TROUBLE):
                await self._smtp.quit(timeout=_GOODBYE_SECONDS)
        finally:
            self._smtp.close()


def _refused(step: str, reply: SMTPResponse) -> Report:
    code, words = reply.code, reply.message
    status = failures.status_in(words)
    detail = f"SMTP's {step} was answered {code} {status}".strip() + "."
    is_permanent = code // 100 == 5
    # Many servers keep their objection to the sender until RCPT, or later.
    is_ours = code in _NEEDS_A_LOGIN or (is_permanent and failures.blames_us(status, words))
    if step == "MAIL" or is_ours:
        return Report(_NOT_TRIED, detail=detail, pause_seconds=PAUSE_SECONDS)
    if code == SMTPStatus.domain_unavailable:
        return Report(_TRY_AGAIN, detail=detail, pause_seconds=PAUSE_SECONDS)
    # RFC 5321, 4.5.3.1.10: old servers give 552 for too many recipients.
    if not is_permanent or (step == "RCPT" and code == 552 and status in ("", "5.5.3")):
        return Report(_TRY_AGAIN, detail=detail)
    if (step == "RCPT" and code in _TAKES_NO_MAIL) or failures.blames_the_address(status, words):
        return Report(DeliveryOutcome.DELIVERY_OUTCOME_BAD_ADDRESS, detail=detail)
    return Report(_FAILED, detail=detail)


def _describe(error: Exception) -> str:
    if isinstance(error, SMTPAuthenticationError):
        return f"it refused the login with {error.code}"
    if isinstance(error, SMTPResponseException):
        return f"it answered {error.code}"
    if type(error) is SMTPException:
        return "it does not offer STARTTLS, or a way to log in"
    return failures.describe(error)
