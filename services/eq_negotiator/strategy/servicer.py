"""StrategyService."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from prometheus_client import CollectorRegistry

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Emotion, Tone
from eq_negotiator.domain.terms import Proposal
from eq_negotiator.runtime.channels import Link
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.runtime.server import Service
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.runtime.tls import mesh_files
from eq_negotiator.strategy import hmm
from eq_negotiator.strategy.bargaining import MAX_MESSAGES, Ledger, Round
from eq_negotiator.strategy.decision import Decision, Memory, Strategy
from eq_negotiator.strategy.parameters import Parameters, read_parameters
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.remote_policy import Consultant
from eq_negotiator.strategy.shapes import Deal
from eq_negotiator.strategy.tone import History
from eq_negotiator.v1 import strategy_service_pb2 as pb
from eq_negotiator.v1 import strategy_service_pb2_grpc as rpc
from eq_negotiator.v1 import types_pb2 as types


@dataclass
class StrategyServicer(rpc.StrategyServiceServicer):
    strategy: Strategy | Consultant

    async def Decide(self, request: pb.DecideRequest, context: Context) -> pb.DecideResponse:
        earliest = request.earliest_due_date
        deal = Deal(
            wire.read_mandate(request.mandate, "mandate"),
            wire.read_balance(request.balance, "balance"),
            wire.read_date(request.today, "today"),
            wire.read_date(earliest, "earliest_due_date") if earliest else None,
        )
        current, proposal, perception = None, Proposal(), None
        if request.HasField("current_terms"):
            current = wire.read_terms(request.current_terms, "current_terms")
        if request.HasField("proposal"):
            proposal = wire.read_proposal(request.proposal, "proposal")
        if request.HasField("perception"):
            perception = wire.read_perception(request.perception)
        memory = Memory(_read_ledger(request.memory.bargaining), _read_history(request.memory.tone))

        def decide(strategy: Strategy) -> Decision:
            return strategy.decide(deal, current, proposal, perception, request.hardship, memory)

        if isinstance(self.strategy, Strategy):
            decision, version = decide(self.strategy), self.strategy.version
        else:
            decision, version = await self.strategy(decide, context.time_remaining())
        after = decision.memory
        return pb.DecideResponse(
            decision=write_decision(decision),
            memory=pb.StrategyMemory(
                bargaining=_write_ledger(after.ledger), tone=_write_history(after.tones)
            ),
            strategy_version=version,
        )


def write_decision(decision: Decision) -> types.Decision:
    answer, choice, prediction = decision.answer, decision.choice, decision.prediction
    return types.Decision(
        move=wire.number(answer.move),
        terms=wire.write_terms(answer.terms),
        alternative=wire.write_terms(decision.alternative),
        prediction=types.Prediction(**asdict(prediction)) if prediction else None,
        tone=wire.number(choice.tone),
        tone_policy=wire.number(choice.policy),
        belief=[
            types.ModeBelief(mode=wire.number(mode), probability=probability)
            for mode, probability in choice.belief.items()
        ],
        reasons=[answer.reason, choice.reason],
    )


def _read_ledger(memory: pb.BargainingMemory) -> Ledger:
    values = {field.name: value for field, value in memory.ListFields()}
    rounds = values.pop("history", ())
    numbers = [*values.values(), *(days for r in rounds for days in (r.offer_days, r.ask_days))]
    if len(rounds) > MAX_MESSAGES or min(numbers, default=0) < 0:
        raise InvalidFieldError("memory.bargaining", "must be sent back unchanged")
    history = (Round(r.offer_days, r.ask_days if r.HasField("ask_days") else None) for r in rounds)
    return Ledger(**values, history=tuple(history))


def _write_ledger(ledger: Ledger) -> pb.BargainingMemory:
    history = [pb.Round(**each._asdict()) for each in ledger.history]
    fields: dict[str, Any] = ledger._asdict() | {"history": history}
    return pb.BargainingMemory(**fields)


def _read_history(memory: pb.ToneMemory) -> History:
    state = hmm.State()
    if memory.belief:
        with wire.checking("memory.tone"):
            arrays = (
                np.reshape(memory.belief, len(hmm.MODES)),
                np.reshape(memory.transition_counts, hmm.TRANSITION_SHAPE),
                np.reshape(memory.emission_counts, hmm.EMISSION_SHAPE),
            )
        if not arrays[0].any() or not all(((a >= 0) & np.isfinite(a)).all() for a in arrays):
            raise InvalidFieldError("memory.tone", "must be sent back unchanged")
        state = hmm.State(*arrays)
    return History(
        emotions=tuple(wire.read_label(Emotion, value) for value in memory.emotions),
        tones=tuple(wire.read_label(Tone, value) for value in memory.tones),
        state=state,
    )


def _write_history(history: History) -> pb.ToneMemory:
    memory = pb.ToneMemory(
        emotions=map(wire.number, history.emotions), tones=map(wire.number, history.tones)
    )
    if history.state.belief is not None:
        memory.belief.extend(history.state.belief.tolist())
        memory.transition_counts.extend(history.state.transition_counts.ravel().tolist())
        memory.emission_counts.extend(history.state.emission_counts.ravel().tolist())
    return memory


def service_for(strategy: Strategy | Consultant) -> Service:
    servicer = StrategyServicer(strategy)
    return Service(pb.DESCRIPTOR, rpc.add_StrategyServiceServicer_to_server, servicer)


def parameters_in(settings: Settings) -> Parameters:
    path = settings.strategy_parameters
    return read_parameters(path) if path else SHIPPED


def check_files(settings: Settings) -> None:
    parameters_in(settings)


@asynccontextmanager
async def open_service(settings: Settings, registry: CollectorRegistry) -> AsyncIterator[Service]:
    parameters = parameters_in(settings)
    if settings.strategy == "learned":
        link = Link(settings.generation_address, mesh_files(settings), settings.rpc_timeout)
        async with aclosing(link):
            yield service_for(Consultant(parameters, link))
    else:
        policy = Strategy.paper if settings.strategy == "paper" else Strategy.anticipating
        yield service_for(policy(parameters))
