"""The few rules and cues that protect a debtor even when every model is down."""

from eq_negotiator.negotiation.reading.floor.keywords import Keyword, find_keyword
from eq_negotiator.negotiation.reading.floor.language import is_readable
from eq_negotiator.negotiation.reading.floor.opt_out import is_plain_opt_out
from eq_negotiator.negotiation.reading.floor.representation import (
    Representation,
    find_representation,
)
from eq_negotiator.negotiation.reading.floor.signals import Findings, examine, find_signals

__all__ = [
    "Findings",
    "Keyword",
    "Representation",
    "examine",
    "find_keyword",
    "find_representation",
    "find_signals",
    "is_plain_opt_out",
    "is_readable",
]
