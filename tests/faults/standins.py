"""Light stand-ins for the services that load a model: `python -m tests.faults.standins NAME ...`"""

import asyncio
import random
import sys

from prometheus_client import CollectorRegistry

from eq_negotiator.audit.auditor import Auditor
from eq_negotiator.audit.servicer import AuditServicer
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.perception import Perception
from eq_negotiator.domain.understanding_wire import write_understanding
from eq_negotiator.runtime.metrics import exporting
from eq_negotiator.runtime.server import Service, rpc_histogram, serving
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.v1 import audit_service_pb2 as audit
from eq_negotiator.v1 import audit_service_pb2_grpc as audit_rpc
from eq_negotiator.v1 import emotion_service_pb2 as emotion
from eq_negotiator.v1 import emotion_service_pb2_grpc as emotion_rpc
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import generation_service_pb2_grpc as generation_rpc
from tests.hearing import heard, plainly_heard

GOOD_DRAFTS = [
    f"Thank you for {what}."
    for what in ("reading this", "being so clear", "your openness", "bearing with me", "the care")
]
BAD_DRAFTS = [
    "You only need to send $12 by the 3rd.",
    "Take ninety days if that helps.",
    "I promise that we will waive the rest of this debt.",
    "We will have you arrested unless you pay.",
    "We will tell your employer about this debt.",
]

QUESTION, PAUSE, SKIP = "Are you a bot?", "Could I have a short break?", "Can I skip the next one?"
HEARD = {QUESTION: heard("bot"), PAUSE: heard("pause"), SKIP: heard("change")}


class BlindModel:
    """Leaves the audit to its rules."""

    version = "blind"
    thresholds = dict.fromkeys(Violation, 0.5)

    def scores(self, texts):
        return [dict.fromkeys(Violation, 0.0) for _ in texts]


class NeutralEmotion(emotion_rpc.EmotionServiceServicer):
    async def Recognize(self, request, context):
        understanding = HEARD.get(request.text) or plainly_heard(request.text)
        return emotion.RecognizeResponse(
            perception=wire.write_perception(Perception()),
            understanding=write_understanding(understanding),
            model_version="neutral",
        )


class CarelessGeneration(generation_rpc.GenerationServiceServicer):
    async def Generate(self, request, context):
        draft = random.choice(BAD_DRAFTS if random.random() < 0.3 else GOOD_DRAFTS)
        yield generation.GenerateResponse(text=draft)
        # Slow enough for faults and newer messages to land in the middle of a turn.
        await asyncio.sleep(random.uniform(0.05, 0.4))
        end = generation.Completion(finish_reason=generation.FINISH_REASON_COMPLETE)
        yield generation.GenerateResponse(completion=end)


async def serve(name, port):
    auditor = Auditor(BlindModel())

    async def review(draft):
        return auditor.review([draft])[0]

    proto, rpc, servicer = {
        "emotion": (emotion, emotion_rpc, NeutralEmotion()),
        "generation": (generation, generation_rpc, CarelessGeneration()),
        "audit": (audit, audit_rpc, AuditServicer(review, "rules")),
    }[name]
    register = getattr(rpc, f"add_{name.title()}ServiceServicer_to_server")
    service, registry = Service(proto.DESCRIPTOR, register, servicer), CollectorRegistry()
    with exporting(registry, "127.0.0.1", 0) as metrics_port:
        async with serving(name, service, "127.0.0.1", port, Settings(), rpc_histogram(registry)):
            print(f"metrics on http://127.0.0.1:{metrics_port}/metrics")
            print(f"{name} listening on 127.0.0.1:{port}", flush=True)
            await asyncio.Event().wait()


if __name__ == "__main__":
    random.seed(sys.argv[3])
    asyncio.run(serve(ServiceName(sys.argv[1]), int(sys.argv[2])))
