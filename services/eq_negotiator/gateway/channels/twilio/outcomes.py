"""What the provider's statuses and error codes mean, whether in an answer or in a callback."""

from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus

from eq_negotiator.client import DeliveryOutcome
from eq_negotiator.gateway.channel import Report
from eq_negotiator.gateway.channels.twilio.api import RefusedError, Text

SENT = DeliveryOutcome.DELIVERY_OUTCOME_SENT
DELIVERED = DeliveryOutcome.DELIVERY_OUTCOME_DELIVERED
NOT_TRIED = DeliveryOutcome.DELIVERY_OUTCOME_NOT_TRIED
TRY_AGAIN = DeliveryOutcome.DELIVERY_OUTCOME_TRY_AGAIN
FAILED = DeliveryOutcome.DELIVERY_OUTCOME_FAILED
BAD_ADDRESS = DeliveryOutcome.DELIVERY_OUTCOME_BAD_ADDRESS
OPTED_OUT = DeliveryOutcome.DELIVERY_OUTCOME_OPTED_OUT
UNKNOWN = DeliveryOutcome.DELIVERY_OUTCOME_UNKNOWN

# Between the ids of a long message's parts.
ID_SEPARATOR = ","

_ABOUT_THE_TEXT = {
    21610: (OPTED_OUT, "the reader has opted out"),
    21211: (BAD_ADDRESS, "it is not a valid number"),
    21614: (BAD_ADDRESS, "it is not a mobile number"),
    21635: (BAD_ADDRESS, "it is a landline"),
    30006: (BAD_ADDRESS, "it is a landline, or its carrier takes no texts"),
    30003: (TRY_AGAIN, "the phone cannot be reached just now"),
    30036: (TRY_AGAIN, "its validity ran out in the provider's queue"),
    30004: (FAILED, "the number or its carrier blocks our texts"),
    # Twilio gives it for a phone that is off, too, so one is not enough to retire a number.
    30005: (FAILED, "the number may not be in use"),
    30007: (FAILED, "it was filtered as unwanted"),
    21617: (FAILED, "it is too long"),
    # These depend on the number too, so a pause would let one number hold up all the others.
    21408: (FAILED, "the account may not text that region"),
    21612: (FAILED, "our sender cannot reach that number"),
}

# A moment is enough where each try is preceded by a read, or by a growing pause.
_A_MOMENT, _A_MINUTE, _UNTIL_MENDED = 1, 60, 15 * 60
_FORBIDDEN = _UNTIL_MENDED, "it forbids third-party debt collection by SMS"
_BAD_SENDER = _UNTIL_MENDED, "from_number or messaging_service_sid cannot send for this account"
_QUEUE_FULL = _A_MINUTE, "its queue for our sender is full; lower per_second"
# Any other text would fare the same, so each has the seconds for which all sending pauses.
_ABOUT_US = {
    20429: (_A_MOMENT, "it asks us to slow down"),
    20003: (_A_MOMENT, "it does not accept the credentials"),
    21611: _QUEUE_FULL,
    30001: _QUEUE_FULL,
    30022: (_A_MINUTE, "we are over the carriers' rate; lower per_second"),
    20005: (_UNTIL_MENDED, "the account is not active"),
    30002: (_UNTIL_MENDED, "the account is suspended"),
    **dict.fromkeys((21212, 21606, 21659, 21660, 21661, 21663, 21701, 21704, 21705), _BAD_SENDER),
    21609: (_UNTIL_MENDED, "it does not accept public_url for callbacks"),
    30032: (_UNTIL_MENDED, "our toll-free number is not verified"),
    30033: (_UNTIL_MENDED, "our campaign is suspended"),
    30034: (_UNTIL_MENDED, "our number is not registered for A2P 10DLC"),
    **dict.fromkeys((30460, 30863, 30943), _FORBIDDEN),
}
# A short code texts only its own country, and one debtor abroad must not pause all the others.
_ALSO_FOR_A_NUMBER_ABROAD = 21606, 21659
_BAD_REQUESTS = HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY


def _of_code(code: int | None) -> Report:
    if code in _ABOUT_US:
        seconds, meaning = _ABOUT_US[code]
        return Report(NOT_TRIED, detail=f"Provider error {code}: {meaning}.", pause_seconds=seconds)
    outcome, meaning = _ABOUT_THE_TEXT.get(code or 0, (TRY_AGAIN, "it was not delivered"))
    return Report(outcome, detail=f"Provider error {code or 'without a code'}: {meaning}.")


def of_refusal(error: RefusedError, *, from_short_code: bool) -> Report:
    if from_short_code and error.code in _ALSO_FOR_A_NUMBER_ABROAD:
        detail = f"Provider error {error.code}: our short code is wrong, or cannot text there."
        return Report(TRY_AGAIN, detail=detail)
    if error.code in _ABOUT_US or error.code in _ABOUT_THE_TEXT or error.status in _BAD_REQUESTS:
        report = _of_code(error.code)
    else:  # Such as 429, or a 403 or 404 from a proxy. None is the debtor's doing.
        seconds = _A_MOMENT if error.status == HTTPStatus.TOO_MANY_REQUESTS else _A_MINUTE
        report = Report(NOT_TRIED, detail=as_sentence(error), pause_seconds=seconds)
    return replace(report, pause_seconds=max(report.pause_seconds, error.retry_after))


def of_status(sid: str, status: str, code: int | None) -> Report:
    """For a text that the provider had accepted."""
    if status in ("delivered", "read"):
        return Report(DELIVERED, sid)
    if status in ("canceled", "partially_delivered"):
        return Report(FAILED, sid, f"The provider's status for it is {status}.")
    if status not in ("failed", "undelivered"):
        return Report(SENT, sid)
    report = _of_code(code)
    # The server does not believe NOT_TRIED of a message that it knows was accepted.
    outcome = TRY_AGAIN if report.outcome == NOT_TRIED else report.outcome
    return replace(report, outcome=outcome, provider_id=sid)


def of_parts(parts: Sequence[Text]) -> Report:
    """A message has come only as far as the worst of its parts."""
    worst_first = [OPTED_OUT, BAD_ADDRESS, FAILED, TRY_AGAIN, SENT, DELIVERED]
    reports = (of_status(each.sid, each.status, each.error_code) for each in parts)
    worst = min(reports, key=lambda report: worst_first.index(report.outcome))
    return replace(worst, provider_id=ID_SEPARATOR.join(each.sid for each in parts))


def is_failure(report: Report) -> bool:
    return report.outcome not in (SENT, DELIVERED, UNKNOWN)


def as_sentence(error: Exception) -> str:
    words = str(error)
    return f"{words[:1].upper()}{words[1:]}."
