"""Exact amounts of an ISO 4217 currency."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Self

_LARGEST = Decimal(10) ** 15


def _babel() -> ModuleType:
    """Imported late, so that the generation benchmark runs where only torch is installed."""
    return import_module("babel.numbers")


@cache
def is_currency(code: str) -> bool:
    return code in _babel().list_currencies()


@cache
def _customary_places(currency: str) -> int:
    """What people write. Forints and rupiah have cents on a ledger, and none in daily life."""
    return int(_babel().get_currency_precision(currency))


@cache
def decimal_places(currency: str) -> int:
    """ISO 4217's minor unit. Withdrawn codes and metals have none, and keep their customary one."""
    from iso4217 import Currency  # Late, as babel is.

    listed = next((each.exponent for each in Currency if each.code == currency), None)
    # Never fewer than is customary, so that every stored amount still opens.
    return max(listed or 0, _customary_places(currency))


def smallest_unit(currency: str) -> Decimal:
    return Decimal(10) ** -_customary_places(currency)


def round_figure(amount: Decimal, rounding: str = ROUND_CEILING) -> Decimal:
    """A figure that a person would name: 24 becomes 25, 103 becomes 105 and 1,308 becomes 1,350."""
    steps = (Decimal(first * 10**zeros) for zeros in range(1, 14) for first in (1, 5))
    step = max((each for each in steps if each <= amount / 20), default=Decimal(5))
    step = step if amount >= 20 else Decimal(1)
    return max((amount / step).quantize(Decimal(1), rounding) * step, Decimal(1))


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str

    def __post_init__(self) -> None:
        if not is_currency(self.currency):
            raise ValueError("the currency must be an ISO 4217 code, such as USD")
        if not self.amount.is_finite() or not 0 <= self.amount < _LARGEST:
            raise ValueError(f"the amount must be from 0 to under {_LARGEST:,}")
        most = decimal_places(self.currency)
        for places in (_customary_places(self.currency), most):
            if (exact := self.amount.quantize(Decimal(10) ** -places)) == self.amount:
                object.__setattr__(self, "amount", exact)
                return
        raise ValueError(f"{self.currency} amounts have at most {most} decimal places")

    @classmethod
    def at_least(cls, amount: Decimal, currency: str) -> Self:
        """Rounded up to the smallest unit that people pay in: a cent, but a whole forint."""
        return cls(amount.quantize(smallest_unit(currency), ROUND_CEILING), currency)

    def __str__(self) -> str:
        return self._written(f"{self.amount:f}".partition(".")[2])

    @property
    def in_brief(self) -> str:
        """Without the cents, if there are none."""
        return self._written("") if self.amount == int(self.amount) else str(self)

    def _written(self, fraction: str) -> str:
        pattern = f"¤#,##0.{'0' * len(fraction)}".rstrip(".")
        return str(
            _babel().format_currency(
                self.amount, self.currency, pattern, locale="en_US", currency_digits=False
            )
        )
