"""A stand-in for Twilio's Messages API, on loopback.

    async with SmsProvider(clock=lambda: world.now) as provider:
        async with gateway(world, folder, provider.config(folder)) as running:
            provider.gateway_url = running.url
            await provider.text(MOBILE, "hello")

It plays the proxy too: a webhook is signed for `PUBLIC_URL`, and goes to `gateway_url`. On exit it
fails the test if any request broke its schema. With TWILIO_OPENAPI set to the path of Twilio's own
OpenAPI file, each request must fit that too.
"""

import asyncio
import base64
import json
import os
import uuid
from collections import deque
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import format_datetime
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx2
from jsonschema import Draft202012Validator
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from twilio.request_validator import RequestValidator

from eq_negotiator.runtime.http import listening

ACCOUNT, SERVICE, API_KEY = "AC" + "a" * 32, "MG" + "b" * 32, "SK" + "c" * 32
TOKEN, API_SECRET = "the-auth-token", "the-api-secret"
NUMBER, PUBLIC_URL = "+13125550100", "https://gateway.example.com/eqn"
STOP_WORDS = "STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"
_MESSAGES = "/2010-04-01/Accounts/{AccountSid}/Messages"
_INTEGERS = "ValidityPeriod", "PageSize", "Page"


@cache
def _validators(operation):
    own = json.loads(Path(__file__).with_suffix(".schema.json").read_text())
    schemas = [own | {"$ref": f"#/$defs/{operation}"}]
    if official := os.environ.get("TWILIO_OPENAPI"):
        spec = json.loads(Path(official).read_text())
        path = spec["paths"][_MESSAGES + ("/{Sid}.json" if operation == "fetch" else ".json")]
        if operation == "create":
            schema = path["post"]["requestBody"]["content"]["application/x-www-form-urlencoded"]
            schema = schema["schema"]
        else:
            schema = {"properties": {p["name"]: p["schema"] for p in path["get"]["parameters"]}}
        schemas.append(schema | {"additionalProperties": False, "components": spec["components"]})
    return [Draft202012Validator(each) for each in schemas]


@dataclass
class Text:
    sender: str
    to: str
    body: str
    created: datetime
    direction: str = "outbound-api"
    status: str = "queued"
    code: int | None = None
    service: str | None = None
    media: tuple[str, ...] = ()
    # The request that made it.
    form: dict = field(default_factory=dict)
    sid: str = field(default_factory=lambda: f"SM{uuid.uuid4().hex}")

    def as_json(self):
        created = format_datetime(self.created)
        return {
            "sid": self.sid,
            "account_sid": ACCOUNT,
            "messaging_service_sid": self.service,
            "from": self.sender,
            "to": self.to,
            "body": self.body,
            "direction": self.direction,
            "status": self.status,
            "error_code": self.code,
            "num_media": str(len(self.media)),
            "date_created": created,
            "date_sent": None if self.status == "queued" else created,
        }


@dataclass
class Fault:
    """What becomes of one request to send. With nothing set, it goes well."""

    accepts: bool = True
    status: int | None = None
    code: int | None = None
    headers: dict = field(default_factory=dict)
    drops: bool = False
    stalls: bool = False
    # A stalled request sets the first, and waits for the second.
    reached: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)


class SmsProvider:
    def __init__(self, clock=lambda: datetime.now(UTC), **tls):
        self.clock, self.url, self._tls = clock, "", tls
        # Where webhooks really go. While it is None, they are lost.
        self.gateway_url = None
        # The callbacks that follow each text that is accepted, in this order.
        self.callbacks = ("sent", "delivered")
        self.token, self.page_size, self.next_page_host = TOKEN, 1000, ""
        self.handles_keywords = True
        # Every text in either direction, and the operation of every request.
        self.texts, self.requests = [], []
        # The numbers that it blocks, and its own answers to keywords, as (number, keyword).
        self.opted_out, self.confirmations = set(), []
        self._faults, self._stalled, self._violations, self._tasks = deque(), [], [], set()

    async def __aenter__(self):
        self._client = httpx2.AsyncClient(trust_env=False, timeout=15)
        await self.start()
        return self

    async def __aexit__(self, *exception):
        await self.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._client.aclose()
        assert self._violations == []

    async def start(self):
        """After `stop`, it comes back at the same address."""
        routes = [
            Route(_MESSAGES + ".json", self._serve, methods=["GET", "POST"]),
            Route(_MESSAGES + "/{Sid}.json", self._serve),
        ]
        app, port, self._serving = (
            Starlette(routes=routes),
            urlsplit(self.url).port,
            AsyncExitStack(),
        )
        self.url = await self._serving.enter_async_context(
            listening(app, "127.0.0.1", port or 0, date_header=False, **self._tls)
        )

    async def stop(self):
        for fault in self._stalled:
            fault.released.set()
        await self._serving.aclose()

    def config(self, folder, web="port = 0", **options):
        """A gateway's file. An option that is given as None is left out."""
        (folder / "token").write_text(TOKEN)
        usual = {"url": self.url, "account_sid": ACCOUNT, "from_number": NUMBER}
        usual |= {"auth_token": folder / "token", "per_second": 1000, "wait_seconds": 0}
        lines = [
            f'{key} = {{ file = "{value}" }}'
            if isinstance(value, Path)
            else f"{key} = {json.dumps(value)}"
            for key, value in (usual | options).items()
            if value is not None
        ]
        return "\n".join(["[web]", f'public_url = "{PUBLIC_URL}"', web, "[twilio]", *lines, ""])

    @property
    def accepted(self):
        """The texts that it has taken from us, oldest first."""
        return [each for each in self.texts if each.direction == "outbound-api"]

    # Each of these four decides the fate of one coming request to send, in turn.

    def accept(self):
        self._faults.append(Fault())

    def refuse(self, code=None, status=400, *, after_accepting=False, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self._faults.append(Fault(after_accepting, status, code, named))

    def drop(self, *, after_accepting):
        """The connection closes without a whole answer."""
        self._faults.append(Fault(after_accepting, drops=True))

    def stall(self, *, after_accepting):
        """Returns the `Fault`. Once released, it ends as `drop` does."""
        self._stalled.append(fault := Fault(after_accepting, drops=True, stalls=True))
        self._faults.append(fault)
        return fault

    async def text(self, sender, body, *, to=NUMBER, service=None, media=(), lost=False, **more):
        """A debtor writes. Returns the gateway's response, or None if there was none."""
        text = Text(sender, to, body, self.clock(), "inbound", "received", None, service, media)
        self.texts.append(text)
        if self.handles_keywords:
            self._act_on_keyword(sender, body.strip().upper())
        return None if lost else await self.announce(text, **more)

    async def announce(self, text, **more):
        """The webhook for a text that has arrived."""
        form = self._form_of(text) | {"Body": text.body, "NumMedia": str(len(text.media))}
        for number, kind in enumerate(text.media):
            form[f"MediaContentType{number}"] = kind
            form[f"MediaUrl{number}"] = (
                f"{self.url}{_MESSAGES.format(AccountSid=ACCOUNT)}/{text.sid}.json"
            )
        return await self.post(f"{PUBLIC_URL}/sms/inbound", form | more)

    async def report(self, text, status, code=None, *, lost=False):
        """A status callback. A late one does not undo the text's final status."""
        if text.status not in ("delivered", "undelivered", "failed"):
            text.status, text.code = status, code
        if lost or "StatusCallback" not in text.form:
            return None
        form = self._form_of(text) | {"MessageStatus": status, "SmsStatus": status}
        form |= {"ErrorCode": str(code)} if code else {}
        return await self.post(text.form["StatusCallback"], form)

    async def post(self, url, form, *, signed_url=None, token=None, headers=None):
        """Any webhook. `url` is under `PUBLIC_URL`, and is what is signed unless another is."""
        assert url.startswith(f"{PUBLIC_URL}/")
        if not self.gateway_url:
            return None
        signature = RequestValidator(token or self.token).compute_signature(signed_url or url, form)
        headers = {"X-Twilio-Signature": signature} | (headers or {})
        target = self.gateway_url + url.removeprefix(PUBLIC_URL)
        try:
            return await self._client.post(target, data=form, headers=headers)
        except httpx2.TransportError:
            return None

    def _form_of(self, text):
        sids = {"AccountSid": ACCOUNT, "MessageSid": text.sid, "SmsSid": text.sid}
        return sids | {"From": text.sender, "To": text.to, "SmsStatus": text.status, "ToCity": ""}

    def _act_on_keyword(self, sender, word):
        if word in STOP_WORDS:
            self.opted_out.add(sender)
        elif word in ("START", "UNSTOP") or (word == "YES" and sender in self.opted_out):
            self.opted_out.discard(sender)
        elif word not in ("HELP", "INFO") or sender in self.opted_out:
            return
        self.confirmations.append((sender, word))

    async def _serve(self, request):
        operation, given = "list", dict(request.query_params)
        if request.method == "POST":
            operation, given = "create", given | dict(parse_qsl((await request.body()).decode()))
            if request.headers["content-type"] != "application/x-www-form-urlencoded":
                self._violations.append("the body is not a form")
        elif "Sid" in request.path_params:
            operation, given = "fetch", given | {"Sid": request.path_params["Sid"]}
        self.requests.append(operation)
        logins = f"{ACCOUNT}:{self.token}", f"{API_KEY}:{API_SECRET}"
        known = [f"Basic {base64.b64encode(each.encode()).decode()}" for each in logins]
        is_ours = request.path_params["AccountSid"] == ACCOUNT
        if not is_ours or request.headers.get("authorization") not in known:
            return self._error(401, 20003)
        typed = {k: int(v) if k in _INTEGERS and v.isdecimal() else v for k, v in given.items()}
        if errors := [e.message for v in _validators(operation) for e in v.iter_errors(typed)]:
            self._violations += errors
            return self._error(400, 20001)
        return await getattr(self, f"_{operation}")(typed)

    async def _create(self, form):
        fault = self._faults.popleft() if self._faults else Fault()
        if form["To"] in self.opted_out:
            return self._error(400, 21610, about=form["To"])
        text = Text(form.get("From", NUMBER), form["To"], form["Body"], self.clock(), form=form)
        text.service = form.get("MessagingServiceSid")
        answer = text.as_json()
        if fault.accepts:
            self.texts.append(text)
            self._tasks.add(task := asyncio.create_task(self._call_back(text, self.callbacks)))
            task.add_done_callback(self._tasks.discard)
        if fault.stalls:
            fault.reached.set()
            await fault.released.wait()
        if fault.drops:
            return _CutShort()
        if fault.status:
            return self._error(fault.status, fault.code, fault.headers, about=form["To"])
        return self._json(answer, 201)

    async def _call_back(self, text, statuses):
        for status in statuses:
            await self.report(text, status)

    async def _fetch(self, given):
        found = next((each for each in self.texts if each.sid == given["Sid"]), None)
        return self._json(found.as_json()) if found else self._error(404, 20404)

    async def _list(self, query):
        texts = [each for each in reversed(self.texts) if each.to == query.get("To", each.to)]
        if since := query.get("DateSent>"):
            after = datetime.fromisoformat(since)
            texts = [each for each in texts if each.status != "queued" and each.created >= after]
        sids = [f"PA{each.sid}" for each in texts]
        start = sids.index(query["PageToken"]) + 1 if "PageToken" in query else 0
        end, next_page = start + min(query.get("PageSize", 50), self.page_size), None
        if end < len(texts):
            query |= {"Page": query.get("Page", 0) + 1, "PageToken": sids[end - 1]}
            path = _MESSAGES.format(AccountSid=ACCOUNT)
            next_page = f"{self.next_page_host}{path}.json?{urlencode(query)}"
        messages = [each.as_json() for each in texts[start:end]]
        return self._json({"messages": messages, "next_page_uri": next_page})

    def _error(self, status, code, headers=None, about=""):
        """Twilio's words name the number, which must not reach a log."""
        body = {"code": code, "message": f"Refused {about}", "status": status}
        return self._json(body, status, headers)

    def _json(self, body, status=200, headers=None):
        date = {"Date": format_datetime(self.clock(), usegmt=True)}
        return JSONResponse(body, status, date | (headers or {}))


class _CutShort(Response):
    async def __call__(self, scope, receive, send):
        """The server closes a connection whose answer is left unfinished."""
        headers = [(b"content-length", b"100")]
        await send({"type": "http.response.start", "status": 201, "headers": headers})
