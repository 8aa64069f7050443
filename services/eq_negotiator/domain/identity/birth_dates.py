"""Reads one, two or three neighbouring numbers and months as a date of birth."""

import re
from contextlib import suppress
from datetime import date
from itertools import pairwise

from eq_negotiator.domain.identity.tokens import Claim, Message, Token
from eq_negotiator.domain.quantities.spelling import MONTHS

_YOUNGEST, _OLDEST = 13, 112
_CUE = re.compile(r"\b(?:born|birth\w*|b-?day|d\W?o\W?b)(?:\W|i?s|was|in|on|year|date)*$")
_GAP = re.compile(r"(?:[\s/\\.,:;_|*~'‘’`-]|of|the|day|in|year)*")
_LONGEST_GAP = 20
_YEAR = re.compile(r"(?:19|20)\d\d")
_NOT_A_DAY = re.compile(
    r"(?:24/7|[1-3]/[2-4]|\w+ may (?:be|not|have|need|work|take|help)|(?:(?<=\bi )|(?<=you ))may)\b"
)

# The year, the month and the day, as they were typed.
_Order = tuple[str, str, str]


def birth_dates(message: Message, today: date) -> list[Claim]:
    """The likeliest first, so that "flat 5 4/12/85" is not read as 5 4/12."""
    fields = [token for token in message.tokens if token.text.isdecimal() or token.text in MONTHS]
    ranked: list[tuple[tuple[int, ...], Claim]] = []
    for at in range(len(fields)):
        for count in range(1, min(3, len(fields) - at) + 1):
            parts = fields[at : at + count]
            gaps = [message.plain[left.end : right.start] for left, right in pairwise(parts)]
            if not all(len(gap) <= _LONGEST_GAP and _GAP.fullmatch(gap) for gap in gaps):
                break
            orders = _orders([part.text for part in parts], gaps)
            if count == 3 and parts[2].is_ordinal:
                orders = [order for order in orders if len(order[0]) == 4]
            if claim := _claim(message, parts, gaps, orders, today):
                tight_gaps = sum(gap in ("", "/", "\\", "-", ".") for gap in gaps)
                has_long_year = any(_YEAR.fullmatch(part.text) for part in parts)
                rank = (count, tight_gaps, claim.readings != set(), has_long_year, at)
                ranked.append((rank, claim))
    return [claim for _, claim in sorted(ranked, key=lambda pair: pair[0], reverse=True)]


def _claim(
    message: Message, parts: list[Token], gaps: list[str], orders: list[_Order], today: date
) -> Claim | None:
    start, end, texts = parts[0].start, parts[-1].end, [part.text for part in parts]
    is_partial = _is_partial(message, parts, gaps)
    ages = {} if is_partial else {born: _age(born, today) for born in _dates(orders)}
    # In 2026, "3/15/26" is far more often a payment's date than a centenarian's birth.
    if any(abs(age) <= 1 for age in ages.values()) and not message.follows(_CUE, start):
        return Claim(start, end, set() if _OLDEST >= max(ages.values()) >= _YOUNGEST else None)
    if readings := {born.isoformat() for born, age in ages.items() if _YOUNGEST <= age <= _OLDEST}:
        return Claim(start, end, readings)
    # A date that is too recent is still claimed, or its day and month would be a partial answer.
    years = [int(text) for text in texts if _YEAR.fullmatch(text)]
    is_recent = any(age < _YOUNGEST for age in ages.values()) or (
        max(years, default=0) > today.year - _YOUNGEST
    )
    if is_partial or _is_attempt(texts, gaps, orders) or (is_recent and ages):
        return Claim(start, end, None if is_recent else set())
    return None


def _orders(texts: list[str], gaps: list[str]) -> list[_Order]:
    """Each way to take the parts as a whole date, whether or not there is such a day."""
    if len(texts) == 3:
        first, second, third = texts
        is_short_year = first.isdecimal() and len(first) == 2 and first > "31" and " " not in gaps
        if _YEAR.fullmatch(first) or (is_short_year and len(third) <= 2):
            return [(first, third, second) if third in MONTHS else (first, second, third)]
        if second in MONTHS and third.isdecimal():
            return [(third, second, first)]
        return [(third, first, second), (third, second, first)] if third.isdecimal() else []
    if len(texts) == 2 and texts[0] in MONTHS:
        rest = texts[1] if texts[1].isdecimal() and not _YEAR.fullmatch(texts[1]) else ""
        return [(rest[cut:], texts[0], rest[:cut]) for cut in (1, 2) if len(rest) > 3]
    digits = "".join(texts)
    # With one separator left out, "0412 1985" is a date but "12 1500" is not.
    is_loose = gaps not in ([], ["/"]) and len(digits) != 8 and digits[0] != "0"
    if not digits.isdecimal() or not 6 - len(gaps) <= len(digits) <= 8 or is_loose:
        return []
    orders = [(digits[:4], digits[4:6], digits[6:])] if len(digits) == 8 and not gaps else []
    for cut, year_at in ((1, 2), (1, 3), (2, 3), (2, 4)):
        if not gaps or len(texts[0]) in (cut, year_at):
            first, second, year = digits[:cut], digits[cut:year_at], digits[year_at:]
            orders += [(year, first, second), (year, second, first)]
    return orders


def _dates(orders: list[_Order]) -> list[date]:
    dates = []
    for typed_year, month, day in orders:
        number = str(MONTHS.index(month) + 1) if month in MONTHS else month
        for year in (typed_year, f"19{typed_year}", f"20{typed_year}"):
            if _YEAR.fullmatch(year) and len(number) <= 2 and len(day) <= 2:
                with suppress(ValueError):
                    dates.append(date(int(year), int(number), int(day)))
    return dates


def _age(born: date, today: date) -> int:
    return today.year - born.year - ((today.month, today.day) < (born.month, born.day))


def _is_attempt(texts: list[str], gaps: list[str], orders: list[_Order]) -> bool:
    """Laid out as nothing but a date is, though there may be no such day."""
    is_marked = gaps == ["/", "/"] or (len(texts) == 3 and any(text in MONTHS for text in texts))
    return any(
        (len(month) <= 2 or month in MONTHS)
        and len(day) <= 2
        and (len(texts) == 3 or len(month + day) == 4)
        and (bool(_YEAR.fullmatch(year)) or (is_marked and 2 <= len(year) <= 5))
        for year, month, day in orders
    )


def _is_partial(message: Message, parts: list[Token], gaps: list[str]) -> bool:
    start, texts = parts[0].start, [part.text for part in parts]
    numbers = sorted(int(text) for text in texts if re.fullmatch(r"\d\d?|(?:19|20)\d\d", text))
    if len(parts) == 3 or not numbers or not numbers[0]:
        return False
    is_cued = message.follows(_CUE, start)
    if len(parts) == 1:
        return is_cued and numbers[0] > 31
    if not is_cued and _NOT_A_DAY.match(message.plain, start, parts[1].end + 10):
        return False
    if len(numbers) == 1:
        # In "50 March", fifty is no day.
        return texts[0] in MONTHS or (texts[1] in MONTHS and not 31 < numbers[0] < 100)
    is_whole = len(message.tokens) == 2 and gaps != ["."]
    return numbers[0] <= 12 and (is_cued or is_whole or gaps == ["/"] or 1900 < numbers[1] < 2000)
