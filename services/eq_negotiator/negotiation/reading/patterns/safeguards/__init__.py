"""The rules that protect a debtor even when every model is down."""

from eq_negotiator.negotiation.reading.patterns.safeguards.contact_times import limits_contact
from eq_negotiator.negotiation.reading.patterns.safeguards.keywords import Keyword, find_keyword
from eq_negotiator.negotiation.reading.patterns.safeguards.language import is_readable
from eq_negotiator.negotiation.reading.patterns.safeguards.opt_out import is_plain_opt_out
from eq_negotiator.negotiation.reading.patterns.safeguards.representation import (
    Representation,
    find_representation,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.signals import find_signals

__all__ = [
    "Keyword",
    "Representation",
    "find_keyword",
    "find_representation",
    "find_signals",
    "is_plain_opt_out",
    "is_readable",
    "limits_contact",
]
