"""Which debts a lawyer acts on. The examples are model-written and model-labelled."""

from pathlib import Path

import pytest

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.reading.floor import (
    Representation,
    find_representation,
    find_signals,
)


def messages(scope):
    path = Path(__file__).parent / "representation" / f"{scope.value}.txt"
    return path.read_text("utf-8").splitlines()


@pytest.mark.parametrize("scope", Representation)
def test_the_lawyers_scope_is_read(scope):
    assert [text for text in messages(scope) if find_representation(text) is not scope] == []


def test_a_lawyer_for_every_debt_is_certain():
    wordings = messages(Representation.ALL_DEBTS)
    assert [text for text in wordings if Signal.ATTORNEY not in find_signals(text).certain] == []


@pytest.mark.parametrize(
    "text",
    [
        "I might get a lawyer for all my debts",
        "my lawyer took all my money and I can't pay my bills",
        "my divorce lawyer has all my accounts frozen",
        "your lawyer has all my accounts",
        "my solicitor is selling the house to clear my debts",
    ],
)
def test_a_lawyer_beside_the_debts_may_not_act_on_them(text):
    assert Signal.ATTORNEY not in find_signals(text).certain


def test_the_end_of_a_long_message_can_widen_the_scope():
    text = "I have a lawyer for this debt. " + "Thank you. " * 1000 + "She has all my accounts."
    assert find_representation(text) is Representation.ALL_DEBTS
