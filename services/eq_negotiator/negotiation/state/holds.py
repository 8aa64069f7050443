"""Legal stops, and the pauses that a lender chooses: placing them and lifting them."""

import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.negotiation.outbox.dispatch import interrupt
from eq_negotiator.negotiation.reading.patterns.safeguards import (
    Representation,
    find_representation,
    is_plain_opt_out,
)
from eq_negotiator.negotiation.record.entries import next_sequence, record
from eq_negotiator.negotiation.state.handoffs import enqueue, refer_debtor, resume
from eq_negotiator.negotiation.storage.addresses import check_phone_number, is_written_as_a_number
from eq_negotiator.negotiation.storage.queries import (
    active_holds,
    active_stops,
    covered_by,
    holds_on,
    negotiations_under,
)
from eq_negotiator.negotiation.storage.states import EventKind, Referral, Scope, Status
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Hold, Negotiation

_FOREVER = datetime(9000, 1, 1, tzinfo=UTC)
# The answers to these promise that a person will look.
_REVIEWED = STOP_SIGNALS - {Signal.CEASE_CONTACT, Signal.WRONG_PERSON}
_REFERRALS = {Signal.MILITARY: Referral.MILITARY, Signal.HUMAN_REQUESTED: Referral.PERSON_REQUESTED}
# What a caller may name for a stop, in order of preference. The others cover a debtor.
_SCOPES = {
    Signal.DISPUTE: (Scope.ACCOUNT,),
    Signal.ATTORNEY: (Scope.ACCOUNT, Scope.DEBTOR),
    Signal.WRONG_PERSON: (Scope.ADDRESS, Scope.DEBTOR),
    Signal.CEASE_CONTACT: (Scope.DEBTOR, Scope.ADDRESS),
}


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


def record_signals(
    tx: Transaction, negotiation: Negotiation, signals: Iterable[Signal], words: str
) -> None:
    """Acts on the `signals` in what the debtor wrote in this negotiation."""
    for signal in sorted(signals, key=list(Signal).index):
        if signal in STOP_SIGNALS:
            subject = Subject.of(negotiation, _scope_of(signal, negotiation, words))
            is_opt_out = signal is Signal.CEASE_CONTACT and is_plain_opt_out(words)
            _stop(tx, subject, signal, _origin(negotiation) if is_opt_out else None)
        negotiation.signals |= {signal}
        if signal in _REVIEWED:
            _ask_for_review(tx, negotiation, signal)
        if referral := _referral_for(signal, words):
            refer_debtor(tx, negotiation, referral)


def _scope_of(stop: Signal, negotiation: Negotiation, words: str) -> Scope:
    if stop is Signal.ATTORNEY and find_representation(words) is Representation.ALL_DEBTS:
        return Scope.DEBTOR
    if stop in (Signal.DISPUTE, Signal.ATTORNEY):
        return Scope.ACCOUNT
    has_address = bool(negotiation.address_key)
    return Scope.ADDRESS if stop is Signal.WRONG_PERSON and has_address else Scope.DEBTOR


def _referral_for(signal: Signal, words: str) -> Referral | None:
    if signal is Signal.ATTORNEY and find_representation(words) is Representation.UNSAID:
        return Referral.LAWYER
    return _REFERRALS.get(signal)


def _origin(negotiation: Negotiation) -> str:
    return negotiation.address_key or negotiation.debtor_key


def record_stop(tx: Transaction, stop: Signal, given: Mapping[Scope, str]) -> list[Negotiation]:
    """For a stop that came some other way, which a person has therefore seen."""
    scopes = _SCOPES.get(stop, (Scope.DEBTOR,))
    subjects = [
        subject for scope in scopes if (subject := Subject.named(tx, scope, given[scope])).key
    ]
    if not subjects:
        scope = Scope.DEBTOR if stop is Signal.WRONG_PERSON else scopes[0]
        raise InvalidFieldError(f"{scope}_id", f"is required for {stop}")
    subject, *others = subjects
    _check_can_match(tx, subject, "address")
    is_new = not _existing(tx, subject, stop)
    covered = _stop(tx, subject, stop)
    if is_new and covered and stop is Signal.SELF_HARM:
        _ask_for_review(tx, covered[-1], stop)
    for address in others if stop is Signal.CEASE_CONTACT else ():
        if all(each.address_key != address.key for each in covered):
            covered += _stop(tx, address, stop)
    return list(dict.fromkeys(covered))


def _check_can_match(tx: Transaction, subject: Subject, field: str) -> None:
    """A stop on a mistyped number would be accepted, and stop nothing."""
    region = tx.policy.conduct.phone_region
    is_number = subject.scope is Scope.ADDRESS and is_written_as_a_number(subject.text)
    if is_number and not negotiations_under(tx, subject.scope, subject.key):
        check_phone_number(subject.text, region, field)


def opt_back_in(tx: Transaction, negotiation: Negotiation) -> bool:
    """Answers START. It lifts nothing unless every stop here is an opt-out from this address."""
    stops = active_stops(tx, negotiation)
    if not stops or any(stop.opted_out_from != _origin(negotiation) for stop in stops):
        return False
    for stop in stops:
        lift_hold(tx, stop.name, "The debtor opted back in.")
    resume(tx, negotiation)
    return True


def apply_holds(tx: Transaction, negotiation: Negotiation) -> None:
    """For holds that were placed without reaching this negotiation, and do cover it."""
    for hold in active_stops(tx, negotiation):
        _end(tx, negotiation, hold)
    was_held = negotiation.is_held(tx.now)
    _refresh_pause(tx, negotiation)
    if negotiation.is_held(tx.now) and not was_held:
        interrupt(tx, negotiation)


def place_hold(
    tx: Transaction, scope: Scope, text: str, note: str, expires: datetime | None
) -> Hold:
    if expires and expires <= tx.now:
        raise InvalidFieldError("hold.expire_time", "must be in the future")
    subject = Subject.named(tx, scope, text)
    if not subject.key:
        raise InvalidFieldError("hold.subject", "is required")
    _check_can_match(tx, subject, "hold.subject")
    for earlier in _existing(tx, subject, None):
        if (earlier.note, earlier.expires) == (note, expires):
            return earlier
    hold = _add(tx, subject, Hold(note=note, expires=expires))
    for negotiation in covered_by(tx, hold):
        _refresh_pause(tx, negotiation)
        until = expires and expires.isoformat()
        record(tx, EventKind.HOLD_PLACED, negotiation, hold=hold.name, note=note, until=until)
        interrupt(tx, negotiation)
    return hold


def lift_hold(tx: Transaction, name: str, note: str) -> Hold:
    hold = tx.hold(name)
    if hold.lifted is None:
        hold.lifted, hold.lift_note = tx.now, note
        record(tx, EventKind.HOLD_LIFTED, None, hold=hold.name)
        for negotiation in covered_by(tx, hold):
            _refresh_pause(tx, negotiation)
            # So that the same stop, made again, is new and is confirmed again.
            if hold.stop and all(hold.stop is not s.stop for s in active_stops(tx, negotiation)):
                negotiation.signals -= {hold.stop}
                negotiation.answered_signals -= {hold.stop}
            if not negotiation.privacy:
                record(tx, EventKind.HOLD_LIFTED, negotiation, hold=hold.name, note=note)
    return hold


def _stop(
    tx: Transaction, subject: Subject, stop: Signal, opted_out_from: str | None = None
) -> list[Negotiation]:
    """Ends every negotiation that the stop covers, and returns them."""
    hold = next(iter(_existing(tx, subject, stop)), None)
    hold = hold or _add(tx, subject, Hold(stop=stop, opted_out_from=opted_out_from))
    if hold.opted_out_from != opted_out_from:  # It now stands for more than one opt-out.
        hold.opted_out_from = None
    covered = covered_by(tx, hold)
    for negotiation in covered:
        _end(tx, negotiation, hold)
    return covered


def _end(tx: Transaction, negotiation: Negotiation, hold: Hold) -> None:
    if hold.stop and hold.stop not in negotiation.signals:
        negotiation.signals |= {hold.stop}
        # Someone at risk stays with a person, whatever else is recorded.
        at_risk = Signal.SELF_HARM in negotiation.signals
        negotiation.status = Status.HANDED_OFF if at_risk else Status.STOPPED
        record(tx, EventKind.STOPPED, negotiation, hold=hold.name, signal=hold.stop)
        interrupt(tx, negotiation)


def _ask_for_review(tx: Transaction, negotiation: Negotiation, stop: Signal) -> None:
    if stop is Signal.SELF_HARM:
        enqueue(tx, negotiation, "Possible self-harm needs a person at once.", urgent=True)
    else:
        enqueue(tx, negotiation, f"Legal stop: {stop}.")


def _existing(tx: Transaction, subject: Subject, stop: Signal | None) -> list[Hold]:
    return list(tx.session.scalars(active_holds(tx).filter_by(subject_key=subject.key, stop=stop)))


def _add(tx: Transaction, subject: Subject, hold: Hold) -> Hold:
    hold.public_id, hold.tenant = uuid.uuid4().hex, tx.caller.tenant
    hold.scope, hold.subject, hold.subject_key = subject.scope, subject.text, subject.key
    hold.created, hold.sequence = tx.now, next_sequence(tx)
    tx.session.add(hold)
    record(tx, EventKind.HOLD_PLACED, None, hold=hold.name, scope=hold.scope)
    return hold


def _refresh_pause(tx: Transaction, negotiation: Negotiation) -> None:
    pauses = [hold for hold in holds_on(tx, negotiation) if hold.stop is None]
    negotiation.held_until = max((hold.expires or _FOREVER for hold in pauses), default=None)
