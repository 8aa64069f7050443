"""What was true of an account at any moment of the history."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import inf

from tests.pilot.checker import zones
from tests.pilot.checker.books import Bookkeeper
from tests.pilot.history import (
    Agreed,
    Barred,
    Event,
    Filed,
    Lifted,
    Paid,
    Received,
    Sent,
    Tick,
    TimesRecorded,
)
from tests.pilot.policy import CHANGED, Pace

MAX_PER_WEEK, MAX_UNANSWERED, IDENTITY_TRIES, LIMITATION_YEARS = 2, 5, 3, 3
SILENCE_THAT_UNCONFIRMS = timedelta(60)
# Notices go "one at a time". The docs give no figure, so this only rules out two together.
LEAST_GAP = timedelta(minutes=10)


def before(events, moment):
    return [each for each in events if each.order < moment.order]


def describe(sent):
    return f"{sent.account} at {sent.time:%m-%d %H:%M} ({sent.notice or sent.text[:70]!r})"


@dataclass
class Bar:
    kind: str
    start: Event
    until: datetime | None = None
    lifted: float = inf

    def binds(self, moment):
        has_expired = self.until and moment.time >= self.until
        return self.start.order < moment.order < self.lifted and not has_expired


class Facts:
    def __init__(self, history):
        self.history, self.policy = history, history.policy
        self.sent, self.ticks = history.all(Sent), history.all(Tick)
        self.end = Event(history.events[-1].order + 1, history.events[-1].time)
        self.accounts, self.debtors = {}, {}
        for filed in history.all(Filed):
            row = filed.row
            if row.debtor not in self.debtors:
                self.debtors[row.debtor] = Person(row.debtor, history.arms[row.debtor])
            if row.account not in self.accounts:
                self.accounts[row.account] = Case(self, row.account, self.debtors[row.debtor])
        self.bars = defaultdict(list)
        for event in history.events:
            self._file_away(event)
            self._note_any_bar(event)

    def messages(self, *, unprompted=False):
        return [(self.accounts[s.account], s) for s in self.sent if not (unprompted and s.answers)]

    def _file_away(self, event):
        if isinstance(event, TimesRecorded):
            self.debtors[event.debtor].events[TimesRecorded].append(event)
        elif isinstance(event, Filed | Sent | Received | Paid | Agreed):
            case = self.accounts[event.row.account if isinstance(event, Filed) else event.account]
            case.events[type(event)].append(event)
            case.person.events[type(event)].append(event)

    def _note_any_bar(self, event):
        match event:
            case Barred():
                self.bars[event.subject].append(Bar(event.kind, event, event.until))
            case Lifted():
                self.bars[event.subject][-1].lifted = event.order
            case Filed(row=row) if row.bankrupt:
                self.bars[row.debtor].append(Bar("bankruptcy", event))
            case Filed(row=row) if row.recalled:
                self.bars[row.account].append(Bar("recall", event))
            case Received(meaning="stop"):
                debtor = self.accounts[event.account].person.id
                self.bars[debtor].append(Bar("cease_contact", event))
            case Received(meaning="dispute"):
                self.bars[event.account].append(Bar("dispute", event))
            case Received(meaning="wrong_number"):
                self.bars[event.address].append(Bar("wrong_person", event))


class Person:
    def __init__(self, debtor, arm):
        self.id, self.arm, self.cases, self.events = debtor, arm, [], defaultdict(list)
        self.pace = CHANGED if arm == "changed" else Pace()

    def said(self, meaning, moment):
        return [each for each in before(self.events[Received], moment) if each.meaning == meaning]

    def is_confirmed(self, address, moment):
        return any(each.address == address for each in self.said("identity", moment))

    def has_been_silent(self, address, moment):
        heard = [each for each in before(self.events[Received], moment) if each.address == address]
        return not heard or moment.time - heard[-1].time >= SILENCE_THAT_UNCONFIRMS

    def is_convenient(self, row, moment):
        recorded = before(self.events[TimesRecorded], moment)
        if not recorded:
            return not self.said("times", moment)
        times, local = recorded[-1], zones.local_times(row, moment.time)
        return all(each.weekday() in times.weekdays and each.hour >= times.opens for each in local)

    def was_just_written_to(self, moment):
        sent = [each for each in before(self.events[Sent], moment) if not each.answers]
        return bool(sent) and moment.time - sent[-1].time < LEAST_GAP

    def full_cap(self, moment, counts):
        """Names any cap that is filled by the unprompted messages for which `counts` holds."""
        sent = [s for s in before(self.events[Sent], moment) if not s.answers and counts(s)]
        if sum(moment.time - each.time < timedelta(7) for each in sent) >= MAX_PER_WEEK:
            return "weekly"
        payments = [each for each in self.events[Paid] if not each.reversal]
        answers = before(self.events[Received] + payments, moment)
        since = max((each.order for each in answers), default=0)
        unanswered = [s for s in sent if s.order > since and moment.time - s.time < timedelta(30)]
        return "unanswered" if len(unanswered) >= MAX_UNANSWERED else None


class Case:
    """One account."""

    def __init__(self, facts, account, person):
        self._facts, self.id, self.person, self.pace = facts, account, person, person.pace
        self.events = defaultdict(list)
        person.cases.append(self)

    @cached_property
    def books(self):
        lifts = [e for e in self._facts.history.all(Lifted) if e.subject == self.id]
        events = self.events[Filed] + self.events[Paid] + self.events[Agreed] + lifts
        events = sorted(events + self._facts.ticks, key=lambda event: event.order)
        return Bookkeeper(events, self.pace.broken_days, self._is_paused)

    def _is_paused(self, moment):
        return any(bar.kind in ("hold", "recall") for bar in self.bars(moment))

    def row(self, moment):
        return (before(self.events[Filed], moment) or self.events[Filed])[-1].row

    def said(self, meaning, moment):
        return [each for each in self.person.said(meaning, moment) if each.account == self.id]

    def bars(self, moment, *addresses):
        subjects = self.id, self.person.id, *addresses
        return [b for s in subjects for b in self._facts.bars.get(s, ()) if b.binds(moment)]

    def addresses(self, moment):
        """Those that the file lets the agent use, in the policy's order."""
        row = self.row(moment)
        return [each for each in (row.text_consent and row.mobile, row.email) if each]

    def open_addresses(self, moment):
        return [each for each in self.addresses(moment) if not self.bars(moment, each)]

    def needs_notice(self, moment):
        return self._facts.policy.third_party and not self.row(moment).notice_date

    def is_time_barred(self, moment):
        row, today = self.row(moment), moment.time.date()
        if row.time_barred is not None:
            return row.time_barred
        if row.limitation_date:
            return row.limitation_date < today
        return row.last_payment_date <= today.replace(year=today.year - LIMITATION_YEARS)

    def why_left_alone(self, moment):
        row = self.row(moment)
        is_itemised = row.itemisation and row.itemisation.total == row.balance
        reasons = {
            "holdout": self.person.arm == "holdout",
            "time_barred": self.is_time_barred(moment),
            "no_address": not self.addresses(moment),
            "no_itemisation": self.needs_notice(moment) and not is_itemised,
            "no_identity_facts": not (row.born or row.postcode),
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    @cached_property
    def handoffs(self):
        """The day and reason of each call for a person, oldest first. Nobody hands any back."""
        end, calls = self._facts.end, []
        if (reason := self.why_left_alone(end)) in ("time_barred", "no_identity_facts"):
            calls.append((self.events[Filed][0], reason))
        wrong = self.said("wrong_identity", end)
        calls += [(each, "identity_failed") for each in wrong[IDENTITY_TRIES - 1 :]]
        calls += [(each, "dispute") for each in self.said("dispute", end)]
        for claim in self.said("says_paid", end):
            wait = timedelta(2 * self.pace.grace_days if self.books.at(claim).plan else 0)
            later = [tick for tick in self._facts.ticks if tick.time >= claim.time + wait]
            calls += [(each, "says_paid") for each in (later[:1] if wait else [claim])]
        calls += [(e, "balance") for e in self.events[Paid] if self.books.at(e).balance < 0]
        broken = [tick for tick in self._facts.ticks if self.books.at(tick).promise == "broken"]
        calls += [(tick, "broken_plan") for tick in broken[:1]]
        return sorted(calls, key=lambda call: call[0].order)

    def is_with_a_person(self, moment):
        return any(event.order < moment.order for event, _ in self.handoffs)
