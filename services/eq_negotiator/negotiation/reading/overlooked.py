"""Second looks at quantities that the model was unsure of, which may be the whole point."""

import re
from dataclasses import replace
from datetime import date

from eq_negotiator.domain.labels import DialogueAct, QuantityRole
from eq_negotiator.domain.quantities import as_date, as_length, as_payday
from eq_negotiator.domain.understanding import Mention, Understanding
from eq_negotiator.negotiation.reading.proposals import proposes
from eq_negotiator.negotiation.reading.wages import speaks_of_wages

_SURELY_IRRELEVANT, _SURELY_NO_PAYDAY = 0.8, 0.9
# The first is read back to the debtor, and the second is asked about.
_LIKELY, _POSSIBLE = 0.5, 0.3
_SURE_STEP = 0.8
_CURRENCY_SIGNS = "$£€"
_REPLACES = re.compile(r"\b(?:rather than|instead|not) ", re.I)


def with_its_payday(heard: Understanding) -> Understanding:
    """In "paid last Friday monthly", the frequency shows that it is they who are paid."""
    days = [each for each in heard.mentions if as_payday(each.words)]
    may_have_paid = heard.does(DialogueAct.PAID) and not heard.does(DialogueAct.PAID, at_least=0.9)
    has_a_rate = max(heard.frequencies.values(), default=0) >= _POSSIBLE
    if not (may_have_paid and has_a_rate and len(days) == len(heard.mentions) == 1):
        return heard
    acts = {**heard.acts, DialogueAct.PAID: 0, DialogueAct.PROPOSE: _LIKELY}
    payday = Mention(days[0].words, QuantityRole.PAYDAY, _LIKELY)
    return replace(heard, acts=acts, mentions=(payday,))


def with_overlooked_terms(heard: Understanding, text: str, today: date) -> Understanding:
    if not proposes(heard):
        return heard
    roles = {each.role for each in heard.mentions}
    lacks_its_payday = speaks_of_wages(text) and QuantityRole.PAYDAY not in roles
    has_only_a_rate = heard.frequencies and not roles & {QuantityRole.PAYDAY, QuantityRole.START}
    proposes_nothing_else = roles == {QuantityRole.IRRELEVANT} and not heard.asks
    names_only_a_wait = roles == {QuantityRole.IRRELEVANT, QuantityRole.WAIT}

    def reconsidered(mention: Mention) -> Mention:
        may_be_a_step = mention.role is QuantityRole.INCREASE and mention.confidence < _SURE_STEP
        if may_be_a_step and as_length(mention.words) and _REPLACES.search(text):
            return replace(mention, role=QuantityRole.WAIT)  # "25 days rather than 10".
        if mention.role is QuantityRole.INSTALMENT and mention.words == "one":
            return replace(mention, role=QuantityRole.IRRELEVANT)  # "One a month" is no dollar.
        if mention.words == "half" and mention.confidence < _SURE_STEP and speaks_of_wages(text):
            # "Half out of each check" is of a payment, and not of the balance.
            return replace(mention, role=QuantityRole.IRRELEVANT)
        if mention.role is QuantityRole.PAYDAY and _is_one_date(mention.words, today):
            return replace(mention, role=QuantityRole.START)  # "I am paid Wednesday 6 January".
        sure = _SURELY_NO_PAYDAY if lacks_its_payday else _SURELY_IRRELEVANT
        if mention.role is not QuantityRole.IRRELEVANT or mention.confidence >= sure:
            return mention
        if (lacks_its_payday or has_only_a_rate) and as_payday(mention.words):
            return replace(mention, role=QuantityRole.PAYDAY, confidence=_LIKELY)
        if names_only_a_wait and mention.words[0] in _CURRENCY_SIGNS:
            # Without it, they would seem to offer the whole balance.
            return replace(mention, role=QuantityRole.SUM, confidence=_LIKELY)
        if proposes_nothing_else and as_date(mention.words, today):
            return replace(mention, role=QuantityRole.WAIT, confidence=_POSSIBLE)
        return mention

    return replace(heard, mentions=tuple(map(reconsidered, heard.mentions)))


def _is_one_date(words: str, today: date) -> bool:
    has_a_number = any(map(str.isdigit, words))
    return bool(
        has_a_number and as_date(words, today) and not (as_payday(words) or as_length(words))
    )
