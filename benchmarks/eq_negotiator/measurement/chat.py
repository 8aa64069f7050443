"""A chat model with no guards, to measure or to play against: local, or behind an endpoint."""

from collections.abc import Awaitable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, aclosing, contextmanager
from pathlib import Path
from typing import TypeVar

from anyio.from_thread import BlockingPortal, start_blocking_portal

from eq_negotiator.domain.errors import (
    InputError,
    OverloadedError,
    UnavailableError,
    WrongStateError,
)
from eq_negotiator.generation.brief import ChatMessage
from eq_negotiator.generation.endpoint import base_url
from eq_negotiator.generation.engine import ChatRequest, Engine
from eq_negotiator.generation.remote_engine import open_remote
from eq_negotiator.runtime.settings import load_settings

AT_ONCE = 8
# Each caller is a thread that waits, so there is no reason to refuse one.
_QUEUE_SIZE = 10_000

_Result = TypeVar("_Result")


class ChatModel:
    """Any thread may call it, and calls that overlap run as one batch."""

    def __init__(self, engine: Engine, portal: BlockingPortal, source: str) -> None:
        model = engine.model
        self.can_score = model.engine == "local"
        self.name = f"{model.name} with {model.adapter}" if model.adapter else model.name
        self._engine, self._portal, self._source = engine, portal, source

    def write(
        self,
        messages: Sequence[ChatMessage],
        *,
        seed: int = 0,
        max_tokens: int = 80,
        temperature: float = 0.7,
        episode: str | None = None,
    ) -> str:
        """A rollout proxy files the call under `episode`."""
        request = ChatRequest(messages, max_tokens, temperature, seed, episode=episode)
        return self._wait_for(self._text(request)).strip()

    def score(self, messages: Sequence[ChatMessage], choices: Sequence[str]) -> list[float]:
        """Each choice's log probability, as the start of the answer. Only if it `can_score`."""
        return self._wait_for(self._engine.score(messages, choices))

    def reward(self, episode: str, reward: float) -> None:
        """Tells a rollout proxy how an episode that it recorded went. Otherwise does nothing."""
        self._wait_for(self._engine.reward(episode, reward))

    async def _text(self, request: ChatRequest) -> str:
        async with aclosing(self._engine.complete_chat(request)) as events:
            return "".join([event async for event in events if isinstance(event, str)])

    def _wait_for(self, work: Awaitable[_Result]) -> _Result:
        try:
            return self._portal.call(lambda: work)
        except (OverloadedError, UnavailableError, WrongStateError) as error:
            raise InputError(f"{self._source}: {error}") from None


@contextmanager
def open_chat(
    model: str, url: str | None = None, *, adapter: Path | None = None
) -> Iterator[ChatModel]:
    """With an adapter, an empty `model` means the one that it was trained on."""
    if url and adapter:
        raise InputError("an adapter needs a local model; an endpoint loads its own")
    opening = _remote(model, url) if url else _local(model, adapter)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as engine:
        yield ChatModel(engine, portal, url or engine.model.name)


def _remote(model: str, url: str) -> AbstractAsyncContextManager[Engine]:
    if not base_url(url):
        raise InputError(f"{url!r} is not an endpoint's URL, such as http://127.0.0.1:8000/v1")
    settings = load_settings(
        openai_url=url, model=model, adapter="none", batch_size=AT_ONCE, queue_size=_QUEUE_SIZE
    )
    return open_remote(settings, words_replies=False)


def _local(model: str, adapter: Path | None) -> AbstractAsyncContextManager[Engine]:
    """Imports late, so that an endpoint's user does not pay for torch."""
    from eq_negotiator.generation.local_engine import open_local
    from eq_negotiator.generation.runners.loading import Options, as_trained

    settings = load_settings()
    if adapter:
        options = as_trained(adapter, model, settings.device)
    else:
        options = Options(model, "none", settings.device, settings.quantization)
    return open_local(options, AT_ONCE, _QUEUE_SIZE, words_replies=False)
