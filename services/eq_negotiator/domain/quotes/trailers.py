"""Telling a message's body from its signature, footers and quoted history."""

import re
from collections.abc import Iterator

from mailparser_reply.constants import MAIL_LANGUAGES

from eq_negotiator.domain.quotes.history import depth, find_headers, typed_after

# Only the library's phrases are used. Its parser takes "Take the money on Friday" for a Danish
# sign-off, and needs seconds for some long texts.
_DEVICES = "|".join(filter(None, (each.get("sent_from") for each in MAIL_LANGUAGES.values())))
_CLOSINGS = "|".join(
    closing.rstrip(",")
    for each in MAIL_LANGUAGES.values()
    for closing in each.get("signatures", ())
)
_PART = re.compile(
    r"(?=\n)|(?<=\S)(?= (?:Sent from my |~[^\W\d]|--? ?[A-Z][a-z]+\Z|-[A-Z][a-z]|P\.S\.))"
)
_NEVER_SPEECH = re.compile(rf"(?:{_DEVICES})(?!.*(?:account|bank|card|\d\d\b))|~[^\W\d].*~$")
_SPEECH = re.compile(
    r"^(?:p\.? ?p?\.?s\b|n\.?b\b|btw|dear|what|how|why|when|who|can|but|actually|also)\b|\?$"
    r"|[$£€]|\b(?:i(?!\.)|im|ill|me|my|pay|paid|owe|afford|can do"
    r"|(?:week|month|fortnight)(?:s|ly)?)\b",
    re.I,
)
_ANSWER = re.compile(
    r"\b(?:yes|yeah|yep|no|nope|not|ok|okay|sure|fine|good|deal|agreed?|accept(?:ed)?|stop|wait|too"
    r"|option|full|half|next|tomorrow|\w+days?|january|february|march|april|may|june|july|august"
    r"|(?:septem|octo|novem|decem)ber)\b",
    re.I,
)
_NAME = r"[A-ZÀ-Þ](?:[a-zß-ÿ][\w'’-]*+|\.)(?: (?:[A-ZÀ-Þ][\w'’.-]*+|de|van|von)){0,3}"
_SIGNATURE = re.compile(
    rf"(?i:{_CLOSINGS}|cheers|(?:yours )?sincerely|(?:many|warm) \w+)[,.!]?(?: {_NAME})?$"
    # A name, alone or with titles and numbers; a rule; decoration; a device.
    rf"|[-–—]{{0,2}} ?{_NAME}(?:,?$|,? [|•(]|,? [A-Z\d](?!.*\b[a-z]{{4}}))"
    r"|[-_=*]{2,}$|(?:~|<3|[-=*:/~^.]{2,}+(?<!\.\.)) ?[^\W\d]"
    r"|Sent (?:with|via|using) [A-Z]|.{0,50}(?:iPhone|iPad|Android|Galaxy|Outlook|Yahoo Mail)"
)
_LEGAL = re.compile(
    r"\b(?:confiden[tc]i[ae]l|privileged|disclaimer|intended (?:recipient|only|solely)|addressee"
    r"|liability|registered (?:in|office)|for viruses|privacy (?:notice|policy)|be monitored"
    r"|you (?:are receiving|(?:have )?received) this|(?:our|this) (?:mailing list|newsletter)"
    r"|this (?:e-?mail|message|communication|transmission) (?:and any|may|contains|was sent))",
    re.I,
)
_GREETING = re.compile(r"(?:hi|hello|hey|dear|good \w+)\b[\w ]{0,30}[,.!:]?", re.I)


def split_trailer(words: str) -> tuple[str, str]:
    """The body and the trailer of what `own_words` gave. Each part of it is in one of the two."""
    parts = [(part, in_body) for part, in_body in _sorted_parts(words) if part]
    if not any(in_body and part.strip("> \t\r\n") for part, in_body in parts):
        # A header serves as the body here, so that an old yes under it is not read as new.
        opening = next(
            (number for number, (part, _) in enumerate(parts) if part.strip("> \t\r\n")), len(parts)
        )
        parts = [(part, number <= opening) for number, (part, _) in enumerate(parts)]
    body = "".join(part for part, in_body in parts if in_body)
    return body.strip(), "".join(part for part, in_body in parts if not in_body).strip()


def _sorted_parts(words: str) -> Iterator[tuple[str, bool]]:
    headers = list(find_headers(words)) if ":" in words or "<" in words else []
    starts = [*(header.start() for header in headers), len(words)]
    yield from _sort_new(_PART.split(words[: starts[0]]))
    for header, end in zip(headers, starts[1:], strict=True):
        yield header[0], False
        lines = re.split(r"(?=\n)", words[header.end() : end])
        typed = typed_after(lines)
        new = _sort_new([line for line, is_new in zip(lines, typed, strict=True) if is_new])
        for line, is_new in zip(lines, typed, strict=True):
            yield next(new) if is_new else (line, False)


def _sort_new(parts: list[str]) -> Iterator[tuple[str, bool]]:
    """A trailer starts once something has been said, and lasts until the person speaks again."""
    in_body, has_spoken = True, False
    for part in parts:
        line = part.strip()[:300]
        if has_spoken and _NEVER_SPEECH.match(line):
            in_body = False
        elif _SPEECH.search(line):
            in_body = True
        elif has_spoken and (
            _LEGAL.search(line) or (_SIGNATURE.match(line) and not _ANSWER.search(line))
        ):
            in_body = False
        is_old = has_spoken and depth(part) > 1
        has_spoken |= bool(line) and not _GREETING.fullmatch(line)
        yield part, in_body and not is_old and line != ">"
