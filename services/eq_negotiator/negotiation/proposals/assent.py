"""Establishes an acceptance by accounting for every word of the message.

The message must split, with nothing left over, into phrases that say yes and phrases known to
take nothing back. An unknown word therefore costs a question, and never makes a false agreement.
"""

from enum import IntEnum
from typing import NamedTuple

from eq_negotiator.negotiation.proposals import asides, small_talk, yeses
from eq_negotiator.negotiation.proposals.clauses import Clause, restates_our_offer
from eq_negotiator.negotiation.proposals.patterns import vocabulary
from eq_negotiator.negotiation.proposals.quantities import Context, Kind

_LONGEST_ACCEPTANCE = 160
_LONGEST_PHRASE = 20
_MARKS = vocabulary(", . ! - ; : ( )")
# Texts often leave out their punctuation, and then these words part one thought from the next.
_FULL_BREAKS = _MARKS | vocabulary("... but and so because thanks thank smile sigh")
_BREAKS = _FULL_BREAKS | vocabulary("yes ok sure fine oh")


class _Yes(IntEnum):
    NONE = 0
    BARE = 1  # "ok"
    PLAIN = 2  # "yes."
    FIRM = 3  # "I accept"


class _Reading(NamedTuple):
    """The strongest yes that some words give, and the yes that they need beside them."""

    gives: _Yes = _Yes.NONE
    needs: _Yes = _Yes.BARE


def accepts(clauses: list[Clause], context: Context) -> bool:
    words = [word for clause in clauses for word in _words(clause, context)]
    if len(words) > _LONGEST_ACCEPTANCE or words[-1:] == ["but"]:
        return False
    # For each position, every way to read all the words before it.
    readings: list[set[_Reading]] = [{_Reading()}, *(set() for _ in words)]
    for start, word in enumerate(words):
        if word in _MARKS:
            readings[start + 1] |= readings[start]
        elif readings[start]:
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
                if phrase := _read_phrase(words, start, end):
                    readings[end] |= {
                        _Reading(max(gives, phrase.gives), max(needs, phrase.needs))
                        for gives, needs in readings[start]
                    }
    return any(gives >= needs for gives, needs in readings[-1])


def _read_phrase(words: list[str], start: int, end: int) -> _Reading | None:
    part = words[start:end]
    phrase = " ".join(part)
    opens = start == 0 or words[start - 1] in _BREAKS or words[start] in _BREAKS
    stands_alone = opens and (end == len(words) or words[end] in _BREAKS)
    if yeses.FIRM.fullmatch(phrase):
        return _Reading(gives=_Yes.FIRM)
    if stands_alone and yeses.PLAIN.fullmatch(phrase):
        return _Reading(gives=_Yes.PLAIN)
    if yeses.BARE.fullmatch(phrase) or (stands_alone and yeses.SHORT_ANSWER.fullmatch(phrase)):
        return _Reading(gives=_Yes.BARE)
    is_thought = opens and (end == len(words) or words[end] in _FULL_BREAKS or part[-1] == "?")
    if asides.HARMLESS.fullmatch(phrase) or (is_thought and small_talk.is_practical(part)):
        return _Reading()
    if phrase in asides.INTERJECTIONS or (is_thought and small_talk.is_gratitude(part)):
        return _Reading(needs=_Yes.PLAIN)
    if opens and asides.REMARK.fullmatch(phrase):
        # In "yes, it is hard" the yes may belong to the remark.
        is_apart = start == 0 or words[start - 1] in {".", "!", "but"}
        return _Reading(needs=_Yes.PLAIN if is_apart else _Yes.FIRM)
    return _Reading(needs=_Yes.FIRM) if asides.FILLER.fullmatch(phrase) else None


def _words(clause: Clause, context: Context) -> list[str]:
    """Our own date becomes DUE and the balance OWED; no phrase says yes to any other figure."""
    words = list(clause.words)
    for at, quantity in clause.quantities.items():
        if restates_our_offer(quantity, context):
            is_sum = quantity.kind is Kind.MONEY or quantity.value == context.balance.amount
            words[at] = "OWED" if is_sum else "DUE"
    return words
