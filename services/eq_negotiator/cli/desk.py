"""`eqn desk`."""

from argparse import Namespace
from collections.abc import Iterable

from eq_negotiator.cli.display import label, moment, show_all
from eq_negotiator.cli.flags import MANDATE_FIELDS
from eq_negotiator.cli.options import client_for_record
from eq_negotiator.client import Delivery, Mandate, Negotiation, Signal, StaffClient, Status, Turn
from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InputError, InvalidFieldError
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Payment, Terms
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


def run(options: Namespace) -> None:
    has_words = options.action == "say" or getattr(options, "opening_words", "")
    with client_for_record(options, [ServiceName.AUDIT] if has_words else []) as client:
        if options.action in ("queue", "take", "hand-back", "close"):
            show_all(_negotiations(client, options), negotiation_fields, as_json=options.json)
        else:
            show_all(_turns(client, options), _turn_fields, as_json=options.json)


def _negotiations(client: StaffClient, options: Namespace) -> Iterable[Negotiation]:
    if options.action == "take":
        return [client.take_over(options.name, force=options.force)]
    if options.action == "hand-back":
        mandate = Mandate(**{field: getattr(options, field) for field in MANDATE_FIELDS})
        return [client.hand_back(options.name, mandate=mandate)]
    if options.action == "close":
        terms, name = _terms(client, options), options.name
        return [
            client.close_handoff(name, options.note, agreement=terms, replaces=options.replaces)
        ]
    return client.list_handoffs()


def _turns(client: StaffClient, options: Namespace) -> Iterable[Turn]:
    if options.action == "say":
        turn = client.send_staff_message(
            options.name,
            options.text,
            override_reason=options.override,
            terms=_terms(client, options),
        )
        if not turn.HasField("reply"):
            fault = turn.insight.blocked_drafts[0].findings[0]
            raise InputError(f"not sent: the audit blocks {fault.sentence!r} ({fault.rule})")
        return [turn]
    if options.action == "approve":
        choice = {"opening_words": options.opening_words, "candidate_number": options.candidate}
        return [client.approve_suggestion(options.name, **choice)]
    if options.action == "reject":
        return [client.reject_suggestion(options.name)]
    if options.action == "show":
        return client.list_turns(options.name)
    return client.list_suggestions()


def _terms(client: StaffClient, options: Namespace) -> types.Terms | None:
    if not options.payment:
        if options.settle:
            raise InvalidFieldError("--settle", "needs a --payment")
        return None
    balance = wire.read_money(client.get_negotiation(options.name).account.balance, "balance")
    payments = sorted((_payment(each, balance) for each in options.payment), key=lambda p: p.due)
    with wire.checking("--payment"):
        terms = Terms.of(payments, settles=options.settle)
    if terms.total.amount < balance.amount and not options.settle:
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
