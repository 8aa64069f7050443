"""Translates between stored rows and NegotiationService's messages."""

import hashlib
import json
from dataclasses import replace
from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

from google.protobuf.timestamp_pb2 import Timestamp

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import STOP_SIGNALS
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.stops import address_key
from eq_negotiator.negotiation.tables import (
    DEFAULT_TENANT,
    Channel,
    Negotiation,
    Offer,
    Status,
    Turn,
)
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

_time_zones = cache(available_timezones)


def read_negotiation(request: pb.CreateNegotiationRequest) -> Negotiation:
    message = request.negotiation
    account = wire.read_account(message.account, "negotiation.account")
    mandate = wire.read_mandate(message.mandate, "negotiation.mandate")
    address = wire.read_line(message.address, "negotiation.address")
    channel, time_zone = message.channel, message.time_zone or "UTC"
    if time_zone not in _time_zones():
        raise InvalidFieldError("negotiation.time_zone", "must be a name such as Europe/London")
    given = {
        "debtor_id": wire.read_line(message.debtor_id, "negotiation.debtor_id", required=True),
        "account_id": wire.read_line(message.account_id, "negotiation.account_id", required=True),
        "channel": wire.read_label(Channel, channel, "negotiation.channel") if channel else None,
        "address": address,
        "time_zone": time_zone,
        "identity_confirmed": message.identity_confirmed,
        "creditor_name": account.creditor_name,
        "debtor_name": account.debtor_name,
        "balance": f"{account.balance.amount:f}",
        "currency": account.balance.currency,
        "description": account.description,
        "payment_instructions": account.payment_instructions,
        "target_days": mandate.target_days,
        "max_days": mandate.max_days,
    }
    return Negotiation(
        **given,
        tenant=DEFAULT_TENANT,
        address_key=address_key(address),
        idempotency_key=wire.read_line(request.idempotency_key, "idempotency_key") or None,
        request_digest=hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest(),
    )


def write_negotiation(negotiation: Negotiation) -> pb.Negotiation:
    return pb.Negotiation(
        name=negotiation.name,
        debtor_id=negotiation.debtor_id,
        account_id=negotiation.account_id,
        channel=negotiation.channel and wire.number(negotiation.channel),
        address=negotiation.address,
        time_zone=negotiation.time_zone,
        identity_confirmed=negotiation.identity_confirmed,
        account=wire.write_account(negotiation.account),
        mandate=wire.write_mandate(negotiation.mandate),
        status=wire.number(negotiation.status),
        offer=_write_offer(negotiation.offer) if negotiation.status is Status.OPEN else None,
        agreement=_write_offer(negotiation.agreement),
        signals=wire.numbers(negotiation.signals),
        tenant=negotiation.tenant,
        create_time=_timestamp(negotiation.created),
        update_time=_timestamp(negotiation.updated),
    )


def write_turn(turn: Turn) -> pb.Turn:
    return pb.Turn(
        name=f"{turn.negotiation.name}/turns/{turn.number}",
        state=wire.number(turn.state),
        debtor_text=turn.debtor_text,
        reply=pb.Reply(text=turn.reply) if turn.reply else None,
        status=wire.number(turn.status),
        offer=_write_offer(turn.offer),
        insight=turn.insight,
        create_time=_timestamp(turn.created),
    )


def write_turn_to_deliver(turn: Turn) -> pb.Turn:
    """A retry must not hand back, for sending, a reply from before a stop."""
    message, negotiation = write_turn(turn), turn.negotiation
    from_before = turn.status not in (Status.STOPPED, Status.HANDED_OFF)
    if turn.reply and from_before and negotiation.signals & STOP_SIGNALS:
        message.state, message.status = pb.TURN_STATE_SUPERSEDED, wire.number(negotiation.status)
        message.ClearField("reply")
        message.ClearField("offer")
    return message


def write_reading(reading: Reading, currency: str) -> pb.Reading:
    if reading.perception:
        perception = wire.write_perception(replace(reading.perception, signals=reading.signals))
    else:
        perception = types.Perception(
            signals=wire.numbers(reading.signals.certain),
            uncertain_signals=wire.numbers(reading.signals.uncertain),
        )
    return pb.Reading(
        perception=perception,
        proposal=wire.write_proposal(reading.proposal, currency),
        unreadable=reading.unreadable,
    )


def _write_offer(offer: Offer | None) -> pb.Offer | None:
    if offer is None:
        return None
    return pb.Offer(
        id=offer.id, terms=wire.write_terms(offer.terms), expire_time=_timestamp(offer.expires)
    )


def _timestamp(moment: datetime) -> Timestamp:
    timestamp = Timestamp()
    timestamp.FromDatetime(moment)
    return timestamp
