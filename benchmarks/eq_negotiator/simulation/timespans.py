"""The ways in which people write a number of days. Every one is exact, a month being 30 days."""

from datetime import date, timedelta

from babel.dates import format_date

from eq_negotiator.domain.number_words import TENS, UNDER_TWENTY

_IDIOMS = {
    7: ("a week",),
    14: ("a fortnight",),
    30: ("a month",),
    45: ("a month and a half",),
    75: ("two and a half months", "2.5 months"),
    105: ("three and a half months", "3.5 months"),
    135: ("four and a half months",),
}
# Further off than this, a date with no year could be taken for the one just past.
_YEARLESS_DAYS = 270
_LONGEST_IN_WEEKS = 26
_LONGEST_IN_WORDS = 199


def durations(days: int) -> list[str]:
    """Such as "42 days" and "six weeks". The plainest comes first."""
    forms = [*_counted(days, "day"), *_IDIOMS.get(days, ())]
    if days % 7 == 0 and days // 7 <= _LONGEST_IN_WEEKS:
        forms += _counted(days // 7, "week")
    if days % 30 == 0:
        forms += _counted(days // 30, "month")
    return forms


def calendar_dates(days: int, today: date) -> list[str]:
    """Such as "April 16" and "the 16th of April". The month is always a word."""
    due = today + timedelta(days=days)
    nth = f"d'{_ordinal_suffix(due.day)}'"
    patterns = ["MMMM d, y", "d MMMM y"]
    if days <= _YEARLESS_DAYS:
        patterns += ["MMMM d", "MMM d", "d MMMM", "EEEE, MMMM d"]
        patterns += [f"MMMM {nth}", f"{nth} MMM", f"'the' {nth} 'of' MMMM"]
    return [format_date(due, pattern, locale="en_US") for pattern in patterns]


def _counted(count: int, unit: str) -> list[str]:
    unit += "" if count == 1 else "s"
    numbers = [str(count), _in_words(count)] if count <= _LONGEST_IN_WORDS else [str(count)]
    return [f"{number} {unit}" for number in numbers]


def _in_words(number: int) -> str:
    if number >= 100:
        return "a hundred" + (f" and {_in_words(number - 100)}" if number > 100 else "")
    if number < len(UNDER_TWENTY):
        return UNDER_TWENTY[number]
    tens, ones = divmod(number, 10)
    return TENS[tens - 2] + (f"-{UNDER_TWENTY[ones]}" if ones else "")


def _ordinal_suffix(day: int) -> str:
    return "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
