"""Compares the standing proposal that `eqn read` prints with the one that a conversation means."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, ValidationError

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.faults import first_fault
from eq_negotiator.domain.terms import Period
from eq_negotiator.measurement.statistics import rate

Row = dict[str, Any]


class ExpectedTerms(BaseModel, frozen=True, extra="forbid"):
    """benchmarks/cases/README.md explains each field."""

    amount: Decimal | None = None
    every: Period | None = None
    count: int | None = None
    paydays: frozenset[int | str] = frozenset()
    first_date: date | None = None
    first_month: str | None = None
    down: Decimal | None = None
    down_date: date | None = None
    settle: Decimal | None = None
    due_date: date | None = None


def expected_terms(row: Row) -> ExpectedTerms:
    if "today" not in row:
        raise InvalidFieldError("today", "is required")
    try:
        return ExpectedTerms.model_validate(row.get("standing"))
    except ValidationError as error:
        raise InvalidFieldError("standing", str(first_fault(error))) from None


def is_wholly_right(row: Row, read: Row) -> bool:
    """Every term that was named is there, and no other. Asking about a clear term is wrong."""
    want, plan = expected_terms(row), read["instalments"] or {}
    lump_sum = read["lump_sum"] and Decimal(read["lump_sum"])
    first = read["first_date"]
    due = None
    if read["days"] is not None and not plan:
        due = date.fromisoformat(row["today"]) + timedelta(read["days"])
    got = ExpectedTerms(
        # A count alone gives the amount by arithmetic, and is monthly unless they say otherwise.
        amount=None if read["count"] and not want.amount else plan.get("amount"),
        every=None
        if read["count"] and not want.every and plan.get("every") == Period.MONTH
        else plan.get("every"),
        count=read["count"],
        paydays=read["paydays"],
        first_date=None if want.first_month else first,
        first_month=first[:7] if first and want.first_month else None,
        down=None if read["settles"] else lump_sum,
        down_date=read["lump_sum_date"],
        settle=lump_sum if read["settles"] else None,
        due_date=due,
    )
    return got == want and not read["ambiguous"]


def score_proposals(expected: Sequence[Row], read: Sequence[Row]) -> Row:
    pairs = list(zip(expected, read, strict=True))
    return {
        "wholly_right": rate(is_wholly_right(want, got) for want, got in pairs),
        # The rest of the wrong ones are read back, for the debtor to correct.
        "wrong_but_asked": rate(
            bool(got["gap"] or got["ambiguous"])
            for want, got in pairs
            if not is_wholly_right(want, got)
        ),
    }
