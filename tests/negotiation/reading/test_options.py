"""Choosing among outlined options, by number or in any words."""

from datetime import date
from decimal import Decimal

import pytest

from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import Payday
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Instalments, Period, Terms
from eq_negotiator.negotiation.reading import Context, Message, OpenOffer, Reading
from eq_negotiator.negotiation.reading.hearing import heard_in
from eq_negotiator.negotiation.reading.interpretation import interpreted
from tests.hearing import heard

TODAY, BALANCE = date(2026, 3, 2), Money(Decimal(1240), "USD")
QUICK, MIDDLE, EASY = OPTIONS = tuple(
    Terms.plan(BALANCE, Instalments(Decimal(each), Period.MONTH), date(2026, 3, 16), TODAY, None)
    for each in (420, 180, 115)
)


def proposal(by_model, text="some words", options=OPTIONS):
    offer = OpenOffer("offer", EASY, None, has_expired=False, options=options)
    context, message = Context(TODAY, BALANCE, EASY.days, offer), Message(text, text)
    understood = [heard_in(message, by_model, context)]
    return interpreted(Reading(text, Signals()), understood, [message], context).proposal


@pytest.mark.parametrize(("text", "option"), [("1", QUICK), ("2", MIDDLE), ("3", EASY)])
def test_a_lone_number_picks_whatever_the_model_makes_of_it(text, option):
    assert proposal(heard("propose", wait=text), text) == Proposal.of(option)


@pytest.mark.parametrize(
    ("said", "option"),
    [
        (heard("accept", option="second"), MIDDLE),
        (heard("accept", option="last"), EASY),
        (heard("reject", option="first"), QUICK),
        (heard("propose", "month", instalment="$180"), MIDDLE),
        (heard("accept", sum="420"), QUICK),
        (heard("accept", "plan", count="7"), MIDDLE),
        (heard("accept"), EASY),
    ],
)
def test_an_option_is_picked_in_any_words_and_never_agreed_unread(said, option):
    picked = proposal(said)
    assert (picked, picked.act, picked.keeps_our_figure) == (Proposal.of(option), Act.OFFER, True)


@pytest.mark.parametrize("day", [16, 20])
def test_the_picked_option_takes_their_payday_even_if_it_started_on_it(day):
    picked = proposal(heard("accept", option="2", payday=f"the {day}th"))
    assert (picked.instalments, picked.paydays) == (MIDDLE.instalments, (Payday(day),))


def test_weekly_pay_converts_the_picked_option_at_the_same_rate():
    picked = proposal(heard("accept", "week", option="2", payday="friday"))
    assert picked.instalments == Instalments(Decimal(45), Period.WEEK)


def test_a_figure_that_is_none_of_ours_is_their_own():
    own = proposal(heard("propose", "month", instalment="150"))
    assert (own.instalments.amount, own.keeps_our_figure) == (150, False)


def test_a_no_picks_nothing_even_if_it_names_a_figure():
    assert proposal(heard("reject", irrelevant="115")).act is Act.REJECT


def test_after_a_read_back_a_yes_to_another_option_agrees_nothing():
    assert proposal(heard("accept"), options=()).act is Act.ACCEPT
    assert proposal(heard("accept", option="1"), options=()) == Proposal(ambiguous=True)


@pytest.mark.parametrize(
    ("text", "figure", "every", "amount"),
    [
        ("$220 a month. I get paid twice a month", "$220", "half_month", 110),
        ("260 dollars per month, my paycheck comes weekly", "260", "week", 60),
        ("70/wk, but I'm paid every other week", "70", "fortnight", 140),
        ("220 twice a month, when I get paid", "220", "half_month", 220),
        ("not 70 a week. I'm paid fortnightly, so 70 each check", "70", "fortnight", 70),
    ],
)
def test_a_sum_keeps_its_own_rate_beside_how_often_they_are_paid(text, figure, every, amount):
    said = proposal(heard("propose", every, instalment=figure), text, options=())
    assert said.instalments == Instalments(Decimal(amount), Period(every))
