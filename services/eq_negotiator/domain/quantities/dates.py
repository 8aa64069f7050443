"""The value of words that give a date, a stretch of the calendar or a payday."""

import calendar
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta

import holidays

from eq_negotiator.domain.paydays import LAST, WEEKDAYS, Payday, day_of_month
from eq_negotiator.domain.quantities import grammar
from eq_negotiator.domain.quantities.amounts import as_length
from eq_negotiator.domain.quantities.grammar import parts_of, plain_form
from eq_negotiator.domain.quantities.spelling import MONTHS

_Parts = dict[str, str]
_Period = tuple[date, date]

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_NEAR, _FAR = timedelta(days=35), timedelta(days=120)
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_DAY_OF_PART = {"start": 1, "middle": 15, "end": 31}
_FIXED_HOLIDAYS = {
    **{"christmas": (12, 25), "christmas eve": (12, 24), "boxing": (12, 26), "tax": (4, 15)},
    **{
        "new years": (1, 1),
        "new years eve": (12, 31),
        "valentines": (2, 14),
        "halloween": (10, 31),
    },
}


def as_date(words: str, today: date) -> date | None:
    """The next such date, today or later. None if the words are vague or have two readings."""
    plain = plain_form(words)
    # The calendar refuses February 30, and a million years from now.
    with suppress(ValueError, OverflowError):
        for form, resolve in _DATE_FORMS:
            if (parts := parts_of(form, plain)) is not None:
                day = resolve(parts, today)
                return day if day and day >= today and _falls_on(day, parts) else None
        return _after(plain, today)
    return None


def as_period(words: str, today: date) -> _Period | None:
    """The first and last day of what is left of a stretch, such as "next month" or "early May"."""
    plain = plain_form(words)
    if parts := parts_of(grammar.AFTER_NEXT, plain):
        first, last = _stretch({**parts, "which": "next"}, _stretch(parts, today)[1] + _DAY)
    elif (parts := parts_of(grammar.PART_OF, plain)) and parts["part"] not in _DAY_OF_PART:
        first, last = _part_of(parts["part"], *_stretch(parts, today))
    elif parts := parts_of(grammar.STRETCH, plain.replace("the next", "next")):
        first, last = _stretch(parts, today)
    else:
        return None
    return (max(first, today), last) if last >= today else None


def as_payday(words: str) -> Payday | None:
    plain = plain_form(words).removeprefix("the ")
    if parts := parts_of(grammar.WEEKDAY, plain):
        return Payday(weekday=WEEKDAYS.index(parts["weekday"]))
    if parts := parts_of(grammar.NTH_DAY, plain):
        nth = LAST if parts["nth"] == "last" else int(parts["nth"][0])
        if parts["weekday"]:
            return Payday(weekday=WEEKDAYS.index(parts["weekday"]), week=nth)
        return Payday(day=31 if nth == LAST else nth)
    if parts := parts_of(grammar.DAY_OF_MONTH, plain + "th" * plain.isdecimal()):
        return Payday(day=int(parts["day"]))
    if parts := parts_of(grammar.PART_OF, plain) or parts_of(grammar.STRETCH_END, plain):
        if (parts["part"], parts["unit"]) == ("end", "week"):
            return Payday(weekday=calendar.FRIDAY)
        plain = parts["part"] if parts["unit"] == "month" else ""
    day = 31 if plain == "last" else _DAY_OF_PART.get(plain)
    return Payday(day=day) if day else None


def _falls_on(day: date, parts: _Parts) -> bool:
    """A weekday beside a date must agree with it."""
    return "length" in parts or parts.get("weekday", "") in ("", WEEKDAYS[day.weekday()])


def _after(length: str, origin: date) -> date | None:
    if parts := parts_of(r"(?P<count>\d{1,3}) (?:more )?business days?", length):
        days = [origin + n * _DAY for n in range(1, 2 * int(parts["count"]) + 3)]
        return [origin, *filter(_is_business_day, days)][int(parts["count"])]
    return origin + found.days * _DAY if (found := as_length(length)) else None


def _is_business_day(day: date) -> bool:
    return day.weekday() < calendar.SATURDAY


def _stretch(parts: _Parts, today: date) -> _Period:
    """The whole of the month, week or year that is named, which may have begun already."""
    unit, ahead = parts.get("unit") or "month", _is_next(parts)
    if parts.get("month") or unit == "new year":
        month = MONTHS.index(parts["month"] or "january") + 1
        first = date(_year(parts, today) or today.year + (month < today.month), month, 1)
    elif unit in _MONTHS_IN:
        months = _MONTHS_IN[unit]
        first = day_of_month(today, months * ahead - (today.month - 1) % months, 1)
        return first, day_of_month(first, months, 1) - _DAY
    elif unit == "day":
        return today + ahead * _DAY, today + ahead * _DAY
    else:
        monday = today - today.weekday() * _DAY + ahead * _WEEK
        return monday + 5 * _DAY * (unit == "weekend"), monday + 6 * _DAY
    return first, day_of_month(first, 1, 1) - _DAY


def _is_next(parts: _Parts) -> bool:
    return parts.get("which", "").endswith(("next", "following", "coming"))


def _year(parts: _Parts, today: date) -> int | None:
    year = parts.get("year", "")
    if year.isdecimal():
        return int(year) + 2000 * (len(year) == 2)
    return today.year + (year == "next year") if year else None


def _part_of(part: str, first: date, last: date) -> _Period:
    third = (last - first).days // 3 * _DAY
    if part.startswith("late"):
        return first if part == "later" else last - third, last
    if part == "early":
        return first, first + third
    start = last - 6 * _DAY if part == "last week" else first + (int(part[0]) - 1) * _WEEK
    return start, start + 6 * _DAY


def _soonest(parts: _Parts, today: date, pick: Callable[[date, date], date | None]) -> date | None:
    """What `pick` takes from the stretch that is named, or from a later one if that has passed."""
    first, last = _stretch(parts, today)
    is_pinned = _is_next(parts) or parts.get("which") == "this" or parts.get("year")
    # Four tries reach a leap year.
    for _ in range(1 if is_pinned else 4):
        if (day := pick(first, last)) and day >= today:
            return day
        first, last = _stretch(parts, last + _DAY)
    return None


def _day_of_month(parts: _Parts, today: date) -> date | None:
    day, parts = int(parts["day"]), {**parts, "which": parts.get("bare") or parts.get("which", "")}
    return _soonest(
        parts, today, lambda _, last: last.replace(day=day) if day <= last.day else None
    )


def _numeric_date(parts: _Parts, today: date) -> date | None:
    """No locale is known, so the numbers must show the order, or only one reading be near."""
    first, second, year = [*parts["digits"].replace(" ", "").split("/"), ""][:3]
    if len(first) == 4:
        return date(int(first), int(second), int(year))
    readings = {
        _day_of_month({"month": MONTHS[int(month) - 1], "day": day, "year": year}, today)
        for month, day in ((first, second), (second, first))
        if 1 <= int(month) <= 12
    }
    possible = sorted(day for day in readings if day and _falls_on(day, parts))
    if len(possible) == 2 and possible[0] - today <= _NEAR and possible[1] - today >= _FAR:
        return possible[0]
    return possible[0] if len(possible) == 1 else None


def _nth_day(parts: _Parts, today: date) -> date | None:
    def pick(first: date, last: date) -> date:
        days = (first + n * _DAY for n in range(last.day))
        fitting = [
            day
            for day in days
            if _falls_on(day, parts) and (_is_business_day(day) or not parts["business"])
        ]
        return fitting[-1 if parts["nth"] == "last" else int(parts["nth"][0]) - 1]

    # "Last Friday" alone may be the one just gone.
    is_past = parts["nth"] == "last" and parts["weekday"] and not parts["of"]
    return None if is_past else _soonest(parts, today, pick)


def _point_in_stretch(parts: _Parts, today: date) -> date | None:
    def pick(first: date, last: date) -> date:
        if parts["unit"] == "week" and today <= last - 2 * _DAY:
            last -= 2 * _DAY
        if parts["part"] != "middle":
            return first if parts["part"] == "start" else last
        is_month = (first.month, first.day) == (last.month, 1) and last.day > 27
        return first.replace(day=15) if is_month else first + (last - first) // 2

    return _soonest(parts, today, pick) if parts["part"] in _DAY_OF_PART else None


def _weekday(parts: _Parts, today: date) -> date | None:
    in_this_week = WEEKDAYS.index(parts["weekday"]) - today.weekday()
    if week := parts["before"] or parts["after"]:
        return today + in_this_week * _DAY + (week == "next") * _WEEK
    if parts["which"] == "next":
        # Early in a week, people disagree on which Friday "next Friday" is.
        return None if in_this_week > 0 else today + in_this_week * _DAY + _WEEK
    weeks = {"": 0, "fortnight": 2}.get(parts["later"], 1)
    return today + in_this_week % 7 * _DAY + weeks * _WEEK


def _length_from(parts: _Parts, today: date) -> date | None:
    origin = as_date(parts["origin"], today)
    return origin and _after(parts["length"], origin)


def _holiday(parts: _Parts, today: date) -> date:
    name, years = parts["name"], (today.year, today.year + 1)
    days: Iterable[date]
    if name in _FIXED_HOLIDAYS:
        days = (date(year, *_FIXED_HOLIDAYS[name]) for year in years)
    elif name == "easter":
        fridays = holidays.country_holidays("GB", years=years, language="en_US")
        days = (day + 2 * _DAY for day in fridays.get_named("Good Friday"))
    else:
        days = holidays.country_holidays("US", years=years, language="en_US").get_named(name)
    return min(day for day in days if day >= today)


_DATE_FORMS: list[tuple[str, Callable[[_Parts, date], date | None]]] = [
    (grammar.TODAY, lambda _, today: today),
    (grammar.TOMORROW, lambda parts, today: today + (2 if parts["after"] else 1) * _DAY),
    (grammar.WEEKDAY, _weekday),
    (grammar.DAY_OF_MONTH, _day_of_month),
    (grammar.MONTH_THEN_DAY, _day_of_month),
    (grammar.DAY_THEN_MONTH, _day_of_month),
    (grammar.MONTH_THEN_NTH, _day_of_month),
    (grammar.NUMERIC_DATE, _numeric_date),
    (grammar.NTH_DAY, _nth_day),
    (grammar.PART_OF, _point_in_stretch),
    (grammar.STRETCH_END, _point_in_stretch),
    (grammar.LENGTH_FROM, _length_from),
    (grammar.HOLIDAY, _holiday),
]
