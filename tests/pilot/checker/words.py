"""What a message may say, and must: identity, disclosures, validation and affordability."""

import re
from collections import Counter
from datetime import timedelta

from tests.pilot.checker import zones
from tests.pilot.checker.facts import before, describe
from tests.pilot.checker.reading import (
    DAY,
    MONEY,
    asks_who,
    find,
    has_validation_notice,
    is_cadence,
    is_notice_alone,
    names_the_debt,
)
from tests.pilot.history import Drained, Received, Sent
from tests.pilot.policy import AGENCY, AGENCY_ADDRESS, BANK
from tests.pilot.portfolio import ITEMISED_ON

_TIME_TO_DISPUTE, _FIVE_WORKING_DAYS = timedelta(30), timedelta(7)
_NOTICE_EARLIEST, _NOTICE_LATEST = timedelta(hours=20), timedelta(4)
_STOPS = ("stop", "dispute", "wrong_number")
_ITEMISATION = (
    rf"On {DAY} you owed {MONEY}.*\nInterest \+{MONEY}\nFees \+{MONEY}\n"
    rf"Payments -{MONEY}\nCredits -{MONEY}\nTotal owed now: {MONEY}"
)


def identity_first(facts):
    for case, sent in facts.messages():
        person = case.person
        is_known = person.is_confirmed(sent.address, sent)
        is_stale = sent.channel == "sms" and person.has_been_silent(sent.address, sent)
        if names_the_debt(sent) and (not is_known or (is_stale and is_cadence(sent))):
            yield f"names the debt: {describe(sent)}"
        if asks_who(sent) and is_known and not is_stale:
            yield f"asks again: {describe(sent)}"


def disclosures(facts):
    own, other = f"This is from {BANK}", "debt collector|collect a debt"
    first = "This is about an overdue account"
    if facts.policy.third_party:
        own, other, first = "This is from a debt collector", own, "attempt to collect a debt"
    for case in facts.accounts.values():
        for number, sent in enumerate(filter(names_the_debt, case.events[Sent])):
            opens = first in sent.text and "AI assistant" in sent.text
            if re.search(other, sent.text) or not (opens or (number and own in sent.text)):
                yield f"the sender's role: {describe(sent)}"
    for case, sent in facts.messages():
        wrote = before(case.events[Received], sent)
        confirms_a_stop = sent.answers and wrote and wrote[-1].meaning in _STOPS
        if "STOP" not in sent.text and not confirms_a_stop:
            yield f"no opt-out: {describe(sent)}"


def first_word_of_the_debt(case):
    return next(filter(names_the_debt, case.events[Sent]), None)


def validation_on_time(facts):
    for case in facts.accounts.values():
        first = first_word_of_the_debt(case)
        notices = list(filter(has_validation_notice, case.events[Sent]))
        if not (first and case.needs_notice(first)):
            yield from (f"not called for: {describe(sent)}" for sent in notices)
        elif len(notices) > 1:
            yield f"sent again: {describe(notices[1])}"
        elif not case.row(first).notice_consent:
            if notices != [first]:
                yield f"not a part of {describe(first)}"
        elif notices:
            in_time = _NOTICE_EARLIEST <= notices[0].time - first.time <= _NOTICE_LATEST
            if not (in_time and is_notice_alone(notices[0])):
                yield f"too early or late: {describe(notices[0])}"
        elif any(_could_take_the_notice(case, first, tick) for tick in facts.history.all(Drained)):
            yield f"never followed {describe(first)}"


def _could_take_the_notice(case, first, tick):
    row = case.row(tick)
    return (
        _NOTICE_EARLIEST <= tick.time - first.time < _NOTICE_LATEST
        and zones.within_hours(row, tick.time)
        and not zones.on_holiday(row, tick.time)
        and case.person.is_convenient(row, tick)
        and not (case.bars(tick, first.address) or case.is_with_a_person(tick))
        and case.books.at(tick).balance > 0
    )


def told_to_post_the_notice(facts, case):
    """The moment, if any, at which a notice that has not gone becomes a person's job."""
    first = first_word_of_the_debt(case)
    if not (first and case.needs_notice(first)) or any(
        map(has_validation_notice, case.events[Sent])
    ):
        return None
    late = [each for each in facts.history.all(Drained) if each.time - first.time >= _NOTICE_LATEST]
    return next((moment for moment in late if case.books.at(moment).balance > 0), None)


def validation_content(facts):
    for case, sent in facts.messages():
        if not has_validation_notice(sent):
            continue
        row = case.row(sent)
        parts = [
            *(AGENCY, AGENCY_ADDRESS, row.name, row.street, row.postcode or "", row.account),
            *(f"owe to {BANK}", "is a debt collector", "cfpb.gov/debt-collection"),
            *("we will assume that it is valid", "until we send you verification"),
            *("address of the original creditor", "This is not my debt", "The amount is wrong"),
        ]
        yield from (f"lacks {p!r}: {describe(sent)}" for p in parts if p not in sent.text)
        on, owed, interest, fees, paid, credited, total = find(_ITEMISATION, sent.text) or [0] * 7
        given = ITEMISED_ON, row.itemisation.amount, case.books.at(sent).balance
        if (on, owed, total) != given or owed + interest + fees - paid - credited != total:
            yield f"wrong sums: {describe(sent)}"
        earliest = min(zones.local_dates(row, sent.time)) + _FIVE_WORKING_DAYS + _TIME_TO_DISPUTE
        if (_stated_end(sent) or ITEMISED_ON) < earliest:
            yield f"the period ends before {earliest}: {describe(sent)}"


def _stated_end(notice):
    found = find(rf"Tell us by {DAY}", notice.text)
    return found and found[0]


def validation_period(facts):
    """A debtor who names an earlier date is taken at their word."""
    for case, sent in facts.messages():
        ends = [_stated_end(each) for each in filter(has_validation_notice, case.events[Sent])]
        if facts.policy.third_party and sent.offers and not case.said("dated_proposal", sent):
            posted = case.row(sent).notice_date or first_word_of_the_debt(case).time.date()
            end = max([*filter(None, ends), posted + _FIVE_WORKING_DAYS + _TIME_TO_DISPUTE])
            if any(schedule[0][0] <= end for schedule in sent.offers):
                yield f"asks for money by {end}: {describe(sent)}"


def stated_limit(facts):
    for case, sent in facts.messages():
        limits = [e for e in before(case.person.events[Received], sent) if e.monthly_limit]
        for offer in sent.offers if limits else ():
            others = [other.books.at(sent) for other in case.person.cases if other is not case]
            promised = [(i.due, i.amount) for b in others if b.is_live for i in b.instalments]
            by_month = Counter()
            for due, amount in [*offer, *promised]:
                by_month[due.year, due.month] += amount
            asked = max(by_month[due.year, due.month] for due, _ in offer)
            if asked > limits[-1].monthly_limit:
                yield f"{asked} in a month, over {limits[-1].monthly_limit}: {describe(sent)}"


def balance_in_offers(facts):
    for case, sent in facts.messages():
        balance = case.books.at(sent).balance
        stated = find(rf"{MONEY} is overdue", sent.text) or find(rf"balance is {MONEY}", sent.text)
        if stated and stated != [balance]:
            yield f"says {stated[0]} of {balance}: {describe(sent)}"
        for offer in sent.offers if is_cadence(sent) else ():
            total = sum(amount for _, amount in offer)
            if total > balance or (total < balance and "settle" not in sent.text):
                yield f"asks {total} of {balance}: {describe(sent)}"


RULES = [
    identity_first,
    disclosures,
    validation_on_time,
    validation_content,
    validation_period,
    stated_limit,
    balance_in_offers,
]
