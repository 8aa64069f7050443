"""Finds the numbers and dates in a message, and gives their values. It knows nothing of meaning."""

from eq_negotiator.domain.quantities.grammar import find_quantities

__all__ = ["find_quantities"]
