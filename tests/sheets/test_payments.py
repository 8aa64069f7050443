from types import SimpleNamespace

import pytest

from eq_negotiator.domain.errors import InputError
from eq_negotiator.sheets.payments import read_payments
from eq_negotiator.sheets.returns import settle_returns
from eq_negotiator.v1 import portfolio_service_pb2 as pb
from tests.sheets.reading import EXAMPLES, good, options, source

HEADER = "Account,Date,Amount,Payment ID,Type,Status\n"


def read(text, **given):
    return read_payments(source(text), options(**given))


def settled(text, *ledger, **given):
    """Against a ledger whose payments, each of 200, are given as an id and a date."""
    postings = [
        pb.Posting(
            kind="POSTING_KIND_PAYMENT", amount={"amount": "-200"}, payment_id=name, date=day
        )
        for name, day in ledger
    ]
    client = SimpleNamespace(get_account=lambda _: pb.GetAccountResponse(postings=postings))
    return settle_returns(client, read(text, **given))


def test_the_example_and_its_method_column():
    reading = read((EXAMPLES / "payments.csv").read_text("utf-8"))
    rows = good(reading)
    first = pb.ReceivedPayment(account_id="0004417", payment_id="TX-50101", date="2026-12-01")
    first.amount.currency_code, first.amount.amount = "USD", "200.00"
    assert rows[0] == first
    assert [(r.amount.amount, r.reverses) for r in rows if r.reversal] == [("180.00", "TX-50105")]
    assert (len(rows), list(reading.undone), reading.ignored) == (8, [7], ["Method"])


@pytest.mark.parametrize(
    ("amount", "kind", "status", "is_reversal"),
    [
        ("200", "ACH", "Cleared", False),
        ("200", "", "", False),
        *[(each, "", "", True) for each in ("-200", "($200.00)", "$(200)", "200.00-")],
        *[("200", each, "", True) for each in ("Returned", "NSF", "Refund", "CHARGEBACK")],
        ("200", "", "Reversal", True),
        ("-200", "Payment", "Returned", True),
    ],
)
def test_payments_and_reversals(amount, kind, status, is_reversal):
    rows = good(read(f"{HEADER}1,2026-12-01,200,P1,,\n1,2026-12-02,{amount},P2,{kind},{status}\n"))
    assert (rows[1].amount.amount, rows[1].reversal) == ("200.00", is_reversal)


@pytest.mark.parametrize(
    "rest", ["200,P,,Declined", "200,,,failed", "200,P,,Pending", "25,P,NSF fee,", "0,P,,"]
)
def test_what_is_not_money_received_is_skipped(rest):
    reading = settled(f"{HEADER}1,2026-12-01,{rest}\n")
    assert (good(reading), reading.skipped) == ([], [2])


@pytest.mark.parametrize(
    ("row", "column"),
    [("1,2026-12-01,5,P,,Odd", "Status"), ("1,2026-12-01,,P,,", "Amount"), ("1,,5,,,", "Date")],
)
def test_a_bad_row(row, column):
    assert [each.column for each in read(f"{HEADER}{row}\n").bad_rows] == [column]


def test_derived_ids_hold_in_a_longer_export_and_in_another_notation():
    first = good(read("Account,Date,Amount\n1,2026-12-01,50\n1,2026-12-01,50\n"))
    later = good(read("Account,Paid On,Amt\n2,1-Dec-26,50\n" + "1,1-Dec-26,$50.00\n" * 3))
    ids = [row.payment_id for row in later[1:]]
    assert ids == [f"2026-12-01/50/{count}" for count in (1, 2, 3)]
    assert [row.payment_id for row in first] == ids[:2]


def test_a_file_of_negative_payments_is_ambiguous():
    text = "Account,Date,Amount,Type\n1,2026-12-01,-50,\n1,2026-12-02,50,NSF\n"
    with pytest.raises(InputError, match=r"'Amount'.*--negative payments"):
        read(text)
    assert [row.reversal for row in good(read(text, negative="payments"))] == [False, True]
    assert [row.reversal for row in good(read(text, negative="reversals"))] == [True, True]


@pytest.mark.parametrize(
    ("header", "message"),
    [("Account,Amount", "no date column"), ("Account,Amount,Date,Voided By", "'Voided By'")],
)
def test_a_header_that_will_not_do(header, message):
    with pytest.raises(InputError, match=message):
        read(f"{header}\n1,5\n")


@pytest.mark.parametrize("status", ["Returned", "Voided"])
def test_a_recorded_payment_whose_status_changes_is_reversed(status):
    (row,) = good(settled(f"{HEADER}1,2026-12-01,200,P1,,{status}\n", ("P1", "2026-12-01")))
    assert (row.reversal, row.reverses) == (True, "P1")


def test_a_column_of_yes_and_no_marks_a_reversal():
    rows = good(read("Account,Amount,Ref,Reversal\n1,200,P1,N\n1,200,R1,Y\n"))
    assert [(row.reversal, row.reverses) for row in rows] == [(False, ""), (True, "")]


def test_a_return_date_marks_a_payment_that_has_no_id():
    text = "Account,Date,Amount,Return Date\n1,2026-12-01,200,2026-12-04\n"
    (row,) = good(settled(text, ("2026-12-01/200/1", "2026-12-01")))
    assert (row.reverses, row.date) == ("2026-12-01/200/1", "2026-12-04")


def test_a_payment_that_bounced_unrecorded_leaves_last_months_alone():
    reading = settled(f"{HEADER}1,2026-12-01,200,P2,,Returned\n", ("P1", "2026-11-01"))
    assert (good(reading), reading.skipped) == ([], [2])
    assert "never recorded" in reading.notes[0]


def test_a_return_just_after_an_equal_payment_needs_the_lenders_word():
    text = f"{HEADER}1,2026-12-01,200,P1,,Posted\n1,2026-12-04,200,P2,,Returned\n"
    (bad,) = settled(text).bad_rows
    assert (bad.line, bad.column) == (3, "Status")
    assert settled(text, returned="this-payment").skipped == [3]
    assert [row.reversal for row in good(settled(text, returned="earlier-payment"))] == [
        False,
        True,
    ]


def test_a_declined_try_does_not_undo_the_one_that_went_through():
    text = f"{HEADER}1,2026-12-01,200,P1,,Declined\n1,2026-12-01,200,P1,,Posted\n"
    assert [row.reversal for row in good(settled(text, ("P1", "2026-12-01")))] == [False]


@pytest.mark.parametrize("day", ["12/30/2026", "2026-12-30 09:15", "30-Dec-26", "Dec 30, 2026"])
def test_dates_under_an_unknown_heading_are_never_passed_over(day):
    with pytest.raises(InputError, match="no date column, unless it is 'When'"):
        read(f'Loan Acct,When,Amount,Payment ID\n01,"{day}",5,p1\n')


def test_a_file_with_no_dates_says_that_they_are_todays():
    reading = read("Account,Teller,Amount,Payment ID\n01,Desk 4,5,p1\n")
    assert (len(reading.packed), "dated today" in reading.notes[0]) == (1, True)
