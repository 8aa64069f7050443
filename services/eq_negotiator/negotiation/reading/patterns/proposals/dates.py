"""Calendar dates, as days from today. One that could mean two days, or none, has no value."""

import calendar
import re
from datetime import date, timedelta

from eq_negotiator.negotiation.reading.patterns.proposals.patterns import either, phrases
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import (
    Context,
    Kind,
    Quantity,
    Rule,
    always,
    in_days,
)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_HOLIDAYS = {
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "christmas": (12, 25),
    "boxing day": (12, 26),
    "new years eve": (12, 31),
    "new years day": (1, 1),
    "new years": (1, 1),
    "valentines day": (2, 14),
    "st patricks day": (3, 17),
    "tax day": (4, 15),
    "independence day": (7, 4),
    "halloween": (10, 31),
}
# The month, the earliest day that it can fall on, and its weekday.
_MOVING_HOLIDAYS = {
    "memorial day": (5, 25, calendar.MONDAY),
    "labor day": (9, 1, calendar.MONDAY),
    "thanksgiving": (11, 22, calendar.THURSDAY),
}
_AFTER_EASTER = {"good friday": -2, "easter monday": 1, "easter sunday": 0, "easter": 0}
# A date with no year that passed this recently is more likely a slip than next year's.
_JUST_PASSED = timedelta(days=45)

MONTH = either(
    "january|february|march|april|june|july|august|september|october|november|december",
    "jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec",
    "(?:(?<=of )|(?<=by )|(?<=th ))may|may(?! (?:be|work|not|have|need|i|do|help|take)(?!\\S))",
)
WEEKDAY = either("(?:mon|tues|wednes|thurs|fri|satur|sun)day", "mon|tues?|weds?|thur?s?|fri")
_NO_UNIT = r"(?! (?:days?|weeks?|months?|k|grand|dollars|bucks|pounds|quid|percent)(?!\S))"
_DAY = rf"(?P<day>\d\d?)(?:th)?{_NO_UNIT}"
_YEAR = rf"(?: (?:, |of )?(?P<year>20[1-9]\d|19\d\d|next year|this year){_NO_UNIT})?"
_ON_WEEKDAY = rf"(?:(?:this |next )?(?P<weekday>{WEEKDAY}) (?:, )?)?"
_END = r"(?:the )?(?:very )?(?:end|last day) (?:of )?"
_AFTER_ORDINAL = either(
    "time|payment|instalment|half|one|1|thing|place|job|chance|week|month|quarter|message|text",
    "letter|notice|call|offer|party|floor|child|kid|attempt|option|business|working|day|of these",
    "thoughts?|good|real|proper|decent|bit|night|person|i (?:have|heard|knew)",
    rf"(?:(?:due|being|is|on|this|next) ){{0,2}}(?:today|tomorrow|now|{MONTH}|(?<!th ){WEEKDAY})",
    r"(?:due |being |is )?(?:on|in) (?:the )?\d\S*",
)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _until(day: date | None, today: date) -> Quantity:
    return in_days(Kind.DATE, None if day is None else (day - today).days)


def _resolve(month: int, day: int, year: str | None, today: date) -> date | None:
    if year is None:
        days = (_date(today.year + n, month, day) for n in (0, 1))
        return next((each for each in days if each and today - each <= _JUST_PASSED), None)
    if year.isdecimal():
        return _date(int(year) + (2000 if len(year) == 2 else 0), month, day)
    return _date(today.year + (year == "next year"), month, day)


def _months_on(today: date, months: int) -> tuple[int, int]:
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    return year, month + 1


def _on_its_weekday(day: date | None, match: re.Match[str], today: date) -> Quantity:
    if day and match["weekday"] and WEEKDAYS[day.weekday()] != match["weekday"][:3]:
        return Quantity(Kind.DATE)
    return _until(day, today)


def _named_date(match: re.Match[str], context: Context) -> Quantity:
    month = _MONTHS.index(match["month"][:3]) + 1
    day = _resolve(month, int(match["day"]), match["year"], context.today)
    return _on_its_weekday(day, match, context.today)


def _numeric_date(match: re.Match[str], context: Context) -> Quantity:
    """No locale is known, so the order of day and month must show in the numbers."""
    first, second, *year = re.split("[/.-]", match["date"])
    if len(first) == 4 and year:
        day = _date(int(first), int(second), int(year[0]))
    else:
        month, day_of_month = sorted((int(first), int(second)))
        written_year, today = year[0] if year else None, context.today
        day = _resolve(month, day_of_month, written_year, today)
        swapped = _resolve(day_of_month, month, written_year, today)
        if swapped and swapped != day:
            # Only a written year can rule one order out, by putting it in the past.
            day = swapped if year and day and day < today else None
    return _on_its_weekday(day, match, context.today)


def _day_of_month(match: re.Match[str], context: Context) -> Quantity:
    today, day = context.today, int(match["day"])
    ahead = match["which"] == "next" or (match["which"] != "this" and day <= today.day)
    return _on_its_weekday(_date(*_months_on(today, ahead), day), match, today)


def _end_of_month(match: re.Match[str], context: Context) -> Quantity:
    today, named = context.today, match.groupdict()
    if named.get("quarter"):
        ahead = (3 * int(named["quarter"]) - today.month) % 12
    elif named.get("month"):
        ahead = (_MONTHS.index(named["month"][:3]) + 1 - today.month) % 12
    elif named.get("unit") == "quarter":
        ahead = -today.month % 3 + 3 * (named["which"] == "next")
    elif named.get("unit") == "year":
        ahead = 12 - today.month + 12 * (named["which"] == "next")
    else:
        ahead = named["which"] == "next"
    year, month = _months_on(today, ahead)
    if named.get("year") and (first := _resolve(month, 1, named["year"], today)):
        year = first.year
    return _until(_date(year, month, calendar.monthrange(year, month)[1]), today)


def _start_of_month(match: re.Match[str], context: Context) -> Quantity:
    today = context.today
    if match["month"]:
        return _until(_resolve(_MONTHS.index(match["month"][:3]) + 1, 1, None, today), today)
    return _until(_date(*_months_on(today, 1), 1), today)


def _nth_day(match: re.Match[str], context: Context) -> Quantity:
    """The first Friday, or the last business day, of a month."""
    today, named = context.today, match["weekday"]
    if match["month"]:
        ahead = (_MONTHS.index(match["month"][:3]) + 1 - today.month) % 12
    else:
        ahead = match["which"] == "next"
    year, month = _months_on(today, ahead)
    weekdays = [WEEKDAYS.index(named[:3])] if named else range(calendar.SATURDAY)
    days = (_date(year, month, day) for day in range(1, 32))
    fitting = [day for day in days if day and day.weekday() in weekdays]
    return _until(fitting[-1 if match["nth"] == "last" else int(match["nth"][0]) - 1], today)


def _weekday(match: re.Match[str], context: Context) -> Quantity:
    named = match["weekday"][:3]
    in_this_week = WEEKDAYS.index(named) - context.today.weekday()
    coming = in_this_week % 7 or 7
    if "after next" in match[0] or match[0].endswith("day week"):
        return in_days(Kind.DATE, coming + 7)
    if "next week" in match[0]:
        return in_days(Kind.DATE, in_this_week + 7)
    # Early in a week, people disagree on which Friday "next Friday" is.
    return in_days(Kind.DATE, None if "next" in match[0] and in_this_week > 0 else coming)


def _end_of_week(match: re.Match[str], context: Context) -> Quantity:
    to_friday = calendar.FRIDAY - context.today.weekday()
    return in_days(Kind.DATE, to_friday + 7 * (match["which"] == "next"))


def _easter(year: int) -> date:
    """The anonymous Gregorian computus."""
    cycle, (century, rest) = year % 19, divmod(year, 100)
    drift = century - century // 4 - (8 * century + 13) // 25
    moon = (19 * cycle + drift + 15) % 30
    sunday = (32 + 2 * (century % 4) + 2 * (rest // 4) - moon - rest % 4) % 7
    late = (cycle + 11 * moon + 22 * sunday) // 451
    return date(year, 3, 22) + timedelta(days=moon + sunday - 7 * late)


def _holiday_in(year: int, name: str) -> date:
    if name in _HOLIDAYS:
        return date(year, *_HOLIDAYS[name])
    if name in _MOVING_HOLIDAYS:
        month, day, weekday = _MOVING_HOLIDAYS[name]
        return date(year, month, day + (weekday - calendar.weekday(year, month, day)) % 7)
    return _easter(year) + timedelta(days=_AFTER_EASTER[name])


def _holiday(match: re.Match[str], context: Context) -> Quantity:
    today = context.today
    days = (_holiday_in(today.year + n, match[0]) for n in (0, 1))
    return _until(next(day for day in days if day >= today), today)


DATE_RULES: list[Rule] = [
    (
        phrases(
            rf"{_ON_WEEKDAY}(?:early |mid |late |(?:the )?middle of )?(?P<month>{MONTH}) (?:, )?"
            rf"(?:say |on |by |about |around )?the (?=\d\d?th){_DAY}(?! of){_YEAR}"
        ),
        _named_date,
    ),
    (phrases(rf"{_ON_WEEKDAY}(?P<month>{MONTH}) (?:the )?{_DAY}{_YEAR}"), _named_date),
    (
        phrases(rf"{_ON_WEEKDAY}(?:the )?{_DAY} (?:(?:day )?of )?(?P<month>{MONTH}){_YEAR}"),
        _named_date,
    ),
    (
        phrases(
            rf"{_ON_WEEKDAY}(?:the )?(?!24/7|50/50)"
            rf"(?P<date>\d+/\d+|\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}){_NO_UNIT}"
        ),
        _numeric_date,
    ),
    (
        phrases(
            rf"{_ON_WEEKDAY}(?:the |(?<=by )|(?<=on )|(?<=day )|(?<=until )|(?<=pay )|^(?=\S+$)"
            r"|(?=\S+ of (?:this|next|the) month))(?P<day>\d\d?)th"
            rf"(?: (?:of )?(?P<which>this|next|the) month|(?! {_AFTER_ORDINAL}(?!\S)))"
        ),
        _day_of_month,
    ),
    (
        phrases(
            rf"(?:the )?(?P<nth>[1-4]th|last) (?:(?P<weekday>{WEEKDAY})|(?:business|working) day)"
            rf" (?:of|in) (?:(?P<month>{MONTH})|(?P<which>this|next|the) month)"
        ),
        _nth_day,
    ),
    (phrases(rf"{_END}q (?P<quarter>[1-4])"), _end_of_month),
    (phrases(rf"{_END}(?P<month>{MONTH}){_YEAR}"), _end_of_month),
    (phrases(rf"(?P<month>{MONTH}) (?:months? )?end"), _end_of_month),
    (
        phrases(rf"{_END}(?:the )?(?:(?P<which>this|next) )?(?P<unit>month|quarter|year)"),
        _end_of_month,
    ),
    (phrases(r"(?:(?P<which>this|next) )?(?P<unit>month|quarter|year)s? end"), _end_of_month),
    (phrases(r"(?P<which>the|this|next) (?P<unit>month|year) (?:is out|ends)"), _end_of_month),
    (
        phrases(rf"(?:the time |(?<=before )|(?<=until ))(?P<month>{MONTH}) (?:is out|ends)"),
        _end_of_month,
    ),
    (phrases(r"within (?P<which>the|this) (?P<unit>month)"), _end_of_month),
    (phrases(rf"{_END}(?:the )?(?:(?P<which>this|next) )?week"), _end_of_week),
    (
        phrases(rf"(?:the )?(?:start|beginning) of (?:next month|(?P<month>{MONTH}))"),
        _start_of_month,
    ),
    (
        phrases(
            r"(?:next week (?:on )?|this coming |this |next |coming |the )?"
            rf"(?P<weekday>{WEEKDAY})(?: (?:of )?(?:next|this) week| after next| week| next)?"
        ),
        _weekday,
    ),
    (phrases(*_HOLIDAYS, *_MOVING_HOLIDAYS, *_AFTER_EASTER), _holiday),
    (phrases(f"yesterday|last (?:{WEEKDAY}|{MONTH})"), always(Kind.DATE)),
    (phrases("tomorrow"), always(Kind.DATE, 1)),
    (phrases("(?:the )?day after tomorrow"), always(Kind.DATE, 2)),
    (
        phrases(
            "(?:right )?now|today|immediately|(?:right|straight) away|this (?:afternoon|evening)",
            "(?:the )?end of (?:the )?day|up ?front",
        ),
        always(Kind.NOW, 0),
    ),
    (
        phrases(
            rf"(?:the )?\d\d?th (?:or|to|-) (?:the )?\d\d?th(?: (?:of )?{MONTH})?",
            rf"{MONTH} \d\d?(?:th)? (?:or|to|-) \d\d?(?:th)?{_NO_UNIT}",
            rf"(?:early|mid|late|(?:the )?middle of|(?:the )?(?:\dth|last) week (?:of|in)) {MONTH}",
            rf"(?!may|mar ){MONTH}|(?:(?<=in )|(?<=by )|(?<=until )|(?<=about ))may",
        ),
        always(Kind.DATE),
    ),
]
