"""A debtor's accounts, ledgers and agreements, rebuilt from the record."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal

from eq_negotiator.cli.results.debtor_file.entries import (
    MISSHAPEN,
    Content,
    Reading,
    name_of,
    written_sum,
    written_terms,
)
from eq_negotiator.cli.results.words import CHANNEL_WORDS, POSTING_WORDS, in_words, signed_sum


@dataclass(frozen=True)
class LedgerLine:
    sequence: int
    date: str
    what: str
    amount: str
    balance: str


@dataclass
class Agreement:
    offer_id: str
    sequence: int
    time: str
    terms: str
    # Each payment's date and amount.
    schedule: list[tuple[str, str]]
    outcome: str = ""


@dataclass
class Account:
    number: str
    creditor: str = ""
    description: str = ""
    currency: str = ""
    # Of a validation notice that the lender says it sent itself.
    notice_date: str = ""
    has_ledger: bool = False
    # A conversation began with identity confirmed, so no check of it is on record.
    is_vouched_for: bool = False
    collected: Decimal = Decimal(0)
    lines: list[LedgerLine] = field(default_factory=list)
    agreements: list[Agreement] = field(default_factory=list)

    def written(self, amount: Decimal | str) -> str:
        return signed_sum(Decimal(amount), self.currency)


@dataclass
class Thread:
    """What one chain is about: an account, or a conversation about it."""

    account: Account
    channel: str = ""
    address: str = ""
    agreement: Agreement | None = None


@dataclass
class Books:
    # Dictionaries serve as sets that keep their order.
    names: dict[str, None] = field(default_factory=dict)
    addresses: dict[str, None] = field(default_factory=dict)
    accounts: dict[str, Account] = field(default_factory=dict)
    threads: dict[str, Thread] = field(default_factory=dict)


def read_books(readings: Iterable[Reading]) -> Books:
    books = Books()
    for reading in readings:
        with suppress(*MISSHAPEN):
            if reading.entry.kind == "created":
                _note_negotiation(books, reading, reading.content["negotiation"])
            elif reading.entry.kind in ("account_placed", "account_updated"):
                by_policy = {"creditor_name": reading.content.get("creditor")}
                _note_placement(books, reading, by_policy | reading.content["placement"])
            elif thread := books.threads.get(reading.entry.chain):
                _note_money(thread.account, reading)
                _note_agreement(thread, reading)
    return books


def _account(books: Books, number: str, debt: Content, *addresses: str | None) -> Account:
    account = books.accounts.setdefault(str(number), Account(str(number)))
    account.creditor = debt.get("creditor_name") or account.creditor
    account.description = debt.get("description") or account.description
    account.currency = debt["balance"]["currency_code"]
    books.names |= {str(name): None for name in [debt.get("debtor_name")] if name}
    books.addresses |= {str(address): None for address in addresses if address}
    return account


def _note_negotiation(books: Books, reading: Reading, given: Content) -> None:
    account = _account(books, given["account_id"], given["account"], given.get("address"))
    channel = in_words(name_of(given.get("channel", ""), "CHANNEL"), CHANNEL_WORDS)
    books.threads[reading.entry.chain] = Thread(account, channel, given.get("address", ""))
    account.is_vouched_for |= bool(given.get("identity_confirmed"))
    _note_stated_balance(account, reading, given["account"]["balance"])


def _note_placement(books: Books, reading: Reading, given: Content) -> None:
    account = _account(books, given["account_id"], given, given.get("mobile"), given.get("email"))
    account.notice_date = given.get("notice_date", "")
    books.threads[reading.entry.chain] = Thread(account)
    if reading.entry.kind == "account_placed":
        account.has_ledger, placed = True, written_sum(given["balance"])
        _add_line(account, reading, POSTING_WORDS["placed"], "", placed)


def _note_money(account: Account, reading: Reading) -> None:
    content = reading.content
    if reading.entry.kind == "balance_updated":
        _note_stated_balance(account, reading, content["balance"])
    elif reading.entry.kind == "posted":
        sums = account.written(content["amount"]), account.written(content["balance"])
        _add_line(account, reading, posting_words(content), *sums)
        if content["kind"] in ("payment", "reversal"):
            account.collected -= Decimal(content["amount"])


def posting_words(content: Content) -> str:
    what = in_words(content["kind"], POSTING_WORDS)
    if content["kind"] == "forgiven" and Decimal(content["amount"]) > 0:
        what = "Forgiven sum put back"
    ids = content.get("payment_id"), content.get("reverses") and f"of {content['reverses']}"
    return f"{what} ({', '.join(filter(None, ids))})" if any(ids) else what


def _note_stated_balance(account: Account, reading: Reading, money: Content) -> None:
    """Without a ledger, the lender's word for the balance is all that there is."""
    balance = written_sum(money)
    if not (account.has_ledger or (account.lines and account.lines[-1].balance == balance)):
        _add_line(account, reading, "Balance stated by the lender", "", balance)


def _add_line(account: Account, reading: Reading, what: str, amount: str, balance: str) -> None:
    day = reading.text("date") or reading.time[:10]
    account.lines.append(LedgerLine(reading.entry.sequence, day, what, amount, balance))


def _note_agreement(thread: Thread, reading: Reading) -> None:
    kind, content, day = reading.entry.kind, reading.content, reading.time[:10]
    if kind == "agreed":
        thread.agreement = _agreement(thread.account, reading)
    elif thread.agreement and kind == "agreement_replaced":
        thread.agreement.outcome = f"Replaced on {day}."
    elif thread.agreement and kind == "promise_recorded":
        promise = content.get("promise")
        thread.agreement.outcome = f"Recorded as {promise} on {day}." if promise else ""


def _agreement(account: Account, reading: Reading) -> Agreement:
    offer, latest = reading.content["offer"], next(reversed(account.agreements), None)
    if latest and latest.offer_id == offer["id"]:  # It has only moved to a new address.
        latest.outcome = ""
        return latest
    terms = offer["terms"]
    schedule = [(each["due_date"], written_sum(each["amount"])) for each in terms["payments"]]
    made = Agreement(
        offer["id"], reading.entry.sequence, reading.time, written_terms(terms), schedule
    )
    if latest and not latest.outcome:
        latest.outcome = f"Replaced on {reading.time[:10]}."
    account.agreements.append(made)
    return made
