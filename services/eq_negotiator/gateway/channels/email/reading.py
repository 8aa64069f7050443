"""Reads a person's mail: who sent it, what it answers, its words, and what else came with it."""

import hashlib
import re
from dataclasses import dataclass, field
from email.message import EmailMessage

from eq_negotiator.client import InboundMessage
from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.domain.quotes import visible_text
from eq_negotiator.gateway.channels.email import parsing
from eq_negotiator.gateway.channels.email.imap import PROCESSED, Fetched

# The inbox passes on a little more than this.
_MOST_CHARS = 2 * MAX_MESSAGE_CHARS
_MOST_MARKUP_CHARS = 1_000_000
_LOGO_BYTES, _NAME_CHARS, _SUBJECT_CHARS, _MOST_LISTED = 30_000, 100, 1000, 15
_SIGNATURES = {
    "application/pgp-signature",
    "application/pkcs7-signature",
    "application/x-pkcs7-signature",
}
_COMMENT, _DEEPEST_COMMENT = re.compile(r"\([^()]*\)"), 5
_DMARC_FAILS = re.compile(r"\bdmarc\s*(?:/\s*\d+\s*)?=\s*fail\b", re.I)
# Samsung's plain text loses its line breaks, as in "STOPSent from my Galaxy".
_RUN_TOGETHER = re.compile(r"[^\s>]Sent from my |-{8} Original message -{8}\w")
_SEE = f"it is in the mailbox's {PROCESSED} folder"


def read(mail: EmailMessage, fetched: Fetched) -> InboundMessage:
    found = _Contents()
    found.add(mail)
    text, notes = found.text(), []
    if fetched.full_size or found.is_too_long() or len(text) > _MOST_CHARS:
        size = _in_units(fetched.full_size or len(fetched.content))
        notes.append(f"a message of {size}, of which only the start was read; {_SEE}")
    listed = found.attachments + ([] if visible_text(text) else found.logos)
    notes += listed[:_MOST_LISTED]
    if len(listed) > _MOST_LISTED:
        notes.append(f"{len(listed) - _MOST_LISTED} more")
    return _from_its_headers(mail, fetched, text[:_MOST_CHARS], notes)


def read_the_unreadable(fetched: Fetched) -> InboundMessage:
    mail, note = parsing.parse_headers(fetched.content), f"a message that could not be read; {_SEE}"
    return _from_its_headers(mail, fetched, "", [note])


def _from_its_headers(
    mail: EmailMessage, fetched: Fetched, text: str, notes: list[str]
) -> InboundMessage:
    senders = parsing.senders(mail)
    named = re.search(r"<[^<>]+>", parsing.valid_text(parsing.raw_header(mail, "Message-ID")))
    return InboundMessage(
        address=senders[0] if senders else "",
        provider_id=named[0] if named else f"sha256:{hashlib.sha256(fetched.content).hexdigest()}",
        subject=parsing.valid_text(str(mail.get("Subject", "")))[:_SUBJECT_CHARS],
        text=text,
        references=parsing.references(mail),
        unverified=len(senders) != 1 or _fails_dmarc(mail),
        attachments=notes if senders else [f"a message with no sender; {_SEE}", *notes],
    )


def _fails_dmarc(mail: EmailMessage) -> bool:
    """Whoever wrote the header: a forged failure can only bring its own message into doubt."""
    results = " ".join(parsing.raw_headers(mail, "Authentication-Results"))
    for _ in range(_DEEPEST_COMMENT):
        if _DMARC_FAILS.search(results):
            return True
        results = _COMMENT.sub(" ", results)
    return False


@dataclass
class _Contents:
    # Each with its subtype, "plain" or "html".
    texts: list[tuple[str, str]] = field(default_factory=list)
    attachments: list[str] = field(default_factory=list)
    logos: list[str] = field(default_factory=list)

    def add(self, part: EmailMessage, *, is_related: bool = False) -> None:
        kind = part.get_content_type()
        is_attached = part.get_content_disposition() == "attachment"
        if kind == "multipart/alternative" and part.is_multipart():
            self._add_alternatives(parsing.children(part))
        elif kind.startswith("multipart/") and part.is_multipart():
            for child in parsing.children(part):
                self.add(child, is_related=kind == "multipart/related")
        elif kind.startswith("multipart/"):  # Its boundary is missing.
            self.texts.append(("plain", parsing.text_of(part)))
            self.attachments.append(f"a message whose parts could not be told apart; {_SEE}")
        elif kind in ("text/plain", "text/html") and not (is_attached or part.get_filename()):
            if (text := _words_in(part)).strip():
                self.texts.append((part.get_content_subtype(), text))
        elif kind not in _SIGNATURES:
            size = _size(part)
            is_shown = is_related or ("Content-ID" in part and not is_attached)
            is_logo = kind.startswith("image/") and is_shown and size <= _LOGO_BYTES
            name = (part.get_filename() or "a part with no name")[:_NAME_CHARS]
            line = parsing.valid_text(f"{name} ({kind[:_NAME_CHARS]}, {_in_units(size)})")
            (self.logos if is_logo else self.attachments).append(line)

    def _add_alternatives(self, parts: list[EmailMessage]) -> None:
        """The words of one, but the attachments of all: Apple Mail puts them beside the HTML."""
        versions = [_Contents(attachments=self.attachments, logos=self.logos) for _ in parts]
        for version, part in zip(versions, parts, strict=True):
            version.add(part)
        written = (each.texts for each in versions if each.texts)
        self.texts += min(written, key=lambda texts: _rank(*texts[0]), default=[])

    def text(self) -> str:
        # Markup is passed on only if it will arrive whole.
        if len(self.texts) == 1 and len(self.texts[0][1]) <= MAX_MESSAGE_CHARS:
            return self.texts[0][1].strip()
        shown, room = [], _MOST_MARKUP_CHARS
        for kind, text in self.texts:
            shown.append(visible_text(text[:room]) if kind == "html" else text[:room])
            room = max(room - len(text), 0)
        return "\n".join(shown).strip()

    def is_too_long(self) -> bool:
        return sum(len(text) for _, text in self.texts) > _MOST_MARKUP_CHARS


def _rank(subtype: str, text: str) -> tuple[bool, bool]:
    """The lowest is read."""
    is_plain = subtype == "plain"
    return is_plain and bool(_RUN_TOGETHER.search(text)), not is_plain


def _words_in(part: EmailMessage) -> str:
    text = parsing.text_of(part)
    layout, delsp = (str(part.get_param(name, "")).lower() for name in ("format", "delsp"))
    return _unflowed(text, deletes_space=delsp == "yes") if layout == "flowed" else text


def _unflowed(text: str, *, deletes_space: bool) -> str:
    """Joins the lines that RFC 3676 marks as one paragraph."""
    pieces, open_depth = [], None
    for quoted in text.split("\n"):
        line = quoted.lstrip(">")
        depth, line = len(quoted) - len(line), line.removeprefix(" ")
        starts_signature = line == "-- "
        if depth != open_depth or starts_signature:
            pieces.append(f"\n{'>' * depth} " if depth else "\n")
        flows = line.endswith(" ") and not starts_signature
        pieces.append(line[:-1] if flows and deletes_space else line)
        open_depth = depth if flows else None
    return "".join(pieces)[1:]


def _size(part: EmailMessage) -> int:
    """Estimated from its encoded length, so that it is never decoded."""
    if part.is_multipart():
        return sum(map(_size, parsing.children(part)))
    encoded = str(part.get_payload())
    if parsing.raw_header(part, "Content-Transfer-Encoding").lower() == "base64":
        return (len(encoded) - encoded.count("\n") - encoded.count("\r")) * 3 // 4
    return len(encoded)


def _in_units(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(round(size / 1e3), 1)} kB"
