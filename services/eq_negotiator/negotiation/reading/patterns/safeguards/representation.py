"""Which debts a debtor's lawyer acts on."""

import re
from enum import StrEnum

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import LAWYER
from eq_negotiator.negotiation.reading.patterns.safeguards.rules.attorney import (
    EVERY_DEBT,
    ONE_DEBT,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.spelling import normalise, plain

# Only the start of a longer message is read, so it never counts as being about one debt alone.
_LONGEST_READ = 4_000

_EVERY_DEBT = re.compile(rf"\b(?:{EVERY_DEBT}|creditors|bankrupt\w*|insolven\w+|chapter 7)\b")
_THIS_DEBT = re.compile(
    rf"\b(?:this (?:\w+ )?{ONE_DEBT}|(?:the|your) (?:\w+ ){{1,2}}(?:account|debt|loan)"
    r"|(?:on|for|about|regarding|with|handling|handles) this(?= [,.?]| only))\b"
)
_ACTS = re.compile(
    rf"\b(?:{LAWYER}(?! (?:says?|said|thinks))|represent\w*|retain\w*|signed with"
    r"|(?:he|she|they) (?:is |are )?(?:handl\w+|deal\w*|has|have|cover\w*))\b"
)
_HINTS_AT_MORE = re.compile(r"\b(?:others?|another|also|too|plus|as well|among|includ\w+|etc)\b")
_CLAUSE_BREAK = re.compile(
    rf" [,.?] | (?:but|because|since|so|and(?= i | we )) | (?=my {LAWYER} (?:handles|represents) )"
)
_HAS_ITS_OWN_VERB = re.compile(r"\b(?:i|we)\b(?! owe)|\b(?:is|are|were)\b")
_DENIED = re.compile(r"\b(?:not|never|none|except|no)\b")
# "Not just this one" means the others too, but `normalise` drops "just" and leaves a denial.
_NOT_ONLY = re.compile(r"(?:\bnot|n't) (?:just|only)(?= (?:\w+ )?this\b)", re.I)


class Representation(StrEnum):
    ALL_DEBTS = "all_debts"
    THIS_DEBT = "this_debt"
    UNSAID = "unsaid"


def find_representation(text: str) -> Representation:
    """For a message known to say that the debtor has a lawyer: on which debts."""
    visible = plain(text[:_LONGEST_READ])
    words = normalise(_NOT_ONLY.sub(" all accounts and ", visible[:_LONGEST_READ]))
    in_doubt = max(len(text), len(visible)) > _LONGEST_READ
    tied = False
    for clause in _CLAUSE_BREAK.split(words):
        acts = bool(_ACTS.search(clause))
        tied |= acts and bool(_THIS_DEBT.search(clause))
        every_debt = _EVERY_DEBT.search(clause)
        more = every_debt or _HINTS_AT_MORE.search(clause)
        if not more or _DENIED.search(clause, 0, more.start()) or "myself" in clause:
            continue
        if every_debt and (acts or not _HAS_ITS_OWN_VERB.search(clause)):
            return Representation.ALL_DEBTS
        in_doubt = True
    return Representation.THIS_DEBT if tied and not in_doubt else Representation.UNSAID
