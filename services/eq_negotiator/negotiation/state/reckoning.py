"""Squares the balances that a lender has stated with the payments that it has reported.

Each can come before the other, so everything is worked out afresh from all of both. A statement's
*gross* is its figure with the reported money that it shows put back. Only interest, fees and money
that nobody has reported can move that, and the balance is the last gross less all reported money.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from eq_negotiator.negotiation.storage.enums import PostingKind
from eq_negotiator.negotiation.storage.placements import ZERO, Posting, Statement

# A rise has gone back to an earlier figure if it ends this near, as a share of its own size.
_NEAR = Decimal("0.1")


class Reckoned(NamedTuple):
    statement: Statement
    shows: list[Posting]
    gross: Decimal


def total(postings: Iterable[Posting]) -> Decimal:
    return sum((each.amount for each in postings), ZERO)


def reckon(statements: Sequence[Statement], money: Sequence[Posting]) -> list[Reckoned]:
    """`money` is the payments and reversals, in the order that they were reported."""
    reckoned: list[Reckoned] = []
    for statement in statements:
        if statement.is_dated:
            shows = [each for each in money if each.day <= statement.day]
        elif reckoned:
            shows = _likeliest(statement, money, reckoned[-1].gross)
        else:
            shows = _before_placement(statement, money)
        reckoned.append(Reckoned(statement, shows, statement.amount - total(shows)))
    return reckoned


def _before_placement(placed: Statement, money: Sequence[Posting]) -> list[Posting]:
    last = placed.last_paid_on
    paid = [p for p in money if p.kind is PostingKind.PAYMENT and last and p.day <= last]
    ids = {each.payment_id for each in paid}
    return paid + [each for each in money if each.reverses in ids and each.day < placed.day]


def _likeliest(statement: Statement, money: Sequence[Posting], gross: Decimal) -> list[Posting]:
    """The lender's books stood at some point in the run of payments: that which explains most."""
    sure, known = (
        money[: statement.surely_shows],
        money[statement.surely_shows : statement.reported],
    )
    late = (each for each in money[statement.reported :] if each.day <= statement.day)
    possible = sorted([*known, *late], key=lambda each: each.day)
    figures = list(accumulate((each.amount for each in possible), initial=gross + total(sure)))
    count = min(range(len(figures)), key=lambda at: (abs(statement.amount - figures[at]), -at))
    return [*sure, *possible[:count]]


def before_the_plan(reckoned: Sequence[Reckoned], plan_id: str) -> Reckoned:
    return next(each for each in reversed(reckoned) if each.statement.plan_id != plan_id)


def credit_to_the_plan(
    statements: Sequence[Statement], money: Sequence[Posting], plan_id: str
) -> Decimal:
    """What the statements add to the money that has been reported on the plan."""
    reckoned = reckon(statements, money)
    start = before_the_plan(reckoned, plan_id)
    # A payment that was in the balance when the plan was agreed pays nothing of it.
    first = next((at for at, each in enumerate(money) if each.plan_id == plan_id), len(money))
    agreed_on = before_the_plan(reckon(statements, money[:first]), plan_id)
    credit, undone = agreed_on.gross - start.gross, ZERO
    for at in range(1, len(reckoned)):
        statement, rise = statements[at], reckoned[at].gross - reckoned[at - 1].gross
        if statement.plan_id != plan_id:
            continue
        if rise < 0:
            again = min(undone, -rise)
            credit, undone = credit + (-rise - again) * statement.may_be_paid, undone - again
        elif any(abs(statement.amount - each.amount) <= rise * _NEAR for each in statements[:at]):
            # An old file, or a returned payment. Either way, the fall back pays nothing new.
            undone += rise
    return credit
