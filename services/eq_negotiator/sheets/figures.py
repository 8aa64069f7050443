"""Amounts and currencies as spreadsheets write them.

Each function raises ValueError with the fault and its fix; the caller says where it is.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from eq_negotiator.domain.money import decimal_places, is_currency
from eq_negotiator.sheets.cells import is_blank

_CODES_BY_SIGN = {
    "$": "USD CAD AUD NZD SGD HKD MXN ARS CLP COP TWD",
    "¥": "JPY CNY",
    "KR": "SEK NOK DKK ISK",
    "€": "EUR",
    "EURO": "EUR",
    "EUROS": "EUR",
    "£": "GBP",
    "₹": "INR",
    "₩": "KRW",
    "₪": "ILS",
    "₺": "TRY",
    "₦": "NGN",
    "₱": "PHP",
    "ZŁ": "PLN",
    "KČ": "CZK",
    "US$": "USD",
    "C$": "CAD",
    "CA$": "CAD",
    "A$": "AUD",
    "AU$": "AUD",
    "NZ$": "NZD",
    "S$": "SGD",
    "HK$": "HKD",
    "MX$": "MXN",
    "R$": "BRL",
}

_LONGEST_AMOUNT = 60
_AMOUNT = re.compile(r"(?P<before>[^\d.,]*)(?P<number>[\d.,](?:[\d.,'’ ]*\d)?)(?P<after>\D*)")
_SCIENTIFIC = re.compile(r"\d[.,](?P<fraction>\d{1,20})e\+?(?P<exponent>\d{1,2})", re.I)
_NEGATIVE = re.compile(r"[-−–]|\bCR\b", re.I)
_BRACKETED = re.compile(r"([^\d(]*)\(([^()]*\d[^()]*)\)(\D*)")
# How the accounting format shows zero.
_DASH_FOR_ZERO = re.compile(r"(?<=[$£€]) ?[-–]$")
# A whole amount, as in the German 1.200,- and the Swiss 1'200.-
_NO_CENTS = re.compile(r"(?<=\d)(?P<mark>[.,])[-–]{1,2}(?!\d)")
# Binary floats print 1234.56 as 1234.5600000000002.
_FLOAT_NOISE = Decimal("0.000001")


def _notation(decimal_mark: str, group_marks: str) -> re.Pattern[str]:
    group = f"[{group_marks}]"
    thousands = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:{group}\d{{2}})+{group}\d{{3}}"
    whole = rf"(?P<whole>{thousands}|{lakhs}|\d*)"
    return re.compile(rf"{whole}(?:[{decimal_mark}](?P<fraction>\d+))?")


_NOTATIONS = {".": _notation(".", ",'’ "), ",": _notation(",", ".'’ ")}


@dataclass(frozen=True)
class WrittenAmount:
    # Its value under each decimal mark that makes sense of it. 1.234 has two.
    readings: dict[str, Decimal]
    currency_marks: tuple[str, ...]
    # The readings have no sign.
    is_negative: bool = False


def currencies_for(mark: str) -> frozenset[str]:
    """The currencies that a sign or code can stand for."""
    mark = mark.upper().rstrip(".")
    return frozenset([mark] if is_currency(mark) else _CODES_BY_SIGN.get(mark, "").split())


@lru_cache(1024)
def parse_amount(cell: str) -> WrittenAmount:
    advice = "write an amount such as 1234.50"
    if is_blank(cell):
        raise ValueError(f"gives no amount; {advice}, or remove the row")
    if scientific := _SCIENTIFIC.fullmatch(cell):
        if len(scientific["fraction"]) < int(scientific["exponent"]) + 2:
            raise ValueError(f"may have been rounded by a spreadsheet; {advice}")
        return WrittenAmount(dict.fromkeys(_NOTATIONS, Decimal(cell.replace(",", "."))), ())
    if len(cell) > _LONGEST_AMOUNT:
        raise ValueError(f"is not an amount; {advice}")
    cell = _DASH_FOR_ZERO.sub("0", _NO_CENTS.sub(r"\g<mark>00", cell).lstrip("'+"))
    bracketed = _BRACKETED.fullmatch(cell)
    parts = _AMOUNT.fullmatch(" ".join(bracketed.groups()) if bracketed else cell)
    if parts is None:
        raise ValueError(f"is not an amount; {advice}")
    around, signs = _NEGATIVE.subn(" ", f"{parts['before']} {parts['after']}")
    marks = tuple(around.split())
    readings = {
        mark: Decimal(re.sub(r"\D", "", match["whole"]) + "." + (match["fraction"] or "0"))
        for mark, notation in _NOTATIONS.items()
        if (match := notation.fullmatch(parts["number"]))
    }
    if not readings or not all(map(currencies_for, marks)):
        raise ValueError(f"is not an amount; {advice}, with a currency code if need be")
    return WrittenAmount(readings, marks, bool(signs or bracketed))


def decimal_marks(amounts: Iterable[WrittenAmount]) -> frozenset[str]:
    """The decimal marks that a column's unmistakable values use."""
    return frozenset(mark for each in amounts if len(each.readings) == 1 for mark in each.readings)


def settle_currency(marks: Iterable[str], default: str) -> str:
    """The one currency that fits every sign and code given for an amount."""
    marks = list(marks)
    if not marks:
        return default
    fitting = frozenset.intersection(*map(currencies_for, marks))
    if not fitting:
        raise ValueError(f"is given in both {' and '.join(marks)}; keep one currency")
    if default in fitting:
        return default
    if len(fitting) > 1:
        raise ValueError(f"could be {' or '.join(sorted(fitting))}; add a currency column")
    return min(fitting)


def settle_amount(
    amount: WrittenAmount, currency: str, column_marks: frozenset[str], delimiter: str
) -> Decimal:
    """Without its sign."""
    places = decimal_places(currency)
    values = sorted(set(amount.readings.values()))
    if len(values) == 1:
        value = values[0]
    elif len(column_marks) == 1:
        value = amount.readings[min(column_marks)]
    elif not column_marks and places < 3 and _comma_groups_thousands(amount, delimiter):
        value = amount.readings["."]
    else:
        raise ValueError(
            f"could be {values[1]:.0f} or about {values[0]:.0f}, and the column does not settle"
            f" which; write it with no thousands separator, such as {values[1]:.2f}"
        )
    rounded = Decimal(f"{value:.{places}f}")
    return rounded if abs(value - rounded) < _FLOAT_NOISE else value


def _comma_groups_thousands(amount: WrittenAmount, delimiter: str) -> bool:
    """Where the comma is the decimal mark, cells are separated by semicolons and $ is rare."""
    has_comma = amount.readings["."] > amount.readings[","]
    return has_comma and (delimiter != ";" or bool({"$", "£"} & set(amount.currency_marks)))
