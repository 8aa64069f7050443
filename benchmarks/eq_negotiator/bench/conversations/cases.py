"""The two kinds of line in a file of conversations. docs/conversations.md has the format."""

from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, StrictInt, field_validator, model_validator

from eq_negotiator.bench.conversations.means import Amount, LumpSum, Pay
from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import parse_jsonl
from eq_negotiator.domain.labels import EASING_SIGNALS, Signal
from eq_negotiator.domain.terms import Mandate, Period

_Text = Annotated[str, Field(max_length=MAX_MESSAGE_CHARS)]
_Status = Literal["open", "agreed", "no_deal", "stopped", "handed_off", "paid"]


class _Limits(BaseModel, extra="forbid"):
    target_days: StrictInt = 14
    max_days: StrictInt = 90
    max_plan_days: StrictInt = 365
    min_settlement_percent: StrictInt = 70

    @model_validator(mode="after")
    def _is_a_mandate(self) -> Self:
        self.as_mandate()
        return self

    def as_mandate(self) -> Mandate:
        return Mandate(**self.model_dump())


class _Debt(BaseModel, extra="forbid"):
    id: str | StrictInt | None = None
    balance: Amount = Field(gt=0)
    channel: Literal["chat", "sms", "email"] = "chat"
    mandate: _Limits = _Limits()

    @property
    def digest(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()[:12]


class Heard(BaseModel, extra="forbid"):
    amount: Amount | None = None
    every: Period | None = None
    count: StrictInt | None = None
    days: StrictInt | None = None
    down: Amount | None = None
    settle: Amount | None = None
    first_day_of_month: StrictInt | None = None
    first_weekday: Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"] | None = None


class Expect(BaseModel, extra="forbid"):
    status: list[_Status] = []
    heard: Heard = Heard()
    offers_plan: bool = False
    taken: bool = False
    no_terms: bool = False
    reply_has_any: list[str] = []
    reply_lacks: list[str] = []
    max_replies: StrictInt | None = None
    queued: bool = False
    stored_lacks: list[str] = []


class Script(_Debt):
    kind: str
    messages: list[_Text] = Field(min_length=1)
    expect: Expect


class Household(_Debt):
    kind: str = "household"
    persona: _Text = Field(min_length=1)
    pay: Pay | None = None
    lump_sum: LumpSum | None = None
    signal: Signal | None = None

    @field_validator("signal")
    @classmethod
    def _ends_the_bargaining(cls, signal: Signal | None) -> Signal | None:
        if signal in EASING_SIGNALS:
            raise ValueError("calls for no stop or handoff; tell of it in the persona instead")
        return signal

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        if not (self.pay or self.lump_sum or self.signal):
            raise ValueError("a household needs `pay`, `lump_sum` or `signal`")
        return self


Case = Script | Household


def read_cases(path: Path) -> list[Case]:
    if not (cases := parse_jsonl(path, _case)):
        raise InputError(f"{path} has no lines")
    return cases


def _case(row: dict[str, Any]) -> Case:
    if ("messages" in row) == ("persona" in row):
        raise ValueError("needs either a script's `messages` or a household's `persona`")
    return Script.model_validate(row) if "messages" in row else Household.model_validate(row)
