"""Which step the planner takes with a household that has agreed nothing yet."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.labels import Act, Move, Topic
from eq_negotiator.domain.money import round_figure
from eq_negotiator.domain.paydays import Payday
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Period, TermsKind
from eq_negotiator.strategy.bargaining import MAX_MESSAGES
from eq_negotiator.strategy.decision import Memory
from eq_negotiator.strategy.memory_wire import read_memory, write_memory
from eq_negotiator.strategy.planning import schedules
from eq_negotiator.strategy.planning.moves import MAX_IDLE, next_step
from eq_negotiator.strategy.planning.values import Heard, Progress, Table
from tests.strategy.planning_values import NO, PATTERNS, amounts, dates, deal, deals, offers

OPTIONS = Heard(Proposal(Act.QUESTION, wants_plan=True), topics=frozenset({Topic.OPTIONS}))
DISCOUNT = Heard(Proposal(Act.QUESTION), topics=frozenset({Topic.DISCOUNT}))
QUESTION = Heard(Proposal(Act.QUESTION), topics=frozenset({Topic.INTEREST}))
HARDSHIP = Heard(shows_hardship=True)
quickly = settings(max_examples=100, derandomize=True, deadline=None)


def to_settle(amount):
    return Heard(Proposal(Act.OFFER, lump_sum=Decimal(amount), settles=True))


def with_left(amount):
    return Heard(budget=Budget(Decimal(2000), Decimal(2000 - amount)))


def steps(owed, *messages):
    """The opening, and the answer to each message until a person takes over."""
    table, progress = Table(), Progress()
    for heard in (None, *messages):
        step = next_step(owed, table, heard, progress)
        yield step
        if step.move is Move.HAND_OFF:
            return
        table = Table(step.terms, step.options) if step.terms else table
        progress = read_memory(write_memory(Memory(progress=step.progress))).progress


def after(*messages, **changes):
    *_, last = steps(deal(**changes), *messages)
    return last


def figures(step):
    return [amounts(each)[0] for each in step.options or [step.terms]]


@pytest.mark.parametrize(
    ("amount", "rounded"),
    [("0.3", 1), ("7.01", 8), (19, 19), (24, 25), (103, 105), (210, 210), (1308, 1350)],
)
def test_a_round_figure_is_one_that_a_person_would_name(amount, rounded):
    assert round_figure(Decimal(amount)) == rounded


@pytest.mark.parametrize("message", [NO, OPTIONS, Heard()])
def test_whoever_does_not_take_the_opening_sees_three_plans(message):
    step = after(message)
    assert (step.move, figures(step)) == (Move.OFFER_OPTIONS, [420, 180, 115])


def test_without_plans_the_options_are_later_dates():
    assert [each.days for each in after(NO, max_plan_days=0).options] == [52, 90]


def test_a_short_mandate_adds_other_frequencies_with_the_easiest_last():
    options = after(NO, max_plan_days=60).options
    rates = [each.instalments.a_month for each in options]
    assert len({each.every for each in options}) == 3
    assert rates == sorted(rates, reverse=True)


def test_their_figure_is_kept_and_falls_on_their_payday():
    step = after(offers(333, Period.MONTH, Payday(31)))
    assert (step.move, amounts(step.terms)) == (Move.READ_BACK, [333, 333, 333, 241])
    assert dates(step.terms) == ["Mar 31", "Apr 30", "May 31", "Jun 30"]


def test_a_tiny_last_payment_is_folded_into_our_figure_but_not_into_theirs():
    ours = after(offers(300, keeps_our_figure=True), balance="610")
    assert amounts(ours.terms) == [300, 310]
    assert amounts(after(offers(300), balance="600.40").terms) == [300, 300, Decimal("0.40")]


def test_small_change_that_has_no_date_left_is_offered_and_not_passed_off_as_theirs():
    step = after(offers(300), balance="600.40", max_plan_days=60)
    assert (step.move, amounts(step.terms)) == (Move.COUNTER, [300, Decimal("300.40")])


def test_beyond_the_mandate_comes_the_nearest_plan_and_then_a_person():
    _, nearest, handoff = steps(deal(), offers(45), offers(60))
    assert (nearest.move, amounts(nearest.terms)) == (Move.COUNTER, [105] * 11 + [85])
    assert handoff.reason == (
        "They offer $60.00 a month from 2026-03-16, in 21 payments, beyond the mandate."
        " The nearest within it is $105.00 a month from 2026-03-16, in 12 payments."
    )


def test_a_stated_limit_is_never_countered():
    assert after(offers(45, at_limit=True)).move is Move.HAND_OFF


def test_the_nearest_plan_moves_to_their_payday_as_often_as_they_correct_it():
    days = (offers(45, Period.MONTH, Payday(day)) for day in (20, 21, 22))
    step = after(offers(45), *days)
    assert (step.move, dates(step.terms)[:2]) == (Move.COUNTER, ["Mar 22", "Apr 22"])


def test_their_payday_comes_before_a_smaller_figure_on_other_days():
    step = after(offers(45), offers(105, Period.MONTH, Payday(4), keeps_our_figure=True))
    assert (figures(step), dates(step.terms)[0]) == ([115], "Apr 4")


def test_a_detour_through_a_settlement_does_not_make_the_plan_harder():
    assert figures(after(offers(45), DISCOUNT, NO))[-1] == 105


def test_a_detour_through_the_plans_does_not_make_the_settlement_larger():
    assert figures(after(DISCOUNT)) == [1100]
    assert figures(after(to_settle(100), OPTIONS, DISCOUNT)) == [870]


def test_a_refused_settlement_or_plan_does_not_come_back():
    assert after(DISCOUNT, NO, DISCOUNT).terms.kind is TermsKind.INSTALMENTS
    assert after(NO, NO, DISCOUNT, NO).move is Move.HAND_OFF


def test_the_debtor_may_still_ask_for_what_they_refused():
    step = after(NO, NO, offers(115), QUESTION)
    assert (step.move, figures(step)) == (Move.ANSWER, [115])


def test_a_handoff_does_not_call_our_figure_theirs():
    ours = offers(115, keeps_our_figure=True)
    refusal = Heard(replace(ours.proposal, act=Act.REJECT))
    assert after(NO, ours, refusal, refusal).reason.startswith("They cannot manage $115.00")


@pytest.mark.parametrize(
    "messages",
    [
        [HARDSHIP],
        [replace(QUESTION, shows_hardship=True)],
        [OPTIONS, replace(QUESTION, shows_hardship=True)],
        [replace(offers(45), shows_hardship=True)],
        [Heard(Proposal(ambiguous=True), shows_hardship=True)],
    ],
)
def test_hardship_gets_one_easy_plan_in_outline(messages):
    step = after(*messages)
    assert step.move is Move.OFFER_OPTIONS
    assert figures(step) in ([105], [115])


@pytest.mark.parametrize(("left", "figure"), [(900, 115), (154, 115), (150, 105)])
def test_a_budget_gets_a_plan_that_takes_at_most_three_quarters_of_it(left, figure):
    assert figures(after(HARDSHIP, with_left(left))) == [figure]


def test_a_budget_with_no_room_goes_to_a_person_with_its_figures():
    assert after(HARDSHIP, with_left(139)).reason == (
        "Their budget leaves $139.00 a month."
        " Our easiest terms are $105.00 a month from 2026-03-16, in 12 payments."
    )


def test_without_plans_a_budget_must_let_them_save_the_sum_in_time():
    assert after(HARDSHIP, with_left(600), max_plan_days=0).terms.days == 90
    assert after(HARDSHIP, with_left(500), max_plan_days=0).move is Move.HAND_OFF


def test_a_new_balance_wipes_the_slate():
    *_, refused = steps(deal(), NO, NO)
    opening = next_step(deal("5000"), Table(), QUESTION, refused.progress)
    assert len(next_step(deal("5000"), Table(opening.terms), NO, opening.progress).options) == 3


@pytest.mark.parametrize(("message", "most"), [(Heard(), MAX_IDLE + 1), (QUESTION, MAX_MESSAGES)])
def test_talk_that_leads_nowhere_ends(message, most):
    assert len(list(steps(deal(), *[message] * 99))) == 1 + most


def test_a_follow_up_does_not_demand_the_early_date_that_they_chose():
    owed = deal(earliest_due=date(2026, 4, 13))
    *_, early = steps(owed, Heard(Proposal(Act.OFFER, days=5)))
    assert next_step(owed, Table(early.terms), None, early.progress).terms is None


def share_of(owed, percent):
    return max(owed.balance.amount * percent // 100, 1)


@quickly
@given(deals(), st.sampled_from(PATTERNS), st.integers(1, 70))
def test_an_offer_is_read_back_exactly_when_its_payments_fit(owed, pattern, percent):
    (every, paydays), figure = pattern, share_of(owed, percent)
    first = every.starting(owed.today + timedelta(4), paydays)[0]
    count = -int(-owed.balance.amount // figure) + bool(owed.balance.amount % figure)
    if not (owed.mandate.plan_days and 2 * figure <= owed.balance.amount):
        return
    *_, step = steps(owed, offers(figure, every, *paydays, first_date=first))
    days = (every.after(first, count - 1, paydays) - owed.today).days
    assert (step.move is Move.READ_BACK) == (days <= owed.mandate.plan_days)
    if step.move is Move.READ_BACK:
        assert max(amounts(step.terms)) == figure
        assert step.terms.payments[0].due == first


@quickly
@given(deals(), st.sampled_from(PATTERNS))
def test_our_options_are_round_on_their_days_and_ever_easier(owed, pattern):
    every, paydays = pattern
    options = schedules.options(owed, Proposal(Act.OFFER, every=every, paydays=paydays), None)
    plans = [each for each in options if each.every]
    assert len(options) <= 3
    assert all(map(owed.may_propose, options))
    rates = [each.instalments.a_month for each in plans]
    assert rates == sorted(set(rates), reverse=True)
    for plan in plans:
        *regular, last = amounts(plan)
        assert set(regular) == {round_figure(regular[0])}
        assert last < regular[0] * Decimal("1.5")
        if paydays and plan.every is every:
            assert plan.paydays == paydays


@st.composite
def conversations(draw):
    owed, percents = draw(deals()), st.sampled_from([1, 5, 12, 40, 90])
    shares = percents.map(lambda percent: share_of(owed, percent))
    message = st.one_of(
        st.sampled_from([NO, NO, OPTIONS, DISCOUNT, QUESTION, HARDSHIP, Heard()]),
        shares.map(offers),
        shares.map(to_settle),
        shares.map(lambda spare: Heard(budget=Budget(spare=Decimal(spare)))),
        st.sampled_from([5, 60, 400]).map(lambda days: Heard(Proposal(Act.OFFER, days))),
    )
    return owed, draw(st.lists(message, min_size=4, max_size=10))


@quickly
@given(conversations())
def test_we_never_repeat_a_refused_offer_nor_go_back_on_an_easier_one(conversation):
    owed, messages = conversation
    current, refused, easiest = None, [], {}
    for heard, step in zip([Heard(), *messages], steps(owed, *messages), strict=False):
        refused += [current] * heard.refuses
        if not (terms := step.terms):
            continue
        assert owed.allows(terms)
        assert step.move is not Move.AGREE
        if step.move is Move.READ_BACK:  # They may ask for anything.
            refused = [each for each in refused if each.kind is not terms.kind]
        elif step.move in (Move.COUNTER, Move.OFFER_OPTIONS):
            assert all(owed.may_propose(each) for each in (terms, *step.options))
            assert not any(each in refused for each in (terms, *step.options))
            cost, shape = (amounts(terms)[0], -terms.days), (terms.kind, terms.every)
            assert cost[: 1 + (not terms.every)] <= easiest.get(shape, cost)
            easiest[shape] = cost
        current = terms
