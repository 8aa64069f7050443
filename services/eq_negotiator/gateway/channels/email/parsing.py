"""Turns a stranger's bytes into headers, parts and text, in bounded time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from itertools import count
from typing import Any, cast

import chardet
from chardet.registry import lookup_encoding

# The library takes quadratic time over some headers.
_HEADER_CHARS, _ALL_HEADERS_CHARS, _HEADERS_BYTES = 2000, 40_000, 256_000
_MOST_PARTS, _DEEPEST = 300, 30
_REFERENCE = re.compile(r"<([0-9a-f]{32})@")


class _Headers:
    """Parses the headers of one mail, each only once."""

    def __init__(self) -> None:
        self._parsed: dict[tuple[str, str], Any] = {}
        self._chars_left = _ALL_HEADERS_CHARS

    def __call__(self, name: str, value: str) -> Any:
        key = name, value[:_HEADER_CHARS]
        if key not in self._parsed:
            self._chars_left -= len(key[1])
            if self._chars_left < 0:
                raise ValueError("too many long headers")
            self._parsed[key] = _parse_header(*key)
        return self._parsed[key]


def _parse_header(name: str, value: str) -> Any:
    for readable in (value, value.partition(";")[0]):
        with suppress(Exception):  # The library lets several kinds escape for a broken header.
            return policy.default.header_factory(name, readable)
    return policy.default.header_factory(name, "")


def _parser() -> "BytesParser[EmailMessage]":
    rules, made = policy.default.clone(header_factory=_Headers()), count(1)

    def new_part(**_: object) -> EmailMessage:
        if next(made) > _MOST_PARTS:
            raise ValueError("too many parts")
        return EmailMessage(rules)

    return BytesParser(new_part, policy=rules)


def parse(content: bytes) -> EmailMessage:
    """Raises ValueError or RecursionError if it has too many parts, or they nest too deeply."""
    mail = _parser().parsebytes(content)
    level = [mail]
    for _ in range(_DEEPEST):
        level = [child for part in level for child in children(part)]
    if level:
        raise ValueError("too deep")
    return mail


def parse_headers(content: bytes) -> EmailMessage:
    return _parser().parsebytes(content[:_HEADERS_BYTES], headersonly=True)


def raw_headers(mail: EmailMessage, name: str) -> list[str]:
    """Unfolded, but neither decoded nor cut short."""
    values = (value for key, value in mail.raw_items() if key.lower() == name.lower())
    return [" ".join(each.split()) for each in values]


def raw_header(mail: EmailMessage, name: str) -> str:
    return next(iter(raw_headers(mail, name)), "")


def children(part: EmailMessage) -> list[EmailMessage]:
    return cast(list[EmailMessage], part.get_payload()) if part.is_multipart() else []


def own_parts(part: EmailMessage) -> Iterator[EmailMessage]:
    """It does not look inside an enclosed message, which someone else wrote."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in children(part):
            yield from own_parts(child)
    else:
        yield part


def senders(mail: EmailMessage) -> list[str]:
    """An unquoted "Reyes, Dana" parses as two addresses, of which one has no domain."""
    headers = [
        _parse_header("From", each[:_HEADER_CHARS]) for each in raw_headers(mail, "From")[:5]
    ]
    found = (each for header in headers for each in header.addresses)
    return list(dict.fromkeys(valid_text(each.addr_spec) for each in found if each.domain))


def references(mail: EmailMessage) -> list[str]:
    """Of our messages that it answers, the nearest first."""
    answered, thread = (
        _REFERENCE.findall(" ".join(raw_headers(mail, name)))
        for name in ("In-Reply-To", "References")
    )
    return list(dict.fromkeys([*answered, *reversed(thread)]))


def text_of(part: EmailMessage) -> str:
    """Mail labelled ASCII, Latin-1 or UTF-8 is often really UTF-8 or Windows-1252."""
    content = cast(bytes, part.get_payload(decode=True) or b"")
    label = lookup_encoding(part.get_content_charset(""))
    otherwise = "cp1252" if label in (None, "ascii", "iso8859-1", "utf-8") else str(label)
    encoding = chardet.detect(
        content, include_encodings=["utf-8", otherwise], no_match_encoding=otherwise
    )["encoding"]
    return valid_text(content.decode(encoding or otherwise, "replace")).replace("\r\n", "\n")


def valid_text(text: str) -> str:
    """The library keeps a header's stray bytes as surrogates, which protobuf refuses."""
    try:
        content = text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        content = text.encode(errors="replace")
    return content.decode(errors="replace").replace("\0", "").replace("\ufeff", "")
