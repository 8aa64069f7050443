"""When a debtor may be contacted, and the other rules that a profile sets."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, Self, get_args
from zoneinfo import ZoneInfo

from phonenumbers import SUPPORTED_REGIONS
from pydantic import BaseModel, Field, StrictBool, field_validator, model_validator

Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
Count = Annotated[int, Field(strict=True, ge=1, le=1000)]

# Zones that share no open hour in this long never will.
_SEARCHED = timedelta(days=30)


class Hours(BaseModel, frozen=True, extra="forbid"):
    opens: time
    closes: time
    days: tuple[Day, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _has_hours(self) -> Self:
        if self.opens.tzinfo or self.closes.tzinfo:
            raise ValueError("hours are the debtor's local time, and take no zone")
        if self.opens >= self.closes:
            raise ValueError("opens must be before closes")
        return self

    def within(self, other: "Hours") -> "Hours | None":
        """None if the two have no time in common."""
        opens, closes = max(self.opens, other.opens), min(self.closes, other.closes)
        days = tuple(day for day in self.days if day in other.days)
        return Hours(opens=opens, closes=closes, days=days) if days and opens < closes else None

    def next_open(
        self,
        earliest: datetime,
        zones: Sequence[str],
        is_holiday: Callable[[date], bool] = lambda day: False,
    ) -> datetime | None:
        """The first moment from `earliest` that is within the hours in every one of `zones`."""
        moment = earliest
        while moment - earliest < _SEARCHED:
            latest = max(self._next_open_in(moment, ZoneInfo(each), is_holiday) for each in zones)
            if latest == moment:
                return moment
            moment = latest
        return None

    def next_close(self, moment: datetime, zones: Sequence[str]) -> datetime | None:
        """None unless `moment` is within the hours in every one of `zones`."""
        if self.next_open(moment, zones) != moment:
            return None
        days = (moment.astimezone(ZoneInfo(zone)) for zone in zones)
        return min(datetime.combine(each, self.closes, each.tzinfo) for each in days)

    def _next_open_in(
        self, moment: datetime, zone: ZoneInfo, is_holiday: Callable[[date], bool]
    ) -> datetime:
        day = moment.astimezone(zone).date()
        while True:
            opens, closes = (
                datetime.combine(day, hour, zone).astimezone(UTC)
                for hour in (self.opens, self.closes)
            )
            is_open = get_args(Day)[day.weekday()] in self.days and not is_holiday(day)
            if is_open and moment < closes:
                return max(moment, opens)
            day += timedelta(1)


class Conduct(Hours, frozen=True):
    """docs/conduct.md explains each key."""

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
