"""Payments that fall a little after each payday."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.labels import Gap
from eq_negotiator.domain.paydays import Payday
from tests.hearing import heard
from tests.negotiation.reading.test_standing import FORTNIGHTLY, MONTHLY, after

A_DAY_AFTER = heard("propose", increase="day")
TEXT = "the day after payday"


@pytest.mark.parametrize(
    ("turns", "paydays"),
    [
        ([FORTNIGHTLY, A_DAY_AFTER], (Payday(weekday=5),)),
        ([MONTHLY, heard("propose", increase="2 days")], (Payday(7),)),
        ([MONTHLY, heard("propose", payday="the 31st", increase="day")], (Payday(1),)),
        (
            [heard("propose", "half_month", instalment="60", payday=["15th", "31st"]), A_DAY_AFTER],
            (Payday(1), Payday(16)),
        ),
    ],
)
def test_every_payment_moves(turns, paydays):
    standing = after(*turns, text=TEXT).standing
    assert (standing.paydays, standing.doubt) == (paydays, None)


def test_the_next_payday_moves_with_them():
    told = heard("propose", "fortnight", instalment="75", payday="friday", start="March 12")
    assert after(told, A_DAY_AFTER, text=TEXT).standing.first_date == date(2027, 3, 13)


def test_an_unknown_payday_is_asked_for():
    told = heard("propose", "month", instalment="150")
    assert after(told, A_DAY_AFTER, text=TEXT).proposal.gap is Gap.PAYDAY


@given(
    st.builds(Payday, weekday=st.integers(0, 6), week=st.sampled_from([None, 1, 2, 3, -1]))
    | st.builds(Payday, day=st.integers(1, 25)),
    st.integers(1, 3),
    st.dates(date(2027, 1, 1), date(2029, 1, 1)),
)
def test_a_payment_comes_soon_after_the_money(payday, days, start):
    paid = payday.on_or_after(start)
    assert timedelta(days) <= payday.later(days).on_or_after(paid) - paid <= timedelta(days + 6)
