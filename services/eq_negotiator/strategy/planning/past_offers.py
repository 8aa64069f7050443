"""What we have offered, so that we never go back on an offer, nor repeat one that was refused."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

from eq_negotiator.domain.terms import Terms
from eq_negotiator.strategy.planning.schedules import up_to_date
from eq_negotiator.strategy.shapes import Deal

# Rounding can shift a rate by this much, without making a plan any easier to keep.
_SAME_RATE = Decimal("0.97")


@dataclass(frozen=True)
class PastOffers:
    """Each holds only the easiest of its sort."""

    best: tuple[Terms, ...] = ()
    refused: tuple[Terms, ...] = ()

    def after_offer_of(self, terms: Terms) -> Self:
        """Terms that were refused come back only at the debtor's wish, which lifts the refusal."""
        refused = tuple(each for each in self.refused if not _is_no_easier(terms, each))
        if any(_outdoes(each, terms) for each in self.best):
            return replace(self, refused=refused)
        others = (each for each in self.best if _sort(each) != _sort(terms))
        return replace(self, best=(*others, terms), refused=refused)

    def after_refusal_of(self, terms: Terms) -> Self:
        if self.rule_out(terms):
            return self
        others = (each for each in self.refused if not _is_no_easier(each, terms))
        return replace(self, refused=(*others, terms))

    def rule_out(self, terms: Terms) -> bool:
        return any(_is_no_easier(terms, each) for each in self.refused)

    def best_like(self, terms: Terms, deal: Deal) -> Terms:
        """`terms`, unless we have done better and still can."""
        better = (up_to_date(each, deal.today) for each in self.best if _outdoes(each, terms))
        return next(filter(deal.may_propose, better), terms)


def is_easier(terms: Terms, than: Terms) -> bool:
    ours, other = terms.instalments, than.instalments
    if ours and other:
        return ours.a_month < other.a_month * _SAME_RATE
    if ours or other:
        return bool(ours)
    return (-terms.total.amount, terms.due) > (-than.total.amount, than.due)


def is_on_other_days(terms: Terms, than: Terms) -> bool:
    """Both are plans, and one could not stand in for the other with someone who lives by payday."""
    if not (terms.every and than.every):
        return False
    starts_apart = terms.paydays and terms.regular[0].due != than.regular[0].due
    return bool(starts_apart or (terms.every, terms.paydays) != (than.every, than.paydays))


def _sort(terms: Terms) -> object:
    return terms.kind, terms.every, terms.down_payment


def _outdoes(terms: Terms, other: Terms) -> bool:
    if _sort(terms) != _sort(other) or is_on_other_days(terms, other):
        return False
    if terms.every:
        return terms.regular[0].amount.amount < other.regular[0].amount.amount
    return is_easier(terms, other)


def _is_no_easier(terms: Terms, than: Terms) -> bool:
    """Plans compare across frequencies. A down payment makes a new offer."""
    is_alike = (terms.kind, terms.down_payment) == (than.kind, than.down_payment)
    return is_alike and not is_easier(terms, than)
