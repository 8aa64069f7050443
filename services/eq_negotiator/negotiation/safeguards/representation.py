"""Which debts a debtor's lawyer acts on."""

import re
from enum import StrEnum

from eq_negotiator.negotiation.safeguards.grammar import LAWYER
from eq_negotiator.negotiation.safeguards.rules.attorney import EVERY_DEBT, ONE_DEBT
from eq_negotiator.negotiation.safeguards.spelling import normalise, plain

# Only the start of a longer message is read, so it never counts as being about one debt alone.
_LONGEST_READ = 4_000

_EVERY_DEBT = re.compile(rf"\b(?:{EVERY_DEBT}|bankrupt\w*|insolven\w+|chapter 7)\b")
_THIS_DEBT = re.compile(
    rf"\b(?:this (?:\w+ )?{ONE_DEBT}|(?:the|your) (?:\w+ ){{1,2}}(?:account|debt|loan)"
    r"|(?:on|for|about|regarding|with|handling|handles) this(?= [,.?]| only))\b"
)
_ACTS = re.compile(
    rf"\b(?:{LAWYER}|represent\w*|retain\w*|signed with|(?:he|she|they) (?:is |are )?"
    r"(?:handl\w+|deal\w*|has|have|cover\w*))\b"
)
_CLAUSE_BREAK = re.compile(r" [,.?] | (?:but|because|and(?= i | we )) ")
_SENTENCE = re.compile(r"[^.?]+[.?]")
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
    for clause in _CLAUSE_BREAK.split(words):
        scope = _EVERY_DEBT.search(clause)
        if not scope or _DENIED.search(clause, 0, scope.start()) or "myself" in clause:
            continue
        if _ACTS.search(clause) or not _HAS_ITS_OWN_VERB.search(clause):
            return Representation.ALL_DEBTS
        in_doubt = True
    tied = any(_ACTS.search(each) and _THIS_DEBT.search(each) for each in _SENTENCE.findall(words))
    return Representation.THIS_DEBT if tied and not in_doubt else Representation.UNSAID
