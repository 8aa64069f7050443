"""Terms in words. Every amount and date in a reply is written here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from babel.dates import format_date, format_skeleton, get_day_names

from eq_negotiator.domain.paydays import LAST, LAST_DAY, Payday, Paydays
from eq_negotiator.domain.terms import Payment, Period, Terms, TermsKind
from eq_negotiator.negotiation.policy import Templates

WEEKS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST: "last"}
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd"}
# A date that is further off than this needs its year.
_YEARLESS_DAYS = 360


def short_date(day: date, today: date, locale: str, *, with_weekday: bool = False) -> str:
    year = "y" * ((day - today).days > _YEARLESS_DAYS)
    return format_skeleton(f"{year}MMM{'E' * with_weekday}d", day, locale=locale)


@dataclass(frozen=True)
class Schedule:
    templates: Templates
    terms: Terms
    # Only in a chat. Any other reply may wait overnight, by when the count would be wrong.
    counts_days: bool

    @property
    def in_full(self) -> str:
        """Every payment, with its date."""
        terms = self.terms
        name: str = "in_full" if terms.kind is TermsKind.PAYMENT_IN_FULL else terms.kind
        if terms.kind is TermsKind.SETTLEMENT and len(terms.payments) > 1:
            name = "settlement_in_parts"
        down = [terms.payments[:1]] if terms.down_payment else []
        # Payments with no regular gap are each stated alone.
        runs = groupby(terms.regular, lambda each: each.amount if terms.every else each)
        alike = (tuple(run) for _, run in runs)
        schedule = self._phrase("then").join(map(self._run, (*down, *alike)))
        total = terms.total.in_brief if len(terms.payments) > 1 else terms.total
        return self._phrase(name, balance=total, total=total, when=self.when, schedule=schedule)

    @property
    def in_outline(self) -> str:
        """Enough to choose by."""
        terms = self.terms
        if terms.every is None:
            return self.in_full
        amount, rate = terms.regular[0].amount.in_brief, self._phrase(f"a_{terms.every}")
        plan = self._phrase("outline", amount=amount, rate=rate, count=len(terms.regular))
        down = [self._run(terms.payments[:1])] if terms.down_payment else []
        return self._phrase("then").join([*down, plan])

    @property
    def rate(self) -> str:
        """The regular payment, as in "$75 twice a month"."""
        amount, every = self.terms.regular[0].amount.in_brief, self.terms.every
        return f"{amount} {self._phrase(f'a_{every}')}" if every else amount

    @property
    def when(self) -> str:
        days = self.terms.days
        due = format_date(self.terms.due, "long", locale=self.templates.locale)
        if not self.counts_days or days < 0:
            return f"by {due}"
        return f"within {days} day{'s' * (days != 1)}, by {due}" if days else f"today, {due}"

    def date(self, day: date) -> str:
        return short_date(day, self.terms.stated_on, self.templates.locale)

    def _run(self, payments: Sequence[Payment]) -> str:
        terms, amount, count = self.terms, payments[0].amount.in_brief, len(payments)
        first, last = self.date(payments[0].due), self.date(payments[-1].due)
        if (payments[-1].due - payments[0].due).days > _YEARLESS_DAYS:  # Else they share a year.
            first = format_skeleton("yMMMd", payments[0].due, locale=self.templates.locale)
        if terms.every is None or count == 1:
            return self._phrase("one_payment", amount=amount, date=first)
        run = {"count": count, "amount": amount, "first": first, "last": last}
        if terms.paydays or terms.every is Period.FORTNIGHT:
            paydays = terms.paydays or terms.every.starting(payments[0].due)[1]
            return self._phrase("payments_on_days", days=self._paydays(terms.every, paydays), **run)
        return self._phrase("regular_payments", frequency=self._phrase(terms.every), **run)

    def _paydays(self, every: Period, paydays: Paydays) -> str:
        has_weekday = any(each.weekday is not None for each in paydays)
        one, *others = (self._payday(each, beside_weekday=has_weekday) for each in paydays)
        if every.is_in_weeks:
            return self._phrase(f"each_{every}", weekday=one)
        days = self._phrase("two_days", one=one, other=others[0]) if others else one
        return self._phrase("each_month", days=days)

    def _payday(self, payday: Payday, *, beside_weekday: bool) -> str:
        if payday.weekday is not None:
            name = str(get_day_names(locale=self.templates.locale)[payday.weekday])
            week = payday.week and WEEKS[payday.week]
            return self._phrase(f"{week}_weekday", weekday=name) if week else name
        _, day = payday.span
        if day == LAST_DAY:
            return self._phrase("last_day")
        ordinal = f"{day}{_ORDINAL_ENDINGS.get(day, 'th')}"
        # "The 1st and third Friday" would read as two Fridays.
        return self._phrase("numbered_day", day=ordinal) if beside_weekday else ordinal

    def _phrase(self, name: str, **values: object) -> str:
        return str(self.templates.sections["terms"][name].format(**values))
