"""Folds each number, however many words it takes, into one word of plain digits."""

import re
from decimal import Decimal

from eq_negotiator.domain.number_words import NUMBER_WORDS
from eq_negotiator.domain.paydays import WEEKDAYS
from eq_negotiator.domain.quantities.spelling import MONTHS, ORDINALS, Word, plain_words

_DIGITS = re.compile(r"\d{1,15}(?:\.\d+)?")
_NTH = re.compile(r"\d+th")
_OPTIONS = {*ORDINALS, "last", "latter", "former", "top", "middle", "bottom"}
BY_SIZE = "cheap|small|low|long|bigg|larg|high|quick|short|fast"
_SIZED = re.compile(f"(?:{BY_SIZE})e(?:r|st)")
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6}
_BEFORE_SCALE = {"a": "1", "couple": "2", "a couple": "2", "a couple of": "2", "half a": "0.5"}
_AND_A_HALF = (["and", "a", "half"], ["1", "/", "2"])
_LONGEST_NUMBER = 24

# A value, and the place of the first word after it.
_Read = tuple[Decimal, int]


def with_numerals(text: str) -> list[Word]:
    words = plain_words(text)
    texts = [word.text for word in words] + [""] * _LONGEST_NUMBER
    folded: list[Word] = []
    at = 0
    while at < len(words):
        numeral, used = _numeral(texts[at : at + _LONGEST_NUMBER], texts[at - 1])
        folded.append(Word(numeral, words[at].start, words[at + used - 1].end))
        at += used
    return folded


def _numeral(words: list[str], previous: str) -> tuple[str, int]:
    first = words[0]
    if first == "first" and previous in WEEKDAYS and words[1] not in ("of", *MONTHS):
        return first, 1
    if first in ORDINALS:
        return f"{ORDINALS[first]}th", 1
    if first in ("twenty", "thirty") and ORDINALS.get(words[1], 10) < 10:
        return f"{NUMBER_WORDS[first] + ORDINALS[words[1]]}th", 2
    if first == "a" and words[1] in ("dollar", "pound", "pounds", "euro"):
        return "1", 1
    if first in _SCALES and previous in ("few", "several"):
        return first, 1
    if not (read := _cardinal(words)):
        return first, 1
    value, used = read
    follows_ordinal = previous in _OPTIONS or _NTH.fullmatch(previous) or _SIZED.fullmatch(previous)
    if used == 1 and first == "one" and follows_ordinal:
        return first, 1
    # Digits stay as they were typed, since "03" and "1.250" say more than their values do.
    return first if used == 1 and first[0].isdecimal() else f"{value.normalize():f}", used


def _cardinal(words: list[str]) -> _Read | None:
    if not (read := _hundreds(words, 0)):
        return None
    value, at = _with_fraction(words, *read)
    if words[at] not in ("thousand", "million"):
        return value, at
    scale = _SCALES[words[at]]
    value, at = _with_fraction(words, value, at + 1)
    start = at + (words[at] == "and")
    if words[start] in NUMBER_WORDS and (rest := _hundreds(words, start)) and rest[0] >= 10:
        return value * scale + rest[0], rest[1]
    return value * scale, at


def _with_fraction(words: list[str], value: Decimal, at: int) -> _Read:
    if value < 20 and words[at : at + 3] in _AND_A_HALF:
        return value + Decimal("0.5"), at + 3
    if words[at] == "point" and NUMBER_WORDS.get(words[at + 1], 10) < 10:
        return value + Decimal(NUMBER_WORDS[words[at + 1]]) / 10, at + 2
    return value, at


def _hundreds(words: list[str], at: int) -> _Read | None:
    if _DIGITS.fullmatch(words[at]):
        value, at = Decimal(words[at]), at + 1
    elif read := _below_hundred(words, at):
        value, at = read
        # "Two fifty" leaves the hundred unsaid, but "two fifty dollar payments" does not.
        rest = _below_hundred(words, at)
        if rest and rest[0] >= 10 and words[rest[1]] not in ("dollar", "pound", "hundred"):
            if value < 20 and value != 10:
                return value * 100 + rest[0], rest[1]
            if value % 10 and rest[0] == 50:
                return value + rest[0] / 100, rest[1]
    elif read := _unsaid(words, at):
        value, at = read
    else:
        return None
    if words[at] not in ("hundred", "dozen") or value >= 100:
        return value, at
    value, at = value * _SCALES[words[at]], at + 1
    rest = _below_hundred(words, at + (words[at] == "and"))
    if rest and words[rest[1]] != "hundred":
        return value + rest[0], rest[1]
    return value, at


def _unsaid(words: list[str], at: int) -> _Read | None:
    """How many there are of a scale that no number comes before, as in "half a grand"."""
    if words[at] in ("hundred", "dozen"):
        return Decimal(1), at
    for end in range(at + 1, at + 4):
        if words[end] in _SCALES and (count := _BEFORE_SCALE.get(" ".join(words[at:end]))):
            return Decimal(count), end
    return None


def _below_hundred(words: list[str], at: int) -> _Read | None:
    if (value := NUMBER_WORDS.get(words[at])) is None:
        return None
    if value >= 20 and 0 < (unit := NUMBER_WORDS.get(words[at + 1], 0)) < 10:
        return Decimal(value + unit), at + 2
    return Decimal(value), at + 1
