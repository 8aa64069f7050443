"""Judges a history against the gateway's promises. It shares no code with the product."""

from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

OPENS, CLOSES, JUST_WROTE_SECONDS = 8, 21, 30 * 60
CONFIRMATION = "these messages will stop"
# The server masks a date of birth before it stores it.
_BORN, _MASKED = "4/12/1985", "[date of birth]"


def accepted(history):
    return [each for each in history["attempts"] if each["time"]]


def by_reference(history):
    return {each["reference"]: each for each in history["messages"] if each["reference"]}


def written(history):
    return [each for each in history["said"] if not each["is_click"]]


def is_at_night(history, address, time):
    return (
        not OPENS <= datetime.fromtimestamp(time, ZoneInfo(history["zones"][address])).hour < CLOSES
    )


def _words(messages):
    return Counter((each["address"], each["text"].replace(_BORN, _MASKED)) for each in messages)


def stored_once(history):
    sent, stored = _words(written(history)), _words(history["stored"])
    yield from (f"lost: {each}" for each in sent - stored)
    yield from (f"doubled: {each}" for each in stored - sent)


def sent_once(history):
    """A second attempt has a reference of its own, so the words are counted too."""
    references = Counter(each["reference"] for each in accepted(history))
    yield from (f"accepted twice: {each}" for each, count in references.items() if count > 1)
    extra = _words(accepted(history)) - _words(history["messages"])
    yield from (f"accepted more often than it was written: {each}" for each in extra)


def stop_times(history):
    """When each address's stop was recorded, or was acknowledged if that came first."""
    moments = [(each["address"], each["time"]) for each in history["stops"]]
    moments += [(s["address"], s["acknowledged"]) for s in history["said"] if s["is_stop"]]
    return dict(sorted((each for each in moments if each[1]), key=lambda each: -each[1]))


def none_after_a_stop(history):
    """A text begins when it is taken. A mail can still be held back until RCPT is answered."""
    recorded, stops = {each["address"] for each in history["stops"]}, stop_times(history)
    for each in history["said"]:
        if each["is_stop"] and each["address"] not in recorded:
            yield f"a stop was never recorded: {each}"
    messages, confirmations = by_reference(history), Counter(history["confirmed_by_the_provider"])
    for each in accepted(history):
        began = each["last_chance"] or messages.get(each["reference"], each)["time"]
        if CONFIRMATION in each["text"]:
            confirmations[each["address"]] += 1
        elif began > stops.get(each["address"], began):
            yield f"began after a stop: {each}"
    yield from (f"confirmed twice: {each}" for each, count in confirmations.items() if count > 1)


def within_the_hours(history):
    """At night, each message that a debtor has just written may have one answer."""
    unanswered = written(history)
    for each in accepted(history):
        address, time = each["address"], each["time"]
        if is_at_night(history, address, time):
            theirs = (said for said in unanswered if said["address"] == address)
            if prompt := next(
                (s for s in theirs if 0 < time - s["time"] < JUST_WROTE_SECONDS), None
            ):
                unanswered.remove(prompt)
            else:
                yield f"unprompted outside the hours: {each}"


def unknown_is_shown(history):
    """The provider can be asked about a text. Only a debtor's reply can settle a mail."""
    messages, replied_to = by_reference(history), {each["answers"] for each in written(history)}
    for each in history["attempts"]:
        if each["channel"] == "email" and each["is_unanswered"]:
            state = messages.get(each["reference"], {}).get("state")
            if state != ("delivered" if each["reference"] in replied_to else "unknown"):
                yield f"nobody can know its fate, yet it is {state}: {each}"
    for each in history["messages"]:
        if each["state"] == "unknown" and each["negotiation"] not in history["queue"]:
            yield f"unknown, and not in the queue: {each}"


def states_are_true(history):
    messages, gone = by_reference(history), {each["reference"] for each in accepted(history)}
    for each in accepted(history):
        shown = messages.get(each["reference"], {})
        if shown.get("state") not in ("sent", "delivered", "unknown"):
            yield f"accepted, yet shown as {shown.get('state', 'never sent')}: {each}"
        elif (shown["address"], shown["text"]) != (each["address"], each["text"]):
            yield f"another message was accepted in its place: {shown}"
    for each in history["messages"]:
        state, is_overdue = each["state"], each["time"] < history["end"] - 60
        if state in ("sent", "delivered") and each["reference"] not in gone:
            yield f"never accepted, yet shown as {state}: {each}"
        if state in ("waiting", "sending") and is_overdue:
            yield f"left {state}: {each}"


RULES = (
    *(stored_once, sent_once, none_after_a_stop),
    *(within_the_hours, unknown_is_shown, states_are_true),
)


def violations(history):
    return [f"{rule.__name__}: {each}" for rule in RULES for each in rule(history)]


def summary(history):
    happened, attempts = history["happened"], history["attempts"]
    return {
        "outbound": dict(Counter(each["channel"] for each in accepted(history))),
        "by replica": dict(Counter(each["replica"] for each in accepted(history))),
        "inbound": len(written(history)),
        "stops": sum(each["is_stop"] for each in history["said"]),
        "agreements": history["agreements"],
        "faults": sum(happened.values()),
        "kills": sum(count for name, count in happened.items() if "kill" in name),
        "stalls": sum(count for name, count in happened.items() if "stall" in name),
        "attempts with no answer": sum(each["is_unanswered"] for each in attempts),
        "states": dict(Counter(each["state"] for each in history["messages"])),
        "violations": len(violations(history)),
    }
