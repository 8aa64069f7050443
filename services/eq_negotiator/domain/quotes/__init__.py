"""Separating what a debtor wrote from what their phone or mail program put around it."""

from eq_negotiator.domain.quotes.markup import visible_text
from eq_negotiator.domain.quotes.reactions import is_reaction
from eq_negotiator.domain.quotes.removal import own_words, quotations
from eq_negotiator.domain.quotes.subjects import with_own_subject
from eq_negotiator.domain.quotes.trailers import split_trailer

__all__ = [
    "is_reaction",
    "own_words",
    "quotations",
    "split_trailer",
    "visible_text",
    "with_own_subject",
]
