"""EmotionService."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from typing import cast

import grpc
from prometheus_client import CollectorRegistry

from eq_negotiator.domain import wire
from eq_negotiator.domain.understanding_wire import read_setting, write_understanding
from eq_negotiator.emotion.encoder import EncoderReader
from eq_negotiator.emotion.in_context import scoring_request, with_scored_emotions
from eq_negotiator.emotion.queues import Read, open_queues
from eq_negotiator.runtime.channels import Link
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.runtime.server import Service
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.runtime.tls import mesh_files
from eq_negotiator.runtime.tracing import outgoing
from eq_negotiator.v1 import emotion_service_pb2 as pb
from eq_negotiator.v1 import emotion_service_pb2_grpc as rpc
from eq_negotiator.v1 import generation_service_pb2_grpc as generation_rpc

log = logging.getLogger(__name__)

# The rest of the caller's deadline is kept for answering with the encoder's reading instead.
_SCORING_SHARE = 0.8


@dataclass
class EmotionServicer(rpc.EmotionServiceServicer):
    read: Read
    version: str
    # Set when the in-context method is selected.
    generation: Link | None = None

    async def Recognize(
        self, request: pb.RecognizeRequest, context: Context
    ) -> pb.RecognizeResponse:
        dialogue = wire.read_dialogue(request.dialogue, "dialogue")
        setting = read_setting(request.setting)
        reading = await self.read(wire.read_text(request.text), dialogue, setting)
        perception = reading.perception
        method, version = pb.RECOGNITION_METHOD_ENCODER, self.version
        if self.generation:
            remaining = context.time_remaining()
            stub = cast(
                "generation_rpc.GenerationServiceAsyncStub",
                generation_rpc.GenerationServiceStub(self.generation.channel),
            )
            try:
                scored = await stub.ScoreChoices(
                    scoring_request(reading.own_words, dialogue),
                    timeout=remaining and remaining * _SCORING_SHARE,
                    metadata=outgoing(),
                )
            except grpc.aio.AioRpcError as error:
                log.warning("in-context scoring failed (%s); using the encoder", error.code().name)
            else:
                perception = with_scored_emotions(perception, scored.log_probabilities)
                method = pb.RECOGNITION_METHOD_IN_CONTEXT
                version = f"{version}, {scored.model.name} in context"
        return pb.RecognizeResponse(
            perception=wire.write_perception(perception),
            understanding=write_understanding(reading.understanding),
            method=method,
            model_version=version,
            partly_read=reading.partly_read,
        )


@asynccontextmanager
async def open_service(settings: Settings, registry: CollectorRegistry) -> AsyncIterator[Service]:
    reader = EncoderReader(settings.emotion_weights)
    async with AsyncExitStack() as stack:
        read = await stack.enter_async_context(open_queues(reader, registry, settings.queue_size))
        servicer = EmotionServicer(read, reader.version)
        if settings.emotion_method == "in-context":
            link = Link(settings.generation_address, mesh_files(settings), settings.rpc_timeout)
            servicer.generation = await stack.enter_async_context(aclosing(link))
        yield Service(pb.DESCRIPTOR, rpc.add_EmotionServiceServicer_to_server, servicer)
