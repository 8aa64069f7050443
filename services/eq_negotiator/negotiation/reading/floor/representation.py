"""Which debts a debtor's lawyer acts on."""

import re
from enum import StrEnum

from eq_negotiator.negotiation.reading.floor.notation import phrases
from eq_negotiator.negotiation.reading.floor.spelling import normalise, plain

_OWED = r"(?!(this|that|about|on|for|to|in|with|is|and) )\w+ "
_OWED = f"({_OWED}){{0,3}}(debt|account|acct|loan|card|bill|balance|obligation|matter|collect..n?"
_OWED += "|creditor|lender|liabilitie)"
_EVERY_DEBT = phrases(rf"""
    (all|both|each|every|any|other|entire|total|whatever|two) ({_OWED}s?|my (arrears|borrowing))
    (?<!one of )(?<!some of )(MY|his|her|these) ({_OWED}s|finances|financial \w+|affairs)
    ((every|any)(thing|one)|whatever|all|money) (that )?(i|we) owe|creditors|bankrupt\w*|insolvency
    (all|both|each|rest) of (them|these)|for all of (it|this)|them (all|both)|the (whole )?lot
    the other(s| ones?| two)|(all|any) others?|across the board|DEBT (and|plus) (the|my) ... DEBT
    (on|for|with|handl\w+) (everything|everyone|both)(?! (about|on|for) th)|one plus the ... DEBT
""")
_THIS_DEBT = phrases(r"""
    this (\w+ )?(DEBT|matter|case|file|one)|(the|your) (\w+ ){1,2}(account|debt|loan)
    (on|for|about|regarding|with|handl\w+) this(?= [,.?]| only)
""")
_ACTS = phrases(r"LAWYER(?! sa(ys|id))|represent\w*|retain\w*|signed with|s?he (is )?handl\w+")
_HINTS_AT_MORE = phrases(r"others?|another|too|plus|as well|among|includ\w+|etc")
_CLAUSE_BREAK = phrases(r"[,.?]|but|because|since|so|and(?= i | we )|\w+(?= my LAWYER handles)")
_HAS_ITS_OWN_VERB = phrases("(i|we)(?! owe)|is|are|were")
_OTHER_BUSINESS = phrases(r"pay\w*|paid|clear|cost\w*|fees?|sale|sell\w*|house|sa(ys?|id)|[?]")
# "Not just this one" means the others too, but `normalise` drops "just" and leaves a denial.
_NOT_ONLY = re.compile(r"(?:\bnot|n't) (?:just|only)(?= (?:\w+ )?this\b)", re.I)


class Representation(StrEnum):
    ALL_DEBTS = "all_debts"
    THIS_DEBT = "this_debt"
    UNSAID = "unsaid"


def find_representation(text: str) -> Representation:
    """For a message known to say that the debtor has a lawyer: on which debts."""
    tied = in_doubt = False
    for clause in _CLAUSE_BREAK.split(normalise(_NOT_ONLY.sub(" all accounts and ", plain(text)))):
        acts, every_debt = bool(_ACTS.search(clause)), _EVERY_DEBT.search(clause)
        tied |= acts and bool(_THIS_DEBT.search(clause + "."))
        more = every_debt or _HINTS_AT_MORE.search(clause)
        if not more or re.search(r"\b(?:not|never|none|except|no)\b", clause[: more.start()]):
            continue
        if every_debt and (acts or not _HAS_ITS_OWN_VERB.search(clause)):
            return Representation.ALL_DEBTS
        in_doubt |= "myself" not in clause
    return Representation.THIS_DEBT if tied and not in_doubt else Representation.UNSAID


def acts_on_every_debt(text: str) -> bool:
    """Whether a lawyer whom the message mentions can only be there for the writer's debts."""
    is_for_all = find_representation(text) is Representation.ALL_DEBTS
    return is_for_all and not _OTHER_BUSINESS.search(normalise(text))
