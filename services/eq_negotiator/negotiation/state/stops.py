"""Legal stops: from a debtor's words or a caller's, to the negotiations that they end."""

from collections.abc import Iterable, Mapping

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import STOP_SIGNALS, Move, Signal
from eq_negotiator.negotiation.reading import Reach, Reading, Representation
from eq_negotiator.negotiation.record.entries import last_status_but
from eq_negotiator.negotiation.state.agreements import outcome_of, rival_of
from eq_negotiator.negotiation.state.holds import (
    Subject,
    add_hold,
    check_can_match,
    existing_holds,
    lift_hold,
    pause_for_advice,
    refresh_pause,
)
from eq_negotiator.negotiation.state.overrides import AT_RISK, is_automatic
from eq_negotiator.negotiation.state.queue import (
    SHARED_ADDRESS,
    enqueue,
    hand_off,
    limit_contact,
    refer_debtor,
    standing_reason,
)
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.state.values import RefusalError
from eq_negotiator.negotiation.storage.account_queries import placement_under
from eq_negotiator.negotiation.storage.enums import Referral, Scope, Status
from eq_negotiator.negotiation.storage.queries import (
    active_stops,
    covered_by,
    negotiations_under,
    same_reader,
)
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Hold, Negotiation, Turn

# The answers to these promise that a person will look.
_REVIEWED = STOP_SIGNALS - {Signal.CEASE_CONTACT, Signal.WRONG_PERSON}
_REFERRALS = {
    Signal.MILITARY: Referral.MILITARY,
    Signal.HUMAN_REQUESTED: Referral.PERSON_REQUESTED,
    Signal.MENTAL_CAPACITY: Referral.MENTAL_CAPACITY,
    Signal.THIRD_PARTY: Referral.THIRD_PARTY,
}
# What a caller may name for a stop, in order of preference. The others cover a debtor.
_SCOPES = {
    Signal.DISPUTE: (Scope.ACCOUNT,),
    Signal.ATTORNEY: (Scope.ACCOUNT, Scope.DEBTOR),
    Signal.WRONG_PERSON: (Scope.ADDRESS, Scope.DEBTOR),
    Signal.CEASE_CONTACT: (Scope.DEBTOR, Scope.ADDRESS),
}


def record_signals(
    tx: Transaction, negotiation: Negotiation, signals: Iterable[Signal], reach: Reach
) -> None:
    """Acts on the `signals` in what the debtor wrote in this negotiation."""
    for signal in sorted(signals, key=list(Signal).index):
        if signal in STOP_SIGNALS:
            subject = Subject.of(negotiation, _scope_of(signal, negotiation, reach))
            is_opt_out = signal is Signal.CEASE_CONTACT and reach.is_plain_opt_out
            for other in _stop(tx, subject, signal, _origin(negotiation) if is_opt_out else None):
                # Even a repeated opt-out overtakes a START that is still being answered.
                other.version += is_opt_out and other is not negotiation
        elif signal is Signal.THIRD_PARTY:
            _withhold_the_debt(tx, negotiation)
        elif signal is Signal.DEBT_ADVISER:
            pause_for_advice(tx, negotiation)
        negotiation.signals |= {signal}
        if signal in _REVIEWED:
            _ask_for_review(tx, negotiation, signal)
        if referral := _referral_for(signal, reach):
            refer_debtor(tx, negotiation, referral)


def record_reading(
    tx: Transaction, negotiation: Negotiation, reading: Reading, established: Iterable[Signal]
) -> None:
    """Whatever the answer is, and even if there is none, what the debtor said counts."""
    record_signals(tx, negotiation, established, reading.reach)
    if is_automatic(reading):
        return
    if reading.limits_contact:
        limit_contact(tx, negotiation)
    if reading.is_foreign and not reading.incomplete:
        refer_debtor(tx, negotiation, Referral.LANGUAGE)


def _withhold_the_debt(tx: Transaction, negotiation: Negotiation) -> None:
    """From whoever reads at this address. Any reply that is waiting to go there may name it."""
    for each in same_reader(tx, negotiation):
        if Signal.THIRD_PARTY not in each.signals:
            each.signals |= {Signal.THIRD_PARTY}
            interrupt(tx, each)


def _scope_of(stop: Signal, negotiation: Negotiation, reach: Reach) -> Scope:
    if stop is Signal.ATTORNEY and reach.representation is Representation.ALL_DEBTS:
        return Scope.DEBTOR
    if stop in (Signal.DISPUTE, Signal.ATTORNEY):
        return Scope.DEBTOR if negotiation.is_stray else Scope.ACCOUNT
    has_address = bool(negotiation.address_key)
    return Scope.ADDRESS if stop is Signal.WRONG_PERSON and has_address else Scope.DEBTOR


def _referral_for(signal: Signal, reach: Reach) -> Referral | None:
    if signal is Signal.ATTORNEY and reach.representation is Representation.UNSAID:
        return Referral.LAWYER
    return _REFERRALS.get(signal)


def _origin(negotiation: Negotiation) -> str:
    return negotiation.address_key or negotiation.debtor_key


def record_stop(tx: Transaction, stop: Signal, given: Mapping[Scope, str]) -> list[Negotiation]:
    """For a stop that came some other way, which a person has therefore seen."""
    scopes = _SCOPES.get(stop, (Scope.DEBTOR,))
    if not any(given[scope] for scope in scopes) and (
        placement := placement_under(tx, tx.key(Scope.ACCOUNT, given[Scope.ACCOUNT]))
    ):
        given = {**given, Scope.DEBTOR: placement.details.debtor_id}
    subjects = [
        subject for scope in scopes if (subject := Subject.named(tx, scope, given[scope])).key
    ]
    if not subjects:
        scope = Scope.DEBTOR if stop is Signal.WRONG_PERSON else scopes[0]
        raise InvalidFieldError(f"{scope}_id", f"is required for {stop}")
    subject, *others = subjects
    check_can_match(tx, subject, "address")
    is_new = not existing_holds(tx, subject, stop)
    covered = _stop(tx, subject, stop)
    if is_new and covered and stop is Signal.SELF_HARM:
        _ask_for_review(tx, covered[-1], stop)
    for address in others if stop is Signal.CEASE_CONTACT else ():
        if all(each.address_key != address.key for each in covered):
            covered += _stop(tx, address, stop)
    return list(dict.fromkeys(covered))


def opt_back_in(tx: Transaction, turn: Turn) -> None:
    """Answers START. It lifts nothing unless every stop here is an opt-out from this address."""
    negotiation = turn.negotiation
    stops = active_stops(tx, negotiation)
    if not stops or any(stop.opted_out_from != _origin(negotiation) for stop in stops):
        raise RefusalError("The debtor wrote START, which cannot lift this stop.", Move.STAY_SILENT)
    if _was_overtaken(tx, turn, stops):
        raise RefusalError("This START came late, and may be older than a stop.", Move.STAY_SILENT)
    for stop in stops:
        lift_hold(tx, stop.name, "The debtor opted back in.")
    had_ended = last_status_but(tx, negotiation, Status.STOPPED) is Status.NO_DEAL
    is_gone = negotiation.privacy or negotiation.is_stray or negotiation.is_recalled
    is_over = had_ended or is_gone or rival_of(tx, negotiation)
    status = outcome_of(negotiation) or (Status.NO_DEAL if is_over else Status.OPEN)
    needs_a_person = negotiation.queue_reason or negotiation.contact_limited
    apply(tx, Transition.RESUME, negotiation, Status.HANDED_OFF if needs_a_person else status)
    if negotiation.status is Status.OPEN and (reason := standing_reason(tx, negotiation)):
        hand_off(tx, negotiation, reason)


def _was_overtaken(tx: Transaction, turn: Turn, stops: Iterable[Hold]) -> bool:
    """A repeated STOP adds no hold, so any later message counts."""
    if not (written := turn.inbound_time):
        return False
    later = tx.turns_of(turn.negotiation).where(Turn.inbound_time > written).limit(1)
    return any(stop.created > written for stop in stops) or bool(tx.session.scalar(later))


def apply_holds(tx: Transaction, negotiation: Negotiation) -> None:
    """For holds that were placed without reaching this negotiation, and do cover it."""
    for hold in active_stops(tx, negotiation):
        _end(tx, negotiation, hold)
    was_held = negotiation.is_held(tx.now)
    refresh_pause(tx, negotiation)
    if negotiation.is_held(tx.now) and not was_held:
        interrupt(tx, negotiation)


def _stop(
    tx: Transaction, subject: Subject, stop: Signal, opted_out_from: str | None = None
) -> list[Negotiation]:
    """Ends every negotiation that the stop covers, and returns them."""
    hold = next(iter(existing_holds(tx, subject, stop)), None)
    hold = hold or add_hold(tx, subject, Hold(stop=stop, opted_out_from=opted_out_from))
    if hold.opted_out_from != opted_out_from:  # It now stands for more than one opt-out.
        hold.opted_out_from = None
    covered = covered_by(tx, hold)
    for negotiation in covered:
        _end(tx, negotiation, hold)
    if subject.scope is Scope.DEBTOR:  # Another id at the same address may be the same person.
        for other in negotiations_under(tx, Scope.ADDRESS, *(n.address_key for n in covered)):
            is_reminded = other.status is Status.AGREED and other.outreach and other.left_to_pay
            if other.status is Status.OPEN or is_reminded:
                hand_off(tx, other, SHARED_ADDRESS.format(hold.name))
    return covered


def _end(tx: Transaction, negotiation: Negotiation, hold: Hold) -> None:
    if hold.stop and hold.stop not in negotiation.signals:
        negotiation.signals |= {hold.stop}
        # Someone at risk stays with a person, whatever else is recorded.
        at_risk = Signal.SELF_HARM in negotiation.signals
        status = Status.HANDED_OFF if at_risk else Status.STOPPED
        apply(tx, Transition.STOP, negotiation, status, hold=hold.name, signal=hold.stop)
        interrupt(tx, negotiation)


def _ask_for_review(tx: Transaction, negotiation: Negotiation, stop: Signal) -> None:
    if stop is Signal.SELF_HARM:
        enqueue(tx, negotiation, AT_RISK.reason, urgent=True)
    else:
        enqueue(tx, negotiation, f"Legal stop: {stop}.")
