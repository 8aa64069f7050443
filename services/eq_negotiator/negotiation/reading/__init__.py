"""What a debtor said. Messages and their `Context` go into `read`, and a `Reading` comes out."""

from eq_negotiator.negotiation.reading.floor import Keyword, Representation
from eq_negotiator.negotiation.reading.lanes import in_lane, place_in_line
from eq_negotiator.negotiation.reading.reader import (
    as_if_repeated,
    most_recent,
    read,
    screen,
    screen_alone,
    signals_alone,
    warm_up,
)
from eq_negotiator.negotiation.reading.values import Context, Message, OpenOffer, Reach, Reading

__all__ = [
    "Context",
    "Keyword",
    "Message",
    "OpenOffer",
    "Reach",
    "Reading",
    "Representation",
    "as_if_repeated",
    "in_lane",
    "most_recent",
    "place_in_line",
    "read",
    "screen",
    "screen_alone",
    "signals_alone",
    "warm_up",
]
