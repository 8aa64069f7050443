from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import read_jsonl
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.v1 import types_pb2 as types


@pytest.mark.parametrize(
    ("amount", "currency", "shown"),
    [("15700", "USD", "$15,700.00"), ("5000", "JPY", "¥5,000"), ("1.234", "KWD", "KWD1.234")],
)
def test_money_has_its_currencys_places(amount, currency, shown):
    money = Money(Decimal(amount), currency)
    assert str(money) == shown
    assert wire.read_money(wire.write_money(money), "balance") == money


@given(st.text("0123456789.-eE+, NaIf", max_size=30), st.sampled_from(["USD", "JPY", "", "usd"]))
def test_an_amount_is_read_exactly_or_refused(amount, currency):
    try:
        money = wire.read_money(types.Money(amount=amount, currency_code=currency), "balance")
    except InputError:
        return
    assert money.amount == Decimal(amount)


def test_sentences_keep_their_amounts_and_titles():
    text = 'Dr. Reyes owes $1.50 to Acme Inc. today. "Really?" Yes\nno'
    assert split_sentences(text) == [
        "Dr. Reyes owes $1.50 to Acme Inc. today.",
        '"Really?"',
        "Yes",
        "no",
    ]


@given(st.text())
def test_splitting_loses_only_white_space(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_jsonl_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "lines.jsonl"
    path.write_bytes('{"text": "£\u2028"}\r\n\r\n{"n": 0.1}'.encode(encoding))
    assert list(read_jsonl(path)) == [(1, {"text": "£\u2028"}), (3, {"n": Decimal("0.1")})]


@pytest.mark.parametrize(
    ("line", "cause"), [(b"{", "not JSON"), (b"[1]", "expected one"), (b'"\xa3"', "not UTF-8")]
)
def test_a_bad_jsonl_line_is_named(tmp_path, line, cause):
    path = tmp_path / "lines.jsonl"
    path.write_bytes(b'{"a": 1}\n' + line)
    with pytest.raises(InputError, match=f"line 2: {cause}"):
        list(read_jsonl(path))
