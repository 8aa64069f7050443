"""Adding up what a debtor says comes in and goes out."""

from decimal import Decimal

import pytest

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.reading.budgets import budget_in
from tests.hearing import heard


def budget(text, **roles):
    return budget_in(text, heard(**roles), Money(Decimal(1240), "USD"))


@pytest.mark.parametrize(
    ("text", "a_month"),
    [
        ("I get 600", 600),
        ("$600 a month", 600),
        ("600/wk", 2600),
        ("600pw", 2600),
        ("my weekly pay is 600", 2600),
        ("600 every two weeks", 1300),
        ("600 bi-weekly", 1300),
        ("600 every other Friday", 1300),
        ("600 twice a month", 1200),
        ("600 every 4 weeks", 650),
        ("600 a quarter", 200),
        ("600 a year", 50),
        ("I was on 1600 a week, now it's 600 a month", 600),
    ],
)
def test_each_amount_is_counted_by_the_month(text, a_month):
    assert budget(text, income="600") == Budget(Decimal(a_month))


def test_each_amount_keeps_its_own_period():
    text = "400 a week in, rent 900 and food 100 a week"
    assert budget(text, income="400", outgoing=["900", "100"]) == Budget(1733, 1333)
    assert budget("120 a week rent 120", income="120", outgoing="120") == Budget(520, 120)


@pytest.mark.parametrize("text", ["15 an hour", "$15/hr", "15 a day"])
def test_pay_by_the_hour_is_not_taken_for_a_month_of_it(text):
    assert budget(f"{text}, rent 900", income="15", outgoing="900") == Budget(None, 900)


@pytest.mark.parametrize("words", ["0", "$0", "zero"])
def test_no_income_is_an_answer(words):
    told = Budget(Decimal(500), Decimal(900)) | budget(f"{words} coming in", income=words)
    assert (told.income, told.left) == (0, 0)


def test_a_message_without_such_amounts_has_no_budget():
    assert budget("I can do 50", instalment="50") is None


def test_a_plan_may_take_three_quarters_of_the_difference_or_all_that_is_called_spare():
    assert (Budget(Decimal(2000)) | Budget(outgoings=Decimal(1800))).affordable == 150
    assert budget("about 80 left over", spare="80").affordable == 80
    assert Budget(Decimal(2000)).left is None
