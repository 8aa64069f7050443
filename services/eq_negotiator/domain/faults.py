"""Says in one line why pydantic refused a value."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import ValidationError


class Fault(NamedTuple):
    # A path such as "turns.0.tone", or empty if the whole value is at fault.
    field: str
    reason: str

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}" if self.field else self.reason


def first_fault(error: ValidationError, reasons: Mapping[str, str] = {}) -> Fault:
    """Never quotes the value, which may be someone's words. `reasons` rewords types of error."""
    fault = error.errors()[0]
    reason = reasons.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
    return Fault(".".join(map(str, fault["loc"])), reason)
