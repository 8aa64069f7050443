"""Finds the numbers and dates in a message and gives their values, knowing nothing of meaning."""

from eq_negotiator.domain.quantities.amounts import (
    Length,
    Unit,
    as_amount,
    as_length,
    as_whole_number,
)
from eq_negotiator.domain.quantities.dates import as_date, as_payday, as_period
from eq_negotiator.domain.quantities.grammar import find_quantities

__all__ = [
    "Length",
    "Unit",
    "as_amount",
    "as_date",
    "as_length",
    "as_payday",
    "as_period",
    "as_whole_number",
    "find_quantities",
]
