"""Accounts as flat rows, to load into the lender's own system. docs/results.md has the columns."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any, Literal, TextIO

from eq_negotiator.cli.display import label
from eq_negotiator.cli.results.spreadsheet import write_csv
from eq_negotiator.v1 import negotiation_service_pb2 as negotiation_pb
from eq_negotiator.v1 import portfolio_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

Format = Literal["csv", "jsonl"]


@dataclass(frozen=True)
class _AccountRow:
    account_id: str
    customer_id: str
    stage: str | None
    missing: list[str]
    time_barred: bool
    currency: str
    balance: Decimal
    collected: Decimal
    agreement_kind: str | None
    agreement_total: Decimal | None
    agreement_payments: int | None
    regular_amount: Decimal | None
    frequency: str | None
    first_due_date: str | None
    next_due_date: str | None
    last_due_date: str | None
    promise: str | None
    stops: list[str]
    disputed_now: bool
    disputed_ever: bool
    validation_end_date: str | None
    trial: str | None
    arm: str | None


@dataclass(frozen=True)
class _InstalmentRow:
    account_id: str
    customer_id: str
    number: int
    due_date: str
    currency: str
    amount: Decimal
    paid: Decimal
    paid_date: str | None
    state: str | None
    promise: str | None


def write_export(
    accounts: Iterable[pb.PlacedAccount], file: TextIO, format: Format, *, by_instalment: bool
) -> int:
    """Returns the number of rows. It holds only one account at a time."""
    written = 0

    def rows() -> Iterator[dict[str, object]]:
        nonlocal written
        for account in accounts:
            for row in _instalment_rows(account) if by_instalment else [_account_row(account)]:
                written += 1
                yield vars(row)

    if format == "csv":
        header = [each.name for each in fields(_InstalmentRow if by_instalment else _AccountRow)]
        write_csv(file, header, (row.values() for row in rows()), for_excel=False)
    else:
        file.writelines(json.dumps(row, default=str) + "\n" for row in rows())
    return written


def next_instalment(account: pb.PlacedAccount) -> pb.MatchedInstalment | None:
    """The oldest that is unpaid, while the agreement is neither kept nor broken."""
    unpaid = (pb.INSTALMENT_STATE_UPCOMING, pb.INSTALMENT_STATE_OVERDUE)
    waiting = (each for each in account.instalments if each.state in unpaid)
    return None if account.promise else next(waiting, None)


def _account_row(account: pb.PlacedAccount) -> _AccountRow:
    terms, upcoming = account.agreement.terms, next_instalment(account)
    payments = terms.payments
    return _AccountRow(
        account_id=account.placement.account_id,
        customer_id=account.placement.debtor_id,
        stage=_name(pb.AccountStage, account.stage),
        missing=[label(pb.Missing, each) for each in account.missing],
        time_barred=account.time_barred,
        currency=account.balance.currency_code,
        balance=Decimal(account.balance.amount),
        collected=Decimal(account.collected.amount),
        agreement_kind=_name(types.TermsKind, terms.kind),
        agreement_total=Decimal(terms.total.amount) if payments else None,
        agreement_payments=len(payments) or None,
        regular_amount=_regular_amount(terms),
        frequency=_name(types.Period, terms.every),
        first_due_date=payments[0].due_date if payments else None,
        next_due_date=upcoming.due_date if upcoming else None,
        last_due_date=payments[-1].due_date if payments else None,
        promise=_promise(account),
        stops=[label(types.Signal, each) for each in account.stops],
        disputed_now=types.SIGNAL_DISPUTE in account.stops,
        disputed_ever=account.was_disputed,
        validation_end_date=account.validation_end_date or None,
        trial=account.trial or None,
        arm=_name(pb.Arm, account.arm),
    )


def _instalment_rows(account: pb.PlacedAccount) -> list[_InstalmentRow]:
    return [
        _InstalmentRow(
            account_id=account.placement.account_id,
            customer_id=account.placement.debtor_id,
            number=number,
            due_date=each.due_date,
            currency=each.amount.currency_code,
            amount=Decimal(each.amount.amount),
            paid=Decimal(each.paid.amount),
            paid_date=each.paid_date or None,
            state=_name(pb.InstalmentState, each.state),
            promise=_promise(account),
        )
        for number, each in enumerate(account.instalments, 1)
    ]


def _regular_amount(terms: types.Terms) -> Decimal | None:
    """The commonest, since a down payment and the last payment may differ from the rest."""
    amounts = Counter(Decimal(each.amount.amount) for each in terms.payments[terms.down_payment :])
    return amounts.most_common(1)[0][0] if terms.every and amounts else None


def _promise(account: pb.PlacedAccount) -> str | None:
    if not account.HasField("agreement"):
        return None
    return _name(negotiation_pb.Promise, account.promise) or "open"


def _name(enum: Any, number: int) -> str | None:
    return label(enum, number) if number else None
