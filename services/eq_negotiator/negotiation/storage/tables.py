"""What is stored, with placements.py. Any change needs a migration; a test compares the two."""

from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.dialogue import Account, Utterance
from eq_negotiator.domain.identity import IdentityFact
from eq_negotiator.domain.labels import OTHER_READER_SIGNALS, Move, Signal, Topic
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.preferences import PreferenceSource
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import Mandate, Terms, TermsKind
from eq_negotiator.negotiation.storage.base import Base
from eq_negotiator.negotiation.storage.columns import LabelSet, Offer
from eq_negotiator.negotiation.storage.enums import (
    Carrier,
    Channel,
    Delivery,
    EventKind,
    MessageState,
    Notice,
    Privacy,
    Promise,
    Proof,
    Referral,
    Scope,
    Status,
    Trigger,
    TurnState,
)
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.v1 import negotiation_service_pb2 as pb


class Negotiation(Base):
    __tablename__ = "negotiations"
    __table_args__ = (
        UniqueConstraint("tenant", "idempotency_key"),
        UniqueConstraint("tenant", "sequence"),
        Index(None, "tenant", "status", "sequence"),
        Index(None, "tenant", "queue_place"),
        Index(None, "urgent", "queued"),
        Index(None, "tenant", "debtor_key"),
        Index(None, "tenant", "account_key"),
        Index(None, "tenant", "address_key"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    public_id: Mapped[str] = mapped_column(unique=True)
    tenant: Mapped[str]
    # Of its first entry. Lists go by this, since ids would show how busy other tenants are.
    sequence: Mapped[int]
    # A keyed hash, so that a late retry is still recognised after erasure.
    idempotency_key: Mapped[str | None]
    request_digest: Mapped[str]

    debtor_id: Mapped[str]
    account_id: Mapped[str]
    address: Mapped[str]
    # Keyed hashes of those three. Holds match on them, and they outlive erasure.
    debtor_key: Mapped[str]
    account_key: Mapped[str]
    address_key: Mapped[str]
    channel: Mapped[Channel | None]
    # The first decides what "today" is.
    time_zones: Mapped[list[str]]
    identity_confirmed: Mapped[bool]
    suggest_only: Mapped[bool]

    creditor_name: Mapped[str]
    debtor_name: Mapped[str]
    # A decimal string: SQLite would turn a numeric column into a float.
    balance: Mapped[str]
    currency: Mapped[str]
    description: Mapped[str]
    payment_instructions: Mapped[str]
    mandate: Mapped[Mandate]
    validation_ends: Mapped[date | None]
    no_validation_period: Mapped[bool] = mapped_column(default=False)
    # The name of the negotiation whose agreement one made here may replace.
    replaces: Mapped[str] = mapped_column(default="")
    # The account's ledger, if it has one. With no id, loading it costs nothing.
    placement_id: Mapped[int | None] = mapped_column(index=True)
    placement: Mapped[Placement | None] = relationship(
        primaryjoin="foreign(Negotiation.placement_id) == Placement.id", lazy="selectin"
    )
    # The agent writes here unasked.
    outreach: Mapped[bool] = mapped_column(default=False)
    carrier: Mapped[Carrier | None]
    # The facts that the reader has got right so far, and their last answer until we reply to it.
    facts_given: Mapped[frozenset[IdentityFact]] = mapped_column(
        LabelSet(IdentityFact), default=frozenset(), nullable=True
    )
    proof: Mapped[Proof | None]

    status: Mapped[Status] = mapped_column(default=Status.OPEN)
    turn_count: Mapped[int] = mapped_column(default=0)
    # Rises with every change that makes a reply in progress stale.
    version: Mapped[int] = mapped_column(default=0)
    # Rises with every change that bars the replies before it: a stop, hold, takeover or balance.
    epoch: Mapped[int] = mapped_column(default=0)
    held_until: Mapped[datetime | None]
    # The debtor asked for time, so nothing unprompted goes to them before this.
    quiet_until: Mapped[datetime | None]
    # When the agent granted its one pause.
    paused_on: Mapped[date | None]
    offer: Mapped[Offer | None]
    # Whether our last message was sent and stated the offer, so that a yes can mean it.
    offer_stated: Mapped[bool] = mapped_column(default=False)
    # A person wrote to the debtor, and the agent has not taken up the conversation since.
    person_spoke_last: Mapped[bool] = mapped_column(default=False)
    # What the debtor has proposed so far, which their next message may change in part.
    standing: Mapped[Standing | None]
    budget: Mapped[Budget | None]
    # The last offer that had several options.
    outlined: Mapped[Offer | None]
    # What they have asked about so far.
    asked_about: Mapped[frozenset[Topic]] = mapped_column(default=frozenset(), nullable=True)
    agreement: Mapped[Offer | None]
    promise: Mapped[Promise | None]
    # Whether the first message's disclosures, and the pointer to debt advice, have gone out.
    introduced: Mapped[bool] = mapped_column(default=False)
    advised: Mapped[bool] = mapped_column(default=False)
    last_heard: Mapped[datetime | None]
    # The debtor has written since our last message, so the next one counts toward no cap.
    owes_reply: Mapped[bool] = mapped_column(default=False)
    signals: Mapped[frozenset[Signal]] = mapped_column(default=frozenset())
    answered_signals: Mapped[frozenset[Signal]] = mapped_column(default=frozenset())
    # The uncertain signal that our last message asked about, and how often we have asked.
    checking: Mapped[Signal | None]
    checks: Mapped[int] = mapped_column(default=0)
    # Holding replies, acknowledgements and requests for identity since the last bargaining reply.
    empty_replies: Mapped[int] = mapped_column(default=0)
    strategy_memory: Mapped[bytes] = mapped_column(default=b"")

    # Set while it is in the queue for people, which is in this order.
    queue_place: Mapped[int | None]
    queued: Mapped[datetime | None]
    # Empty if it waits only for its contact times to be recorded, or for an answer.
    queue_reason: Mapped[str] = mapped_column(default="")
    urgent: Mapped[bool] = mapped_column(default=False)
    # When a gateway was last told to alert the staff.
    alerted: Mapped[datetime | None]
    person: Mapped[str] = mapped_column(default="")
    # What the debtor said here that sends their other negotiations to a person too.
    referral: Mapped[Referral | None]
    # The debtor named times, places or ways not to be contacted, which no person has yet recorded.
    contact_limited: Mapped[bool] = mapped_column(default=False)
    # What they asked that a person has yet to answer. The agent carries on meanwhile.
    open_questions: Mapped[frozenset[Topic]] = mapped_column(default=frozenset(), nullable=True)

    privacy: Mapped[Privacy | None]
    # When erasure is next due: of restricted entries, or of messages that came later.
    erase_after: Mapped[datetime | None] = mapped_column(index=True)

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
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zones[0])

    @property
    def is_recalled(self) -> bool:
        return bool(self.placement and self.placement.details.recalled)

    @property
    def is_stray(self) -> bool:
        """It holds messages that could not be placed, and is about no account."""
        return not self.account_key

    @property
    def reader_is_debtor(self) -> bool:
        return self.identity_confirmed and not self.signals & OTHER_READER_SIGNALS

    @property
    def has_live_agreement(self) -> bool:
        return bool(self.agreement and self.promise is None and self.account.balance.amount)

    @property
    def left_to_pay(self) -> Terms | None:
        """Of an agreement that the agent still looks after."""
        if not (self.agreement and self.has_live_agreement and self.status is Status.AGREED):
            return None
        terms = self.agreement.terms
        if placement := self.placement:
            if placement.details.recalled:
                return None
            left = terms.left_to_pay(Money(placement.unpaid_on_plan, self.currency))
            return replace(left, kind=terms.kind) if placement.is_settling else left
        if terms.kind is TermsKind.SETTLEMENT:
            # A new balance clears the offer, and does not show how much of a settlement is left.
            return terms if self.offer else None
        return terms.left_to_pay(self.account.balance)

    @property
    def open_offer(self) -> Offer | None:
        """After an agreement, only a change to it that we have just put to them."""
        if self.status is not Status.AGREED:
            return self.offer
        return self.offer if self.last_offer_is_a_change and self.offer_stated else None

    @property
    def last_offer_is_a_change(self) -> bool:
        return bool(self.offer and self.agreement and self.offer.id != self.agreement.id)

    def local_date(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def is_held(self, now: datetime) -> bool:
        return self.held_until is not None and now < self.held_until

    def touch(self, now: datetime) -> None:
        self.version += 1
        self.updated = now


class Turn(Base):
    __tablename__ = "turns"
    __table_args__ = (
        UniqueConstraint("negotiation_id", "number"),
        UniqueConstraint("negotiation_id", "idempotency_key"),
        Index(None, "delivery", "earliest"),
        # Otherwise SQLite gives a new turn the id of an erased one, which may still be running.
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    negotiation_id: Mapped[int] = mapped_column(ForeignKey("negotiations.id"))
    negotiation: Mapped[Negotiation] = relationship(lazy="joined", innerjoin=True)
    number: Mapped[int]
    trigger: Mapped[Trigger]
    idempotency_key: Mapped[str | None]
    debtor_text: Mapped[str | None]
    # The text without quoted copies of our messages. None once it is known to be a machine's.
    own_words: Mapped[str | None]
    answered_offer_id: Mapped[str | None]
    # For a message that a gateway brought: a keyed hash of its sender and id, that id, and when
    # the provider got it.
    inbound_key: Mapped[str | None] = mapped_column(index=True)
    inbound_id: Mapped[str | None]
    inbound_time: Mapped[datetime | None]
    is_answered_by_provider: Mapped[bool] = mapped_column(default=False)
    # Set if answers to the identity check were masked in the message.
    proof: Mapped[Proof | None]
    # The negotiation's version on arrival. A draft commits only if that has not changed.
    version: Mapped[int]

    state: Mapped[TurnState] = mapped_column(default=TurnState.PENDING)
    # Set only while pending. Once it passes, any process may resume the turn.
    lease_expires: Mapped[datetime | None] = mapped_column(index=True)
    # The emotion service was down, so the message has yet to be read for signals.
    unread: Mapped[bool] = mapped_column(default=False, index=True)
    move: Mapped[Move | None]
    # The signal that a fixed reply answers or asks about.
    signal: Mapped[Signal | None]
    reply: Mapped[str | None]
    # For an e-mail.
    subject: Mapped[str | None]
    # The reply's opening words, without terms or disclosures: all that the models see of it.
    lead: Mapped[str | None]
    # What the reply discloses, which counts only once it is sent.
    introduces: Mapped[bool] = mapped_column(default=False)
    advises: Mapped[bool] = mapped_column(default=False)
    notice: Mapped[Notice | None]
    # What the notice is about, so that it goes once: a posting, or a date.
    notice_of: Mapped[str | None]
    # When the notice would no longer be true.
    expires: Mapped[datetime | None]
    status: Mapped[Status]
    offer: Mapped[Offer | None]
    insight: Mapped[pb.Insight | None]
    created: Mapped[datetime]

    delivery: Mapped[Delivery | None]
    # The negotiation's epoch when the reply was made.
    epoch: Mapped[int | None]
    earliest: Mapped[datetime | None]
    # Its place in the list of suggestions, while it is one.
    suggestion_place: Mapped[int | None] = mapped_column(index=True)
    cancel_reason: Mapped[str] = mapped_column(default="")
    claim_key: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    # Whether it has ever been released, and when, if it answered no message and so is capped.
    counted: Mapped[bool] = mapped_column(default=False)
    unprompted_at: Mapped[datetime | None]

    @property
    def name(self) -> str:
        return f"{self.negotiation.name}/turns/{self.number}"


class Attempt(Base):
    """One try at sending a turn's reply."""

    __tablename__ = "attempts"
    __table_args__ = (
        UniqueConstraint("turn_id", "number"),
        UniqueConstraint("tenant", "claim_key"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    tenant: Mapped[str]
    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id"))
    turn: Mapped[Turn] = relationship(lazy="joined", innerjoin=True)
    number: Mapped[int]
    reference: Mapped[str] = mapped_column(unique=True)
    claim_key: Mapped[str]
    state: Mapped[MessageState] = mapped_column(index=True)
    # Otherwise the gateway gave it back, and it counts toward no limit on retries.
    was_tried: Mapped[bool] = mapped_column(default=True)
    # A person has been told that its outcome is unknown.
    is_shown: Mapped[bool] = mapped_column(default=False)
    provider_id: Mapped[str] = mapped_column(default="")
    detail: Mapped[str] = mapped_column(default="")
    created: Mapped[datetime]


class ErasedMessage(Base):
    """The `inbound_key` of an erased turn. The provider still has it, and may bring it again."""

    __tablename__ = "erased_messages"

    inbound_key: Mapped[str] = mapped_column(primary_key=True)


class Preference(Base):
    """`Preference` in record_service.proto explains each field."""

    __tablename__ = "preferences"
    __table_args__ = (UniqueConstraint("tenant", "sequence"),)

    turn_id: Mapped[int] = mapped_column(
        ForeignKey("turns.id"), primary_key=True, autoincrement=False
    )
    turn: Mapped[Turn] = relationship(lazy="joined", innerjoin=True)
    tenant: Mapped[str]
    sequence: Mapped[int]
    source: Mapped[PreferenceSource]
    # A copy, since a later claim can still cancel an earlier reply.
    dialogue: Mapped[tuple[Utterance, ...]]
    chosen: Mapped[str]
    rejected: Mapped[str]
    created: Mapped[datetime]


class Hold(Base):
    __tablename__ = "holds"
    __table_args__ = (UniqueConstraint("tenant", "sequence"), Index(None, "tenant", "subject_key"))

    id: Mapped[int] = mapped_column(primary_key=True)
    public_id: Mapped[str] = mapped_column(unique=True)
    tenant: Mapped[str]
    sequence: Mapped[int]
    scope: Mapped[Scope]
    subject: Mapped[str]
    subject_key: Mapped[str]
    # None for a pause that the lender chose.
    stop: Mapped[Signal | None]
    # For a plain opt-out, and nothing more: the key of the one address whose START may lift it.
    opted_out_from: Mapped[str | None]
    note: Mapped[str] = mapped_column(default="")
    created: Mapped[datetime]
    expires: Mapped[datetime | None]
    lifted: Mapped[datetime | None]
    lift_note: Mapped[str] = mapped_column(default="")

    @property
    def name(self) -> str:
        return f"holds/{self.public_id}"

    def bar(self, negotiation: Negotiation) -> str:
        is_own = self.subject_key in (negotiation.debtor_key, negotiation.account_key)
        what = f"a stop ({self.stop})" if self.stop else "a hold"
        return f"{what} covers this {self.scope if is_own else Scope.ADDRESS}"


class Entry(Base):
    """`Entry` in record_service.proto explains each field."""

    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("tenant", "chain", "position"),)

    tenant: Mapped[str] = mapped_column(primary_key=True)
    sequence: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    chain: Mapped[str]
    position: Mapped[int]
    kind: Mapped[EventKind]
    time: Mapped[str]
    content: Mapped[str]
    salt: Mapped[str]
    commitment: Mapped[str]
    chain_hash: Mapped[str]
    tenant_hash: Mapped[str]
    # Restricted or erased, and so left out of the event stream.
    withdrawn: Mapped[bool] = mapped_column(default=False)


class Upgrade(Base):
    """Work that a migration has left for the next start, which has the hash key and the policy."""

    __tablename__ = "upgrades"

    tenant: Mapped[str] = mapped_column(primary_key=True)


class Secret(Base):
    __tablename__ = "secrets"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
