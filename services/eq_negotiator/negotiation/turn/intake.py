"""Stage 1, taking in: the transactions that begin a turn. Once one commits, nothing is lost."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.dialogue import Utterance
from eq_negotiator.domain.errors import InvalidFieldError, KeyReusedError, WrongStateError
from eq_negotiator.domain.labels import EASING_SIGNALS, Move, Signal
from eq_negotiator.domain.masking import masked
from eq_negotiator.domain.standing import Standing
from eq_negotiator.negotiation.outbox.validation_period import earliest_due_date
from eq_negotiator.negotiation.reading import Context, Message, OpenOffer, most_recent
from eq_negotiator.negotiation.record.descriptions import write_negotiation
from eq_negotiator.negotiation.record.entries import next_sequence, record
from eq_negotiator.negotiation.reply.ledger_facts import how_to_pay
from eq_negotiator.negotiation.state.agreements import check_no_rival, record_paid_agreements
from eq_negotiator.negotiation.state.identity import check_answers, confirm
from eq_negotiator.negotiation.state.means import means_for
from eq_negotiator.negotiation.state.milestones import note_replied
from eq_negotiator.negotiation.state.placing import join_ledger
from eq_negotiator.negotiation.state.queue import hand_off, note_a_late_answer, standing_reason
from eq_negotiator.negotiation.state.readiness import has_lapsed
from eq_negotiator.negotiation.state.stops import record_signals
from eq_negotiator.negotiation.state.turns import add_turn, note_a_new_talk, turn_with_key
from eq_negotiator.negotiation.state.values import Situation
from eq_negotiator.negotiation.storage.enums import Cause, EventKind, Proof, Scope, Trigger
from eq_negotiator.negotiation.storage.history import (
    Exchange,
    dialogue_of,
    exchanges_before,
    split_at_last_answer,
)
from eq_negotiator.negotiation.storage.queries import (
    asking_about_a_stop,
    holds_on,
    limiting_contact,
    negotiations_under,
)
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn
from eq_negotiator.negotiation.turn.identity_answers import Answered
from eq_negotiator.negotiation.turn.inbound import Inbound, note_inbound, turn_holding


@dataclass(frozen=True)
class Arrival:
    turn: Turn
    # Whether this process now holds the lease, and so must finish the turn.
    leased: bool
    # The turn's message, if this process has screened it.
    message: Message | None = None
    # How long to wait for the rest of a message that may have come in parts.
    wait_seconds: float = 0


def open_negotiation(tx: Transaction, lease: timedelta, negotiation: Negotiation) -> Arrival:
    if negotiation.idempotency_key:
        negotiation.idempotency_key = tx.keyed_hash("request", negotiation.idempotency_key)
        same_key = tx.select(Negotiation).filter_by(idempotency_key=negotiation.idempotency_key)
        if earlier := tx.session.scalar(same_key):
            if earlier.privacy:
                raise WrongStateError(f"this key's negotiation has been {earlier.privacy}")
            if earlier.request_digest != negotiation.request_digest:
                raise KeyReusedError("the idempotency key was used for a different negotiation")
            opening = tx.turns_of(earlier).filter_by(number=1)
            return resume(tx.session.scalars(opening).one(), tx.now, lease)
    negotiation.debtor_key = tx.key(Scope.DEBTOR, negotiation.debtor_id)
    negotiation.account_key = tx.key(Scope.ACCOUNT, negotiation.account_id)
    negotiation.address_key = tx.key(Scope.ADDRESS, negotiation.address)
    for hold in holds_on(tx, negotiation):
        raise WrongStateError(hold.bar(negotiation))
    advice = "record whether it was kept, or name it in `replaces`"
    check_no_rival(tx, negotiation, advice)
    if tx.policy.conduct.next_open(tx.now, negotiation.time_zones) is None:
        raise InvalidFieldError("negotiation.other_time_zones", "share no contact hours")
    join_ledger(tx, negotiation)
    negotiation.payment_instructions = negotiation.payment_instructions or how_to_pay(
        tx.policy, negotiation.account_id, negotiation.debtor_id
    )
    add_negotiation(tx, negotiation)
    return _begin(tx, lease, negotiation, Turn(trigger=Trigger.OPENING))


def add_negotiation(
    tx: Transaction, negotiation: Negotiation, for_a_person: tuple[str, Cause] | None = None
) -> None:
    negotiation.signals = _inherited_signals(tx, negotiation)
    negotiation.tenant, negotiation.sequence = tx.caller.tenant, next_sequence(tx)
    negotiation.public_id = uuid.uuid4().hex
    negotiation.created = negotiation.updated = tx.now
    tx.session.add(negotiation)
    tx.session.flush()
    described = write_negotiation(negotiation, tx.now)
    record(tx, EventKind.CREATED, negotiation, negotiation=described, profile=tx.policy.profile)
    record_paid_agreements(tx, negotiation)
    if for_a_person:
        hand_off(tx, negotiation, *for_a_person)
    elif reason := standing_reason(tx, negotiation):
        hand_off(tx, negotiation, reason)


def _inherited_signals(tx: Transaction, new: Negotiation) -> frozenset[Signal]:
    theirs = negotiations_under(tx, Scope.DEBTOR, new.debtor_key)
    sharing = negotiations_under(tx, Scope.ADDRESS, new.address_key)
    return frozenset[Signal]().union(
        *(each.signals & EASING_SIGNALS for each in theirs),
        *(each.signals & {Signal.THIRD_PARTY} for each in sharing),
    )


def receive_message(
    tx: Transaction,
    lease: timedelta,
    name: str,
    key: str,
    message: Message,
    answered: Answered,
    inbound: Inbound | None = None,
) -> Arrival:
    if inbound and (earlier := turn_holding(tx, key)):
        return resume(earlier, tx.now, lease)
    negotiation = tx.negotiation(name)
    if earlier := turn_with_key(tx, negotiation, key, Trigger.MESSAGE):
        stored = earlier.debtor_text or ""
        # An earlier release masked less.
        if stored != message.text and masked(stored) != message.text:
            raise KeyReusedError("the idempotency key was used for different text")
        return resume(earlier, tx.now, lease)

    turn = Turn(
        trigger=Trigger.MESSAGE,
        idempotency_key=key,
        debtor_text=message.text,
        own_words=message.own_words,
        answered_offer_id=message.answered_offer_id,
    )
    attachments = list(inbound.attachments) or None if inbound else None
    note_a_new_talk(negotiation, tx.now)
    note_a_late_answer(negotiation, tx.now)
    if has_lapsed(negotiation, tx.policy, tx.now):
        negotiation.identity_confirmed = negotiation.offer_stated = False
    arrival = _begin(tx, lease, negotiation, turn)
    record(
        tx,
        EventKind.MESSAGE_RECEIVED,
        turn,
        text=message.text,
        idempotency_key=key,
        attachments=attachments,
    )
    record_signals(tx, negotiation, message.stops, message.reach)
    if answered.answers is not None:
        _note_answers(tx, turn, answered)
    if inbound:
        note_inbound(tx, turn, inbound)
        arrival = replace(arrival, wait_seconds=0 if message.stops else inbound.wait_seconds)
    # Its own stop does not overtake it.
    turn.version, turn.status = negotiation.version, negotiation.status
    return replace(arrival, message=message)


def _note_answers(tx: Transaction, turn: Turn, answered: Answered) -> None:
    negotiation = turn.negotiation
    turn.proof = negotiation.proof = check_answers(tx, negotiation, answered.answers or ())
    # Beside an open question about a stop, even a bare answer must be read.
    if answered.is_bare and turn.proof is not Proof.UNASKED and not negotiation.checking:
        turn.own_words = None
        negotiation.last_heard, negotiation.owes_reply = tx.now, True
        note_replied(tx, negotiation)


def confirm_identity(tx: Transaction, lease: timedelta, name: str) -> Arrival:
    negotiation = tx.negotiation(name)
    if negotiation.privacy:
        raise WrongStateError(f"its data is {negotiation.privacy}")
    if negotiation.identity_confirmed:
        confirmation = tx.turns_of(negotiation).filter_by(trigger=Trigger.IDENTITY)
        if earlier := tx.session.scalar(confirmation.order_by(Turn.number.desc())):
            return resume(earlier, tx.now, lease)
        raise WrongStateError("it was created with identity confirmed, or the agent confirmed it")
    confirm(tx, negotiation)
    negotiation.proof = Proof.RIGHT
    return _begin(tx, lease, negotiation, Turn(trigger=Trigger.IDENTITY))


def follow_up(tx: Transaction, lease: timedelta, name: str, key: str) -> Arrival:
    negotiation = tx.negotiation(name)
    if earlier := turn_with_key(tx, negotiation, key, Trigger.FOLLOW_UP):
        return resume(earlier, tx.now, lease)
    return _begin(tx, lease, negotiation, Turn(trigger=Trigger.FOLLOW_UP, idempotency_key=key))


def reach_out(tx: Transaction, lease: timedelta, negotiation: Negotiation) -> Arrival:
    negotiation.proof = None
    return _begin(tx, lease, negotiation, Turn(trigger=Trigger.OUTREACH))


def take_snapshot(tx: Transaction, arrival: Arrival) -> Situation:
    turn, negotiation = arrival.turn, arrival.turn.negotiation
    answered, unanswered = split_at_last_answer([*exchanges_before(tx, turn), Exchange.of(turn)])
    messages = {e.id: Message(e.own_words or "", "", e.answered_offer_id) for e in unanswered}
    if turn.id in messages:
        messages[turn.id] = arrival.message or replace(
            messages[turn.id], text=turn.debtor_text or ""
        )
    policy = tx.policy_for(negotiation.placement)
    context = _context(negotiation, answered, tx.now, haggles=policy.conduct.haggle)
    earliest_due, dialogue = earliest_due_date(tx, negotiation), _recent([*answered, *unanswered])
    is_in_doubt = not messages and asking_about_a_stop(tx, negotiation) is not None
    is_unprompted = not messages and turn.trigger in (Trigger.FOLLOW_UP, Trigger.OUTREACH)
    limited_by = limiting_contact(tx, negotiation) if is_unprompted else None
    means = means_for(tx, negotiation.placement)
    return Situation(
        turn,
        policy,
        tx.now,
        earliest_due,
        messages,
        context,
        dialogue,
        is_in_doubt,
        limited_by,
        means,
    )


def _context(
    negotiation: Negotiation, answered: Sequence[Exchange], now: datetime, *, haggles: bool
) -> Context:
    today, offer, owed = (
        negotiation.local_date(now),
        negotiation.open_offer,
        negotiation.left_to_pay,
    )
    last_move = next((each.move for each in reversed(answered) if each.lead), None)
    standing = negotiation.standing or Standing()
    if owed and not offer and last_move is not Move.CLARIFY:
        standing = replace(Standing.of(owed), is_our_figure=True)
    asks_budget = not (haggles or owed) and _asks_about_budget(negotiation, last_move)
    context = Context(
        today,
        negotiation.account.balance,
        question=negotiation.checking,
        dialogue=_recent(answered),
        standing=standing,
        outlined=negotiation.outlined.options if negotiation.outlined and not owed else (),
        agreement=owed,
        budget=negotiation.budget or Budget() if asks_budget else None,
        debtor_name=negotiation.debtor_name,
    )
    if offer is None:
        return context
    set_aside = last_move is Move.ACKNOWLEDGE
    has_expired = now >= offer.expires
    return replace(
        context,
        # The days that are left, so that a date in the debtor's answer is compared rightly.
        last_offer_days=max((offer.terms.due - today).days, 0)
        if negotiation.offer_stated or set_aside
        else None,
        offer=OpenOffer(
            offer.id, offer.terms, offer.alternative, has_expired, set_aside, offer.options
        ),
    )


def _asks_about_budget(negotiation: Negotiation, last_move: Move | None) -> bool:
    offer, budget = negotiation.offer, negotiation.budget
    if negotiation.offer_stated:  # Only the answer to hardship outlines a single plan.
        return bool(offer and len(offer.options) == 1)
    is_half_told = budget and budget.left is None
    return bool(offer and last_move in (Move.INVITE, Move.ANSWER)) or bool(
        is_half_told and last_move is Move.CLARIFY
    )


def _recent(exchanges: Sequence[Exchange]) -> tuple[Utterance, ...]:
    """The models need no more, and a run of long messages would cost every later turn."""
    dialogue = dialogue_of(exchanges)
    return dialogue[len(dialogue) - most_recent([line.text for line in dialogue], len(dialogue)) :]


def _begin(tx: Transaction, lease: timedelta, negotiation: Negotiation, turn: Turn) -> Arrival:
    turn.lease_expires = tx.now + lease
    add_turn(tx, negotiation, turn)
    return Arrival(turn, leased=True)


def resume(turn: Turn, now: datetime, lease: timedelta) -> Arrival:
    abandoned = turn.lease_expires is not None and turn.lease_expires <= now
    if abandoned:
        turn.lease_expires = now + lease
    return Arrival(turn, leased=abandoned)
