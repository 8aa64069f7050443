"""Rewrites every number, in words or in any country's digits, as plain digits."""

import re
from decimal import Decimal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""

_CARDINALS = {word: value for value, word in enumerate(_SMALL.split())}
_CARDINALS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_CARDINALS |= {
    tens + unit: _CARDINALS[tens] + _CARDINALS[unit]
    for tens in _TENS.split()
    for unit in _SMALL.split()[1:10]
}
_ORDINALS = {word: value for value, word in enumerate(_ORDINAL.split(), 1)} | {"thirtieth": 30}
_SCALES = {"hundred": 100, "dozen": 12, "thousand": 1000, "million": 10**6}

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:[.,]\d{2,3})*?[.,]\d{3})(?:[.,](\d{1,2}))?")
_UNGROUPED = re.compile(r"(\d+)(?:[.,](\d{1,2}))?")
# Stands for a number that is malformed or absurd: too large for any term, too small to overflow.
_UNREADABLE = Decimal(10) ** 16

_Read = tuple[Decimal, int]


def with_digits(words: list[str]) -> list[str]:
    """Ordinals come out as "1th", "2th" and so on, which spares every pattern three suffixes."""
    out: list[str] = []
    at = 0
    while at < len(words):
        if ordinal := _ordinal(words, at):
            value, at = ordinal
            out.append(f"{value}th")
        elif cardinal := _cardinal(words, at):
            value, at = cardinal
            out.append(f"{min(value, _UNREADABLE).normalize():f}")
        else:
            out.append(words[at])
            at += 1
    return out


def _word(words: list[str], at: int) -> str:
    return words[at] if at < len(words) else ""


def _ordinal(words: list[str], at: int) -> _Read | None:
    word = words[at]
    if word in _ORDINALS:
        return Decimal(_ORDINALS[word]), at + 1
    if word in {"twenty", "thirty"} and (unit := _ORDINALS.get(_word(words, at + 1), 10)) < 10:
        return Decimal(_CARDINALS[word] + unit), at + 2
    if word[:-2].isdecimal() and word[-2:] in {"st", "nd", "rd", "th"}:
        return Decimal(word[:-2]), at + 1
    return None


def _cardinal(words: list[str], at: int) -> _Read | None:
    """A group below a thousand, its scale, and what follows the scale."""
    if not (group := _hundreds(words, at)):
        return None
    value, at = group
    if words[at : at + 3] == ["and", "a", "half"]:
        value, at = value + Decimal("0.5"), at + 3
    elif _word(words, at) == "1/2":
        value, at = value + Decimal("0.5"), at + 1
    elif _word(words, at) == "point" and _CARDINALS.get(_word(words, at + 1), 10) < 10:
        value, at = value + Decimal(_CARDINALS[words[at + 1]]) / 10, at + 2
    if _word(words, at) in {"thousand", "million"}:
        value, at = value * _SCALES[words[at]], at + 1
        start = at + (_word(words, at) == "and")
        if _word(words, start) in _CARDINALS and (rest := _hundreds(words, start)):
            return value + rest[0], rest[1]
    return value, at


def _hundreds(words: list[str], at: int) -> _Read | None:
    word = words[at]
    if _DIGITS.fullmatch(word):
        value, at = _from_digits(word), at + 1
    elif spelled := _below_hundred(words, at):
        value, at = spelled
        # "Two fifty" and "one twenty" leave the hundred unsaid.
        if 0 < value < 10 and (rest := _below_hundred(words, at)) and rest[0] >= 10:
            return value * 100 + rest[0], rest[1]
    elif word in {"a", "couple"} and _word(words, at + 1) in _SCALES:
        value, at = Decimal(1 if word == "a" else 2), at + 1
    elif word == "hundred" and words[at - 1] not in {"few", "several"}:
        value = Decimal(1)
    else:
        return None
    if _word(words, at) in {"hundred", "dozen"}:
        value, at = value * _SCALES[words[at]], at + 1
        if rest := _below_hundred(words, at + (_word(words, at) == "and")):
            return value + rest[0], rest[1]
    return value, at


def _below_hundred(words: list[str], at: int) -> _Read | None:
    value = _CARDINALS.get(_word(words, at))
    if value is None:
        return None
    unit = _CARDINALS.get(_word(words, at + 1), 0)
    if value >= 20 and value % 10 == 0 and 0 < unit < 10:
        return Decimal(value + unit), at + 2
    return Decimal(value), at + 1


def _from_digits(word: str) -> Decimal:
    """A mark before three digits groups thousands, and one before fewer starts the decimals."""
    match = len(word) <= 20 and (_GROUPED.fullmatch(word) or _UNGROUPED.fullmatch(word))
    if not match:
        return _UNREADABLE
    return Decimal(f"{re.sub('[.,]', '', match[1])}.{match[2] or 0}")
