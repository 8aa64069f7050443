"""Exact amounts of an ISO 4217 currency."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from babel.numbers import format_currency, get_currency_precision, list_currencies

_LARGEST = Decimal(10) ** 15


@cache
def is_currency(code: str) -> bool:
    return code in list_currencies()


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str

    def __post_init__(self) -> None:
        if not is_currency(self.currency):
            raise ValueError("the currency must be an ISO 4217 code, such as USD")
        if not self.amount.is_finite() or not 0 <= self.amount < _LARGEST:
            raise ValueError(f"the amount must be from 0 to under {_LARGEST:,}")
        places = get_currency_precision(self.currency)
        exact = self.amount.quantize(Decimal(10) ** -places)
        if exact != self.amount:
            raise ValueError(f"{self.currency} amounts have at most {places} decimal places")
        object.__setattr__(self, "amount", exact)

    def __str__(self) -> str:
        return format_currency(self.amount, self.currency, locale="en_US")
