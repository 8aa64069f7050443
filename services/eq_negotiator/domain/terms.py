"""What the creditor may offer, what it has offered, and what a debtor says about it."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum, auto
from typing import Self

from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.money import Money

LONGEST_MANDATE_DAYS = 3650


@dataclass(frozen=True)
class Mandate:
    """The creditor's authority. Days count from the day on which an offer is made."""

    target_days: int
    max_days: int

    def __post_init__(self) -> None:
        if not 1 <= self.target_days <= self.max_days <= LONGEST_MANDATE_DAYS:
            raise ValueError(
                f"need 1 <= target days ({self.target_days}) <= max days ({self.max_days})"
                f" <= {LONGEST_MANDATE_DAYS}"
            )


@dataclass(frozen=True)
class Terms:
    """Payment in full by a date, `days` after the day on which it is stated."""

    total: Money
    days: int
    due: date

    @classmethod
    def in_full(cls, balance: Money, days: int, today: date) -> Self:
        return cls(balance, days, today + timedelta(days=days))


class Period(StrEnum):
    WEEK = auto()
    FORTNIGHT = auto()
    MONTH = auto()

    @property
    def days(self) -> int:
        return {Period.WEEK: 7, Period.FORTNIGHT: 14, Period.MONTH: 30}[self]


@dataclass(frozen=True)
class Instalments:
    amount: Decimal
    every: Period


@dataclass(frozen=True)
class Proposal:
    """A debtor's message, read as a bargaining act. Amounts are in the account's currency."""

    act: Act = Act.NONE
    days: int | None = None
    instalments: Instalments | None = None
    lump_sum: Decimal | None = None
    ambiguous: bool = False
