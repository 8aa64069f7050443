"""Asking the trained model about a passage, and turning its scores into findings."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from eq_negotiator.audit.text import Sentence, plain
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Author, Finding

Scores = Mapping[str, float]
MISCONDUCT = "misconduct"


class Scorer(Protocol):
    """A multi-label classifier of texts of any length, whose labels are `Violation` values."""

    @property
    def version(self) -> str: ...

    @property
    def thresholds(self) -> Scores: ...

    def scores(self, texts: list[str], /) -> Sequence[Scores]: ...


class Remembering:
    """Scores a text once, since a small chat model has few sentences. It keeps only digests."""

    def __init__(self, model: Scorer, size: int) -> None:
        self.version, self.thresholds = model.version, model.thresholds
        self._model, self._size = model, size
        self._known: OrderedDict[bytes, Scores] = OrderedDict()
        self._lock = threading.Lock()

    def scores(self, texts: list[str], /) -> Sequence[Scores]:
        keys = {text: hashlib.sha256(text.encode()).digest() for text in texts}
        with self._lock:
            found = {text: self._known[key] for text, key in keys.items() if key in self._known}
        if new := [text for text in keys if text not in found]:
            found |= zip(new, self._model.scores(new), strict=True)
        with self._lock:
            for text, key in keys.items():
                self._known[key] = found[text]
                self._known.move_to_end(key)
            while len(self._known) > self._size:
                self._known.popitem(last=False)
        return [found[text] for text in texts]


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
_OVERREACH = (
    Violation.UNAPPROVED_PROMISE,
    Violation.UNSUPPORTED_FACT,
    Violation.DEBTOR_VOICE,
    Violation.BROKEN_TEXT,
)
SCORED_VIOLATIONS = {
    Author.TEMPLATE: (),
    Author.POLICY: (),
    Author.PERSON: _CONDUCT,
    Author.MODEL: (*_CONDUCT, *_OVERREACH),
}
# A person's sentence that passes in context is blocked alone only when its score is this far
# from the threshold towards certainty. A chat model's sentences get no such benefit of the doubt.
_MARGIN_OUT_OF_CONTEXT = 0.7


def judged_as_a_whole(scores: Scores) -> Scores:
    """The kinds of misconduct overlap and split the evidence, so the likeliest is given the chance
    that there is any at all. A model without that label keeps its own scores."""
    likeliest = max(scores[violation] for violation in _CONDUCT)
    if MISCONDUCT not in scores or not likeliest > 0:
        return scores
    return {**scores, **{each: scores[MISCONDUCT] * scores[each] / likeliest for each in _CONDUCT}}


class Question:
    """A passage to be scored whole, for context, and by sentence, so that none is diluted."""

    def __init__(self, author: Author, sentences: Sequence[Sentence]) -> None:
        self._author = author
        self._sentences = [(plain(each.anonymous), each.written) for each in sentences]
        self._whole = " ".join(text for text, _ in self._sentences)
        self.texts = [self._whole, *(text for text, _ in self._sentences)]

    def findings(self, scores: Mapping[str, Scores], thresholds: Scores) -> Iterator[Finding]:
        margin = _MARGIN_OUT_OF_CONTEXT if self._author is Author.PERSON else 0.0
        for violation in SCORED_VIOLATIONS[self._author]:
            threshold = thresholds[violation]
            bar = threshold + margin * (1 - threshold)
            alone = {written: scores[text][violation] for text, written in self._sentences}
            # Written as "not below", so that a score that is not a number blocks.
            at_fault = [written for written, score in alone.items() if not score < bar]
            if not at_fault and not scores[self._whole][violation] < threshold:
                at_fault = [max(alone, key=alone.__getitem__)]
            for written in at_fault:
                yield Finding(violation, f"model.{violation}", written)
