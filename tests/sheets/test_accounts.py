from datetime import date

import pytest

from eq_negotiator.client import Placement, Signal
from eq_negotiator.domain.errors import InputError
from eq_negotiator.sheets.accounts import read_accounts
from eq_negotiator.sheets.options import read_mapping
from tests.sheets.reading import column, good, one, read, source, value


@pytest.mark.parametrize(
    ("heading", "cell", "field", "expected"),
    [
        ("CustomerID", "007", "debtor_id", "007"),
        ("Member No.", "0", "debtor_id", None),
        ("Name", "REYES, DANA", "debtor_name", "Dana Reyes"),
        ("Debtor", "o'neil jr., mary-ann", "debtor_name", "Mary-Ann O'Neil Jr."),
        ("FULL_NAME", "MCDONALD, AL, III", "debtor_name", "Al McDonald III"),
        ("Customer Name", "DeShawn van der Berg", "debtor_name", "DeShawn van der Berg"),
        ("Name", "Acme, Inc.", "debtor_name", "Acme, Inc."),
        ("Name", "Dana Reyes, Jr.", "debtor_name", "Dana Reyes, Jr."),
        ("Name", "JOE'S DINER, LLC", "debtor_name", "Joe's Diner, LLC"),
        ("Name (Last, First)", "O’NEIL, PAT", "debtor_name", "Pat O'Neil"),
        ("Name", "N/A", "debtor_name", None),
        ("Cell #", "3125550142.0", "mobile", "3125550142"),
        ("Phone", "'+1 312 555 0142", "mobile", "+1 312 555 0142"),
        ("Mobile Number", "000-000-0000", "mobile", ""),
        ("Home Phone", "3125550142", "mobile", None),
        ("Work Phone", "3125550142", "mobile", None),
        ("Fax", "3125550142", "mobile", None),
        ("E-mail Address", "dana@example.com", "email", "dana@example.com"),
        ("email", "none@none.com", "email", ""),
        ("email", "NULL", "email", ""),
        ("ZIP", "2134", "postcode", "02134"),
        ("Zip Code", "21341234", "postcode", "02134-1234"),
        ("Postcode", "sw1a 1aa", "postcode", "SW1A 1AA"),
        ("Postal Code", "00000", "postcode", ""),
        ("Time Zone", "Eastern", "time_zone", "America/New_York"),
        ("TZ", "CST", "time_zone", "America/Chicago"),
        ("TZ", "Pacific Time (US & Canada)", "time_zone", "America/Los_Angeles"),
        ("TZ", "US/Arizona", "time_zone", "US/Arizona"),
        ("Portfolio", "Cards", "segment", "Cards"),
        ("Lender", "Harbor Bank", "creditor_name", "Harbor Bank"),
        ("Pay Link", "https://example.com/p", "payment_link", "https://example.com/p"),
        ("Validation Notice Sent", "2026-11-02", "notice_date", "2026-11-02"),
        ("SOL Date", "3/31/31", "limitation_date", "2031-03-31"),
        ("Last Pmt Date", "3/31/24", "last_payment_date", "2024-03-31"),
        *[("Consent", yes, "text_consent", True) for yes in ("Y", "TRUE", "1", "x", "3/4/2026")],
        *[("OK to text?", no, "text_consent", False) for no in ("n", "0", "False", "Revoked")],
        ("SMS Consent (Y/N)", "", "text_consent", None),
        ("Consent Date", "1/1/1900", "text_consent", None),
        ("SMS Opt-Out", "Yes", "text_consent", False),
        ("SMS Opt-Out", "Opted out", "text_consent", False),
        ("Do Not Text", "N", "text_consent", None),
        ("Status", "Opted out of SMS", "text_consent", False),
        ("E-Sign Consent", "Y", "notice_consent", True),
        ("Do Not Email", "Y", "email", ""),
        ("Out of Statute", "Y", "time_barred", True),
        ("Time-barred", "No", "time_barred", False),
        ("Status", "Time-barred", "time_barred", True),
        *[("Status", word, "recalled", True) for word in ("Recalled", "CLOSED", "withdrawn")],
        *[("Status", word, "recalled", None) for word in ("Active", "Placed", "Dispute closed")],
        ("Status", "Reinstated", "recalled", False),
        ("Recall", "Y", "recalled", True),
        ("Recall", "N", "recalled", False),
        ("Recall", "Active", "recalled", False),
    ],
)
def test_a_cell_gives_its_field(heading, cell, field, expected):
    assert value(one({heading: cell}), field) == expected


@pytest.mark.parametrize(
    ("heading", "cell", "stops"),
    [
        ("Status", "BK7", "bankruptcy"),
        ("Status", "Chapter 13; has attorney", "bankruptcy attorney"),
        ("Account Status", "DECEASED", "deceased"),
        ("Status", "In dispute", "dispute"),
        ("Status", "Cease & Desist", "cease_contact"),
        ("Status", "do_not_contact", "cease_contact"),
        ("Status", "Wrong party", "wrong_person"),
        ("Bankrupt?", "Ch. 7", "bankruptcy"),
        ("BK Case #", "26-10442", "bankruptcy"),
        ("Date of Death", "3/4/2026", "deceased"),
        ("Attorney Name", "Lee & Marsh", "attorney"),
        ("DNC", "1", "cease_contact"),
        ("OK to Contact", "No", "cease_contact"),
        ("Disputed", "N", ""),
        *[("Status", word, "") for word in ("Not disputed", "Dispute resolved", "Do not text")],
    ],
)
def test_stops(heading, cell, stops):
    expected = {Signal.Value(f"SIGNAL_{name.upper()}") for name in stops.split()}
    assert set(one({heading: cell}).stops) == expected


def test_ordinary_statuses_change_nothing_and_are_listed():
    reading = column("Status", "Delinquent", "90 days")
    assert good(reading) == [Placement(account_id="A1"), Placement(account_id="A2")]
    assert reading.notes == ["These statuses change nothing: 'Delinquent' (1), '90 days' (1)."]


@pytest.mark.parametrize(
    ("heading", "cells", "given", "expected"),
    [
        ("Balance", ["1200", "1,200.5", "$ 15,700"], {}, ["1200.00", "1200.50", "15700.00 USD"]),
        ("Amt Due", ["1.234", "99,50 €"], {}, ["1234.00", "99.50 EUR"]),
        ("Balance", ["1.234"], {"decimal": ","}, ["1234.00"]),
        ("Balance", ["$5", "6"], {"currency": "CAD"}, ["5.00 CAD", "6.00 CAD"]),
        ("Balance (£)", ["5"], {}, ["5.00 GBP"]),
        ("current_balance_usd", ["0", "$ -", ""], {}, ["0.00 USD", "0.00 USD", ""]),
    ],
)
def test_amounts(heading, cells, given, expected):
    balances = [row.balance for row in good(column(heading, *cells, **given))]
    assert [f"{each.amount} {each.currency_code}".strip() for each in balances] == expected


@pytest.mark.parametrize(
    "cell",
    [
        *("1985-04-12", "1985/4/12", "19850412", "31149", "31149.0", "12-Apr-85", "12APR1985"),
        *("April 12th, 1985", "Friday, 12 April 1985", "1985-04-12T00:00:00.000Z"),
        "Apr 12 1985 12:00AM",
    ],
)
def test_an_unmistakable_date(cell):
    assert one({"DOB": cell}).date_of_birth == "1985-04-12"


@pytest.mark.parametrize("cell", ["1/1/1900", "0000-00-00", "00/00/0000", "12/31/9999", "unknown"])
def test_a_placeholder_date_is_blank(cell):
    assert value(one({"DOB": cell}), "date_of_birth") == ""


def test_the_order_of_dates_comes_from_the_file_or_the_lender():
    def first(reading):
        return good(reading)[0].date_of_birth

    assert first(column("DOB", "04/12/85", "4/13/1990")) == "1985-04-12"
    assert first(column("DOB", "04.12.30", "13.04.1990")) == "1930-12-04"
    assert first(column("DOB", "04121985", dates="day-first")) == "1985-12-04"
    assert first(column("DOB (DD/MM/YYYY)", "04/12/1985")) == "1985-12-04"
    assert first(column("DOB", "04/04/1985")) == "1985-04-04"
    assert one({"DOB": "04/12/1985", "Open Date": "25/12/2020"}).date_of_birth == "1985-12-04"


def test_an_ambiguous_date_stops_the_file():
    with pytest.raises(
        InputError, match=r"line 3, column 'DOB': '04/12/1985'.*--dates month-first"
    ):
        column("DOB", "1990-01-02", "04/12/1985")
    with pytest.raises(InputError, match="line 3 is month-first and line 4 is day-first"):
        column("DOB", "04/12/1985", "04/13/1985", "13/04/1985")


def test_a_bad_row_hides_a_date_of_birth():
    (bad,) = column("DOB", "13/04/1985", dates="month-first").bad_rows
    assert (bad.column, bad.value) == ("DOB", "##/##/####")


@pytest.mark.parametrize(
    ("heading", "cells", "cause"),
    [
        ("Balance", ["(5.00)"], "negative"),
        ("Balance", ["5.00-"], "negative"),
        ("Balance", ["12 hundred"], "not an amount"),
        ("Balance", ["1.234"], "could be 1234 or about 1"),
        ("Balance", ["1,200.50", "3.25", "1,20"], "decimal mark"),
        ("Mobile", ["3.12556E+09"], "lost digits"),
        ("Last Payment Date", ["2/30/2026"], "not a date"),
        ("Last Payment Date", ["2024"], "not a date"),
        ("Consent", ["maybe"], "not a yes or a no"),
        ("Consent", ["2"], "not a yes or a no"),
        ("Deceased", ["possibly"], "not a yes or a no"),
        ("Time Zone", ["Mars"], "not a time zone"),
        ("Status", ["On hold"], "eqn holds place"),
        ("Status", ["Paid in full"], "balance of 0"),
        ("Notes", ["Left a message", "Wife says he passed away"], "may forbid contact"),
        ("Warning Code", ["A1", "SCRA"], "may forbid contact"),
        ("Notes", ["Has a military pension", "deployed until June"], "may forbid contact"),
    ],
)
def test_a_bad_cell_is_named(heading, cells, cause):
    (bad,) = column(heading, *cells).bad_rows
    assert (bad.line, bad.column, bad.value) == (len(cells) + 1, heading, cells[-1])
    assert cause in bad.cause


def test_bad_account_numbers():
    reading = read("Account,Cust ID\n1.23E+11,a\n,b\n7,c\n7,c\n8,\n9,8\n")
    causes = {each.line: each.cause for each in reading.bad_rows}
    assert list(causes) == [2, 3, 5, 6]
    assert "lost digits" in causes[2]
    assert "also on line 4" in causes[5]
    assert "customer on line 7" in causes[6]


def test_a_repeat_that_has_a_stop_takes_the_first_row_with_it():
    reading = read("Account,Status\n7,Active\n7,Bankrupt\n")
    assert ([each.line for each in reading.bad_rows], reading.packed) == ([2, 3], {})


def test_a_segment_has_one_spelling():
    rows = good(column("Segment", "LOANS", "Loans", "Loans", "loans.", "Cards"))
    assert [row.segment for row in rows] == [*["Loans"] * 4, "Cards"]


def test_columns_that_work_together():
    assert one({"Last": "NA", "First": "JI", "MI": "H"}).debtor_name == "Ji H Na"
    assert one({"First Name": "Dana", "Name": "Reyes"}).debtor_name == "Dana Reyes"
    assert one({"Phone": "3125550100", "Cell": "3125550142"}).mobile == "3125550142"
    assert one({"Phone": "3125550100", "Phone Type": "Landline"}).mobile == ""
    assert one({"Debtor": "Dana", "Client": "Harbor"}).creditor_name == "Harbor"
    assert value(one({"Consent": "Y", "SMS Opt Out": "Y"}), "text_consent") is False
    assert value(one({"Consent": "", "SMS Opt Out": "N"}), "text_consent") is None
    address = {"Address 1": "1 Elm St", "Address 2": "Apt 2", "City": "Troy", "State": "NY"}
    assert one(address).mailing_address == "1 Elm St, Apt 2, Troy, NY"
    parts = {"Itemization Date": "2026-01-31", "Itemization Amount": "90", "Credits": "(5)"}
    whole = one(parts | {"Interest Since Itemization": "1", "Original Creditor": "Elm"}).itemisation
    assert (whole.interest, whole.credits, whole.creditor_name) == ("1.00", "5.00", "Elm")


def test_a_later_file_sets_only_what_it_has():
    row = one({"Balance": "5", "Email": "", "State": "NY", "Interest": "1"})
    assert row == Placement(account_id="A1", balance={"amount": "5.00"}, email="")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Balance": "1", "Amount Due": "2"}, r"2 \('Balance'\) and 3 \('Amount Due'\) could both"),
        ({"Balance (cents)": "500"}, r"no balance column, unless it is 'Balance \(cents\)'"),
        ({"Client": "Dana"}, "the debtor or the creditor"),
        ({"Legal Hold": "Y"}, "'Legal Hold' is not understood"),
        ({"Marketing Consent": "N"}, "'Marketing Consent' is not understood"),
    ],
)
def test_a_doubtful_column_stops_the_file(cells, message):
    with pytest.raises(InputError, match=message):
        one(cells)


def test_a_mapping_covers_the_rest():
    columns = {"account": "ref x", "name": ["N1", "N2"], "balance": 5, "ignore": ["Legal Hold"]}
    reading = read("Title\nRef X,N1,N2,Balance,Owes,Legal Hold\n01,Jo,Li,1,2,Y\n", columns=columns)
    assert good(reading) == [
        Placement(account_id="01", debtor_name="Jo Li", balance={"amount": "2.00"})
    ]
    assert reading.ignored == ["Balance", "Legal Hold"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[columns]\nbalanse = "X"', "the nearest is balance"),
        ('[columns]\nbankrupt = "Z"', "matches no column"),
        ('[columns]\nbalance = ["X", "Y"]', "takes one"),
        ("[columns]\nbalance = true", "must be a heading"),
        ('dates = "american"', "dates: "),
        ("colums = 1", "not a known key"),
    ],
)
def test_a_bad_mapping_is_named(tmp_path, text, message):
    (path := tmp_path / "map.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        one({"X": "1", "Y": "2"}, **read_mapping(path).model_dump(mode="json"))


def test_a_recall_reads_only_account_numbers():
    reading = read_accounts(source("Account,Balance,Amount Due\n01,oops,\n01,,\n"), recall=True)
    assert good(reading) == [Placement(account_id="01", recalled=True)]


def test_defaults_serve_rows_that_give_none():
    text = "Account,Balance,As of,Segment\n1,5,2026-12-01,Cards\n2,5,,\n"
    rows = good(read_accounts(source(text), as_of=date(2026, 12, 9), segment="New"))
    assert [(row.balance_date, row.segment) for row in rows] == [
        ("2026-12-01", "Cards"),
        ("2026-12-09", "New"),
    ]
