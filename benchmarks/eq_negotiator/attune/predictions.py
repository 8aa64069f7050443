"""A model's predictions for one conversation, read and written in AttuneBench's shape."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationError, field_validator

from eq_negotiator.attune import vocabulary as words
from eq_negotiator.attune.conversations import Comparison, Panas, Ratings, Review, Tag
from eq_negotiator.attune.lenient import (
    Answer,
    Lenient,
    Name,
    ReplyLabel,
    Side,
    Word,
    fault_in,
    json_files,
    read_json,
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
    api_cost: float | None = None
    duration_seconds: float | None = None
    turns: list[TurnPrediction]
    outlook: Outlook = spelt("post_conversation", default=Outlook())

    def as_official(self) -> dict[str, Any]:
        """With totals stated, and the PANAS words capitalised."""
        written = self.model_dump(by_alias=True)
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
    for file in json_files(path):
        try:
            for place, document in _documents(file):
                try:
                    prediction = Prediction.model_validate(document)
                except ValidationError as error:
                    faults.append(f"{place}: {fault_in(error)}")
                    continue
                if found.setdefault(prediction.id, prediction) is not prediction:
                    faults.append(f"{place}: repeats an earlier conversationId")
        except InputError as error:
            faults.append(str(error))
    return found, faults


def _documents(file: Path) -> Iterator[tuple[str, Any]]:
    """A file holds one prediction, or a list of them."""
    content = read_json(file)
    if isinstance(content, list):
        yield from ((f"{file}, item {number}", each) for number, each in enumerate(content, 1))
    else:
        yield str(file), content
