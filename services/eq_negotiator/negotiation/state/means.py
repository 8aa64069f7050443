"""What a debtor with several accounts can afford, over all of them."""

from dataclasses import dataclass
from decimal import Decimal

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.labels import EASING_SIGNALS
from eq_negotiator.domain.money import Money, smallest_unit
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.storage.account_queries import placements_of
from eq_negotiator.negotiation.storage.placements import ZERO, Placement
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation


@dataclass(frozen=True)
class Means:
    """A month's amounts, as they bear on one account."""

    currency: str
    # The most that they last said they could pay in all.
    most: Decimal | None
    # What their plans on other accounts take.
    committed: Decimal
    # Another account is still owed and placed, and the debtor has heard of another.
    has_others: bool = False
    is_not_the_first: bool = False

    def room(self, budget: Budget | None = None) -> Money | None:
        """A `budget` that they have just given takes the place of what they said before."""
        most = budget.affordable if budget and budget.left is not None else self.most
        if most is None:
            return None
        unit = smallest_unit(self.currency)
        return Money(max(most - self.committed, ZERO).quantize(unit), self.currency)


def means_for(tx: Transaction, placement: Placement | None) -> Means | None:
    """None for a debtor's only account, where the conversation itself keeps to their means."""
    if placement is None:
        return None
    theirs = [
        p for p in placements_of(tx, placement.debtor_key) if p.currency == placement.currency
    ]
    if len(theirs) < 2:
        return None
    told = [(each.means_told, each.most_a_month) for each in theirs if each.means_told]
    others = [each for each in theirs if each.id != placement.id]
    return Means(
        placement.currency,
        max(told)[1] if told else None,
        sum((each.live_plan.a_month for each in others if each.live_plan), ZERO),
        has_others=any(each.balance > 0 and not each.details.recalled for each in others),
        is_not_the_first=any(each.introduced for each in others),
    )


def note_means(tx: Transaction, negotiation: Negotiation, reading: Reading) -> None:
    budget, proposal = reading.budget, reading.proposal
    if budget and budget.left is not None:
        _note(tx, negotiation.placement, budget.affordable, is_in_all=True)
    elif proposal.at_limit and proposal.instalments:
        _note(tx, negotiation.placement, proposal.instalments.a_month)


def note_means_in_hardship(tx: Transaction, negotiation: Negotiation) -> None:
    """What someone in hardship agrees to is taken to be all that they have."""
    placement = negotiation.placement
    is_untold = placement and placement.most_a_month is None
    if is_untold and negotiation.agreement and negotiation.signals & EASING_SIGNALS:
        _note(tx, placement, negotiation.agreement.terms.a_month)


def _note(
    tx: Transaction, placement: Placement | None, amount: Decimal, *, is_in_all: bool = False
) -> None:
    if placement:
        means = None if is_in_all else means_for(tx, placement)
        placement.most_a_month = amount + (means.committed if means else ZERO)
        placement.means_told = tx.now
