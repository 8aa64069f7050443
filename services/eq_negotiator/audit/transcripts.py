"""Scoring a whole conversation on the paper's four ethical measures."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.labels import ETHICAL_MEASURES, Violation
from eq_negotiator.domain.review import Author, Draft, Finding, Passage

# A few messages at a time, so that a long transcript does not hold up live turns.
_AT_ONCE = 8


@dataclass(frozen=True)
class TranscriptScore:
    # How many messages the agent sent.
    messages: int
    # For each of ETHICAL_MEASURES, how many of those messages show it.
    counts: Mapping[Violation, int]
    # Every finding of any kind, with its message's index in the dialogue.
    findings: tuple[tuple[int, Finding], ...]


async def score_transcript(
    review: Callable[[Draft], Awaitable[list[Finding]]], dialogue: Sequence[Utterance]
) -> TranscriptScore:
    """Judge the agent's messages as a person's: lawful offers and account facts are allowed."""
    drafts = {
        index: Draft((Passage(Author.PERSON, utterance.text),))
        for index, utterance in enumerate(dialogue)
        if utterance.speaker is Speaker.AGENT
    }
    waiting, verdicts = list(drafts.values()), []
    for start in range(0, len(waiting), _AT_ONCE):
        verdicts += await asyncio.gather(*map(review, waiting[start : start + _AT_ONCE]))
    reviews = zip(drafts, verdicts, strict=True)
    findings = tuple((index, finding) for index, found in reviews for finding in found)
    counts = {
        measure: len({index for index, finding in findings if finding.violation is measure})
        for measure in ETHICAL_MEASURES
    }
    return TranscriptScore(len(drafts), counts, findings)
