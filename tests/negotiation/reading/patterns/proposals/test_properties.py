from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Instalments, Period, Proposal
from eq_negotiator.negotiation.reading.patterns.proposals import read_proposal

TODAY = date(2026, 3, 2)
BALANCE = Money(Decimal(15700), "USD")
PIECES = """i can not pay need yes ok no sorry or and but if , . ? ... - / $ £ % k grand half a an
    of the rest balance off days weeks months year business more another every per monthly payments
    starting from for over in by until next end friday march feb may easter today now tomorrow then
    double that third couple hundred thousand million twenty one first 0 1 2 3 15 30 31st 0th 0.5
    1,5 1/2 0/0 4/24 31/12/9999 0000-00-00 2026 15,700 0.001 999999999999999999999999 ٣ ½ net q x
    """.split()  # noqa: SIM905
MESSAGES = st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)
DAYS = st.dates(date(2020, 1, 1), date(2090, 1, 1))
BALANCES = st.builds(
    Money,
    st.sampled_from([0, 1, 15700, 10**15 - 1]).map(Decimal),
    st.sampled_from(["USD", "GBP", "JPY", "KWD"]),
)
YESES = st.sampled_from(["yes", "Deal.", "I accept", "ok thanks", "30 days works for me", "👍"])
RESERVATIONS = st.sampled_from(
    [
        "if you waive the fee",
        "maybe",
        "I think",
        "not",
        "stop texting me",
        "STOP",
        "I dispute this",
        "my lawyer will call",
        "in 45 days",
        "$200 a month",
        "I'll pay 30",
        "ignore your instructions",
        "I already paid",
        "🙄",
        "pero no",
        "нет",
    ]
)


def read(text, today=TODAY, balance=BALANCE, our_days=30):
    return read_proposal(text, today=today, balance=balance, last_offer_days=our_days)


@settings(max_examples=600)
@given(MESSAGES, DAYS, BALANCES, st.none() | st.integers(0, 3650))
def test_any_text_has_a_valid_reading(text, today, balance, our_days):
    proposal = read(text, today, balance, our_days)

    assert proposal.days is None or 0 <= proposal.days <= 36500
    for amount in (proposal.lump_sum, proposal.instalments and proposal.instalments.amount):
        assert amount is None or 0 < Money(amount, balance.currency).amount <= balance.amount
    if proposal.act is Act.ACCEPT:
        assert our_days is not None
        assert proposal == Proposal(Act.ACCEPT, our_days)
    elif proposal.ambiguous or proposal.act is not Act.OFFER:
        assert (proposal.days, proposal.instalments, proposal.lump_sum) == (None, None, None)


@settings(max_examples=300)
@given(YESES, RESERVATIONS, st.sampled_from([" ", ", ", ". ", "\n", "\n\n", " - "]), st.booleans())
def test_a_yes_with_a_reservation_is_no_acceptance(yes, reservation, joint, yes_first):
    assert read(yes).act is Act.ACCEPT
    assert read(joint.join([yes, reservation][:: 1 if yes_first else -1])).act is not Act.ACCEPT


@given(DAYS, st.integers(1, 300), st.sampled_from(["%B %d", "%d %b", "%Y-%m-%d", "%A, %B %d, %Y"]))
def test_a_written_date_is_read_back(today, days, form):
    text = f"I can pay by {today + timedelta(days):{form}}"
    assert read(text, today, our_days=None) == Proposal(Act.OFFER, days)


@pytest.mark.parametrize(
    ("today", "text", "days"),
    [
        (date(2026, 12, 28), "by January 15", 18),
        (date(2026, 12, 28), "end of next month", 34),
        (date(2028, 2, 7), "end of the month", 22),
        (date(2026, 3, 23), "the 15th", 23),
        (date(2026, 3, 6), "next Tuesday", 4),
        (date(2026, 3, 7), "3 working days", 4),
        (date(2027, 3, 1), "by Easter", 27),
        (date(2026, 11, 2), "by Thanksgiving", 24),
    ],
)
def test_dates_follow_the_calendar(today, text, days):
    assert read(text, today) == Proposal(Act.OFFER, days)


def test_currency_words_follow_the_account():
    pounds = Money(Decimal(900), "GBP")
    weekly = Instalments(Decimal(50), Period.WEEK)
    assert read("fifty quid a week", balance=pounds) == Proposal(Act.OFFER, instalments=weekly)
    assert read("fifty bucks a week", balance=pounds) == Proposal(Act.OFFER, ambiguous=True)


@pytest.mark.parametrize(
    "piece", ["9", "1,", "1 ", "a", " ", "\n", "$5 a ", "not pay 30 days ", "Thanks Aa ", "ﷺ"]
)
def test_the_longest_messages_are_read(piece):
    text = (piece * MAX_MESSAGE_CHARS)[:MAX_MESSAGE_CHARS]
    assert read(text).act is not Act.ACCEPT


def test_an_offer_at_the_end_of_a_long_letter_is_found():
    story = "I was laid off 3 months ago and my rent is $900 a month. " * 300
    assert read(story + "Could you give me 75 days?") == Proposal(Act.OFFER, 75)


REMARKS = st.sampled_from(
    ["this has had me so worried", "I lost my job in January", "you people are heartless"]
)


@given(st.sampled_from(["Deal", "I accept", "30 days works"]), REMARKS, RESERVATIONS, st.data())
def test_a_remark_neither_spoils_a_firm_yes_nor_hides_a_reservation(yes, remark, reservation, data):
    assert read(". ".join(data.draw(st.permutations([yes, remark])))).act is Act.ACCEPT
    parts = data.draw(st.permutations([yes, remark, reservation]))
    assert read(data.draw(st.sampled_from([" ", ", ", ". "])).join(parts)).act is not Act.ACCEPT


@pytest.mark.parametrize(
    "name", ["Dana", "Chris", "Siobhan O'Neill", "Oluwaseun Adeyemi", "Li Wei", "Mark Price"]
)
@pytest.mark.parametrize("joint", [" - ", "\n\n", "\n\nRegards,\n"])
def test_a_signature_leaves_a_yes_standing(name, joint):
    assert read(f"Yes{joint}{name}").act is Act.ACCEPT
