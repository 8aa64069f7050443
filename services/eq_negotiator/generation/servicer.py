"""GenerationService."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager, nullcontext
from dataclasses import asdict

from prometheus_client import CollectorRegistry

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Move, Tone
from eq_negotiator.generation.brief import Brief, ChatMessage, Role
from eq_negotiator.generation.engine import Completion, Engine, Request
from eq_negotiator.generation.metrics import Metrics
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.runtime.serving import Service
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.v1 import generation_service_pb2 as pb
from eq_negotiator.v1 import generation_service_pb2_grpc as rpc

_MAX_TOKENS = 256
_MAX_TEMPERATURE = 2
_MAX_CHOICES = 32
_MAX_CHOICE_CHARS = 200


class GenerationServicer(rpc.GenerationServiceServicer):
    def __init__(self, engine: Engine, metrics: Metrics) -> None:
        self._engine = engine
        self._metrics = metrics
        self._model = pb.Model(**asdict(engine.model))

    async def Generate(
        self, request: pb.GenerateRequest, context: Context
    ) -> AsyncIterator[pb.GenerateResponse]:
        async with aclosing(self._engine.generate(_read_request(request))) as events:
            async for event in events:
                if isinstance(event, str):
                    yield pb.GenerateResponse(text=event)
                else:
                    self._metrics.observe(event)
                    yield pb.GenerateResponse(completion=self._write_completion(event))

    async def ScoreChoices(
        self, request: pb.ScoreChoicesRequest, context: Context
    ) -> pb.ScoreChoicesResponse:
        scores = await self._engine.score(_read_messages(request), _read_choices(request))
        return pb.ScoreChoicesResponse(log_probabilities=scores, model=self._model)

    async def GetModel(self, request: pb.GetModelRequest, context: Context) -> pb.GetModelResponse:
        return pb.GetModelResponse(model=self._model)

    def _write_completion(self, completion: Completion) -> pb.Completion:
        return pb.Completion(
            finish_reason=wire.number(completion.finish_reason),
            model=self._model,
            prompt_tokens=completion.prompt_tokens,
            cached_tokens=completion.cached_tokens,
            generated_tokens=completion.generated_tokens,
            queue_time=wire.write_duration(completion.queue_seconds),
            prefill_time=wire.write_duration(completion.prefill_seconds),
            decode_time=wire.write_duration(completion.decode_seconds),
            facts=map(wire.number, completion.facts),
        )


def _read_request(request: pb.GenerateRequest) -> Request:
    if not 0 <= request.max_tokens <= _MAX_TOKENS:
        raise InvalidFieldError("max_tokens", f"must be from 0 to {_MAX_TOKENS}")
    if not 0 <= request.temperature <= _MAX_TEMPERATURE:
        raise InvalidFieldError("temperature", f"must be from 0 to {_MAX_TEMPERATURE}")
    brief = Brief(
        account=wire.read_account(request.brief.account, "brief.account"),
        dialogue=wire.read_dialogue(request.brief.dialogue, "brief.dialogue"),
        move=wire.read_label(Move, request.brief.move, "brief.move"),
        tone=wire.read_label(Tone, request.brief.tone, "brief.tone"),
    )
    max_tokens = request.max_tokens or Request.max_tokens
    return Request(brief, max_tokens, request.temperature, request.seed)


def _read_messages(request: pb.ScoreChoicesRequest) -> list[ChatMessage]:
    if not 1 <= len(request.messages) <= wire.MAX_DIALOGUE_MESSAGES:
        raise InvalidFieldError("messages", f"must number 1 to {wire.MAX_DIALOGUE_MESSAGES}")
    return [
        ChatMessage(
            wire.read_label(Role, message.role, f"messages[{index}].role"),
            wire.read_text(message.text, f"messages[{index}].text"),
        )
        for index, message in enumerate(request.messages)
    ]


def _read_choices(request: pb.ScoreChoicesRequest) -> list[str]:
    if not 1 <= len(request.choices) <= _MAX_CHOICES:
        raise InvalidFieldError("choices", f"must number 1 to {_MAX_CHOICES}")
    for index, choice in enumerate(request.choices):
        if not wire.read_text(choice, f"choices[{index}]", _MAX_CHOICE_CHARS):
            raise InvalidFieldError(f"choices[{index}]", "is required")
    return list(request.choices)


def _open_engine(settings: Settings) -> AbstractAsyncContextManager[Engine]:
    """Imports late, so that only the local engine pays for torch."""
    if settings.engine == "local":
        from eq_negotiator.generation.local import open_local
        from eq_negotiator.generation.runners.loading import Options

        options = Options(settings.model, settings.adapter, settings.device, settings.quantization)
        return open_local(options, settings.batch_size, settings.queue_size)
    if settings.engine == "openai":
        from eq_negotiator.generation.remote import open_remote

        return open_remote(settings)
    return nullcontext(Engine())


@asynccontextmanager
async def open_service(settings: Settings, registry: CollectorRegistry) -> AsyncIterator[Service]:
    async with _open_engine(settings) as engine:
        servicer = GenerationServicer(engine, Metrics(registry, engine))
        yield Service(pb.DESCRIPTOR, rpc.add_GenerationServiceServicer_to_server, servicer)
