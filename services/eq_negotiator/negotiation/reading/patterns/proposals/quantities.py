"""The typed values that a message can hold, and the scanner that finds them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum, auto

from eq_negotiator.domain.money import Money

LONGEST_DAYS = 36_500
NUMBER = r"\d+(?:\.\d+)?"


class Kind(Enum):
    """A kind's name stands for the quantity in a clause, where all other words are lower case."""

    SPAN = auto()  # "six weeks", in days
    DATE = auto()  # "April 3", in days from today
    NOW = auto()  # "now" and "today", which are as often filler as a date
    SOMETIME = auto()  # "soon", "when I get paid"
    MONEY = auto()
    REST = auto()  # "the remainder"
    EVERY = auto()  # "monthly", in days between payments
    COUNT = auto()  # "three payments"
    NUMBER = auto()  # no unit given


TIMES = frozenset({Kind.SPAN, Kind.DATE, Kind.NOW, Kind.SOMETIME})


@dataclass(frozen=True)
class Quantity:
    kind: Kind
    # None when no single value is meant, or none is possible.
    value: Decimal | None = None
    # The days in a span's unit, which a number with no unit may borrow: "not 3 weeks, 5".
    unit: int = 1
    # The days in "a week later", which count from our date unless the message names another;
    # or those until the first of "every Thursday".
    gap: Decimal | None = None
    # Whether a sum is the balance less a discount, and so the whole of a settlement.
    is_reduced: bool = False


@dataclass(frozen=True)
class Context:
    today: date
    balance: Money
    last_offer_days: int | None


Rule = tuple[re.Pattern[str], Callable[[re.Match[str], Context], Quantity]]


def always(kind: Kind, value: int | None = None) -> Callable[[re.Match[str], Context], Quantity]:
    return lambda _match, _context: Quantity(kind, None if value is None else Decimal(value))


def in_days(kind: Kind, days: Decimal | int | None, unit: int = 1) -> Quantity:
    possible = days is not None and 0 <= days <= LONGEST_DAYS
    return Quantity(kind, Decimal(days or 0).to_integral("ROUND_UP") if possible else None, unit)


def scan(text: str, rules: Iterable[Rule], context: Context) -> list[str | Quantity]:
    """The text's words and quantities. Of overlapping readings, the first and longest wins,
    and then the earlier rule.
    """
    found = [(match, read) for pattern, read in rules for match in pattern.finditer(text)]
    found.sort(key=lambda item: (item[0].start(), -item[0].end()))
    tokens: list[str | Quantity] = []
    at = 0
    for match, read in found:
        if match.start() >= at:
            tokens += [*text[at : match.start()].split(), read(match, context)]
            at = match.end()
    return [*tokens, *text[at:].split()]
