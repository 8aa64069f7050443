"""The engine and its peers. Each writes a fixed number of greedy tokens for every turn."""

import json
import statistics
import time
import urllib.request
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Protocol

import torch
from transformers import GenerationConfig, PreTrainedModel

from eq_negotiator.bench.speed.turns import Conversation, Turn
from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.jobs import Job, Style, Writing
from eq_negotiator.generation.runner import Runner
from eq_negotiator.generation.scheduler import Scheduler
from eq_negotiator.generation.speculation import Drafts

_QUEUE_SIZE = 10_000
_SERVER_TIMEOUT = 1800


class Contender(Protocol):
    def warm_up(self, turn: Turn, streams: int) -> None: ...

    def play(self, conversations: Sequence[Conversation], tokens: int) -> list[float]:
        """Each reply's seconds. A conversation sends its next turn as soon as it is answered."""


@dataclass
class Timing:
    """One contender at one concurrency, over any number of runs."""

    name: str
    conversations: int
    latencies: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)
    seconds: float = 0.0

    def add(self, contender: Contender, script: Sequence[Conversation], tokens: int) -> None:
        started = time.perf_counter()
        latencies = contender.play(script, tokens)
        seconds = time.perf_counter() - started
        self.latencies += latencies
        self.rates.append(len(latencies) / seconds)
        self.seconds += seconds

    def row(self) -> dict[str, Any]:
        ordered = sorted(self.latencies)
        return {
            "contender": self.name,
            "conversations": self.conversations,
            "replies": len(ordered),
            "replies_per_second": round(len(ordered) / self.seconds, 3),
            "slowest_run": round(min(self.rates), 3),
            "fastest_run": round(max(self.rates), 3),
            "mean_seconds": round(statistics.fmean(ordered), 3),
            "p95_seconds": round(ordered[-(len(ordered) // 20) - 1], 3),
        }


class Ours:
    def __init__(self, runner: Runner, *, speculate: bool = False) -> None:
        self._scheduler = Scheduler(runner, _QUEUE_SIZE)
        self._speculate = speculate
        self.tokens = self.accepted_drafts = 0

    def warm_up(self, turn: Turn, streams: int) -> None:
        self.finish([Writing(turn.prompt, Style(2)) for _ in range(streams)])

    def finish(self, jobs: Sequence[Job]) -> None:
        for job in jobs:
            self._scheduler.submit(job)
        while not all(job.done for job in jobs):
            self._step(jobs)

    def play(self, conversations: Sequence[Conversation], tokens: int) -> list[float]:
        active = {self._send(turns[0], tokens): turns[1:] for turns in conversations}
        latencies = []
        while active:
            self._step(list(active))
            for job in [job for job in active if job.done]:
                latencies.append(job.last_token_at - job.arrived_at)
                self.tokens += len(job.written)
                self.accepted_drafts += job.accepted_drafts
                if turns := active.pop(job):
                    active[self._send(turns[0], tokens)] = turns[1:]
        return latencies

    def _send(self, turn: Turn, tokens: int) -> Writing:
        job = Writing(
            turn.prompt, Style(tokens, drafts=turn.drafts if self._speculate else Drafts())
        )
        self._scheduler.submit(job)
        return job

    def _step(self, jobs: Sequence[Job]) -> None:
        self._scheduler.step()
        for job in jobs:
            if job.error:
                raise job.error


class Plain:
    """transformers' `generate`, given each round of turns as one padded batch."""

    def __init__(self, model: PreTrainedModel) -> None:
        self._model: Any = model

    def warm_up(self, turn: Turn, streams: int) -> None:
        self._generate([turn.prompt[-8:]] * streams, 2)

    def play(self, conversations: Sequence[Conversation], tokens: int) -> list[float]:
        latencies = []
        for turns in zip(*conversations, strict=True):
            started = time.perf_counter()
            self._generate([turn.prompt for turn in turns], tokens)
            latencies += [time.perf_counter() - started] * len(turns)
        return latencies

    def _generate(self, prompts: Sequence[list[int]], tokens: int) -> None:
        width = max(map(len, prompts))
        padded = [[-1] * (width - len(prompt)) + prompt for prompt in prompts]
        ids = torch.tensor(padded, device=self._model.device)
        config = GenerationConfig(
            max_new_tokens=tokens, min_new_tokens=tokens, do_sample=False, pad_token_id=0
        )
        self._model.generate(
            input_ids=ids.clamp_min(0), attention_mask=(ids >= 0).long(), generation_config=config
        ).cpu()


class LlamaServer:
    """llama.cpp at its best: given token ids, and with each conversation kept in its own slot."""

    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/").removesuffix("/v1")
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        properties = self._call("props")
        self.slots = int(properties.get("total_slots", 0))
        self.build = str(properties.get("build_info", ""))

    def warm_up(self, turn: Turn, streams: int) -> None:
        self.play([[turn]] * streams, 2)

    def play(self, conversations: Sequence[Conversation], tokens: int) -> list[float]:
        def converse(slot: int) -> list[float]:
            latencies = []
            for turn in conversations[slot]:
                started = time.perf_counter()
                self.complete(turn.prompt, tokens, slot, ignore_eos=True)
                latencies.append(time.perf_counter() - started)
            return latencies

        with ThreadPoolExecutor(len(conversations)) as pool:
            return [each for own in pool.map(converse, range(len(conversations))) for each in own]

    def complete(self, prompt: Sequence[int], tokens: int, slot: int = 0, **more: Any) -> list[int]:
        body = {"prompt": prompt, "n_predict": tokens, "id_slot": slot, "temperature": 0, **more}
        answer = self._call("completion", {**body, "cache_prompt": True, "return_tokens": True})
        if len(written := answer.get("tokens", ())) != tokens:
            raise InputError(f"{self._url} wrote {len(written)} tokens, not {tokens}")
        return list(written)

    def _call(self, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        try:
            data = None if body is None else json.dumps(body).encode()
            headers = {"Content-Type": "application/json"}
            request = urllib.request.Request(f"{self._url}/{path}", data, headers)
            with self._opener.open(request, timeout=_SERVER_TIMEOUT) as response:
                return dict(json.load(response))
        except (OSError, ValueError) as error:
            raise InputError(f"no llama-server answers at {self._url}: {error}") from error
