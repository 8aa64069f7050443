"""Stage 6, committing: the transaction that ends a turn as replied, or as superseded."""

from dataclasses import dataclass, replace

from sqlalchemy import update

from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Move, Topic
from eq_negotiator.negotiation.outbox.dispatch import dispatch
from eq_negotiator.negotiation.outbox.validation_period import end_to_state
from eq_negotiator.negotiation.peers import Trace
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.record.descriptions import write_reading
from eq_negotiator.negotiation.reply.fixed import fixed_reply
from eq_negotiator.negotiation.reply.validation_notice import enclose_notice, is_notice_ready
from eq_negotiator.negotiation.reply.values import Reply
from eq_negotiator.negotiation.state.agreements import check_may_agree, record_agreement
from eq_negotiator.negotiation.state.means import note_means
from eq_negotiator.negotiation.state.overrides import is_automatic, ruling
from eq_negotiator.negotiation.state.queue import enqueue, pass_on_questions, refer_debtor
from eq_negotiator.negotiation.state.readiness import owes_notice
from eq_negotiator.negotiation.state.stops import opt_back_in, record_reading
from eq_negotiator.negotiation.state.turns import (
    disregard,
    finish_turn,
    note_bargain,
    note_heard,
    note_override,
)
from eq_negotiator.negotiation.state.values import (
    Bargain,
    Decision,
    Override,
    RefusalError,
    Situation,
)
from eq_negotiator.negotiation.storage.enums import Cause, TurnState
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn
from eq_negotiator.v1 import negotiation_service_pb2 as pb


@dataclass(frozen=True)
class Outcome:
    reading: Reading | None
    decision: Decision
    reply: Reply


def commit(tx: Transaction, situation: Situation, outcome: Outcome, trace: Trace) -> Turn:
    turn = tx.turn(situation.turn.name)
    if turn.state is not TurnState.PENDING:  # Another process took the lease and got here first.
        return turn
    negotiation, reading = turn.negotiation, outcome.reading
    insight = _insight(tx, negotiation, reading, trace)
    if reading and is_automatic(reading):
        disregard(tx, situation.unanswered)
    elif situation.unanswered:
        note_heard(tx, turn, situation.unanswered)
    if negotiation.version == turn.version:
        if reading:
            record_reading(tx, negotiation, reading, outcome.decision.established)
        # After a holding reply, or without the model, the next turn reads the message again.
        if reading and reading.perception and outcome.decision.answer.move is not Move.WAIT:
            negotiation.standing = reading.standing
            if outcome.decision.answer.move is not Move.CHECK:
                negotiation.asked_about |= reading.topics
            negotiation.budget = reading.budget or negotiation.budget
            note_means(tx, negotiation, reading)
        give_answer(tx, turn, outcome.decision.answer, outcome.reply, insight)
    else:
        reading = _supersede(tx, turn, reading, insight)
    if reading:  # Even beside a stop, or from a reader to whom we can say nothing.
        pass_on_questions(tx, negotiation, reading.topics & {Topic.COMPLAINT})
    _note_what_was_read(tx, turn, reading, list(situation.unanswered))
    if turn.reply:
        dispatch(tx, turn)
    return turn


def give_answer(
    tx: Transaction, turn: Turn, answer: Override | Bargain, reply: Reply, insight: pb.Insight
) -> None:
    """Raises RefusalError, which undoes the transaction, if the stored state forbids the move."""
    negotiation, move = turn.negotiation, answer.move
    if move is Move.AGREE:
        check_may_agree(tx, negotiation)
    if move is Move.RESUME:
        opt_back_in(tx, turn)
    turn.state, turn.move, turn.reply, turn.lead = TurnState.REPLIED, move, reply.text, reply.lead
    insight.wording_source, insight.verdict = reply.source, reply.verdict
    if isinstance(answer, Bargain):
        note_bargain(turn, answer)
        insight.decision.CopyFrom(answer.explanation)
        insight.opening_words = reply.lead or ""
        insight.later_model_words.extend(reply.later_model_words)
        insight.candidates.extend(reply.candidates)
        _see_to_the_notice(tx, turn, insight)
    else:
        note_override(turn, answer)
        insight.decision.move = wire.number(move)
        insight.decision.reasons.append(answer.reason)
    turn.insight = insight
    negotiation.person_spoke_last &= move is not Move.HAND_OFF
    negotiation.touch(tx.now)

    finish_turn(tx, turn)
    if move is Move.AGREE and turn.offer:
        record_agreement(tx, turn, turn.offer)
    if move is Move.HAND_OFF or (isinstance(answer, Override) and answer.needs_a_person):
        cause = answer.cause if isinstance(answer, Override) else Cause.TERMS
        enqueue(tx, negotiation, insight.decision.reasons[0], cause)
    pass_on_questions(tx, negotiation, reply.open_questions)
    if isinstance(answer, Override) and answer.referral:
        refer_debtor(tx, negotiation, answer.referral)


def _see_to_the_notice(tx: Transaction, turn: Turn, insight: pb.Insight) -> None:
    """It goes with the first message that names the debt, unless it has their leave to follow."""
    placement = turn.negotiation.placement
    if not (placement and owes_notice(placement, tx.policy)):
        return
    if not is_notice_ready(placement, tx.policy):
        reason = "The validation notice cannot be made, as the account lacks some of its parts."
        raise RefusalError(reason, cause=Cause.VALIDATION_NOTICE)
    if not (placement.details.notice_consent and turn.negotiation.outreach):
        added = enclose_notice(turn, tx.policy, end_to_state(tx, turn.negotiation))
        for candidate in insight.candidates:
            candidate.text += added


def _supersede(
    tx: Transaction, turn: Turn, reading: Reading | None, insight: pb.Insight
) -> Reading | None:
    """The decision is void, since the negotiation has changed. The message's signals still count,
    and a stop's confirmation or an answer to self-harm still goes out."""
    negotiation = turn.negotiation
    if reading and negotiation.checking:
        # A later turn has asked about this message's doubt; the message is not the answer.
        doubts = reading.signals.uncertain - {negotiation.checking}
        reading = replace(reading, signals=replace(reading.signals, uncertain=doubts))
    established, override = ruling(negotiation, reading, tx.now, tx.policy.conduct)
    if reading:
        record_reading(tx, negotiation, reading, established)
    if override and _is_owed(negotiation, override):
        reply = fixed_reply(negotiation, tx.policy_for(negotiation.placement), override, tx.now)
        give_answer(tx, turn, override, reply, insight)
    else:
        turn.state, turn.insight = TurnState.SUPERSEDED, insight
        finish_turn(tx, turn)
    return reading


def _is_owed(negotiation: Negotiation, override: Override) -> bool:
    is_unanswered = override.signal not in (None, *negotiation.answered_signals)
    return is_unanswered and override.move in (Move.STOP, Move.HAND_OFF)


def _note_what_was_read(
    tx: Transaction, turn: Turn, reading: Reading | None, unanswered: list[int]
) -> None:
    """What is left unread is read later, by the next turn or by `read_late`."""
    if reading is None:
        return
    # No newer turn may come to settle a superseded one's doubt, or to fetch a person.
    is_superseded = turn.state is TurnState.SUPERSEDED
    is_left_open = is_superseded and reading.needs_a_look
    if reading.perception is None or is_left_open:
        # A lone keyword holds nothing more, and reading STOP again would undo a later START.
        is_bare = reading.keyword and len(reading.text.split()) == 1
        turn.unread = turn.own_words is not None and not is_bare
    elif earlier := set(unanswered[-reading.messages_read :]) - {turn.id}:
        tx.session.execute(update(Turn).where(Turn.id.in_(earlier)).values(unread=False))


def _insight(
    tx: Transaction, negotiation: Negotiation, reading: Reading | None, trace: Trace
) -> pb.Insight:
    return pb.Insight(
        reading=write_reading(reading, negotiation.currency) if reading else None,
        blocked_drafts=trace.blocked,
        stage_durations=[
            pb.StageDuration(stage=wire.number(stage), duration=wire.write_duration(seconds))
            for stage, seconds in trace.seconds.items()
        ],
        failed_stages=wire.numbers(trace.failed),
        model_versions=trace.models,
        policy_version=tx.policy_for(negotiation.placement).version,
    )
