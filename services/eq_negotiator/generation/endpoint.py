"""HTTP to an OpenAI-compatible server. Errors never quote it, since it may quote the prompt."""

import asyncio
import ssl
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

import httpx2
from pydantic import BaseModel, ValidationError

from eq_negotiator.domain.errors import InputError, OverloadedError, UnavailableError
from eq_negotiator.runtime.settings import Settings

# Percent-encoded. Other servers ignore it; a rollout proxy sends it back once it has the call.
EPISODE_HEADER = "EQN-Episode"

_CONNECT_SECONDS = 5
_RETRY_PAUSES = (0.25, 1.0, 4.0)

_Shape = TypeVar("_Shape", bound=BaseModel)


class Endpoint:
    def __init__(self, client: httpx2.AsyncClient) -> None:
        self.address = client.base_url.netloc.decode()
        self._client = client
        self._recorded: set[str] = set()

    async def stream_chat(
        self, body: Mapping[str, Any], shape: type[_Shape]
    ) -> AsyncGenerator[_Shape]:
        """Never retries: a debtor is waiting, and a template can go instead."""
        with _explaining():
            async with self._client.stream("POST", "chat/completions", json=body) as response:
                _check(response)
                async for event in httpx2.EventSource(response):
                    if event.data == "[DONE]":
                        return
                    if event.data:
                        yield shape.model_validate_json(event.data)

    async def chat(
        self, body: Mapping[str, Any], shape: type[_Shape], episode: str | None
    ) -> _Shape:
        headers = {EPISODE_HEADER: quote(episode)} if episode else None
        with _explaining():
            response = await self._post("chat/completions", body, headers)
            if episode and EPISODE_HEADER in response.headers:
                self._recorded.add(episode)
            return shape.model_validate_json(response.content)

    async def reward(self, episode: str, reward: float) -> None:
        if episode in self._recorded:
            with _explaining():
                await self._post("rewards", {"episode": episode, "reward": reward})

    async def _post(
        self, path: str, body: Mapping[str, Any], headers: Mapping[str, str] | None = None
    ) -> httpx2.Response:
        response = await self._client.post(path, json=body, headers=headers)
        for pause in _RETRY_PAUSES:
            if response.is_server_error or response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                await asyncio.sleep(pause)
                response = await self._client.post(path, json=body, headers=headers)
        _check(response)
        return response


def _check(response: httpx2.Response) -> None:
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        raise OverloadedError("the model server is busy; retry with backoff")
    if response.status_code != HTTPStatus.OK:
        raise UnavailableError(f"the model server answered {response.status_code}")


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except httpx2.TimeoutException:
        raise UnavailableError("the model server timed out") from None
    except httpx2.ConnectError:
        raise UnavailableError("the model server cannot be reached") from None
    except (httpx2.SSEError, ValidationError):
        raise UnavailableError("the model server sent something other than a reply") from None
    except httpx2.HTTPError:
        raise UnavailableError("the model server broke off its reply") from None


def base_url(text: str) -> httpx2.URL | None:
    with suppress(httpx2.InvalidURL):
        url = httpx2.URL(text)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url.copy_with(path="/v1") if url.path == "/" else url
    return None


@asynccontextmanager
async def open_endpoint(settings: Settings) -> AsyncIterator[Endpoint]:
    url, key = base_url(settings.openai_url or ""), settings.openai_api_key
    if not url:
        raise InputError("the openai engine needs EQN_OPENAI_URL, such as http://127.0.0.1:8000/v1")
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
        yield Endpoint(client)
