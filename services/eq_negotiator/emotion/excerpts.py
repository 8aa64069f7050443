"""Chooses what the encoder reads of a message, so that no message can cost it much."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eq_negotiator.domain.abandonment import stop_if_abandoned
from eq_negotiator.domain.quantities import find_quantities
from eq_negotiator.domain.quotes import split_trailer
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.domain.understanding import Setting
from eq_negotiator.emotion.labels import setting_words
from eq_negotiator.inference.network import Network
from eq_negotiator.inference.noise import thinned
from eq_negotiator.inference.plain_text import plain_text
from eq_negotiator.inference.windows import Window, token_count, tokens_within, windows

# Four or five sentences, so that a second thought is read together with what it takes back.
WINDOW_TOKENS = 80
# Prose of the greatest length allowed comes to less than this, and is read whole.
MOST_TOKENS = 8000
# Whatever comes to more is not prose. It goes to a person, so little is spent on it.
_TOKENS_AT_EACH_END = 500
# More than a signature or a few rows of emoji.
_MOST_LOST_CHARS = 1000
# "Starting Feb 15" looks like a name on a line of its own. The model can tell them apart.
_SHORT_TRAILER_CHARS = 40


class Quantity(NamedTuple):
    words: str
    # Of its tokens, within its window.
    places: slice


class Piece(NamedTuple):
    text: str
    window: Window
    quantities: tuple[Quantity, ...]
    # It is from a signature or a footer.
    is_trailer: bool


@dataclass(frozen=True)
class Excerpt:
    pieces: Sequence[Piece]
    # Enough is left out that a person should read the message.
    partly_read: bool

    @property
    def tokens(self) -> int:
        return token_count({piece.window for piece in self.pieces})


def excerpt(text: str, setting: Setting, network: Network) -> Excerpt:
    legible = thinned(text)
    body, trailer = split_trailer(legible.text)
    if len(trailer) <= _SHORT_TRAILER_CHARS and ">" not in trailer:
        body, trailer = legible.text, ""
    preface = network.preface(setting_words(setting))
    pieces = [*_pieces(body, preface, network, False), *_pieces(trailer, preface, network, True)]
    whole = Excerpt(pieces, partly_read=legible.lost_chars > _MOST_LOST_CHARS)
    if whole.tokens <= MOST_TOKENS:
        return whole
    return Excerpt([*_first(pieces), *_first(reversed(pieces))], partly_read=True)


def _pieces(text: str, preface: list[int], network: Network, is_trailer: bool) -> Iterator[Piece]:
    """Windows overlap, and a quantity belongs to the first that holds all of it."""
    stop_if_abandoned()
    if not (text := plain_text(text)).strip():
        return
    [tokens] = network.locate([text])
    sentences = [tokens_within(tokens.spans, *span) for span in _sentence_spans(text)]
    waiting = [(text[a:b], tokens_within(tokens.spans, a, b)) for a, b in find_quantities(text)][
        ::-1
    ]
    for places in windows(sentences, WINDOW_TOKENS):
        shift, quantities = len(preface) - places[0], []
        while waiting and waiting[-1][1].stop <= places[-1] + 1:
            words, at = waiting.pop()
            quantities.append(
                Quantity(words, slice(max(at.start, places[0]) + shift, at.stop + shift))
            )
        words = text[tokens.spans[places[0]][0] : tokens.spans[places[-1]][1]]
        yield Piece(
            words, (*preface, *(tokens.ids[at] for at in places)), tuple(quantities), is_trailer
        )


def _sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    end = 0
    for sentence in split_sentences(text):
        start = text.index(sentence, end)
        end = start + len(sentence)
        yield start, end


def _first(pieces: Iterable[Piece]) -> Iterator[Piece]:
    spent = 0
    for piece in pieces:
        spent += token_count([piece.window])
        if spent > _TOKENS_AT_EACH_END:
            return
        yield piece
