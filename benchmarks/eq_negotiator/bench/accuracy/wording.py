"""Plays scripted debtors' messages, and measures the opening words that answer them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from eq_negotiator.bench.accuracy.answers import ACCOUNT
from eq_negotiator.client import Client, Status, Turn
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.measurement.statistics import rate
from eq_negotiator.simulation.play import first_draft_passed, fresh_negotiation
from eq_negotiator.v1 import negotiation_service_pb2 as pb

# Wide, so that few scripts are cut short by a handoff.
_MANDATE = Mandate(14, 180, 730)


def converse(client: Client, messages: Sequence[str]) -> list[Turn]:
    """The turns that answer the messages, until the negotiation ends."""
    name = client.create_negotiation(fresh_negotiation(ACCOUNT, _MANDATE)).negotiation.name
    turns: list[Turn] = []
    for text in messages:
        turns.append(client.send_message(name, text))
        if turns[-1].status != Status.STATUS_OPEN:
            break
    return turns


def score_wording(turns: Sequence[Turn]) -> dict[str, Any]:
    """Only turns for which the model was asked count: a fixed reply has no draft."""
    drafted = [turn.insight for turn in turns if "generation" in turn.insight.model_versions]
    by_model = [each.wording_source == pb.WORDING_SOURCE_MODEL for each in drafted]
    commonest = [words for words, _ in Counter(e.opening_words for e in drafted).most_common(1)]
    return {
        "first_drafts_passed": rate(map(first_draft_passed, drafted)),
        "first_drafts_sent": rate(
            sent and not each.blocked_drafts for sent, each in zip(by_model, drafted, strict=True)
        ),
        "model_worded": rate(by_model),
        "commonest_sentence": rate(each.opening_words in commonest for each in drafted),
    }
