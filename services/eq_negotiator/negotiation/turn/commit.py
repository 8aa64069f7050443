"""The transaction that ends a turn: replied, or superseded."""

from dataclasses import replace

from sqlalchemy import update

from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import STOP_SIGNALS, Move, Signal
from eq_negotiator.negotiation.outbox.dispatch import dispatch, earliest, hold
from eq_negotiator.negotiation.record.descriptions import write_reading
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.negotiation.state.agreements import record_agreement, rival_of
from eq_negotiator.negotiation.state.handoffs import enqueue, refer_debtor
from eq_negotiator.negotiation.state.holds import opt_back_in, record_signals
from eq_negotiator.negotiation.state.overrides import Protection, established_signals, protect
from eq_negotiator.negotiation.storage.states import EventKind, Status, Trigger, TurnState
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn
from eq_negotiator.negotiation.turn.decision import Bargain, Response
from eq_negotiator.negotiation.turn.intake import add_turn
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

_ENDS_AS = {Move.AGREE: Status.AGREED, Move.CLOSE: Status.NO_DEAL, Move.HAND_OFF: Status.HANDED_OFF}


def finish_turn(tx: Transaction, name: str, response: Response) -> Turn:
    turn = tx.turn(name)
    if turn.state is not TurnState.PENDING:  # Another process took the lease and got here first.
        return turn
    negotiation, reading = turn.negotiation, response.reading

    overtaken = negotiation.version != turn.version
    if overtaken and reading and negotiation.checking:
        # A later turn has asked about this message's doubt; the message is not the answer.
        doubts = reading.signals.uncertain - {negotiation.checking}
        reading = replace(reading, signals=replace(reading.signals, uncertain=doubts))
    answer = protect(negotiation, reading, tx.now) or response.answer
    if isinstance(answer, Bargain) and answer.move is Move.AGREE:
        if not negotiation.offer_stated:
            answer = Protection(Move.HAND_OFF, "The offer that this yes answers was never sent.")
        elif rival := rival_of(tx, negotiation):
            answer = Protection(Move.HAND_OFF, f"The account has an agreement in {rival.name}.")
    # Even a superseded turn's signals count.
    signals = established_signals(negotiation, reading) if reading else frozenset()
    if overtaken and not _must_be_said(turn, answer):
        answer = None
    record_signals(tx, negotiation, signals, reading.text if reading else "")
    if answer and answer.move is Move.RESUME and not opt_back_in(tx, negotiation):
        reason = "The debtor wrote START, which cannot lift this stop."
        answer = Protection(Move.STAY_SILENT, reason, needs_a_person=True)

    insight = _insight(tx, turn, response)
    if isinstance(answer, Bargain):
        _bargain(turn, answer, insight)
    elif answer:
        _protect(tx, turn, answer, insight)
    turn.state = TurnState.REPLIED if answer else TurnState.SUPERSEDED
    if answer:
        turn.move = answer.move
        if negotiation.status is not Status.STOPPED:
            negotiation.status = _ENDS_AS.get(answer.move, negotiation.status)
        if answer.move is Move.HAND_OFF:
            negotiation.person_spoke_last = False
        negotiation.touch(tx.now)
    turn.status, turn.insight, turn.lease_expires = negotiation.status, insight, None
    _note_what_was_read(tx, turn, response, answered=answer is not None)

    record_turn(tx, turn)
    if turn.move is Move.AGREE and turn.offer:
        record_agreement(tx, turn, turn.offer)
    if turn.move is Move.HAND_OFF or (isinstance(answer, Protection) and answer.needs_a_person):
        enqueue(tx, negotiation, insight.decision.reasons[0])
    if isinstance(answer, Protection) and answer.referral:
        refer_debtor(tx, negotiation, answer.referral)
    if turn.reply:
        dispatch(tx, turn)
    return turn


def answer_late(tx: Transaction, negotiation: Negotiation, protection: Protection) -> None:
    """No caller is waiting, so the reply is held, and reaches the gateway as an event."""
    turn, insight = Turn(trigger=Trigger.FOLLOW_UP, state=TurnState.REPLIED), pb.Insight()
    add_turn(tx, negotiation, turn)
    insight.policy_version = tx.policy.version
    _protect(tx, turn, protection, insight)
    turn.move, turn.insight, turn.epoch = protection.move, insight, negotiation.epoch
    record_turn(tx, turn)
    hold(tx, turn, earliest(tx, turn))


def record_turn(tx: Transaction, turn: Turn) -> None:
    offer = turn.offer.message() if turn.offer else None
    details = {"state": turn.state, "text": turn.reply, "offer": offer, "insight": turn.insight}
    record(tx, EventKind.TURN_FINISHED, turn, trigger=turn.trigger, **details)


def _note_what_was_read(tx: Transaction, turn: Turn, response: Response, *, answered: bool) -> None:
    """What is left unread is read later, by the next turn or by `catch_up`."""
    reading = response.reading
    # No newer turn may come to settle a superseded one's doubt, or to fetch a person.
    is_left_open = reading and not answered and (reading.doubts or reading.halts - STOP_SIGNALS)
    if reading and reading.perception and not is_left_open:
        if response.also_read:
            read = update(Turn).where(Turn.id.in_(response.also_read)).values(unread=False)
            tx.session.execute(read)
    else:
        # A lone keyword holds nothing more, and reading STOP again would undo a later START.
        is_bare = reading and reading.keyword and len(reading.text.split()) == 1
        turn.unread = turn.own_words is not None and not is_bare


def _must_be_said(turn: Turn, answer: Bargain | Protection | None) -> bool:
    """A stop's confirmation, or an answer to self-harm, goes out even from an overtaken turn."""
    return (
        isinstance(answer, Protection)
        and (answer.move is Move.STOP or answer.move is Move.HAND_OFF)
        and answer.signal is not None
        and answer.signal not in turn.negotiation.answered_signals
    )


def _bargain(turn: Turn, bargain: Bargain, insight: pb.Insight) -> None:
    negotiation, words = turn.negotiation, bargain.words
    turn.reply, turn.lead, turn.offer = words.text, words.lead, bargain.offer
    turn.introduces, turn.advises = True, bargain.advises
    negotiation.offer = bargain.offer or negotiation.offer
    negotiation.checking, negotiation.empty_replies = None, 0
    negotiation.strategy_memory = bargain.memory
    insight.decision.CopyFrom(bargain.decision)
    insight.wording_source, insight.verdict = words.source, words.verdict
    insight.opening_words = words.lead
    insight.candidates.extend(words.candidates)


def _protect(tx: Transaction, turn: Turn, protection: Protection, insight: pb.Insight) -> None:
    negotiation, move, signal = turn.negotiation, protection.move, protection.signal
    insight.decision.move = wire.number(move)
    insight.decision.reasons.append(protection.reason)
    if move is Move.STAY_SILENT:
        # Whatever they said to a person's offer, a later yes no longer answers it.
        negotiation.offer_stated &= turn.own_words is None
        return
    wording = Wording(tx.policy.templates, negotiation.account)
    turn.lead, turn.signal = wording.heart(move, signal), signal
    turn.reply = wording.fixed_reply(
        move, signal, confirmed=negotiation.reader_is_debtor, introduced=negotiation.introduced
    )
    negotiation.empty_replies += move in (Move.WAIT, Move.VERIFY_IDENTITY, Move.HELP)
    if move is Move.CHECK:
        negotiation.checking, negotiation.checks = signal, negotiation.checks + 1
    elif move is not Move.WAIT:  # After a holding reply, the question still stands.
        negotiation.checking = None
        negotiation.answered_signals |= {signal} if signal else set[Signal]()
    insight.verdict = types.VERDICT_PREAPPROVED
    insight.wording_source = (
        pb.WORDING_SOURCE_FALLBACK if move is Move.WAIT else pb.WORDING_SOURCE_TEMPLATE
    )


def _insight(tx: Transaction, turn: Turn, response: Response) -> pb.Insight:
    trace, reading = response.trace, response.reading
    return pb.Insight(
        reading=write_reading(reading, turn.negotiation.currency) if reading else None,
        blocked_drafts=response.blocked,
        stage_durations=[
            pb.StageDuration(stage=wire.number(stage), duration=wire.write_duration(seconds))
            for stage, seconds in trace.seconds.items()
        ],
        failed_stages=wire.numbers(trace.failed),
        model_versions=trace.models,
        policy_version=tx.policy.version,
    )
