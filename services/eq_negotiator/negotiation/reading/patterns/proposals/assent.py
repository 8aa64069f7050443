"""Establishes an acceptance by accounting for every part of the message.

The message must split, with nothing left over, into phrases that say yes, phrases known to take
nothing back, and remarks. The freer the other words, the stronger the yes that they need.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from eq_negotiator.negotiation.reading.patterns.proposals import asides, small_talk, yeses
from eq_negotiator.negotiation.reading.patterns.proposals.clauses import Clause, restates_our_offer
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import phrases, vocabulary
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import Context, Kind
from eq_negotiator.negotiation.reading.patterns.proposals.remarks import Remark, read_remark

_LONGEST_PHRASE = 20
_MARKS = vocabulary(", . ! - ; : ( )")
_CLAUSE_BREAKS = (_MARKS - {":"}) | vocabulary("... but and so because though smile sigh")
# Texts often leave out their punctuation, and then these words part one thought from the next.
_FULL_BREAKS = _MARKS | vocabulary("... but and so because thanks thank smile sigh")
_BREAKS = _FULL_BREAKS | vocabulary("yes ok sure fine oh")
_NEW_THOUGHT = phrases(
    "i (?:am|have|was|just|feel|hate)|(?:this|it) has|you people|thanks|thank|sorry"
)
# After these, a new thought may be what is agreed with: "I accept I was wrong".
_TAKES_A_CLAUSE = vocabulary("accept agree agreed confirm that yes")
_OUR_TERMS = vocabulary("DUE offer terms proposal")
_PAYING = vocabulary("pay paying send transfer settle repay remit wire")
_GUSHING = vocabulary(
    "oh wow sure great perfect wonderful brilliant fantastic lovely amazing awesome excellent yay"
)


class _Yes(IntEnum):
    NONE = 0
    BARE = 1  # "ok"
    PLAIN = 2  # "fine."
    CLEAR = 3  # "yes."
    FIRM = 4  # "I accept"
    EXPLICIT = 5  # "I will pay by April 16"


class _Reading(NamedTuple):
    """The strongest yes that some words give, and the yes that they need beside them."""

    gives: _Yes = _Yes.NONE
    needs: _Yes = _Yes.BARE
    # Whether the words could be an oblique retraction, so that only a yes after them counts.
    resets: bool = False


def accepts(clauses: list[Clause], context: Context) -> bool:
    words = [word for clause in clauses for word in _words(clause, context)]
    if words[-1:] == ["but"]:
        return False
    # For each position, every way to read all the words before it.
    readings: list[set[_Reading]] = [{_Reading()}, *(set() for _ in words)]
    if overruled := asides.OVERRULED.match(" ".join(words)):
        needs = _Yes.CLEAR if overruled[0] == "DUE ?" else _Yes.FIRM
        readings[len(overruled[0].split())].add(_Reading(needs=needs))
    for start in range(len(words)):
        for end, part in _parts_from(words, start) if readings[start] else ():
            readings[end] |= {
                _Reading(
                    max(_Yes.NONE if part.resets else gives, part.gives), max(needs, part.needs)
                )
                for gives, needs, _ in readings[start]
            }
    return any(gives >= needs for gives, needs, _ in readings[-1])


def _parts_from(words: list[str], start: int) -> Iterator[tuple[int, _Reading]]:
    """Each way to read the words from `start`, and where it ends."""
    if words[start] in _MARKS:
        yield start + 1, _Reading()
        return
    for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
        if phrase := _read_phrase(words, start, end):
            yield end, phrase
    if _opens_remark(words, start):
        ends = (at for at in range(start + 1, len(words)) if _ends_clause(words, at))
        end = next(ends, len(words))
        if remark := read_remark(words[start:end], may_mock=not _GUSHING.isdisjoint(words)):
            resets = remark in {Remark.NEWS, Remark.OTHER}
            yield end, _Reading(needs=_yes_needed(remark, words, start), resets=resets)


def _ends_clause(words: list[str], at: int) -> bool:
    """In "I am so tired", "so" starts nothing."""
    is_degree = words[at] == "so" and not {"i", "we", "yes", "ok"} & set(words[at + 1 : at + 2])
    return words[at] in _CLAUSE_BREAKS and not is_degree


def _opens_remark(words: list[str], start: int) -> bool:
    if start == 0 or words[start - 1] in _MARKS | {"...", "smile", "sigh"}:
        return True
    runs_on = _NEW_THOUGHT.match(" ".join(words[start : start + 2]))
    return words[start] in _CLAUSE_BREAKS or bool(
        runs_on and words[start - 1] not in _TAKES_A_CLAUSE
    )


def _yes_needed(remark: Remark, words: list[str], start: int) -> _Yes:
    if remark is Remark.OTHER:
        return _Yes.EXPLICIT
    # In "yes, it has been hard" the yes may belong to the remark.
    is_apart = start == 0 or words[start - 1] in {".", "!", "please"} or words[start] == "but"
    is_enough = remark is Remark.GLAD or (remark is Remark.FEELING and is_apart)
    return _Yes.CLEAR if is_enough else _Yes.FIRM


def _read_phrase(words: list[str], start: int, end: int) -> _Reading | None:
    part = words[start:end]
    phrase = " ".join(part)
    opens = start == 0 or words[start - 1] in _BREAKS or words[start] in _BREAKS
    stands_alone = opens and (end == len(words) or words[end] in _BREAKS)
    if yeses.FIRM.fullmatch(phrase):
        return _Reading(gives=_firmness(words, start, end))
    if stands_alone and yeses.CLEAR.fullmatch(phrase):
        return _Reading(gives=_Yes.CLEAR)
    if stands_alone and yeses.PLAIN.fullmatch(phrase):
        return _Reading(gives=_Yes.PLAIN)
    if yeses.BARE.fullmatch(phrase) or (stands_alone and yeses.SHORT_ANSWER.fullmatch(phrase)):
        return _Reading(gives=_Yes.BARE)
    is_thought = opens and (end == len(words) or words[end] in _FULL_BREAKS or part[-1] == "?")
    if asides.HARMLESS.fullmatch(phrase) or (is_thought and small_talk.is_practical(part)):
        return _Reading()
    if phrase in asides.INTERJECTIONS or (is_thought and small_talk.is_gratitude(part)):
        return _Reading(needs=_Yes.PLAIN)
    is_apart = start == 0 or words[start - 1] in {".", "!", "but"}
    excuse = phrase.removeprefix("sorry ").removeprefix(", ").split()
    if is_thought and small_talk.is_everyday(excuse):
        # In "yes, I was at work" the yes may belong to the excuse.
        is_answer = not is_apart and not {"am", "was", "is"}.isdisjoint(excuse)
        return _Reading(needs=_Yes.FIRM if is_answer else _Yes.CLEAR)
    if opens and asides.REMARK.fullmatch(phrase):
        return _Reading(needs=_Yes.PLAIN if is_apart else _Yes.FIRM)
    return _Reading(needs=_Yes.FIRM) if asides.FILLER.fullmatch(phrase) else None


def _firmness(words: list[str], start: int, end: int) -> _Yes:
    """Firm words may answer our sympathy, or have another subject: "she saw it and agreed"."""
    phrase, earlier = " ".join(words[start:end]), words[max(0, start - 2) : start]
    if earlier[-1:] == ["and"] and words[start] not in {"i", "we", "it", "that", "DUE", "you"}:
        return _Yes.PLAIN
    if not _OUR_TERMS.isdisjoint(words[start:end]) and not yeses.ECHO.fullmatch(phrase):
        return _Yes.EXPLICIT
    follows_yes = not {"yes", "ok", "alright", "fine"}.isdisjoint(earlier)
    answers_sympathy = yeses.SOOTHING.fullmatch(phrase) and not follows_yes
    agrees_with_remark = words[end - 1] in {"agree", "agreed"} and words[end : end + 2] in (
        [",", subject] for subject in ("it", "this", "that", "things", "life", "you")
    )
    return _Yes.CLEAR if answers_sympathy or agrees_with_remark else _Yes.FIRM


def _words(clause: Clause, context: Context) -> list[str]:
    """Our own date becomes DUE, one before it EARLY, and the balance OWED."""
    words, ours = list(clause.words), context.last_offer_days or 0
    for at, quantity in clause.quantities.items():
        # In "I'll pay 30" the number is money, even if we offered 30 days.
        is_part = quantity.kind is Kind.NUMBER and quantity.value == ours and _is_paid(words[:at])
        if restates_our_offer(quantity, context) and not is_part:
            is_sum = quantity.kind is Kind.MONEY or quantity.value == context.balance.amount
            words[at] = "OWED" if is_sum else "DUE"
        elif quantity.kind is Kind.DATE and (quantity.value or ours + 1) <= ours:
            words[at] = "EARLY"
        elif quantity.kind is Kind.SPAN and quantity.value is None:
            words[at] = "SOMETIME"
    return words


def _is_paid(before: list[str]) -> bool:
    return not _PAYING.isdisjoint(before) and before[-1] not in {"in", "within"}
