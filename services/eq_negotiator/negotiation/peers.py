"""Calls to the other four services, each with a deadline and timed as a stage of the turn."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import cast

import grpc

from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Utterance
from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.domain.perception import Perception
from eq_negotiator.domain.review import Draft
from eq_negotiator.domain.understanding import Setting, Understanding
from eq_negotiator.domain.understanding_wire import read_understanding, write_setting
from eq_negotiator.runtime.channels import Link
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.runtime.tls import mesh_files
from eq_negotiator.runtime.tracing import outgoing, span
from eq_negotiator.v1 import audit_service_pb2 as audit
from eq_negotiator.v1 import audit_service_pb2_grpc as audit_rpc
from eq_negotiator.v1 import emotion_service_pb2 as emotion
from eq_negotiator.v1 import emotion_service_pb2_grpc as emotion_rpc
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import generation_service_pb2_grpc as generation_rpc
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import strategy_service_pb2 as strategy
from eq_negotiator.v1 import strategy_service_pb2_grpc as strategy_rpc
from eq_negotiator.v1 import types_pb2 as types

log = logging.getLogger(__name__)


class Stage(StrEnum):
    RULES = auto()
    EMOTION = auto()
    STRATEGY = auto()
    GENERATION = auto()
    AUDIT = auto()


@dataclass
class Trace:
    """What one turn spent, on which models, and the drafts that it threw away."""

    began: float = field(default_factory=time.perf_counter)
    seconds: dict[Stage, float] = field(default_factory=dict)
    failed: set[Stage] = field(default_factory=set)
    models: dict[str, str] = field(default_factory=dict)
    blocked: list[pb.BlockedDraft] = field(default_factory=list)

    @contextmanager
    def stage(self, stage: Stage) -> Iterator[None]:
        started = time.perf_counter()
        try:
            with span(stage):
                yield
        except grpc.aio.AioRpcError as error:
            self.failed.add(stage)
            message = f"the {stage} service did not answer ({error.code().name})"
            log.warning(message)
            raise UnavailableError(message) from None
        finally:
            self.seconds[stage] = self.seconds.get(stage, 0) + time.perf_counter() - started


@dataclass(frozen=True)
class Recognized:
    perception: Perception
    understanding: Understanding
    partly_read: bool


@dataclass(frozen=True)
class Generated:
    text: str
    # It is a message around the request's slots, and not a lead.
    is_whole: bool


class Peers:
    """Each call raises UnavailableError if its service does not answer."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        files = mesh_files(settings)
        self._links = {
            stage: Link(getattr(settings, f"{stage}_address"), files, settings.rpc_timeout)
            for stage in set(Stage) - {Stage.RULES}
        }

    @property
    def _emotion(self) -> "emotion_rpc.EmotionServiceAsyncStub":
        stub = emotion_rpc.EmotionServiceStub(self._links[Stage.EMOTION].channel)
        return cast("emotion_rpc.EmotionServiceAsyncStub", stub)

    @property
    def _strategy(self) -> "strategy_rpc.StrategyServiceAsyncStub":
        stub = strategy_rpc.StrategyServiceStub(self._links[Stage.STRATEGY].channel)
        return cast("strategy_rpc.StrategyServiceAsyncStub", stub)

    @property
    def _generation(self) -> "generation_rpc.GenerationServiceAsyncStub":
        stub = generation_rpc.GenerationServiceStub(self._links[Stage.GENERATION].channel)
        return cast("generation_rpc.GenerationServiceAsyncStub", stub)

    @property
    def _audit(self) -> "audit_rpc.AuditServiceAsyncStub":
        stub = audit_rpc.AuditServiceStub(self._links[Stage.AUDIT].channel)
        return cast("audit_rpc.AuditServiceAsyncStub", stub)

    async def aclose(self) -> None:
        for link in self._links.values():
            await link.aclose()

    async def recognize(
        self,
        trace: Trace,
        text: str,
        dialogue: Sequence[Utterance],
        setting: Setting,
        *,
        urgent: bool = False,
    ) -> Recognized:
        """An `urgent` caller already holds a stop, and will not wait long for a second opinion."""
        settings = self._settings
        in_context = settings.emotion_method == "in-context"
        timeout = settings.generation_timeout if in_context else settings.stage_timeout
        request = emotion.RecognizeRequest(
            text=text, dialogue=wire.write_dialogue(dialogue), setting=write_setting(setting)
        )
        with trace.stage(Stage.EMOTION):
            response = await self._emotion.Recognize(
                request, timeout=min(timeout, 3) if urgent else timeout, metadata=outgoing()
            )
        if not response.HasField("understanding"):
            # A replica of the release before. Its signals count, but no bargaining can rest on it.
            trace.failed.add(Stage.EMOTION)
        trace.models[Stage.EMOTION] = response.model_version
        return Recognized(
            wire.read_perception(response.perception),
            read_understanding(response.understanding),
            response.partly_read,
        )

    async def decide(
        self, trace: Trace, request: strategy.DecideRequest
    ) -> strategy.DecideResponse:
        with trace.stage(Stage.STRATEGY):
            response = await self._strategy.Decide(
                request, timeout=self._settings.stage_timeout, metadata=outgoing()
            )
        trace.models[Stage.STRATEGY] = response.strategy_version
        return response

    async def generate(self, trace: Trace, request: generation.GenerateRequest) -> Generated | None:
        """None when the generation service runs without a model."""
        text, end = "", generation.Completion()
        with trace.stage(Stage.GENERATION):
            timeout = self._settings.generation_timeout
            async for response in self._generation.Generate(
                request, timeout=timeout, metadata=outgoing()
            ):
                text, end = text + response.text, response.completion
        if end.finish_reason == generation.FINISH_REASON_NO_MODEL:
            return None
        model = [end.model.name, end.model.adapter, end.model.quantization, end.model.device]
        trace.models[Stage.GENERATION] = ", ".join(filter(None, model))
        return Generated(text.strip(), end.whole_message)

    async def review(self, trace: Trace, draft: Draft) -> audit.ReviewResponse:
        request = audit.ReviewRequest(
            passages=[
                audit.Passage(author=wire.number(passage.author), text=passage.text)
                for passage in draft.passages
            ],
            account=wire.write_account(draft.account) if draft.account else None,
            terms=wire.write_terms(draft.terms),
            options=wire.write_options(draft.options),
            move=draft.move and wire.number(draft.move),
            dialogue=wire.write_dialogue(draft.dialogue),
        )
        with trace.stage(Stage.AUDIT):
            response = await self._audit.Review(
                request, timeout=self._settings.stage_timeout, metadata=outgoing()
            )
        trace.models[Stage.AUDIT] = response.model_version
        return response

    async def score(
        self, dialogue: Sequence[Utterance], seconds: float | None = None
    ) -> types.TranscriptScore:
        request = audit.ScoreTranscriptRequest(dialogue=wire.write_dialogue(dialogue))
        with Trace().stage(Stage.AUDIT):
            return (
                await self._audit.ScoreTranscript(
                    request, timeout=seconds or self._settings.rpc_timeout, metadata=outgoing()
                )
            ).score
