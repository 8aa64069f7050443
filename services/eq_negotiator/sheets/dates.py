"""Dates as spreadsheets and people write them.

Each function raises ValueError with the fault and its fix; the caller says where it is.
"""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal, get_args

from eq_negotiator.sheets import cells

Order = Literal["month-first", "day-first"]
ORDERS: tuple[Order, ...] = get_args(Order)

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_TIME = re.compile(
    r"(?:,? (?:at )?|(?<=\d)t|(?<=\d{4}):)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)?"
    r" ?(?:z|utc|gmt|[a-z]{1,2}[sd]t)? ?(?:[-+]\d\d(?::?\d\d)?)?$"
)
_FILLER = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|\bof\b")
_PART = re.compile(r"[0-9]+|[^\W\d]+")
_SERIAL = re.compile(r"(?P<days>[1-7][0-9]{4})(?:[.,][0-9]+)?")
_SERIAL_ZERO = date(1899, 12, 30)
# What systems write for a date that they do not have.
_NO_DATE = re.compile(r"[-0/. ]*|0?1/0?0/(?:19)?00|9{8}|99/99/9999")
_PLACEHOLDERS = frozenset(
    {date.min, date(1753, 1, 1), date(1800, 1, 1), _SERIAL_ZERO, date(1899, 12, 31)}
    | {date(1900, 1, 1), date(1901, 1, 1), date(2999, 12, 31), date.max}
)
_YEARS_AHEAD = 25
_LONGEST = 60
_NOT_A_DATE = "is not a date; write one such as 2026-03-31"


def readings(cell: str, today: date, *, is_birth: bool = False) -> dict[Order, date]:
    """Its date under each order that makes sense of it. A blank or a placeholder has none."""
    if len(cell) > _LONGEST:
        raise ValueError(_NOT_A_DATE)
    written = _TIME.sub("", cells.text(cell).casefold().removeprefix("'")).removesuffix(".0")
    if _NO_DATE.fullmatch(written):
        return {}
    if serial := _SERIAL.fullmatch(written):
        return dict.fromkeys(ORDERS, _SERIAL_ZERO + timedelta(int(serial["days"])))
    latest = today if is_birth else date(today.year + _YEARS_AHEAD, 12, 31)
    found = {}
    for order, (year, month, day) in _arrangements(_PART.findall(_FILLER.sub("", written))).items():
        with suppress(ValueError):
            found[order] = _date(year, month, day, latest)
    if not found:
        raise ValueError(_NOT_A_DATE)
    return {} if _PLACEHOLDERS.intersection(found.values()) else found


def order_in_heading(heading: str) -> Order | None:
    """As in "DOB (DD/MM/YYYY)"."""
    for order, hint in zip(ORDERS, (r"\bmm?\W?dd?\W?yy", r"\bdd?\W?mm?\W?yy"), strict=True):
        if re.search(hint, heading, re.I):
            return order
    return None


def _arrangements(parts: list[str]) -> dict[Order, tuple[str, str, str]]:
    """The year, month and day under each order."""
    if len(parts) == 1 and len(digits := parts[0]) == 8 and digits.isdigit():
        is_year_first = digits[:2] in ("19", "20") and digits[4:6] <= "12"
        cuts = (4, 6) if is_year_first else (2, 4)
        parts = [digits[: cuts[0]], digits[cuts[0] : cuts[1]], digits[cuts[1] :]]
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdigit():
        return dict.fromkeys(ORDERS, (first, second, third))
    if first.isalpha():
        return dict.fromkeys(ORDERS, (third, first, second))
    if second.isalpha():
        return dict.fromkeys(ORDERS, (third, second, first))
    return {"month-first": (third, first, second), "day-first": (third, second, first)}


def _date(year: str, month: str, day: str, latest: date) -> date:
    if month.isalpha():
        (number,) = (n for n, name in enumerate(_MONTHS, 1) if month[2:] and name.startswith(month))
    else:
        number = int(month)
    if len(year) not in (2, 4) or len(day) > 2 or number > 12:
        raise ValueError(_NOT_A_DATE)
    if len(year) == 4:
        return date(int(year), number, int(day))
    recent = date(2000 + int(year), number, int(day))
    return recent if recent <= latest else recent.replace(year=recent.year - 100)
