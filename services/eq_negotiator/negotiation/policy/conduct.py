"""When a debtor may be contacted, and the other rules that a profile sets."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from typing import Annotated, Literal, Self, get_args
from zoneinfo import ZoneInfo

from phonenumbers import SUPPORTED_REGIONS
from pydantic import BaseModel, Field, StrictBool, field_validator, model_validator

Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
Count = Annotated[int, Field(strict=True, ge=1, le=1000)]

# Zones that share no open hour in this long never will.
_SEARCHED = timedelta(days=15)


class Conduct(BaseModel, frozen=True, extra="forbid"):
    """docs/conduct.md explains each key."""

    opens: time
    closes: time
    days: tuple[Day, ...] = Field(min_length=1)
    answer_at_night: StrictBool
    retention_years: int = Field(strict=True, ge=0, le=100)
    phone_region: str
    validation_period: StrictBool = False
    max_per_week: Count = 2
    max_unanswered: Count = 5
    offer_days: Count = 7
    haggle: StrictBool = False
    pause_days: int = Field(default=0, strict=True, ge=0, le=365)
    debt_advice: StrictBool = False
    advice_pause_days: int = Field(default=0, strict=True, ge=0, le=1000)
    suggest_only: StrictBool = False
    always_claim: StrictBool = False

    @field_validator("phone_region")
    @classmethod
    def _is_a_region(cls, region: str) -> str:
        if region not in SUPPORTED_REGIONS:
            raise ValueError("must be a country's two capital letters, such as US or GB")
        return region

    @model_validator(mode="after")
    def _has_hours(self) -> Self:
        if self.opens.tzinfo or self.closes.tzinfo:
            raise ValueError("hours are the debtor's local time, and take no zone")
        if self.opens >= self.closes:
            raise ValueError("opens must be before closes")
        return self

    def next_open(self, earliest: datetime, zones: Sequence[str]) -> datetime | None:
        """The first moment from `earliest` that is within the hours in every one of `zones`."""
        moment = earliest
        while moment - earliest < _SEARCHED:
            latest = max(self._next_open_in(moment, ZoneInfo(zone)) for zone in zones)
            if latest == moment:
                return moment
            moment = latest
        return None

    def _next_open_in(self, moment: datetime, zone: ZoneInfo) -> datetime:
        day = moment.astimezone(zone).date()
        while True:
            opens, closes = (
                datetime.combine(day, hour, zone).astimezone(UTC)
                for hour in (self.opens, self.closes)
            )
            if get_args(Day)[day.weekday()] in self.days and moment < closes:
                return max(moment, opens)
            day += timedelta(1)
