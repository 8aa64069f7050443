import re
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from stdnum import iban

from eq_negotiator.domain.masking import masked

LINES = Path(__file__).with_name("masking_cases.txt").read_text("utf-8").splitlines()
CASES = [line.replace("\\n", "\n") for line in LINES if line and not line.startswith("#")]
MASK = r"\[(?:card number|security code|account number|ID number)\]"


def digits(fewest, most):
    return st.text("0123456789", min_size=fewest, max_size=most)


def in_groups(text, size, gap):
    return gap.join(text[start : start + size] for start in range(0, len(text), size))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("use 4111 1111 1111 1111 please", "use [card number] please"),
        ("4111111111111112", "[card number]"),
        ("amex 3782-822463-10005", "amex [card number]"),
        ("４１１１１１１１１１１１１１１１", "[card number]"),
        ("4111\n1111\n1111\n1111", "[card number]"),
        ("take 250 4111 1111 1111 1111 09/28", "take 250 [card number] 09/28"),
        ("4222222222222, cvv is 123", "[card number], cvv is [security code]"),
        ("it's 078-05-1120.", "it's [ID number]."),
        ("my SSN is 078051120", "my SSN is [ID number]"),
        ("078051120", "[ID number]"),
        ("NI QQ 12 34 56 C", "NI [ID number]"),
        ("qq123456c", "[ID number]"),
        ("SIN: 046 454 286", "SIN: [ID number]"),
        ("passport no. X1234567", "passport no. [ID number]"),
        ("routing 021000021 acct 55779911", "routing [account number] acct [account number]"),
        ("GB82 WEST 1234 5698 7654 32", "[account number]"),
        ("my ssn’s 123456789", "my ssn’s [ID number]"),
        ("the 3 digits on the back are 123", "the 3 digits on the back are [security code]"),
        ("4111 1111 1111 111", "[card number]"),
        ("4111 1111", "[card number]"),
        ("pin ends in 4595", "pin ends in [security code]"),
        ("ssn 123\u200b456\u200b789\0", "ssn [ID number]\ufffd"),
    ],
)
def test_numbers_are_masked(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I can pay $15,700.00 by 2026-04-16, or 500 on 03/04/2026",
        "call +1 555 010 0100 or 0800 138 7777",
        "2026-03-02 2026-04-02 2026-05-02",
        "my social security pays 1200 a month",
        "I can do 150000000 rupiah",
        "account ending 4242, ref 12345678",
        "go to 10 20 30 a week",
    ],
)
def test_terms_and_phone_numbers_are_kept(text):
    assert masked(text) == text


@given(
    st.text("0123456789", min_size=16, max_size=16),
    st.sampled_from(["", " ", "-", ".", " - ", "/", ", "]),
    st.text("ab 1$.\n", max_size=8),
    st.text("ab 1/\n", max_size=8),
)
def test_no_card_survives_whatever_is_around_it(digits, gap, before, after):
    card = gap.join(digits[start : start + 4] for start in range(0, 16, 4))
    result = masked(f"{before} {card} {after}")
    assert sum(map(str.isdigit, result)) <= sum(map(str.isdigit, before + after))
    assert masked(result) == result


@pytest.mark.parametrize("case", CASES)
def test_the_secret_goes_and_the_rest_stays(case):
    result = masked(re.sub("[«»]", "", case))
    # Secrets side by side may share a mask.
    assert re.sub(rf"{MASK}(?:[ ,]*{MASK})*", "_", result) == re.sub(
        "«.*?»(?:[ ,]*«.*?»)*", "_", case
    )
    assert masked(result) == result


@seed(1)
@given(digits(8, 8), digits(10, 10), st.sampled_from(["", " ", "-"]), st.booleans(), st.booleans())
def test_an_iban_goes_whole_even_mistyped(bank, account, gap, is_lower, is_mistyped):
    number = f"DE{iban.calc_check_digits(f'DE00{bank}{account}')}{bank}{account}"
    written = in_groups(number[:-1] if is_mistyped else number, 4, gap)
    text = f"use {written.lower() if is_lower else written} for 150 a month"
    assert masked(text) == "use [account number] for 150 a month"


@seed(1)
@given(digits(12, 17), st.sampled_from(["", " ", "-", "."]))
def test_a_card_of_any_length_leaves_no_more_than_a_few_digits(middle, gap):
    result = masked(f"try {in_groups(f'4{middle}7', 4, gap)} thanks")
    assert sum(map(str.isdigit, result)) <= 4


@seed(1)
@given(
    st.sampled_from(["account number", "acct #", "routing", "SSN", "passport no."]),
    st.sampled_from([" ", ": ", "’s ", " is ", "\n"]),
    digits(6, 12),
    st.integers(1, 999),
)
def test_a_named_number_goes_and_the_amount_after_it_stays(name, link, number, amount):
    result = masked(f"my {name}{link}{number} {amount} a month")
    assert re.sub(MASK, "_", result) == f"my {name}{link}_ {amount} a month"


@seed(1)
@given(
    st.decimals(1, 9_999_999, places=2),
    st.sampled_from(["{:.0f}", "${:.2f}", "{:,.2f}", "{:,.0f}", "{:.0f} pesos"]),
    st.dates(date(2020, 1, 1), date(2039, 12, 31)),
    st.sampled_from(["%m/%d", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%y", "%Y-%m-%d", "%B %d %Y"]),
    st.sampled_from([" ", " on ", " from my checking account on ", " by card "]),
)
def test_an_offer_stays_readable(amount, amount_format, day, day_format, between):
    text = f"i can pay {amount_format.format(amount)}{between}{day:{day_format}}"
    assert masked(text) == text


PIECES = ["pin", "account", "ssn", "pay", "is", "one", "double", "GB82", "[card number]", "\u200b"]


@seed(1)
@settings(max_examples=300)
@given(st.lists(digits(1, 9) | st.sampled_from([*PIECES, *"   -/.,$\n"]) | st.characters()))
def test_masking_twice_changes_nothing(pieces):
    once = masked("".join(pieces))
    assert masked(once) == once


def test_a_text_that_never_settles_loses_every_digit():
    # Each number is masked only once its neighbour has been.
    text = "pay 150, " + "551902, " * 2000 + "483920117754"
    assert not re.search(r"\d", masked(text))
