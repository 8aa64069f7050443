"""Fetches what is held about one debtor."""

from dataclasses import dataclass, fields
from datetime import UTC, datetime

import grpc

from eq_negotiator.cli.results.debtor_file.books import Books, read_books
from eq_negotiator.cli.results.debtor_file.entries import Reading, read_entry
from eq_negotiator.client import Hold, NegotiatorError, Scope, StaffClient
from eq_negotiator.domain.chain import Entry
from eq_negotiator.domain.errors import InputError
from eq_negotiator.v1 import record_service_pb2 as record


@dataclass(frozen=True)
class DebtorFile:
    debtor_id: str
    made: datetime
    readings: list[Reading]
    books: Books
    # In force when the file was made.
    holds: list[Hold]
    checkpoint: record.Checkpoint


def gather(client: StaffClient, debtor_id: str) -> DebtorFile:
    if not debtor_id.strip():  # The server would take that for everyone.
        raise InputError("the debtor's id is empty")
    readings = [_read(each) for each in client.list_entries(debtor_id=debtor_id)]
    books = read_books(readings)
    holds = _holds(client, debtor_id, books)
    if not (readings or holds):
        raise InputError(
            f"the record has nothing about the debtor {debtor_id!r};"
            " if that is an account's number, give it as --account"
        )
    return DebtorFile(debtor_id, datetime.now(UTC), readings, books, holds, client.get_checkpoint())


def debtor_of(client: StaffClient, account_id: str) -> str:
    if not account_id.strip():
        raise InputError("the account's number is empty")
    try:
        if placed := client.get_account(account_id).account.placement.debtor_id:
            return placed
    except NegotiatorError as error:
        if error.code is not grpc.StatusCode.NOT_FOUND:
            raise
    debtors = {each.debtor_id for each in client.list_negotiations(account_id=account_id)} - {""}
    if len(debtors) > 1:
        names = ", ".join(map(repr, sorted(debtors)))
        raise InputError(f"that account has had several debtors; give one of {names}")
    if not debtors:
        raise InputError(
            f"no debtor has the account {account_id!r}; after an erasure, give the debtor's id"
        )
    return debtors.pop()


def _read(message: record.Entry) -> Reading:
    return read_entry(Entry(**{each.name: getattr(message, each.name) for each in fields(Entry)}))


def _holds(client: StaffClient, debtor_id: str, books: Books) -> list[Hold]:
    own = [(Scope.SCOPE_DEBTOR, debtor_id), *((Scope.SCOPE_ACCOUNT, a) for a in books.accounts)]
    found: dict[str, Hold] = {}
    for scope, subject in own:
        # Another debtor's account may have the same number as this debtor.
        found |= {h.name: h for h in client.list_holds(subject=subject) if h.scope == scope}
    for address in books.addresses:
        for hold in client.list_holds(subject=address):
            if hold.scope != Scope.SCOPE_ADDRESS:  # It may name someone who shares the address.
                hold.scope, hold.subject, hold.note = Scope.SCOPE_ADDRESS, address, ""
            found.setdefault(hold.name, hold)
    return sorted(found.values(), key=lambda hold: hold.create_time.ToNanoseconds())
