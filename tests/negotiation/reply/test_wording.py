from datetime import date
from decimal import Decimal

import pytest

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Fact, Move, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.quotes import own_words
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.policy import read_policy
from eq_negotiator.negotiation.reading.floor import examine
from eq_negotiator.negotiation.reply.wording import Outline, Wording

BALANCE = Money(Decimal(900), "GBP")
TEMPLATES = read_policy(None).templates
MOVES = list(Move)[: list(Move).index(Move.STOP)]


def reply(move, *, days=30, introduced=True, facts=(), name="Sam"):
    account = Account("Harbor Bank", name, BALANCE)
    wording = Wording(TEMPLATES, account, Terms.in_full(BALANCE, days, date(2026, 3, 2)))
    passages = Outline(wording, move, introduced).compose(wording.lead(move, Tone.CALM, ()), facts)
    return " ".join(passage.text for passage in passages)


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("introduced", [False, True])
def test_every_reply_discloses_and_its_quotation_raises_no_signal(move, introduced):
    text = reply(move, introduced=introduced)
    assert ("from a debt collector" if introduced else "attempt to collect a debt") in text
    assert text.endswith("STOP to opt out.")
    assert own_words(f"ok\n> {text}", [text]) == "ok"
    assert examine(own_words(f"ok\n> {text}")).by_rule == Signals()


@pytest.mark.parametrize(
    ("days", "when"), [(0, "in full today, March 2, 2026"), (1, "within 1 day, by March 3, 2026")]
)
def test_the_nearest_dates_read_naturally(days, when):
    assert when in reply(Move.READ_BACK, days=days)


def test_a_fact_that_the_account_lacks_is_admitted_once():
    text = reply(Move.ANSWER, facts=[Fact.PURPOSE, Fact.PAYMENT])
    assert text.count("I do not have that information") == 1


def test_a_name_is_never_a_template():
    assert "Hello {balance}." in reply(Move.OPEN, introduced=False, name="{balance}")


def test_approved_leads_take_turns():
    said, wording = [], Wording(TEMPLATES, Account("Harbor Bank", "", BALANCE))
    for _ in range(3):
        said.append(wording.lead(Move.COUNTER, Tone.CALM, said).text)
    assert len(set(said)) == 3
