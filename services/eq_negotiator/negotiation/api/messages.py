"""Translates between stored rows and the API's messages."""

import hashlib
import json
from datetime import date, datetime, time
from functools import cache
from typing import Any, get_args
from zoneinfo import available_timezones

from pydantic import ValidationError

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.faults import first_fault
from eq_negotiator.domain.masking import masked
from eq_negotiator.negotiation.desk.inspection import UNKNOWN_BALANCE
from eq_negotiator.negotiation.policy import Policy
from eq_negotiator.negotiation.policy.conduct import Day, Hours
from eq_negotiator.negotiation.reading import Context
from eq_negotiator.negotiation.reply.channels import sms_segments
from eq_negotiator.negotiation.state.replies import is_barred, is_stale
from eq_negotiator.negotiation.storage.addresses import check_phone_number, mailbox
from eq_negotiator.negotiation.storage.enums import Carrier, Channel, Delivery, Status
from eq_negotiator.negotiation.storage.store import public_id_in
from eq_negotiator.negotiation.storage.tables import Entry, Hold, Negotiation, Preference, Turn
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import record_service_pb2 as record
from eq_negotiator.v1 import supervision_service_pb2 as supervision

_MAX_OTHER_ZONES = 5

known_zones = cache(available_timezones)

_MOST_EARLIER_TEXTS = 20
_WITH_AN_ADDRESS = pb.CHANNEL_SMS, pb.CHANNEL_EMAIL


def read_negotiation(request: pb.CreateNegotiationRequest, policy: Policy) -> Negotiation:
    message = request.negotiation
    account = wire.read_account(message.account, "negotiation.account")
    channel = None
    if message.channel:
        channel = wire.read_label(Channel, message.channel, "negotiation.channel")
    given = {
        "debtor_id": wire.read_line(message.debtor_id, "negotiation.debtor_id", required=True),
        "account_id": wire.read_line(message.account_id, "negotiation.account_id", required=True),
        "channel": channel,
        "address": _read_address(message, policy.conduct.phone_region),
        "time_zones": _read_zones(message),
        "identity_confirmed": message.identity_confirmed,
        "suggest_only": message.suggest_only,
        "creditor_name": account.creditor_name,
        "debtor_name": account.debtor_name,
        "balance": f"{account.balance.amount:f}",
        "currency": account.balance.currency,
        "description": masked(account.description),
        "payment_instructions": account.payment_instructions,
    }
    given |= _read_optional(message)
    # The mandate as asked for, so that a retry still matches after the policy has changed.
    asked = [given, {each.name: value for each, value in message.mandate.ListFields()}]
    return Negotiation(
        **given,
        mandate=wire.read_mandate(message.mandate, "negotiation.mandate", policy.mandate),
        idempotency_key=wire.read_line(request.idempotency_key, "idempotency_key") or None,
        request_digest=hashlib.sha256(
            json.dumps(asked, sort_keys=True, default=str).encode()
        ).hexdigest(),
    )


def _read_address(message: pb.Negotiation, region: str) -> str:
    field = "negotiation.address"
    address = wire.read_line(message.address, field)
    if address and message.channel == pb.CHANNEL_SMS:
        check_phone_number(address, region, field)
    if address and message.channel == pb.CHANNEL_EMAIL and not mailbox(address):
        raise InvalidFieldError(field, "is not a possible e-mail address")
    return address


def _read_optional(message: pb.Negotiation) -> dict[str, Any]:
    """Only what is set, so that a retry matches a digest from before these fields existed."""
    field, ends = "negotiation.validation_end_date", message.validation_end_date
    if ends and message.no_validation_period:
        raise InvalidFieldError(field, "cannot be set with no_validation_period")
    if message.replaces:
        public_id_in(message.replaces, "negotiation.replaces")
    for name in ("outreach", "use_gateway"):
        if getattr(message, name) and not (message.address and message.channel in _WITH_AN_ADDRESS):
            raise InvalidFieldError(f"negotiation.{name}", "needs an address for SMS or e-mail")
    fields = {
        "outreach": message.outreach,
        "carrier": message.use_gateway and Carrier.GATEWAY,
        "validation_ends": ends and wire.read_date(ends, field),
        "no_validation_period": message.no_validation_period,
        "replaces": message.replaces,
    }
    return {name: value for name, value in fields.items() if value}


def _read_zones(message: pb.Negotiation) -> list[str]:
    home = message.time_zone or ("UTC" if message.channel == pb.CHANNEL_CHAT else "")
    if len(message.other_time_zones) > _MAX_OTHER_ZONES:
        raise InvalidFieldError("negotiation.other_time_zones", f"has over {_MAX_OTHER_ZONES}")
    for field, zones in (("time_zone", [home]), ("other_time_zones", message.other_time_zones)):
        if not known_zones().issuperset(zones):
            raise InvalidFieldError(f"negotiation.{field}", "must be a name such as Europe/London")
    return [home, *message.other_time_zones]


def read_context(request: pb.ReadMessageRequest, today: date) -> Context:
    if request.last_offer_days < 0:
        raise InvalidFieldError("last_offer_days", "must not be negative")
    has_balance = request.HasField("balance")
    return Context(
        wire.read_date(request.today, "today") if request.today else today,
        wire.read_balance(request.balance, "balance") if has_balance else UNKNOWN_BALANCE,
        request.last_offer_days if request.HasField("last_offer_days") else None,
    )


def read_earlier_texts(request: pb.ReadMessageRequest) -> list[str]:
    if len(request.earlier_texts) > _MOST_EARLIER_TEXTS:
        raise InvalidFieldError("earlier_texts", f"has over {_MOST_EARLIER_TEXTS} messages")
    return [
        wire.read_text(each, f"earlier_texts[{at}]")
        for at, each in enumerate(request.earlier_texts)
    ]


def write_turn(turn: Turn) -> pb.Turn:
    message = pb.Turn(
        name=turn.name,
        state=wire.number(turn.state),
        debtor_text=turn.debtor_text,
        reply=write_reply(turn),
        status=wire.number(turn.status),
        offer=turn.offer.message() if turn.offer else None,
        insight=turn.insight,
        create_time=wire.write_time(turn.created),
        notice=turn.notice and wire.number(turn.notice),
    )
    if turn.reply and not message.reply.text:
        message.insight.unsent_text = turn.reply
    return message


def write_reply(turn: Turn) -> pb.Reply | None:
    if turn.delivery is None:
        return None
    may_go = turn.delivery in (Delivery.RELEASED, Delivery.HELD)
    text = turn.reply if may_go else None
    is_sms = turn.negotiation.channel is Channel.SMS
    return pb.Reply(
        text=text,
        sms_segments=sms_segments(text) if text and is_sms else None,
        subject=text and turn.subject,
        delivery=wire.number(turn.delivery),
        earliest_send_time=wire.write_time(turn.earliest if may_go else None),
        cancel_reason=turn.cancel_reason,
    )


def write_turn_to_deliver(turn: Turn, now: datetime) -> pb.Turn:
    """A retry must not hand back, for sending, a reply that is old or from before a stop."""
    message = write_turn(turn)
    if is_stale(turn, now):
        message.reply.delivery = pb.DELIVERY_HELD
    if is_barred(turn):
        message.state = pb.TURN_STATE_SUPERSEDED
        message.status = wire.number(turn.negotiation.status)
        message.ClearField("reply")
        message.ClearField("offer")
    return message


def write_due_reply(turn: Turn) -> pb.DueReply:
    negotiation = turn.negotiation
    return pb.DueReply(
        turn=turn.name,
        negotiation=negotiation.name,
        channel=negotiation.channel and wire.number(negotiation.channel),
        address=negotiation.address,
        account_id=negotiation.account_id,
        reply=write_reply(turn),
    )


def read_hours(request: supervision.SetContactTimesRequest) -> Hours:
    given = {
        "opens": request.opens or time.min,
        "closes": request.closes or time(23, 59),
        "days": list(request.days) or get_args(Day),
    }
    try:
        return Hours.model_validate(given)
    except ValidationError as error:
        name, reason = first_fault(error)
        raise InvalidFieldError(name or "opens", reason) from None


def write_hold(hold: Hold) -> supervision.Hold:
    return supervision.Hold(
        name=hold.name,
        scope=wire.number(hold.scope),
        subject=hold.subject,
        stop=hold.stop and wire.number(hold.stop),
        note=hold.note,
        expire_time=wire.write_time(hold.expires),
        create_time=wire.write_time(hold.created),
        lift_time=wire.write_time(hold.lifted),
    )


def write_preference(preference: Preference) -> record.Preference:
    turn, negotiation = preference.turn, preference.turn.negotiation
    decision = (turn.insight or pb.Insight()).decision
    return record.Preference(
        turn=turn.name,
        negotiation=negotiation.name,
        dialogue=wire.write_dialogue(preference.dialogue),
        chosen=preference.chosen,
        rejected=preference.rejected,
        source=wire.number(preference.source),
        move=decision.move,
        tone=decision.tone,
        creditor_name=negotiation.creditor_name,
        description=negotiation.description,
        create_time=wire.write_time(preference.created),
    )


def write_event(entry: Entry) -> pb.Event:
    content = json.loads(entry.content)
    return pb.Event(
        sequence=entry.sequence,
        kind=wire.number(entry.kind),
        event_time=wire.write_time(datetime.fromisoformat(entry.time)),
        negotiation=entry.chain if entry.chain.startswith("negotiations/") else None,
        account=entry.chain if entry.chain.startswith("accounts/") else None,
        turn=content.get("turn"),
        hold=content.get("hold"),
        status=wire.number(Status(content["status"])) if "status" in content else None,
        urgent=content.get("urgent"),
    )


def write_entry(entry: Entry) -> record.Entry:
    names = record.Entry.DESCRIPTOR.fields_by_name
    return record.Entry(**{name: getattr(entry, name) for name in names})
