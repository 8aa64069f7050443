"""Covers a long text with overlapping windows of whole sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

# Two or three sentences: few of the texts that the models are trained on are longer.
WINDOW_TOKENS = 48
_OVERLAP_TOKENS = 16

Window = tuple[int, ...]


def windows(sentences: Sequence[Sequence[int]], size: int = WINDOW_TOKENS) -> Iterator[Window]:
    """Every token is in a window, and a sentence is cut only if it overflows one alone."""
    window: list[int] = []
    last: Sequence[int] = ()
    for piece in (piece for sentence in sentences for piece in _pieces(sentence, size)):
        if len(window) + len(piece) > size:
            yield tuple(window)
            # The sentence before may say who "he" is, or what "that" was.
            room = min(_OVERLAP_TOKENS, size - len(piece))
            window = list(last) if len(last) <= room else []
        window += piece
        last = piece
    if window:
        yield tuple(window)


def tokens_within(spans: Sequence[tuple[int, int]], start: int, end: int) -> range:
    """The places of the tokens that overlap these characters."""
    first = bisect_right(spans, start, key=lambda span: span[1])
    return range(first, bisect_left(spans, end, key=lambda span: span[0]))


def token_count(windows: Iterable[Window]) -> int:
    """What the encoder is given, with its start and end marks."""
    return sum(len(window) + 2 for window in windows)


def _pieces(sentence: Sequence[int], size: int) -> Iterator[Sequence[int]]:
    if sentence:
        stop = max(1, len(sentence) - _OVERLAP_TOKENS)
        for start in range(0, stop, size - _OVERLAP_TOKENS):
            yield sentence[start : start + size]
