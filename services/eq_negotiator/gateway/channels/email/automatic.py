"""Recognises what a machine sent: bounces, complaints, receipts and automatic replies.

A person's mail may hold a stop, so it takes structure or a header to count as a machine's. Words
in a subject are never enough.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from email.message import EmailMessage

from flufl.bounce import all_failures

from eq_negotiator.client import DeliveryOutcome
from eq_negotiator.gateway.channel import Report
from eq_negotiator.gateway.channels.email import failures, parsing
from eq_negotiator.gateway.channels.email.parsing import raw_header

_STATUS_PARTS = {"message/delivery-status", "message/global-delivery-status"}
_RECEIPT_PARTS = {"message/disposition-notification", "message/global-disposition-notification"}
_COMPLAINTS = {"abuse", "fraud", "opt-out", "other"}
_DAEMON = re.compile(r"(?:^|<)(?:mailer-?_?daemon|mail-daemon)(?:@|>|\s|$)|<>", re.I)
_POSTMASTER = re.compile(r"(?:^|<)post_?master(?:@|>|\s|$)", re.I)
_AUTO_SUBJECT = re.compile(
    r"(?:auto(?:matic)?[ -]?(?:reply|response)|out of (?:the )?office)", re.I
)
_MACHINES_HEADERS = "X-Autoreply", "X-Autorespond", "X-Autoresponder", "X-Amz-Sns-Message-Id"
_RETURNED_ID = re.compile(r"^[> \t]*Message-ID:\s*<([0-9a-f]{32})@", re.I | re.M)
_ENVELOPE_ID = re.compile(r"^Original-Envelope-Id:\s*([0-9a-f]{32})\b", re.I | re.M)
_RETURNED_HEADERS = re.compile(r"^[> \t]*(?:Received|Return-Path|DKIM-Signature):", re.I | re.M)
_STILL_TRYING = re.compile(
    r"\b(?:only a warning|warning (?:message )?only|(?:has been|is|was) delayed|not yet been"
    r"|will (?:be retried|retry|keep trying|continue)|not need to resend)\b",
    re.I,
)
_WARNING_SUBJECT = re.compile(r"\b(?:warning|delay|delayed)\b", re.I)
_EXPLANATION_CHARS, _SHORT_CHARS = 5000, 30_000


@dataclass(frozen=True)
class Automatic:
    # Of our message that it is about, if it names one.
    reference: str = ""
    report: Report | None = None
    is_a_complaint: bool = False


def recognise(mail: EmailMessage) -> Automatic | None:
    """None if a person may have written it."""
    parts = {each.get_content_type(): each for each in parsing.own_parts(mail)}
    # A person who forwards a report may send its parts on too.
    is_a_report = mail.get_content_type() == "multipart/report" or _is_from_a_server(mail)
    reports = parts if is_a_report or _is_marked_automatic(mail) else {}
    if (feedback := reports.get("message/feedback-report")) is not None:
        complains = _field("Feedback-Type", _flattened(feedback)) in _COMPLAINTS
        return Automatic(_reference(mail), is_a_complaint=complains)
    if _is_outlooks_complaint(mail, parts.get("message/rfc822")):
        return Automatic(_reference(mail), is_a_complaint=True)
    if kinds := _STATUS_PARTS & set(reports):
        fields = _flattened(parts[min(kinds)])
        return Automatic(_reference(mail), _read_status(fields, _explanation(mail)))
    if _is_a_bounce(mail):
        is_a_warning = _WARNING_SUBJECT.search(mail.get("Subject", ""))
        return Automatic(
            _reference(mail), None if is_a_warning else _read_prose(_explanation(mail))
        )
    if _RECEIPT_PARTS & set(reports) or _is_marked_automatic(mail):
        return Automatic()
    return None


def _is_marked_automatic(mail: EmailMessage) -> bool:
    submitted = re.sub(r"\([^()]*\)|;.*", "", raw_header(mail, "Auto-Submitted")).strip().lower()
    if submitted == "no":
        return False
    precedence = (raw_header(mail, "Precedence") or raw_header(mail, "X-Precedence")).lower()
    # Lists and help desks put these on people's mail too.
    is_hinted = precedence in ("bulk", "junk") or "X-Auto-Response-Suppress" in mail
    return (
        submitted not in ("", "auto-forwarded")
        or precedence == "auto_reply"
        or any(raw_header(mail, name).lower() not in ("", "no") for name in _MACHINES_HEADERS)
        or raw_header(mail, "X-Apple-Action").lower() == "vacation"
        or _has_no_return_path(mail)
        or (is_hinted and bool(_AUTO_SUBJECT.match(mail.get("Subject", ""))))
    )


def _is_from_a_server(mail: EmailMessage) -> bool:
    sender = raw_header(mail, "From")
    return bool(_DAEMON.search(sender) or _POSTMASTER.search(sender)) or _has_no_return_path(mail)


def _has_no_return_path(mail: EmailMessage) -> bool:
    return raw_header(mail, "Return-Path").lower() in ("<>", "<mailer-daemon>")


def _is_outlooks_complaint(mail: EmailMessage, returned: EmailMessage | None) -> bool:
    """Outlook.com's feedback loop does not use RFC 5965."""
    return (
        returned is not None
        and parsing.senders(mail) == ["staff@hotmail.com"]
        and any("X-HmXmrOriginalRecipient" in each for each in parsing.children(returned))
    )


def _is_a_bounce(mail: EmailMessage) -> bool:
    """One that does not follow RFC 3464."""
    sender = raw_header(mail, "From")
    is_a_report = str(mail.get_param("report-type", "")).lower() == "delivery-status"
    if is_a_report or _DAEMON.search(sender) or "X-Failed-Recipients" in mail:
        return True
    # A postmaster may be a person, and a holiday reply has no return path either.
    if not _is_from_a_server(mail):
        return False
    encloses = any(each.get_content_type() == "message/rfc822" for each in parsing.own_parts(mail))
    if (encloses and _has_no_return_path(mail)) or failures.quotes_a_refusal(_explanation(mail)):
        return True
    with suppress(Exception):  # The library assumes that mail is short and well formed.
        return len(_whole_text(mail)) <= _SHORT_CHARS and any(all_failures(mail))
    return False


def _read_status(fields: str, explanation: str) -> Report | None:
    """We send to one recipient, so there are several only if it forwards, and any may serve."""
    actions = set(re.findall(r"(?m)^action: *(\w+)", fields.lower()))
    if "delivered" in actions:
        return Report(DeliveryOutcome.DELIVERY_OUTCOME_DELIVERED, detail="Its server said so.")
    if actions & {"delayed", "relayed", "expanded"}:
        return None
    if not actions:
        return _read_prose(explanation)
    diagnosis = " ".join(re.findall(r"(?im)^diagnostic-code:(.*)", fields)) or explanation
    diagnosis = diagnosis[:_EXPLANATION_CHARS]
    return _failure(failures.status_in(f"{_field('Status', fields)} {diagnosis}"), diagnosis)


def _read_prose(explanation: str) -> Report | None:
    if _STILL_TRYING.search(" ".join(explanation.split())):
        return None
    return _failure(failures.status_in(explanation), explanation)


def _failure(status: str, words: str) -> Report:
    detail = f"It bounced with {status}." if status else "It bounced."
    if failures.blames_the_address(status, words):
        return Report(DeliveryOutcome.DELIVERY_OUTCOME_BAD_ADDRESS, detail=detail)
    return Report(DeliveryOutcome.DELIVERY_OUTCOME_FAILED, detail=detail)


def _explanation(mail: EmailMessage) -> str:
    """The server's own words, without the copy of our message."""
    for part in parsing.own_parts(mail):
        if part.get_content_maintype() in ("text", "multipart"):
            return _RETURNED_HEADERS.split(parsing.text_of(part)[:_EXPLANATION_CHARS])[0]
    return ""


def _reference(mail: EmailMessage) -> str:
    """The returned copy also names earlier messages of its thread, which did arrive."""
    body = _whole_text(mail)
    found = _ENVELOPE_ID.findall(body) or _RETURNED_ID.findall(body) or parsing.references(mail)
    return found[0].lower() if found else ""


def _whole_text(mail: EmailMessage) -> str:
    return "\n".join(map(_flattened, parsing.own_parts(mail)))


def _flattened(part: EmailMessage) -> str:
    """A text, or the unfolded fields of a report or of a returned message."""
    if part.get_content_maintype() not in ("text", "message", "multipart"):
        return ""
    if not part.is_multipart():
        return parsing.text_of(part)
    lines = []
    for block in parsing.children(part):
        lines += [f"{name}: {' '.join(value.split())}" for name, value in block.raw_items()]
        if not block.is_multipart():
            lines.append(parsing.text_of(block))
    return "\n".join(lines)


def _field(name: str, fields: str) -> str:
    found = re.search(rf"(?m)^{name.lower()}: *([\w.-]+)", fields.lower())
    return found[1] if found else ""
