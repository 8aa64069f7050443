"""Reads a debtor: first by the rules, which need no other service, and then by the model."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import reduce
from itertools import accumulate, zip_longest
from operator import or_

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS, Speaker
from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.domain.labels import STOP_SIGNALS, Act, Signal
from eq_negotiator.domain.masking import masked
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.quotes import own_words, quotations, split_trailer
from eq_negotiator.negotiation.peers import Peers, Recognized, Stage, Trace
from eq_negotiator.negotiation.reading.floor import (
    Findings,
    Keyword,
    Representation,
    examine,
    find_keyword,
    find_representation,
    find_signals,
    is_plain_opt_out,
    is_readable,
)
from eq_negotiator.negotiation.reading.hearing import heard_in, is_wordless
from eq_negotiator.negotiation.reading.interpretation import interpreted
from eq_negotiator.negotiation.reading.lanes import in_lane
from eq_negotiator.negotiation.reading.parts import is_unfinished, joined
from eq_negotiator.negotiation.reading.proposals import as_proposal
from eq_negotiator.negotiation.reading.signatures import unsigned
from eq_negotiator.negotiation.reading.values import Context, Message, Reach, Reading

# More unanswered messages than this go to a person.
MAX_BURST = 12


async def read(
    peers: Peers, trace: Trace, messages: Sequence[Message], context: Context, *, live: bool = True
) -> Reading:
    """`messages` are oldest first. In a `live` turn, a stop does not wait long for the model."""
    messages = [unsigned(each, context.debtor_name) for each in messages]
    burst = messages[-max(most_recent([each.own_words for each in messages], MAX_BURST), 1) :]
    with trace.stage(Stage.RULES):
        chars = sum(len(each.own_words) for each in burst)
        texts, found, by_rules = await in_lane(chars, lambda: _by_rules(burst, context))
    by_model = await _by_model(
        peers, trace, texts, context, live=live, has_halted=bool(by_rules.halts)
    )

    has_gaps = len(burst) < len(messages) or 0 < len(by_model) < len(burst)
    reading = replace(
        by_rules,
        signals=_united(by_rules, found, by_model),
        incomplete=has_gaps
        or any(map(is_wordless, burst))
        or any(each.partly_read for each in by_model),
        perception=by_model[0].perception if by_model else None,
        messages_read=len(by_model),
    )
    understood = [None] * (len(burst) - len(by_model)) + [
        each.understanding for each in reversed(by_model)
    ]
    heard = [heard_in(*each, context) for each in zip(burst, understood, strict=True)]
    reading = await in_lane(chars, lambda: interpreted(reading, heard, messages, context))
    if is_unfinished(burst[-1].own_words):  # The last part is read together with this one.
        reading = replace(reading, standing=context.standing)
    return replace(reading, reach=_reach(reading.text, reading.signals))


def screen(text: str, sent: Sequence[str] = (), answered_offer_id: str | None = None) -> Message:
    """Masks a message, and finds the stops that must be stored with it. We have `sent` these."""
    safe = masked(text)
    # Our own bank details, quoted back, have just been masked too.
    words = own_words(safe, sent if safe == text else [masked(each) for each in sent])
    if words != safe.strip():  # Markup may have split a card number.
        words = masked(words)
    found = examine(words)
    return Message(words, safe, answered_offer_id, found, _reach(words, found.without_the_model))


def screen_alone(text: str) -> Message:
    """Outside a negotiation, whatever is quoted is taken for ours, unless it is plainly a stop."""
    return screen(text, [each for each in quotations(text) if not find_signals(each).certain])


def as_if_repeated(context: Context) -> Reading:
    """Their standing proposal, as though they had just made it again."""
    standing = context.standing.as_of(context.today)
    proposal = as_proposal(Act.OFFER, standing, context.balance, context.today)
    return Reading("", Signals(), proposal=proposal, standing=standing, perception=Perception())


def signals_alone(message: Message) -> Reading:
    """For a turn that could not be read in full. These rules ran without fault at intake."""
    signals = (message.found or examine(message.own_words)).without_the_model
    return Reading(message.own_words, signals, _reach(message.own_words, signals))


def most_recent(texts: Sequence[str], limit: int) -> int:
    """How many of the last `texts` fit in one message's length, up to `limit`."""
    totals = accumulate(map(len, reversed(texts[-limit:])))
    return sum(total <= MAX_MESSAGE_CHARS for total in totals)


def warm_up() -> None:
    """Loads the word lists and compiles the rules now, not during the first turn."""
    _by_rules(
        [Message("I can pay 50 a week")], Context(date(2026, 3, 2), Money(Decimal(900), "USD"))
    )


def _by_rules(
    messages: Sequence[Message], context: Context
) -> tuple[list[str], list[list[Findings]], Reading]:
    """Also gives each message's text for the model, with its earlier parts if it has any, and
    what the floor found in each way of joining those parts."""
    written = [line.text for line in context.dialogue if line.speaker is Speaker.DEBTOR]
    texts: list[str] = []
    found: list[list[Findings]] = []
    for each in messages:
        ways = joined(each.own_words, written)
        found.append([each.found] if each.found and len(ways) == 1 else list(map(examine, ways)))
        texts.append(ways[0][-MAX_MESSAGE_CHARS:])
        written.append(each.own_words)
    words = [each.own_words for each in messages]
    keywords = set(map(find_keyword, words))
    keyword = keywords.pop() if len(keywords) == 1 else None
    is_foreign = not (keyword or all(is_readable(split_trailer(each)[0]) for each in words))
    signals = reduce(or_, (way.without_the_model for ways in found for way in ways))
    return texts, found, Reading("\n".join(words), signals, keyword=keyword, is_foreign=is_foreign)


async def _by_model(
    peers: Peers,
    trace: Trace,
    texts: Sequence[str],
    context: Context,
    *,
    live: bool,
    has_halted: bool,
) -> list[Recognized]:
    """The newest first, so that an earlier message that defeats the model cannot hide it."""
    found: list[Recognized] = []
    with suppress(UnavailableError):
        for text in reversed(texts):
            urgent = live and has_halted
            found.append(
                await peers.recognize(trace, text, context.dialogue, context.setting, urgent=urgent)
            )
            has_halted |= bool(found[-1].perception.signals.certain & STOP_SIGNALS)
    return found


def _united(
    by_rules: Reading, found: Sequence[Sequence[Findings]], by_model: Sequence[Recognized]
) -> Signals:
    """Either reader can raise a signal, from any message. `by_model` is newest first."""
    signals = reduce(
        or_,
        (
            _weighed(way, heard)
            for ways, heard in zip_longest(found[::-1], by_model)
            for way in ways
        ),
    )
    if by_rules.keyword not in (Keyword.HELP, Keyword.START):
        return signals
    # The model knows no keywords, and takes "undo stop" for a stop.
    certain = signals.certain - {Signal.CEASE_CONTACT, Signal.HUMAN_REQUESTED}
    is_signed = len(by_rules.text.split()) > 2
    return Signals(certain, signals.uncertain & ({Signal.SELF_HARM} if is_signed else set()))


def _weighed(found: Findings, heard: Recognized | None) -> Signals:
    """The floor's doubts give way to the model, but only in a message that it has read whole."""
    if heard is None:
        return found.without_the_model
    if heard.partly_read:
        return found.without_the_model | heard.perception.signals
    return found.weighed_with(heard.perception)


def _reach(text: str, signals: Signals) -> Reach:
    raised = signals.certain | signals.uncertain
    return Reach(
        Signal.CEASE_CONTACT in raised and is_plain_opt_out(text),
        find_representation(text) if Signal.ATTORNEY in raised else Representation.UNSAID,
    )
