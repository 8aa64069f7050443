"""Changing an agreement, and what is left of one."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain.labels import Move
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import Payday
from eq_negotiator.domain.terms import Instalments, Period, Terms, TermsKind
from eq_negotiator.strategy.planning import schedules
from eq_negotiator.strategy.planning.changes import MAX_CHANGES, MAX_TRIES, change
from eq_negotiator.strategy.planning.values import Heard, Progress
from tests.strategy.planning_values import (
    NO,
    PATTERNS,
    TODAY,
    YES,
    amounts,
    dates,
    deal,
    deals,
    offers,
)

CANNOT_PAY = Heard()
THE_15TH = Payday(15)


def plan(amount=400, first=date(2026, 3, 15), balance=1240, paydays=(THE_15TH,)):
    each = Instalments(Decimal(amount), Period.MONTH)
    return Terms.plan(Money(Decimal(balance), "USD"), each, first, TODAY, None, paydays)


def ours(day=15, first=date(2026, 3, 15), amount=400):
    """The reader's account of the agreement, with whatever they changed."""
    return offers(amount, Period.MONTH, Payday(day), first_date=first, keeps_our_figure=True)


def steps(owed, agreement, *messages):
    waiting, progress = None, Progress()
    for heard in messages:
        step = change(owed, agreement, agreement.stated_on, waiting, heard, progress)
        yield step
        agreement = step.terms if step.move is Move.AGREE else agreement
        waiting, progress = step.terms if step.move is Move.READ_BACK else None, step.progress


def after(*messages, agreement=None, **changes):
    *_, last = steps(deal(**changes), agreement or plan(), *messages)
    return last


def test_a_payment_that_cannot_be_made_moves_to_the_end():
    step = after(CANNOT_PAY)
    assert (step.move, amounts(step.terms)) == (Move.READ_BACK, [400, 400, 400, 40])
    assert dates(step.terms) == ["Apr 15", "May 15", "Jun 15", "Jul 15"]


def test_with_no_room_at_the_end_we_ask():
    assert after(CANNOT_PAY, max_plan_days=120).move is Move.CLARIFY


def test_a_refused_change_is_not_suggested_again():
    assert after(CANNOT_PAY, NO, CANNOT_PAY).move is Move.CLARIFY


def test_one_payment_moves_alone():
    step = after(ours(first=date(2026, 3, 20)))
    assert dates(step.terms) == ["Mar 20", "Apr 15", "May 15", "Jun 15"]


def test_a_new_day_takes_over_just_after_the_old_or_else_just_before():
    assert dates(after(ours(day=10)).terms)[0] == "Apr 10"
    assert dates(after(ours(day=10), max_plan_days=110).terms)[0] == "Mar 10"


def test_a_new_day_is_not_brought_forward_into_the_validation_period():
    step = after(ours(day=10), max_plan_days=110, earliest_due=date(2026, 3, 12))
    assert step.move is Move.HAND_OFF


def test_a_new_day_makes_no_payment_larger():
    step = after(ours(day=20), agreement=plan(balance=1210), balance="1210")
    assert amounts(step.terms) == [400, 400, 400, 10]


def test_a_new_amount_keeps_a_date_that_is_close():
    step = after(ours(amount=300), today=date(2026, 3, 14))
    assert (amounts(step.terms)[0], dates(step.terms)[0]) == (300, "Mar 15")


def test_the_same_schedule_is_no_change():
    assert after(ours()).move is Move.CLARIFY


def test_the_mandate_binds_from_the_first_agreement():
    later, agreement = date(2026, 6, 1), plan(first=date(2026, 6, 15))
    smaller = ours(amount=105, first=date(2026, 6, 15))
    assert deal(today=later).allows(schedules.theirs(deal(today=later), smaller.proposal))
    assert "beyond the mandate" in after(smaller, agreement=agreement, today=later).reason


def test_a_fourth_change_is_for_a_person():
    days = [each for day in (16, 17, 18) for each in (ours(day), YES)]
    assert after(*days).move is Move.AGREE
    assert after(*days, ours(19)).reason.startswith("They want a change, and have had 3 already.")


def test_changes_that_never_get_a_yes_end():
    moves = [step.move for step in steps(deal(), plan(), *[ours(20)] * MAX_TRIES)]
    assert moves == [Move.READ_BACK] * (MAX_TRIES - 1) + [Move.HAND_OFF]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"today": date(2026, 3, 23)}, "does not show the earlier payments"),
        ({"balance": "1300"}, "the balance has risen"),
    ],
)
def test_a_balance_at_odds_with_the_agreement_is_for_a_person(changes, reason):
    assert reason in after(ours(20), **changes).reason


@pytest.mark.parametrize(
    ("balance", "left", "first"),
    [
        (1240, [400, 400, 400, 40], "Jan 31"),
        (840, [400, 400, 40], "Feb 28"),
        (700, [260, 400, 40], "Feb 28"),
        (40, [40], "Apr 30"),
    ],
)
def test_what_is_paid_comes_off_the_start(balance, left, first):
    agreement = plan(first=date(2027, 1, 31), paydays=())
    rest = agreement.left_to_pay(Money(Decimal(balance), "USD"))
    assert (amounts(rest), dates(rest)[0], dates(rest)[-1]) == (left, first, "Apr 30")
    assert rest.is_regular and rest.stated_on == TODAY
    assert (rest.kind is TermsKind.PAYMENT_IN_FULL) == (len(left) == 1)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(deals(), st.sampled_from(PATTERNS), st.data())
def test_no_run_of_changes_and_payments_outruns_the_mandate(owed, pattern, data):
    every, paydays = pattern
    wish = replace(offers(1, every, *paydays).proposal, instalments=None, every=every)
    if not (options := schedules.options(owed, wish, None)):
        return
    agreement, began, progress, changes = options[0], owed.today, Progress(), 0
    longest = max(owed.mandate.plan_days, owed.mandate.max_days)
    for _ in range(6):
        (every, paydays), first = data.draw(st.sampled_from(PATTERNS)), agreement.payments[0]
        figure = max(first.amount.amount * data.draw(st.integers(3, 12)) // 10, 1)
        heard = data.draw(st.sampled_from([CANNOT_PAY, offers(figure, every, *paydays)]))
        step = change(owed, agreement, agreement.stated_on, None, heard, progress)
        assert step.move is not Move.AGREE
        if step.terms:
            assert owed.allows(step.terms) and (step.terms.due - began).days <= longest
            step = change(owed, agreement, agreement.stated_on, step.terms, YES, step.progress)
            agreement, changes = step.terms, changes + 1
        progress, paid = step.progress, agreement.payments[0]
        if len(agreement.payments) > 1:
            left = Money(owed.balance.amount - paid.amount.amount, paid.amount.currency)
            owed = replace(owed, balance=left, today=max(paid.due + timedelta(1), owed.today))
            agreement = agreement.left_to_pay(left)
    assert changes <= MAX_CHANGES
