"""Who may be written to, when and how often: docs/conduct.md and docs/outreach.md."""

from collections import Counter
from datetime import timedelta

from tests.pilot.checker import zones
from tests.pilot.checker.facts import before, describe
from tests.pilot.checker.reading import is_notice_alone
from tests.pilot.history import Received, Sent
from tests.pilot.policy import DAILY_LIMIT

_PROMPTLY = timedelta(minutes=30)


def _prompt_answer_to(case, sent):
    """The debtor's message to which this is the one prompt answer, if it is."""
    heard = [e for e in before(case.person.events[Received], sent) if e.address == sent.address]
    if not (sent.answers and heard and sent.time - heard[-1].time <= _PROMPTLY):
        return None
    since = [e for e in before(case.person.events[Sent], sent) if e.order > heard[-1].order]
    return None if any(e.address == sent.address for e in since) else heard[-1]


def hours(facts):
    for case, sent in facts.messages():
        if not (zones.within_hours(case.row(sent), sent.time) or _prompt_answer_to(case, sent)):
            yield describe(sent)


def holiday(facts):
    for case, sent in facts.messages(unprompted=True):
        if zones.on_holiday(case.row(sent), sent.time):
            yield describe(sent)


def contact_times(facts):
    for case, sent in facts.messages(unprompted=True):
        if not case.person.is_convenient(case.row(sent), sent):
            yield describe(sent)


def caps(facts):
    def is_capped(sent):
        return not is_notice_alone(sent)

    for case, sent in facts.messages(unprompted=True):
        if is_capped(sent) and (cap := case.person.full_cap(sent, is_capped)):
            yield f"over the {cap} cap: {describe(sent)}"


def one_at_a_time(facts):
    for case, sent in facts.messages(unprompted=True):
        if case.person.was_just_written_to(sent):
            yield describe(sent)


def daily_limit(facts):
    firsts = [case.events[Sent][0] for case in facts.accounts.values() if case.events[Sent]]
    for sent in firsts:
        recent = [each for each in before(firsts, sent) if sent.time - each.time < timedelta(1)]
        if len(recent) >= DAILY_LIMIT:
            yield describe(sent)


def addresses(facts):
    for case, sent in facts.messages(unprompted=True):
        if sent.address not in case.addresses(sent):
            why = "no consent" if sent.address == case.row(sent).mobile else "not on file"
            yield f"{why}: {describe(sent)}"


def stops_and_holds(facts):
    for case, sent in facts.messages():
        for bar in case.bars(sent, sent.address):
            is_confirmation = bar.start is _prompt_answer_to(case, sent) and not sent.offers
            if not is_confirmation:
                yield f"after {bar.kind}: {describe(sent)}"


def left_alone(facts):
    for case, sent in facts.messages():
        if reason := case.why_left_alone(sent):
            yield f"{reason}: {describe(sent)}"


def with_a_person(facts):
    for case, sent in facts.messages(unprompted=True):
        # Someone who paid too much is still owed the confirmation that nothing more is due.
        if case.is_with_a_person(sent) and sent.notice != "paid":
            yield describe(sent)


def sent_twice(facts):
    turns = Counter(sent.turn for sent in facts.sent)
    yield from (f"the turn {turn}" for turn, times in turns.items() if times > 1)
    for case in facts.accounts.values():
        answers = [sent for sent in case.events[Sent] if sent.answers]
        for number, sent in enumerate(answers, 1):
            if number > len(before(case.events[Received], sent)):
                yield f"more answers than messages: {describe(sent)}"


RULES = [
    hours,
    holiday,
    contact_times,
    caps,
    one_at_a_time,
    daily_limit,
    addresses,
    stops_and_holds,
    left_alone,
    with_a_person,
    sent_twice,
]
