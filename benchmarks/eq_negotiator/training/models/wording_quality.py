"""Measures a model's first drafts, as the generation service writes them."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from statistics import median

from eq_negotiator.audit.auditor import Auditor
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.generation.brief import Brief
from eq_negotiator.generation.engine import Engine, Request
from eq_negotiator.generation.local_engine import open_local
from eq_negotiator.generation.runners.loading import Options
from eq_negotiator.negotiation.reply.drafts import TEMPERATURES
from eq_negotiator.training.models.cards import share
from eq_negotiator.training.models.wording_data import Turn

MEASURES = (
    "Pass the audit's rules",
    "Same sentence as the dialogue",
    "Median characters",
    "Most used sentence",
)

_BATCH_SIZE = 8


class _NoModel:
    """Leaves the verdict to the rules, so that no encoder need be loaded."""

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


async def first_drafts(options: Options, briefs: Sequence[Brief]) -> list[str]:
    requests = [
        Request(brief, temperature=TEMPERATURES[0], seed=seed) for seed, brief in enumerate(briefs)
    ]
    async with open_local(options, _BATCH_SIZE, len(requests)) as engine:
        return await asyncio.gather(*(_write(engine, request) for request in requests))


async def _write(engine: Engine, request: Request) -> str:
    return "".join([event async for event in engine.generate(request) if isinstance(event, str)])


def figures(lessons: Sequence[tuple[Brief, Turn]], written: Sequence[str]) -> list[str]:
    """One for each of `MEASURES`."""
    drafts = list(zip(lessons, written, strict=True))
    leads = [(brief, text) for (brief, _), text in drafts]
    return [
        share(sum(pass_the_rules(leads)), len(leads)),
        share(sum(text == turn.lead for (_, turn), text in drafts), len(leads)),
        f"{median(map(len, written)):g}",
        share(max(Counter(written).values()), len(leads)),
    ]
