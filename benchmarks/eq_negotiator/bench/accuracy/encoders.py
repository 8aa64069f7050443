"""Times the emotion and audit services, each in its own process, against their bare encoders."""

import asyncio
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

from eq_negotiator.audit.auditor import WEIGHTS as AUDIT_WEIGHTS
from eq_negotiator.bench.load.process import private_server
from eq_negotiator.emotion.encoder import WEIGHTS as EMOTION_WEIGHTS
from eq_negotiator.inference.classifier import read_manifest
from eq_negotiator.inference.hub import model_folder
from eq_negotiator.runtime.channels import open_channel
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.v1 import audit_service_pb2 as audit
from eq_negotiator.v1 import audit_service_pb2_grpc as audit_rpc
from eq_negotiator.v1 import emotion_service_pb2 as emotion
from eq_negotiator.v1 import emotion_service_pb2_grpc as emotion_rpc

_BATCH = 32
_IN_FLIGHT = 2 * _BATCH
_ROUNDS = 3


def _recognize(channel: Any, text: str) -> Any:
    return emotion_rpc.EmotionServiceStub(channel).Recognize(emotion.RecognizeRequest(text=text))


def _review(channel: Any, text: str) -> Any:
    passage = audit.Passage(author=audit.AUTHOR_PERSON, text=text)
    return audit_rpc.AuditServiceStub(channel).Review(audit.ReviewRequest(passages=[passage]))


def compare_with_bare_encoder(service: str, texts: Sequence[str]) -> dict[str, Any]:
    """Rounds alternate, so that a busy spell on the machine slows both sides."""
    bare = _bare_encoder(service)
    call = {"emotion": _recognize, "audit": _review}[service]

    async def race(address: str) -> list[tuple[float, float]]:
        async with open_channel(address) as channel:
            slots = asyncio.Semaphore(_IN_FLIGHT)

            async def send(text: str) -> None:
                async with slots:
                    await call(channel, text)

            rates = []
            for _ in range(_ROUNDS):
                started = time.perf_counter()
                await asyncio.gather(*map(send, texts))
                between = time.perf_counter()
                bare(texts)
                ended = time.perf_counter()
                rates.append((len(texts) / (between - started), len(texts) / (ended - between)))
            return rates

    # Each round sends the same texts, which must be read afresh.
    with private_server(ServiceName(service), audit_cache_size=0) as server:
        rates = asyncio.run(race(server.address))
        memory = server.process.memory_info().rss
    return {
        "service_per_second": round(median(ours for ours, _ in rates), 1),
        "bare_per_second": round(median(theirs for _, theirs in rates), 1),
        "ratio": round(median(ours / theirs for ours, theirs in rates), 2),
        "resident_megabytes": round(memory / 1e6),
    }


def _bare_encoder(service: str) -> Callable[[Sequence[str]], None]:
    weights = {"emotion": EMOTION_WEIGHTS, "audit": AUDIT_WEIGHTS}[service]
    folder = model_folder(read_manifest(weights).base)
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)

    @torch.inference_mode()
    def encode(texts: Sequence[str]) -> None:
        for start in range(0, len(texts), _BATCH):
            batch = list(texts[start : start + _BATCH])
            model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))

    return encode
