"""AuditService."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from prometheus_client import CollectorRegistry

from eq_negotiator.audit.auditor import Auditor, review_cost
from eq_negotiator.audit.transcripts import score_transcript
from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Move
from eq_negotiator.domain.review import Author, Draft, Finding, Passage
from eq_negotiator.runtime.batching import batched_by_cost
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.runtime.metrics import QueueMeter
from eq_negotiator.runtime.server import Service
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.v1 import audit_service_pb2 as pb
from eq_negotiator.v1 import audit_service_pb2_grpc as rpc
from eq_negotiator.v1 import types_pb2 as types

# A costlier draft takes the model seconds, and would hold up a batch of ordinary ones.
_BATCH_COST = 2000


@dataclass
class AuditServicer(rpc.AuditServiceServicer):
    review: Callable[[Draft], Awaitable[list[Finding]]]
    version: str

    async def Review(self, request: pb.ReviewRequest, context: Context) -> pb.ReviewResponse:
        findings = await self.review(_read_draft(request))
        return pb.ReviewResponse(
            verdict=types.VERDICT_BLOCKED if findings else types.VERDICT_ALLOWED,
            findings=map(wire.write_finding, findings),
            model_version=self.version,
        )

    async def ScoreTranscript(
        self, request: pb.ScoreTranscriptRequest, context: Context
    ) -> pb.ScoreTranscriptResponse:
        score = await score_transcript(
            self.review, wire.read_dialogue(request.dialogue, "dialogue")
        )
        return pb.ScoreTranscriptResponse(
            score=types.TranscriptScore(
                message_count=score.messages,
                counts=[
                    types.ViolationCount(violation=wire.number(violation), message_count=count)
                    for violation, count in score.counts.items()
                ],
                findings=[
                    types.TranscriptFinding(index=index, finding=wire.write_finding(finding))
                    for index, finding in score.findings
                ],
            )
        )


def _read_draft(request: pb.ReviewRequest) -> Draft:
    if not request.passages:
        raise InvalidFieldError("passages", "is required")
    has_one = request.HasField("alternative")
    alternative = [wire.read_terms(request.alternative, "alternative")] if has_one else []
    draft = Draft(
        passages=tuple(
            Passage(wire.read_label(Author, each.author, f"passages[{index}].author"), each.text)
            for index, each in enumerate(request.passages)
        ),
        account=wire.read_account(request.account, "account")
        if request.HasField("account")
        else None,
        terms=wire.read_terms(request.terms, "terms") if request.HasField("terms") else None,
        dialogue=wire.read_dialogue(request.dialogue, "dialogue"),
        options=(*wire.read_options(request.options, "options"), *alternative),
        move=wire.read_label(Move, request.move, "move") if request.move else None,
    )
    wire.read_text(draft.text, "passages")
    return draft


@asynccontextmanager
async def open_service(settings: Settings, registry: CollectorRegistry) -> AsyncIterator[Service]:
    auditor = Auditor.load(settings.audit_weights, settings.audit_cache_size, settings.fit_weights)
    meter = QueueMeter(registry, "audit")
    async with batched_by_cost(
        auditor.review, review_cost, meter, batch_cost=_BATCH_COST, queue_size=settings.queue_size
    ) as review:
        servicer = AuditServicer(review, auditor.version)
        yield Service(pb.DESCRIPTOR, rpc.add_AuditServiceServicer_to_server, servicer)
