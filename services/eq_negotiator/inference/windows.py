"""Covers a long text with overlapping windows of whole sentences."""

from collections.abc import Iterable, Iterator, Sequence

# Two or three sentences: few of the texts that the models are trained on are longer.
WINDOW_TOKENS = 48
_OVERLAP_TOKENS = 16

Window = tuple[int, ...]


def windows(sentences: Sequence[Sequence[int]]) -> Iterator[Window]:
    """Every token is in a window, and a sentence is cut only if it overflows one alone."""
    window: list[int] = []
    last: Sequence[int] = ()
    for piece in (piece for sentence in sentences for piece in _pieces(sentence)):
        if len(window) + len(piece) > WINDOW_TOKENS:
            yield tuple(window)
            # The sentence before may say who "he" is, or what "that" was.
            room = min(_OVERLAP_TOKENS, WINDOW_TOKENS - len(piece))
            window = list(last) if len(last) <= room else []
        window += piece
        last = piece
    if window:
        yield tuple(window)


def token_count(windows: Iterable[Window]) -> int:
    """What the encoder is given, with its start and end marks."""
    return sum(len(window) + 2 for window in windows)


def _pieces(sentence: Sequence[int]) -> Iterator[Sequence[int]]:
    if sentence:
        stop = max(1, len(sentence) - _OVERLAP_TOKENS)
        for start in range(0, stop, WINDOW_TOKENS - _OVERLAP_TOKENS):
            yield sentence[start : start + WINDOW_TOKENS]
