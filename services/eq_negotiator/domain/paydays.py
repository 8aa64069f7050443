"""The day of the week or month on which a debtor is paid, or wants to pay."""

from dataclasses import dataclass

LAST = -1


@dataclass(frozen=True)
class Payday:
    """Either a day of the month, or a weekday, which `week` ties to one week of each month."""

    # From 1 to 31. A month that is too short gives its last day, so 31 is always the last.
    day: int | None = None
    # Monday is 0.
    weekday: int | None = None
    # From 1 to 4, or LAST.
    week: int | None = None

    def __post_init__(self) -> None:
        if (self.day is None) == (self.weekday is None):
            raise ValueError("needs either a day of the month or a weekday")
        if self.day not in (None, *range(1, 32)) or self.weekday not in (None, *range(7)):
            raise ValueError("names a day that does not exist")
        if self.week is not None and (self.day or self.week not in (1, 2, 3, 4, LAST)):
            raise ValueError("the week must go with a weekday, and be 1 to 4 or the last")
