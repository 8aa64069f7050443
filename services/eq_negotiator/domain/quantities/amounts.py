"""The value of words that give an amount of money, a whole number or a length of time."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum

from babel.numbers import get_currency_name

from eq_negotiator.domain.money import Money, decimal_places
from eq_negotiator.domain.paydays import LAST
from eq_negotiator.domain.quantities import grammar
from eq_negotiator.domain.quantities.grammar import parts_of, plain_form


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"


_DAYS_IN = {Unit.DAY: 1, Unit.WEEK: 7, Unit.MONTH: 30, Unit.YEAR: 365}
_DIVISORS = {"": 2, "quarter": 4, "quarters": 4, "thirds": 3, "fifths": 5}
_COUNTS = {"": "1", "a": "1", "another": "1", "half a": "0.5", "couple": "2"}
_WHOLE_WORDS = dict.fromkeys(("last", "latter", "bottom"), LAST)
_WHOLE_WORDS |= {"former": 1, "top": 1, "once": 1, "twice": 2, "couple": 2, "middle": 2}
# Our options run from the largest payment, which ends soonest, to the smallest.
_WHOLE_WORDS |= {
    f"{stem}{ending}": place
    for place, stems in ((LAST, "cheap small low long"), (1, "bigg larg high quick short fast"))
    for stem in stems.split()
    for ending in ("er", "est")
}
_MOST_MONEY = 10**15


@dataclass(frozen=True)
class Length:
    count: Decimal
    unit: Unit

    @property
    def days(self) -> int:
        """A part of a day counts as a whole one."""
        return math.ceil(self.count * _DAYS_IN[self.unit])


def as_amount(words: str, balance: Money) -> Decimal | None:
    """In the balance's currency. A fraction or a percentage is a share of the balance."""
    plain = plain_form(words)
    share = _share(plain)
    amount = share * balance.amount if share else _sum_in(balance.currency, plain)
    if not amount or amount >= _MOST_MONEY:
        return None
    rounded = amount.quantize(Decimal(10) ** -decimal_places(balance.currency), ROUND_HALF_UP)
    return Money(rounded, balance.currency).amount if 0 < rounded < _MOST_MONEY else None


def _share(plain: str) -> Decimal | None:
    if parts := parts_of(grammar.PERCENTAGE, plain):
        return Decimal(parts["number"]) / 100
    if parts := parts_of(grammar.FRACTION, plain):
        divisor = int(parts["nth"] or _DIVISORS[parts["part"]])
        return Decimal(_COUNTS.get(parts["parts"], parts["parts"])) / divisor
    if (parts := parts_of(r"(?P<top>[1-9]) / (?P<of>[2-9]|10)", plain)) is None:
        return None
    share = Decimal(parts["top"]) / int(parts["of"])
    return share if share < 1 else None


def _sum_in(currency: str, plain: str) -> Decimal | None:
    # "50 week" and "140mo" leave out the "a", and are found as though they were lengths.
    if parts := parts_of(r"(?P<number>\d{1,9}(?:\.\d+)?) (?:week|fortnight|month)", plain):
        return Decimal(parts["number"]) if Decimal(parts["number"]) > 12 else None
    if not (parts := parts_of(grammar.AMOUNT, plain)):
        return None
    if not all(_names(parts[each], currency) for each in ("sign", "code", "currency")):
        return None
    number = Decimal(parts["number"])
    # "1.250" groups its thousands, unless the currency has three decimal places.
    if number >= 1 and number.as_tuple().exponent == -3 and decimal_places(currency) < 3:
        number *= 1000
    return number / 100 if parts["minor"] else number + Decimal(parts["cents"] or 0) / 100


def _names(word: str, currency: str) -> bool:
    name = get_currency_name(currency, locale="en").lower().replace("peso", "peso dollar")
    return not word or word == currency.lower() or word.removesuffix("s") in name.split()


def as_whole_number(words: str) -> int | None:
    """A cardinal or an ordinal. "Last" and "latter" give `paydays.LAST`."""
    plain = plain_form(words).removeprefix("the ").removeprefix("a ")
    if parts := parts_of(r"(?P<number>\d{1,9})(?:th)?", plain):
        return int(parts["number"])
    return _WHOLE_WORDS.get(plain)


def as_length(words: str) -> Length | None:
    """Five business days come out as seven days, since a length has no weekday to start on."""
    plain = plain_form(words)
    if parts := parts_of(grammar.NET_DAYS, plain):
        plain = f"{parts['count']} days"
    if not (parts := parts_of(grammar.LENGTH, plain)):
        return None
    said, unit = parts["count"].removeprefix("a ").removesuffix(" of"), parts["unit"]
    if said in ("few", "several") or (not said and unit.endswith("s")):
        return None
    count = Decimal(_COUNTS.get(said, said)) + Decimal("0.5" if parts["half"] else 0)
    if not count:
        return None
    if unit.startswith("fortnight"):
        return Length(count * 2, Unit.WEEK)
    if unit == "hours":
        return Length(count // 24, Unit.DAY)
    if parts["business"] and unit.startswith("day"):
        return Length(Decimal(math.ceil(count * 7 / 5)), Unit.DAY)
    return Length(count, Unit(unit.removesuffix("s")))
