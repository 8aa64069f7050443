"""What a plan is found from, and each step toward one."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.labels import Act, DialogueAct, Move, Topic
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Terms
from eq_negotiator.strategy.planning.past_offers import PastOffers


@dataclass(frozen=True)
class Progress:
    """`PlanningMemory` in strategy_service.proto explains each field."""

    messages: int = 0
    idle: int = 0
    has_outlined: bool = False
    has_eased: bool = False
    nearest_offers: int = 0
    has_refused_a_change: bool = False
    dead_ends: int = 0
    changes: int = 0
    first_agreed: date | None = None
    past: PastOffers = field(default_factory=PastOffers)


@dataclass(frozen=True)
class Heard:
    """The debtor's latest message."""

    proposal: Proposal = field(default_factory=Proposal)
    acts: frozenset[DialogueAct] = frozenset()
    topics: frozenset[Topic] = frozenset()
    budget: Budget | None = None
    shows_hardship: bool = False
    # In any message, such as one that only asked for time and so never came to the strategy.
    has_shown_hardship: bool = False

    @property
    def agrees(self) -> bool:
        return self.proposal.act is Act.ACCEPT and not self.proposal.ambiguous

    @property
    def may_agree(self) -> bool:
        return self.proposal.ambiguous and self.proposal.act is not Act.OFFER

    @property
    def refuses(self) -> bool:
        """It may also make an offer of its own. What may be a yes is asked about instead."""
        says_no = self.proposal.act is Act.REJECT or DialogueAct.REJECT in self.acts
        return says_no and not self.may_agree


@dataclass(frozen=True)
class Table:
    """What we last offered."""

    terms: Terms | None = None
    options: tuple[Terms, ...] = ()


class Step(NamedTuple):
    move: Move
    terms: Terms | None
    reason: str
    progress: Progress
    options: tuple[Terms, ...] = ()
