"""Sends a script's messages, and holds the last answer to what the script expects."""

import re
import textwrap
from collections.abc import Iterator
from datetime import date, timedelta

from eq_negotiator.bench.conversations.cases import Expect, Script
from eq_negotiator.bench.conversations.means import WEEKDAYS
from eq_negotiator.bench.conversations.talk import Talk, status_of
from eq_negotiator.client import Client, Turn
from eq_negotiator.domain import wire
from eq_negotiator.domain.terms import Terms, TermsKind
from eq_negotiator.v1 import types_pb2 as types

_TAKEN = (types.MOVE_READ_BACK, types.MOVE_AGREE)


def play_script(client: Client, script: Script, talk: Talk) -> None:
    ours = talk.opening
    for message in script.messages:
        quoted = textwrap.indent(textwrap.fill(ours), "> ")
        text = message.replace("{ours}", ours).replace("{quoted}", quoted)
        ours = client.send_message(talk.name, text).reply.text or ours


def script_faults(expect: Expect, talk: Talk) -> Iterator[str]:
    last = talk.answers[-1]
    if expect.status and status_of(last) not in expect.status:
        yield f"the status is {status_of(last)}, not {' or '.join(expect.status)}"
    yield from _faults_in_terms(expect, last)
    reply = last.reply.text.lower()
    wanted = expect.reply_has_any
    if wanted and not any(_says(reply, words, talk.today) for words in wanted):
        yield f"the reply has none of {wanted}"
    if said := [words for words in expect.reply_lacks if _says(reply, words, talk.today)]:
        yield f"the reply has {said}"
    if kept := [words for words in expect.stored_lacks if words in last.debtor_text]:
        yield f"the stored message has {kept}"
    replies = sum(bool(turn.reply.text) for turn in talk.answers)
    if expect.max_replies is not None and replies > expect.max_replies:
        yield f"the replies number {replies}, and the most allowed is {expect.max_replies}"
    if expect.queued and not talk.negotiation.HasField("handoff"):
        yield "it is not queued for a person"


def _faults_in_terms(expect: Expect, last: Turn) -> Iterator[str]:
    read, offered = _as_read(last), _as_offered(last)
    for term, value in expect.heard.model_dump(exclude_none=True).items():
        if value not in (read.get(term), offered.get(term)):
            yield f"neither the reading nor the offer has {term} {value}"
    on_offer = last.offer.terms, last.offer.alternative, *last.offer.options
    if expect.offers_plan and not any(len(each.payments) > 1 for each in on_offer):
        yield "no plan is offered"
    is_taken = last.insight.decision.move in _TAKEN
    if expect.taken and not is_taken:
        yield "their terms are neither read back nor agreed"
    if expect.no_terms and is_taken:
        yield "terms are read back or agreed, though they offered none"
    if expect.no_terms and read["days"] is not None:
        yield "a date is read as an offer"


def _as_read(turn: Turn) -> dict[str, object]:
    proposal = wire.read_proposal(turn.insight.reading.proposal, "proposal")
    each = proposal.instalments
    return {
        "amount": each and each.amount,
        "every": each and each.every,
        "count": proposal.count,
        "days": proposal.days,
        "settle" if proposal.settles else "down": proposal.lump_sum,
    }


def _as_offered(turn: Turn) -> dict[str, object]:
    if not turn.offer.terms.payments:
        return {}
    terms = wire.read_terms(turn.offer.terms, "terms")
    return {
        "count": len(terms.payments),
        "days": terms.days if terms.kind is TermsKind.PAYMENT_IN_FULL else None,
        "settle": terms.total.amount if terms.kind is TermsKind.SETTLEMENT else None,
        "down": terms.payments[0].amount.amount if terms.down_payment else None,
        **(_of_plan(terms) if terms.every else {}),
    }


def _of_plan(terms: Terms) -> dict[str, object]:
    """It has a day only if every regular payment falls on that day."""
    days = {each.due.day for each in terms.regular}
    weekdays = {WEEKDAYS[each.due.weekday()] for each in terms.regular}
    return {
        "amount": terms.regular[0].amount.amount,
        "every": terms.every,
        "first_day_of_month": days.pop() if len(days) == 1 else None,
        "first_weekday": weekdays.pop() if len(weekdays) == 1 else None,
    }


def _says(reply: str, words: str, today: date) -> bool:
    if not (ahead := re.fullmatch(r"\{today\+([0-9]{1,4})\}", words)):
        return words.lower() in reply
    day = today + timedelta(int(ahead[1]))
    month = f"(?:{day:%B}|{day:%b})".lower()
    return bool(re.search(rf"\b{month} {day.day}(?!\d)|\b{day.day} {month}\b", reply))
