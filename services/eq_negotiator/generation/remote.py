"""The openai engine: streams from an OpenAI-compatible server, such as vLLM or llama.cpp."""

import asyncio
import re
import ssl
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from http import HTTPStatus
from typing import Any

import httpx2
from pydantic import BaseModel, ValidationError

from eq_negotiator.domain.errors import InputError, OverloadedError, UnavailableError
from eq_negotiator.generation.engine import (
    Completion,
    Engine,
    FinishReason,
    Model,
    Request,
    warm_up_request,
)
from eq_negotiator.generation.prompt import build_prompt, parse_reply
from eq_negotiator.runtime.settings import Settings

_CONNECT_SECONDS = 5
# A server that ignores max_tokens is cut off at this many characters for each token asked for.
_MAX_CHARS_A_TOKEN = 32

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


class _Usage(BaseModel):
    prompt_tokens: int = 0


class _Event(BaseModel):
    choices: list[_Choice]
    usage: _Usage | None = None


class RemoteEngine(Engine):
    def __init__(self, client: httpx2.AsyncClient, model: Model, settings: Settings) -> None:
        self.model = model
        self._client = client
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
        raw, lead, finish, prompt_tokens = "", parse_reply(""), None, 0
        token_times: list[float] = []
        async with self._slot(), aclosing(self._events(request)) as events:
            admitted_at = time.perf_counter()
            async for event in events:
                prompt_tokens = event.usage.prompt_tokens if event.usage else prompt_tokens
                choice = event.choices[0] if event.choices else _Choice()
                finish = choice.finish_reason or finish
                if choice.delta.content:
                    token_times.append(time.perf_counter())
                    raw += choice.delta.content
                    sent, lead = len(lead.text), parse_reply(_after_thinking(raw))
                    if piece := lead.text[sent:]:
                        yield piece
                if lead.complete or len(raw) > request.max_tokens * _MAX_CHARS_A_TOKEN:
                    finish = "stop" if lead.complete else "length"
                    break
        if finish not in ("stop", "length"):
            raise UnavailableError("the model server broke off its reply")
        first, last = (token_times[0], token_times[-1]) if token_times else (admitted_at,) * 2
        yield Completion(
            FinishReason.COMPLETE if finish == "stop" else FinishReason.LENGTH,
            lead.facts,
            prompt_tokens=prompt_tokens,
            generated_tokens=len(token_times),
            queue_seconds=admitted_at - arrived_at,
            prefill_seconds=first - admitted_at,
            decode_seconds=last - first,
        )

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

    async def _events(self, request: Request) -> AsyncGenerator[_Event]:
        """Errors never quote the server, whose messages may quote the prompt."""
        try:
            body = self._body(request)
            async with self._client.stream("POST", "chat/completions", json=body) as response:
                if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                    raise OverloadedError("the model server is busy; retry with backoff")
                if response.status_code != HTTPStatus.OK:
                    raise UnavailableError(f"the model server answered {response.status_code}")
                async for event in httpx2.EventSource(response):
                    if event.data == "[DONE]":
                        return
                    if event.data:
                        yield _Event.model_validate_json(event.data)
        except httpx2.TimeoutException:
            raise UnavailableError("the model server timed out") from None
        except httpx2.ConnectError:
            raise UnavailableError("the model server cannot be reached") from None
        except (httpx2.SSEError, ValidationError):
            raise UnavailableError("the model server sent something other than a reply") from None
        except httpx2.HTTPError:
            raise UnavailableError("the model server broke off its reply") from None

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


def _base_url(settings: Settings) -> httpx2.URL:
    with suppress(httpx2.InvalidURL):
        url = httpx2.URL(settings.openai_url or "")
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url.copy_with(path="/v1") if url.path == "/" else url
    raise InputError("the openai engine needs EQN_OPENAI_URL, such as http://127.0.0.1:8000/v1")


@asynccontextmanager
async def open_remote(settings: Settings) -> AsyncIterator[RemoteEngine]:
    """Yields once the server has answered."""
    url, key = _base_url(settings), settings.openai_api_key
    if not settings.model:
        raise InputError("the openai engine needs --model: the name that the server knows it by")
    adapter = "" if settings.adapter == "none" else settings.adapter or ""
    async with httpx2.AsyncClient(
        base_url=url,
        headers={"Authorization": f"Bearer {key.get_secret_value().strip()}"} if key else None,
        timeout=httpx2.Timeout(settings.generation_timeout, connect=_CONNECT_SECONDS),
        limits=httpx2.Limits(max_connections=None),
        # Debtor text must not follow an `http_proxy` variable out of the building.
        trust_env=False,
        # That also ignores SSL_CERT_FILE, which names a site's own authority.
        verify=ssl.create_default_context(),
    ) as client:
        engine = RemoteEngine(client, Model("openai", settings.model, adapter=adapter), settings)
        try:
            with suppress(OverloadedError):  # A busy server is a working one.
                async for _ in engine.generate(warm_up_request()):
                    pass
        except UnavailableError as error:
            raise InputError(f"{url.netloc.decode()}: {error}") from None
        yield engine
