"""The two ways to drive traffic: a fixed number of debtors, or a fixed rate of arrivals."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random

import grpc

from eq_negotiator.domain.errors import InputError

OK = "OK"
# The turn was answered, but without one of the services.
DEGRADED = "DEGRADED"
# The generator's own bound was reached, so the call was never made.
NOT_SENT = "NOT_SENT"

MAX_IN_FLIGHT = 5000
_PAUSE_AFTER_ERROR = 0.1
# No amount of waiting would mend these.
_FATAL = (
    grpc.StatusCode.UNAUTHENTICATED,
    grpc.StatusCode.PERMISSION_DENIED,
    grpc.StatusCode.UNIMPLEMENTED,
    grpc.StatusCode.INVALID_ARGUMENT,
)


@dataclass(frozen=True)
class Answer:
    # Seconds, as the server timed them.
    stages: Mapping[str, float] = field(default_factory=dict)
    degraded: bool = False


Traffic = Callable[[], Awaitable[Answer]]


@dataclass(frozen=True)
class Plan:
    """Give `conversations` or `rate`. The warm-up comes before the duration, and is not counted."""

    duration: float
    warm_up: float = 0
    conversations: int | None = None
    # What a debtor waits between a reply and their next message.
    think: float = 0
    rate: float | None = None
    # Seeds Poisson arrivals. With None, they are evenly spaced.
    poisson_seed: int | None = None

    @property
    def seconds(self) -> float:
        return self.warm_up + self.duration


@dataclass(frozen=True, slots=True)
class Sample:
    """One call. Times are seconds from the end of the warm-up."""

    scheduled: float
    sent: float
    ended: float
    code: str
    stages: Mapping[str, float]

    @property
    def latency(self) -> float:
        """From the scheduled start, so that a stall also counts against the calls it put off."""
        return self.ended - self.scheduled


class Run:
    """`samples` and `in_flight` can be read while it runs."""

    def __init__(self, plan: Plan, traffic: Traffic) -> None:
        self.plan, self._traffic = plan, traffic
        self.samples: list[Sample] = []
        self.in_flight = 0
        self._zero = time.perf_counter() + plan.warm_up

    @property
    def now(self) -> float:
        return time.perf_counter() - self._zero

    async def drive(self) -> None:
        """Returns once the last call has ended."""
        try:
            async with asyncio.TaskGroup() as tasks:
                for number in range(at_once := self.plan.conversations or 0):
                    tasks.create_task(self._be_a_debtor(self.plan.think * number / at_once))
                for scheduled in self._arrivals():
                    await asyncio.sleep(scheduled - self.now)
                    tasks.create_task(self._call(scheduled))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    def _arrivals(self) -> Iterator[float]:
        plan, chance = self.plan, Random(self.plan.poisson_seed)
        if not plan.rate:
            return
        for start, seconds in ((-plan.warm_up, plan.warm_up), (0, plan.duration)):
            # Poisson arrivals are drawn given their number, or a short run would miss its rate.
            calls, passed = math.ceil(round(plan.rate * seconds, 6)), 0.0
            for number in range(calls):
                passed += (1 - passed) * (1 - chance.random() ** (1 / (calls - number)))
                is_even = plan.poisson_seed is None
                yield start + (number / plan.rate if is_even else passed * seconds)

    async def _be_a_debtor(self, pause: float) -> None:
        while self.now + pause < self.plan.duration:
            await asyncio.sleep(pause)
            sample = await self._call(self.now)
            pause = max(self.plan.think, 0 if sample.code == OK else _PAUSE_AFTER_ERROR)

    async def _call(self, scheduled: float) -> Sample:
        sent, code, answer = self.now, NOT_SENT, Answer()
        if self.in_flight < MAX_IN_FLIGHT:
            self.in_flight += 1
            try:
                answer = await self._traffic()
                code = DEGRADED if answer.degraded else OK
            except grpc.aio.AioRpcError as error:
                code = error.code().name
                if error.code() in _FATAL:
                    raise InputError(f"{code}: {error.details()}") from None
            finally:
                self.in_flight -= 1
        self.samples.append(sample := Sample(scheduled, sent, self.now, code, answer.stages))
        return sample
