"""Whatever is due does go, at the first tick that the hours and caps allow."""

from datetime import timedelta

from tests.pilot.checker import zones
from tests.pilot.checker.cadence import is_its_turn, next_due, unanswered
from tests.pilot.checker.facts import before
from tests.pilot.checker.notices import is_near, is_past_grace, occasion, payments
from tests.pilot.history import Drained, Received, Sent
from tests.pilot.policy import DAILY_LIMIT

# Notices go "one at a time", which may put the next one off until the next day.
_LONGEST_GAP = timedelta(1)
# After this, a notice of a payment or a reversal is dropped.
_NEWS_LASTS = timedelta(7)


def _chances(facts, case):
    """The moments at which the debtor could have been sent something unasked, and was not."""
    person = case.person
    for moment in facts.history.all(Drained):
        row = case.row(moment)
        if (
            not person.was_just_written_to(moment)
            and zones.within_hours(row, moment.time)
            and not zones.on_holiday(row, moment.time)
            and person.is_convenient(row, moment)
            and case.open_addresses(moment)
            and not (case.why_left_alone(moment) or case.is_with_a_person(moment))
            and not person.full_cap(moment, counts=lambda _: True)
        ):
            yield moment


def every_account_is_reached(facts):
    """The daily limit may delay each account by as long as the whole file takes, and no more."""
    patience = timedelta(len(facts.accounts) // DAILY_LIMIT + 3)
    for case in facts.accounts.values():
        # A plan that takes all that they can afford rightly keeps their other accounts waiting.
        is_committed = any(each.monthly_limit for each in case.person.said("proposal", facts.end))
        if is_committed and case is not case.person.cases[0]:
            continue
        chances = before(_chances(facts, case), (case.events[Sent] or [facts.end])[0])
        chances = [moment for moment in chances if is_its_turn(case, moment)]
        if chances and chances[-1].time - chances[0].time > patience:
            yield f"{case.id} could have been since {chances[0].time:%m-%d %H:%M}"


def cadence_goes_on(facts):
    for case in facts.accounts.values():
        for moment in _chances(facts, case):
            earlier = unanswered(case, moment)
            books = case.books.at(moment)
            due = earlier and not books.plan and books.balance > 0 and next_due(case, earlier)
            if due and due <= moment.time:
                yield f"{case.id} was due at {due:%m-%d %H:%M}, and not sent {moment.time}"
                break


def _notices_due(case, moment, today):
    books = case.books.at(moment)
    paid, returned = payments(case, moment), payments(case, moment, reversal=True)
    last = max(paid + returned, key=lambda each: each.order, default=None)
    age = moment.time - last.time if last else timedelta.max
    if books.balance <= 0:
        yield "settled" if books.total("forgiven") else "paid", len(paid)
    elif age >= _NEWS_LASTS:
        pass
    elif returned and returned[-1].order > paid[-1].order:
        yield "returned", len(returned)
    elif paid:
        yield "thanks", len(paid)
    if books.is_live and not case.said("says_paid", moment):
        late = [each for each in books.unpaid if is_past_grace(case, each, today)]
        was_just_told = late and age <= 2 * timedelta(case.pace.grace_days)
        if not (was_just_told and last.day >= late[-1].due):
            yield from (("missed", books.plan, each.due) for each in late[-1:])
        # An instalment that was already near when it was agreed has no day for a reminder.
        agreed_on = books.plan.time.date()
        ahead = [e for e in books.unpaid if e.due - agreed_on > timedelta(case.pace.remind_days)]
        near = [each for each in ahead if is_near(case, each, today)]
        yield from (("reminder", books.plan, each.due) for each in near)


def notices_go(facts):
    for case in facts.accounts.values():
        told = [sent for sent in case.events[Sent] if sent.notice]
        notices = [(sent.order, occasion(case, sent)) for sent in told]
        reported = set()
        for moment in _chances(facts, case):
            if not any(case.person.is_confirmed(a, moment) for a in case.open_addresses(moment)):
                continue
            if any(moment.time - s.time < _LONGEST_GAP for s in before(told, moment)):
                continue
            dates = zones.local_dates(case.row(moment), moment.time)
            due = set.intersection(*(set(_notices_due(case, moment, today)) for today in dates))
            due -= reported | {about for order, about in notices if order < moment.order}
            reported |= due
            for about in due:
                yield f"no {about[0]} ({about[-1]}) for {case.id} at {moment.time:%m-%d %H:%M}"


def messages_are_answered(facts):
    for case in facts.accounts.values():
        for received in case.events[Received]:
            answers = [s for s in case.events[Sent] if s.answers and s.order > received.order]
            if not answers or answers[0].time - received.time > timedelta(1):
                yield f"{case.id} wrote {received.text!r} at {received.time:%m-%d %H:%M}"


RULES = [every_account_is_reached, cadence_goes_on, notices_go, messages_are_answered]
