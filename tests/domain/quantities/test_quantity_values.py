from datetime import date
from decimal import Decimal

import pytest

from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import LAST, Payday
from eq_negotiator.domain.quantities import (
    Length,
    Unit,
    as_amount,
    as_date,
    as_length,
    as_payday,
    as_period,
    as_whole_number,
)

WEDNESDAY = date(2027, 2, 10)


def cases(table: str) -> list[tuple[str, str]]:
    """Each case is `words = value`, and "-" stands for no value."""
    pairs = (case.partition(" = ") for case in table.split("|"))
    return [(words.strip(), value.strip()) for words, _, value in pairs]


AMOUNTS = """$1,200.50 = 1200.50 | 1.2k = 1200 | a grand = 1000 | one fifty = 150 | 50$ = 50
    | seventy five dollars = 75 | a hundred and ten = 110 | twelve hundred = 1200 | USD 40 = 40
    | two thousand five hundred = 2500 | a grand and a half = 1500 | half a grand = 500
    | a couple hundred = 200 | thirty seven fifty = 37.50 | 1.250,50 = 1250.50 | 1.250 = 1250
    | 12,50 = 12.50 | 2 000 = 2000 | 5 dollars and 20 cents = 5.20 | 50 cents = 0.50 | 50 wk = 50
    | half = 500 | a third = 333.33 | two thirds = 666.67 | 1/3 = 333.33 | ¾ = 750 | 60% = 600
    | 40 cents on the dollar = 400 | £40 = - | 40 quid = - | 40 CAD = - | ₩40 = - | 0 = -
    | 30 days = - | 6 month = - | 3/15 = - | the 15th = - | a few hundred = - | friday = -"""


@pytest.mark.parametrize(("words", "value"), cases(AMOUNTS))
def test_amounts_of_a_thousand_dollar_balance(words: str, value: str) -> None:
    expected = None if value == "-" else Decimal(value)
    assert as_amount(words, Money(Decimal(1000), "USD")) == expected


@pytest.mark.parametrize(
    ("words", "value"),
    cases("""£40 = GBP 40 | tenner = GBP 10 | 50p = GBP 0.50 | 40p in the pound = GBP 400
    | $40 = CAD 40 | $40 = MXN 40 | 40€ = EUR 40 | Rs 500 = INR 500 | a third = JPY 333
    | 1.250 = KWD 1.25"""),
)
def test_amounts_in_other_currencies(words: str, value: str) -> None:
    currency, amount = value.split()
    assert as_amount(words, Money(Decimal(1000), currency)) == Decimal(amount)


@pytest.mark.parametrize(
    ("words", "value"),
    cases(f"""4 = 4 | four = 4 | 2nd = 2 | #2 = 2 | a couple = 2 | the twenty-first = 21
    | a dozen = 12 | last = {LAST} | latter = {LAST} | 2.5 = - | $4 = - | 4 weeks = -
    | a few = -"""),
)
def test_whole_numbers(words: str, value: str) -> None:
    assert as_whole_number(words) == (None if value == "-" else int(value))


@pytest.mark.parametrize(
    ("words", "value"),
    cases("""30 days = 30 day 30 | 30d = 30 day 30 | net 60 = 60 day 60 | a fortnight = 2 week 14
    | two and a half weeks = 2.5 week 18 | a month and a half = 1.5 month 45 | 48 hrs = 2 day 2
    | another week = 1 week 7 | a couple of months = 2 month 60 | 10 more days = 10 day 10
    | 10 business days = 14 day 14 | a year = 1 year 365 | half a year = 0.5 year 183"""),
)
def test_lengths(words: str, value: str) -> None:
    count, unit, days = value.split()
    assert as_length(words) == Length(Decimal(count), Unit(unit))
    assert Length(Decimal(count), Unit(unit)).days == int(days)


@pytest.mark.parametrize("words", ["30", "march 3", "next week", "a few weeks", "0 days", "weeks"])
def test_what_is_no_length(words: str) -> None:
    assert as_length(words) is None


DATES = """now = 02-10 | tonight = 02-10 | an hour = 02-10 | tmrw = 02-11 | wednesday = 02-10
    | the day after tomorrow = 02-12 | friday = 02-12 | next monday = 02-15 | next friday = -
    | friday next week = 02-19 | a week from friday = 02-19 | 2 weeks from today = 02-24
    | 30 days = 03-12 | 3 business days = 02-15 | the 10th = 02-10 | the 9th = 03-09
    | the 30th = 03-30 | 15th of next month = 03-15 | next month on the 15th = 03-15
    | monday the 15th = 02-15 | friday the 15th = - | March 3 = 03-03 | jan 5 = 2028-01-05
    | 3rd of March 2028 = 2028-03-03 | feb 29 = 2028-02-29 | feb 30 = - | march 3 2020 = -
    | 4/24 = 04-24 | 24/4 = 04-24 | 4/4 = 04-04 | 03/04 = - | 03/04/27 = - | 1/6/27 = 06-01
    | thursday 03/04 = 03-04 | 2027-03-15 = 03-15 | 2027-13-15 = - | end of the month = 02-28
    | month end = 02-28 | end of next month = 03-31 | end of the week = 02-12 | eoy = 12-31
    | mid april = 04-15 | start of the month = 03-01 | third wednesday = 02-17
    | first monday = 03-01 | last friday of the month = 02-26 | last friday = -
    | last working day = 02-26 | christmas = 12-25 | thanksgiving = 11-25 | easter = 03-28
    | labor day = 09-06 | 30 = - | a few weeks = - | next month = - | March = - | early may = -
    | 15 of this month = 02-15 | friday fortnight = 02-26 | 999999999 years = -"""


def day(written: str) -> date:
    return date.fromisoformat(f"2027-{written}"[-10:])


@pytest.mark.parametrize(("words", "value"), cases(DATES))
def test_dates(words: str, value: str) -> None:
    assert as_date(words, WEDNESDAY) == (None if value == "-" else day(value))


@pytest.mark.parametrize(
    ("words", "value"),
    cases("""next month = 03-01 03-31 | in March = 03-01 03-31 | february = 02-10 02-28
    | next week = 02-15 02-21 | this week = 02-10 02-14 | the weekend = 02-13 02-14
    | the new year = 2028-01-01 2028-01-31 | the week after next = 02-22 02-28
    | early may = 05-01 05-11 | first week of may = 05-01 05-07 | later this month = 02-10 02-28
    | march 3 = - | end of the month = - | a month = - | march 2020 = -"""),
)
def test_periods(words: str, value: str) -> None:
    expected = None if value == "-" else tuple(map(day, value.split()))
    assert as_period(words, WEDNESDAY) == expected


@pytest.mark.parametrize(
    ("words", "payday"),
    [
        ("fridays", Payday(weekday=4)),
        ("15th", Payday(day=15)),
        ("15", Payday(day=15)),
        ("the first", Payday(day=1)),
        ("the 3rd of each month", Payday(day=3)),
        ("last day", Payday(day=31)),
        ("end of the month", Payday(day=31)),
        ("start of the month", Payday(day=1)),
        ("middle of the month", Payday(day=15)),
        ("3rd wednesday", Payday(weekday=2, week=3)),
        ("last friday", Payday(weekday=4, week=LAST)),
        ("32", None),
        ("2 weeks", None),
        ("end of the year", None),
    ],
)
def test_paydays(words: str, payday: Payday | None) -> None:
    assert as_payday(words) == payday
