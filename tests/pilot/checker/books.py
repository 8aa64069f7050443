"""An account's ledger and agreement, worked out from the lender's records by docs/payments.md."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from tests.pilot.history import Agreed, Filed, Lifted, Paid, Tick

ZERO = Decimal(0)


@dataclass(frozen=True)
class Line:
    kind: str
    amount: Decimal
    day: date
    payment_id: str = ""


@dataclass(frozen=True)
class Instalment:
    due: date
    amount: Decimal
    paid: Decimal
    paid_on: date | None

    @property
    def unpaid(self):
        return self.amount - self.paid


@dataclass(frozen=True)
class Books:
    lines: tuple[Line, ...] = ()
    plan: Agreed | None = None
    # What has counted toward the plan, and when.
    credits: tuple[Line, ...] = ()
    promise: str = ""
    promise_day: date | None = None
    # The days until an agreement is broken count from no earlier than this.
    fresh_start: date = date.min
    balance_date: date = date.min

    @property
    def balance(self):
        return sum((line.amount for line in self.lines), ZERO)

    def total(self, *kinds):
        return sum((line.amount for line in self.lines if line.kind in kinds), ZERO)

    @property
    def instalments(self):
        matched, before = [], ZERO
        credited = sum((line.amount for line in self.credits), ZERO)
        for due, amount in self.plan.schedule if self.plan else ():
            paid = min(max(credited - before, ZERO), amount)
            before += amount
            paid_on = self._day_of_reaching(before) if paid == amount else None
            matched.append(Instalment(due, amount, paid, paid_on))
        return matched

    @property
    def unpaid(self):
        return [each for each in self.instalments if each.unpaid]

    @property
    def left_on_plan(self):
        return sum((each.unpaid for each in self.unpaid), ZERO)

    @property
    def is_live(self):
        return bool(self.plan) and not self.promise

    def _day_of_reaching(self, target):
        running, day = ZERO, None
        for line in self.credits:
            running += line.amount
            day = (day or line.day) if running >= target else None
        return day


class Bookkeeper:
    """Replays one account's events, and keeps the books as they stood after each."""

    def __init__(self, events, broken_days, is_paused):
        self._broken_days, self._is_paused = timedelta(broken_days), is_paused
        self._stated = None
        self._orders, self.states = [-1], [Books()]
        steps = {
            Filed: self._file,
            Paid: self._pay,
            Agreed: self._agree,
            Lifted: self._lift,
            Tick: self._look_for_a_breach,
        }
        for event in events:
            books = steps[type(event)](self.states[-1], event)
            if books is not self.states[-1]:
                self._orders.append(event.order)
                self.states.append(books)

    def at(self, event):
        return self.states[bisect_right(self._orders, event.order) - 1]

    def _file(self, books, filed):
        row, stated, self._stated = filed.row, self._stated, filed.row.balance
        today = filed.time.date()
        if stated is None:
            return _post(books, Line("placed", row.balance, today))
        if stated == row.balance:
            return books
        change = row.balance - books.balance
        books = replace(books, balance_date=row.balance_date)
        books = _post(books, Line("adjustment", change, today))
        return _credit(books, -change, row.balance_date) if change < 0 else books

    def _pay(self, books, paid):
        if paid.reversal:
            books = _post(books, Line("reversal", paid.amount, paid.day, paid.payment_id))
            if forgiven := books.total("forgiven"):
                books = _post(books, Line("forgiven", -forgiven, paid.day))
            promise = "" if books.promise == "kept" else books.promise
            books = replace(books, promise=promise, fresh_start=paid.day)
            return _credit(books, -paid.amount, paid.day)
        books = _post(books, Line("payment", -paid.amount, paid.day, paid.payment_id))
        if paid.day <= books.balance_date:
            return _post(books, Line("adjustment", paid.amount, paid.day))
        return _credit(books, paid.amount, paid.day)

    def _agree(self, books, agreed):
        return replace(books, plan=agreed, credits=(), promise="")

    def _lift(self, books, lifted):
        return replace(books, fresh_start=lifted.time.date())

    def _look_for_a_breach(self, books, tick):
        if not (tick.daytime and books.is_live) or self._is_paused(tick):
            return books
        today, last = tick.time.date(), books.plan.schedule[-1][0]
        for each in books.unpaid:
            matters = each.unpaid * 2 >= each.amount or each.due == last
            if matters and today > max(each.due, books.fresh_start) + self._broken_days:
                return replace(books, promise="broken", promise_day=today)
        return books


def _post(books, line):
    return replace(books, lines=(*books.lines, line))


def _credit(books, amount, day):
    if not books.plan:
        return books
    books = replace(books, credits=(*books.credits, Line("credit", amount, day)))
    if books.unpaid or books.promise == "kept":
        return books
    if books.plan.settles and books.balance > 0:
        books = _post(books, Line("forgiven", -books.balance, day))
    return replace(books, promise="kept", promise_day=day)
