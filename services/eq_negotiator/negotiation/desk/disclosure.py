"""Finds the debt in a person's words, for a reader who may not be the debtor (15 USC 1692c(b))."""

import re
import unicodedata
from decimal import Decimal

from wordfreq import zipf_frequency

from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.negotiation.storage.tables import Negotiation

_OF_DEBT = re.compile(
    r"\b(?:debt\w*|indebted|ow(?:e[sd]?|ing)|balances?|overdue|past.due|(?:amount|is|are|was) due"
    r"|arrears|delinquen\w+|default\w*|outstanding|collect(?:ing|ions?|ors?)?|creditors?|lenders?"
    r"|loans?|mortgages?|overdrafts?|credit|(?:re|un)?pa(?:y|ys|ying|yments?|id)|instal+ments?"
    r"|settle\w*|invoices?|bills?|dollars?|bucks|pounds|quid|euros?|usd|gbp|eur)\b"
    r"|[$£€¥₹] ?\d|\d\.\d\d\b(?! ?[ap]\.?m)"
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


def _plain(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in decomposed if unicodedata.category(each) not in ("Cf", "Mn"))


def _words(text: str) -> list[str]:
    return re.findall(r"\w\w+", _plain(text))
