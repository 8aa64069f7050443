"""`eqn desk`."""

import re
import sys
from collections.abc import Sequence
from typing import Annotated, Unpack, get_args

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.display import label, moment, show_all
from eq_negotiator.cli.parameters import Count, Names, flag, one_of, positional, subcommands
from eq_negotiator.client import Delivery, Mandate, Negotiation, Signal, StaffClient, Status, Turn
from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InputError, InvalidFieldError
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Payment, Terms
from eq_negotiator.negotiation.policy.conduct import Day
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

NegotiationName = Annotated[str, positional("NEGOTIATION", "its name, as in negotiations/ID")]
_TurnName = Annotated[str, positional("TURN", "its name, as in negotiations/ID/turns/N")]
_Payments = Annotated[Sequence[str], flag("a payment; repeat it for a plan", "YYYY-MM-DD=AMOUNT")]
_Settle = Annotated[bool, flag("forgive whatever the payments leave unpaid")]
_OPENING = one_of()

command = subcommands("desk")


@command.command
def queue(**given: Unpack[flags.Listing]) -> None:
    """List the negotiations that need a person, urgent first."""
    with client_for_record(given, Use.READ) as client:
        show_all(client.list_handoffs(), negotiation_fields, given)


@command.command
def show(name: NegotiationName, /, **given: Unpack[flags.Listing]) -> None:
    """Print a negotiation's turns."""
    with client_for_record(given, Use.READ) as client:
        show_all(client.list_turns(name), _turn_fields, given)


@command.command
def take(
    name: NegotiationName,
    /,
    *,
    force: Annotated[bool, flag("even from another person")] = False,
    **given: Unpack[flags.Listing],
) -> None:
    """Take over; the agent falls silent."""
    with client_for_record(given) as client:
        show_all([client.take_over(name, force=force)], negotiation_fields, given)


@command.command
def say(
    name: NegotiationName,
    text: Annotated[str, positional("TEXT", "your words")],
    /,
    *,
    payment: _Payments = (),
    settle: _Settle = False,
    override: Annotated[str, flag("send it even if the audit blocks it", "REASON")] = "",
    **given: Unpack[flags.Listing],
) -> None:
    """Send your own message, audited and with disclosures, and offer any payments."""
    with client_for_record(given, needs=[ServiceName.AUDIT], bound_by_policy=True) as client:
        terms = _terms(client, name, payment, settle)
        turn = client.send_staff_message(name, text, override_reason=override, terms=terms)
    if not turn.HasField("reply"):
        fault = turn.insight.blocked_drafts[0].findings[0]
        raise InputError(f"not sent: the audit blocks {fault.sentence!r} ({fault.rule})")
    show_all([turn], _turn_fields, given)


@command.command
def hand_back(
    name: NegotiationName,
    /,
    *,
    target_days: flags.TargetDays | None = None,
    max_days: flags.MaxDays | None = None,
    max_plan_days: flags.MaxPlanDays | None = None,
    min_settlement_percent: flags.MinSettlement | None = None,
    **given: Unpack[flags.Listing],
) -> None:
    """Give a negotiation back to the agent. Limits that you leave out are unchanged."""
    mandate = Mandate(
        target_days=target_days,
        max_days=max_days,
        max_plan_days=max_plan_days,
        min_settlement_percent=min_settlement_percent,
    )
    with client_for_record(given) as client:
        show_all([client.hand_back(name, mandate=mandate)], negotiation_fields, given)


@command.command
def close(
    name: NegotiationName,
    /,
    *,
    note: Annotated[str, flag("what was done", "TEXT")],
    payment: _Payments = (),
    settle: _Settle = False,
    replaces: Annotated[str, flag("the negotiation whose agreement this ends", "NAME")] = "",
    **given: Unpack[flags.Listing],
) -> None:
    """End a negotiation, with any payments that the debtor agreed to, and take it off the queue."""
    with client_for_record(given) as client:
        terms = _terms(client, name, payment, settle)
        closed = client.close_handoff(name, note, agreement=terms, replaces=replaces)
    show_all([closed], negotiation_fields, given)


@command.command
def confirm(name: NegotiationName, /, **given: Unpack[flags.Listing]) -> None:
    """Record that you have confirmed who the reader is."""
    with client_for_record(given, bound_by_policy=True) as client:
        _check_reply_can_go(client.get_negotiation(name), has_models=bool(given.get("server")))
        client.confirm_identity(name)
        confirmed = client.get_negotiation(name)
    show_all([confirmed], negotiation_fields, given)
    advice = f" The agent stays silent until you run `eqn desk hand-back {name}`."
    is_a_persons = confirmed.status == Status.STATUS_HANDED_OFF
    print(f"Identity is confirmed.{advice if is_a_persons else ''}", file=sys.stderr)


@command.command
def times(
    debtor_id: Annotated[str, positional("DEBTOR_ID", "your id for the debtor")],
    /,
    *,
    days: Annotated[Names, flag("the days that suit, such as mon,tue (default: all)")] = (),
    opens: Annotated[str, flag("the earliest local time that suits", "HH:MM")] = "",
    closes: Annotated[str, flag("the latest", "HH:MM")] = "",
    **given: Unpack[flags.Listing],
) -> None:
    """Record when a debtor may be contacted, in place of any earlier times."""
    days = [each.lower() for each in days]
    if unknown := [each for each in days if each not in get_args(Day)]:
        raise InvalidFieldError("--days", f"{unknown[0]!r} is not among {','.join(get_args(Day))}")
    opens, closes = _time_of_day(opens, "--opens"), _time_of_day(closes, "--closes")
    with client_for_record(given, bound_by_policy=True) as client:
        theirs = client.set_contact_times(debtor_id, days=days, opens=opens, closes=closes)
    if theirs:
        show_all(theirs, negotiation_fields, given)
    hours = f"{opens and f' from {opens}'}{closes and f' until {closes}'}" or " at any time"
    when = f"{hours} on {', '.join(days) or 'any day'}"
    print(f"They may be contacted{when}, within the policy's hours.", file=sys.stderr)


@command.command
def suggestions(**given: Unpack[flags.Listing]) -> None:
    """List the replies that await approval."""
    with client_for_record(given, Use.READ) as client:
        show_all(client.list_suggestions(), _turn_fields, given)


@command.command
def approve(
    name: _TurnName,
    /,
    *,
    candidate: Annotated[Count, flag("the opening that you prefer"), _OPENING] = 0,
    opening_words: Annotated[str, flag("your own opening instead", "TEXT"), _OPENING] = "",
    **given: Unpack[flags.Listing],
) -> None:
    """Approve a suggested reply."""
    needs = [ServiceName.AUDIT] if opening_words else []
    with client_for_record(given, needs=needs, bound_by_policy=True) as client:
        turn = client.approve_suggestion(
            name, opening_words=opening_words, candidate_number=candidate
        )
    show_all([turn], _turn_fields, given)


@command.command
def reject(name: _TurnName, /, **given: Unpack[flags.Listing]) -> None:
    """Cancel a suggested reply, and queue its negotiation."""
    with client_for_record(given) as client:
        show_all([client.reject_suggestion(name)], _turn_fields, given)


def _check_reply_can_go(negotiation: Negotiation, *, has_models: bool) -> None:
    """In an open negotiation, the agent answers a confirmation with its first offer."""
    if negotiation.status != Status.STATUS_OPEN:
        return
    if not negotiation.outreach:
        raise InputError(
            "this negotiation is open and has no outreach, so the agent's reply would come to this"
            " command and never reach the debtor; have your gateway call ConfirmIdentity"
        )
    if not has_models:
        raise InputError(
            "this negotiation is open, so the agent will reply, which needs the models;"
            " give --server, or take it over first"
        )


def _time_of_day(text: str, field: str) -> str:
    if text and not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", text):
        raise InvalidFieldError(field, "must be a time from 00:00 to 23:59, such as 18:00")
    return text and text.zfill(5)


def _terms(
    client: StaffClient, name: str, promised: Sequence[str], settle: bool
) -> types.Terms | None:
    if not promised:
        if settle:
            raise InvalidFieldError("--settle", "needs a --payment")
        return None
    balance = wire.read_money(client.get_negotiation(name).account.balance, "balance")
    payments = sorted((_payment(each, balance) for each in promised), key=lambda p: p.due)
    with wire.checking("--payment"):
        terms = Terms.of(payments, settles=settle)
    if terms.total.amount < balance.amount and not settle:
        rest = Money(balance.amount - terms.total.amount, balance.currency)
        raise InputError(
            f"the payments leave {rest} of {balance} unpaid; add more, or --settle to forgive it"
        )
    return wire.write_terms(terms)


def _payment(text: str, balance: Money) -> Payment:
    due, equals, amount = text.partition("=")
    if not equals:
        raise InvalidFieldError("--payment", "must be like 2026-03-02=150.00")
    money = types.Money(currency_code=balance.currency, amount=amount)
    return Payment(wire.read_balance(money, "--payment"), wire.read_date(due, "--payment"))


def negotiation_fields(negotiation: Negotiation) -> dict[str, str]:
    handoff, balance = negotiation.handoff, negotiation.account.balance
    agreed = negotiation.agreement.terms.payments
    return {
        "negotiation": negotiation.name,
        "URGENT": "someone may be at risk" if handoff.urgent else "",
        "status": label(Status, negotiation.status) + (", on hold" if negotiation.on_hold else ""),
        "reason": handoff.reason,
        "queued": moment(handoff.enqueue_time),
        "taken by": handoff.person,
        "debtor": negotiation.debtor_id,
        "account": negotiation.account_id,
        "balance": f"{balance.amount} {balance.currency_code}".strip(),
        "signals": ", ".join(label(Signal, signal) for signal in negotiation.signals),
        "agreed": ", ".join(f"{each.amount.amount} by {each.due_date}" for each in agreed),
        "promise": label(pb.Promise, negotiation.promise) if negotiation.promise else "",
    }


def _source(candidate: pb.Candidate) -> str:
    return "model" if candidate.wording_source == pb.WORDING_SOURCE_MODEL else "template"


def _turn_fields(turn: Turn) -> dict[str, str]:
    reply, delivery = turn.reply, ""
    if reply.delivery:
        is_held = reply.delivery == Delivery.DELIVERY_HELD
        until = f"until {moment(reply.earliest_send_time)}" if is_held else ""
        delivery = f"{label(Delivery, reply.delivery)} {until} {reply.cancel_reason}"
    is_undecided = reply.delivery == Delivery.DELIVERY_SUGGESTED
    candidates = {
        f"candidate {number}": f"{each.opening_words} ({_source(each)})"
        for number, each in enumerate(turn.insight.candidates if is_undecided else (), 1)
    }
    return {
        "turn": turn.name,
        "time": moment(turn.create_time),
        "debtor": turn.debtor_text,
        "reply": reply.text or turn.insight.unsent_text,
        **candidates,
        "by": turn.insight.person,
        "delivery": delivery,
        "why": " ".join(turn.insight.decision.reasons[:1]),
    }
