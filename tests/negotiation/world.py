"""The real negotiation, strategy and audit rules over real sockets, with scripted models.

Scripting the models lets a test choose what they get wrong, and when they stall or die.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from prometheus_client import CollectorRegistry

from eq_negotiator.audit.auditor import Auditor
from eq_negotiator.audit.servicer import AuditServicer
from eq_negotiator.client import (
    Account,
    AsyncClient,
    Mandate,
    Money,
    Negotiation,
    NegotiatorError,
    StaffClient,
)
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Signal, Violation
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.understanding_wire import read_setting, write_understanding
from eq_negotiator.negotiation.servicer import open_service
from eq_negotiator.runtime.server import Service, rpc_histogram, serving
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.servicer import StrategyServicer
from eq_negotiator.v1 import audit_service_pb2 as audit
from eq_negotiator.v1 import audit_service_pb2_grpc as audit_rpc
from eq_negotiator.v1 import emotion_service_pb2 as emotion
from eq_negotiator.v1 import emotion_service_pb2_grpc as emotion_rpc
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import generation_service_pb2_grpc as generation_rpc
from eq_negotiator.v1 import strategy_service_pb2 as strategy
from eq_negotiator.v1 import strategy_service_pb2_grpc as strategy_rpc
from tests.hearing import heard, plainly_heard

PEERS = ("emotion", "strategy", "generation", "audit")

# For tests whose outcome no database can affect.
one_database = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
# For what must hold both where the agent finds a plan and where it haggles.
either_way = pytest.mark.parametrize("world", ["plans", "haggles"], indirect=True)


@contextmanager
def refused(code, match=None):
    with pytest.raises(NegotiatorError, match=match) as raised:
        yield
    assert raised.value.code.name == code


def policy_file(folder, text="", profile="us-consumer"):
    path = folder / "policy.toml"
    path.write_text(f'format = 1\nversion = "test"\nprofile = "{profile}"\n{text}')
    return path


def negotiation(**changes):
    fields = {
        "debtor_id": "debtor-1",
        "account_id": "account-1",
        "address": "+1 (555) 010-0100",
        "time_zone": "UTC",
        "identity_confirmed": True,
        "no_validation_period": True,
        "account": Account(
            creditor_name="Harbor Bank",
            debtor_name="Dana Reyes",
            balance=Money(currency_code="USD", amount="15700"),
            description="Personal loan",
            payment_instructions="Pay in the Harbor app.",
        ),
        "mandate": Mandate(target_days=14, max_days=137),
    }
    return Negotiation(**fields | changes)


def certain(signal: Signal):
    return Perception(signals=Signals(certain=frozenset({signal})))


def uncertain(signal: Signal):
    return Perception(signals=Signals(uncertain=frozenset({signal})))


class Gate:
    """Holds the next call until the test lets it go."""

    def __init__(self):
        self.reached, self.opened = asyncio.Event(), asyncio.Event()

    async def wait(self):
        if not self.reached.is_set():
            self.reached.set()
            await self.opened.wait()


class Scripted:
    gate = None

    def hold(self):
        self.gate = Gate()
        return self.gate

    async def pause(self):
        if self.gate:
            await self.gate.wait()


class ScriptedEmotion(Scripted, emotion_rpc.EmotionServiceServicer):
    def __init__(self):
        self.readings = defaultdict(Perception)
        # What each text says, where `plainly_heard` would not know.
        self.heard = {}
        # The setting of each request, in the order of `asked`.
        self.settings = []
        # Texts that it never finishes reading, and those that it reads only in part.
        self.stalls_on, self.skims, self.asked = set(), set(), []

    async def Recognize(self, request, context):
        self.asked.append(request.text)
        self.settings.append(read_setting(request.setting))
        await self.pause()
        if request.text in self.stalls_on:
            await asyncio.Event().wait()
        understanding = self.heard.get(request.text) or plainly_heard(request.text)
        return emotion.RecognizeResponse(
            perception=wire.write_perception(self.readings[request.text]),
            understanding=write_understanding(understanding),
            model_version="scripted",
            partly_read=request.text in self.skims,
        )


class ScriptedGeneration(Scripted, generation_rpc.GenerationServiceServicer):
    """Writes the queued drafts, and then behaves like the template engine."""

    def __init__(self):
        self.drafts, self.facts, self.requests = [], [], []

    async def Generate(self, request, context):
        self.requests.append(request)
        await self.pause()
        reason = generation.FINISH_REASON_NO_MODEL
        if self.drafts:
            reason = generation.FINISH_REASON_COMPLETE
            yield generation.GenerateResponse(text=self.drafts.pop(0))
        end = generation.Completion(finish_reason=reason, facts=self.facts)
        yield generation.GenerateResponse(completion=end)


class TamperedStrategy(StrategyServicer):
    tamper = None

    async def Decide(self, request, context):
        response = await super().Decide(request, context)
        if self.tamper:
            self.tamper(response.decision)
        return response


class BlindModel:
    """Leaves the audit to its rules."""

    version = "blind"
    thresholds = dict.fromkeys(Violation, 0.5)

    def scores(self, texts):
        return [dict.fromkeys(Violation, 0.0) for _ in texts]


@cache
def audit_by_rules(draft):
    return Auditor(BlindModel()).review([draft])[0]


class OnAThread:
    """Makes a blocking client awaitable, since the servers share the test's event loop."""

    def __init__(self, client):
        self._client = client

    def __getattr__(self, name):
        def call(*args, **kwargs):
            result = getattr(self._client, name)(*args, **kwargs)
            return list(result) if isinstance(result, Iterator) else result

        return lambda *args, **kwargs: asyncio.to_thread(call, *args, **kwargs)


class World:
    def __init__(self, database, **settings):
        self.now = datetime(2026, 3, 2, 12, tzinfo=UTC)
        self.database = database
        self.emotion = ScriptedEmotion()
        self.generation = ScriptedGeneration()
        self.strategy = TamperedStrategy(Strategy.paper(SHIPPED))
        self.audit = AuditServicer(self._review, "rules")
        self.settings = Settings(db=str(database), shutdown_seconds=0.01, **settings)
        self.haggles = False
        self._running, self._folders = {}, ExitStack()

    async def _review(self, draft):
        return audit_by_rules(draft)

    async def __aenter__(self):
        for name in (*PEERS, "negotiation"):
            await self.start(name)
        return self

    async def __aexit__(self, *exception):
        await self.stop(*reversed(self._running))
        self._folders.close()

    async def start(self, name, port=0):
        stack = self._running[name] = AsyncExitStack()
        registry = CollectorRegistry()
        if name == "negotiation":
            self.registry = registry
            opening = open_service(self.settings, registry, clock=lambda: self.now)
            service = await stack.enter_async_context(opening)
        else:
            proto, register = {
                "emotion": (emotion, emotion_rpc.add_EmotionServiceServicer_to_server),
                "strategy": (strategy, strategy_rpc.add_StrategyServiceServicer_to_server),
                "generation": (generation, generation_rpc.add_GenerationServiceServicer_to_server),
                "audit": (audit, audit_rpc.add_AuditServiceServicer_to_server),
            }[name]
            service = Service(proto.DESCRIPTOR, register, getattr(self, name))
        address = await stack.enter_async_context(
            serving(name, service, "127.0.0.1", port, self.settings, rpc_histogram(registry))
        )
        if name == "negotiation":
            self.address = address
            self.client = await stack.enter_async_context(AsyncClient(address, timeout=60))
            self.staff = OnAThread(stack.enter_context(StaffClient(address, timeout=60)))
        else:
            self.settings = self.settings.model_copy(update={f"{name}_address": address})

    async def stop(self, *names):
        for name in names:
            await self._running.pop(name).aclose()

    async def restart(self, **settings):
        await self.stop("negotiation")
        self.settings = self.settings.model_copy(update=settings)
        await self.start("negotiation")

    async def haggle(self, profile="us-consumer"):
        """From now on the agent bargains at length, and keeps the profile's other rules."""
        folder = Path(self._folders.enter_context(TemporaryDirectory()))
        await self.restart(policy=policy_file(folder, "[conduct]\nhaggle = true", profile))
        self.haggles = True

    async def open(self, **changes):
        """Starts a negotiation, which `say` then continues. Returns its opening turn."""
        created = await self.client.create_negotiation(negotiation(**changes))
        self.name = created.negotiation.name
        return created.turn

    async def say(self, text, **options):
        return await self.client.send_message(self.name, text, **options)

    def hears(self, text, *labels, **roles):
        """Scripts what the model makes of `text`, in the terms of `heard`. Returns the text."""
        self.emotion.heard[text] = heard(*labels, **roles)
        return text

    async def begin_saying(self, text, held_at, **options):
        """Sends a message and returns once it is stuck at a model, with a way to finish it."""
        gate = held_at.hold()
        task = asyncio.create_task(self.say(text, **options))
        await gate.reached.wait()
        return task, gate.opened.set

    async def current(self):
        return await self.client.get_negotiation(self.name)

    async def wait_for(self, status):
        for _ in range(600):
            if (await self.current()).status == status:
                return
            await asyncio.sleep(0.05)
        raise AssertionError(f"the status never became {status}")

    async def events(self, after=0):
        return [event async for event in self.client.watch_events(after, follow=False)]

    async def turns(self):
        return [turn async for turn in self.client.list_turns(self.name)]
