import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Emotion, Tactic
from eq_negotiator.domain.perception import Perception
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.servicer import StrategyServicer
from eq_negotiator.strategy.tone import History, choose_tone
from eq_negotiator.v1 import strategy_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

ASKS = [140, 125, 125, 110, 100]
perceptions = st.builds(Perception, st.sampled_from(Emotion), tactic=st.sampled_from(Tactic))


def decide(**fields):
    request = pb.DecideRequest(
        mandate=types.Mandate(target_days=14, max_days=150),
        balance=types.Money(amount="100", currency_code="USD"),
        today="2026-03-02",
        **fields,
    )
    return asyncio.run(StrategyServicer(Strategy.anticipating(SHIPPED)).Decide(request, None))


def play(felt):
    responses = [decide()]
    for days, perception in zip(ASKS, felt, strict=True):
        responses.append(
            decide(
                current_terms=responses[-1].decision.terms,
                memory=responses[-1].memory,
                proposal=types.Proposal(act=types.ACT_OFFER, days=days),
                perception=wire.write_perception(perception),
            )
        )
    return [response.decision for response in responses]


@given(st.lists(perceptions, min_size=5, max_size=5))
@settings(max_examples=25)
def test_feelings_leave_the_terms_alone_and_the_memory_carries_the_belief(felt):
    decisions = play(felt)
    assert [each.terms for each in decisions] == [each.terms for each in play([Perception()] * 5)]

    choice = choose_tone(SHIPPED.hmm, History(), None)
    for perception in felt:
        choice = choose_tone(SHIPPED.hmm, choice.history, perception.emotion, perception.tactic)
    assert [each.probability for each in decisions[-1].belief] == list(choice.belief.values())


def test_a_damaged_memory_is_refused():
    with pytest.raises(InvalidFieldError, match=r"memory\.tone"):
        decide(memory=pb.StrategyMemory(tone=pb.ToneMemory(belief=[1.0])))
    with pytest.raises(InvalidFieldError, match=r"memory\.bargaining"):
        decide(memory=pb.StrategyMemory(bargaining={"history": [{"ask_days": -1}]}))


def test_the_prediction_narrows_as_the_memory_grows():
    predictions = [decision.prediction for decision in play([Perception()] * 5)]
    widths = [each.affordable_days_high - each.affordable_days_low for each in predictions]
    assert widths[0] > widths[1] > widths[-1] > 0
    assert predictions[0].accepts < 0.05 < predictions[-1].accepts
