"""The rollouts file: one call or one reward a line, in the order that they happened."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, NonNegativeInt, TypeAdapter, ValidationError, model_validator

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.faults import Fault, first_fault
from eq_negotiator.domain.files import trying_to

FORMAT = 1
_LINE_START = b'{"format":'


class _Line(BaseModel):
    format: int = Field(default=FORMAT, ge=FORMAT, le=FORMAT)
    episode: str = Field(min_length=1)


class Call(_Line):
    kind: Literal["call"] = "call"
    # The base model's name, and what else a trainer must match to get the same probabilities.
    model: str
    adapter: str = ""
    quantization: str = ""
    temperature: float = 1.0
    seed: int = 0
    messages: list[dict[str, str]] = []
    text: str = ""
    prompt_tokens: list[NonNegativeInt] = Field(min_length=1)
    tokens: list[NonNegativeInt] = Field(min_length=1)
    # Of each token, under log_softmax of the raw logits.
    log_probabilities: list[Annotated[float, Field(le=0, allow_inf_nan=False)]]

    @model_validator(mode="after")
    def _scores_every_token(self) -> Self:
        if len(self.tokens) != len(self.log_probabilities):
            raise ValueError("tokens and log_probabilities differ in length")
        return self


class Reward(_Line):
    kind: Literal["reward"] = "reward"
    reward: float = Field(ge=0, le=1, strict=True)


_LINES: TypeAdapter[Call | Reward] = TypeAdapter(
    Annotated[Call | Reward, Field(discriminator="kind")]
)


@dataclass
class Rollout:
    episode: str
    reward: float | None = None
    calls: list[Call] = field(default_factory=list)


def read_rollouts(path: Path) -> list[Rollout]:
    """In order of first call. A reward ends a rollout, so an id that is used again starts another.

    Of two rewards in a row, the later counts.
    """
    rollouts: list[Rollout] = []
    latest: dict[str, Rollout] = {}
    for line in read_lines(path):
        rollout = latest.get(line.episode)
        if rollout is None or (isinstance(line, Call) and rollout.reward is not None):
            rollout = latest[line.episode] = Rollout(line.episode)
            rollouts.append(rollout)
        if isinstance(line, Call):
            rollout.calls.append(line)
        else:
            rollout.reward = line.reward
    return rollouts


def read_lines(path: Path) -> Iterator[Call | Reward]:
    with trying_to("read", path), path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if (text := line.removeprefix(codecs.BOM_UTF8).strip()) and not is_torn(line):
                yield _parse(text, f"{path}, line {number}")


def is_torn(line: bytes) -> bool:
    """Whether it is the start of one of our lines, cut by a crash or still being written."""
    written = line.rstrip(b"\0")  # A power cut can leave zeros.
    if line.endswith(b"\n") or not _LINE_START.startswith(written[: len(_LINE_START)]):
        return False
    try:
        _LINES.validate_json(written)
    except ValidationError as error:
        return "EOF while parsing" in error.errors()[0]["msg"]
    return written != line


def _parse(text: bytes, place: str) -> Call | Reward:
    try:
        return _LINES.validate_json(text)
    except ValidationError as error:
        field, reason = first_fault(error)
    if not field:
        raise InputError(f"{place}: not a call or a reward from `eqn proxy`, as UTF-8 JSON")
    # The path starts with the kind of line.
    if (name := field.partition(".")[2]) == "format":
        raise InputError(f"{place}: this version reads only format {FORMAT}")
    raise InputError(f"{place}: {Fault(name, reason)}")
