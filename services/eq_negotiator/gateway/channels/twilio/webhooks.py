"""Takes the provider's webhooks: texts that arrive, and news of those that we sent."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from eq_negotiator.domain.errors import InputError
from eq_negotiator.gateway.channel import Report
from eq_negotiator.gateway.channels.twilio import outcomes
from eq_negotiator.gateway.channels.twilio.inbound import as_message, describe_media
from eq_negotiator.gateway.channels.twilio.options import Options
from eq_negotiator.gateway.channels.twilio.signature import is_signed
from eq_negotiator.gateway.inbox import Inbox

log = logging.getLogger(__name__)

INBOUND_PATH, _STATUS_PATH = "/sms/inbound", "/sms/status/{reference}"
# The longest text is under 20 kB, even when every byte of it is escaped.
_MOST_BYTES, _READ_SECONDS = 64 * 1024, 10
_NO_REPLY = '<?xml version="1.0" encoding="UTF-8"?><Response/>'

_Form = Mapping[str, str]


def status_url(public_url: str, reference: str, part: int | None) -> str:
    """`part` is for a message that goes as several texts."""
    return public_url + _STATUS_PATH.format(reference=reference) + (f"?part={part}" if part else "")


class _TurnedAwayError(Exception):
    def __init__(self, status: HTTPStatus, counted_as: str = "forged") -> None:
        self.status, self.counted_as = status, counted_as


@dataclass(frozen=True)
class Webhooks:
    options: Options
    public_url: str
    inbox: Inbox
    # Told of each report, since one may call for a pause.
    heed: Callable[[Report], None]
    note_stored: Callable[[str], None]

    def routes(self) -> list[Route]:
        handlers = {INBOUND_PATH: self._take_text, _STATUS_PATH: self._take_status}
        return [
            Route(path, partial(self._answer, handler), methods=["POST"])
            for path, handler in handlers.items()
        ]

    async def _answer(
        self, handle: Callable[[Request, _Form], Awaitable[None]], request: Request
    ) -> Response:
        try:
            await handle(request, await self._verified_form(request))
        except _TurnedAwayError as error:
            self.inbox.meter.count_arrival(error.counted_as)
            return Response(status_code=error.status, headers={"Connection": "close"})
        except InputError as error:
            log.error("a webhook was refused, since auth_token cannot be read: %s", error)
            return Response(status_code=HTTPStatus.SERVICE_UNAVAILABLE)
        return Response(_NO_REPLY, media_type="text/xml")

    async def _verified_form(self, request: Request) -> _Form:
        if not (signature := request.headers.get("x-twilio-signature")):
            raise _TurnedAwayError(HTTPStatus.FORBIDDEN)
        fields = parse_qsl((await _read(request)).decode(errors="replace"), keep_blank_values=True)
        # No header has a say in the URL, since a proxy changes them and anyone can set them.
        path, query = request.scope["raw_path"], request.scope["query_string"]
        url = self.public_url + (path + b"?" + query if query else path).decode(errors="replace")
        form, options = dict(fields), self.options
        is_genuine = is_signed(options.auth_token.read(), url, fields, signature)
        if not is_genuine or form.get("AccountSid") != options.account_sid:
            raise _TurnedAwayError(HTTPStatus.FORBIDDEN)
        if not form.get("MessageSid"):
            raise _TurnedAwayError(HTTPStatus.BAD_REQUEST, "unreadable")
        return form

    async def _take_text(self, request: Request, form: _Form) -> None:
        if form.get("MessageStatus", "received") not in ("received", "receiving"):
            # A callback, sent here by mistake. Its From is our own number.
            raise _TurnedAwayError(HTTPStatus.BAD_REQUEST, "unreadable")
        sid, sender, body = form["MessageSid"], form.get("From", ""), form.get("Body", "")
        types = [form[name] for name in sorted(form) if name.startswith("MediaContentType")]
        media = describe_media(_number(form.get("NumMedia", "")) or 0, types)
        keyword = form.get("OptOutType", "")
        await self.inbox.receive(as_message(self.options, sid, sender, body, media, keyword))
        self.note_stored(sid)

    async def _take_status(self, request: Request, form: _Form) -> None:
        if not (status := form.get("MessageStatus") or form.get("SmsStatus")):
            raise _TurnedAwayError(HTTPStatus.BAD_REQUEST, "unreadable")
        report = outcomes.of_status(form["MessageSid"], status, _number(form.get("ErrorCode", "")))
        self.heed(report)
        # Good news of one part says nothing of the others. `Receipts` asks after them together.
        if "part" not in request.query_params or outcomes.is_failure(report):
            await self.inbox.report(request.path_params["reference"], report)


async def _read(request: Request) -> bytes:
    if (_number(request.headers.get("content-length", "")) or 0) > _MOST_BYTES:
        raise _TurnedAwayError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    body = bytearray()
    try:
        async with asyncio.timeout(_READ_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > _MOST_BYTES:
                    raise _TurnedAwayError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    except (TimeoutError, ClientDisconnect):
        raise _TurnedAwayError(HTTPStatus.REQUEST_TIMEOUT, "unreadable") from None
    return bytes(body)


def _number(written: str) -> int | None:
    try:
        return int(written)
    except ValueError:
        return None
