"""The transaction that ends a turn: replied, or superseded."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import update
from sqlalchemy.orm import Session

from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.negotiation.messages import write_reading
from eq_negotiator.negotiation.protection import Protection, established_signals, protect
from eq_negotiator.negotiation.responding import Bargain, Response
from eq_negotiator.negotiation.stops import record_signals
from eq_negotiator.negotiation.tables import Status, Turn, TurnState
from eq_negotiator.negotiation.wording import fixed_reply, fixed_wording
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

_ENDS_AS = {Move.AGREE: Status.AGREED, Move.CLOSE: Status.NO_DEAL, Move.HAND_OFF: Status.HANDED_OFF}


def finish_turn(session: Session, turn_id: int, response: Response, now: datetime) -> Turn:
    turn = session.get_one(Turn, turn_id)
    if turn.state is not TurnState.PENDING:  # Another process took the lease and got here first.
        return turn
    negotiation, reading = turn.negotiation, response.reading

    overtaken = negotiation.version != turn.version
    if overtaken and reading and negotiation.checking:
        # A later turn has asked about this message's doubt; the message is not the answer.
        doubts = reading.signals.uncertain - {negotiation.checking}
        reading = replace(reading, signals=replace(reading.signals, uncertain=doubts))
    answer = protect(negotiation, reading) or response.answer
    if overtaken and not _must_be_said(turn, answer):
        answer = None
    if reading:
        # Even a superseded turn's signals count.
        record_signals(session, negotiation, established_signals(negotiation, reading), now)

    insight = _insight(turn, response)
    if answer is None:
        turn.state = TurnState.SUPERSEDED
    else:
        if isinstance(answer, Bargain):
            _bargain(turn, answer, insight)
        else:
            _protect(turn, answer, insight)
        turn.state, turn.move = TurnState.REPLIED, answer.move
        if negotiation.status is not Status.STOPPED:
            negotiation.status = _ENDS_AS.get(answer.move, negotiation.status)
        negotiation.touch(now)
    if reading and reading.perception:
        read = update(Turn).where(Turn.negotiation_id == negotiation.id, Turn.number < turn.number)
        session.execute(read.filter_by(unread=True).values(unread=False))
    else:
        turn.unread = turn.own_words is not None
    turn.status, turn.insight, turn.lease_expires = negotiation.status, insight, None
    return turn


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
    negotiation.offer = bargain.offer or negotiation.offer
    negotiation.offer_stated = bargain.offer is not None and bargain.move is not Move.AGREE
    if bargain.move is Move.AGREE:
        negotiation.agreement = bargain.offer
    negotiation.introduced, negotiation.checking, negotiation.empty_replies = True, None, 0
    negotiation.strategy_memory = bargain.memory
    insight.decision.CopyFrom(bargain.decision)
    insight.wording_source, insight.verdict = words.source, words.verdict
    insight.opening_words = words.lead


def _protect(turn: Turn, protection: Protection, insight: pb.Insight) -> None:
    negotiation, move, signal = turn.negotiation, protection.move, protection.signal
    insight.decision.move = wire.number(move)
    insight.decision.reasons.append(protection.reason)
    if move is Move.STAY_SILENT:
        return
    confirmed = negotiation.identity_confirmed
    turn.lead = fixed_wording(move, signal)
    turn.reply = fixed_reply(
        move, signal, negotiation.account, confirmed=confirmed, introduced=negotiation.introduced
    )
    negotiation.offer_stated = False
    negotiation.empty_replies += move in (Move.WAIT, Move.VERIFY_IDENTITY)
    if move is Move.CHECK:
        negotiation.checking, negotiation.checks = signal, negotiation.checks + 1
    elif move is not Move.WAIT:  # After a holding reply, the question still stands.
        negotiation.checking = None
        negotiation.answered_signals |= {signal} if signal else set[Signal]()
    insight.verdict = types.VERDICT_PREAPPROVED
    insight.wording_source = (
        pb.WORDING_SOURCE_FALLBACK if move is Move.WAIT else pb.WORDING_SOURCE_TEMPLATE
    )


def _insight(turn: Turn, response: Response) -> pb.Insight:
    trace, reading = response.trace, response.reading
    return pb.Insight(
        reading=write_reading(reading, turn.negotiation.currency) if reading else None,
        blocked_drafts=response.blocked,
        stage_times=[
            pb.StageTime(stage=wire.number(stage), duration=wire.write_duration(seconds))
            for stage, seconds in trace.seconds.items()
        ],
        failed_stages=wire.numbers(trace.failed),
        model_versions=trace.models,
    )
