"""Whole negotiations as traffic: each call is one turn with a simulated debtor."""

import uuid
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass

import grpc

from eq_negotiator.bench.load.connection import Connections
from eq_negotiator.bench.load.traffic import Answer
from eq_negotiator.domain import wire
from eq_negotiator.negotiation.peers import Stage
from eq_negotiator.simulation.debtors import Speaks
from eq_negotiator.simulation.play import Match, fresh_negotiation, heard_in, outcome_of
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1.negotiation_service_pb2_grpc import NegotiationServiceStub


@dataclass(frozen=True)
class _Unsent:
    debtor: Speaks
    request: pb.SendMessageRequest


class Conversations:
    """A call sends the message that has waited longest. If none waits, it opens a negotiation."""

    def __init__(self, connections: Connections, matches: Iterator[Match]) -> None:
        self._create = connections.method(NegotiationServiceStub, "CreateNegotiation")
        self._send = connections.method(NegotiationServiceStub, "SendMessage")
        self._matches = matches
        self._unsent: deque[_Unsent] = deque()
        self.turns = 0
        self.outcomes: Counter[str] = Counter()

    async def __call__(self) -> Answer:
        debtor, turn = await (self._write() if self._unsent else self._open())
        self.turns += 1
        is_open = turn.status == pb.STATUS_OPEN
        if is_open and (text := debtor.reply(heard_in(turn))) is not None:
            name, key = turn.name.rpartition("/turns/")[0], uuid.uuid4().hex
            request = pb.SendMessageRequest(name=name, text=text, idempotency_key=key)
            self._unsent.append(_Unsent(debtor, request))
        else:
            self.outcomes[outcome_of(turn)] += 1
        stages = {
            wire.read_label(Stage, each.stage).value: each.duration.ToNanoseconds() / 1e9
            for each in turn.insight.stage_durations
        }
        return Answer(stages, degraded=bool(turn.insight.failed_stages))

    async def _open(self) -> tuple[Speaks, pb.Turn]:
        match = next(self._matches)
        negotiation = fresh_negotiation(match.account, match.mandate)
        request = pb.CreateNegotiationRequest(
            negotiation=negotiation, idempotency_key=uuid.uuid4().hex
        )
        return match.debtor, (await self._create(request)).turn

    async def _write(self) -> tuple[Speaks, pb.Turn]:
        unsent = self._unsent.popleft()
        try:
            return unsent.debtor, (await self._send(unsent.request)).turn
        except grpc.aio.AioRpcError as error:
            # A refused message was not stored. After any other error, the debtor gives up.
            if error.code() is grpc.StatusCode.RESOURCE_EXHAUSTED:
                self._unsent.append(unsent)
            else:
                self.outcomes["abandoned"] += 1
            raise
