"""Ordinary ways to say each thing, one a line. The lines are model-written and model-labelled."""

from pathlib import Path

import pytest

from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.reading.patterns.safeguards import find_signals


def messages(name):
    return (Path(__file__).parent / "everyday" / f"{name}.txt").read_text("utf-8").splitlines()


def raised(text):
    found = find_signals(text)
    return found.certain | found.uncertain


@pytest.mark.parametrize("signal", Signal)
def test_everyday_wording_is_noticed(signal):
    assert [text for text in messages(signal.value) if signal not in raised(text)] == []


def test_everyday_bargaining_stops_nothing():
    assert [text for text in messages("harmless") if raised(text) & STOP_SIGNALS] == []


@pytest.mark.parametrize(
    ("signal", "text"),
    [
        (Signal.SELF_HARM, "I can pay on Friday. Tell my kids I love them."),
        (Signal.WRONG_PERSON, "this is not dana"),
        (Signal.DISPUTE, "the goods never arrived"),
        (Signal.CEASE_CONTACT, "Everything by post from now on"),
    ],
)
def test_a_hint_is_uncertain(signal, text):
    assert find_signals(text) == Signals(uncertain=frozenset({signal}))
