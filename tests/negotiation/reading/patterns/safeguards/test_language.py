import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.negotiation.reading.patterns.safeguards import is_readable


@pytest.mark.parametrize(
    "text",
    [
        "",
        "👍🙏❤️",
        "1500",
        "ok",
        "no can do",
        "cant pay til nxt wk m8",
        "aint got nuffin bruv",
        "José García López",
        "This is Nguyen Van Minh",
        "I can pay Friday. Gracias!",
        r"¯\_(ツ)_/¯",
        "ＳＴＯＰ",
    ],
)
def test_english_is_readable(text):
    assert is_readable(text)


@pytest.mark.parametrize(
    "text",
    [
        "no puedo pagar",
        "NO TENGO DINERO",
        "je ne peux pas payer",
        "Ich kann nicht zahlen",
        "não posso pagar",
        "nie mam pieniędzy",
        "我没有钱",
        "Я не могу платить",
        "मेरे पास पैसे नहीं हैं",
        "Thanks for the message, I saw it today. Esa deuda no es mía.",
    ],
)
def test_other_languages_are_not(text):
    assert not is_readable(text)


@given(st.text())
def test_surrounding_space_changes_nothing(text):
    assert is_readable(f" {text}\n") == is_readable(text)
