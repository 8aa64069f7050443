import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.experiment.baselines import strategies
from eq_negotiator.strategy.bargaining import MAX_MESSAGES, Ledger, Room, bargain
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.reciprocity import reciprocate

MANDATE = Room(14, 150)
ENDINGS = {Move.AGREE, Move.CLOSE, Move.HAND_OFF}
NO = Proposal(Act.REJECT)
POLICIES = {name: strategy.concede for name, strategy in strategies(SHIPPED).items()}


def whims(standing, gestures):
    """Any weights at all: a trained policy is some function of the standing."""
    chance = random.Random(str(standing))
    return [chance.random() for _ in gestures]


POLICIES["learned"] = Strategy.learned(SHIPPED, whims).concede
every_policy = pytest.mark.parametrize("name", POLICIES)
every_product = pytest.mark.parametrize("name", ["wsls-hmm", "anticipating", "learned"])


def ask(days):
    return Proposal(Act.OFFER, days=days)


mandates = st.builds(
    lambda target, room: Room(target, target + room), st.integers(1, 60), st.integers(0, 300)
)
proposals = st.one_of(
    st.builds(ask, st.integers(0, 400)),
    st.builds(ask, st.integers(0, 36_500)),
    st.sampled_from([NO, Proposal(), Proposal(Act.QUESTION), Proposal(Act.OFFER, ambiguous=True)]),
)


def play(messages, mandate=MANDATE, hardship_from=None, concede=reciprocate):
    """The steps after the opening one, until the negotiation ends."""
    offered, ledger, steps = mandate.target_days, Ledger(), []
    for index, proposal in enumerate(messages):
        hardship = hardship_from is not None and index >= hardship_from
        step = bargain(concede, mandate, offered, proposal, proposal.days, hardship, ledger)
        steps.append(step)
        if step.move in ENDINGS:
            break
        offered, ledger = offered if step.days is None else step.days, step.ledger
    return steps


@every_product
@given(mandates, st.lists(proposals, max_size=20), st.none() | st.integers(0, 5))
@settings(max_examples=300)
def test_no_offer_leaves_the_mandate_or_gives_more_than_was_asked(
    name, mandate, messages, hardship
):
    steps = play(messages, mandate, hardship, POLICIES[name])
    for proposal, step in zip(messages, steps, strict=False):
        assert step.reason
        assert step.move is not Move.AGREE
        if step.days is not None:
            assert 0 <= step.days <= mandate.max_days
            wanted = proposal.days
            assert wanted is None or step.days <= wanted


@every_policy
@given(mandates, st.lists(proposals, max_size=20), st.integers(0, 5))
@settings(max_examples=150)
def test_hardship_never_worsens_the_terms(name, mandate, messages, hardship_from):
    both = (play(messages, mandate, start, POLICIES[name]) for start in (None, hardship_from))
    for plain, eased in zip(*both, strict=False):
        assert plain.days is None or eased.days >= plain.days


@every_product
@given(mandates, st.lists(proposals, max_size=6), st.data())
def test_the_target_or_better_is_never_countered(name, mandate, messages, data):
    days = data.draw(st.integers(0, mandate.target_days))
    steps = play([*messages, ask(days)], mandate, concede=POLICIES[name])
    if len(steps) > len(messages):
        assert (steps[-1].move, steps[-1].days) == (Move.READ_BACK, days)


@every_product
@given(mandates, st.lists(proposals, min_size=1, max_size=4))
def test_every_negotiation_ends(name, mandate, pattern):
    assert play(pattern * MAX_MESSAGES, mandate, concede=POLICIES[name])[-1].move in ENDINGS


def test_it_opens_at_the_target():
    step = bargain(reciprocate, MANDATE, None, Proposal(), None, False, Ledger())
    assert (step.move, step.days) == (Move.OPEN, 14)


def test_a_concession_earns_more_than_a_repeat():
    assert play([ask(140), ask(110)])[-1].days > play([ask(140), ask(140)])[-1].days


def test_raising_an_ask_and_coming_back_earns_nothing():
    assert play([ask(100), ask(140), ask(100)])[-1].move is Move.HOLD


def test_it_does_not_bid_against_itself():
    steps = play([NO] * 10)
    assert [step.move for step in steps] == [Move.COUNTER, Move.HOLD, Move.COUNTER, Move.CLOSE]
    assert steps[-2].days < 60


@every_product
def test_questions_earn_nothing(name):
    assert {step.days for step in play([Proposal(Act.QUESTION)] * 5, concede=POLICIES[name])} == {
        14
    }


def test_an_immovable_ask_within_the_mandate_is_taken_in_the_end():
    last = play([ask(140)] * 5)[-1]
    assert (last.move, last.days) == (Move.READ_BACK, 140)


def test_a_near_miss_gets_a_last_offer_and_then_a_person():
    *_, last_offer, end = play([ask(170)] * 10)
    assert (last_offer.days, end.move) == (150, Move.HAND_OFF)


@every_product
@pytest.mark.parametrize("message", [ask(2000), NO])
def test_neither_an_absurd_ask_nor_a_bare_no_finds_the_limit(name, message):
    steps = play([message] * 10, concede=POLICIES[name])
    assert steps[-1].move is (Move.CLOSE if message is NO else Move.HAND_OFF)
    assert max(step.days for step in steps[:-1]) < 100


@every_product
def test_hardship_without_a_deal_goes_to_a_person(name):
    assert play([NO] * 10, hardship_from=0, concede=POLICIES[name])[-1].move is Move.HAND_OFF


def test_a_corrected_slip_does_not_forfeit_our_offer():
    counter, _, corrected = play([ask(140), ask(4), ask(40)])
    assert counter.days > 40
    assert (corrected.move, corrected.days) == (Move.READ_BACK, 40)
