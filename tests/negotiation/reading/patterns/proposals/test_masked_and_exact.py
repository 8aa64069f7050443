from datetime import date
from decimal import Decimal

from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.masking import masked
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.reading import screen
from eq_negotiator.negotiation.reading.patterns.proposals import read_proposal


def read(text):
    balance = Money(Decimal("250000.50"), "HUF")
    return read_proposal(text, today=date(2026, 3, 2), balance=balance, last_offer_days=30)


def test_a_yes_with_a_masked_account_number_is_a_yes():
    assert read(masked("I accept. My account number is 55102938.")).act is Act.ACCEPT


def test_forint_cents_are_read_as_written():
    assert read("HUF 20000.25 a month").instalments.amount == Decimal("20000.25")
    in_full = read("I can pay HUF 250000.50 in 60 days")
    assert (in_full.days, in_full.lump_sum) == (60, None)


def test_our_bank_details_quoted_back_are_not_the_debtors_words():
    ours = "You can pay by transfer to sort code 20-00-00, account 55779911, within 30 days."
    assert screen(f"ok\n> {ours}", [ours]).own_words.strip() == "ok"
