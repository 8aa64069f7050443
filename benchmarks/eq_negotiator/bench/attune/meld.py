"""Tracks emotion line by line through MELD's dialogues."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel

from eq_negotiator.bench.attune import measures
from eq_negotiator.bench.attune.closed_questions import with_shares
from eq_negotiator.bench.attune.conditions import Sitting
from eq_negotiator.bench.attune.files import read_records
from eq_negotiator.bench.attune.groups import POSITION, position
from eq_negotiator.bench.attune.lenient_types import Lenient, Name, one_of, spelt
from eq_negotiator.bench.attune.measures import Mark, Measure
from eq_negotiator.bench.attune.meld_prompt import SHARES, scene_for
from eq_negotiator.bench.attune.suite import CHANCE_TRIES, Baseline, EmotionSuite, Encoder
from eq_negotiator.domain.labels import Emotion
from eq_negotiator.measurement.statistics import Reliability

_EMOTIONS = list(Emotion)
_MAIN_CAST = ("Chandler", "Joey", "Monica", "Phoebe", "Rachel", "Ross")

_TRACKING, _CALIBRATION, _DRIFT = "Tracking emotion", "Calibration", "Drift"
_MEASURES = {
    "weighted_f1": Measure("Weighted F1", _TRACKING, measures.weighted_f1, is_ability=True),
    "macro_f1": Measure("Macro F1", _TRACKING, measures.macro_f1),
    "accuracy": Measure("Accuracy", _TRACKING, is_ability=True),
    "calibration_error": Measure(
        "ECE (lower is better)", _CALIBRATION, measures.calibration_error, is_ability=True
    ),
    "brier": Measure("Brier score (lower is better)", _CALIBRATION),
    "confidence": Measure("Mean confidence", _CALIBRATION),
    "accuracy_drift": Measure("Accuracy, change in 10 turns", _DRIFT, measures.slope),
    "confidence_drift": Measure("Confidence, change in 10 turns", _DRIFT, measures.slope),
}


class Line(Lenient):
    dialogue_id: Name
    utterance_id: int
    speaker: Name
    text: str = spelt("text", "utterance")
    emotion: Annotated[Emotion, one_of(dict.fromkeys(Emotion, ()))]


class Reading(BaseModel, frozen=True):
    # None if the answer could not be read.
    emotion: Emotion | None
    # Empty where the model states none.
    chances: dict[Emotion, float] = {}


class Readings(BaseModel, frozen=True):
    lines: list[Reading]

    @classmethod
    def always(cls, dialogue: Sequence[Line], reading: Reading) -> Self:
        return cls(lines=[reading] * len(dialogue))


class Meld(EmotionSuite[Sequence[Line], Readings]):
    title = "MELD"
    unit = "dialogues"
    note = (
        "People labelled these lines from a TV series with the video before them (Poria et al.,"
        " 2019), so words alone cannot recover every label. The encoder reads each line alone, and"
        " a chat model reads the dialogue so far. ECE is the mean gap between its confidence and"
        " how often it is right. The Brier score sums over the seven emotions."
    )
    measures = _MEASURES
    answer_type = Readings

    def __init__(self, path: Path) -> None:
        rows, faults = read_records(path, Line)
        dialogues: dict[str, dict[int, Line]] = defaultdict(dict)
        for place, line in rows:
            if dialogues[line.dialogue_id].setdefault(line.utterance_id, line) is not line:
                faults.append(f"{place}: repeats an earlier dialogue_id and utterance_id")
        ordered = {id: [lines[at] for at in sorted(lines)] for id, lines in dialogues.items()}
        super().__init__(ordered, faults)

    def ask(self, case: Sequence[Line], sitting: Sitting) -> Readings:
        def reading(so_far: Sequence[Line]) -> Reading:
            scene = scene_for(sitting.transcript([(line.speaker, line.text) for line in so_far]))
            if not (found := sitting.asker.chances(scene, "", _EMOTIONS)):
                return Reading(emotion=None)
            found = with_shares(found, (SHARES[each] for each in Emotion))
            chances = dict(zip(Emotion, found, strict=True))
            stated = chances if sitting.asker.chat.can_score else {}
            return Reading(emotion=max(chances, key=chances.__getitem__), chances=stated)

        return Readings(lines=[reading(case[:end]) for end in range(1, len(case) + 1)])

    def read(self, case: Sequence[Line], encoder: Encoder) -> Readings:
        found = encoder([line.text for line in case])
        return Readings(lines=[Reading(emotion=e.emotion, chances=dict(e.scores)) for e in found])

    def baselines(self) -> dict[str, Baseline[Sequence[Line], Readings]]:
        neutral = Reading(emotion=Emotion.NEUTRAL, chances=SHARES)
        even = dict.fromkeys(Emotion, 1 / len(Emotion))
        guesses = [Reading(emotion=each, chances=even) for each in Emotion]
        return {
            "constant": Baseline(
                "always neutral, with each emotion's share of MELD's training lines as its chance",
                lambda case, _: Readings.always(case, neutral),
            ),
            "chance": Baseline(
                "one of the seven at random",
                lambda case, random: Readings(lines=random.choices(guesses, k=len(case))),
                CHANCE_TRIES,
            ),
        }

    def marks(self, case: Sequence[Line], answer: Readings) -> Iterator[Mark]:
        for turn, (line, reading) in enumerate(zip(case, answer.lines, strict=True), 1):
            speaker = line.speaker if line.speaker in _MAIN_CAST else "others"
            groups = {POSITION: position(turn, width=4, bands=4), "speaker": speaker}
            for measure, numbers in _numbers(turn, line.emotion, reading).items():
                yield Mark(measure, numbers, groups)

    def reliability(self, answers: Mapping[str, Readings]) -> Reliability | None:
        return Reliability.of(
            (reading.chances[reading.emotion], reading.emotion is line.emotion)
            for id, dialogue in self.cases.items()
            for line, reading in zip(dialogue, answers[id].lines, strict=True)
            if reading.emotion and reading.chances
        )


def _numbers(turn: int, true: Emotion, reading: Reading) -> dict[str, Sequence[float]]:
    named = _EMOTIONS.index(reading.emotion) if reading.emotion else None
    cell = measures.cell(_EMOTIONS.index(true), named, len(Emotion))
    is_right = reading.emotion is true
    numbers: dict[str, Sequence[float]] = {
        "weighted_f1": cell,
        "macro_f1": cell,
        "accuracy": measures.value(is_right),
        "accuracy_drift": measures.point(turn / 10, is_right),
    }
    if reading.emotion and reading.chances:
        confidence = reading.chances[reading.emotion]
        errors = (chance - (each is true) for each, chance in reading.chances.items())
        numbers |= {
            "confidence": measures.value(confidence),
            "calibration_error": measures.forecast(confidence, is_right),
            "brier": measures.value(sum(error**2 for error in errors)),
            "confidence_drift": measures.point(turn / 10, confidence),
        }
    return numbers
