from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.inference.plain_text import plain_text
from eq_negotiator.inference.windows import WINDOW_TOKENS, windows


def numbered(lengths):
    tokens = count()
    return [list(islice(tokens, length)) for length in lengths]


@given(st.lists(st.integers(0, 200), max_size=20))
def test_every_token_is_read_and_no_sentence_that_fits_is_cut(lengths):
    sentences = numbered(lengths)
    cover = [set(window) for window in windows(sentences)]
    assert all(0 < len(window) <= WINDOW_TOKENS for window in windows(sentences))
    assert set().union(*cover) == set(range(sum(lengths)))
    assert sum(map(len, cover)) <= 2 * sum(lengths)
    for sentence in sentences:
        if 0 < len(sentence) <= WINDOW_TOKENS:
            assert any(window.issuperset(sentence) for window in cover)


def test_a_window_repeats_the_short_sentence_before_it():
    assert list(windows(numbered([30, 10, 30]))) == [tuple(range(40)), tuple(range(30, 70))]


def test_every_phrase_of_an_endless_sentence_is_whole_in_some_window():
    cover = [set(window) for window in windows(numbered([500]))]
    for start in range(484):
        assert any(window.issuperset(range(start, start + 16)) for window in cover)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("stop🛑🛑🛑", "stop (octagonal sign)"),
        ("I don’t owe £10000 to José", "I don't owe £10000 to José"),
        ("ｓｔｏｐ", "stop"),
        ("st\u200bop", "stop"),
        ("noooooooo!!!!!!", "nooo!!!"),
        ("不要 stop пишите", "stop"),
    ],
)
def test_plain_text(text, words):
    assert plain_text(text).split() == words.split()


@given(st.text(st.characters(exclude_categories=())))
def test_plain_text_can_always_be_encoded(text):
    plain_text(text).encode()
