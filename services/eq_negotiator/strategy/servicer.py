"""StrategyService."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import asdict, dataclass

from prometheus_client import CollectorRegistry

from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import EASING_SIGNALS, DialogueAct, Topic
from eq_negotiator.domain.perception import Perception
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Terms
from eq_negotiator.runtime.channels import Link
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.runtime.server import Service
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.runtime.tls import mesh_files
from eq_negotiator.strategy.decision import PLANNING, Decision, Strategy
from eq_negotiator.strategy.memory_wire import read_memory, write_memory
from eq_negotiator.strategy.parameters import Parameters, read_parameters
from eq_negotiator.strategy.planning.changes import change
from eq_negotiator.strategy.planning.moves import next_step
from eq_negotiator.strategy.planning.values import Heard, Progress, Step, Table
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.remote_policy import Consultant
from eq_negotiator.strategy.shapes import Deal
from eq_negotiator.v1 import strategy_service_pb2 as pb
from eq_negotiator.v1 import strategy_service_pb2_grpc as rpc
from eq_negotiator.v1 import types_pb2 as types


@dataclass
class StrategyServicer(rpc.StrategyServiceServicer):
    strategy: Strategy | Consultant

    async def Decide(self, request: pb.DecideRequest, context: Context) -> pb.DecideResponse:
        earliest, most = request.earliest_due_date, request.most_a_month
        deal = Deal(
            wire.read_mandate(request.mandate, "mandate"),
            wire.read_balance(request.balance, "balance"),
            wire.read_date(request.today, "today"),
            wire.read_date(earliest, "earliest_due_date") if earliest else None,
            wire.read_money(most, "most_a_month").amount if most.amount else None,
        )
        current, proposal, perception = None, Proposal(), None
        if request.HasField("current_terms"):
            current = wire.read_terms(request.current_terms, "current_terms")
        if request.HasField("proposal"):
            proposal = wire.read_proposal(request.proposal, "proposal")
        if request.HasField("perception"):
            perception = wire.read_perception(request.perception)
        memory = read_memory(request.memory)
        step = _step_toward_a_plan(request, deal, current, proposal, perception, memory.progress)

        def decide(strategy: Strategy) -> Decision:
            if step:
                return strategy.take(step, perception, request.hardship, memory)
            return strategy.decide(deal, current, proposal, perception, request.hardship, memory)

        if isinstance(self.strategy, Strategy):
            decision, version = decide(self.strategy), self.strategy.version
        else:
            decision, version = await self.strategy(decide, context.time_remaining())
        return pb.DecideResponse(
            decision=write_decision(decision),
            memory=write_memory(decision.memory),
            strategy_version=f"{PLANNING}, {version.partition(', ')[2]}" if step else version,
        )


def _step_toward_a_plan(
    request: pb.DecideRequest,
    deal: Deal,
    current: Terms | None,
    proposal: Proposal,
    perception: Perception | None,
    progress: Progress,
) -> Step | None:
    """None where the agent haggles, or has no date that it may offer."""
    signals = perception.signals.certain | perception.signals.uncertain if perception else set()
    heard = Heard(
        proposal,
        frozenset(wire.read_label(DialogueAct, each, "acts") for each in request.acts),
        frozenset(wire.read_label(Topic, each, "topics") for each in request.topics),
        wire.read_budget(request.budget, "budget") if request.HasField("budget") else None,
        shows_hardship=bool(EASING_SIGNALS & signals),
        has_shown_hardship=request.hardship,
    )
    if request.HasField("agreement"):
        owed = wire.read_terms(request.agreement, "agreement")
        agreed_on = wire.read_date(request.agreement_date, "agreement_date")
        is_known = request.payments_are_known
        return change(deal, owed, agreed_on, current, heard, progress, payments_are_known=is_known)
    if not request.finds_a_plan or deal.wait_days > deal.mandate.max_days:
        return None
    table = Table(current, wire.read_options(request.current_options, "current_options"))
    return next_step(deal, table, heard if perception else None, progress)


def write_decision(decision: Decision) -> types.Decision:
    answer, choice, prediction = decision.answer, decision.choice, decision.prediction
    return types.Decision(
        move=wire.number(answer.move),
        terms=wire.write_terms(answer.terms),
        alternative=wire.write_terms(decision.alternative),
        options=wire.write_options(decision.options),
        prediction=types.Prediction(**asdict(prediction)) if prediction else None,
        tone=wire.number(choice.tone),
        tone_policy=wire.number(choice.policy),
        belief=[
            types.ModeBelief(mode=wire.number(mode), probability=probability)
            for mode, probability in choice.belief.items()
        ],
        reasons=[answer.reason, choice.reason],
    )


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
