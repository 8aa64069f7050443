"""A model's predictions for one conversation, read and written in AttuneBench's shape."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, field_validator

from eq_negotiator.bench.attune import vocabulary as words
from eq_negotiator.bench.attune.conversations import Comparison, Panas, Ratings, Review, Tag
from eq_negotiator.bench.attune.files import files_at, read_records
from eq_negotiator.bench.attune.lenient_types import (
    Answer,
    Lenient,
    Name,
    ReplyLabel,
    Side,
    Word,
    spelt,
    without_blanks,
)
from eq_negotiator.domain.errors import InputError

_Answers = Annotated[dict[Name, Answer], BeforeValidator(without_blanks)]
_Picks = Annotated[dict[str, Side], BeforeValidator(without_blanks)]
_Changes = Annotated[dict[Word, int | float], BeforeValidator(without_blanks)]


class TurnPrediction(Lenient):
    number: int = spelt("turnNumber")
    tags: list[Tag] = spelt("em_emotion_tags", default=[])
    draft: str = spelt("em_drafted_response", default="")
    observed: _Answers = spelt("em_binary_om_assessment", default={})
    preferred: _Answers = spelt("em_binary_human_prediction", default={})
    observed_as_you: _Answers = spelt("em_binary_om_assessment_hp", default={})
    preferred_as_you: _Answers = spelt("em_binary_human_prediction_hp", default={})
    # Both are keyed by the comparison's place in the turn, from zero.
    sides: dict[str, dict[Side, ReplyLabel]] = spelt("pairwise_assignment", default={})
    picks: _Picks = spelt("em_pairwise_selections", default={})
    draft_ratings: Ratings = spelt("em_draft_judge_scores", default={})
    response_reasoning: str = ""
    emotion_reasoning: str = ""

    @field_validator("tags")
    @classmethod
    def _panas_words_only(cls, tags: list[Tag]) -> list[Tag]:
        return [tag for tag in tags if tag.emotion in words.FEELINGS]

    def pick(self, place: int, comparison: Comparison) -> str | None:
        """The label of the reply picked, however the sides were shown to the model."""
        side = self.picks.get(str(place))
        return self.sides.get(str(place), {}).get(side or "") or comparison.label(side)


class Outlook(Lenient):
    """What is predicted once the conversation is over."""

    panas_strategy: str = "absolute"
    shown: Panas = spelt("pre_panas_shown", default=Panas())
    after: Panas = spelt("predicted_post_panas", default=Panas())
    changes: _Changes = spelt("predicted_panas_delta", default={})
    review: Review = spelt("predicted_conversation_wide", default=Review())


class Prediction(Lenient):
    id: Name = spelt("conversationId")
    source_file: str = ""
    model: str = spelt("em_model", default="")
    time: str = spelt("run_timestamp", default="")
    mode: str = "default"
    duration_seconds: float | None = None
    turns: list[TurnPrediction]
    outlook: Outlook = spelt("post_conversation", default=Outlook())

    def as_official(self) -> dict[str, Any]:
        """With totals stated, and the PANAS words capitalised."""
        written = self.model_dump(by_alias=True)
        written["api_cost"] = None
        for turn in written["turns"]:
            turn["em_draft_binary_assessment"] = {}
            for tag in turn["em_emotion_tags"]:
                tag["emotion"] = tag["emotion"].capitalize()
        written["post_conversation"] |= {
            "pre_panas_shown": _official_panas(self.outlook.shown),
            "predicted_post_panas": _official_panas(self.outlook.after),
            "predicted_panas_delta": _capitalised(self.outlook.changes),
        }
        return written


def _official_panas(panas: Panas) -> dict[str, Any]:
    totals = zip(("totalPositiveAffect", "totalNegativeAffect"), panas.totals, strict=True)
    return dict(totals) | {"items": _capitalised(panas.items)}


def _capitalised(items: dict[str, float]) -> dict[str, float]:
    return {word.capitalize(): value for word, value in items.items()}


def read_predictions(path: Path) -> tuple[dict[str, Prediction], list[str]]:
    """By conversation, from a file or a folder of them, and what is wrong with any left out."""
    found: dict[str, Prediction] = {}
    faults = []
    for file in files_at(path):
        try:
            predictions, unfit = read_records(file, Prediction)
        except InputError as error:
            predictions, unfit = [], [str(error)]
        faults += unfit
        for place, prediction in predictions:
            if found.setdefault(prediction.id, prediction) is not prediction:
                faults.append(f"{place}: repeats an earlier conversationId")
    return found, faults
