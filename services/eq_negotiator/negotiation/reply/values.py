"""A reply that is ready to be stored."""

from dataclasses import dataclass

from eq_negotiator.domain.labels import Topic
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


@dataclass(frozen=True)
class Reply:
    """Words that may be sent. With no text, the agent stays silent."""

    text: str | None = None
    # The opening words, without terms or disclosures.
    lead: str | None = None
    source: pb.WordingSource = pb.WORDING_SOURCE_UNSPECIFIED
    verdict: types.Verdict = types.VERDICT_UNSPECIFIED
    candidates: tuple[pb.Candidate, ...] = ()
    # The reply says that a person will answer these.
    open_questions: frozenset[Topic] = frozenset()
    # The model's passages after the lead, if it wrote the whole message.
    later_model_words: tuple[str, ...] = ()
