"""`eqn outbox`: where messages stand, and carrying them without the gateway."""

import json
import sys
import uuid
from dataclasses import asdict, dataclass
from typing import Annotated, Literal, Unpack

import grpc

from eq_negotiator.cli import flags
from eq_negotiator.cli.commands.desk import NegotiationName
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.display import label, moment, show_all
from eq_negotiator.cli.parameters import flag, one_of, positional, subcommands
from eq_negotiator.cli.results.words import counted, one_line, visible
from eq_negotiator.client import (
    Channel,
    Client,
    Delivery,
    DeliveryOutcome,
    DueReply,
    MessageState,
    Negotiation,
    NegotiatorError,
    OutboundMessage,
    Reply,
    Status,
    Turn,
)
from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.storage.use import Use

# Another sender has claimed it, or its debtor has been erased.
_GONE = (grpc.StatusCode.ALREADY_EXISTS, grpc.StatusCode.NOT_FOUND)

_State = Literal["waiting", "sending", "sent", "delivered", "failed", "unknown"]
_WHICH = one_of()
_OUTCOMES = {
    "sent": DeliveryOutcome.DELIVERY_OUTCOME_SENT,
    "not-sent": DeliveryOutcome.DELIVERY_OUTCOME_TRY_AGAIN,
}

command = subcommands("outbox")


@dataclass(frozen=True)
class _Message:
    negotiation: str
    turn: str
    account_id: str
    channel: str
    address: str
    subject: str
    text: str


class _Answering(flags.Remote, total=False):
    json: Annotated[bool, flag("print a JSON line")]


@command.command(name="list")
def list_messages(
    *,
    state: Annotated[_State | None, flag("the gateway's messages in this state"), _WHICH] = None,
    all: Annotated[bool, flag("all of the gateway's messages"), _WHICH] = False,
    **given: Unpack[flags.Listing],
) -> None:
    """List the messages that are due. Send only those that `take` prints."""
    with client_for_record(given, Use.READ) as client:
        if state or all:
            wanted = getattr(MessageState, f"MESSAGE_STATE_{state.upper()}") if state else None
            show_all(client.list_messages(state=wanted), _message_fields, given)
            return
        show_all(client.list_due_replies(), _due_fields, given)
    _say_if_nothing_makes_more(given)


@command.command
def resolve(
    turn: Annotated[str, positional("TURN", "as `list --state unknown` shows it")],
    outcome: Annotated[
        Literal["sent", "not-sent"], positional("OUTCOME", "what the provider's log shows")
    ],
    /,
    **given: Unpack[flags.Listing],
) -> None:
    """Say whether a message whose outcome is unknown went out. If not, it may be tried again."""
    with client_for_record(given, bound_by_policy=True) as client:
        unknown = client.list_messages(state=MessageState.MESSAGE_STATE_UNKNOWN)
        if not (message := next((each for each in unknown if each.turn == turn), None)):
            raise InputError(f"{turn} is not among `eqn outbox list --state unknown`")
        found = "It went out." if outcome == "sent" else "It did not go out."
        resolved = client.report_delivery(
            message.reference, _OUTCOMES[outcome], detail=f"A person checked. {found}"
        )
    show_all([resolved], _message_fields, given)


@command.command
def take(**given: Unpack[flags.Listing]) -> None:
    """Print the messages that may go now. They count as sent, so send each one at once."""
    taken = withheld = 0
    with client_for_record(given, bound_by_policy=True) as client:
        for due in client.list_due_replies():
            reply = _claim(client, due.turn)
            if reply and reply.delivery == Delivery.DELIVERY_RELEASED:
                _print(_message(due.negotiation, due.turn, due, reply), given.get("json"))
                taken += 1
            else:
                withheld += 1
    outcome = f"Took {counted(taken, 'message')}, to send now." if taken else "Nothing to send."
    rest = f" {withheld:,} more must wait, or may no longer be sent." if withheld else ""
    print(outcome + rest, file=sys.stderr)
    _say_if_nothing_makes_more(given)


@command.command
def answer(
    name: NegotiationName,
    text: Annotated[str, positional("TEXT", "what the debtor wrote")],
    /,
    *,
    id: Annotated[str, flag("your id for the message, which makes a repeat safe", "KEY")] = "",
    **given: Unpack[_Answering],
) -> None:
    """Pass on a debtor's message, and print the reply to send. It needs --server."""
    if not given.get("server"):
        raise InputError("a reply needs the models, so run `eqn serve` and give --server HOST:PORT")
    key = id or uuid.uuid4().hex
    with client_for_record(given) as client:
        negotiation = client.get_negotiation(name)
        turn = client.send_message(name, text, idempotency_key=key)
        reply: Reply | None = turn.reply
        # Even a released one is claimed, or a late repeat could put it on record as never sent.
        if turn.reply.delivery in (Delivery.DELIVERY_RELEASED, Delivery.DELIVERY_HELD):
            reply = _claim(client, turn.name, key)
    if reply and reply.delivery == Delivery.DELIVERY_RELEASED:
        _print(_message(name, turn.name, negotiation, reply), given.get("json"))
    else:
        print(f"The message is recorded. {_why_nothing(turn, reply)}", file=sys.stderr)


def _claim(client: Client, turn: str, key: str | None = None) -> Reply | None:
    try:
        return client.claim_reply(turn, idempotency_key=key)
    except NegotiatorError as error:
        if error.code in _GONE:
            return None
        raise


def _why_nothing(turn: Turn, reply: Reply | None) -> str:
    if reply is None:
        return "Its reply has been taken already."
    match reply.delivery:
        case Delivery.DELIVERY_HELD:
            when = moment(reply.earliest_send_time)
            return f"Its reply must wait until {when}, when `eqn outbox take` will print it."
        case Delivery.DELIVERY_SUGGESTED:
            return "Its reply awaits approval; see `eqn desk suggestions`."
        case Delivery.DELIVERY_CANCELLED:
            return f"Send nothing. {reply.cancel_reason}"
    is_a_persons = turn.status == Status.STATUS_HANDED_OFF
    return "There is no reply to send" + ("; see `eqn desk queue`." if is_a_persons else ".")


def _message(negotiation: str, turn: str, to: DueReply | Negotiation, reply: Reply) -> _Message:
    channel = label(Channel, to.channel) if to.channel else ""
    return _Message(
        negotiation, turn, to.account_id, channel, to.address, reply.subject, reply.text
    )


def _print(message: _Message, as_json: bool | None) -> None:
    """Flushed before the next is claimed, so that a crash can lose no more than one."""
    if as_json:
        print(json.dumps(asdict(message)), flush=True)
        return
    headings = {
        "negotiation": message.negotiation,
        "account": message.account_id,
        "channel": message.channel,
        "to": message.address,
        "subject": message.subject,
    }
    lines = [f"{name:<12}{one_line(value)}" for name, value in headings.items() if value]
    print(*lines, "", visible(message.text), "-" * 72, sep="\n", flush=True)


def _due_fields(due: DueReply) -> dict[str, str]:
    return {
        "turn": due.turn,
        "account": due.account_id,
        "channel": label(Channel, due.channel) if due.channel else "",
        "to": due.address,
        "due since": moment(due.reply.earliest_send_time),
        "subject": due.reply.subject,
        "text": due.reply.text,
    }


def _message_fields(message: OutboundMessage) -> dict[str, str]:
    is_waiting = message.state == MessageState.MESSAGE_STATE_WAITING
    return {
        "turn": message.turn,
        "state": label(MessageState, message.state),
        "account": message.account_id,
        "channel": label(Channel, message.channel),
        "to": message.address,
        "due" if is_waiting else "tried": moment(message.send_time),
        "attempts": str(message.attempts or ""),
        "their id": message.provider_id,
        "detail": message.detail,
        "subject": message.subject,
        "text": message.text,
    }


def _say_if_nothing_makes_more(given: flags.Listing) -> None:
    if not given.get("server"):
        print("New messages are made only while `eqn serve` runs.", file=sys.stderr)
