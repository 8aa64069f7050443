"""The sections of a policy for accounts that the agent works by itself. docs/outreach.md and
docs/payments.md explain each key."""

from datetime import date
from functools import lru_cache
from typing import Annotated, Literal, Self
from urllib.parse import quote

from holidays import HolidayBase, country_holidays
from pydantic import BaseModel, Field, StrictBool, field_validator, model_validator

from eq_negotiator.domain.identity import IdentityFact
from eq_negotiator.negotiation.policy.templates import placeholders

LINK_PATTERN = r"^(https://[!-~]{1,392})?$"

_Days = Annotated[int, Field(strict=True, ge=1, le=3650)]
_Line = Annotated[str, Field(pattern=r"^[^\p{C}]{0,200}$")]


class Collector(BaseModel, frozen=True, extra="forbid"):
    role: Literal["third-party", "creditor"] = "third-party"
    name: _Line = ""
    address: _Line = ""
    creditor: _Line = ""

    @property
    def usual_creditor(self) -> str:
        return self.creditor or (self.name if self.role == "creditor" else "")


class Identity(BaseModel, frozen=True, extra="forbid"):
    facts: tuple[IdentityFact, ...] = Field(default=tuple(IdentityFact), min_length=1)
    needed: int = Field(default=1, strict=True, ge=1)
    tries: int = Field(default=3, strict=True, ge=1, le=5)

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if len(set(self.facts)) < max(self.needed, len(self.facts)):
            raise ValueError("facts must be different, and at least as many as are needed")
        return self


class Outreach(BaseModel, frozen=True, extra="forbid"):
    channels: tuple[Literal["sms", "email"], ...] = Field(default=("sms", "email"), min_length=1)
    waits: tuple[_Days, ...] = Field(default=(3, 4, 7, 7, 7), min_length=1, max_length=20)
    change_channel_after: int = Field(default=2, strict=True, ge=1)
    then: Literal["rest", "person"] = "rest"
    rest_days: _Days = 90
    daily_limit: int = Field(default=500, strict=True, ge=0, le=1_000_000)
    holidays: str = ""
    needs_text_consent: StrictBool = False
    limitation_years: int = Field(default=0, strict=True, ge=0, le=100)

    @field_validator("holidays")
    @classmethod
    def _is_a_calendar(cls, name: str) -> str:
        try:
            if name:
                _calendar(name, 2026)
        except NotImplementedError:
            raise ValueError("must be a country or a part of one, such as US or GB-SCT") from None
        return name

    def is_holiday(self, day: date) -> bool:
        return bool(self.holidays) and day in _calendar(self.holidays, day.year)


@lru_cache(32)
def _calendar(name: str, year: int) -> HolidayBase:
    country, _, part = name.partition("-")
    return country_holidays(country, subdiv=part or None, years=year)


class Payments(BaseModel, frozen=True, extra="forbid"):
    link: str = Field(default="", pattern=LINK_PATTERN)
    remind_days: _Days = 3
    grace_days: _Days = 3
    broken_days: _Days = 21

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if unknown := placeholders(self.link) - {"account_id", "debtor_id"}:
            raise ValueError(f"link cannot use {{{min(unknown)}}}")
        if self.broken_days <= self.grace_days:
            raise ValueError("broken_days must be more than grace_days")
        return self

    def link_for(self, account_id: str, debtor_id: str) -> str:
        return self.link.format(account_id=quote(account_id, ""), debtor_id=quote(debtor_id, ""))
