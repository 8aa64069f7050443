"""Placing and lifting holds: the pauses that a lender chooses, and the rows behind legal stops."""

import uuid
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.record.entries import next_sequence, record
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.storage.account_queries import placements_at
from eq_negotiator.negotiation.storage.addresses import check_phone_number, is_written_as_a_number
from eq_negotiator.negotiation.storage.enums import EventKind, Scope
from eq_negotiator.negotiation.storage.queries import (
    active_holds,
    active_stops,
    covered_by,
    holds_on,
    negotiations_under,
)
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Hold, Negotiation

_FOREVER = datetime(9000, 1, 1, tzinfo=UTC)
_FOR_ADVICE = "A debt adviser is working with the debtor."


@dataclass(frozen=True)
class Subject:
    scope: Scope
    # Empty once erased.
    text: str
    key: str

    @classmethod
    def named(cls, tx: Transaction, scope: Scope, text: str) -> Self:
        return cls(scope, text, tx.key(scope, text))

    @classmethod
    def of(cls, negotiation: Negotiation, scope: Scope) -> Self:
        text, key = {
            Scope.DEBTOR: (negotiation.debtor_id, negotiation.debtor_key),
            Scope.ACCOUNT: (negotiation.account_id, negotiation.account_key),
            Scope.ADDRESS: (negotiation.address, negotiation.address_key),
        }[scope]
        return cls(scope, text, key)


def place_hold(
    tx: Transaction, scope: Scope, text: str, note: str, expires: datetime | None
) -> Hold:
    if expires and expires <= tx.now:
        raise InvalidFieldError("hold.expire_time", "must be in the future")
    subject = Subject.named(tx, scope, text)
    if not subject.key:
        raise InvalidFieldError("hold.subject", "is required")
    check_can_match(tx, subject, "hold.subject")
    for earlier in existing_holds(tx, subject, None):
        if (earlier.note, earlier.expires) == (note, expires):
            return earlier
    return _pause(tx, subject, note, expires)


def pause_for_advice(tx: Transaction, negotiation: Negotiation) -> None:
    """CONC 7.3.11R. Naming the adviser again during the pause does not lengthen it."""
    days, debtor = tx.policy.conduct.advice_pause_days, Subject.of(negotiation, Scope.DEBTOR)
    if days and all(hold.note != _FOR_ADVICE for hold in existing_holds(tx, debtor, None)):
        _pause(tx, debtor, _FOR_ADVICE, tx.now + timedelta(days))


def _pause(tx: Transaction, subject: Subject, note: str, expires: datetime | None) -> Hold:
    hold = add_hold(tx, subject, Hold(note=note, expires=expires))
    for negotiation in covered_by(tx, hold):
        refresh_pause(tx, negotiation)
        until = expires and expires.isoformat()
        record(tx, EventKind.HOLD_PLACED, negotiation, hold=hold.name, note=note, until=until)
        interrupt(tx, negotiation)
    return hold


def lift_hold(tx: Transaction, name: str, note: str) -> Hold:
    hold = tx.hold(name)
    if hold.lifted is None:
        hold.lifted, hold.lift_note = tx.now, note
        record(tx, EventKind.HOLD_LIFTED, None, hold=hold.name)
        _tell_accounts(tx, EventKind.HOLD_LIFTED, hold)
        for negotiation in covered_by(tx, hold):
            refresh_pause(tx, negotiation)
            # So that the same stop, made again, is new and is confirmed again.
            if hold.stop and all(hold.stop is not s.stop for s in active_stops(tx, negotiation)):
                negotiation.signals -= {hold.stop}
                negotiation.answered_signals -= {hold.stop}
            if not negotiation.privacy:
                record(tx, EventKind.HOLD_LIFTED, negotiation, hold=hold.name, note=note)
    return hold


def check_can_match(tx: Transaction, subject: Subject, field: str) -> None:
    """A stop on a mistyped number would be accepted, and stop nothing."""
    region = tx.policy.conduct.phone_region
    is_number = subject.scope is Scope.ADDRESS and is_written_as_a_number(subject.text)
    if is_number and not negotiations_under(tx, subject.scope, subject.key):
        check_phone_number(subject.text, region, field)


def existing_holds(tx: Transaction, subject: Subject, stop: Signal | None) -> list[Hold]:
    return list(tx.session.scalars(active_holds(tx).filter_by(subject_key=subject.key, stop=stop)))


def add_hold(tx: Transaction, subject: Subject, hold: Hold) -> Hold:
    hold.public_id, hold.tenant = uuid.uuid4().hex, tx.caller.tenant
    hold.scope, hold.subject, hold.subject_key = subject.scope, subject.text, subject.key
    hold.created, hold.sequence = tx.now, next_sequence(tx)
    tx.session.add(hold)
    record(tx, EventKind.HOLD_PLACED, None, hold=hold.name, scope=hold.scope)
    _tell_accounts(tx, EventKind.HOLD_PLACED, hold)
    return hold


def _tell_accounts(tx: Transaction, kind: EventKind, hold: Hold) -> None:
    """They may have no negotiation yet, through which to hear of it."""
    for placement in placements_at(tx, hold.subject_key):
        if not placement.privacy:
            note, until = hold.lift_note or hold.note, hold.expires and hold.expires.isoformat()
            record(
                tx,
                kind,
                placement,
                hold=hold.name,
                signal=hold.stop,
                note=note or None,
                until=until,
            )


def refresh_pause(tx: Transaction, negotiation: Negotiation) -> None:
    pauses = [hold for hold in holds_on(tx, negotiation) if hold.stop is None]
    negotiation.held_until = max((hold.expires or _FOREVER for hold in pauses), default=None)
