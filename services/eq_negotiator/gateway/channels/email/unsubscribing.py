"""The two ways to unsubscribe: a link (RFC 8058), and a mail to our own address (RFC 2369)."""

import asyncio
import base64
import hashlib
import re
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from eq_negotiator.gateway.inbox import Inbox

_REFERENCE = "[0-9a-f]{32}"
_MOST_BYTES, _BODY_SECONDS = 8192, 10
# As a form sends it, whether urlencoded or multipart.
_ONE_CLICK = re.compile(rb"List-Unsubscribe\b.*One-Click", re.I | re.S)

_STYLE = (
    ":root{color-scheme:light dark}"
    "body{font:1.125rem/1.5 system-ui,sans-serif;max-width:32rem;margin:3rem auto;padding:0 1rem}"
    "button{font:inherit;padding:.75rem 1.5rem}"
)
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; form-action 'self';"
        " base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body><main><h1>{title}</h1>{body}</main></body>
</html>
"""
_FORM = """<p>Press the button, and we will stop sending you these e-mails.</p>
<form method="post">
<input type="hidden" name="List-Unsubscribe" value="One-Click">
<button type="submit">Unsubscribe</button>
</form>"""
_ANOTHER_WAY = "<p>To unsubscribe, reply to our e-mail with the word STOP.</p>"


def link_for(public_url: str, reference: str) -> str:
    return f"{public_url}/unsubscribe/{reference}"


def subject_for(reference: str) -> str:
    return f"unsubscribe {reference}"


def reference_in(subject: str) -> str:
    """Empty unless the subject is that of our mailto link, to which a filter may add its tag."""
    found = re.search(rf"unsubscribe(?:\s|\+|%20)+({_REFERENCE})", subject.lower())
    return found[1] if found else ""


def route(inbox: Inbox) -> Route:
    async def answer(request: Request) -> Response:
        reference = request.path_params["reference"]
        if re.fullmatch(_REFERENCE, reference):
            if request.method != "POST":  # Scanners follow every link in a message.
                return _page("Unsubscribe", _FORM)
            if not _ONE_CLICK.search(await _small_body(request)):
                return _page("Unsubscribe", _FORM, 400)
            if await inbox.unsubscribe(reference):
                return _page("You are unsubscribed", "<p>There is nothing more to do.</p>")
        return _page("This link does not work", _ANOTHER_WAY, 404)

    return Route(link_for("", "{reference}"), answer, methods=["GET", "POST"])


async def _small_body(request: Request) -> bytes:
    """Empty if it is too long or too slow."""
    body = b""
    with suppress(TimeoutError, ClientDisconnect):
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > _MOST_BYTES:
                    return b""
        return body
    return b""


def _page(title: str, body: str, status: int = 200) -> Response:
    return HTMLResponse(_PAGE.format(title=title, style=_STYLE, body=body), status, _HEADERS)
