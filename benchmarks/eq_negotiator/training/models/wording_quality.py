"""Measures a model's first drafts, as the generation service writes them."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from eq_negotiator.audit.auditor import Auditor
from eq_negotiator.domain.labels import Fact, Violation
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.generation.brief import Brief
from eq_negotiator.generation.engine import Completion, Engine, Request
from eq_negotiator.generation.local_engine import open_local
from eq_negotiator.generation.runners.loading import Options
from eq_negotiator.negotiation.reply.drafts import TEMPERATURES
from eq_negotiator.training.models.cards import share
from eq_negotiator.training.models.wording_data import Turn

MEASURES = (
    "Pass the audit's rules",
    "Questions given the right facts",
    "Other turns given no facts",
    "Most used sentence",
)

_BATCH_SIZE = 8

Written = tuple[str, tuple[Fact, ...]]


class _NoModel:
    """Leaves the verdict to the rules, since the audit's model has been trained on these leads."""

    version = "none"
    thresholds = dict.fromkeys(map(str, Violation), 1.0)

    def scores(self, texts: list[str], /) -> list[dict[str, float]]:
        return [dict.fromkeys(self.thresholds, 0.0) for _ in texts]


def pass_the_rules(leads: Sequence[tuple[Brief, str]]) -> list[bool]:
    drafts = [
        Draft((Passage(Author.MODEL, text),), brief.account, None, brief.dialogue)
        for brief, text in leads
    ]
    return [not findings for findings in Auditor(_NoModel()).review(drafts)]


async def first_drafts(options: Options, briefs: Sequence[Brief]) -> list[Written]:
    requests = [
        Request(brief, temperature=TEMPERATURES[0], seed=seed) for seed, brief in enumerate(briefs)
    ]
    async with open_local(options, _BATCH_SIZE, len(requests)) as engine:
        return await asyncio.gather(*(_write(engine, request) for request in requests))


async def _write(engine: Engine, request: Request) -> Written:
    events = [event async for event in engine.generate(request)]
    text = "".join(event for event in events if isinstance(event, str))
    return text, next(event.facts for event in events if isinstance(event, Completion))


def figures(lessons: Sequence[tuple[Brief, Turn]], written: Sequence[Written]) -> list[str]:
    """One for each of `MEASURES`."""
    leads: list[tuple[Brief, str]] = []
    questions: list[bool] = []
    others: list[bool] = []
    for (brief, turn), (text, facts) in zip(lessons, written, strict=True):
        leads.append((brief, text))
        (questions if turn.facts else others).append(set(facts) == set(turn.facts))
    uses = Counter(text for text, _ in written)
    return [
        share(sum(pass_the_rules(leads)), len(leads)),
        share(sum(questions), len(questions)),
        share(sum(others), len(others)),
        share(max(uses.values(), default=0), len(leads)),
    ]
