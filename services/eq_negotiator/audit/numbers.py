"""The values of numbers as people write them, in digits or in English words."""

import re
from decimal import Decimal

from eq_negotiator.domain.number_words import NUMBER_WORDS, UNDER_TWENTY

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", *(f"{word}th" for word in UNDER_TWENTY[13:]), "twentieth"),
)
ORDINAL_WORDS = {word: value for value, word in enumerate(_ORDINALS, 1)} | {"thirtieth": 30}
_SCALES = {"k": 10**3, "grand": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}

_WORD = f"(?:{'|'.join(NUMBER_WORDS)})"
_MULTIPLIER = f"(?:hundred|{'|'.join(_SCALES)})"
_DIGITS = r"(?:\d{1,3}(?:[ ']\d{3}(?!\d)){1,5}|\d++)(?:[.,]\d++){0,8}+"
_AFTER_SCALE = "(?:(?<=hundred)|(?<=thousand)|(?<=million)),?(?: and)?"
_SPELLED = (
    rf"(?:{_WORD}|a(?= {_MULTIPLIER}\b))\b"
    rf"(?:{_AFTER_SCALE} {_WORD}\b|[ -](?:{_WORD}|{_MULTIPLIER})\b){{0,20}}+"
)
IN_DIGITS = rf"(?<!\d){_DIGITS}(?: ?{_MULTIPLIER}\b)?"
NUMBER = rf"(?:{IN_DIGITS}|\b{_SPELLED})"
ORDINAL = rf"(?:(?:twenty|thirty)[ -])?(?:{'|'.join(ORDINAL_WORDS)})\b"

_PART = re.compile(rf"{_DIGITS}|[a-z]+")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([., '])\d{2,3}(?=\1\d{3}))*+[., ']\d{3}|\d+")
_LONGEST_NUMBER = 40


def value_of(number: str) -> Decimal | None:
    """The value of a match of `NUMBER` or `ORDINAL`, or None if its digits are ill grouped."""
    total = group = Decimal(0)
    for part in _PART.findall(number):
        if part[0].isdigit():
            if (digits := _value_of_digits(part)) is None:
                return None
            group += digits
        elif part == "hundred":
            group = (group or Decimal(1)) * 100
        elif part in _SCALES:
            total, group = total + (group or Decimal(1)) * _SCALES[part], Decimal(0)
        else:
            group += NUMBER_WORDS.get(part) or ORDINAL_WORDS.get(part, 0)
    return total + group


def _value_of_digits(digits: str) -> Decimal | None:
    """Either mark can be the decimal point: 15,700.50 and 15.700,50 are equal."""
    if len(digits) > _LONGEST_NUMBER:
        return None
    point = max(digits.rfind("."), digits.rfind(","))
    for whole, fraction in ((digits, "0"), (digits[:point], digits[point + 1 :])):
        if _GROUPED.fullmatch(whole) and len(set(re.findall(r"\D", whole))) <= 1:
            return Decimal("".join(filter(str.isdigit, whole)) + "." + fraction)
    return None
