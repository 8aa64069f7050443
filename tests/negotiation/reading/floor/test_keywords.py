"""Carrier keywords and their signatures. The examples are model-written and model-labelled."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.reading.floor import (
    Keyword,
    examine,
    find_keyword,
    find_signals,
    is_plain_opt_out,
)

ONLY_A_STOP = Signals(certain=frozenset({Signal.CEASE_CONTACT}))
BASE64 = "9bFlIkpYq7/Zt+0x" * 1000


def messages(name):
    lines = (Path(__file__).parent / "keywords" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines]


@pytest.mark.parametrize("keyword", Keyword)
def test_a_keyword_is_found_through_its_signature(keyword):
    assert [text for text in messages(keyword.value) if find_keyword(text) is not keyword] == []


def test_a_signed_stop_is_certain_and_raises_nothing_else():
    assert [text for text in messages("stop") if find_signals(text) != ONLY_A_STOP] == []


@pytest.mark.parametrize("name", ["start", "help"])
def test_the_other_keywords_raise_nothing(name):
    assert [text for text in messages(name) if find_signals(text) != Signals()] == []


def test_a_sentence_that_opens_with_a_keyword_is_neither_a_keyword_nor_a_stop():
    sentences = messages("sentences")
    assert [text for text in sentences if find_keyword(text)] == []
    assert [text for text in sentences if Signal.CEASE_CONTACT in find_signals(text).certain] == []


@pytest.mark.parametrize(
    "text", ["START STOP", "START\nQuit", "START - do not text me", "Start - Basta Ya", "HELP\nEND"]
)
def test_another_keyword_never_hides_a_stop(text):
    assert find_keyword(text) is None


def test_a_cry_for_help_is_no_keyword():
    text = 'HELP "everyone would be better off without me"'
    assert find_keyword(text) is None
    assert Signal.SELF_HARM in find_signals(text).uncertain


@pytest.mark.parametrize(
    ("text", "signal"),
    [
        ("STOP - I am going to kill myself", Signal.SELF_HARM),
        ("STOP - Wrong Number", Signal.WRONG_PERSON),
        ("Stop - Filed Bankruptcy", Signal.BANKRUPTCY),
        ("STOP - talk to my lawyer", Signal.ATTORNEY),
    ],
)
def test_what_follows_a_stop_is_still_read(text, signal):
    assert find_signals(text).certain == {Signal.CEASE_CONTACT, signal}


@pytest.mark.parametrize(
    "junk", ["😀" * 1500, BASE64, "ﷺ" * 1500, "7" * 5000], ids=["emoji", "base64", "ﷺ", "digits"]
)
@pytest.mark.parametrize("ending", ["STOP", " stop", " stop texting me", " Stop -Dana R"])
def test_a_stop_counts_straight_after_junk(junk, ending):
    assert Signal.CEASE_CONTACT in find_signals(junk + ending).certain


@pytest.mark.parametrize("frame", ["stop -dana\n{}", "{}\nStop Dana Reyes", "{} STOP -Dana"])
def test_a_signed_stop_counts_at_either_end_of_a_long_message(frame):
    assert examine(frame.format("Our office is closed on Sundays. " * 40)).by_rule == ONLY_A_STOP


@pytest.mark.parametrize(
    "text",
    [
        "STOP",
        "quit - mike",
        "STOP -Dana R, Reyes Lawn Care",
        "Stop - Ed, Accounts Payable",
        "STOP The Lord is my shepherd",
        "pls dont txt me again",
        "take me off your list",
        "stop texting me -Dana",
        "I no longer want texts from you",
    ],
)
def test_a_simple_request_is_a_plain_opt_out(text):
    assert is_plain_opt_out(text)


@pytest.mark.parametrize(
    "text",
    [
        "I refuse to pay",
        "you're not getting a dime",
        "STOP. I will never pay this",
        "STOP - Not Paying",
        'STOP "you will get nothing"',
        "STOP - Cease And Desist",
        "STOP - FDCPA Notice",
        "stop - sue me",
        "cease all communication",
        "stop texting me - Never Paying",
        "Only contact me by mail",
        "no me llamen más",
        pytest.param("stop texting me. " * 10, id="long"),
        pytest.param(f"{BASE64} STOP", id="junk"),
    ],
)
def test_anything_more_is_not_a_plain_opt_out(text):
    assert not is_plain_opt_out(text)


@given(st.sampled_from(["STOP", "end", "Undo stop", "START", "help"]), st.text())
def test_the_keyword_and_the_signals_agree(word, rest):
    text = f"{word} {rest}"
    keyword, found = find_keyword(text), find_signals(text)
    if keyword:
        assert (Signal.CEASE_CONTACT in found.certain) == (keyword is Keyword.STOP)
