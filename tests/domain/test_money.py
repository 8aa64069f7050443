from datetime import date
from decimal import Decimal

import pytest
from babel.numbers import format_currency, get_currency_precision, list_currencies
from iso4217 import Currency

from eq_negotiator.audit.figures import check_figures
from eq_negotiator.audit.text import read_sentences
from eq_negotiator.domain import wire
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Terms


def test_every_currency_has_the_minor_unit_of_iso_4217():
    for currency in Currency:
        if currency.exponent is not None:
            smallest = Decimal(10) ** -currency.exponent
            money = Money(smallest, currency.code)
            assert wire.read_money(wire.write_money(money), "balance").amount == smallest
            assert str(money).endswith(f"{smallest:f}")
            with pytest.raises(ValueError, match=f"at most {currency.exponent} decimal places"):
                Money(smallest / 10, currency.code)


def test_customary_amounts_are_stored_and_shown_as_ever_even_in_withdrawn_currencies():
    for code in list_currencies():
        amount = 1234567 + Decimal(10) ** -get_currency_precision(code)
        money = Money(amount, code)
        assert wire.write_money(money).amount == f"{amount:f}"
        assert str(money) == format_currency(amount, code, locale="en_US")


@pytest.mark.parametrize(
    ("amount", "currency", "shown"),
    [
        ("250000.5", "HUF", "HUF250,000.50"),
        ("250000.00", "HUF", "HUF250,000"),
        ("1999.99", "COP", "COP1,999.99"),
        ("15000000.01", "IDR", "IDR15,000,000.01"),
        ("1500.25", "IQD", "IQD1,500.250"),
    ],
)
def test_cents_are_shown_only_where_there_are_some(amount, currency, shown):
    assert str(Money(Decimal(amount), currency)) == shown


@pytest.mark.parametrize(("currency", "rounded"), [("HUF", "3334"), ("USD", "3333.34")])
def test_our_own_figures_are_in_units_that_people_pay_in(currency, rounded):
    assert Money.at_least(Decimal(10_000) / 3, currency) == Money(Decimal(rounded), currency)


@pytest.mark.parametrize(
    ("stated", "findings"), [("HUF250,000.50", 0), ("250,000.50 HUF", 0), ("HUF250,000", 1)]
)
def test_the_audit_notices_dropped_cents(stated, findings):
    terms = Terms.in_full(Money(Decimal("250000.50"), "HUF"), 30, date(2026, 3, 2))
    assert (
        len(list(check_figures(read_sentences(f"Please pay {stated}."), terms, None))) == findings
    )
