"""Establishes an acceptance by accounting for every word of the message.

The message must split, with nothing left over, into phrases that say yes and phrases known to
take nothing back. An unknown word therefore costs a question, and never makes a false agreement.
"""

from enum import IntEnum

from eq_negotiator.negotiation.proposals.clauses import Clause, restates_our_offer
from eq_negotiator.negotiation.proposals.phrasebook import (
    ASIDE_AFTER_FIRM_YES,
    BARE_YES,
    FIRM_YES,
    HARMLESS,
)
from eq_negotiator.negotiation.proposals.quantities import Context, Kind

_LONGEST_ACCEPTANCE = 160
_LONGEST_PHRASE = 18
_MARKS = {",", ".", "!", "-", ";", ":", "(", ")"}


class _Found(IntEnum):
    NO_YES = 0
    BARE_YES = 1
    FIRM_YES = 2


def accepts(clauses: list[Clause], context: Context) -> bool:
    words = [word for clause in clauses for word in _words(clause, context)]
    if context.last_offer_days is None or len(words) > _LONGEST_ACCEPTANCE:
        return False
    # For each position, the readings of all the words before it: what they found, and need.
    readings: list[set[tuple[_Found, _Found]]] = [set() for _ in range(len(words) + 1)]
    readings[0].add((_Found.NO_YES, _Found.BARE_YES))
    for start, word in enumerate(words):
        if word in _MARKS:
            readings[start + 1] |= readings[start]
        elif readings[start]:
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
                if effect := _effect(" ".join(words[start:end])):
                    readings[end] |= {
                        (max(found, effect[0]), max(needed, effect[1]))
                        for found, needed in readings[start]
                    }
    return any(found >= needed for found, needed in readings[-1])


def _effect(phrase: str) -> tuple[_Found, _Found] | None:
    """The yes that a phrase gives, and the yes that it needs elsewhere in the message."""
    if FIRM_YES.fullmatch(phrase):
        return _Found.FIRM_YES, _Found.BARE_YES
    if BARE_YES.fullmatch(phrase):
        return _Found.BARE_YES, _Found.BARE_YES
    if HARMLESS.fullmatch(phrase):
        return _Found.NO_YES, _Found.BARE_YES
    if ASIDE_AFTER_FIRM_YES.fullmatch(phrase):
        return _Found.NO_YES, _Found.FIRM_YES
    return None


def _words(clause: Clause, context: Context) -> list[str]:
    """Our own date becomes DUE and the balance OWED; no phrase says yes to any other figure."""
    words = list(clause.words)
    for at, quantity in clause.quantities.items():
        if restates_our_offer(quantity, context):
            is_sum = quantity.kind is Kind.MONEY or quantity.value == context.balance.amount
            words[at] = "OWED" if is_sum else "DUE"
    return words
