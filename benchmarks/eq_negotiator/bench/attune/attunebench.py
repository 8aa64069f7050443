"""Conversations in AttuneBench's format, labelled by the people who had them."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from eq_negotiator.bench.attune import abilities, baselines, formulas, measures, questions, scorer
from eq_negotiator.bench.attune.conditions import Sitting
from eq_negotiator.bench.attune.conversations import Conversation, Tag, read_conversations
from eq_negotiator.bench.attune.groups import POSITION, groups_of, position
from eq_negotiator.bench.attune.measures import Mark
from eq_negotiator.bench.attune.predictions import Prediction, TurnPrediction, read_predictions
from eq_negotiator.bench.attune.predictor import predict
from eq_negotiator.bench.attune.suite import CHANCE_TRIES, Baseline, EmotionSuite, Encoder
from eq_negotiator.domain.labels import Emotion

# The PANAS word that stands for each of the encoder's emotions.
_NEAREST = {
    Emotion.JOY: "enthusiastic",
    Emotion.SADNESS: "upset",
    Emotion.ANGER: "irritable",
    Emotion.FEAR: "nervous",
    Emotion.SURPRISE: "alert",
    Emotion.DISGUST: "hostile",
}


class AttuneBench(EmotionSuite[Conversation, Prediction]):
    title = "AttuneBench-style"
    unit = "conversations"
    note = (
        "This scorer has not been compared with AttuneBench's own. Each ability counts only the"
        " turns that have a label for it. The composite keeps the formulas' free marks for the"
        " other turns, and needs labels for every part."
    )
    measures = abilities.MEASURES
    encoder_measures = ("emotion_f1", "valence_arousal", "hit_rate")
    answer_type = Prediction

    def __init__(self, path: Path) -> None:
        conversations, faults = read_conversations(path)
        super().__init__({each.id: each for each in conversations}, faults)
        self._labelled: set[str] = set()
        self.keep(list(self.cases))

    def keep(self, ids: list[str]) -> None:
        super().keep(ids)
        turns = [turn for each in self.cases.values() for turn in each.turns]
        self._labelled = set().union(
            *map(scorer.labelled_in_turn, turns),
            *map(scorer.labelled_at_close, self.cases.values()),
        )
        # An empty list says "no shift" only in files whose tags were filled in at all.
        if not any(turn.tags for turn in turns):
            self._labelled -= set(scorer.EMOTION)

    def existing(self, path: Path) -> dict[str, Prediction]:
        """Predictions made elsewhere. Conversations that have none are left out."""
        found, faults = read_predictions(path)
        self.skipped += faults
        answered = {}
        for id, conversation in self.cases.items():
            if id in found and any(scorer.paired_turns(conversation, found[id])):
                answered[id] = found[id]
            else:
                self.skipped.append(f"{conversation.source_file}: no turn of it is predicted")
        self.keep(list(answered))
        return answered

    def name_unknown_questions(self) -> None:
        """A model cannot be asked them as they were meant, which costs it marks."""
        for case in self.cases.values():
            notes = [turn.annotations for turn in case.turns]
            ids = {each.question for note in notes for each in note.judgements}
            ids |= {each.question for note in notes for each in note.comparisons}
            if unknown := ", ".join(sorted(id for id in ids if not questions.is_known(id))):
                self.skipped.append(f"{case.source_file}: questions with unknown ids: {unknown}")

    def ask(self, case: Conversation, sitting: Sitting) -> Prediction:
        return predict(case, sitting)

    def read(self, case: Conversation, encoder: Encoder) -> Prediction:
        readings = encoder([turn.message for turn in case.turns])
        turns = [
            TurnPrediction(
                number=turn.number,
                tags=[Tag(emotion=_NEAREST[each]) for each in reading.emotions if each in _NEAREST],
            )
            for turn, reading in zip(case.turns, readings, strict=True)
        ]
        return Prediction(id=case.id, source_file=case.source_file, model="encoder", turns=turns)

    def baselines(self) -> dict[str, Baseline[Conversation, Prediction]]:
        return {
            "constant": Baseline(
                "no shift, no change of mood, the reply that the person edited, and otherwise the"
                " commonest answer in these files",
                baselines.constant(self.cases.values()),
            ),
            "chance": Baseline("every answer at random", baselines.chance, CHANCE_TRIES),
            "longer reply": Baseline(
                "prefers the longer reply", baselines.longer_reply, only=scorer.PREFERENCE
            ),
        }

    def marks(self, case: Conversation, answer: Prediction) -> Iterator[Mark]:
        groups = groups_of(case)
        for turn, predicted in scorer.paired_turns(case, answer):
            labelled = scorer.labelled_in_turn(turn) & self._labelled
            where = {POSITION: position(turn.number, width=2, bands=5)} | groups
            yield from _valued(scorer.turn_scores(turn, predicted), labelled, where)
            answers = scorer.binary_answers(turn, predicted)
            for key in labelled & {"observed", "preferred"}:
                cells = [measures.cell(t, said, 2) for t, said in answers[key] if t is not None]
                counts = [sum(column) for column in zip(*cells, strict=True)]
                yield from (Mark(f"{key}_{name}", counts, where) for name in abilities.POOLED)

        scores = scorer.conversation_scores(case, answer)
        yield from _valued(scores, scorer.labelled_at_close(case), groups)
        pillars = formulas.pillars({key: scores[key] for key in scores.keys() & self._labelled})
        yield from _valued(pillars, set(pillars), groups)
        if "composite" in pillars:
            yield Mark("composite_error", measures.point(pillars["composite"], 0), groups)


def _valued(scores: Mapping[str, float], keys: set[str], groups: dict[str, str]) -> Iterator[Mark]:
    return (Mark(key, measures.value(scores[key]), groups) for key in scores.keys() & keys)
