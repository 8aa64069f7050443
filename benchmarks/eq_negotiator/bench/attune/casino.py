"""Predicts how satisfied each negotiator said they were, in CaSiNo's campsite negotiations."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from pydantic import BaseModel, Field

from eq_negotiator.bench.attune import measures
from eq_negotiator.bench.attune.closed_questions import Scene, expected, listed, with_shares
from eq_negotiator.bench.attune.conditions import Sitting
from eq_negotiator.bench.attune.files import read_records
from eq_negotiator.bench.attune.groups import age_band
from eq_negotiator.bench.attune.lenient_types import Lenient, Name, one_of
from eq_negotiator.bench.attune.measures import Mark, Measure
from eq_negotiator.bench.attune.suite import CHANCE_TRIES, Baseline, EmotionSuite, Encoder
from eq_negotiator.domain.labels import Emotion
from eq_negotiator.domain.perception import Perception

_LEVELS = (
    "Extremely dissatisfied",
    "Slightly dissatisfied",
    "Undecided",
    "Slightly satisfied",
    "Extremely satisfied",
)
_MEDIAN = 4
_NAMES = ("Alex", "Sam")
_INSTRUCTION = (
    "Two campers negotiate over food, water and firewood. Judge how satisfied one of them is with"
    f" the result. Answer with one of: {listed(_LEVELS)}."
)
_WALK_AWAY = "Walk-Away"
_MOVES = {
    "Submit-Deal": "proposes a deal",
    "Accept-Deal": "accepts",
    "Reject-Deal": "rejects it",
    _WALK_AWAY: "walks away with no deal",
}
_UNPLEASANT = (Emotion.SADNESS, Emotion.ANGER, Emotion.FEAR, Emotion.DISGUST)
# From the last 100 training dialogues in seed 0's draw: each level's share, and two least-squares
# lines as (intercept, slope).
_SHARES = (0.005, 0.11, 0.035, 0.43, 0.42)
_FROM_WARMTH = (3.973, 0.852)
_FROM_POINTS = (2.864, 0.0696)

_SECTION = "Predicting a negotiator's satisfaction, from 1 to 5"
_MEASURES = {
    "correlation": Measure("Correlation", _SECTION, measures.correlation, is_ability=True),
    "error": Measure("Mean error (lower is better)", _SECTION, is_ability=True),
}


class _Message(Lenient):
    id: Name
    text: str = ""
    task_data: dict[str, Any] = Field(default={})

    @property
    def in_words(self) -> str:
        if not (move := _MOVES.get(self.text)):
            return self.text
        if isinstance(kept := self.task_data.get("issue2youget"), dict):
            counts = ", ".join(f"{count} {item.lower()}" for item, count in kept.items())
            move += f", keeping {counts}, of 3 each"
        return f"({move})"


class _Outcomes(Lenient):
    points_scored: float
    satisfaction: Annotated[str, one_of(dict.fromkeys(_LEVELS, ()))]


class _Demographics(Lenient):
    age: float | None = None
    gender: str = ""


class _Personality(Lenient):
    svo: str = ""


class _Negotiator(Lenient):
    outcomes: _Outcomes
    demographics: _Demographics = _Demographics()
    personality: _Personality = _Personality()


class Negotiation(Lenient):
    dialogue_id: Name
    chat_logs: list[_Message] = Field(min_length=1)
    participant_info: dict[Name, _Negotiator] = Field(min_length=2, max_length=2)


class Ratings(BaseModel, frozen=True):
    # For each negotiator. None if the answer could not be read.
    satisfaction: dict[str, float | None]


class Casino(EmotionSuite[Negotiation, Ratings]):
    title = "CaSiNo negotiations"
    unit = "dialogues"
    note = (
        "Each negotiator rated their own satisfaction (Chawla et al., 2021; CC BY 4.0). A chat"
        " model sees the talk and the deal, and the encoder one side's messages. Neither sees the"
        " points. An unreadable answer counts as undecided."
    )
    measures = _MEASURES
    answer_type = Ratings

    def __init__(self, path: Path) -> None:
        rows, faults = read_records(path, Negotiation)
        cases: dict[str, Negotiation] = {}
        for place, row in rows:
            if cases.setdefault(row.dialogue_id, row) is not row:
                faults.append(f"{place}: repeats an earlier dialogue_id")
        super().__init__(cases, faults)

    def ask(self, case: Negotiation, sitting: Sitting) -> Ratings:
        names = dict(zip(sorted(case.participant_info), _NAMES, strict=True))
        said = [(names.get(each.id, each.id), each.in_words) for each in case.chat_logs]
        scene = Scene(_INSTRUCTION, sitting.transcript(said))

        def rating(name: str) -> float | None:
            chances = sitting.asker.chances(scene, f"How satisfied is {name}?", _LEVELS)
            return expected(with_shares(chances, _SHARES)) if chances else None

        return Ratings(satisfaction={id: rating(name) for id, name in names.items()})

    def read(self, case: Negotiation, encoder: Encoder) -> Ratings:
        def rating(id: str) -> float:
            own = [m.text for m in case.chat_logs if m.id == id and m.text not in _MOVES]
            return _on_line(_FROM_WARMTH, fmean(map(_warmth, encoder(own))) if own else 0)

        return Ratings(satisfaction={id: rating(id) for id in case.participant_info})

    def baselines(self) -> dict[str, Baseline[Negotiation, Ratings]]:
        return {
            "constant": Baseline(
                "always slightly satisfied, the median",
                lambda case, _: Ratings(satisfaction=dict.fromkeys(case.participant_info, _MEDIAN)),
            ),
            "chance": Baseline(
                "one of the five at random",
                lambda case, random: Ratings(
                    satisfaction={id: random.randint(1, 5) for id in case.participant_info}
                ),
                CHANCE_TRIES,
            ),
            "points scored": Baseline(
                "a straight line from the negotiator's points, which are private",
                lambda case, _: _from_points(case.participant_info),
            ),
        }

    def marks(self, case: Negotiation, answer: Ratings) -> Iterator[Mark]:
        ending = "walk-away" if case.chat_logs[-1].text == _WALK_AWAY else "deal"
        for id, person in case.participant_info.items():
            age = person.demographics.age
            facts = {
                "ending": ending,
                "participant's gender": person.demographics.gender,
                "participant's age": age_band(age) if age else "",
                "participant's social values": person.personality.svo,
            }
            groups = {way: group for way, group in facts.items() if group}
            true = 1 + _LEVELS.index(person.outcomes.satisfaction)
            predicted = answer.satisfaction[id] or 1 + _LEVELS.index("Undecided")
            yield Mark("correlation", measures.point(true, predicted), groups)
            yield Mark("error", measures.value(abs(true - predicted)), groups)


def _warmth(reading: Perception) -> float:
    return reading.scores[Emotion.JOY] - sum(reading.scores[each] for each in _UNPLEASANT)


def _from_points(people: Mapping[str, _Negotiator]) -> Ratings:
    points = {id: person.outcomes.points_scored for id, person in people.items()}
    return Ratings(satisfaction={id: _on_line(_FROM_POINTS, each) for id, each in points.items()})


def _on_line(line: tuple[float, float], x: float) -> float:
    return min(max(line[0] + line[1] * x, 1), len(_LEVELS))
