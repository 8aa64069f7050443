"""From a proposal to audited words, through the haggling strategy and the checks."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Act, Gap, Move
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import Payday
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import Instalments, Mandate, Period, TermsKind
from eq_negotiator.negotiation.policy import read_policy
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.reply.drafts import compose
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.negotiation.state.offers import offer_for
from eq_negotiator.negotiation.state.values import Bargain, Decision
from eq_negotiator.negotiation.storage.columns import OfferJson
from eq_negotiator.negotiation.storage.enums import Channel
from eq_negotiator.strategy.decision import Memory, Strategy
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.shapes import Deal
from tests.domain.calendars import DATES, NAMED_DAYS, falls_on, usd
from tests.negotiation.world import audit_by_rules, policy_file

MONDAY = date(2026, 3, 2)
WIDE = Mandate(14, 90, 365, 80)


def haggling(policy):
    return replace(policy, conduct=policy.conduct.model_copy(update={"haggle": True}))


POLICY = haggling(read_policy(None))
FRIDAYS = (Payday(weekday=4),)
ENDINGS = {Move.AGREE, Move.CLOSE, Move.HAND_OFF}
A_PLAN_PLEASE = Proposal(Act.QUESTION, wants_plan=True)


class Talk:
    def __init__(self, mandate=WIDE, today=MONDAY, earliest=None, policy=POLICY, opens=True):
        self.deal, self.policy = Deal(mandate, usd(1200), today, earliest), policy
        self.strategy, self.memory = Strategy.paper(SHIPPED), Memory()
        self.negotiation = SimpleNamespace(
            mandate=mandate,
            account=Account("Harbor Bank", "Dana Reyes", usd(1200)),
            offer=None,
            open_offer=None,
            zone=UTC,
            channel=Channel.SMS,
            introduced=True,
            asked_about=frozenset(),
            open_questions=frozenset(),
            suggest_only=False,
            placement=None,
        )
        if opens:
            self.say(Proposal())

    def wait(self, days):
        self.deal = replace(self.deal, today=self.deal.today + timedelta(days))

    def say(self, proposal):
        deal, negotiation = self.deal, self.negotiation
        proposal = wire.read_proposal(wire.write_proposal(proposal, "USD"), "proposal")
        current = negotiation.open_offer and negotiation.open_offer.terms
        decided = self.strategy.decide(deal, current, proposal, None, False, self.memory)
        self.memory, move = decided.memory, decided.answer.move
        situation = SimpleNamespace(
            negotiation=negotiation,
            policy=self.policy,
            now=datetime.combine(deal.today, time(12), UTC),
            context=SimpleNamespace(
                standing=Standing(),
                offered=Standing(),
                today=deal.today,
                agreement=None,
                offer=None,
            ),
            turn=SimpleNamespace(number=0),
            earliest_due=deal.earliest_due,
            dialogue=(),
            means=None,
        )
        offer, column = offer_for(situation, proposal, move, decided.answer.terms), OfferJson()
        stored = column.process_result_value(column.process_bind_param(offer, None), None)
        assert stored == offer
        negotiation.offer = negotiation.open_offer = stored or negotiation.open_offer
        bargain = Bargain(move, decided.choice.tone, offer, None, False, None, b"")
        reading = Reading("words", Signals(), proposal=proposal)
        drafts = compose(situation, reading, Decision(bargain, frozenset()))
        draft = drafts.with_lead(drafts.approved_leads()[0])
        assert audit_by_rules(draft) == [], draft.text
        return SimpleNamespace(move=move, terms=offer and offer.terms, text=draft.text)


def pay(amount, every=Period.MONTH, **more):
    return Proposal(Act.OFFER, instalments=Instalments(Decimal(amount), every), **more)


def no_amount(**more):
    return Proposal(Act.OFFER, gap=Gap.AMOUNT, **more)


@pytest.mark.parametrize(
    ("proposal", "words"),
    [
        (
            pay(150, Period.HALF_MONTH, paydays=(Payday(15), Payday(31))),
            "8 payments of $150 on the 15th and last day of each month, Mar 15 to Jun 30",
        ),
        (pay(150, Period.HALF_MONTH), "on the 1st and 15th of each month, Mar 15"),
        (pay(100, Period.WEEK, paydays=FRIDAYS, days=5), "on Fridays, Mar 6"),
        (pay(100, Period.WEEK, paydays=(Payday(weekday=1),)), "on Tuesdays, Mar 10"),
        (
            pay(100, Period.FORTNIGHT, paydays=FRIDAYS, first_date=date(2026, 4, 1)),
            "12 payments of $100 every other Friday, Apr 3",
        ),
        (
            pay(200, paydays=(Payday(weekday=2, week=3),)),
            "on the third Wednesday of each month, Mar 18 to Aug 19",
        ),
        (pay(200, first_date=date(2026, 3, 22)), "on the 22nd of each month, Mar 22"),
        (
            pay(200, Period.HALF_MONTH, paydays=(Payday(weekday=2, week=3), Payday(1))),
            "on the 1st day and third Wednesday of each month",
        ),
        (
            pay(200, lump_sum=Decimal(200), lump_sum_date=date(2026, 3, 20), paydays=(Payday(15),)),
            "$200 by Mar 20, then 5 payments of $200 on the 15th of each month, Apr 15",
        ),
        (
            pay(100, Period.WEEK, lump_sum=Decimal(200), first_date=date(2026, 3, 4)),
            "$200 by Mar 3, then 10 payments of $100 on Wednesdays, Mar 4",
        ),
        (
            Proposal(Act.OFFER, 60, lump_sum=Decimal(500), lump_sum_date=date(2026, 3, 20)),
            "$500 by Mar 20, then $700 by May 1",
        ),
        (
            Proposal(Act.OFFER, 60, lump_sum=Decimal(500), lump_sum_date=MONDAY),
            "$500 by Mar 5, then $700 by May 1",
        ),
        (
            Proposal(
                Act.OFFER, None, None, Decimal(999), settles=True, lump_sum_date=date(2026, 4, 1)
            ),
            "$999.00 by April 1, 2026, to settle",
        ),
        (Proposal(Act.OFFER, 60, lump_sum=Decimal("1199.95")), "$1,200.00 in full by May 1, 2026"),
        (pay("171.43", count=7), "6 monthly payments of $171.43, Mar 16 to Aug 16"),
    ],
)
def test_what_the_debtor_said_is_read_back_and_agreed(proposal, words):
    talk = Talk()
    heard = talk.say(replace(proposal, at_limit=True))
    assert heard.move is Move.READ_BACK
    assert words in heard.text
    assert talk.deal.asked(Proposal.of(heard.terms)) == heard.terms
    agreed = talk.say(replace(proposal, act=Act.ACCEPT))
    assert (agreed.move, agreed.terms) == (Move.AGREE, heard.terms)


@given(st.sampled_from(Period), DATES, NAMED_DAYS, st.integers(2, 60), st.integers(0, 90_000))
@settings(max_examples=100, derandomize=True)
def test_a_count_gives_that_many_payments(every, today, named, count, down_cents):
    deal, down = Deal(WIDE, usd(1200), today), Decimal(down_cents) / 100
    amount = Money.at_least((1200 - down) / count, "USD").amount
    terms = deal.asked(pay(amount, every, count=count, paydays=named, lump_sum=down))
    assert (len(terms.regular), terms.total) == (count, usd(1200))
    assert terms.regular[-1].amount.amount > amount - 1


def test_counters_and_restatements_keep_the_days_and_the_start():
    talk, start = Talk(), date(2026, 4, 3)
    asked = pay(50, Period.FORTNIGHT, paydays=FRIDAYS, first_date=start)
    for act in (Act.OFFER, Act.OFFER, Act.REJECT, Act.QUESTION, Act.NONE):
        said = talk.say(replace(asked, act=act))
        assert "every other Friday, Apr 3" in said.text
        talk.wait(1)
    talk.wait(15)
    assert "every other Friday, Apr 3" in talk.say(Proposal()).text
    talk.wait(15)
    assert "every other Friday, Apr 17" in talk.say(Proposal()).text


def test_counters_keep_the_date_of_a_down_payment():
    talk = Talk()
    asked = Proposal(Act.OFFER, 200, lump_sum=Decimal(300), lump_sum_date=date(2026, 3, 20))
    for act in (Act.OFFER, Act.REJECT):
        said = talk.say(replace(asked, act=act))
        assert (said.move, said.terms.payments[0].due) == (Move.COUNTER, asked.lump_sum_date)


def test_a_new_payday_moves_our_plan_even_when_we_concede_nothing():
    talk = Talk()
    *_, ours = (talk.say(pay(30, Period.WEEK)) for _ in range(2))
    moved = talk.say(pay(30, Period.WEEK, paydays=FRIDAYS))
    assert "on Fridays" in moved.text
    assert moved.terms.regular[0].amount.amount <= ours.terms.regular[0].amount.amount
    assert 0 <= talk.deal.worth(moved.terms) - talk.deal.worth(ours.terms) < 7


def test_a_start_within_the_validation_period_is_theirs_to_name_and_not_ours():
    asked = pay(60, Period.FORTNIGHT, first_date=date(2026, 3, 6))
    own = Talk(earliest=date(2026, 4, 13)).say(replace(asked, at_limit=True))
    assert "every other Friday, Mar 6" in own.text
    assert "every other Friday, Apr 17" in Talk(earliest=date(2026, 4, 13)).say(asked).text


@pytest.mark.parametrize(
    "asked",
    [pay(1, Period.WEEK), pay(100, Period.WEEK, first_date=date(9000, 1, 1))],
    ids=["too slow", "too late"],
)
def test_a_plan_far_beyond_the_mandate_is_countered_on_its_days(asked):
    assert "on Fridays, Mar 6" in Talk().say(replace(asked, paydays=FRIDAYS)).text


@pytest.mark.parametrize("act", [Act.QUESTION, Act.NONE, Act.REJECT, Act.ACCEPT])
@pytest.mark.parametrize("gap", [None, Gap.AMOUNT])
def test_standing_terms_are_not_a_new_offer(act, gap):
    standing = pay(100, lump_sum=Decimal(50), at_limit=True, paydays=FRIDAYS, gap=gap)
    assert Talk().say(replace(standing, act=act)) == Talk().say(Proposal(act))


@pytest.mark.parametrize("ambiguous", [False, True])
@pytest.mark.parametrize(
    "start", [{}, {"opens": False}, {"earliest": date(2026, 9, 1)}], ids=["offer", "none", "wait"]
)
@pytest.mark.parametrize(
    ("gap", "words"),
    [
        (Gap.AMOUNT, "How much"),
        (Gap.FREQUENCY, "weekly, every two weeks, twice a month or monthly"),
        (Gap.DATE, "What date"),
        (Gap.PAYDAY, "Which day"),
        (Gap.REMAINDER, "the rest"),
    ],
)
def test_a_gap_gets_one_question_and_no_offer(gap, words, start, ambiguous):
    said = Talk(**start).say(pay(700, gap=gap, ambiguous=ambiguous))
    assert (said.move, said.terms) == (Move.CLARIFY, None)
    assert words in said.text
    assert said.text.count("?") == 1
    assert not any(map(str.isdigit, said.text))


@pytest.mark.parametrize("opens", [False, True])
@pytest.mark.parametrize("proposal", [Proposal(Act.OFFER, gap=Gap.DATE), A_PLAN_PLEASE])
def test_going_round_in_circles_reaches_a_person(proposal, opens):
    talk = Talk(opens=opens)
    assert Move.HAND_OFF in [talk.say(proposal).move for _ in range(7)]


@pytest.mark.parametrize("opens", [False, True])
@pytest.mark.parametrize(
    ("proposal", "words"),
    [
        (A_PLAN_PLEASE, "6 monthly payments of $171.43, Mar 16"),
        (Proposal(Act.OFFER, wants_plan=True), "6 monthly payments of $171.43"),
        (no_amount(every=Period.WEEK), "weekly payments"),
        (no_amount(every=Period.FORTNIGHT, paydays=FRIDAYS), "every other Friday"),
        (no_amount(paydays=(Payday(3),)), "on the 3rd of each month, Apr 3"),
        (no_amount(paydays=(Payday(5), Payday(20))), "on the 5th and 20th of each month"),
    ],
)
def test_a_debtor_who_leaves_the_amount_to_us_gets_a_plan(proposal, words, opens):
    talk = Talk(opens=opens)
    said = talk.say(proposal)
    assert words in said.text
    assert "in full" not in said.text
    assert 365 / 2 <= said.terms.days <= 365 / 2 + 31
    again = talk.say(proposal)
    assert (again.move, again.terms) == (Move.INVITE, said.terms)
    assert talk.say(Proposal(Act.ACCEPT)).move is Move.AGREE


def test_switching_back_and_forth_wins_nothing():
    talk = Talk()
    first = talk.say(A_PLAN_PLEASE).terms
    weekly, monthly, weekly_again, monthly_again = (
        talk.say(no_amount(every=every)).terms for every in [Period.WEEK, Period.MONTH] * 2
    )
    assert (weekly_again, monthly, monthly_again) == (weekly, first, first)
    assert 0 <= talk.deal.worth(weekly) - talk.deal.worth(first) < 7


def test_a_payday_alone_keeps_the_instalment_that_we_offered():
    talk = Talk()
    first = talk.say(A_PLAN_PLEASE).terms
    moved = talk.say(no_amount(paydays=(Payday(1),))).terms
    assert [each.amount for each in moved.payments] == [each.amount for each in first.payments]
    assert {each.due.day for each in moved.payments} == {1}


@pytest.mark.parametrize(("plan_days", "is_plan"), [(365, True), (200, False)])
def test_a_plan_is_never_worse_than_what_we_offered_before(plan_days, is_plan):
    talk = Talk(Mandate(14, 200, plan_days))
    before = talk.say(Proposal(Act.OFFER, 150, at_limit=True)).terms
    after = talk.say(A_PLAN_PLEASE).terms
    assert bool(after.every) == is_plan
    assert talk.deal.worth(after) >= talk.deal.worth(before)


def test_without_plans_in_the_mandate_none_is_offered():
    talk = Talk(Mandate(14, 90, 0))
    assert talk.say(no_amount(every=Period.WEEK)).move is Move.CLARIFY
    said = talk.say(A_PLAN_PLEASE)
    assert said.terms.kind is TermsKind.PAYMENT_IN_FULL
    assert "welcome to pay in parts" in said.text


@st.composite
def talks(draw):
    today, target = draw(DATES), draw(st.integers(1, 40))
    a_date = st.none() | st.integers(-20, 120).map(lambda days: today + timedelta(days))
    mandate = Mandate(target, target + draw(st.integers(0, 150)), draw(st.integers(0, 400)))
    amount = st.integers(2000, 130_000).map(lambda cents: Decimal(cents) / 100)
    every = st.sampled_from(Period)
    days = {"paydays": NAMED_DAYS, "first_date": a_date}
    proposal = st.builds(
        Proposal,
        act=st.sampled_from([Act.OFFER] * 4 + [Act.REJECT, Act.QUESTION]),
        days=st.none() | st.integers(0, 300),
        instalments=st.builds(Instalments, amount, every) | st.none(),
        lump_sum=st.none() | amount,
        lump_sum_date=a_date,
        **days,
    ) | st.builds(no_amount, every=st.none() | every, wants_plan=st.booleans(), **days)
    turns = st.lists(st.tuples(proposal, st.integers(0, 12)), min_size=1, max_size=4)
    return Talk(mandate, today, draw(a_date), opens=draw(st.booleans())), draw(turns)


@given(talks())
@settings(max_examples=100, derandomize=True, deadline=None)
def test_every_reply_keeps_to_the_mandate_and_to_their_days(played):
    """`Talk.say` also fails if the negotiation refuses the terms, or the audit the words."""
    talk, turns = played
    for proposal, days in turns:
        said = talk.say(proposal)
        if said.move in ENDINGS:
            break
        if terms := said.terms:
            assert terms.total == usd(1200)
            assert terms.days <= (
                talk.deal.mandate.plan_days if terms.every else talk.deal.mandate.max_days
            )
            for each in terms.regular if terms.paydays else ():
                assert any(falls_on(payday, each.due) for payday in terms.paydays)
            each = proposal.instalments if said.move in (Move.COUNTER, Move.READ_BACK) else None
            if each and terms.every and proposal.act is Act.OFFER and proposal.paydays:
                assert terms.every is each.every
                if each.every.suits(proposal.paydays):
                    assert terms.paydays == proposal.paydays
        talk.wait(days)


def test_a_lenders_older_wording_still_serves(tmp_path):
    changes = """
        [wording.terms]
        regular_payments = "{count} x {amount} {frequency} ({first} to {last})"
        [wording.moves]
        read_back = "So that is {terms}. Reply YES to agree."
    """
    policy = haggling(read_policy(policy_file(tmp_path, changes)))
    assert "6 x $200 monthly" in Talk(policy=policy).say(pay(200, at_limit=True)).text
    said = Talk(policy=policy).say(pay(200, Period.WEEK, paydays=FRIDAYS, at_limit=True))
    assert "So that is $1,200 as 6 payments of $200 on Fridays" in said.text


def test_the_audit_at_start_sees_every_phrase_for_days():
    talk = Talk()
    wording = Wording(POLICY.templates, talk.negotiation.account, talk.deal.in_full(30))
    sentences = list(wording.every_sentence())
    for words in ("on Fridays", "every other", "last day", "1st day", "fourth Wed", "last Wed"):
        found = [each for each in sentences if words in each]
        assert found
        for sentence in found:
            assert audit_by_rules(Draft((Passage(Author.TEMPLATE, sentence),))) == []
