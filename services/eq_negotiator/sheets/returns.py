"""Decides, from the ledger, what a returned or failed payment takes back.

Left to itself, the server would reverse the latest payment of the same amount. For a payment that
bounced before it was ever recorded, that is last month's good one.
"""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

import grpc

from eq_negotiator.client import Client, NegotiatorError
from eq_negotiator.sheets.payments import PaymentsReading, Undone
from eq_negotiator.sheets.reading import bad_row, name_lines
from eq_negotiator.v1 import portfolio_service_pb2 as pb

# Less than the gap between two monthly instalments.
_DAYS_TO_COME_BACK = 27


@dataclass(frozen=True)
class _Paid:
    payment_id: str
    amount: Decimal
    day: str
    is_in_the_file: bool


def settle_returns(client: Client, reading: PaymentsReading) -> PaymentsReading:
    """The reading with each undone row made a reversal, a skipped row or a bad row."""
    paid = _payments(client, reading)
    settled = replace(
        reading,
        packed=dict(reading.packed),
        bad_rows=list(reading.bad_rows),
        skipped=list(reading.skipped),
        notes=list(reading.notes),
        undone={},
    )
    never_recorded = []
    for line, undone in reading.undone.items():
        theirs = paid[undone.reversal.account_id]
        # The server names an account that it does not have.
        if not undone.has_failed if theirs is None else _was_recorded(undone, theirs):
            settled.packed[line] = undone.reversal.SerializeToString()
        elif undone.is_in_doubt and (other := _lookalike(undone.reversal, theirs or [])):
            cause = (
                f"could be a payment that bounced, or the return of the one on {other.day}; give"
                ' its original id, or put returned = "this-payment" or "earlier-payment" in a'
                " --mapping file"
            )
            row = reading.table.at_line(line)
            settled.bad_rows.append(bad_row(row, reading.column_of("reversal"), cause))
        else:
            settled.skipped.append(line)
            never_recorded += [] if undone.has_failed else [line]
    if never_recorded:
        lines = name_lines(never_recorded)
        settled.notes.append(f"Returned, but never recorded, so nothing is taken back: {lines}.")
    return settled


def _payments(client: Client, reading: PaymentsReading) -> dict[str, list[_Paid] | None]:
    """Those of each account that has an undone row. None if there is no such account."""
    accounts = {each.reversal.account_id for each in reading.undone.values()}
    paid = {account: _in_ledger(client, account) for account in accounts}
    for _, row in reading.rows() if accounts else ():
        if not row.reversal and (theirs := paid.get(row.account_id)) is not None:
            theirs.append(_Paid(row.payment_id, Decimal(row.amount.amount), row.date, True))
    return paid


def _in_ledger(client: Client, account: str) -> list[_Paid] | None:
    try:
        postings = client.get_account(account).postings
    except NegotiatorError as error:
        if error.code in (grpc.StatusCode.NOT_FOUND, grpc.StatusCode.INVALID_ARGUMENT):
            return None
        raise
    return [
        _Paid(each.payment_id, -Decimal(each.amount.amount), each.date, False)
        for each in postings
        if each.kind == pb.POSTING_KIND_PAYMENT
    ]


def _was_recorded(undone: Undone, paid: list[_Paid]) -> bool:
    row = undone.reversal
    same = [each for each in paid if each.payment_id == row.payment_id]
    if not undone.has_failed:
        return bool(same)
    # A failed try may share its reference with the one that went through.
    as_shown = _Paid(row.payment_id, Decimal(row.amount.amount), row.date, False)
    return same == [as_shown]


def _lookalike(row: pb.ReceivedPayment, paid: list[_Paid]) -> _Paid | None:
    def is_recent(day: str) -> bool:
        if not (day and row.date):
            return True
        gap = date.fromisoformat(row.date) - date.fromisoformat(day)
        return 0 <= gap.days <= _DAYS_TO_COME_BACK

    amount = Decimal(row.amount.amount)
    return next((e for e in reversed(paid) if e.amount == amount and is_recent(e.day)), None)
