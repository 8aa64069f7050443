"""Finds the debt in a person's words, for a reader who may not be the debtor (15 USC 1692c(b))."""

import re
import unicodedata
from decimal import Decimal

from wordfreq import zipf_frequency

from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.negotiation.storage.tables import Negotiation

_OF_DEBT = re.compile(
    r"\b(?:debt\w*|indebted|ow(?:es|ed|ing)|(?<!\bi )owe|balances?|overdue|past.due|arrears"
    r"|delinquen\w+|collect(?:ions?|ors?)|creditors?|lenders?|loans?|mortgages?|overdrafts?|unpaid"
    r"|repay\w*|instal+ments?|dollars?|bucks|pounds|quid|euros?|usd|gbp|eur)\b|[$£€¥₹] ?\d"
)
# Any talk of money or of being late, and any figure that is no phone number or time of day.
_HINT = re.compile(
    r"\b(?:money|cash|funds?|borrow\w*|len[dt]\w*|pa(?:y\w*|id)|credit\w*|due|default\w*|outstanding"
    r"|collect\w*|settle\w*|invoices?|bills?|fees?|charge[sd]?|interest|amounts?|sum|afford\w*"
    r"|behind|missed(?! (?:you|your|my|our|the|a) ?(?:call|message|text|\W|$))|(?:catch|caught) up"
    r"|(?:are|is|re|days|months) late|plans?|offers?|arrangements?|financ\w+|repossess\w*"
    r"|(?:a|per|each|every) (?:week|month|fortnight)|weekly|monthly"
    r"|hundred|thousand|grand|\d[\d.,]*k?)\b"
)
_NO_SUM = re.compile(
    r"\+?\(?\d(?:[ ().-]{0,2}\d){6,14}|\b(?:911|988|999|24/7|(?:last )?\d digits|\d+ minutes)\b"
    r"|\b(?:\d\d?(?:[:.]\d\d)? ?(?:-|to|and) ?)?\d\d?(?:(?:[:.]\d\d)? ?[ap]\.?m\b|:\d\d)"
)
_NUMBER = re.compile(r"(?<![\d-])\d[\d,]*+(?:\.\d+)?(?!-\d)")
# On wordfreq's scale, "first" and "bank" are above it, and "harbor" and "visa" below.
_EVERYDAY = 4.9
# A number within this share of the balance gives it away.
_NEAR = Decimal("0.1")


def revealing_sentence(text: str, negotiation: Negotiation, public_name: str) -> str | None:
    """`public_name` is what the policy lets any reader be told of us."""
    own = {*_words(negotiation.debtor_name), *_words(public_name)}
    names = [_words(name) for name in (negotiation.creditor_name, negotiation.description)]
    telling = {w for name in names for w in name if zipf_frequency(w, "en") < _EVERYDAY} - own
    wholes = {"".join(name) for name in (*names, _words(negotiation.account_id))}
    balance = negotiation.account.balance.amount
    for sentence in split_sentences(text):
        plain = _plain(sentence).replace(_plain(public_name), " " if public_name else "")
        words = _words(plain)
        runs = {"".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, a + 7)}
        numbers = (Decimal(number.replace(",", "")) for number in _NUMBER.findall(plain))
        if (
            _OF_DEBT.search(plain)
            or runs & (telling | wholes)
            or any(abs(number - balance) < balance * _NEAR for number in numbers)
        ):
            return sentence
    return None


def hinting_sentence(text: str) -> str | None:
    """Wide on purpose, since a person can override it."""
    sentences = split_sentences(text)
    return next((each for each in sentences if _HINT.search(_NO_SUM.sub("", _plain(each)))), None)


def _plain(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in decomposed if unicodedata.category(each) not in ("Cf", "Mn"))


def _words(text: str) -> list[str]:
    return re.findall(r"\w\w+", _plain(text))
