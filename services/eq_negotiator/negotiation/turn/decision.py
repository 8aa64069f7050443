"""Stage 3, deciding: an override if one applies, and otherwise the strategy's move."""

from dataclasses import replace

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError, UnavailableError
from eq_negotiator.domain.labels import EASING_SIGNALS, Move, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.negotiation.peers import Peers, Stage, Trace
from eq_negotiator.negotiation.reading import Reading, as_if_repeated
from eq_negotiator.negotiation.state.offers import (
    check_within_means,
    offer_for,
    unauthorised,
    with_alternative,
    with_options,
)
from eq_negotiator.negotiation.state.overrides import ruling
from eq_negotiator.negotiation.state.queue import limited_in
from eq_negotiator.negotiation.state.values import Bargain, Decision, Override, Situation
from eq_negotiator.negotiation.storage.enums import Trigger
from eq_negotiator.v1 import strategy_service_pb2 as strategy


async def decide(
    peers: Peers, trace: Trace, situation: Situation, reading: Reading | None
) -> Decision:
    """`reading` is None if we speak first."""
    established, override = ruling(
        situation.negotiation, reading, situation.now, situation.policy.conduct
    )
    if (origin := situation.limited_by) and not (override and override.move is Move.STAY_SILENT):
        override = Override(Move.STAY_SILENT, limited_in(origin), needs_a_person=not origin.queued)
    return Decision(override or await _bargain(peers, trace, situation, reading), established)


async def _bargain(
    peers: Peers, trace: Trace, situation: Situation, reading: Reading | None
) -> Bargain | Override:
    if situation.negotiation.version != situation.turn.version:
        return Override(Move.STAY_SILENT, "The turn was overtaken before it was resumed.")
    if situation.is_in_doubt:
        reason = "The debtor has yet to say, in another negotiation, whether a stop applies."
        return Override(Move.STAY_SILENT, reason, needs_a_person=True)
    if Stage.EMOTION in trace.failed:
        return Override(Move.WAIT, "The emotion service is down, so no offer.")
    try:
        bargain = await _their_last_offer(peers, trace, situation) if not reading else None
        bargain = bargain or await _ask(peers, trace, situation, reading)
    except UnavailableError:
        is_unasked = situation.negotiation.outreach and not (
            reading or situation.turn.trigger is Trigger.MESSAGE
        )
        move = Move.STAY_SILENT if is_unasked else Move.WAIT
        return Override(move, "The strategy service is down, so no offer.")
    except InvalidFieldError as error:
        raise unauthorised(error) from None
    is_ours = bargain.move in (Move.OPEN, Move.COUNTER, Move.OFFER_OPTIONS)
    if is_ours and bargain.offer and (room := _room(situation, reading)):
        check_within_means(bargain.offer, room)
    return bargain


async def _their_last_offer(peers: Peers, trace: Trace, situation: Situation) -> Bargain | None:
    """After a hand-back it may be allowed, and they must not have to make it again."""
    negotiation = situation.negotiation
    if not negotiation.outreach or negotiation.strategy_memory:
        return None
    repeated = as_if_repeated(situation.context)
    if not repeated.proposal.is_complete_offer:
        return None
    bargain = await _ask(peers, trace, situation, repeated)
    return bargain if bargain.move is Move.READ_BACK else None


async def _ask(
    peers: Peers, trace: Trace, situation: Situation, reading: Reading | None
) -> Bargain:
    request = _request(situation, reading)
    decided = await peers.decide(trace, request)
    return _checked(situation, reading.proposal if reading else Proposal(), request, decided)


def _room(situation: Situation, reading: Reading | None) -> Money | None:
    means = situation.means
    return means.room(reading.budget if reading else None) if means else None


def _request(situation: Situation, reading: Reading | None) -> strategy.DecideRequest:
    negotiation, offer = situation.negotiation, situation.negotiation.open_offer
    room = _room(situation, reading)
    haggles = situation.policy.conduct.haggle and not room
    request = strategy.DecideRequest(
        mandate=wire.write_mandate(negotiation.mandate),
        balance=wire.write_money(negotiation.account.balance),
        today=situation.context.today.isoformat(),
        earliest_due_date=str(situation.earliest_due or ""),
        current_terms=wire.write_terms(offer.terms if offer else None),
        current_options=wire.write_options(offer.options if offer else ()),
        # No mandate binds a person's offer, so it is only restated, and never planned around.
        finds_a_plan=not (haggles or (offer and offer.person)),
        hardship=bool(negotiation.signals & EASING_SIGNALS or (reading and reading.easing)),
        memory=strategy.StrategyMemory.FromString(negotiation.strategy_memory),
        most_a_month=wire.write_money(room) if room else None,
        payments_are_known=negotiation.placement is not None,
    )
    if reading and reading.perception:
        request.proposal.CopyFrom(wire.write_proposal(reading.proposal, negotiation.currency))
        perception = replace(reading.perception, signals=reading.signals)
        request.perception.CopyFrom(wire.write_perception(perception))
        request.acts.extend(wire.numbers(reading.acts))
        request.topics.extend(wire.numbers(reading.topics))
        if reading.budget:
            request.budget.CopyFrom(wire.write_budget(reading.budget, negotiation.currency))
    if negotiation.agreement and (owed := situation.context.agreement):
        request.agreement.MergeFrom(wire.write_terms(owed) or request.agreement)
        request.agreement_date = owed.stated_on.isoformat()
    return request


def _checked(
    situation: Situation,
    proposal: Proposal,
    request: strategy.DecideRequest,
    decided: strategy.DecideResponse,
) -> Bargain:
    """The strategy is not trusted, so its terms are checked against the mandate again."""
    negotiation, decision = situation.negotiation, decided.decision
    move = wire.read_label(Move, decision.move)
    terms = wire.read_terms(decision.terms, "terms") if decision.HasField("terms") else None
    offer, alternative = offer_for(situation, proposal, move, terms), None
    if offer and decision.HasField("alternative") and move in (Move.COUNTER, Move.HOLD):
        alternative = wire.read_terms(decision.alternative, "alternative")
        offer = with_alternative(situation, offer, alternative)
    if offer and decision.options:
        offer = with_options(situation, offer, wire.read_options(decision.options, "options"))
    return Bargain(
        move,
        wire.read_label(Tone, decision.tone),
        offer,
        alternative,
        advises=request.hardship
        and situation.policy.conduct.debt_advice
        and not negotiation.advised,
        explanation=decision,
        memory=decided.memory.SerializeToString(),
    )
