from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Instalments, Period, Proposal
from eq_negotiator.negotiation.reading.patterns.proposals import read_proposal

TODAY = date(2026, 3, 2)
BALANCE = Money(Decimal(15700), "USD")


def parse_reading(notation):
    """An act, then any of "45d", "$500", "200/month" and "?" for ambiguous."""
    act, *terms = notation.split()
    fields = {"days": 30} if act == "accept" else {}
    for term in terms:
        if term == "?":
            fields["ambiguous"] = True
        elif term.startswith("$"):
            fields["lump_sum"] = Decimal(term[1:])
        elif "/" in term:
            amount, every = term.split("/")
            fields["instalments"] = Instalments(Decimal(amount), Period(every))
        else:
            fields["days"] = int(term.removesuffix("d"))
    return Proposal(Act(act), **fields)


def load_cases(path):
    heading = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            text, _, terms = line.replace("\\n", "\n").partition(" | ")
            our_days = None if text.startswith("no offer: ") else 30
            yield text.removeprefix("no offer: "), our_days, parse_reading(f"{heading} {terms}")


CASES = [
    case
    for name in ("readings.txt", "free_wording.txt", "mechanisms.txt")
    for case in load_cases(Path(__file__).with_name(name))
]
YESES = [text for text, _, reading in CASES if reading.act is Act.ACCEPT]


def read(text, our_days=30):
    return read_proposal(text, today=TODAY, balance=BALANCE, last_offer_days=our_days)


@pytest.mark.parametrize(("text", "our_days", "expected"), CASES, ids=[case[0] for case in CASES])
def test_reading(text, our_days, expected):
    assert read(text, our_days) == expected


def test_no_yes_accepts_when_nothing_was_offered():
    assert [text for text in YESES if read(text, None).act is Act.ACCEPT] == []


def test_words_of_agreement_alone_accept_nothing():
    lines = Path(__file__).with_name("false_yeses.txt").read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if read(line.replace("\\n", "\n")).act is Act.ACCEPT] == []


@pytest.mark.parametrize("code", ["EUR", "JPY", "CAD", "KWD", "TRY"])
@pytest.mark.parametrize("text", ["I can pay 349 {} a month.", "{} 349 a month"])
def test_any_currencys_code_can_stand_by_an_instalment(code, text):
    balance = Money(Decimal(9000), code)
    proposal = read_proposal(text.format(code), today=TODAY, balance=balance, last_offer_days=30)
    assert proposal == parse_reading("offer 349/month")
