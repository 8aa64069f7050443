"""Reads a debtor: first by the rules, which need no other service, and then by the model."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import reduce
from itertools import accumulate
from operator import or_

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.domain.masking import masked
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.domain.quotes import own_words
from eq_negotiator.domain.terms import Proposal
from eq_negotiator.negotiation.peers import Peers, Recognized, Stage, Trace
from eq_negotiator.negotiation.reading.answers import answer_about, weigh_yes
from eq_negotiator.negotiation.reading.floor import (
    Keyword,
    Representation,
    find_keyword,
    find_representation,
    find_signals,
    is_plain_opt_out,
    is_readable,
)
from eq_negotiator.negotiation.reading.lanes import in_lane
from eq_negotiator.negotiation.reading.patterns.proposals import read_proposal
from eq_negotiator.negotiation.reading.patterns.questions import facts_asked_for
from eq_negotiator.negotiation.reading.patterns.short_answers import is_goodbye
from eq_negotiator.negotiation.reading.patterns.sum_meanings import qualified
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
        by_rules = await in_lane(chars, lambda: _by_rules(burst, context))
    by_model = await _by_model(
        peers, trace, burst, context, live=live, has_halted=bool(by_rules.halts)
    )

    signals = _united(by_rules, [each.perception for each in by_model])
    said = by_rules.proposal
    if context.question:
        signals, said = answer_about(context.question, by_rules.text, signals, said, messages)
    has_gaps = len(burst) < len(messages) or 0 < len(by_model) < len(burst)
    return replace(
        by_rules,
        signals=signals,
        reach=_reach(by_rules.text, signals),
        proposal=weigh_yes(said, by_rules.text, signals, messages, context),
        incomplete=has_gaps or any(each.partly_read for each in by_model),
        perception=by_model[0].perception if by_model else None,
        messages_read=len(by_model),
    )


def screen(text: str, sent: Sequence[str] = (), answered_offer_id: str | None = None) -> Message:
    """Masks a message, and finds the stops that must be stored with it. We have `sent` these."""
    safe = masked(text)
    # Our own bank details, quoted back, have just been masked too.
    words = own_words(safe, sent if safe == text else [masked(each) for each in sent])
    signals = find_signals(words)
    return Message(words, safe, answered_offer_id, signals, _reach(words, signals))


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
    context = Context(date(2026, 3, 2), Money(Decimal(900), "USD"), last_offer_days=14)
    _by_rules([Message("I can pay 50 a week")], context)


def _by_rules(messages: Sequence[Message], context: Context) -> Reading:
    texts = [each.own_words for each in messages]
    found = (each.signals or find_signals(each.own_words) for each in messages)
    keywords = set(map(find_keyword, texts))
    keyword = keywords.pop() if len(keywords) == 1 else None
    # Read together, "yes" followed by "wait, no" is not a yes.
    text = "\n".join(texts)
    return Reading(
        text,
        reduce(or_, found),
        proposal=_proposal(text, context),
        keyword=keyword,
        facts_asked_for=facts_asked_for(text),
        limits_contact=False,
        is_goodbye=is_goodbye(text, after_a_deal=False),
        is_goodbye_after_a_deal=is_goodbye(text, after_a_deal=True),
        is_foreign=not (keyword or all(map(is_readable, texts))),
    )


def _proposal(text: str, context: Context) -> Proposal:
    if not context.balance.amount:
        return Proposal()
    if len(text) > MAX_MESSAGE_CHARS:
        return Proposal(ambiguous=True)
    today, balance, days = context.today, context.balance, context.last_offer_days
    return qualified(read_proposal(text, today=today, balance=balance, last_offer_days=days), text)


async def _by_model(
    peers: Peers,
    trace: Trace,
    messages: Sequence[Message],
    context: Context,
    *,
    live: bool,
    has_halted: bool,
) -> list[Recognized]:
    """The newest first, so that an earlier message that defeats the model cannot hide it."""
    found: list[Recognized] = []
    with suppress(UnavailableError):
        for each in reversed(messages):
            urgent = live and has_halted
            found.append(
                await peers.recognize(trace, each.own_words, context.dialogue, urgent=urgent)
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
