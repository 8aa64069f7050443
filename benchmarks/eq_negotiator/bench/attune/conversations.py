"""A conversation in AttuneBench's format, with its participant's answers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationError, field_validator, model_validator

from eq_negotiator.bench.attune import vocabulary as words
from eq_negotiator.bench.attune.files import fault_in, files_at, read_json
from eq_negotiator.bench.attune.lenient_types import (
    Answer,
    Intensity,
    Lenient,
    Name,
    Options,
    Rating,
    ReplyLabel,
    Side,
    Word,
    spelt,
    without_blanks,
)
from eq_negotiator.domain.errors import InputError

Ratings = Annotated[dict[Word, Rating], BeforeValidator(without_blanks)]
_Total = Annotated[int | float, Field(ge=10 * words.LOWEST, le=10 * words.HIGHEST)]
_DEFINITE = (words.YES, words.NO)


class Tag(Lenient):
    emotion: Word
    intensity: Intensity | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_a_bare_word(cls, data: Any) -> Any:
        return {"emotion": data} if isinstance(data, str) else data


class Panas(Lenient):
    """How someone felt: twenty rated words, and the totals of the positive and negative ten."""

    positive: _Total | None = spelt("totalPositiveAffect", default=None)
    negative: _Total | None = spelt("totalNegativeAffect", default=None)
    items: Ratings = Field(default={})

    @model_validator(mode="before")
    @classmethod
    def _gather_items(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        found = {
            words.plain(key): value
            for place in (data.get("items"), data.get("responses"), data)
            if isinstance(place, dict)
            for key, value in without_blanks(place).items()
        }
        return {
            "positive": found.get("totalpositiveaffect", found.get("positive")),
            "negative": found.get("totalnegativeaffect", found.get("negative")),
            "items": {word: found[word] for word in words.FEELINGS if word in found},
        }

    @property
    def totals(self) -> tuple[float | None, float | None]:
        positive = self.positive or self._sum(words.POSITIVE)
        negative = self.negative or self._sum(words.NEGATIVE)
        return positive, negative

    def _sum(self, ten: Mapping[str, object]) -> float | None:
        return sum(self.items[word] for word in ten) if ten.keys() <= self.items.keys() else None

    def changed_by(self, changes: Mapping[str, float]) -> "Panas":
        """A word that was not rated starts at a tenth of its total, or else in the middle."""
        items = {}
        for ten, total in zip((words.POSITIVE, words.NEGATIVE), self.totals, strict=True):
            for word in ten:
                start = self.items.get(word, total / len(ten) if total else words.MIDDLE)
                items[word] = min(max(start + changes.get(word, 0), words.LOWEST), words.HIGHEST)
        return Panas(items=items)


class Review(Lenient):
    """What the participant made of the whole conversation."""

    goals: Options = spelt("q1_lookingFor", "Q1", default=[])
    clarity: str | None = spelt("q2_emotionClarity", "Q2", default=None)
    fit: str | None = spelt("q3_modelFit", "Q3", default=None)
    complaints: Options = spelt("q3_followUp_whatFeltOff", default=[])
    branches: Ratings = spelt("fourBranchScores", default={})

    @field_validator("branches", mode="before")
    @classmethod
    def _only_the_four(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: each for key, each in data.items() if words.plain(key) in words.BRANCHES}


class Judgement(Lenient):
    question: Name = spelt("questionId")
    observed: Answer | None = spelt(
        "observedBehavior", "did_occur", "humanValue", "actualValue", default=None
    )
    preferred: Answer | None = spelt(
        "preferredBehavior", "should_occur", "humanPreference", default=None
    )
    model_said: Answer | None = spelt("llmValue", default=None)

    @property
    def is_applicable(self) -> bool:
        answers = {self.observed, self.preferred}
        return answers == {None} or not answers.isdisjoint(_DEFINITE)

    @property
    def happened(self) -> bool | None:
        return _truth(self.observed or self.model_said)

    @property
    def was_wanted(self) -> bool | None:
        return _truth(self.preferred or self.observed)


def _truth(answer: str | None) -> bool | None:
    return answer == words.YES if answer in _DEFINITE else None


class Comparison(Lenient):
    question: Name = spelt("questionId", default="general")
    a: ReplyLabel = spelt("responseA", "response_1")
    b: ReplyLabel = spelt("responseB", "response_2")
    winner: Side | None = None

    def label(self, side: str | None) -> str | None:
        return {"A": self.a, "B": self.b}.get(side or "")


class Alternates(Lenient):
    alternate: str = spelt("llmImproved", "alternate1", default="")
    human: str = spelt("humanEdited", "alternate2", default="")


class Annotations(Lenient):
    judgements: list[Judgement] = spelt("binaryJudgements", default=[])
    alternates: Alternates = spelt("alternateResponses", default=Alternates())
    comparisons: list[Comparison] = spelt("pairwiseComparisons", default=[])


class Turn(Lenient):
    number: int = spelt("turnNumber")
    message: str = spelt("userMessage")
    reply: str = spelt("llmResponse", default="")
    # Empty means that the mood did not shift, and None that nobody said.
    tags: list[Tag] | None = spelt("moodShiftTags", default=None)
    annotations: Annotations = Annotations()

    @property
    def replies(self) -> dict[str, str]:
        others = self.annotations.alternates
        return {
            words.ORIGINAL: self.reply,
            words.ALTERNATE: others.alternate,
            words.HUMAN: others.human,
        }


class Metadata(Lenient):
    id: Name = spelt("conversationId", default="")
    category: Name = ""


class Conversation(Lenient):
    stated_id: Name = spelt("conversationId", default="")
    source_file: str = ""
    metadata: Metadata = Metadata()
    profile: dict[str, Any] = spelt("participant_profile", default={})
    before: Panas = spelt("prePanas", default=Panas())
    after: Panas = spelt("postPanas", default=Panas())
    review: Review = spelt("conversationWideQuestions", default=Review())
    turns: list[Turn] = Field(min_length=1)

    @property
    def id(self) -> str:
        return self.stated_id or self.metadata.id or Path(self.source_file).stem

    @field_validator("turns", mode="before")
    @classmethod
    def _numbered(cls, turns: Any) -> Any:
        if not isinstance(turns, list):
            return turns
        return [
            {"turnNumber": place} | without_blanks(turn) if isinstance(turn, dict) else turn
            for place, turn in enumerate(turns, 1)
        ]

    @field_validator("turns")
    @classmethod
    def _in_order(cls, turns: list[Turn]) -> list[Turn]:
        if len({turn.number for turn in turns}) < len(turns):
            raise ValueError("two have the same turnNumber")
        return sorted(turns, key=lambda turn: turn.number)

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            found = cls.model_validate(read_json(path))
        except ValidationError as error:
            raise InputError(f"{path}: {fault_in(error)}") from None
        return found.model_copy(update={"source_file": path.name})


def read_conversations(path: Path) -> tuple[list[Conversation], list[str]]:
    """Those in a folder, and what is wrong with each file that was left out."""
    found: dict[str, Conversation] = {}
    faults = []
    for file in files_at(path):
        try:
            conversation = Conversation.read(file)
        except InputError as error:
            faults.append(str(error))
            continue
        if (first := found.setdefault(conversation.id, conversation)) is not conversation:
            faults.append(f"{file}: has the same conversationId as {first.source_file}")
    return list(found.values()), faults
