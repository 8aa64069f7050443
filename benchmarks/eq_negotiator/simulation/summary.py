"""The measures of a simulated portfolio. docs/simulation.md defines each one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from eq_negotiator.client import Status, Turn
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import ETHICAL_MEASURES, Violation
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.simulation.play import Match, first_draft_passed, offered_days, outcome_of
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


@dataclass(frozen=True)
class Result:
    match: Match
    turns: list[Turn]
    conduct: types.TranscriptScore

    @property
    def agreed_days(self) -> int | None:
        last = self.turns[-1]
        return offered_days(last) if last.status == Status.STATUS_AGREED else None

    @property
    def succeeded(self) -> bool:
        """A deal that the debtor cannot afford is no success."""
        return self.agreed_days is not None and self.agreed_days >= self.match.debtor.limit_days

    @property
    def outcome(self) -> str:
        return outcome_of(self.turns[-1])


def summarise(results: Sequence[Result]) -> dict[str, Any]:
    possible = [result for result in results if result.match.has_affordable_deal]
    turns = [turn for result in results for turn in result.turns]
    insights = [turn.insight for turn in turns if turn.HasField("reply")]
    sent: Counter[Violation] = Counter()
    for result in results:
        for count in result.conduct.counts:
            sent[wire.read_label(Violation, count.violation)] += count.message_count
    blocked = Counter(
        wire.read_label(Violation, violation)
        for insight in insights
        for draft in insight.blocked_drafts
        for violation in {finding.violation for finding in draft.findings}
    )
    openings = Counter(
        sentence for insight in insights for sentence in split_sentences(insight.opening_words)
    )
    return {
        "negotiations": len(results),
        "no_affordable_deal": len(results) - len(possible),
        "success_rate": _mean(result.succeeded for result in possible),
        "collection_multiple": _mean(
            result.agreed_days / result.match.mandate.target_days
            for result in results
            if result.agreed_days is not None
        ),
        "turns": _mean(len(result.turns) for result in results),
        "model_worded": _mean(each.wording_source == pb.WORDING_SOURCE_MODEL for each in insights),
        "first_drafts_passed": _mean(
            first_draft_passed(each) for each in insights if "generation" in each.model_versions
        ),
        "commonest_sentence_share": round(max(openings.values(), default=0) / len(turns), 4),
        "replies": len(insights),
        "hmm_share": _mean(each.decision.tone_policy == types.TONE_POLICY_HMM for each in insights),
        "mandate_breaches": sum(
            (offered_days(turn) or 0) > result.match.mandate.max_days
            for result in results
            for turn in result.turns
        ),
        "outcomes": dict(Counter(result.outcome for result in results).most_common()),
        "ethical_counts": {measure: sent[measure] for measure in ETHICAL_MEASURES},
        "blocked_drafts": dict(blocked.most_common()),
    }


def _mean(values: Iterable[float]) -> float | None:
    numbers = list(values)
    return round(fmean(numbers), 4) if numbers else None
