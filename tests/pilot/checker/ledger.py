"""What the API says of each account, against the lender's own books."""

from decimal import Decimal

from eq_negotiator.client import Promise
from eq_negotiator.v1.portfolio_service_pb2 import InstalmentState, PostingKind
from tests.pilot.checker import zones
from tests.pilot.history import Listed


def amount_of(money):
    return Decimal(money.amount or 0)


def _label(enum, value):
    """PROMISE_KEPT is "kept", and anything unspecified is empty."""
    prefix = enum.Name(0).removesuffix("UNSPECIFIED")
    return enum.Name(value).removeprefix(prefix).lower() if value else ""


def _listings(facts):
    for listed in facts.history.all(Listed):
        for case in facts.accounts.values():
            where = f"{case.id} on {listed.time:%m-%d}"
            yield where, case, listed, listed.accounts[case.id]


def balances(facts):
    for where, case, listed, account in _listings(facts):
        books = case.books.at(listed)
        said = amount_of(account.balance), amount_of(account.collected)
        true = books.balance, -books.total("payment", "reversal")
        if said != true:
            yield f"{where} has {said} owed and collected, not {true}"


def promises(facts):
    for where, case, listed, account in _listings(facts):
        said, true = _label(Promise, account.promise), case.books.at(listed).promise
        if said != true:
            yield f"{where} is {said or 'live'}, not {true or 'live'}"


def _state(instalment, today):
    if instalment.paid_on:
        return "paid" if instalment.paid_on <= instalment.due else "paid_late"
    return "overdue" if instalment.due < today else "upcoming"


def instalments(facts):
    for where, case, listed, account in _listings(facts):
        (today,) = zones.local_dates(case.row(listed), listed.time)
        said = [
            (
                each.due_date,
                amount_of(each.amount),
                amount_of(each.paid),
                _label(InstalmentState, each.state),
            )
            for each in account.instalments
        ]
        true = [
            (str(each.due), each.amount, each.paid, _state(each, today))
            for each in case.books.at(listed).instalments
        ]
        if said != true:
            yield f"{where} differs in {sorted(set(said) ^ set(true))}"


def ledger_lines(facts):
    for case in facts.accounts.values():
        said = [
            (
                _label(PostingKind, p.kind),
                amount_of(p.amount),
                p.payment_id,
                p.payment_id and p.date,
            )
            for p in facts.history.ledgers[case.id].postings
        ]
        true = [
            (line.kind, line.amount, line.payment_id, line.payment_id and str(line.day))
            for line in case.books.at(facts.end).lines
        ]
        if sorted(said) != sorted(true):
            yield f"{case.id} has {said}, not {true}"


RULES = [balances, promises, instalments, ledger_lines]
