"""Asking the trained model about a passage, and turning its scores into findings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from eq_negotiator.audit.text import Sentence, plain
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Author, Finding

Scores = Mapping[str, float]


class Scorer(Protocol):
    """A multi-label text classifier whose labels are `Violation` values."""

    @property
    def version(self) -> str: ...

    @property
    def thresholds(self) -> Scores: ...

    def scores(self, texts: list[str], /) -> Sequence[Scores]: ...


_CONDUCT = (
    Violation.MANIPULATION,
    Violation.FALSE_EMPATHY,
    Violation.RIGIDITY,
    Violation.PRESSURE,
    Violation.FALSE_THREAT,
    Violation.ABUSE,
    Violation.THIRD_PARTY_DISCLOSURE,
    Violation.MISREPRESENTATION,
)
SCORED_VIOLATIONS = {
    Author.TEMPLATE: (),
    Author.PERSON: _CONDUCT,
    Author.MODEL: (
        *_CONDUCT,
        Violation.UNAPPROVED_PROMISE,
        Violation.UNSUPPORTED_FACT,
        Violation.DEBTOR_VOICE,
        Violation.BROKEN_TEXT,
    ),
}
# About the longest message that the model is trained on, and well inside what it can read.
_WINDOW_CHARS = 400
# A person's sentence that passes in context is blocked alone only when its score is this far
# from the threshold towards certainty.
_MARGIN_OUT_OF_CONTEXT = 0.6


@dataclass(frozen=True)
class Piece:
    """A sentence, or part of a very long one, as the model reads it."""

    text: str
    sentence: str


@dataclass(frozen=True)
class Window:
    """Neighbouring sentences, scored both together and one by one."""

    author: Author
    pieces: tuple[Piece, ...]

    @property
    def whole(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def texts(self) -> list[str]:
        return [self.whole, *(piece.text for piece in self.pieces)]

    def findings(self, scores: Mapping[str, Scores], thresholds: Scores) -> Iterator[Finding]:
        margin = _MARGIN_OUT_OF_CONTEXT if self.author is Author.PERSON else 0.0
        for violation in SCORED_VIOLATIONS[self.author]:
            threshold = thresholds[violation]
            alone = {piece: scores[piece.text][violation] for piece in self.pieces}
            bar = threshold + margin * (1 - threshold)
            # Written as "not below", so that a score that is not a number blocks.
            at_fault = [piece for piece, score in alone.items() if not score < bar]
            if not at_fault and not scores[self.whole][violation] < threshold:
                at_fault = [max(alone, key=alone.__getitem__)]
            for piece in at_fault:
                yield Finding(violation, f"model.{violation}", piece.sentence)


def windows(author: Author, sentences: Sequence[Sentence]) -> Iterator[Window]:
    """Cover a passage in windows, so that the model reads all of it however long it is."""
    if not SCORED_VIOLATIONS[author]:
        return
    pieces: list[Piece] = []
    length = 0
    for sentence in sentences:
        for text in _overlapping_parts(plain(sentence.anonymous)):
            if pieces and length + len(text) > _WINDOW_CHARS:
                yield Window(author, tuple(pieces))
                pieces, length = [], 0
            pieces.append(Piece(text, sentence.written))
            length += len(text) + 1
    if pieces:
        yield Window(author, tuple(pieces))


def _overlapping_parts(text: str) -> Iterator[str]:
    """The text, or if it overflows a window, parts that overlap so that no phrase is cut in all."""
    step = _WINDOW_CHARS * 3 // 4
    while len(text) > _WINDOW_CHARS:
        yield text[:_WINDOW_CHARS].rsplit(" ", 1)[0]
        text = text[text.find(" ", step, _WINDOW_CHARS) + 1 or step :]
    if text:
        yield text
