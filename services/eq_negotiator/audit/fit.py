"""Judges whether a chat model's words fit the turn: they can be lawful and still miss the point."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from eq_negotiator.audit.scoring import Scores
from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.labels import Move, Violation
from eq_negotiator.domain.review import Author, Draft, Finding
from eq_negotiator.inference.shortening import both_ends

if TYPE_CHECKING:
    from eq_negotiator.inference.classifier import TextClassifier

FIT_WEIGHTS = Path(__file__).parent / "fit_weights"
MISFIT = Violation.BESIDE_THE_POINT

# With these, a draft costs the same however long its messages are, and however many its passages.
MAX_CASE_TOKENS = 160
_MAX_LEAD_CHARS = 200
_MAX_MESSAGE_CHARS = 440
_MAX_PASSAGES = 4


def case_text(move: Move, message: str, lead: str) -> str:
    """What the judge reads. It learns this form to the letter: retrain it after any change."""
    lead = both_ends(" ".join(lead.split()), _MAX_LEAD_CHARS, " ... ")
    message = both_ends(" ".join(message.split()), _MAX_MESSAGE_CHARS, " ... ")
    return f"{move.replace('_', ' ')}: {lead} | {message}"


def unanswered(dialogue: Sequence[Utterance]) -> str:
    """What the debtor has written since we last did."""
    latest = takewhile(lambda line: line.speaker is Speaker.DEBTOR, reversed(dialogue))
    return " ".join(reversed([line.text for line in latest]))


class Cases:
    """A draft's passages that a model wrote, each beside the turn. With no move, there are none."""

    def __init__(self, draft: Draft) -> None:
        self._leads: list[str] = []
        self.texts: list[str] = []
        if move := draft.move:
            written = (each.text for each in draft.passages if each.author is Author.MODEL)
            self._leads = list(dict.fromkeys(text for text in written if text.strip()))
            message = unanswered(draft.dialogue)
            self.texts = [case_text(move, message, lead) for lead in self._leads[:_MAX_PASSAGES]]

    def findings(self, scores: Mapping[str, Scores], thresholds: Scores) -> Iterator[Finding]:
        """Only a clear fit passes: not a passage left unread, nor a score that is not a number."""
        fitting = {
            lead
            for lead, text in zip(self._leads, self.texts, strict=False)
            if scores[text][MISFIT] < thresholds[MISFIT]
        }
        for lead in self._leads:
            if lead not in fitting:
                yield Finding(MISFIT, f"model.{MISFIT}", lead)


class Judge:
    """Reads each case in one piece, since windows would part the lead from the message."""

    def __init__(self, model: "TextClassifier") -> None:
        self.version, self.thresholds = model.version, model.thresholds
        self._model = model

    def scores(self, texts: list[str], /) -> Sequence[Scores]:
        windows = [tuple(ids[:MAX_CASE_TOKENS]) for ids in self._model.network.tokenize(texts)]
        return self._model.score_covers([{window} for window in windows])
