"""Finds the negotiation that an arriving message belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select

from eq_negotiator.negotiation.state.queue import hand_off
from eq_negotiator.negotiation.storage.enums import (
    Carrier,
    Cause,
    Channel,
    Delivery,
    Scope,
    Status,
)
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Attempt, Negotiation, Turn
from eq_negotiator.negotiation.storage.zones import possible_zones
from eq_negotiator.negotiation.turn.intake import add_negotiation

# After this long, a debtor who was written to at an address no longer makes it ambiguous.
_RECENT = timedelta(days=30)
# No offer has this id, so a yes to a message that had none agrees nothing.
_NO_OFFER = "none"


@dataclass(frozen=True)
class Envelope:
    channel: Channel
    address: str
    references: Sequence[str]
    is_unverified: bool
    age: timedelta


@dataclass(frozen=True)
class Route:
    negotiation: str = ""
    offer_id: str = ""
    # Of the attempt that it answers, which has therefore arrived.
    reference: str = ""
    # Why there is no negotiation, for a person.
    doubt: str = ""
    # The negotiation whose thread it is in, though it is not from that debtor.
    thread_of: str = ""


def find_route(tx: Transaction, envelope: Envelope) -> Route:
    key = tx.key(Scope.ADDRESS, envelope.address)
    named = select(Attempt).filter_by(tenant=tx.caller.tenant)
    found = tx.session.scalars(named.where(Attempt.reference.in_(envelope.references)))
    attempt = min(found, key=lambda each: envelope.references.index(each.reference), default=None)
    thread = attempt.turn.negotiation if attempt else None
    if envelope.is_unverified or (thread and thread.address_key != key):
        fault = "may be forged" if envelope.is_unverified else "is not the debtor's"
        where = f" It answers {thread.name}." if thread else ""
        doubt = f"A message came from an address that {fault}.{where}"
        return Route(doubt=doubt, thread_of=thread.name if thread else "")
    if attempt and thread:
        return Route(thread.name, _offer_answered(tx, attempt.turn), attempt.reference)
    return _by_address(tx, envelope, key)


def _by_address(tx: Transaction, envelope: Envelope, key: str) -> Route:
    """Of one debtor's several accounts, the one that we last wrote about."""
    arrived = tx.now - envelope.age
    there = negotiations_under(tx, Scope.ADDRESS, key)
    ours = {n.id: n for n in there if n.carrier and n.account_key and n.channel is envelope.channel}
    sent = select(Turn.negotiation_id, func.max(Turn.earliest)).group_by(Turn.negotiation_id)
    sent = sent.where(Turn.negotiation_id.in_(ours), Turn.delivery == Delivery.RELEASED)
    times: dict[int, datetime] = {number: time for number, time in tx.session.execute(sent) if time}
    # One that was written to in full outweighs one whose first message has yet to go.
    last = {number: times.get(number, n.created - _RECENT) for number, n in ours.items()}
    if not last:
        return Route(doubt="A message came from an address that we have not written to.")
    latest = ours[max(last, key=lambda number: (last[number], number))]
    is_recent = (number for number, time in last.items() if time > last[latest.id] - _RECENT)
    if len({ours[number].debtor_key for number in is_recent}) > 1:
        return Route(doubt="A message came from an address that several debtors share.")
    seen = tx.turns_of(latest).where(Turn.delivery == Delivery.RELEASED, Turn.earliest <= arrived)
    answered = tx.session.scalar(seen.order_by(Turn.number.desc()).limit(1))
    return Route(latest.name, _offer_answered(tx, answered) if answered else _NO_OFFER)


def _offer_answered(tx: Transaction, answered: Turn) -> str:
    """Empty if they answer our latest message, as the agent then assumes."""
    later = tx.turns_of(answered.negotiation).where(
        Turn.number > answered.number, Turn.delivery == Delivery.RELEASED
    )
    if tx.session.scalar(later.limit(1)) is None:
        return ""
    return answered.offer.id if answered.offer else _NO_OFFER


def open_for_a_stranger(tx: Transaction, envelope: Envelope, route: Route) -> str:
    """A negotiation with no account, so that stops, the queue and erasure work as they always do.
    Its debtor's id is the address."""
    address, key = envelope.address, tx.key(Scope.ADDRESS, envelope.address)
    strays = [n for n in negotiations_under(tx, Scope.ADDRESS, key) if n.is_stray and not n.privacy]
    if strays:
        stray = strays[-1]
        hand_off(tx, stray, route.doubt, Cause.UNKNOWN_SENDER)
    else:
        zones = possible_zones("", address, tx.policy.conduct.phone_region)
        stray = Negotiation(
            debtor_id=address,
            debtor_key=tx.key(Scope.DEBTOR, address),
            address=address,
            address_key=key,
            channel=envelope.channel,
            carrier=Carrier.GATEWAY,
            time_zones=list(zones),
            balance="0",
            currency="USD",
            mandate=tx.policy.mandate,
            **dict.fromkeys(("identity_confirmed", "suggest_only"), False),
            **dict.fromkeys(("request_digest", "account_id", "account_key", "description"), ""),
            **dict.fromkeys(("creditor_name", "debtor_name", "payment_instructions"), ""),
        )
        add_negotiation(tx, stray, (route.doubt, Cause.UNKNOWN_SENDER))
    # It may be the debtor after all, with a stop, so nothing more goes out until a person looks.
    thread = tx.negotiation(route.thread_of) if route.thread_of else None
    if thread and thread.status in (Status.OPEN, Status.AGREED):
        reason = f"Someone else may have answered our message; see {stray.name}."
        hand_off(tx, thread, reason, Cause.UNKNOWN_SENDER)
    return stray.name
