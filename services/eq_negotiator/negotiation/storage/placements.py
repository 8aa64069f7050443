"""The tables of accounts that have a ledger. portfolio_service.proto explains most fields."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from eq_negotiator.domain.identity import IdentityFact
from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Terms, TermsKind
from eq_negotiator.negotiation.policy.conduct import Hours
from eq_negotiator.negotiation.storage.base import Base
from eq_negotiator.negotiation.storage.columns import DataclassJson, LabelSet, Offer
from eq_negotiator.negotiation.storage.enums import (
    AccountStage,
    Arm,
    Channel,
    MilestoneKind,
    Missing,
    PostingKind,
    Privacy,
    Promise,
)

ZERO = Decimal(0)


@dataclass(frozen=True)
class Itemisation:
    day: date | None = None
    amount: Decimal = ZERO
    interest: Decimal = ZERO
    fees: Decimal = ZERO
    payments: Decimal = ZERO
    credits: Decimal = ZERO
    creditor_name: str = ""

    @property
    def total(self) -> Decimal:
        return self.amount + self.interest + self.fees - self.payments - self.credits


@dataclass(frozen=True)
class Details:
    """What the lender has told us."""

    account_id: str = ""
    debtor_id: str = ""
    debtor_name: str = ""
    stated_balance: Decimal = ZERO
    balance_date: date | None = None
    creditor_name: str = ""
    description: str = ""
    mobile: str = ""
    email: str = ""
    postcode: str = ""
    mailing_address: str = ""
    # A keyed hash of the date of birth.
    birth_key: str = ""
    # Another, which is alike on those of one debtor's accounts that have the same date.
    debtor_birth_key: str = ""
    time_zone: str = ""
    segment: str = ""
    payment_link: str = ""
    text_consent: bool | None = None
    notice_consent: bool | None = None
    itemisation: Itemisation | None = None
    notice_date: date | None = None
    time_barred: bool | None = None
    limitation_date: date | None = None
    last_payment_date: date | None = None
    recalled: bool = False
    stops: tuple[Signal, ...] = ()

    def address_on(self, channel: Channel) -> str:
        return self.mobile if channel is Channel.SMS else self.email

    def has(self, fact: IdentityFact) -> bool:
        return bool(self.birth_key if fact is IdentityFact.DATE_OF_BIRTH else self.postcode)


@dataclass(frozen=True)
class Statement:
    """A balance that the lender stated, with anything that we have forgiven put back."""

    amount: Decimal
    # The balance's own date, or else the day on which it came.
    day: date
    is_dated: bool = False
    # How many payments and reversals were known, and how many of those it cannot have missed.
    reported: int = 0
    surely_shows: int = 0
    # At placement: the date of the last payment within it.
    last_paid_on: date | None = None
    # The agreement at the time, and whether a fall counts toward it.
    plan_id: str | None = None
    may_be_paid: bool = True


@dataclass(frozen=True)
class Stated:
    # In the order that they came. The first is the placed balance.
    statements: tuple[Statement, ...]


class Placement(Base):
    __tablename__ = "placements"
    __table_args__ = (
        UniqueConstraint("tenant", "account_key"),
        UniqueConstraint("tenant", "sequence"),
        Index(None, "tenant", "stage", "awaits_start", "time_zones"),
        Index(None, "tenant", "reached"),
        Index(None, "tenant", "debtor_key"),
        Index(None, "tenant", "mobile_key"),
        Index(None, "tenant", "email_key"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    public_id: Mapped[str]
    tenant: Mapped[str]
    sequence: Mapped[int]
    account_key: Mapped[str]
    debtor_key: Mapped[str]
    mobile_key: Mapped[str]
    email_key: Mapped[str]

    details: Mapped[Details] = mapped_column(DataclassJson(Details))
    # A copy, for reports.
    segment: Mapped[str]
    currency: Mapped[str]
    # Joined by spaces. The first decides what "today" is.
    time_zones: Mapped[str]
    # Otherwise it was made from a caller's negotiation, and the agent opens none of its own.
    is_imported: Mapped[bool]
    trial: Mapped[str] = mapped_column(default="")
    arm: Mapped[Arm | None]

    stage: Mapped[AccountStage]
    missing: Mapped[frozenset[Missing]] = mapped_column(LabelSet(Missing), default=frozenset())
    is_time_barred: Mapped[bool] = mapped_column(default=False)
    # When it is next to be reviewed. A review moves this in the transaction that does the work.
    due: Mapped[datetime | None] = mapped_column(index=True)
    # The version of the policy at its last review.
    reviewed_under: Mapped[str] = mapped_column(default="")
    # Only the daily limit stands between it and its first negotiation.
    awaits_start: Mapped[bool] = mapped_column(default=False)
    opened: Mapped[datetime | None]
    # The cadence counts messages from here, or from the debtor's last one if that is later.
    round_began: Mapped[datetime | None]
    identity_tries: Mapped[int] = mapped_column(default=0)
    # When a message first named the debt, and when the validation notice went.
    introduced: Mapped[datetime | None]
    notified: Mapped[datetime | None]
    validation_ends: Mapped[date | None]

    # Sums of its postings.
    balance: Mapped[Decimal]
    collected: Mapped[Decimal]
    forgiven: Mapped[Decimal]
    # Of the adjustments: how far the lender's statements have moved it, with no payment behind it.
    unexplained: Mapped[Decimal]
    # None until the account is first updated. Read it through `statements`.
    stated: Mapped[Stated | None] = mapped_column(DataclassJson(Stated))
    # The latest payment that stands.
    last_paid: Mapped[Decimal | None]
    last_paid_on: Mapped[date | None]
    # When the debtor said that they had made a payment which the ledger does not show.
    said_paid: Mapped[datetime | None]

    # The latest agreement, and what became of it.
    plan: Mapped[Offer | None]
    promise: Mapped[Promise | None]
    paid_on_plan: Mapped[Decimal]
    # What the debtor can afford in a month over all their accounts, and when they said so.
    most_a_month: Mapped[Decimal | None]
    means_told: Mapped[datetime | None]

    # The funnel.
    channel: Mapped[Channel | None]
    reached: Mapped[datetime | None]
    replied: Mapped[datetime | None]
    agreed: Mapped[datetime | None]
    cleared_on: Mapped[date | None]

    privacy: Mapped[Privacy | None]
    erase_after: Mapped[datetime | None] = mapped_column(index=True)
    created: Mapped[datetime]
    # The last activity, from which retention counts.
    updated: Mapped[datetime]

    @property
    def name(self) -> str:
        return f"accounts/{self.public_id}"

    @property
    def zones(self) -> list[str]:
        return self.time_zones.split()

    @property
    def owed(self) -> Money:
        return Money(max(self.balance, ZERO), self.currency)

    @property
    def keys(self) -> set[str]:
        return {self.account_key, self.debtor_key, self.mobile_key, self.email_key} - {""}

    @property
    def statements(self) -> tuple[Statement, ...]:
        if self.stated:
            return self.stated.statements
        details, placed_on = self.details, self.local_date(self.created)
        as_of, last_paid_on = details.balance_date, details.last_payment_date
        last_paid_on = last_paid_on and min(last_paid_on, placed_on)
        amount, day = details.stated_balance, as_of or placed_on
        return (Statement(amount, day, is_dated=bool(as_of), last_paid_on=last_paid_on),)

    @property
    def live_plan(self) -> Terms | None:
        return self.plan.terms if self.plan and self.promise is None else None

    @property
    def unpaid_on_plan(self) -> Decimal:
        return max(self.plan.terms.total.amount - self.paid_on_plan, ZERO) if self.plan else ZERO

    @property
    def is_settling(self) -> bool:
        return bool(self.plan and self.plan.terms.kind is TermsKind.SETTLEMENT)

    def local_date(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.zones[0])).date()


class Posting(Base):
    __tablename__ = "postings"
    __table_args__ = (UniqueConstraint("placement_id", "kind", "payment_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    placement_id: Mapped[int] = mapped_column(ForeignKey("placements.id"))
    kind: Mapped[PostingKind]
    # Negative if it lowers the balance.
    amount: Mapped[Decimal]
    day: Mapped[date]
    payment_id: Mapped[str | None]
    # The `payment_id` of the payment that a reversal takes back.
    reverses: Mapped[str | None]
    # The id of the agreement that it counts toward.
    plan_id: Mapped[str | None]
    created: Mapped[datetime]


class Milestone(Base):
    """Something that reports count, and that can happen to an account more than once."""

    __tablename__ = "milestones"

    id: Mapped[int] = mapped_column(primary_key=True)
    placement_id: Mapped[int] = mapped_column(ForeignKey("placements.id"), index=True)
    kind: Mapped[MilestoneKind]
    # For a handoff.
    cause: Mapped[str] = mapped_column(default="")
    # How much more is promised than before.
    promised: Mapped[Decimal] = mapped_column(default=ZERO)
    time: Mapped[datetime]


class ContactTimes(Base):
    """When a debtor may be sent unprompted messages. Like a stop, it outlives erasure."""

    __tablename__ = "contact_times"

    tenant: Mapped[str] = mapped_column(primary_key=True)
    debtor_key: Mapped[str] = mapped_column(primary_key=True)
    hours: Mapped[Hours] = mapped_column(DataclassJson(Hours))
