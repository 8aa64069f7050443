"""What each kind of entry says, in words for someone who has never seen this system."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from eq_negotiator.cli.account_words import MISSING_WORDS, STAGE_WORDS
from eq_negotiator.cli.results.debtor_file.books import Thread, posting_words
from eq_negotiator.cli.results.debtor_file.deliveries import Fate
from eq_negotiator.cli.results.debtor_file.entries import (
    AGENT,
    Content,
    Reading,
    in_utc,
    name_of,
    written_sum,
    written_terms,
)
from eq_negotiator.cli.results.words import STOP_WORDS, in_words
from eq_negotiator.client import AccountStage, Missing

Topic = Literal["received", "sent", "decision", "identity", "stop", "money", "event", "routine"]


@dataclass(frozen=True)
class Unsent:
    text: str
    why: str


@dataclass(frozen=True)
class Happening:
    topic: Topic
    title: str
    notes: list[str] = field(default_factory=list)
    # The words of a message that was received or sent.
    text: str | None = None
    unsent: list[Unsent] = field(default_factory=list)
    is_a_persons: bool = False


_MOVES = {
    "open": "make the first offer",
    "counter": "offer easier terms",
    "hold": "keep to the offer",
    "invite": "ask what the debtor could manage",
    "answer": "answer a question",
    "clarify": "ask what the message meant",
    "offer_options": "set out ways to pay",
    "read_back": "state the terms and ask for a yes",
    "agree": "record the debtor's yes",
    "close": "end without an agreement",
    "hand_off": "pass the matter to a person",
    "stop": "confirm a stop",
    "check": "ask whether a stop or a special circumstance applies",
    "verify_identity": "ask who is reading, and say nothing of the debt",
    "wait": "send a holding reply",
    "stay_silent": "send nothing",
    "help": "answer a request for help",
    "resume": "confirm that the opt-out is lifted",
    "acknowledge": "send a notice or an acknowledgement",
}
_SOURCES = {
    "model": "A language model wrote some of the words.",
    "template": "The words are approved wording.",
    "fallback": "The words are approved wording, in place of a model's.",
}
_PLAIN: dict[str, tuple[Topic, str]] = {
    "created": ("routine", "A conversation was opened"),
    "reply_suggested": ("routine", "The reply was put to a person for approval"),
    "agreed_elsewhere": ("event", "This conversation ended, as another reached an agreement"),
    "agreement_replaced": ("money", "The agreement was replaced"),
    "resumed": ("stop", "The debtor lifted their own opt-out"),
    "recalled": ("event", "This conversation ended, as the lender recalled the account"),
    "erased": ("event", "The entries before this one were erased on request"),
}
_BY_A_PERSON = {
    "taken_over": "A person took over from the agent",
    "handed_back": "A person gave the conversation back to the agent",
    "handoff_closed": "A person closed the conversation",
    "preference_recorded": "A person chose or edited the reply's opening words",
}
_DELIVERIES = {
    "sent": "The provider accepted the message",
    "delivered": "The message arrived",
    "failed": "An attempt to send the message failed",
    "unknown": "It is not known whether the message went out",
}
_CONSENTS = {"text_consent": "texts", "notice_consent": "electronic notices"}
_IN_EVERY_ENTRY = ("by", "policy")


def describe(reading: Reading, thread: Thread | None, fate: Fate) -> Happening | None:
    """None for a kind that is not known. Misshapen content raises one of `MISSHAPEN`."""
    kind, content = reading.entry.kind, reading.content
    if kind in _PLAIN:
        return Happening(*_PLAIN[kind])
    if kind in _BY_A_PERSON:
        return Happening("event", _BY_A_PERSON[kind], _note(content), is_a_persons=True)
    if kind == "turn_finished":
        return _turn(content, fate)
    return (
        _message(reading, fate)
        or _identity(kind, content)
        or _restraint(kind, content)
        or _money(kind, content, thread)
        or _account(kind, content)
    )


def as_stored(reading: Reading) -> Happening:
    title = f"An entry of the kind “{reading.entry.kind}”"
    if reading.is_erased:
        return Happening("routine", f"{title}, whose content is erased")
    notes = [
        f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for name, value in reading.content.items()
        if name not in _IN_EVERY_ENTRY
    ]
    return Happening("event", title, notes if reading.content else [reading.entry.content])


def _message(reading: Reading, fate: Fate) -> Happening | None:
    content = reading.content
    match reading.entry.kind:
        case "message_received":
            notes = [f"Attached, and not kept: {each}" for each in content.get("attachments", ())]
            return Happening("received", "Message received", notes, str(content["text"]))
        case "reply_released" if fate.release is reading:
            notes = [f"Subject: {content['subject']}"] if content.get("subject") else []
            return Happening("sent", "Message sent", notes, str(content["text"]))
        case "reply_released":
            return Happening("routine", "The reply was released, but did not go out then")
        case "delivery_changed":
            title = _DELIVERIES.get(content["state"], f"The message is {content['state']}")
            topic: Topic = "routine" if content["state"] in ("sent", "delivered") else "event"
            return Happening(topic, title, list(filter(None, [content.get("detail")])))
        case "reply_held" if words := content.get("approved"):
            is_shown_elsewhere = fate.was_sent(words) or words in fate.drafts
            unsent = [] if is_shown_elsewhere else [Unsent(words, fate.why_unsent)]
            title = "A person approved the reply"
            return Happening("event", title, unsent=unsent, is_a_persons=True)
        case "reply_held":
            return Happening(
                "routine", f"The reply waited, to go from {in_utc(content['earliest'])}"
            )
        case "reply_cancelled":
            return Happening("event", "A reply was cancelled, and never sent", [content["reason"]])
    return None


def _turn(content: Content, fate: Fate) -> Happening:
    insight, is_a_persons = content.get("insight", {}), content.get("trigger") == "staff"
    if is_a_persons:
        title = "A person wrote a message"
    elif move := name_of(insight.get("decision", {}).get("move", ""), "MOVE"):
        title = f"Decision: {in_words(move, _MOVES)}"
    else:
        title = "Decision: send nothing, as something newer came first"
    notes, unsent = list(_reasons(content, insight)), _unsent(content, insight, fate)
    return Happening("decision", title, notes, unsent=unsent, is_a_persons=is_a_persons)


def _reasons(content: Content, insight: Content) -> Iterator[str]:
    yield from insight.get("decision", {}).get("reasons", ())
    if signals := insight.get("reading", {}).get("perception", {}).get("signals"):
        names = (name_of(each, "SIGNAL").replace("_", " ") for each in signals)
        yield f"Circumstances found in the debtor's message: {', '.join(names)}."
    if offer := content.get("offer"):
        yield f"{written_terms(offer['terms'])}."
    source = name_of(insight.get("wording_source", ""), "WORDING_SOURCE")
    if content.get("text") and source in _SOURCES:
        yield _SOURCES[source]
    if reason := insight.get("override_reason"):
        yield f"The reason given for overriding the checks: {reason}"
        for draft in insight.get("blocked_drafts", ()) if content.get("text") else ():
            yield f"The audit had objected: {_objections(draft)}"


def _unsent(content: Content, insight: Content, fate: Fate) -> list[Unsent]:
    reply = content.get("text")
    # A person who overrides the audit sends the very draft that it blocked.
    is_overridden = reply and insight.get("override_reason")
    whys = {
        draft["text"]: f"It was blocked: {_objections(draft)}"
        for draft in insight.get("blocked_drafts", ())
        if not is_overridden
    }
    for candidate in insight.get("candidates", ()):
        whys[candidate["text"]] = "It was another wording, for a person to choose."
    if reply:
        whys[reply] = fate.why_not_these_words
    return [Unsent(text, why) for text, why in whys.items() if not fate.was_sent(text)]


def _objections(draft: Content) -> str:
    findings = draft.get("findings", ())
    found = (f"rule {each.get('rule')}, on “{each.get('sentence', '')}”" for each in findings)
    return "; ".join(found) or "no rule is named."


def _identity(kind: str, content: Content) -> Happening | None:
    if kind == "identity_refused":
        title = f"Identity check: a wrong answer, on try {content['tries']}"
        return Happening("identity", title)
    if kind != "identity_confirmed":
        return None
    if facts := content.get("facts"):
        given = " and ".join(each.replace("_", " ") for each in facts)
        return Happening("identity", f"Identity confirmed by {given}")
    is_a_persons = content["by"] != AGENT
    return Happening("identity", "Identity confirmed by the lender", is_a_persons=is_a_persons)


def _restraint(kind: str, content: Content) -> Happening | None:
    stop = in_words(content.get("signal") or "", STOP_WORDS)
    # The note goes only to a hold's conversations, so an account's copy does not count again.
    is_a_persons = "note" in content and content["by"] != AGENT
    match kind:
        case "stopped":
            return Happening("stop", f"The conversation was stopped: {stop}")
        case "hold_placed" if stop:
            return Happening("stop", f"A stop was recorded: {stop}")
        case "hold_placed":
            until = [f"Until {in_utc(content['until'])}."] if "until" in content else []
            notes = [*_note(content), *until]
            return Happening("stop", "Collection was paused", notes, is_a_persons=is_a_persons)
        case "hold_lifted":
            title = f"A stop was lifted: {stop}" if stop else "A stop or a pause was lifted"
            return Happening("stop", title, _note(content), is_a_persons=is_a_persons)
        case "contact_times_set":
            hours = f"{content['opens'][:5]} to {content['closes'][:5]}"
            notes = [f"{hours}, local time, on {', '.join(content['days']).title()}."]
            return Happening("stop", "Contact times were recorded", notes, is_a_persons=True)
        case "handed_off":
            title = "Passed to a person" + ", urgently" * bool(content.get("urgent"))
            return Happening("event", title, [content["reason"]])
        case "restricted":
            notes = [f"The record is kept until {in_utc(content['until'])}, and is then erased."]
            return Happening("event", "Erasure was requested", notes, is_a_persons=True)
    return None


def _money(kind: str, content: Content, thread: Thread | None) -> Happening | None:
    match kind:
        case "agreed":
            terms = written_terms(content["offer"]["terms"])
            return Happening("money", "Agreement recorded", [f"{terms}."])
        case "promise_recorded":
            outcome = content.get("promise", "open again")
            return Happening("money", f"The agreement was recorded as {outcome}")
        case "balance_updated":
            return Happening("routine", f"The balance became {written_sum(content['balance'])}")
        case "posted" if thread:
            amount, balance = map(thread.account.written, (content["amount"], content["balance"]))
            notes = [f"{amount}, dated {content['date']}. The balance is {balance}."]
            return Happening("money", posting_words(content), notes)
    return None


def _account(kind: str, content: Content) -> Happening | None:
    match kind:
        case "account_placed":
            notes = list(_details(content["placement"]))
            if trial := content.get("trial"):
                notes.append(f"Assigned at random to the {content['arm']} group of “{trial}”.")
            return Happening("money", "The account was placed for collection", notes)
        case "account_updated":
            notes = list(_details(content["placement"]))
            return Happening("event", "The lender changed the account's details", notes)
        case "stage_changed":
            stage = STAGE_WORDS[AccountStage.Value(f"ACCOUNT_STAGE_{content['stage'].upper()}")]
            missing = (Missing.Value(f"MISSING_{m.upper()}") for m in content.get("missing") or ())
            notes = [f"It lacks {MISSING_WORDS[each].partition(':')[0]}." for each in missing]
            return Happening("routine", f"The account's stage: {stage}", notes)
    return None


def _details(placement: Content) -> Iterator[str]:
    yield f"The balance as last stated is {written_sum(placement['balance'])}."
    if addresses := [
        placement[n] for n in ("mobile", "email", "mailing_address") if n in placement
    ]:
        yield f"Addresses: {'; '.join(addresses)}."
    for name, what in _CONSENTS.items():
        if name in placement:
            yield f"The lender records {'consent' if placement[name] else 'no consent'} to {what}."
    if placement.get("time_barred"):
        yield "The lender says that the debt is time-barred."
    if placement.get("recalled"):
        yield "The lender has recalled the account."


def _note(content: Content) -> list[str]:
    return [f"Note: {content['note']}"] if content.get("note") else []
