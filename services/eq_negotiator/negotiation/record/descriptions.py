"""The messages that go both to callers and on the record."""

from dataclasses import asdict, replace
from datetime import datetime
from decimal import Decimal

from eq_negotiator.domain import wire
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.understanding_wire import write_mention
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.record.reasons import handoff_reason
from eq_negotiator.negotiation.storage.enums import Carrier, Status
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import portfolio_service_pb2 as portfolio
from eq_negotiator.v1 import types_pb2 as types

_AS_THEY_ARE = (
    *("account_id", "debtor_id", "debtor_name", "creditor_name", "description", "mobile", "email"),
    *("postcode", "mailing_address", "time_zone", "segment", "payment_link"),
    *("text_consent", "notice_consent", "time_barred"),
)
_DATES = ("balance_date", "notice_date", "limitation_date", "last_payment_date")


def write_negotiation(negotiation: Negotiation, now: datetime) -> pb.Negotiation:
    offer = negotiation.open_offer if negotiation.status in (Status.OPEN, Status.AGREED) else None
    message = pb.Negotiation(
        name=negotiation.name,
        status=wire.number(negotiation.status),
        signals=wire.numbers(negotiation.signals),
        tenant=negotiation.tenant,
        create_time=wire.write_time(negotiation.created),
        update_time=wire.write_time(negotiation.updated),
        handoff=_write_handoff(negotiation),
        outreach=negotiation.outreach,
        use_gateway=negotiation.carrier is Carrier.GATEWAY,
        on_hold=negotiation.is_held(now),
        privacy=negotiation.privacy and wire.number(negotiation.privacy),
    )
    if not negotiation.privacy:
        ends = negotiation.placement and negotiation.placement.validation_ends
        personal = pb.Negotiation(
            debtor_id=negotiation.debtor_id,
            account_id=negotiation.account_id,
            channel=negotiation.channel and wire.number(negotiation.channel),
            address=negotiation.address,
            time_zone=negotiation.time_zones[0],
            other_time_zones=negotiation.time_zones[1:],
            identity_confirmed=negotiation.identity_confirmed,
            suggest_only=negotiation.suggest_only,
            account=wire.write_account(negotiation.account),
            mandate=wire.write_mandate(negotiation.mandate),
            offer=offer.message() if offer else None,
            agreement=negotiation.agreement.message() if negotiation.agreement else None,
            promise=negotiation.promise and wire.number(negotiation.promise),
            validation_end_date=str(ends or negotiation.validation_ends or ""),
            no_validation_period=negotiation.no_validation_period,
            replaces=negotiation.replaces,
            follow_up_time=wire.write_time(negotiation.quiet_until),
        )
        message.MergeFrom(personal)
    return message


def _write_handoff(negotiation: Negotiation) -> pb.Handoff | None:
    if negotiation.queued is None:
        return None
    return pb.Handoff(
        reason=handoff_reason(negotiation),
        urgent=negotiation.urgent,
        enqueue_time=wire.write_time(negotiation.queued),
        person=negotiation.person,
    )


def write_placement(placement: Placement) -> portfolio.Placement:
    details = placement.details
    given = {name: getattr(details, name) for name in _AS_THEY_ARE}
    given |= {name: str(getattr(details, name) or "") for name in _DATES}
    given["recalled"] = details.recalled or None
    message = portfolio.Placement(
        balance=write_signed(details.stated_balance, placement.currency),
        stops=wire.numbers(details.stops),
        **{name: value for name, value in given.items() if value != ""},
    )
    if parts := details.itemisation:
        values = {name: str(value or "") for name, value in asdict(parts).items()}
        message.itemisation.CopyFrom(portfolio.Itemisation(date=values.pop("day"), **values))
    return message


def write_signed(amount: Decimal, currency: str) -> types.Money:
    message = wire.write_money(Money(abs(amount), currency))
    message.amount = "-" * (amount < 0) + message.amount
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
        unreadable=reading.is_foreign or reading.incomplete,
        acts=wire.numbers(reading.acts),
        topics=wire.numbers(reading.topics),
        quantities=map(write_mention, reading.mentions),
        confidence=round(reading.confidence, 4),
    )
