"""The spacing and order of the messages before an agreement: docs/outreach.md."""

from datetime import timedelta

from tests.pilot.checker.facts import before, describe
from tests.pilot.checker.reading import is_cadence
from tests.pilot.history import Agreed, Received, Sent

_CHANGE_CHANNEL_AFTER = 2


def unanswered(case, moment):
    """The cadence's messages since the debtor last wrote, starting with the answer to that."""
    wrote = before(case.events[Received], moment)
    since = wrote[-1].order if wrote else -1
    sent = [each for each in before(case.events[Sent], moment) if each.order > since]
    if wrote and wrote[-1].meaning == "wrong_number":
        sent = sent[1:]
    return [each for each in sent if is_cadence(each)]


def next_due(case, earlier):
    """When the next message may follow these, or None if the account rests beyond the pilot."""
    waits = case.pace.waits
    if len(earlier) < len(waits):
        return earlier[-1].time + timedelta(waits[len(earlier) - 1])
    return None


def is_its_turn(case, moment):
    """Whether every earlier account of the debtor has made way."""
    for other in case.person.cases[: case.person.cases.index(case)]:
        agreed = before(other.events[Agreed], moment)
        has_settled_in = agreed and moment.time - agreed[0].time >= timedelta(case.pace.waits[0])
        is_out = other.bars(moment) or other.why_left_alone(moment)
        if not (has_settled_in or is_out or other.books.at(moment).balance <= 0):
            return False
    return True


def _unprompted_cadence(facts):
    for case, sent in facts.messages(unprompted=True):
        if is_cadence(sent) and not case.books.at(sent).plan:
            yield case, sent


def spacing(facts):
    for case, sent in _unprompted_cadence(facts):
        if earlier := unanswered(case, sent):
            due = next_due(case, earlier)
            if due is None or sent.time < due:
                yield f"message {len(earlier) + 1} is not due until {due}: {describe(sent)}"


def channel_order(facts):
    for case, sent in _unprompted_cadence(facts):
        earlier, usable = unanswered(case, sent), case.open_addresses(sent)
        if len(usable) > 1 and len(case.open_addresses((earlier or [sent])[0])) > 1:
            began_on = earlier[0].channel if earlier else "sms"
            has_changed = len(earlier) // _CHANGE_CHANNEL_AFTER % 2 == 1
            is_introduced = len(case.person.cases) > 1 and not earlier
            if (sent.channel != began_on) != has_changed and not is_introduced:
                yield f"message {len(earlier) + 1} by {sent.channel}: {describe(sent)}"


def one_conversation(facts):
    for case, sent in _unprompted_cadence(facts):
        if not is_its_turn(case, sent):
            yield describe(sent)


RULES = [spacing, channel_order, one_conversation]
