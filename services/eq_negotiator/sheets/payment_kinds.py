"""What a type or a status makes of a row in a payments file."""

import re
from enum import IntEnum, auto
from functools import lru_cache

from eq_negotiator.sheets import answers, cells


class Kind(IntEnum):
    """Where a row's cells differ, the later of these wins."""

    PAYMENT = auto()
    # A payment that has since come back, or else the return of an earlier one.
    RETURNED = auto()
    REVERSAL = auto()
    FAILED = auto()
    NOT_MONEY_RECEIVED = auto()


# The first that matches decides, so that an NSF fee is no reversal.
_WORDS = {
    Kind.NOT_MONEY_RECEIVED: r"pending|scheduled|processing|in process|initiated|submitted"
    r"|(?<!not )authori[sz](?:ed|ation)|promised?|future|hold|unpaid|not (?:paid|posted|cleared"
    r"|received|settled|processed|completed?)|fees?$|interest$|adjustment|writ(?:e|ten) ?off",
    Kind.FAILED: r"declined?|fail(?:ed|ure)?|void(?:ed)?|cancell?ed|rejected|denied|error|expired"
    r"|unsuccessful|not (?:approved|successful)",
    Kind.REVERSAL: r"reversal|refund|charge ?back|return|rev",
    Kind.RETURNED: r"returned|nsf|reversed|refunded|charged back|bounced|dishonou?red|r\d\d"
    r"|insufficient funds|stop(?:ped)? payment|payment stopped",
    Kind.PAYMENT: r"payments?|pmt|pymt|pay|paid|posted|cleared|settled|settlement|completed?|ok"
    r"|success(?:ful)?|succeeded|approved|received|receipt|processed|captured|applied|sale"
    r"|instal?lment|recurring|one ?time|partial|full|regular|autopay|online|web|phone|ivr|ach|eft"
    r"|card|visa|mastercard|amex|discover|debit|credit|e?check|cheque|cash|wire|transfer"
    r"|money order|standing order|paypal",
}
_PATTERNS = {kind: re.compile(rf"\b(?:{words})\b") for kind, words in _WORDS.items()}
_IN_PART = re.compile(r"partial(?:ly)? (?:refunded|reversed|returned)")


@lru_cache(1024)
def kind_of(cell: str) -> Kind:
    """Raises ValueError for a word that is not known."""
    if not (words := " ".join(re.findall(r"[^\W_]+", cells.text(cell).casefold()))):
        return Kind.PAYMENT
    if _IN_PART.search(words):
        raise ValueError("does not say how much went back; give the refund a row of its own")
    for kind, pattern in _PATTERNS.items():
        if pattern.search(words):
            return kind
    raise ValueError("is not a known type or status; write Payment, Reversal, Failed or Pending")


def is_returned(cell: str) -> bool:
    """For a column that holds a yes, a date or a reason."""
    try:
        return bool(answers.yes_or_no(cell))
    except ValueError:
        if Kind.RETURNED <= kind_of(cell) <= Kind.FAILED:
            return True
        raise
