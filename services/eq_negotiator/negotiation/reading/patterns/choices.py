"""Which terms a debtor means, when a date and a plan have both been spoken of."""

import re

from eq_negotiator.negotiation.reading.patterns.short_answers import plain_words

_PLAN = (
    r"plans?(?! (?:to|on) (?!pay it off))|instal+ments?|payments|schedule|monthly|weekly|biweekly"
    r"|fortnightly|in parts|split|spread"
)
_SECOND = r"second|2nd|latter|(?:option|number|choice) (?:2|two|b)|(?:other|last) (?:one|option)"
_NAMES_A_PLAN = re.compile(rf"\b(?:{_PLAN})\b")
_PICKS = re.compile(
    rf"\b(?:{_PLAN}|{_SECOND}|alternative)\b|^(?:(?:yes|ok) )?(?:2|two|b)(?: please| pls)?$"
)
_SPURNS = re.compile(
    r"\b(?:no(?! problem| worries)|not|dont|cant|cannot|wont|neither|nor|never|without|forget|skip"
    r"|rather than|too|isnt|doesnt)\b"
)
_NAMES_ONE_SUM = re.compile(r"\b(?:in full|lump|at once|(?:one|single) (?:payment|go|sum))\b")


def names_a_plan(text: str) -> bool:
    return bool(_NAMES_A_PLAN.search(plain_words(text)))


def names_one_sum(text: str) -> bool:
    return bool(_NAMES_ONE_SUM.search(plain_words(text)))


def picks_the_plan(text: str) -> bool:
    clauses = map(plain_words, re.split(r"[,.;!?\n]|\bbut\b", text))
    return any(_PICKS.search(clause) and not _SPURNS.search(clause) for clause in clauses)
