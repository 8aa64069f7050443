from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.money import Money
from eq_negotiator.simulation.portfolio import Case, read_portfolio

EXAMPLE = Path(__file__).parents[2] / "examples" / "portfolio.csv"
EXAMPLE_TEXT = EXAMPLE.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("portfolio") / "book.csv"

    def read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_portfolio(path, **options)

    return read


def balances(cases):
    return [f"{case.account.balance.amount} {case.account.balance.currency}" for case in cases]


def test_the_example_portfolio():
    cases = read_portfolio(EXAMPLE)
    account = Account("Harbor Bank", "Dana Reyes", Money(Decimal(15700), "USD"), "Personal loan")
    assert cases[0] == Case(2, "HB-1001", account, 14, 150, 75, "Reduced hours at work")
    assert len(cases) == 10
    unaffordable = [case.account_id for case in cases if case.debtor_days > case.max_days]
    assert unaffordable == ["HB-1005", "NC-2001"]


def test_crad_columns_give_no_creditor_limit(read):
    [case] = read(
        "Creditor Name,Debtor Name,Credit Type,Original Amount (USD),Outstanding Balance (USD),"
        "Creditor Target Days,Debtor Target Days,Days Overdue,Reason for Overdue,"
        "Interest Accrued (USD)\n"
        'Elm Inc,"Ash, Oak and Yew",Trade Finance,30000.5,15700,12,159,133,Flood,686.49863\n',
        currency="EUR",
    )
    account = Account("Elm Inc", "Ash, Oak and Yew", Money(Decimal(15700), "USD"), "Trade Finance")
    assert case == Case(2, "", account, 12, None, 159, "Flood", is_from_crad=True)


def test_defaults_fill_what_the_file_leaves_out(read):
    [case] = read("acct no.,amount_due\n007,90\n", currency="gbp", target_days=21)
    account = Account("your lender", "account holder", Money(Decimal(90), "GBP"))
    assert case == Case(2, "007", account, 21, None, None, "")


def test_split_names_and_exact_headings_beat_loose_ones(read):
    [case] = read("ID,Loan No,First Name,Surname,Amount,Balance\n1,L9,Jo,Li,500,120\n")
    assert (case.account_id, case.account.debtor_name) == ("L9", "Jo Li")
    assert balances([case]) == ["120.00 USD"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_encodings(read, encoding):
    assert read(EXAMPLE_TEXT.encode(encoding)) == read_portfolio(EXAMPLE)


def test_a_tiny_utf8_file_is_not_taken_for_a_windows_one(read):
    [case] = read("name;balance\r\nZoë;€5\r\n".encode())
    assert (case.account.debtor_name, balances([case])) == ("Zoë", ["5.00 EUR"])


def test_a_tiny_windows_file_keeps_its_signs(read):
    [case] = read("name;balance\r\nZoë;£12,50\r\n".encode("cp1252"))
    assert (case.account.debtor_name, balances([case])) == ("Zoë", ["12.50 GBP"])


@pytest.mark.parametrize(
    "text",
    [
        "name;balance\nJo;1.200,50\n",
        "name\tbalance\r\nJo\t1,200.50\r\n",
        "name|balance\rJo|1 200,50\r",
        "sep=;\nname;balance\nJo;1200.5\n",
        'Arrears, March\n\n,,\n NAME , Amount  Due\n\nJo, "1,200.50"\nGrand total,1200.50\n',
        "name,balance\nJo,1200.5,\n",
        "name,balance,max days\nJo,1200.5\n",
        "name,balance\nJo,1200.5\nname,balance\nExported by the ledger\n(1 row)\n",
        "ｎａｍｅ,balance（USD）\nJo,１２００．５\n",
    ],
)
def test_layouts(read, text):
    [case] = read(text)
    assert (case.account.debtor_name, balances([case])) == ("Jo", ["1200.50 USD"])


def test_lines_are_those_of_the_file(read):
    cases = read('sep=,\nTitle\nname,balance,reason\nJo,1,"ill,\nthen moved"\n\nAl,2,\n')
    assert [(case.line, case.reason) for case in cases] == [(4, "ill, then moved"), (7, "")]


def test_a_debtor_called_total_is_not_a_total(read):
    cases = read("name,account,balance\nTotal,A1,5\nTotal Fitness,,6\nTotal,,11\n")
    assert [case.account.debtor_name for case in cases] == ["Total", "Total Fitness"]


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("balance", ["$15,700"], ["15700.00 USD"]),
        ("balance", ["1.234", "99,50"], ["1234.00 USD", "99.50 USD"]),
        ("balance", ["1,234", "99.50"], ["1234.00 USD", "99.50 USD"]),
        ("balance", ["1.234,50 €", "GBP 7", "$3"], ["1234.50 EUR", "7.00 GBP", "3.00 USD"]),
        ("balance", ["CHF 1'200.-", "₹1,23,456.00"], ["1200.00 CHF", "123456.00 INR"]),
        ("balance", ["1234.5600000000002", "1.570000E+04"], ["1234.56 USD", "15700.00 USD"]),
        ("Balance (CAD)", ["$5"], ["5.00 CAD"]),
        ("amount_due_eur", ["5"], ["5.00 EUR"]),
        ("Outstanding in £", ["5"], ["5.00 GBP"]),
    ],
)
def test_amounts(read, heading, cells, expected):
    assert balances(read(f"name;{heading}\n" + "".join(f"Jo;{c}\n" for c in cells))) == expected


@pytest.mark.parametrize("cell", ["30", "30.0", "30,00", "30 days", "30D"])
def test_days(read, cell):
    [case] = read(f"name;balance;Max (days)\nJo;5;{cell}\n")
    assert case.max_days == 30


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,balance\nJo,1.234\n", "line 2, column 'balance': '1.234' could be 1234 or about 1"),
        ("name;balance\nJo;1,234\n", "'1,234' could be 1234"),
        ("name;balance\nJo;1.234\nAl;1.50\nBo;1,50\n", "'1.234' could be 1234"),
        ("name,balance\nJo,1.234\nAl,1.50\n", "at most 2 decimal places"),
        ("name,balance\nJo,5\nAl,-5\n", "line 3, column 'balance': '-5' is negative"),
        ("name,balance\nJo,($5.00)\n", "is negative"),
        ("name,balance\nJo,5.00 CR\n", "is negative"),
        ("name,balance\nJo,0\n", "nothing to collect"),
        ("name,balance\nJo,1200²\n", "is not an amount"),
        ("name,balance\nJo,9k\n", "'9k' is not an amount"),
        ("name,balance\nJo,1.57E+04\n", "may have been rounded"),
        ("name,balance\nTotal Fitness\n", "gives no amount"),
        ("name,balance\nJo,5\n,5\n", "line 3, column 'balance': '5' has no name or account"),
        ("name,balance\nJo,1,200\n", "line 2: 'Jo,1,200' has more cells"),
        ("name,balance,max days\nAl,5,\nJo,1,200,\n", "line 3: 'Jo,1,200,' has more cells"),
        ('name,balance,reason\nJo,5,"ill\nAl,6,moved\n', "line 2: a quotation mark is never"),
        ("name,balance (USD)\nJo,€5\n", "in both USD and €"),
        ("name,balance\nJo,¥500\n", "could be CNY or JPY"),
        ("name,balance\nJo,€5\nAl,6\n", "'6' has no currency, while others are in EUR"),
        ("name,balance,currency\nJo,5,bucks\n", "column 'currency': 'bucks' is not a currency"),
        ("name,balance,max days\nJo,5,30.5\n", "column 'max days': '30.5' is not a whole number"),
        ("name,balance,max days\nJo,5,1.000\n", "not a whole number"),
        ("name,balance,max days\nJo,5,6 weeks\n", "not a whole number"),
        ("name,balance,max days\nJo,5,7\n", "'7' is below the target of 14 days"),
        ("name,balance,Amount Due\nJo,5,6\n", "columns 2 ('balance') and 3 ('Amount Due') both"),
        ("name,balance,Max (weeks)\nJo,5,20\n", "column 'Max (weeks)' is not understood"),
        ("name,balance,traget days\nJo,5,20\n", "name it 'target days'"),
        ("name,balance (cents)\nJo,500\n", "column 'balance (cents)' is not understood"),
        ("name,phone\nJo,5\n", "line 1: no balance column"),
        ("balance,phone\n5,5\n", "line 1: no debtor column"),
        ("name,balance\nTotal,0\n", "has no rows below the header"),
        ("", "has no rows"),
        (b"PK\x03\x04\x14\x00", "workbook or other binary file"),
        (bytes(range(256)), "binary"),
    ],
)
def test_a_fault_is_named_in_one_line(read, content, message):
    with pytest.raises(InputError) as caught:
        read(content)
    assert message in str(caught.value)
    assert "book.csv" in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_missing_file_and_bad_defaults(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        read_portfolio(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="ISO 4217"):
        read_portfolio(EXAMPLE, currency="dollars")
    with pytest.raises(InputError, match="target days must be"):
        read_portfolio(EXAMPLE, target_days=0)


@given(
    amount=st.decimals("0.01", "999999999", places=2),
    currency=st.sampled_from(["EUR", "GBP", "CHF", "INR"]),
    locale=st.sampled_from(["en_US", "en_IN", "de_DE", "de_CH", "fr_FR", "nl_NL", "pt_BR"]),
)
def test_an_amount_in_any_locale_is_read_exactly(read, amount, currency, locale):
    [case] = read(f"name;balance\nJo;{format_currency(amount, currency, locale=locale)}\n")
    assert case.account.balance == Money(amount, currency)


@given(st.binary() | st.text("Jo0159.,;\"'\n -+$€e()").map("name,balance,max days\n".__add__))
def test_any_content_is_read_or_refused(read, content):
    with suppress(InputError):
        assert all(case.account.balance.amount > 0 for case in read(content))
