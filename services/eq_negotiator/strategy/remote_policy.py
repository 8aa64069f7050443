"""Decides with a trained policy, which the generation service holds."""

import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn, cast

import grpc

from eq_negotiator.runtime.channels import Link
from eq_negotiator.runtime.tracing import outgoing
from eq_negotiator.strategy.decision import Decision, Strategy
from eq_negotiator.strategy.parameters import Parameters
from eq_negotiator.strategy.standing import Gesture, Standing, continuations
from eq_negotiator.v1 import generation_service_pb2 as pb
from eq_negotiator.v1 import generation_service_pb2_grpc as rpc

log = logging.getLogger(__name__)

# The rest of the caller's deadline is kept for deciding without the policy.
_SCORING_SHARE = 0.5


class _Question(Exception):
    def __init__(self, standing: Standing, gestures: Sequence[Gesture]) -> None:
        roles = pb.ROLE_SYSTEM, pb.ROLE_USER, pb.ROLE_ASSISTANT
        messages = zip(roles, standing.prompt(), strict=True)
        self.request = pb.ScoreChoicesRequest(
            messages=[pb.ChatMessage(role=role, text=text) for role, text in messages],
            choices=continuations(gestures),
            scorer=pb.SCORER_STRATEGY,
        )


def _interrupt(standing: Standing, gestures: Sequence[Gesture]) -> NoReturn:
    raise _Question(standing, gestures)


@dataclass(frozen=True)
class Consultant:
    parameters: Parameters
    generation: Link

    async def __call__(
        self, decide: Callable[[Strategy], Decision], seconds_left: float | None
    ) -> tuple[Decision, str]:
        """Deciding is pure, so it runs up to its question, and then again with the answer."""
        strategy = Strategy.learned(self.parameters, _interrupt)
        try:
            return decide(strategy), strategy.version
        except _Question as question:
            response = await self._ask(question.request, seconds_left)
        scores = list(response.log_probabilities) if response else None
        adapter = response.model.adapter if response else ""
        strategy = Strategy.learned(self.parameters, lambda *_: scores, adapter)
        return decide(strategy), strategy.version

    async def _ask(
        self, request: pb.ScoreChoicesRequest, seconds_left: float | None
    ) -> pb.ScoreChoicesResponse | None:
        channel = self.generation.channel
        stub = cast("rpc.GenerationServiceAsyncStub", rpc.GenerationServiceStub(channel))
        timeout = seconds_left and seconds_left * _SCORING_SHARE
        try:
            response = await stub.ScoreChoices(request, timeout=timeout, metadata=outgoing())
        except grpc.aio.AioRpcError as error:
            cause = f"{error.code().name}: {error.details()}"
        else:
            scores = response.log_probabilities
            if len(scores) == len(request.choices) and all(map(math.isfinite, scores)):
                return response
            cause = "its scores are not numbers"
        log.warning("the trained policy did not answer (%s); anticipating instead", cause)
        return None
