"""GenerationService."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager, nullcontext
from dataclasses import asdict
from functools import partial

from prometheus_client import CollectorRegistry

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InputError, InvalidFieldError, WrongStateError
from eq_negotiator.domain.labels import Move, Tone
from eq_negotiator.generation.brief import MARK, Brief, ChatMessage, Guide, Role
from eq_negotiator.generation.engine import (
    ChatCompletion,
    ChatRequest,
    Completion,
    Engine,
    FinishReason,
    Request,
)
from eq_negotiator.generation.metrics import Metrics
from eq_negotiator.generation.policies import check_negotiates_debts
from eq_negotiator.runtime.fitness import Condition, Fitness
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.runtime.server import Service
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.v1 import generation_service_pb2 as pb
from eq_negotiator.v1 import generation_service_pb2_grpc as rpc

_MAX_TOKENS = 256
_MESSAGE_TOKENS = 96
_MAX_TEMPERATURE = 2
_MAX_CHOICES = 32
_MAX_STOP_SEQUENCES = 4
_MAX_PHRASE_CHARS = 200
# A GPU sets aside memory for every slot, and the strategy's calls are short.
_STRATEGY_BATCH_SIZE = 4


class GenerationServicer(rpc.GenerationServiceServicer):
    def __init__(
        self,
        engine: Engine,
        strategy: Engine | None,
        metrics: Metrics,
        *,
        writes_messages: bool = False,
    ) -> None:
        if writes_messages and engine.model.adapter:
            raise InputError(
                "EQN_WRITING=message needs a model of 3B or more with no adapter, since an adapter"
                " writes only leads; set EQN_MODEL, and EQN_ADAPTER=none"
            )
        self._writes_messages = writes_messages
        self._engine = engine
        self._strategy = strategy
        self._metrics = metrics
        self._model = _write_model(engine)

    async def Generate(
        self, request: pb.GenerateRequest, context: Context
    ) -> AsyncIterator[pb.GenerateResponse]:
        asked = _read_request(request, writes_messages=self._writes_messages)
        async with aclosing(self._engine.generate(asked)) as events:
            async for event in events:
                if isinstance(event, str):
                    yield pb.GenerateResponse(text=event)
                else:
                    self._metrics.observe(event)
                    yield pb.GenerateResponse(completion=self._write_completion(event, asked.brief))

    async def CompleteChat(
        self, request: pb.CompleteChatRequest, context: Context
    ) -> AsyncIterator[pb.CompleteChatResponse]:
        chat = _read_chat_request(request)
        if (name := self._model.engine) != "local":
            raise WrongStateError(f"the {name} engine knows no tokens; use the local engine")
        async with aclosing(self._engine.complete_chat(chat)) as events:
            async for event in events:
                if isinstance(event, str):
                    yield pb.CompleteChatResponse(text=event)
                else:
                    yield pb.CompleteChatResponse(completion=self._write_chat_completion(event))

    async def ScoreChoices(
        self, request: pb.ScoreChoicesRequest, context: Context
    ) -> pb.ScoreChoicesResponse:
        messages = _read_messages(request.messages)
        choices = _read_phrases(request.choices, "choices", 1, _MAX_CHOICES)
        engine = self._scorer(request.scorer)
        scores = await engine.score(messages, choices)
        return pb.ScoreChoicesResponse(log_probabilities=scores, model=_write_model(engine))

    async def GetModel(self, request: pb.GetModelRequest, context: Context) -> pb.GetModelResponse:
        strategy = _write_model(self._strategy) if self._strategy else None
        return pb.GetModelResponse(model=self._model, strategy_model=strategy)

    def _scorer(self, scorer: int) -> Engine:
        if scorer in (pb.SCORER_UNSPECIFIED, pb.SCORER_CHAT):
            return self._engine
        if scorer != pb.SCORER_STRATEGY:
            raise InvalidFieldError("scorer", "must be set to a known value")
        if not self._strategy:
            raise WrongStateError("set EQN_STRATEGY_ADAPTER on the generation service")
        return self._strategy

    def _write_chat_completion(self, completion: ChatCompletion) -> pb.ChatCompletion:
        return pb.ChatCompletion(
            finish_reason=wire.number(completion.finish_reason),
            model=self._model,
            prompt_token_ids=completion.prompt_token_ids,
            tokens=(pb.Token(**asdict(token)) for token in completion.tokens),
        )

    def _write_completion(self, completion: Completion, brief: Brief) -> pb.Completion:
        return pb.Completion(
            finish_reason=wire.number(completion.finish_reason),
            model=self._model,
            prompt_tokens=completion.prompt_tokens,
            cached_tokens=completion.cached_tokens,
            generated_tokens=completion.generated_tokens,
            queue_duration=wire.write_duration(completion.queue_seconds),
            prefill_duration=wire.write_duration(completion.prefill_seconds),
            decode_duration=wire.write_duration(completion.decode_seconds),
            facts=map(wire.number, completion.facts),
            whole_message=bool(brief.guide)
            and completion.finish_reason is not FinishReason.NO_MODEL,
        )


def _write_model(engine: Engine) -> pb.Model:
    return pb.Model(**asdict(engine.model))


def _read_request(request: pb.GenerateRequest, *, writes_messages: bool) -> Request:
    if not 0 <= request.max_tokens <= _MAX_TOKENS:
        raise InvalidFieldError("max_tokens", f"must be from 0 to {_MAX_TOKENS}")
    temperature = _read_temperature(request.temperature)
    guide = _read_guide(request.brief)
    brief = Brief(
        account=wire.read_account(request.brief.account, "brief.account"),
        dialogue=wire.read_dialogue(request.brief.dialogue, "brief.dialogue"),
        move=wire.read_label(Move, request.brief.move, "brief.move"),
        tone=wire.read_label(Tone, request.brief.tone, "brief.tone"),
        guide=guide if writes_messages else None,
    )
    max_tokens = request.max_tokens or (_MESSAGE_TOKENS if brief.guide else Request.max_tokens)
    return Request(brief, max_tokens, temperature, request.seed)


def _read_guide(brief: pb.Brief) -> Guide | None:
    if brief.slots and not brief.guide:
        raise InvalidFieldError("brief.guide", "is required with slots")
    slots: dict[str, str] = {}
    for index, slot in enumerate(brief.slots):
        field = f"brief.slots[{index}]"
        if not MARK.fullmatch(slot.mark) or slot.mark in slots:
            raise InvalidFieldError(f"{field}.mark", 'must be a letter of its own, as in "[A]"')
        if not slot.text:
            raise InvalidFieldError(f"{field}.text", "is required")
        slots[slot.mark] = wire.read_text(slot.text, f"{field}.text")
    text = wire.read_text(brief.guide, "brief.guide")
    return Guide(text, tuple(slots.items())) if text else None


def _read_chat_request(request: pb.CompleteChatRequest) -> ChatRequest:
    if request.max_tokens < 0:
        raise InvalidFieldError("max_tokens", "must not be negative")
    return ChatRequest(
        _read_messages(request.messages),
        request.max_tokens or None,
        _read_temperature(request.temperature),
        request.seed,
        _read_phrases(request.stop_sequences, "stop_sequences", 0, _MAX_STOP_SEQUENCES),
    )


def _read_temperature(temperature: float) -> float:
    if not 0 <= temperature <= _MAX_TEMPERATURE:
        raise InvalidFieldError("temperature", f"must be from 0 to {_MAX_TEMPERATURE}")
    return temperature


def _read_messages(messages: Sequence[pb.ChatMessage]) -> list[ChatMessage]:
    if not 1 <= len(messages) <= wire.MAX_DIALOGUE_MESSAGES:
        raise InvalidFieldError("messages", f"must number 1 to {wire.MAX_DIALOGUE_MESSAGES}")
    return [
        ChatMessage(
            wire.read_label(Role, message.role, f"messages[{index}].role"),
            wire.read_text(message.text, f"messages[{index}].text"),
        )
        for index, message in enumerate(messages)
    ]


def _read_phrases(phrases: Sequence[str], field: str, fewest: int, most: int) -> list[str]:
    if not fewest <= len(phrases) <= most:
        raise InvalidFieldError(field, f"must number {fewest} to {most}")
    for index, phrase in enumerate(phrases):
        if not wire.read_text(phrase, f"{field}[{index}]", _MAX_PHRASE_CHARS):
            raise InvalidFieldError(f"{field}[{index}]", "is required")
    return list(phrases)


def _open_engine(
    settings: Settings, on_end: Callable[[], None]
) -> AbstractAsyncContextManager[Engine]:
    """Imports late, so that only the local engine pays for torch."""
    if settings.engine == "local":
        from eq_negotiator.generation.local_engine import open_local
        from eq_negotiator.generation.runners.loading import Options

        options = Options(settings.model, settings.adapter, settings.device, settings.quantization)
        return open_local(options, settings.batch_size, settings.queue_size, on_end=on_end)
    if settings.engine == "openai":
        from eq_negotiator.generation.remote_engine import open_remote

        return open_remote(settings)
    return nullcontext(Engine())


def _open_strategy(
    settings: Settings, on_end: Callable[[], None]
) -> AbstractAsyncContextManager[Engine | None]:
    if not settings.strategy_adapter:
        return nullcontext()
    check_negotiates_debts(settings.strategy_adapter)
    from eq_negotiator.generation.local_engine import open_local
    from eq_negotiator.generation.runners.loading import as_trained

    options = as_trained(settings.strategy_adapter, device=settings.device)
    batch_size = min(settings.batch_size, _STRATEGY_BATCH_SIZE)
    return open_local(options, batch_size, settings.queue_size, words_replies=False, on_end=on_end)


@asynccontextmanager
async def open_service(settings: Settings, registry: CollectorRegistry) -> AsyncIterator[Service]:
    fitness = Fitness()
    on_end = partial(fitness.report, Condition.BROKEN)
    # The strategy goes first, so that a bad adapter is named before the chat model loads.
    async with (
        _open_strategy(settings, on_end) as strategy,
        _open_engine(settings, on_end) as engine,
    ):
        servicer = GenerationServicer(
            engine,
            strategy,
            Metrics(registry, engine),
            writes_messages=settings.writing == "message",
        )
        yield Service(
            pb.DESCRIPTOR, rpc.add_GenerationServiceServicer_to_server, servicer, fitness=fitness
        )
