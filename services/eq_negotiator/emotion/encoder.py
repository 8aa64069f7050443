"""Reads a message with the fine-tuned encoder, in one pass for what it shows and what it says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import SECOND_THOUGHTS, DialogueAct, Emotion, QuantityRole, Signal
from eq_negotiator.domain.perception import Perception
from eq_negotiator.domain.understanding import Mention, Setting, Understanding
from eq_negotiator.emotion.excerpts import Excerpt, Piece, excerpt
from eq_negotiator.emotion.labels import LABELS, ROLES, TACTICS
from eq_negotiator.emotion.verdicts import perceive, understand
from eq_negotiator.inference.classifier import TextClassifier
from eq_negotiator.inference.network import Logits
from eq_negotiator.inference.windows import Window

WEIGHTS = Path(__file__).parent / "weights"

# A second thought may have been cut off with the signature. It is enough to put a yes in doubt.
_SECOND_THOUGHTS = [f"act.{act}" for act in SECOND_THOUGHTS - {DialogueAct.AUTOMATIC}]
_DOUBT = 0.3


@dataclass(frozen=True)
class Verdict:
    perception: Perception
    understanding: Understanding


class EncoderReader:
    def __init__(self, folder: Path | None = None) -> None:
        """Loads the shipped model, or the one in `folder`."""
        model = TextClassifier.load(folder or WEIGHTS)
        if missing := [label for label in (*Emotion, *TACTICS) if label not in model.thresholds]:
            raise InputError(f"{folder} is not an emotion model: it does not score {missing[0]}")
        # A lender's model that reads only feelings and signals keeps those, beside the shipped one.
        is_whole = model.thresholds.keys() >= set(LABELS)
        self._model = model if is_whole else TextClassifier.load(WEIGHTS)
        self._partial = None if is_whole else model
        self.version = model.version if is_whole else f"{model.version}, {self._model.version}"
        self._thresholds = self._model.thresholds | model.thresholds
        self._uncertain = self._model.uncertain_thresholds | model.uncertain_thresholds
        self._role_columns = [list(self._model.thresholds).index(role) for role in ROLES]

    def read(self, texts: Sequence[str]) -> list[Perception]:
        verdicts = self.read_excerpts([self.excerpt(text, Setting()) for text in texts])
        return [verdict.perception for verdict in verdicts]

    def excerpt(self, text: str, setting: Setting) -> Excerpt:
        return excerpt(text, setting, self._model.network)

    def read_excerpts(self, excerpts: Sequence[Excerpt]) -> list[Verdict]:
        odds = self._model.log_odds({piece.window for each in excerpts for piece in each.pieces})
        return [self._verdict(each.pieces, odds) for each in excerpts]

    def _verdict(self, pieces: Sequence[Piece], odds: Mapping[Window, Logits]) -> Verdict:
        def pooled(is_trailer: bool) -> dict[str, float]:
            cover = {piece.window for piece in pieces if piece.is_trailer == is_trailer}
            return self._model.pooled([odds[window] for window in cover])

        scores, in_trailer = pooled(False), pooled(True)
        body = [piece for piece in pieces if not piece.is_trailer]
        if self._partial:
            scores |= self._partial.scores(["\n".join(piece.text for piece in body)])[0]
        scores |= {label: max(scores[label], in_trailer[label]) for label in Signal}
        scores |= {
            act: max(scores[act], _DOUBT) for act in _SECOND_THOUGHTS if in_trailer[act] >= _DOUBT
        }
        mentions = [each for piece in body for each in self._mentions(piece, odds[piece.window])]
        perception = perceive(scores, self._thresholds, self._uncertain)
        return Verdict(perception, understand(scores, mentions))

    def _mentions(self, piece: Piece, odds: Logits) -> list[Mention]:
        roles: list[QuantityRole] = list(ROLES.values())
        mentions = []
        for words, places in piece.quantities:
            best = odds.tokens[places, self._role_columns].mean(dim=0).softmax(dim=0).max(dim=0)
            mentions.append(Mention(words, roles[int(best.indices)], float(best.values)))
        return mentions
