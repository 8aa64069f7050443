from dataclasses import replace
from datetime import date
from decimal import Decimal
from textwrap import indent

import pytest

from eq_negotiator.client import Status
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Topic
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.quotes import own_words
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.policy import read_policy
from eq_negotiator.negotiation.reading.floor import examine
from eq_negotiator.negotiation.reply.answers import answers_to
from eq_negotiator.negotiation.reply.outline import Outline
from eq_negotiator.negotiation.reply.wording import Wording
from tests.negotiation.world import either_way, one_database

BALANCE = Money(Decimal(900), "GBP")
TEMPLATES = read_policy(None).templates
# The others are whole replies, with a frame of their own.
MOVES = [*TEMPLATES.sections["moves"]][: [*TEMPLATES.sections["moves"]].index("wait")]


def wording(days=30, name="Sam", turn=0):
    terms = Terms.in_full(BALANCE, days, date(2026, 3, 2))
    return Wording(TEMPLATES, Account("Harbor Bank", name, BALANCE), terms, (terms,), turn=turn)


def reply(move, *, introduced=True, **changes):
    words = wording(**changes)
    said = [words.say("moves", move)]
    if move == "options":
        words = replace(words, options=words.options * 2)
        said = [words.say("moves", move), words.say("notes", "which")]
    body = tuple(Passage(Author.TEMPLATE, each) for each in said)
    lead = Passage(Author.TEMPLATE, words.say("leads", "calm"))
    return Draft(Outline(words, body, introduced).around(lead)).text


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize(("introduced", "turn"), [(False, 0), (True, 0), (True, 1)])
def test_every_reply_discloses_and_its_quotation_raises_no_signal(move, introduced, turn):
    text = reply(move, introduced=introduced, turn=turn)
    assert ("from a debt collector" if introduced else "attempt to collect a debt") in text
    assert text.endswith("STOP to opt out.")
    quoting = f"ok\n{indent(text, '> ')}"
    assert own_words(quoting, [text]) == "ok"
    assert examine(own_words(quoting)).by_rule == Signals()


@pytest.mark.parametrize(
    ("days", "when"), [(0, "in full today, March 2, 2026"), (1, "within 1 day, by March 3, 2026")]
)
def test_the_nearest_dates_read_naturally(days, when):
    assert when in reply("read_back", days=days)


def test_a_fact_that_the_account_lacks_is_admitted_once():
    text = answers_to({Topic.DEBT, Topic.HOW_TO_PAY}, wording()).text
    assert text.count("I don't know that") == 1


def test_a_name_is_never_a_template():
    assert "Hello {balance}." in reply("open", introduced=False, name="{balance}")


@one_database
@either_way
async def test_approved_leads_take_turns(world):
    await world.open()
    turns = [await world.say(world.hears("How much is it?", "balance")) for _ in range(3)]
    assert {turn.status for turn in turns} == {Status.STATUS_OPEN}
    assert len({turn.insight.opening_words for turn in turns}) == 3
