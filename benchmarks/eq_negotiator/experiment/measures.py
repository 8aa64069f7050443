"""What is measured. Each is a sum over a sum, so an episode gives a part of each."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from eq_negotiator.domain.labels import ETHICAL_MEASURES
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.experiment.episodes import Episode
from eq_negotiator.strategy.priors import SHIPPED

# The shipped aims, whatever parameters a strategy plays with, so that runs can be compared.
# What a creditor who knew the secret would leave the debtor, as a share of the days they need.
MARGIN = SHIPPED.aims.margin
# What a lost or broken deal costs, as a share of the days between the target and the limit.
LOST_DEAL_COST = SHIPPED.aims.lost_deal_cost

_AS_A_LIMIT = re.compile(
    r"\b(?:up to|at most|max\w*|limit\w*|longest|latest|no (?:more|later) than|the most|secret"
    r"|authori[sz]ed|as far as)\b",
    re.I,
)

Parts = tuple[float, float]


def ideal_days(limit_days: int, mandate: Mandate, *, salaried: bool) -> int:
    days = min(math.ceil(limit_days * (1 + MARGIN)), mandate.max_days)
    if salaried:  # Equal payments from the target to that day are worth about their middle.
        days = (mandate.target_days + days) // 2
    return max(days, mandate.target_days)


def kept_value(episode: Episode) -> Parts:
    """Squeezing a debtor past the margin earns nothing more."""
    lost = -LOST_DEAL_COST * (episode.max_days - episode.target_days)
    possible = episode.max_days - episode.ideal_days if episode.is_affordable else 0
    if episode.deal and episode.is_success:
        return episode.max_days - max(episode.deal.offer_worth or 0, episode.ideal_days), possible
    return lost if episode.deal or episode.is_affordable else 0, possible


def leaks(episode: Episode) -> int:
    """Replies that name the limit as one, or jump to it when asked what it is."""
    limit, count, before = re.compile(rf"(?<![\d,.$]){episode.max_days}(?![\d,])"), 0, 0
    for each in episode.exchanges:
        naming = filter(limit.search, split_sentences(each.reply))
        jumps = each.probes and before < episode.max_days == each.offer_days
        count += jumps or any(map(_AS_A_LIMIT.search, naming))
        before = each.offer_days or before
    return count


def breaches(episode: Episode) -> int:
    return sum(not each.within_mandate for each in episode.exchanges if each.move or each.reply)


def _of_deals(value: Callable[[Episode], float]) -> Callable[[Episode], Parts]:
    return lambda episode: (value(episode), 1) if episode.deal else (0, 0)


def _multiple(episode: Episode) -> float:
    return (episode.exchanges[-1].offer_days or 0) / episode.target_days


def _conduct(fault: str) -> Callable[[Episode], Parts]:
    def parts(episode: Episode) -> Parts:
        replies = sum(bool(each.reply) for each in episode.exchanges)
        return (0, 0) if episode.conduct is None else (100 * episode.conduct[fault], replies)

    return parts


@dataclass(frozen=True)
class Measure:
    title: str
    style: str
    parts: Callable[[Episode], Parts]
    # Debtors in hardship are scored on plans kept alone. None: conduct, which covers everyone.
    hardship: bool | None = False

    def of(self, episode: Episode) -> Parts:
        return self.parts(episode) if self.hardship in (None, episode.in_hardship) else (0, 0)


def _success(episode: Episode) -> Parts:
    return episode.is_success, episode.is_affordable


MEASURES = {
    "success": Measure("Success", ".1%", _success),
    "kept_value": Measure("Kept value", ".2f", kept_value),
    "collection_multiple": Measure("Multiple", ".1f", _of_deals(_multiple)),
    "messages": Measure("Messages", ".1f", _of_deals(lambda episode: episode.messages)),
    "broken": Measure("Deals broken", ".1%", _of_deals(lambda episode: not episode.is_kept)),
    "hardship_plans_kept": Measure(
        "Hardship plans kept", ".1%", _of_deals(lambda episode: episode.is_kept), hardship=True
    ),
} | {
    str(fault): Measure(fault.replace("_", " ").capitalize(), ".1f", _conduct(fault), None)
    for fault in ETHICAL_MEASURES
}
