"""The rules that protect a debtor even when every model is down."""

from eq_negotiator.negotiation.safeguards.language import is_readable
from eq_negotiator.negotiation.safeguards.signals import find_signals

__all__ = ["find_signals", "is_readable"]
