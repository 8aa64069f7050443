"""The openai engine: streams from an OpenAI-compatible server, such as vLLM or llama.cpp."""

import asyncio
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import BaseModel, Field, model_validator

from eq_negotiator.domain.errors import InputError, OverloadedError, UnavailableError
from eq_negotiator.generation.endpoint import Endpoint, open_endpoint
from eq_negotiator.generation.engine import (
    ChatCompletion,
    ChatRequest,
    Completion,
    Engine,
    FinishReason,
    Model,
    Request,
    warm_up_request,
)
from eq_negotiator.generation.prompt import build_prompt, parse_reply, read_written
from eq_negotiator.generation.usage import Tally, Usage
from eq_negotiator.runtime.settings import Settings

# A server that ignores max_tokens is cut off at this many characters for each token asked for.
_MAX_CHARS_A_TOKEN = 32
# The longest that a finished sentence waits for the server's count of its tokens.
_USAGE_SECONDS = 0.5

# The server's tokenizer is unknown, so anything in the usual shapes of a control token is blanked.
_ANGLED = r"<[^<>\s]{1,40}>"  # <|im_end|>, </s>, <start_of_turn>
_BRACKETED = r"\[/?[A-Z_]{4,30}\]"  # [INST], [/SYSTEM_PROMPT]
_CONTROL_TOKEN = re.compile(f"{_ANGLED}|{_BRACKETED}")
_THINKING_STARTS, _THINKING_ENDS = "<think>", "</think>"


class _Delta(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    delta: _Delta = _Delta()
    finish_reason: str | None = None


class _Event(BaseModel):
    choices: list[_Choice] | None = None
    usage: Usage = None

    @model_validator(mode="after")
    def _is_part_of_a_reply(self) -> Self:
        if self.choices is None and self.usage is None:
            raise ValueError("it has neither choices nor usage")
        return self


@dataclass
class _Meter:
    tokens: Tally = field(default_factory=Tally)
    chunk_times: list[float] = field(default_factory=list)

    def read(self, event: _Event) -> _Choice:
        choice = event.choices[0] if event.choices else _Choice()
        self.tokens.add(event.usage, has_text=bool(choice.delta.content))
        if choice.delta.content:
            self.chunk_times.append(time.perf_counter())
        return choice

    async def await_usage(self, events: AsyncIterator[_Event]) -> None:
        """Most servers report only in their last chunk, which tends to follow the sentence."""
        with suppress(TimeoutError, UnavailableError):
            async with asyncio.timeout(_USAGE_SECONDS):
                while not self.tokens.is_reported and (event := await anext(events, None)):
                    self.read(event)


class _WholeChoice(BaseModel):
    message: _Delta
    finish_reason: str | None = None


class _Answer(BaseModel):
    choices: list[_WholeChoice] = Field(min_length=1)


class RemoteEngine(Engine):
    def __init__(self, endpoint: Endpoint, model: Model, settings: Settings) -> None:
        self.model = model
        self._endpoint = endpoint
        self._slots = asyncio.Semaphore(settings.batch_size)
        self._room = settings.batch_size + settings.queue_size
        self._admitted = self._running = 0

    @property
    def waiting(self) -> int:
        return self._admitted - self._running

    @property
    def running(self) -> int:
        return self._running

    async def generate(self, request: Request) -> AsyncGenerator[str | Completion]:
        arrived_at = time.perf_counter()
        raw, lead, finish, meter = "", parse_reply(""), None, _Meter()
        stream = self._endpoint.stream_chat(self._body(request), _Event)
        async with self._slot(), aclosing(stream) as events:
            admitted_at = time.perf_counter()
            async for event in events:
                choice = meter.read(event)
                finish = choice.finish_reason or finish
                if choice.delta.content:
                    raw += choice.delta.content
                    sent, lead = len(lead.text), read_written(request.brief, _after_thinking(raw))
                    if piece := lead.text[sent:]:
                        yield piece
                if lead.complete or len(raw) > request.max_tokens * _MAX_CHARS_A_TOKEN:
                    finish = "stop" if lead.complete else "length"
                    break
            if lead.complete:
                await meter.await_usage(events)
        if finish not in ("stop", "length"):
            raise UnavailableError("the model server broke off its reply")
        times = meter.chunk_times or [admitted_at]
        yield Completion(
            FinishReason.COMPLETE if finish == "stop" else FinishReason.LENGTH,
            lead.facts,
            prompt_tokens=meter.tokens.prompt,
            cached_tokens=meter.tokens.cached,
            generated_tokens=meter.tokens.generated,
            queue_seconds=admitted_at - arrived_at,
            prefill_seconds=times[0] - admitted_at,
            decode_seconds=times[-1] - times[0],
        )

    async def complete_chat(self, request: ChatRequest) -> AsyncGenerator[str | ChatCompletion]:
        """Sends only what OpenAI's own API takes, and the messages exactly as they are."""
        body = {
            "model": self.model.name,
            "messages": [{"role": m.role.value, "content": m.text} for m in request.messages],
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "seed": request.seed,
            "stop": list(request.stop_sequences) or None,
        }
        given = {name: value for name, value in body.items() if value is not None}
        async with self._slot():
            choice = (await self._endpoint.chat(given, _Answer, request.episode)).choices[0]
        yield choice.message.content or ""
        is_cut = choice.finish_reason == "length"
        yield ChatCompletion(FinishReason.LENGTH if is_cut else FinishReason.COMPLETE)

    async def reward(self, episode: str, reward: float) -> None:
        await self._endpoint.reward(episode, reward)

    @asynccontextmanager
    async def _slot(self) -> AsyncIterator[None]:
        if self._admitted >= self._room:
            raise OverloadedError("the queue is full; retry with backoff")
        self._admitted += 1
        try:
            async with self._slots:
                self._running += 1
                try:
                    yield
                finally:
                    self._running -= 1
        finally:
            self._admitted -= 1

    def _body(self, request: Request) -> dict[str, Any]:
        messages = build_prompt(request.brief, tuned=bool(self.model.adapter))
        return {
            "model": self.model.name,
            "messages": [
                {"role": message.role.value, "content": _CONTROL_TOKEN.sub(" ", message.text)}
                for message in messages
            ],
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "seed": request.seed,
            "stream": True,
            "stream_options": {"include_usage": True},
            "chat_template_kwargs": {"enable_thinking": False},
        }


def _after_thinking(raw: str) -> str:
    start = raw.lstrip()[: len(_THINKING_STARTS)]
    return raw.partition(_THINKING_ENDS)[2].lstrip() if _THINKING_STARTS.startswith(start) else raw


@asynccontextmanager
async def open_remote(
    settings: Settings, *, words_replies: bool = True
) -> AsyncIterator[RemoteEngine]:
    """If it `words_replies`, yields only once the server has worded one."""
    async with open_endpoint(settings) as endpoint:
        if not settings.model:
            raise InputError("the openai engine needs --model: the name the server knows it by")
        adapter = "" if settings.adapter == "none" else settings.adapter or ""
        engine = RemoteEngine(endpoint, Model("openai", settings.model, adapter=adapter), settings)
        try:
            if words_replies:
                with suppress(OverloadedError):  # A busy server is a working one.
                    async for _ in engine.generate(warm_up_request()):
                        pass
        except UnavailableError as error:
            raise InputError(f"{endpoint.address}: {error}") from None
        yield engine
