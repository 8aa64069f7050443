"""What is stored. Any change here needs a migration; a test compares the two."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from enum import StrEnum, auto
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from google.protobuf import json_format
from sqlalchemy import (
    JSON,
    DateTime,
    Enum,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Mandate, Terms
from eq_negotiator.v1 import negotiation_service_pb2 as pb

DEFAULT_TENANT = "default"


class Channel(StrEnum):
    SMS = auto()
    EMAIL = auto()
    CHAT = auto()


class Status(StrEnum):
    OPEN = auto()
    AGREED = auto()
    NO_DEAL = auto()
    STOPPED = auto()
    HANDED_OFF = auto()


class Trigger(StrEnum):
    OPENING = auto()
    MESSAGE = auto()
    IDENTITY = auto()


class TurnState(StrEnum):
    PENDING = auto()
    REPLIED = auto()
    SUPERSEDED = auto()


class Scope(StrEnum):
    DEBTOR = auto()
    ACCOUNT = auto()
    ADDRESS = auto()


@dataclass(frozen=True)
class Offer:
    id: str
    terms: Terms
    expires: datetime


class _UtcTime(TypeDecorator[datetime]):
    """SQLite forgets time zones, so every time is stored in UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Any) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Any) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class _SignalSet(TypeDecorator[frozenset[Signal]]):
    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: frozenset[Signal] | None, dialect: Any) -> list[Signal]:
        return sorted(value or ())

    def process_result_value(self, value: Any, dialect: Any) -> frozenset[Signal]:
        return frozenset(map(Signal, value))


class _OfferJson(TypeDecorator[Offer]):
    impl = JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Offer | None, dialect: Any) -> dict[str, Any] | None:
        if value is None:
            return None
        return {
            "id": value.id,
            "total": f"{value.terms.total.amount:f}",
            "currency": value.terms.total.currency,
            "days": value.terms.days,
            "due": value.terms.due.isoformat(),
            "expires": value.expires.isoformat(),
        }

    def process_result_value(self, value: Any, dialect: Any) -> Offer | None:
        if value is None:
            return None
        total = Money(Decimal(value["total"]), value["currency"])
        terms = Terms(total, value["days"], date.fromisoformat(value["due"]))
        return Offer(value["id"], terms, datetime.fromisoformat(value["expires"]))


class _InsightJson(TypeDecorator[pb.Insight]):
    """JSON rather than bytes, so that an auditor can read it with SQL alone."""

    impl = JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: pb.Insight | None, dialect: Any) -> Any:
        if value is None:
            return None
        return json_format.MessageToDict(value, preserving_proto_field_name=True)

    def process_result_value(self, value: Any, dialect: Any) -> pb.Insight | None:
        if value is None:
            return None
        return json_format.ParseDict(value, pb.Insight(), ignore_unknown_fields=True)


class Base(DeclarativeBase):
    # Named constraints can be altered by a later migration.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        datetime: _UtcTime,
        frozenset[Signal]: _SignalSet,
        Offer: _OfferJson,
        pb.Insight: _InsightJson,
        StrEnum: Enum(StrEnum, native_enum=False, length=32),
    }


class Negotiation(Base):
    __tablename__ = "negotiations"
    __table_args__ = (
        UniqueConstraint("tenant", "idempotency_key"),
        Index(None, "tenant", "id"),
        Index(None, "tenant", "status", "id"),
        Index(None, "tenant", "debtor_id", "id"),
        Index(None, "tenant", "account_id", "id"),
        Index(None, "tenant", "address_key"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    public_id: Mapped[str] = mapped_column(unique=True)
    tenant: Mapped[str]
    idempotency_key: Mapped[str | None]
    request_digest: Mapped[str]

    debtor_id: Mapped[str]
    account_id: Mapped[str]
    channel: Mapped[Channel | None]
    address: Mapped[str]
    address_key: Mapped[str]
    time_zone: Mapped[str]
    identity_confirmed: Mapped[bool]

    creditor_name: Mapped[str]
    debtor_name: Mapped[str]
    # A decimal string: SQLite would turn a numeric column into a float.
    balance: Mapped[str]
    currency: Mapped[str]
    description: Mapped[str]
    payment_instructions: Mapped[str]
    target_days: Mapped[int]
    max_days: Mapped[int]

    status: Mapped[Status] = mapped_column(default=Status.OPEN)
    # Rises with every change that makes a reply in progress stale.
    version: Mapped[int] = mapped_column(default=0)
    offer: Mapped[Offer | None]
    # Whether our last message stated the offer, so that a yes can mean it.
    offer_stated: Mapped[bool] = mapped_column(default=False)
    agreement: Mapped[Offer | None]
    # Whether the first message's disclosures have gone out.
    introduced: Mapped[bool] = mapped_column(default=False)
    signals: Mapped[frozenset[Signal]] = mapped_column(default=frozenset())
    answered_signals: Mapped[frozenset[Signal]] = mapped_column(default=frozenset())
    # The uncertain signal that our last message asked about, and how often we have asked.
    checking: Mapped[Signal | None]
    checks: Mapped[int] = mapped_column(default=0)
    # Holding replies and requests for identity since the last bargaining reply.
    empty_replies: Mapped[int] = mapped_column(default=0)
    strategy_memory: Mapped[bytes] = mapped_column(default=b"")

    created: Mapped[datetime]
    updated: Mapped[datetime]

    @property
    def name(self) -> str:
        return f"negotiations/{self.public_id}"

    @property
    def account(self) -> Account:
        balance = Money(Decimal(self.balance), self.currency)
        return Account(
            self.creditor_name,
            self.debtor_name,
            balance,
            self.description,
            self.payment_instructions,
        )

    @property
    def mandate(self) -> Mandate:
        return Mandate(self.target_days, self.max_days)

    def local_date(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    def touch(self, now: datetime) -> None:
        self.version += 1
        self.updated = now


class Turn(Base):
    __tablename__ = "turns"
    __table_args__ = (
        UniqueConstraint("negotiation_id", "number"),
        UniqueConstraint("negotiation_id", "idempotency_key"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    negotiation_id: Mapped[int] = mapped_column(ForeignKey("negotiations.id"))
    negotiation: Mapped[Negotiation] = relationship(lazy="joined", innerjoin=True)
    number: Mapped[int]
    trigger: Mapped[Trigger]
    idempotency_key: Mapped[str | None]
    debtor_text: Mapped[str | None]
    # The text without quoted copies of our messages.
    own_words: Mapped[str | None]
    answered_offer_id: Mapped[str | None]
    # The negotiation's version on arrival. A draft commits only if that has not changed.
    version: Mapped[int]

    state: Mapped[TurnState] = mapped_column(default=TurnState.PENDING)
    # Set only while pending. Once it passes, any process may resume the turn.
    lease_expires: Mapped[datetime | None] = mapped_column(index=True)
    # The emotion service was down, so the message has yet to be read for signals.
    unread: Mapped[bool] = mapped_column(default=False, index=True)
    move: Mapped[Move | None]
    reply: Mapped[str | None]
    # The reply's opening words, without terms or disclosures: all that the models see of it.
    lead: Mapped[str | None]
    status: Mapped[Status]
    offer: Mapped[Offer | None]
    insight: Mapped[pb.Insight | None]
    created: Mapped[datetime]


class Stop(Base):
    __tablename__ = "stops"
    __table_args__ = (UniqueConstraint("tenant", "scope", "subject", "reason"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    tenant: Mapped[str]
    scope: Mapped[Scope]
    subject: Mapped[str]
    reason: Mapped[Signal]
    created: Mapped[datetime]
