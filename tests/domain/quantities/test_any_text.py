"""Whatever is typed, the spans are in order, and each value is sound or absent."""

import random
from datetime import date, timedelta
from decimal import Decimal

import pytest

from eq_negotiator.domain import quantities
from eq_negotiator.domain.money import Money

BALANCE = Money(Decimal("1234.56"), "USD")
PIECES = """0 1 2 3 15 31 00 50 2027 1.250 99999999999999 ٣ ² ½ ¾ 1st 0th 30th one twenty fifty
    first third hundred grand million dozen point a and half couple few of the next this last end
    start mid early week weeks month days year quarter business hours friday feb may march from on
    now eom tenner aweek easter after net $ £ ₩ ¤ % p k / - . , ' # İ 😀 cents dollars usd"""


def test_any_run_of_words_gives_ordered_spans_and_sound_values() -> None:
    chance, pieces = random.Random(17), PIECES.split()
    for _ in range(1500):
        chosen = chance.choices(pieces, k=chance.randint(1, 8))
        text = "".join(piece + chance.choice(["", " ", " ", " ", "\n"]) for piece in chosen)
        today = date(2027, 1, 1) + timedelta(days=chance.randrange(800))
        spans = quantities.find_quantities(text)
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges), text
        for words in (text, *(text[start:end] for start, end in spans)):
            amount = quantities.as_amount(words, BALANCE)
            assert amount is None or Money(amount, "USD").amount > 0, words
            day, period = quantities.as_date(words, today), quantities.as_period(words, today)
            assert day is None or (day >= today and period is None), words
            assert period is None or today <= period[0] <= period[1], words
            length = quantities.as_length(words)
            assert length is None or length.days >= 0, words
            assert (quantities.as_whole_number(words) or 0) >= -1, words
            quantities.as_payday(words)


@pytest.mark.parametrize(
    "piece",
    ["9", "1,", "1.", "1/", "1 ", " ", "a", "a ", "$", "one ", "the 1st ", "friday ", "in "],
)
def test_twenty_thousand_hostile_characters_are_no_amount_and_hide_none(piece: str) -> None:
    junk = piece * (20_000 // len(piece))
    assert quantities.as_amount(junk, BALANCE) is None
    text = f"{junk}\nI can pay $50"
    start, end = quantities.find_quantities(text)[-1]
    assert text[start:end] == "$50"
