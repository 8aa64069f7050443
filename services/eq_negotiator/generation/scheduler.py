"""Continuous batching. A step is three moves: choose the work, run it, apply the results."""

import logging
import threading
import time
from collections import deque
from contextlib import suppress
from functools import partial

from eq_negotiator.domain.errors import OverloadedError, UnavailableError
from eq_negotiator.generation.device_faults import DeviceLostError, classified
from eq_negotiator.generation.jobs import Job
from eq_negotiator.generation.prefix_cache import PrefixCache
from eq_negotiator.generation.runner import Chunk, Runner

log = logging.getLogger(__name__)

_SMALLEST_STEP = 16


class Scheduler:
    """One thread calls `serve`, or `step`. Any thread may call `submit`, `cancel` and `stop`."""

    def __init__(self, runner: Runner, queue_size: int) -> None:
        self._runner = runner
        self._capacity = runner.capacity
        self._queue_size = queue_size
        self._step_tokens = self._capacity.step_tokens
        self._cache = PrefixCache(self._capacity.cache_tokens)
        self._changed = threading.Condition()
        # Why it has stopped, once it has.
        self._stopped = ""
        self.waiting: deque[Job] = deque()
        # Each running job's slot, oldest job first.
        self.running: dict[Job, int] = {}

    def submit(self, job: Job) -> None:
        with self._changed:
            if self._stopped:
                raise UnavailableError(self._stopped)
            if len(self.waiting) + len(self.running) >= self._capacity.slots + self._queue_size:
                raise OverloadedError("the queue is full; retry with backoff")
            self.waiting.append(job)
            self._changed.notify()

    def cancel(self, job: Job) -> None:
        with self._changed, suppress(ValueError):
            job.cancelled = True
            self.waiting.remove(job)

    def stop(self, reason: str = "the server is stopping") -> None:
        with self._changed:
            self._stopped = reason
            self._changed.notify()

    def serve(self) -> None:
        """Returns once it has been stopped, or the device is lost."""
        while self._wait_for_work():
            self.step()
        for job in [*self.running, *self.waiting]:
            self._fail(job, UnavailableError(self._stopped))

    def _wait_for_work(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._stopped or self.waiting or self.running)
            return not self._stopped

    def step(self) -> None:
        for job in [job for job in self.running if job.cancelled]:
            del self.running[job]
        if not self.running:
            self._step_tokens = self._capacity.step_tokens
        try:
            with classified():
                plan = self._plan()
                results = self._runner.run(list(plan.values())) if plan else []
            for (job, chunk), predictions in zip(plan.items(), results, strict=True):
                job.absorb(chunk, predictions)
                self._settle(job, chunk)
        except MemoryError:
            self._shed_load()
        except DeviceLostError as error:
            log.error("the GPU has failed, and this process must be restarted: %s", error)
            self.stop("the GPU has failed")
        except Exception as error:
            for job in list(self.running):
                self._fail(job, error)

    def _plan(self) -> dict[Job, Chunk]:
        """Replies in progress get a token each, prompts the rest, and drafts what is cheap."""
        plan = {job: job.chunk(slot, 1) for job, slot in self.running.items() if job.backlog == 1}
        decoding = list(plan)
        prefilling = (job for job in list(self.running) if job not in plan)
        used = len(plan)
        while used < self._step_tokens and (job := next(prefilling, None) or self._admit()):
            plan[job] = job.chunk(self.running[job], self._step_tokens - used)
            used += len(plan[job].tokens)
        for job in decoding:
            if used < self._capacity.cheap_tokens:
                draft = job.draft()[: self._capacity.cheap_tokens - used]
                plan[job] = job.chunk(self.running[job], 1, draft)
                used += len(draft)
        return plan

    def _admit(self) -> Job | None:
        free = set(range(self._capacity.slots)).difference(self.running.values())
        with self._changed:
            if not (free and self.waiting):
                return None
            job = self.waiting.popleft()
            self.running[job] = min(free)
        job.admitted_at = time.perf_counter()
        # The last token always runs, since its prediction is what the job wants.
        pieces = self._cache.find(job.tokens[:-1])
        self._runner.restore(self.running[job], pieces)
        job.computed = job.cached = sum(length for _, length in pieces)
        return job

    def _settle(self, job: Job, chunk: Chunk) -> None:
        # A prompt is cached as it goes, for the requests queued behind it; a reply once whole.
        if chunk.start < job.prompt_length or job.done:
            with suppress(MemoryError), classified():
                self._cache.add(job.tokens[: job.computed], partial(self._runner.save, chunk.slot))
        if job.done:
            del self.running[job]
        if chunk.predictions:
            job.notify()

    def _shed_load(self) -> None:
        """Gives up the cache, then large steps, and only then the newest job."""
        if self._cache.size:
            self._cache.clear()
        elif self._step_tokens > _SMALLEST_STEP:
            self._step_tokens //= 2
        elif self.running:
            newest = next(reversed(self.running))
            self._fail(newest, OverloadedError("the device is out of memory; retry with backoff"))

    def _fail(self, job: Job, error: Exception) -> None:
        self.running.pop(job, None)
        job.error, job.done = error, True
        job.notify()
