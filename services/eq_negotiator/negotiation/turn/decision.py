"""Working out a turn's answer. The models run here, with no transaction open."""

import logging
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.errors import InvalidFieldError, UnavailableError
from eq_negotiator.domain.labels import STOP_SIGNALS, Move, Signal, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.terms import Proposal, Terms, TermsKind
from eq_negotiator.negotiation.outbox.dispatch import needs_approval
from eq_negotiator.negotiation.outbox.validation_period import earliest_due_date
from eq_negotiator.negotiation.peers import Peers, Stage, Trace
from eq_negotiator.negotiation.policy import Policy
from eq_negotiator.negotiation.reading.lanes import in_lane
from eq_negotiator.negotiation.reading.patterns.safeguards import find_signals
from eq_negotiator.negotiation.reading.reader import (
    Reading,
    as_answer_about,
    read_by_rules,
    with_perceptions,
)
from eq_negotiator.negotiation.reply.drafts import Drafter, Words
from eq_negotiator.negotiation.reply.fit import Evidence
from eq_negotiator.negotiation.reply.wording import Outline, Wording
from eq_negotiator.negotiation.state.offers import (
    UnauthorisedDecisionError,
    checked_acceptance,
    checked_choice,
    offer_for,
    with_alternative,
)
from eq_negotiator.negotiation.state.overrides import Protection, protect
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.history import (
    Exchange,
    dialogue_of,
    exchanges_before,
    most_recent,
    recent,
    split_at_last_answer,
)
from eq_negotiator.negotiation.storage.states import Channel
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Turn
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import strategy_service_pb2 as strategy
from eq_negotiator.v1 import types_pb2 as types

log = logging.getLogger(__name__)

# More unanswered messages than this go to a person.
MAX_BURST = 12


@dataclass(frozen=True)
class Situation:
    """What a turn is answered from, besides its own negotiation."""

    earlier: Sequence[Exchange]
    policy: Policy
    now: datetime
    earliest_due: date | None


def look_around(tx: Transaction, turn: Turn) -> Situation:
    earliest_due = earliest_due_date(tx, turn.negotiation)
    return Situation(exchanges_before(tx, turn), tx.policy, tx.now, earliest_due)


@dataclass(frozen=True)
class Bargain:
    decision: types.Decision
    move: Move
    offer: Offer | None
    words: Words
    memory: bytes
    advises: bool


@dataclass
class Response:
    trace: Trace = field(default_factory=Trace)
    reading: Reading | None = None
    # The ids of the earlier turns whose messages that reading covers.
    also_read: Sequence[int] = ()
    # None when the turn was stale or a protection applied, which the commit decides afresh.
    answer: Bargain | Protection | None = None
    blocked: list[pb.BlockedDraft] = field(default_factory=list)


async def understand(
    peers: Peers,
    trace: Trace,
    messages: Sequence[str],
    dialogue: Sequence[Utterance],
    *,
    today: date,
    balance: Money,
    last_offer_days: int | None,
    live: bool = True,
    found: Mapping[str, Signals] | None = None,
) -> tuple[Reading, int]:
    """The reading, and how many of the last `messages` the model read: none if it is down."""
    with trace.stage(Stage.RULES):
        reading = await in_lane(
            sum(map(len, messages)),
            lambda: read_by_rules(
                messages, found or {}, today=today, balance=balance, last_offer_days=last_offer_days
            ),
        )
    perceptions: list[Perception] = []
    has_halted = bool(reading.halts)
    # The newest first, so that an earlier message that defeats the model cannot hide it.
    with suppress(UnavailableError):
        for message in reversed(messages):
            read = await peers.recognize(trace, message, dialogue, urgent=live and has_halted)
            perceptions.insert(0, read.perception)
            has_halted |= bool(read.perception.signals.certain & STOP_SIGNALS)
            reading = replace(reading, incomplete=reading.incomplete or read.partly_read)
    if 0 < len(perceptions) < len(messages):
        reading = replace(reading, incomplete=True)
    return with_perceptions(reading, perceptions), len(perceptions)


async def respond(
    peers: Peers, turn: Turn, situation: Situation, found: Mapping[str, Signals]
) -> Response:
    negotiation, now = turn.negotiation, situation.now
    answered, unanswered = split_at_last_answer([*situation.earlier, Exchange.of(turn)])
    response = Response()
    if unanswered:
        texts = [each.own_words or "" for each in unanswered]
        burst = texts[-max(most_recent(texts, MAX_BURST), 1) :]
        today = negotiation.local_date(now)
        stated = negotiation.offer if negotiation.offer_stated else None
        reading, read = await understand(
            peers,
            response.trace,
            burst,
            recent(dialogue_of(answered)),
            today=today,
            balance=negotiation.account.balance,
            # The days that are left, so that a date in the debtor's answer is compared rightly.
            last_offer_days=max((stated.terms.due - today).days, 0) if stated else None,
            found=found,
        )
        response.also_read = [e.id for e in unanswered[len(texts) - read :] if e.id != turn.id]
        if len(burst) < len(texts):
            reading = replace(reading, incomplete=True)
        ids = {each.answered_offer_id for each in unanswered if each.answered_offer_id}
        if negotiation.checking:
            reading = as_answer_about(negotiation.checking, reading, answers_an_offer=bool(ids))
        whole = reading.text == (turn.debtor_text or "").strip()
        proposal = checked_choice(negotiation.offer, reading.proposal, reading.text, whole=whole)
        proposal = checked_acceptance(negotiation, proposal, ids, now)
        response.reading = replace(reading, proposal=proposal)

    if negotiation.version != turn.version or protect(negotiation, response.reading, now):
        return response
    if Stage.EMOTION in response.trace.failed:
        response.answer = Protection(Move.WAIT, "The emotion service is down, so no offer.")
        return response
    try:
        dialogue = recent(dialogue_of([*answered, *unanswered]))
        response.answer = await _bargain(peers, turn, dialogue, response, situation)
    except UnavailableError:
        response.answer = Protection(Move.WAIT, "The strategy service is down, so no offer.")
    except (UnauthorisedDecisionError, InvalidFieldError) as error:
        log.error("refused the strategy's decision: %s", error)
        response.answer = Protection(Move.HAND_OFF, f"Refused the strategy's decision: {error}.")
    return response


def last_resort(turn: Turn, found: Mapping[str, Signals]) -> Response:
    """A handoff, which a stop still outranks. These rules ran without fault at intake."""
    response = Response(answer=Protection(Move.HAND_OFF, "An internal error."))
    if (words := turn.own_words) is not None:
        signals = found.get(words) or find_signals(words)
        response.reading = Reading(words, Proposal(), signals, unreadable=False)
    return response


async def _bargain(
    peers: Peers,
    turn: Turn,
    dialogue: tuple[Utterance, ...],
    response: Response,
    situation: Situation,
) -> Bargain | Protection:
    negotiation, reading = turn.negotiation, response.reading
    policy, now = situation.policy, situation.now
    proposal = reading.proposal if reading else Proposal()
    request = _decide_request(turn, reading, situation)
    decided = await peers.decide(response.trace, request)
    decision = decided.decision
    move = wire.read_label(Move, decision.move)
    terms = wire.read_terms(decision.terms, "terms") if decision.HasField("terms") else None
    lifetime, earliest_due = timedelta(policy.conduct.offer_days), situation.earliest_due
    offer = offer_for(negotiation, proposal, move, terms, now, lifetime, earliest_due)
    alternative = None
    if offer and decision.HasField("alternative") and move in (Move.COUNTER, Move.HOLD):
        alternative = wire.read_terms(decision.alternative, "alternative")
        offer = with_alternative(negotiation, offer, alternative, earliest_due)

    terms = offer.terms if offer else None
    advises = request.hardship and policy.conduct.debt_advice and not negotiation.advised
    outline = Outline(
        Wording(policy.templates, negotiation.account, terms, negotiation.channel is Channel.CHAT),
        move,
        negotiation.introduced,
        _notes(proposal, terms, advises=advises),
        alternative,
    )
    tone = wire.read_label(Tone, decision.tone)
    before, after = request.memory.bargaining, decided.memory.bargaining
    has_asked = before.HasField("last_ask_days")
    evidence = Evidence(
        move,
        proposal,
        emotions=reading.perception.emotions if reading and reading.perception else (),
        message=reading.text if reading else "",
        history="\n".join(line.text for line in dialogue if line.speaker is Speaker.DEBTOR),
        came_closer=has_asked and after.last_ask_days < before.last_ask_days,
        went_further=has_asked and after.last_ask_days > before.last_ask_days,
    )
    drafter = Drafter(peers, response.trace, outline, tone, dialogue, evidence, response.blocked)
    words = await drafter.write(seed=zlib.crc32(f"{outline}{dialogue}".encode()))
    if words is None:
        return Protection(Move.HAND_OFF, "The audit refused even the approved wording.")
    if needs_approval(negotiation, policy):
        words = await drafter.with_candidates(words)
    return Bargain(decision, move, offer, words, decided.memory.SerializeToString(), advises)


def _notes(proposal: Proposal, terms: Terms | None, *, advises: bool) -> tuple[str, ...]:
    notes = ["debt_advice"] if advises else []
    wants_parts = proposal.instalments or (proposal.lump_sum and not proposal.settles)
    if wants_parts and terms and terms.kind is TermsKind.PAYMENT_IN_FULL:
        notes.append("part_payments")
    return tuple(notes)


def _decide_request(
    turn: Turn, reading: Reading | None, situation: Situation
) -> strategy.DecideRequest:
    negotiation = turn.negotiation
    request = strategy.DecideRequest(
        mandate=wire.write_mandate(negotiation.mandate),
        balance=wire.write_money(negotiation.account.balance),
        today=negotiation.local_date(situation.now).isoformat(),
        earliest_due_date=str(situation.earliest_due or ""),
        current_terms=wire.write_terms(negotiation.offer.terms if negotiation.offer else None),
        hardship=Signal.HARDSHIP in negotiation.signals or bool(reading and reading.hardship),
        memory=strategy.StrategyMemory.FromString(negotiation.strategy_memory),
    )
    if reading and reading.perception:
        request.proposal.CopyFrom(wire.write_proposal(reading.proposal, negotiation.currency))
        request.perception.CopyFrom(wire.write_perception(reading.perception))
    return request
