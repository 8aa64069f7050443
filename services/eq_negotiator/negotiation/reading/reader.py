"""Reads a debtor: first by the rules, which need no other service, and then by the model."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import reduce
from itertools import accumulate
from operator import or_

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS, Speaker
from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.domain.masking import masked
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.quotes import own_words, quotations, split_trailer
from eq_negotiator.negotiation.peers import Peers, Recognized, Stage, Trace
from eq_negotiator.negotiation.reading.floor import (
    Keyword,
    Representation,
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
from eq_negotiator.negotiation.reading.values import Context, Message, Reach, Reading

# More unanswered messages than this go to a person.
MAX_BURST = 12


async def read(
    peers: Peers, trace: Trace, messages: Sequence[Message], context: Context, *, live: bool = True
) -> Reading:
    """`messages` are oldest first. In a `live` turn, a stop does not wait long for the model."""
    burst = messages[-max(most_recent([each.own_words for each in messages], MAX_BURST), 1) :]
    with trace.stage(Stage.RULES):
        chars = sum(len(each.own_words) for each in burst)
        texts, by_rules = await in_lane(chars, lambda: _by_rules(burst, context))
    by_model = await _by_model(
        peers, trace, texts, context, live=live, has_halted=bool(by_rules.halts)
    )

    has_gaps = len(burst) < len(messages) or 0 < len(by_model) < len(burst)
    reading = replace(
        by_rules,
        signals=_united(by_rules, [each.perception for each in by_model]),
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
    signals = find_signals(words)
    return Message(words, safe, answered_offer_id, signals, _reach(words, signals))


def screen_alone(text: str) -> Message:
    """Outside a negotiation, whatever is quoted is taken for ours, unless it is plainly a stop."""
    return screen(text, [each for each in quotations(text) if not find_signals(each).certain])


def signals_alone(message: Message) -> Reading:
    """For a turn that could not be read in full. These rules ran without fault at intake."""
    signals = message.signals or find_signals(message.own_words)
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


def _by_rules(messages: Sequence[Message], context: Context) -> tuple[list[str], Reading]:
    """Also gives each message's text for the model, with its earlier parts if it has any."""
    written = [line.text for line in context.dialogue if line.speaker is Speaker.DEBTOR]
    texts: list[str] = []
    found: list[Signals] = []
    for each in messages:
        ways = joined(each.own_words, written)
        is_whole = each.signals is not None and len(ways) == 1
        found += [each.signals] if each.signals and is_whole else map(find_signals, ways)
        texts.append(ways[0][-MAX_MESSAGE_CHARS:])
        written.append(each.own_words)
    words = [each.own_words for each in messages]
    keywords = set(map(find_keyword, words))
    keyword = keywords.pop() if len(keywords) == 1 else None
    is_foreign = not (keyword or all(is_readable(split_trailer(each)[0]) for each in words))
    return texts, Reading(
        "\n".join(words), reduce(or_, found), keyword=keyword, is_foreign=is_foreign
    )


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


def _united(by_rules: Reading, perceptions: Sequence[Perception]) -> Signals:
    """Either reader can raise a signal, from any message."""
    signals = by_rules.signals
    if perceptions:
        # The rules' hints are a wide net, and most of their false alarms go here.
        dismissed = frozenset.intersection(*(each.unlikely for each in perceptions))
        signals = replace(signals, uncertain=signals.uncertain - (dismissed - {Signal.SELF_HARM}))
    signals = reduce(or_, (each.signals for each in perceptions), signals)
    if by_rules.keyword not in (Keyword.HELP, Keyword.START):
        return signals
    # The model knows no keywords, and takes "undo stop" for a stop.
    certain = signals.certain - {Signal.CEASE_CONTACT, Signal.HUMAN_REQUESTED}
    is_signed = len(by_rules.text.split()) > 2
    return Signals(certain, signals.uncertain & ({Signal.SELF_HARM} if is_signed else set()))


def _reach(text: str, signals: Signals) -> Reach:
    raised = signals.certain | signals.uncertain
    return Reach(
        Signal.CEASE_CONTACT in raised and is_plain_opt_out(text),
        find_representation(text) if Signal.ATTORNEY in raised else Representation.UNSAID,
    )
