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
