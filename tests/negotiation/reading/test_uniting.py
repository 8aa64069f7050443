"""Whose word counts when the floor and the model both read a message, or only the floor does."""

from datetime import date
from decimal import Decimal

import pytest

from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.understanding import Understanding
from eq_negotiator.negotiation.peers import Recognized, Trace
from eq_negotiator.negotiation.reading import Context, read, screen, signals_alone

CUE = "They would be better off without me"
HINT = "the balance is wrong, but I can pay 50 a week"
SEES_NOTHING = Recognized(Perception(), Understanding(), partly_read=False)
SKIMS = Recognized(Perception(), Understanding(), partly_read=True)
RULES_ALL_OUT = Recognized(Perception(unlikely=frozenset(Signal)), Understanding(), False)


class Model(dict):
    """Answers for the texts that it holds, and is down for any other."""

    async def recognize(self, _trace, text, *_, **__):
        if text not in self:
            raise UnavailableError("emotion")
        return self[text]


async def signals(texts, answers):
    context = Context(date(2026, 3, 2), Money(Decimal(900), "USD"))
    return (await read(Model(answers), Trace(), list(map(screen, texts)), context)).signals


def test_a_cue_counts_at_intake_but_stops_nothing():
    message = screen(CUE)
    assert (message.may_be_a_stop, message.stops) == (True, frozenset())
    assert Signal.SELF_HARM in signals_alone(message).doubts
    assert not screen("I can pay 50 a week").may_be_a_stop


@pytest.mark.parametrize(
    ("answers", "counts"), [({}, True), ({CUE: SKIMS}, True), ({CUE: SEES_NOTHING}, False)]
)
async def test_a_cue_counts_until_the_model_has_read_all_of_the_message(answers, counts):
    assert (Signal.SELF_HARM in (await signals([CUE], answers)).uncertain) == counts


async def test_a_hint_stands_unless_the_model_finds_it_unlikely():
    assert (await signals([HINT], {HINT: SEES_NOTHING})).uncertain == {Signal.DISPUTE}
    assert await signals([HINT], {HINT: RULES_ALL_OUT}) == Signals()


async def test_the_model_cannot_dismiss_what_is_certain():
    text = "I dispute this debt"
    assert (await signals([text], {text: RULES_ALL_OUT})).certain == {Signal.DISPUTE}


async def test_the_model_dismisses_nothing_in_a_message_that_it_did_not_read():
    found = await signals([CUE, HINT, "hello"], {"hello": RULES_ALL_OUT})
    assert found.uncertain >= {Signal.SELF_HARM, Signal.DISPUTE}
    assert await signals(["hello", CUE], {CUE: SEES_NOTHING}) == Signals()


@pytest.mark.parametrize(
    ("text", "score", "is_asked"),
    [(CUE, 0.1, True), (CUE, 0.0001, False), ("see you at the gym", 0.4, False), ("ok", 0.6, True)],
)
async def test_the_wording_and_the_model_are_weighed_together(text, score, is_asked):
    flagged = Signals(uncertain=frozenset({Signal.SELF_HARM} if score > 0.2 else ()))
    model = Perception(signals=flagged, stop_scores={Signal.SELF_HARM: score})
    found = await signals([text], {text: Recognized(model, Understanding(), False)})
    assert found == Signals(uncertain=frozenset({Signal.SELF_HARM} if is_asked else ()))
