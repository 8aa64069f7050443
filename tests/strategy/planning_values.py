"""Short ways to write what the planner is given."""

from datetime import date
from decimal import Decimal

from hypothesis import strategies as st

from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import LAST_DAY, Payday
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Instalments, Mandate, Period
from eq_negotiator.strategy.planning.values import Heard
from eq_negotiator.strategy.shapes import Deal

TODAY = date(2026, 3, 2)  # A Monday.
YES, NO = Heard(Proposal(Act.ACCEPT)), Heard(Proposal(Act.REJECT))
PATTERNS = [
    (Period.MONTH, ()),
    (Period.MONTH, (Payday(5),)),
    (Period.MONTH, (Payday(LAST_DAY),)),
    (Period.MONTH, (Payday(weekday=2, week=3),)),
    (Period.WEEK, (Payday(weekday=4),)),
    (Period.FORTNIGHT, (Payday(weekday=3),)),
    (Period.HALF_MONTH, (Payday(1), Payday(15))),
]


def deal(balance="1240", today=TODAY, earliest_due=None, currency="USD", **limits):
    mandate = {"max_days": 90, "max_plan_days": 365, "min_settlement_percent": 70} | limits
    return Deal(Mandate(14, **mandate), Money(Decimal(balance), currency), today, earliest_due)


def offers(amount, every=Period.MONTH, *paydays, **more):
    each = Instalments(Decimal(amount), every)
    return Heard(Proposal(Act.OFFER, instalments=each, paydays=paydays, **more))


def amounts(terms):
    return [each.amount.amount for each in terms.payments]


def dates(terms):
    return [f"{each.due:%b} {each.due.day}" for each in terms.payments]


@st.composite
def deals(draw):
    currency, cents = draw(st.sampled_from([("USD", 100), ("JPY", 1)]))
    units = draw(st.integers(1, 999) | st.integers(10**4, 10**6) | st.integers(10**9, 10**11))
    today = draw(st.dates(date(2027, 12, 25), date(2028, 4, 2)))
    wait = draw(st.sampled_from([None, 3, 41]))
    return deal(
        Decimal(units) / cents,
        today,
        wait and date.fromordinal(today.toordinal() + wait),
        currency,
        max_days=draw(st.sampled_from([45, 90, 200])),
        max_plan_days=draw(st.sampled_from([0, 45, 90, 365, 900])),
        min_settlement_percent=draw(st.sampled_from([100, 99, 70, 20])),
    )
