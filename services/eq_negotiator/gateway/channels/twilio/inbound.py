"""Turns a text that has arrived into a message for the server."""

import re
from collections.abc import Sequence

from eq_negotiator.client import InboundMessage
from eq_negotiator.domain import wire
from eq_negotiator.gateway.channels.twilio.options import Options

# Twilio's defaults. YES is left out: it re-subscribes there, but here it is an ordinary answer.
_KEYWORDS = {
    **dict.fromkeys(("STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT"), "STOP"),
    **dict.fromkeys(("REVOKE", "OPTOUT"), "STOP"),
    **dict.fromkeys(("START", "UNSTOP"), "START"),
    **dict.fromkeys(("HELP", "INFO"), "HELP"),
}
_MOST_MEDIA = 10
_NUMBERED = re.compile(r"^\(?([1-8]) ?(?:/|of) ?([2-9])\b(?!/)|\(([1-8]) ?(?:/|of) ?([2-9])\)$")
# A carrier that does not join segments cuts at or just before their ends.
_FULL_SEGMENT, _FULL_UCS2_SEGMENT = range(145, 161), range(63, 71)
_LONGER_WAIT_FACTOR = 4


def keyword_in(body: str) -> str:
    """STOP, START or HELP, as `OptOutType` would say, or else nothing."""
    return _KEYWORDS.get(body.strip().upper(), "")


def as_message(
    options: Options,
    sid: str,
    sender: str,
    body: str,
    attachments: Sequence[str],
    opt_out_type: str = "",
) -> InboundMessage:
    keyword = opt_out_type.upper() or (keyword_in(body) if options.handles_keywords else "")
    factor = _LONGER_WAIT_FACTOR if _looks_unfinished(body) else 1
    return InboundMessage(
        address=sender,
        provider_id=sid,
        text=body,
        attachments=attachments,
        wait_duration=wire.write_duration(options.wait_seconds * factor),
        provider_answered=bool(keyword),
        opted_out=keyword == "STOP",
    )


def describe_media(count: int, types: Sequence[str] = ()) -> list[str]:
    """Without their URLs, which may open to anyone who has them."""
    kinds = [*filter(None, types), *["a file"] * _MOST_MEDIA][: min(count, _MOST_MEDIA)]
    return [f"{kind}, which the provider keeps" for kind in kinds]


def _looks_unfinished(body: str) -> bool:
    if numbered := _NUMBERED.search(body.strip()):
        number, total = filter(None, numbered.groups())
        return number < total
    return len(body) in _FULL_SEGMENT or (len(body) in _FULL_UCS2_SEGMENT and not body.isascii())
