"""Payments that are to fall a day or two after each payday, once the money has cleared."""

from dataclasses import replace
from datetime import timedelta

from eq_negotiator.domain.labels import Gap
from eq_negotiator.domain.paydays import in_order
from eq_negotiator.domain.standing import Standing
from eq_negotiator.negotiation.reading.mentions import Said

# Anything longer puts off the start, and leaves the days alone.
_LONGEST_LAG = 5


def names_a_lag(said: Said) -> bool:
    return 0 < (said.more_days or 0) <= _LONGEST_LAG


def with_lag(said: Said, base: Standing) -> Said:
    """Moves the paydays of this message, or else those of `base`, by the days that it adds."""
    new, days = said.terms, said.more_days or 0
    source = new if new.paydays or new.first_date else base
    if not (source.paydays or source.first_date):
        return replace(said, terms=replace(new, doubt=Gap.PAYDAY), more_days=None)
    paydays = in_order(each.later(days) for each in source.paydays or base.paydays)
    first_date = source.first_date and source.first_date + timedelta(days)
    return replace(said, terms=replace(new, paydays=paydays, first_date=first_date), more_days=None)
