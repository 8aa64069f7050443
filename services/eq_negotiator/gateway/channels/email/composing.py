"""Writes our mail: headers that nothing can add to, the text, and the same text as HTML."""

import html
import re
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from urllib.parse import quote

from email_validator import validate_email

from eq_negotiator.client import OutboundMessage
from eq_negotiator.gateway.channels.email.options import Options
from eq_negotiator.gateway.channels.email.unsubscribing import link_for, subject_for

# Refolding would turn a long URL or id into encoded words, which no receiver follows. The
# library's lines of 78 are too long for quoted-printable (RFC 2045) and encoded words (RFC 2047).
_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none", max_line_length=76)
_ATOMS = r"[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*"
_MESSAGE_ID = re.compile(rf"<{_ATOMS}@(?:{_ATOMS}|\[[\w.:]+\])>", re.ASCII)
_LINK = re.compile(r"""(https://[^\s<>"]*[^\s<>"'.,;:!?)\]’”])""")
_PAGE = '<!DOCTYPE html>\n<html><head><meta charset="utf-8"></head><body>\n{}\n</body></html>'


@dataclass(frozen=True)
class Letter:
    recipient: str
    reference: str
    message_id: str
    content: bytes


@dataclass(frozen=True)
class Composer:
    """Each method raises EmailNotValidError unless the address is a single mailbox."""

    options: Options
    public_url: str | None

    def to_a_debtor(self, message: OutboundMessage) -> Letter:
        # The inbox adds "+" to the id of each further part of a long message.
        earlier = [each.rstrip("+") for each in message.earlier_ids]
        subject = f"Re: {message.subject}" if message.is_answer else message.subject
        headers = self._unsubscribe_headers(message.reference)
        if thread := list(dict.fromkeys(filter(_MESSAGE_ID.fullmatch, earlier))):
            headers |= {"In-Reply-To": thread[-1], "References": "\n ".join(thread)}
        if message.from_staff:
            headers["Auto-Submitted"] = "no"
        elif message.is_answer:
            headers["Auto-Submitted"] = "auto-replied"
        return self._letter(message.address, message.reference, subject, message.text, headers)

    def to_the_staff(self, address: str, subject: str, text: str) -> Letter:
        return self._letter(address, uuid.uuid4().hex, subject, text, {})

    def _unsubscribe_headers(self, reference: str) -> dict[str, str]:
        address, subject = quote(self.options.address, safe="@"), quote(subject_for(reference))
        mailto = f"<mailto:{address}?subject={subject}>"
        if not self.public_url:
            return {"List-Unsubscribe": mailto}
        headers = {"List-Unsubscribe": f"<{link_for(self.public_url, reference)}>,\n {mailto}"}
        if self.public_url.startswith("https:"):  # RFC 8058 allows no other scheme.
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        return headers

    def _letter(
        self, address: str, reference: str, subject: str, text: str, headers: dict[str, str]
    ) -> Letter:
        options, recipient = self.options, _as_sent(address)
        message_id = f"<{reference}@{options.domain}>"
        mail = EmailMessage(_POLICY.clone(utf8=not recipient.isascii()))
        mail["From"] = Address(_inert(options.name or ""), *options.address.split("@"))
        mail["Subject"] = _inert(subject)
        mail["Date"] = datetime.now(UTC)
        verbatim = {
            "To": recipient,
            "Message-ID": message_id,
            "Auto-Submitted": "auto-generated",
            # Exchange's own. Its reports of failure are still wanted.
            "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
        }
        for name, value in (verbatim | headers).items():
            mail.set_raw(name, value)
        mail.set_content(text, cte="quoted-printable")
        mail.add_alternative(_as_html(text), subtype="html", cte="quoted-printable")
        return Letter(recipient, reference, message_id, mail.as_bytes())


def _as_sent(address: str) -> str:
    found = validate_email(
        address, allow_quoted_local=True, check_deliverability=False, test_environment=True
    )
    return found.ascii_email or found.normalized


def _inert(text: str) -> str:
    """One line. The library would decode an encoded word, and that can hold a line break."""
    printable = "".join(each if each.isprintable() else " " for each in text)
    return " ".join(printable.split()).replace("=?", "= ?")


def _as_html(text: str) -> str:
    paragraphs = (_linked(each).replace("\n", "<br>\n") for each in re.split(r"\n\s*\n", text))
    return _PAGE.format("\n".join(f"<p>{each}</p>" for each in paragraphs))


def _linked(paragraph: str) -> str:
    pieces = [html.escape(each) for each in _LINK.split(paragraph)]
    pieces[1::2] = [f'<a href="{link}">{link}</a>' for link in pieces[1::2]]
    return "".join(pieces)
