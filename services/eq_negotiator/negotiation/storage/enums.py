"""The closed sets of names that are stored. The proto enum of the same name explains each."""

from enum import StrEnum, auto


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
    PAID = auto()


class Promise(StrEnum):
    KEPT = auto()
    BROKEN = auto()


class Privacy(StrEnum):
    RESTRICTED = auto()
    ERASED = auto()


class Trigger(StrEnum):
    """What began a turn. It has no proto enum."""

    OPENING = auto()
    MESSAGE = auto()
    IDENTITY = auto()
    FOLLOW_UP = auto()
    STAFF = auto()
    # The agent began these two by itself, so no caller is waiting for the reply.
    OUTREACH = auto()
    NOTICE = auto()

    @property
    def is_unasked(self) -> bool:
        return self in (Trigger.OUTREACH, Trigger.NOTICE)


class Referral(StrEnum):
    """A need for a person that belongs to the debtor, not to one negotiation. No proto enum."""

    MILITARY = auto()
    MENTAL_CAPACITY = auto()
    THIRD_PARTY = auto()
    LANGUAGE = auto()
    # Only in rows from before `Negotiation.contact_limited`.
    CONTACT_TIMES = auto()
    PERSON_REQUESTED = auto()
    LAWYER = auto()
    DOUBT = auto()
    # Stands in for a lasting one, or a live agreement, without saying which.
    ERASED = auto()


class TurnState(StrEnum):
    PENDING = auto()
    REPLIED = auto()
    SUPERSEDED = auto()


class Delivery(StrEnum):
    RELEASED = auto()
    HELD = auto()
    SUGGESTED = auto()
    CANCELLED = auto()


class Scope(StrEnum):
    DEBTOR = auto()
    ACCOUNT = auto()
    ADDRESS = auto()


class EventKind(StrEnum):
    CREATED = auto()
    MESSAGE_RECEIVED = auto()
    TURN_FINISHED = auto()
    REPLY_RELEASED = auto()
    REPLY_HELD = auto()
    REPLY_SUGGESTED = auto()
    REPLY_CANCELLED = auto()
    AGREED = auto()
    STOPPED = auto()
    HANDED_OFF = auto()
    TAKEN_OVER = auto()
    HANDED_BACK = auto()
    HANDOFF_CLOSED = auto()
    HOLD_PLACED = auto()
    HOLD_LIFTED = auto()
    BALANCE_UPDATED = auto()
    PROMISE_RECORDED = auto()
    IDENTITY_CONFIRMED = auto()
    RESTRICTED = auto()
    ERASED = auto()
    AGREED_ELSEWHERE = auto()
    PREFERENCE_RECORDED = auto()
    AGREEMENT_REPLACED = auto()
    RESUMED = auto()
    ACCOUNT_PLACED = auto()
    ACCOUNT_UPDATED = auto()
    STAGE_CHANGED = auto()
    POSTED = auto()
    RECALLED = auto()
    IDENTITY_REFUSED = auto()
    CONTACT_TIMES_SET = auto()
    DELIVERY_CHANGED = auto()


class MessageState(StrEnum):
    WAITING = auto()
    SENDING = auto()
    SENT = auto()
    DELIVERED = auto()
    FAILED = auto()
    UNKNOWN = auto()


class Carrier(StrEnum):
    """Who sends a negotiation's replies, if not its caller. No proto enum."""

    GATEWAY = auto()
    # An imported account's: whoever brings a message sends its answer.
    EITHER = auto()


class Notice(StrEnum):
    VALIDATION = auto()
    REMINDER = auto()
    THANKS = auto()
    MISSED = auto()
    RETURNED = auto()
    PAID = auto()
    SETTLED = auto()


class Proof(StrEnum):
    """What an answer to the identity check came to. No proto enum."""

    RIGHT = auto()
    WRONG = auto()
    # Wrong, and the last try.
    FAILED = auto()
    PARTIAL = auto()
    # It was not asked for, and was only masked.
    UNASKED = auto()


class AccountStage(StrEnum):
    WAITING = auto()
    READY = auto()
    NEXT_IN_LINE = auto()
    CONTACTING = auto()
    RESTING = auto()
    WITH_A_PERSON = auto()
    ON_PLAN = auto()
    PAID = auto()
    SETTLED = auto()
    HELD = auto()
    STOPPED = auto()
    CLOSED = auto()
    RECALLED = auto()
    HOLDOUT = auto()
    TRACKED = auto()
    ERASED = auto()


class Missing(StrEnum):
    CREDITOR = auto()
    TEXT_CONSENT = auto()
    ADDRESS = auto()
    TIME_ZONE = auto()
    IDENTITY_FACTS = auto()
    ITEMISATION = auto()
    ITEMISATION_TOTAL = auto()
    MAILING_ADDRESS = auto()
    SENDER_NAME = auto()
    COLLECTOR_NAME = auto()
    COLLECTOR_ADDRESS = auto()


class Arm(StrEnum):
    USUAL = auto()
    CHANGED = auto()
    HOLDOUT = auto()


class PostingKind(StrEnum):
    PLACED = auto()
    ADJUSTMENT = auto()
    PAYMENT = auto()
    REVERSAL = auto()
    FORGIVEN = auto()


class MilestoneKind(StrEnum):
    """No proto enum."""

    PLAN_MADE = auto()
    PLAN_CHANGED = auto()
    PLAN_KEPT = auto()
    PLAN_BROKEN = auto()
    HANDOFF = auto()


class Cause(StrEnum):
    """Why a person is needed, where no signal says it. docs/results.md explains each."""

    TERMS = auto()
    BROKEN_PLAN = auto()
    SAYS_PAID = auto()
    QUESTION = auto()
    CONTACT_TIMES = auto()
    IDENTITY_FAILED = auto()
    NO_IDENTITY_FACTS = auto()
    TIME_BARRED = auto()
    VALIDATION_NOTICE = auto()
    NO_ANSWER = auto()
    BALANCE = auto()
    DELIVERY = auto()
    UNKNOWN_SENDER = auto()
    ATTACHMENT = auto()
    OTHER = auto()
