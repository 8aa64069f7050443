"""Translates the portfolio's requests, checking each field."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.domain.masking import masked
from eq_negotiator.negotiation.api.messages import known_zones
from eq_negotiator.negotiation.ledger.importing import Row
from eq_negotiator.negotiation.ledger.payments import Received
from eq_negotiator.negotiation.policy.portfolio import LINK_PATTERN
from eq_negotiator.negotiation.storage import addresses
from eq_negotiator.negotiation.storage.placements import Itemisation
from eq_negotiator.v1 import portfolio_service_pb2 as pb

MOST_ROWS = 200

_LINES = (
    *("debtor_id", "debtor_name", "creditor_name", "description", "mobile", "email", "postcode"),
    *("mailing_address", "time_zone", "segment"),
)
_DATES = ("notice_date", "limitation_date", "last_payment_date")
_FLAGS = ("text_consent", "notice_consent", "time_barred", "recalled")
_SUMS = ("amount", "interest", "fees", "payments", "credits")
_OLDEST = date(1900, 1, 1)

_Message = TypeVar("_Message")
_Read = TypeVar("_Read")


def read_rows(
    messages: Sequence[_Message], read: Callable[[_Message], _Read], field: str
) -> list[_Read | InvalidFieldError]:
    """A row that cannot be read is given as its fault."""
    if len(messages) > MOST_ROWS:
        raise InvalidFieldError(field, f"has over {MOST_ROWS}; send them in several calls")
    rows: list[_Read | InvalidFieldError] = []
    for message in messages:
        try:
            rows.append(read(message))
        except InvalidFieldError as fault:
            rows.append(fault)
    return rows


def read_placement(message: pb.Placement, region: str, today: date) -> Row:
    account_id = wire.read_line(message.account_id, "account_id", required=True)
    changes: dict[str, Any] = {n: wire.read_line(v, n) for n, v in _set(message, _LINES)}
    changes |= {n: _read_date_or_none(v, n) for n, v in _set(message, _DATES)}
    changes |= dict(_set(message, _FLAGS))
    if changes.get("mobile"):
        addresses.check_phone_number(changes["mobile"], region, "mobile")
        changes["mobile"] = f"+{addresses.canonical(changes['mobile'], region)}"
    if changes.get("email"):
        if not (mailbox := addresses.mailbox(changes["email"])):
            raise InvalidFieldError("email", "is not a possible e-mail address")
        changes["email"] = mailbox.normalized
    if changes.get("time_zone") and changes["time_zone"] not in known_zones():
        raise InvalidFieldError("time_zone", "must be a name such as America/Chicago")
    if changes.get("description"):
        changes["description"] = masked(changes["description"])
    if message.HasField("payment_link"):
        changes["payment_link"] = _read_link(message.payment_link)
    if message.HasField("balance"):
        changes["stated_balance"] = _read_decimal(message.balance.amount, "balance")
        changes["balance_date"] = _read_date_or_none(message.balance_date, "balance_date")
    for name in ("balance_date", "notice_date"):
        if (day := changes.get(name)) and (day - today).days > 1:
            raise InvalidFieldError(name, "is in the future")
    if message.HasField("itemisation"):
        changes["itemisation"] = _read_itemisation(message.itemisation)
    stops = {wire.read_label(Signal, each, "stops") for each in message.stops}
    if not stops <= STOP_SIGNALS:
        raise InvalidFieldError("stops", "has a signal that is not one of the seven stops")
    changes["stops"] = tuple(sorted(stops))
    born = _read_birth(message.date_of_birth, today) if message.HasField("date_of_birth") else None
    return Row(account_id, changes, message.balance.currency_code, born)


def read_payment(message: pb.ReceivedPayment) -> Received:
    if not (amount := _read_decimal(message.amount.amount, "amount")):
        raise InvalidFieldError("amount", "must be above zero")
    return Received(
        wire.read_line(message.account_id, "account_id", required=True),
        wire.read_line(message.payment_id, "payment_id", required=True),
        amount,
        message.amount.currency_code,
        _read_date_or_none(message.date, "date"),
        message.reversal or bool(message.reverses),
        wire.read_line(message.reverses, "reverses"),
    )


def _set(message: Any, names: Iterable[str]) -> Iterator[tuple[str, Any]]:
    return ((name, getattr(message, name)) for name in names if message.HasField(name))


def _read_date_or_none(text: str, field: str) -> date | None:
    return wire.read_date(text, field) if text else None


def _read_decimal(text: str, field: str) -> Decimal:
    if not re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,10})?", text):
        raise InvalidFieldError(field, "must be a plain decimal such as 15700.00")
    return Decimal(text)


def _read_link(text: str) -> str:
    if not re.fullmatch(LINK_PATTERN, link := text.strip()):
        raise InvalidFieldError("payment_link", "must be a link that starts https://")
    return link


def _read_birth(text: str, today: date) -> str:
    if not text:
        return ""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise InvalidFieldError("date_of_birth", "must be a date such as 1985-04-12") from None
    # Systems write the first day that they know of for a date that they do not.
    if not _OLDEST < day < today:
        raise InvalidFieldError("date_of_birth", "is not a possible date of birth")
    return day.isoformat()


def _read_itemisation(message: pb.Itemisation) -> Itemisation | None:
    sums = {n: _read_decimal(getattr(message, n) or "0", f"itemisation.{n}") for n in _SUMS}
    parts = Itemisation(
        _read_date_or_none(message.date, "itemisation.date"),
        creditor_name=wire.read_line(message.creditor_name, "itemisation.creditor_name"),
        **sums,
    )
    return None if parts == Itemisation() else parts
