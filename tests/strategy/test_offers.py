from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Instalments, Mandate, Period, Terms, TermsKind
from eq_negotiator.strategy.decision import Memory, Strategy
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.shapes import Deal

TODAY = date(2026, 3, 2)
DEAL = Deal(Mandate(14, 90, 365, 80), Money(Decimal(1200), "USD"), TODAY)
ENDINGS = {Move.AGREE, Move.CLOSE, Move.HAND_OFF}


def monthly(amount, **more):
    return Proposal(Act.OFFER, instalments=Instalments(Decimal(amount), Period.MONTH), **more)


def settle(amount):
    return Proposal(Act.OFFER, lump_sum=Decimal(amount), settles=True)


PAPER = Strategy.paper(SHIPPED)
both_policies = pytest.mark.parametrize(
    "strategy", [PAPER, Strategy.anticipating(SHIPPED)], ids=["paper", "anticipating"]
)


def decide(proposals, deal, hardship, strategy):
    current, memory = deal.in_full(deal.mandate.target_days), Memory()
    for proposal in proposals:
        yield (last := strategy.decide(deal, current, proposal, None, hardship, memory))
        if last.answer.move in ENDINGS:
            break
        current, memory = last.answer.terms or current, last.memory


def play(proposals, deal=DEAL, hardship=False, strategy=PAPER):
    return [decision.answer for decision in decide(proposals, deal, hardship, strategy)]


@st.composite
def talks(draw):
    currency, places = draw(st.sampled_from([("USD", 2), ("JPY", 0), ("KWD", 3)]))
    units = draw(st.integers(2, 10**7))
    target = draw(st.integers(1, 60))
    mandate = Mandate(
        target,
        target + draw(st.integers(0, 200)),
        draw(st.none() | st.integers(0, 500)),
        draw(st.integers(1, 100)),
        draw(st.integers(1, 100)),
    )
    today = draw(st.dates(date(2026, 1, 1), date(2028, 12, 31)))
    part = st.integers(1, 120).map(lambda n: Decimal(max(units * n // 100, 1)).scaleb(-places))
    proposal = st.just(Proposal(Act.REJECT)) | st.builds(
        Proposal,
        act=st.just(Act.OFFER),
        days=st.none() | st.integers(0, 600),
        instalments=st.none() | st.builds(Instalments, part, st.sampled_from(Period)),
        lump_sum=st.none() | part,
        settles=st.booleans(),
    )
    deal = Deal(mandate, Money(Decimal(units).scaleb(-places), currency), today)
    return deal, draw(st.lists(proposal, min_size=1, max_size=6))


@both_policies
@given(talks())
@settings(max_examples=150)
def test_every_offer_adds_up_and_keeps_to_the_mandate(strategy, talk):
    deal, proposals = talk
    mandate, balance = deal.mandate, deal.balance.amount
    decisions = decide(proposals, deal, False, strategy)
    for terms in filter(None, (t for d in decisions for t in (d.answer.terms, d.alternative))):
        total = sum(payment.amount.amount for payment in terms.payments)
        if terms.kind is TermsKind.SETTLEMENT:
            assert balance * mandate.min_settlement_percent / 100 <= total < balance
        else:
            assert total == balance
        longest = mandate.plan_days if terms.every else mandate.max_days
        assert deal.today <= terms.payments[0].due
        assert terms.payments[-1].due == deal.today + timedelta(terms.days)
        assert terms.days <= longest
        assert terms.is_regular
        assert wire.read_terms(wire.write_terms(terms), "terms") == terms


@both_policies
@given(talks())
@settings(max_examples=150)
def test_hardship_never_raises_the_present_value_that_we_ask(strategy, talk):
    deal, proposals = talk
    both = (decide(proposals, deal, hardship, strategy) for hardship in (False, True))
    for without, with_hardship in zip(*both, strict=False):
        plain, eased = without.answer, with_hardship.answer
        if Move.READ_BACK in (plain.move, eased.move):
            # From here on, the two are answering about different offers.
            assert eased.move is Move.READ_BACK
            break
        if plain.terms and eased.terms:
            assert deal.worth(eased.terms) >= deal.worth(plain.terms)
        if without.alternative:
            assert with_hardship.alternative.days >= without.alternative.days


def test_months_are_calendar_months_and_the_last_payment_takes_the_rest():
    each = Instalments(Decimal("333.34"), Period.MONTH)
    plan = Terms.plan(Money(Decimal(1000), "USD"), each, date(2028, 1, 31), TODAY, None)
    assert [(str(p.amount), p.due.isoformat()) for p in plan.payments] == [
        ("$333.34", "2028-01-31"),
        ("$333.34", "2028-02-29"),
        ("$333.32", "2028-03-31"),
    ]


def test_terms_are_compared_by_present_value():
    # At 20% a year, 1,000 now is worth 1,200 in a year.
    assert DEAL.worth(Terms.settlement(Money(Decimal(1000), "USD"), 0, TODAY)) == 365
    assert DEAL.worth(DEAL.in_full(77)) == 77
    # Half on day 3 and half on day 83 is worth a little more than all of it on day 43.
    assert DEAL.worth(DEAL.asked(Proposal(Act.OFFER, 83, lump_sum=Decimal(600)))) == 43


def test_a_counter_takes_the_debtors_shape_and_comes_closer():
    first, second = play([monthly(110), monthly(130)])
    assert [first.terms.every, second.terms.every] == [Period.MONTH] * 2
    assert 130 < second.terms.payments[0].amount.amount < first.terms.payments[0].amount.amount
    (counter,) = play([settle(1000)])
    assert counter.terms.kind is TermsKind.SETTLEMENT
    assert 1000 < counter.terms.total.amount < 1200


def test_a_plan_worth_the_target_is_never_countered():
    fast = Proposal(Act.OFFER, instalments=Instalments(Decimal(700), Period.WEEK))
    assert play([fast])[0].move is Move.READ_BACK


@pytest.mark.parametrize(("amount", "move"), [(110, Move.READ_BACK), (50, Move.HAND_OFF)])
def test_nobody_is_pressed_for_more_than_they_can_afford(amount, move):
    assert play([monthly(amount, at_limit=True)])[0].move is move


@pytest.mark.parametrize("proposal", [settle(900), monthly(50), monthly("0.01")])
def test_an_offer_beyond_the_mandate_goes_to_a_person(proposal):
    assert play([proposal] * 8)[-1].move is Move.HAND_OFF


def test_a_mandate_without_plans_or_settlements_offers_neither():
    deal = replace(DEAL, mandate=Mandate(14, 150, max_plan_days=0))
    kinds = {a.terms.kind for a in play([settle(1190), monthly(400), monthly(500)], deal)}
    assert kinds == {TermsKind.PAYMENT_IN_FULL}
