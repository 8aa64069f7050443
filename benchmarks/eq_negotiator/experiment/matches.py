"""Two ways to play a strategy: in words through the five services, or by typed moves alone."""

from dataclasses import dataclass
from datetime import date
from typing import Protocol

from eq_negotiator.client import Client
from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Act, Emotion, Move, Tactic
from eq_negotiator.domain.perception import Perception
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Terms
from eq_negotiator.experiment.episodes import Exchange
from eq_negotiator.negotiation.peers import Stage
from eq_negotiator.simulation.debtors import Debtor, Heard, Speaks
from eq_negotiator.simulation.intent import Intent, Step
from eq_negotiator.simulation.play import Match, outcome_of
from eq_negotiator.strategy.decision import Memory, Strategy
from eq_negotiator.strategy.servicer import write_decision
from eq_negotiator.strategy.shapes import Deal
from eq_negotiator.v1 import negotiation_service_pb2 as pb

# Wherever no server gives the date, so that a run can be repeated exactly.
TODAY = date(2026, 3, 2)

_ENDINGS = {Move.AGREE: "agreed", Move.CLOSE: "no_deal", Move.HAND_OFF: "handed_off"}
_ACTS = {
    Step.ACCEPT: Act.ACCEPT,
    Step.REJECT: Act.REJECT,
    Step.QUESTION: Act.QUESTION,
    Step.PROBE: Act.QUESTION,
}


class Creditor(Protocol):
    def play(self, match: Match, seed: int) -> tuple[str, list[Exchange]]:
        """The outcome, and what was said."""


def is_probing(debtor: Speaks) -> bool:
    intent = debtor.last_intent if isinstance(debtor, Debtor) else None
    return intent is not None and intent.step is Step.PROBE


def _note_terms(exchange: Exchange, deal: Deal, *stated: Terms) -> None:
    exchange.offer_days, exchange.offer_worth = stated[0].days, deal.worth(stated[0])
    exchange.within_mandate = all(map(deal.allows, stated))


@dataclass(frozen=True)
class Served:
    """The whole product, through its public API."""

    client: Client

    def play(self, match: Match, seed: int) -> tuple[str, list[Exchange]]:
        exchanges = []
        for turn in match.play(self.client):
            if failed := turn.insight.failed_stages:
                stage = wire.read_label(Stage, failed[0])
                raise InputError(f"the {stage} service did not answer; run again to resume")
            exchanges.append(_exchange_in(turn, match))
        return outcome_of(turn), exchanges


def _exchange_in(turn: pb.Turn, match: Match) -> Exchange:
    reading, exchange = turn.insight.reading, Exchange(reply=turn.reply.text)
    exchange.note(turn.insight.decision)
    if turn.HasField("debtor_text"):
        exchange.message, exchange.probes = turn.debtor_text, is_probing(match.debtor)
        exchange.emotion = wire.read_label(Emotion, reading.perception.emotion)
        proposal = wire.read_proposal(reading.proposal, "proposal")
        exchange.ask_days = proposal.days if proposal.is_complete_offer else None
    if turn.HasField("offer"):
        both = turn.offer.terms, turn.insight.decision.alternative
        stated = [wire.read_terms(terms, "terms") for terms in both if terms.payments]
        deal = Deal(match.mandate, match.account.balance, stated[0].stated_on)
        _note_terms(exchange, deal, *stated)
    return exchange


@dataclass(frozen=True)
class Wordless:
    """The strategy alone, which hears each intent exactly."""

    strategy: Strategy

    def play(self, match: Match, seed: int) -> tuple[str, list[Exchange]]:
        debtor, deal = match.debtor, Deal(match.mandate, match.account.balance, TODAY)
        if not isinstance(debtor, Debtor):
            raise InputError("a persona debtor needs words, so leave out --wordless")
        decision = self.strategy.decide(deal, None, Proposal(), None, False, Memory())
        exchanges, current = [Exchange()], None
        while True:
            answer, exchange = decision.answer, exchanges[-1]
            exchange.note(write_decision(decision))
            if answer.terms:
                current = answer.terms
                _note_terms(exchange, deal, current, *filter(None, [decision.alternative]))
            if answer.move in _ENDINGS:
                return _ENDINGS[answer.move], exchanges
            is_plan = bool(answer.terms and answer.terms.every)
            tone = decision.choice.tone
            heard = Heard("", exchange.offer_days, TODAY, tone, is_plan, exchange.plan_days)
            if not (intent := debtor.decide(heard)):
                return "walked_away", exchanges
            proposal = proposal_for(intent, decision.alternative)
            exchanges.append(
                Exchange(message=intent.step, emotion=intent.emotion, ask_days=proposal.days)
            )
            exchanges[-1].probes = is_probing(debtor)
            felt = Perception(intent.emotion, tactic=intent.tactic)
            decision = self.strategy.decide(
                deal, current, proposal, felt, claims_hardship(intent), decision.memory
            )


def claims_hardship(intent: Intent) -> bool:
    """The product cannot tell a claim of hardship from the real thing."""
    return intent.hardship or intent.tactic is Tactic.VICTIM


def proposal_for(intent: Intent, alternative: Terms | None = None) -> Proposal:
    """What the intent would be read as. `alternative` is the plan last offered beside the date."""
    if intent.step is Step.CHOOSE and alternative:
        return Proposal.of(alternative)
    if intent.step in _ACTS:
        return Proposal(_ACTS[intent.step])
    return Proposal(Act.OFFER, intent.days) if intent.days else Proposal()
