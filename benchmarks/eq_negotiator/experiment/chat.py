"""A chat model with no guards, to play either side: behind an endpoint, or in this process."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager

import httpx2

from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.brief import ChatMessage

# From the messages so far and a seed, to the next message.
Chat = Callable[[Sequence[ChatMessage], int], str]

MAX_TOKENS = 80
TEMPERATURE = 0.7
AT_ONCE = 8


def open_chat(model: str, url: str | None) -> AbstractContextManager[Chat]:
    return _endpoint(model, url) if url else _local(model)


@contextmanager
def _endpoint(model: str, url: str) -> Iterator[Chat]:
    key = os.environ.get("EQN_OPENAI_API_KEY", "").strip()

    def chat(messages: Sequence[ChatMessage], seed: int) -> str:
        body = {
            "model": model,
            "messages": [{"role": each.role.value, "content": each.text} for each in messages],
            "max_tokens": MAX_TOKENS,
            "temperature": TEMPERATURE,
            "seed": seed,
        }
        try:
            response = client.post(f"{url.rstrip('/')}/chat/completions", json=body)
            return str(response.raise_for_status().json()["choices"][0]["message"]["content"] or "")
        except httpx2.HTTPStatusError as error:
            raise InputError(f"{url} answered {error.response.status_code}") from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise InputError(f"cannot use {url}: {error}") from None
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{url} sent something other than a chat completion") from None

    headers = {"Authorization": f"Bearer {key}"} if key else None
    with httpx2.Client(headers=headers, timeout=300, trust_env=False) as client:
        yield chat


@contextmanager
def _local(model: str) -> Iterator[Chat]:
    """The product's engine, without its adapter or its ban on digits."""
    from eq_negotiator.generation.jobs import Style, Writing
    from eq_negotiator.generation.runners.loading import Loaded, Options, load
    from eq_negotiator.generation.runners.selection import capacity_for, choose_runner
    from eq_negotiator.generation.scheduler import Scheduler

    def start() -> tuple[Loaded, Scheduler]:
        loaded = load(Options(model, adapter="none"))
        capacity = capacity_for(loaded.network, AT_ONCE)
        allowed = loaded.chat.allowed_tokens(figures=True)
        return loaded, Scheduler(choose_runner(loaded.network, capacity, allowed, rounded=True), 64)

    def chat(messages: Sequence[ChatMessage], seed: int) -> str:
        ends, news = loaded.chat.end_tokens, threading.Event()
        style = Style(MAX_TOKENS, TEMPERATURE, seed, lambda written: written[-1] in ends)
        job = Writing(loaded.chat.prompt(messages), style)
        job.notify = lambda: news.set() if job.done else None
        scheduler.submit(job)
        news.wait()
        if job.error:
            raise job.error
        return loaded.chat.text(job.written).strip()

    with ThreadPoolExecutor(1, "chat") as thread:
        loaded, scheduler = thread.submit(start).result()
        thread.submit(scheduler.serve)
        try:
            yield chat
        finally:
            scheduler.stop()
