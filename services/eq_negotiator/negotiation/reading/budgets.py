"""Adds up what a debtor says comes in and goes out. The model says only which is which."""

import re
from collections.abc import Iterator
from decimal import Decimal

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.labels import QuantityRole
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.quantities import as_amount
from eq_negotiator.domain.understanding import Understanding

# How many times a year. The first that fits wins, since "twice a month" holds "a month".
_RATES = [
    (re.compile(rf"(?<![a-z])(?:{words})\b", re.I), times)
    for words, times in (
        (r"fortnight(?:ly)?|bi-? ?weekly|(?:2|two) ?(?:weeks|wks)|every other \w+", 26),
        (r"(?:4|four)[ -]?(?:weeks|wks|weekly)", 13),
        (r"(?:twice|2x) (?:a |per )?mo(?:nth)?|semi-? ?monthly", 24),
        (r"w(?:ee)?k(?:ly)?|p/?w", 52),
        (r"mo(?:nth(?:ly)?)?|mth|pcm", 12),
        (r"quarter(?:ly)?", 4),
        (r"y(?:ea)?r(?:ly)?|annual(?:ly)?", 1),
    )
]
# What these come to in a month depends on how much they work.
_OPEN_RATE = re.compile(r"(?:\b(?:an?|per) |/)(?:h(?:ou)?r|day|shift)\b|\b(?:hourly|daily)\b", re.I)
_NOTHING = re.compile(r"\W*(?:0[0.]*|zero|nothing|none)\W*", re.I)
_CLAUSE_END = re.compile(r"[,;.\n](?!\d)|\b(?:and|plus|but)\b", re.I)
_ROLES = QuantityRole.INCOME, QuantityRole.OUTGOING, QuantityRole.SPARE
_REACH = 40


def budget_in(text: str, heard: Understanding, balance: Money) -> Budget | None:
    """By the month. None if the message gives no such amount."""
    found = list(_monthly_amounts(text, heard, balance))

    def total(role: QuantityRole) -> Decimal | None:
        """None unless every part is known, so that we ask again and do not guess."""
        parts = [amount for each, amount in found if each is role]
        return sum(filter(None, parts), Decimal(0)) if parts and None not in parts else None

    return Budget(*map(total, _ROLES)) if found else None


def volunteered_budget(
    text: str, heard: Understanding, balance: Money, *, is_paid_monthly: bool
) -> Budget | None:
    """Only a month's spare sum, since "40 left to last the week" is no weekly surplus."""
    rates = {times for rate, times in _RATES if rate.search(text)}
    is_monthly = rates == {12} or (is_paid_monthly and not rates)
    budget = budget_in(text, heard, balance) if is_monthly else None
    return Budget(spare=budget.spare) if budget and budget.spare is not None else None


def _monthly_amounts(
    text: str, heard: Understanding, balance: Money
) -> Iterator[tuple[QuantityRole, Decimal | None]]:
    found, end = [], 0
    for mention in heard.mentions:
        words = mention.words
        amount = Decimal(0) if _NOTHING.fullmatch(words) else as_amount(words, balance)
        if mention.role in _ROLES and amount is not None:
            start, end = _place_of(words, text, end)
            found.append((mention.role, amount, start))
    starts = [start for *_, start in found]
    for (role, amount, start), stop in zip(found, [*starts[1:], len(text)], strict=False):
        after = _CLAUSE_END.split(text[start : min(stop, start + _REACH)])[0]
        before = _CLAUSE_END.split(text[max(start - _REACH, 0) : start])[-1]
        # A rate that follows another amount is that amount's.
        before = "" if re.search(r"\d\d", before) else before
        times = _times_a_year(after) or _times_a_year(before) or 12
        yield role, None if _OPEN_RATE.search(after) else Decimal(round(amount * times / 12))


def _place_of(words: str, text: str, start: int) -> tuple[int, int]:
    """The model's copy of the words has lost its currency sign, its case and any odd letters."""
    digits = re.search(r"\d(?:[\d,.]*\d)?", words)
    whole = rf"(?<!\d)(?<!\d[,.]){re.escape(digits[0] if digits else words)}(?![,.]?\d)"
    match = re.compile(whole, re.I).search(text, start)
    return match.span() if match else (start, start)


def _times_a_year(words: str) -> int | None:
    return next((times for rate, times in _RATES if rate.search(words)), None)
