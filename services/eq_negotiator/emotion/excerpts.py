"""Chooses what the encoder reads of a message, so that no message can cost it much."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from eq_negotiator.inference.noise import thinned
from eq_negotiator.inference.windows import Window, token_count

# Prose of the greatest length allowed comes to less than this, and is read whole.
MOST_TOKENS = 8000
# Whatever comes to more is not prose. It goes to a person, so little is spent on it.
_TOKENS_AT_EACH_END = 500
# More than a signature or a few rows of emoji.
_MOST_LOST_CHARS = 1000


@dataclass(frozen=True)
class Excerpt:
    windows: frozenset[Window]
    # Enough is left out that a person should read the message.
    partly_read: bool

    @property
    def tokens(self) -> int:
        return token_count(self.windows)


def excerpt(text: str, cover: Callable[[str], Sequence[Window]]) -> Excerpt:
    legible = thinned(text)
    windows = cover(legible.text)
    whole = Excerpt(frozenset(windows), partly_read=legible.lost_chars > _MOST_LOST_CHARS)
    if whole.tokens <= MOST_TOKENS:
        return whole
    return Excerpt(frozenset([*_first(windows), *_first(reversed(windows))]), partly_read=True)


def _first(windows: Iterable[Window]) -> Iterator[Window]:
    spent = 0
    for window in windows:
        spent += token_count([window])
        if spent > _TOKENS_AT_EACH_END:
            return
        yield window
