"""Traffic for one of the four inner services: the calls that a turn would make to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count, cycle
from typing import Any

from eq_negotiator.bench.load.connection import Connections
from eq_negotiator.bench.load.traffic import Answer, Traffic
from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.labels import Act, Move, Tone
from eq_negotiator.domain.perception import Perception
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.policy import Policies
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.simulation.debtors import Heard
from eq_negotiator.simulation.play import Match
from eq_negotiator.v1 import audit_service_pb2 as audit
from eq_negotiator.v1 import emotion_service_pb2 as emotion
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import strategy_service_pb2 as strategy
from eq_negotiator.v1.audit_service_pb2_grpc import AuditServiceStub
from eq_negotiator.v1.emotion_service_pb2_grpc import EmotionServiceStub
from eq_negotiator.v1.generation_service_pb2_grpc import GenerationServiceStub
from eq_negotiator.v1.strategy_service_pb2_grpc import StrategyServiceStub


@dataclass(frozen=True)
class _Moment:
    """A debtor has answered the opening offer."""

    match: Match
    terms: Terms
    message: str

    @property
    def dialogue(self) -> Any:
        return wire.write_dialogue([Utterance(Speaker.DEBTOR, self.message)])


def single_service(
    name: ServiceName, connections: Connections, matches: Iterator[Match]
) -> Traffic:
    moments = map(_moment, matches)
    if name is ServiceName.GENERATION:
        return _generating(connections, moments)
    stub, method, requests = {
        ServiceName.EMOTION: (EmotionServiceStub, "Recognize", _to_recognize),
        ServiceName.STRATEGY: (StrategyServiceStub, "Decide", _to_decide),
        ServiceName.AUDIT: (AuditServiceStub, "Review", _to_review),
    }[name]
    call, upcoming = connections.method(stub, method), requests(moments)

    async def traffic() -> Answer:
        await call(next(upcoming))
        return Answer()

    return traffic


def _moment(match: Match) -> _Moment:
    today, days = datetime.now(UTC).date(), match.mandate.target_days
    message = match.debtor.reply(Heard("", days, today)) or ""
    return _Moment(match, Terms.in_full(match.account.balance, days, today), message)


def _to_recognize(moments: Iterator[_Moment]) -> Iterator[Any]:
    return (emotion.RecognizeRequest(text=moment.message) for moment in moments)


def _to_decide(moments: Iterator[_Moment]) -> Iterator[Any]:
    for moment in moments:
        balance = moment.match.account.balance
        proposal = Proposal(Act.OFFER, moment.match.debtor.limit_days * 3 // 2)
        yield strategy.DecideRequest(
            mandate=wire.write_mandate(moment.match.mandate),
            balance=wire.write_money(balance),
            today=moment.terms.stated_on.isoformat(),
            current_terms=wire.write_terms(moment.terms),
            proposal=wire.write_proposal(proposal, balance.currency),
            perception=wire.write_perception(Perception()),
        )


def _to_review(moments: Iterator[_Moment]) -> Iterator[Any]:
    """The opening words are marked as the model's, so that the encoder reads them."""
    templates = Policies(None).of("default").templates
    for moment, tone in zip(moments, cycle(Tone)):
        wording = Wording(templates, moment.match.account, moment.terms)
        lead = templates.sections["leads"][tone][0]
        rest = wording.say("moves", Move.COUNTER), wording.say("disclosures", "sender", "opt_out")
        # The audit remembers its scores, so the passage as a whole must be new to it.
        own = f"{lead} {moment.message.rpartition('. ')[2]}"
        yield audit.ReviewRequest(
            passages=[
                audit.Passage(author=audit.AUTHOR_MODEL, text=own),
                *(audit.Passage(author=audit.AUTHOR_TEMPLATE, text=each) for each in rest),
            ],
            account=wire.write_account(moment.match.account),
            terms=wire.write_terms(moment.terms),
            dialogue=moment.dialogue,
        )


def _generating(connections: Connections, moments: Iterator[_Moment]) -> Traffic:
    generate, seeds = connections.method(GenerationServiceStub, "Generate"), count()

    async def traffic() -> Answer:
        moment = next(moments)
        brief = generation.Brief(
            account=wire.write_account(moment.match.account),
            dialogue=moment.dialogue,
            move=wire.number(Move.COUNTER),
            tone=wire.number(Tone.CALM),
        )
        request = generation.GenerateRequest(brief=brief, temperature=0.3, seed=next(seeds))
        end = [response async for response in generate(request)][-1].completion
        phases = {
            "queue": end.queue_duration,
            "prefill": end.prefill_duration,
            "decode": end.decode_duration,
        }
        return Answer({name: time.ToNanoseconds() / 1e9 for name, time in phases.items()})

    return traffic
