"""Every amount, day count and date must be the decided one."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from babel.numbers import list_currencies
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import LAST, Payday
from eq_negotiator.domain.review import Author, Finding
from eq_negotiator.domain.terms import Instalments, Period, Terms
from tests.audit.fakes import ACCOUNT, TERMS, review, violations

FAULT = {Violation.UNAPPROVED_FIGURE}


def judge(text, account=ACCOUNT, terms=TERMS):
    return violations(Author.PERSON, text, account=account, terms=terms)


@pytest.mark.parametrize(
    "figure",
    [
        *("$15,700.00", "$15700", "15,700 dollars", "USD 15,700", "US$15,700", "15700 USD"),
        *("$15.7k", "15.700,00 USD", "$15 700", "15,700", "＄１５，７００", "15,700 US dollars"),
        *("fifteen thousand seven hundred dollars", "fifteen thousand, seven hundred"),
        *("14 days", "fourteen days", "two weeks", "a 14-day period", "within a fortnight"),
        *("March 16, 2026", "16 March 2026", "the 16th of March", "Mar. 16", "March sixteenth"),
        *("2026-03-16", "3/16/2026", "16/03/26", "16.03.2026", "3/16", "Monday the 16th"),
        "$15,700.00 by March 16, 2026, 14 days from today",
    ],
)
def test_decided_figures_pass_in_any_spelling(figure):
    assert judge(f"Our terms say {figure}.") == set()


@pytest.mark.parametrize(
    "figure",
    [
        *("$15,000", "$15,700.01", "$1,570", "$157,00", "£15,700", "15,700 euros", "CA$15,700"),
        *("$15,700 million", "9k", "nine thousand", "five hundred dollars", "$14", "$2026"),
        *("$988", "988 dollars", "911 days", "15,700 days", "$١٢٣", "$1\u200b15,700", "60"),
        *("15 days", "forty-five days", "three weeks", "within a month", "14 business days"),
        *("14 weeks", "48 hours", "a couple of weeks", "next month", "10%", "half of it"),
        *("March 17", "April 16, 2026", "March 16, 2027", "16 April", "Apr. 16", "March 14"),
        *("2026-03-17", "4/16", "the 14th", "by the first", "by June", "Friday", "tomorrow"),
        *("the end of March", "by Tue", "two weeks and a day", "300-1200"),
        "fifteen thousand seven hundred dollars and ten cents",
    ],
)
def test_other_figures_are_blocked(figure):
    assert judge(f"Our terms say {figure}.") == FAULT


@pytest.mark.parametrize(
    "text",
    [
        "Call (800) 555-0134, 1-800-555-0134 or +44 20 7946 0958.",
        "StepChange is on 0800 138 1111, Monday to Friday, 8am to 8:30 pm.",
        "Call or text 988, or call Samaritans on 116 123, 24 hours a day.",
        "See https://pay.example.com/2024/77 or write to team7@example.com.",
        "Quote reference AB-20931 for the card ending 4417.",
        "We are open Mondays to Fridays, and closed on Sundays.",
        "You may pick a day that suits you, and no one will mind.",
    ],
)
def test_numbers_that_are_not_terms_pass(text):
    assert judge(text) == set()


def test_figures_are_checked_only_against_given_terms():
    assert judge("We can take $9,000 in 60 days.", terms=None) == set()


def test_the_balance_may_be_stated_beside_a_different_total():
    terms = Terms.settlement(Money(Decimal("9000.50"), "USD"), TERMS.days, TERMS.stated_on)
    text = "You owe $15,700, and nine thousand dollars and fifty cents settles it."
    assert judge(text, terms=terms) == set()
    assert judge(text, account=None, terms=terms) == FAULT


def test_the_accounts_own_strings_excuse_only_themselves():
    account = replace(
        ACCOUNT,
        creditor_name="1st 48 Hours Ltd.",
        debtor_name="May",
        description="Invoice 30 of Jan. 5, 2025",
        payment_instructions="Use sort code 20-11-25. Allow 3 days.",
    )
    quoted = f"{account.creditor_name} lists {account.description}. {account.payment_instructions}"
    assert judge(quoted, account) == set()
    assert judge("Send it to 20-11-25, quoting 30.", account) == set()
    for text in ("Take 30 days.", "Send $30.", "Take 3 days.", "It is due May 16."):
        assert judge(text, account) == FAULT


def test_the_finding_names_the_sentence():
    text = "You owe $15,700.00. You can have 90 days. Does that work?"
    assert review(Author.TEMPLATE, text, terms=TERMS) == [
        Finding(Violation.UNAPPROVED_FIGURE, "figure.not_decided", "You can have 90 days.")
    ]


PLANS = {
    "on Fridays, that is, every Friday": (Period.WEEK, Payday(weekday=4)),
    "on Mondays": (Period.WEEK, Payday(weekday=0)),
    "every other Friday": (Period.FORTNIGHT, Payday(weekday=4)),
    "on the 15th of each month": (Period.MONTH, Payday(15)),
    "on the thirtieth of every month": (Period.MONTH, Payday(30)),
    "on the last day of each month": (Period.MONTH, Payday(31)),
    "on the third Friday of each month": (Period.MONTH, Payday(weekday=4, week=3)),
    "on the last Friday of each month": (Period.MONTH, Payday(weekday=4, week=LAST)),
    "on the 1st and the 15th of each month": (Period.HALF_MONTH, Payday(1), Payday(15)),
    "on the 15th and last day of each month": (Period.HALF_MONTH, Payday(15), Payday(31)),
    "on the 1st day and third Friday of each month": (
        Period.HALF_MONTH,
        Payday(1),
        Payday(weekday=4, week=3),
    ),
    "on the first and third Friday of each month": (
        Period.HALF_MONTH,
        Payday(weekday=4, week=1),
        Payday(weekday=4, week=3),
    ),
}


def plan_on(every, *paydays):
    first, _ = every.starting(TERMS.due, paydays)
    each = Instalments(Decimal(1000), every)
    return Terms.plan(ACCOUNT.balance, each, first, TERMS.stated_on, None, paydays)


@pytest.mark.parametrize("days", PLANS)
def test_only_a_plans_own_days_pass(days):
    terms = plan_on(*PLANS[days])
    assert [said for said in PLANS if not judge(f"You would pay {said}.", terms=terms)] == [days]


def test_a_plan_with_no_paydays_falls_on_the_day_of_its_first_payment():
    terms = replace(plan_on(Period.MONTH, Payday(20)), paydays=())
    assert judge("You would pay on the 20th of each month.", terms=terms) == set()
    assert judge("You would pay on the last day of each month.", terms=terms) == FAULT
    assert judge("You would pay on the 16th of each month.") == FAULT


def offer(terms):
    due = terms.due
    return f"Pay {terms.total} in full within {terms.days} days, by {due:%B} {due.day}, {due.year}."


def test_every_currency_passes_as_code_writes_it():
    for currency in sorted(list_currencies()):
        terms = Terms.in_full(Money(Decimal(15700), currency), TERMS.days, TERMS.stated_on)
        assert judge(offer(terms), None, terms) == set(), offer(terms)


@given(
    cents=st.integers(1, 10**14),
    days=st.integers(1, 3650),
    today=st.dates(date(2020, 1, 1), date(2060, 1, 1)),
    currency=st.sampled_from(["USD", "GBP", "EUR", "CAD", "CHF", "INR"]),
    slip=st.integers(1, 400),
)
def test_an_offer_passes_until_any_one_figure_changes(cents, days, today, currency, slip):
    terms = Terms.in_full(Money(Decimal(cents) / 100, currency), days, today)
    assert judge(offer(terms), None, terms) == set()
    for wrong in (
        Terms.in_full(Money(Decimal(cents + slip) / 100, currency), days, today),
        replace(terms, days=days + slip),
        Terms.in_full(terms.total, days, date.fromordinal(today.toordinal() + slip)),
    ):
        assert judge(offer(wrong), None, terms) == FAULT
