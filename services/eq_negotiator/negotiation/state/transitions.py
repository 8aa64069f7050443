"""Every way in which a negotiation's status, offer or agreement can change.

`apply` is the only code that sets them, and it writes the entry on the record as it does.
docs/states.md shows the same table.
"""

from collections.abc import Mapping, Set
from enum import Enum, unique
from typing import NamedTuple

from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.storage.columns import Offer
from eq_negotiator.negotiation.storage.enums import EventKind, Status
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn

OPEN, AGREED, NO_DEAL, STOPPED, HANDED_OFF, PAID = Status
_ANY = frozenset(Status)
_UNLESS_STOPPED = _ANY - {STOPPED}


class Rule(NamedTuple):
    entry: EventKind
    # A status in `moves` becomes one in `to`. Any other stays as it is.
    moves: Set[Status] = frozenset()
    to: tuple[Status, ...] = ()
    sets: tuple[str, ...] = ()


@unique
class Transition(Enum):
    # The end of a turn.
    REPLY = Rule(EventKind.TURN_FINISHED)
    OFFER = Rule(EventKind.TURN_FINISHED, sets=("offer",))
    ACCEPT = Rule(EventKind.TURN_FINISHED, {OPEN}, (AGREED,), ("offer",))
    GIVE_UP = Rule(EventKind.TURN_FINISHED, {OPEN}, (NO_DEAL,))
    PASS_ON = Rule(EventKind.TURN_FINISHED, _UNLESS_STOPPED, (HANDED_OFF,))
    SEND = Rule(EventKind.REPLY_RELEASED, sets=("offer",))
    # Agreements.
    AGREE = Rule(EventKind.AGREED, _ANY, (AGREED, STOPPED), ("agreement",))
    LOSE_TO_ANOTHER = Rule(EventKind.AGREED_ELSEWHERE, {OPEN}, (NO_DEAL,))
    REPLACE_AGREEMENT = Rule(EventKind.AGREEMENT_REPLACED, {AGREED}, (NO_DEAL,), ("agreement",))
    UNDO_AGREEMENT = Rule(EventKind.HANDED_OFF, _UNLESS_STOPPED, (HANDED_OFF,), ("agreement",))
    # Stops.
    STOP = Rule(EventKind.STOPPED, _ANY, (STOPPED, HANDED_OFF))
    RESUME = Rule(EventKind.RESUMED, {STOPPED}, (OPEN, AGREED, NO_DEAL, HANDED_OFF, PAID))
    # People.
    HAND_OFF = Rule(EventKind.HANDED_OFF, _UNLESS_STOPPED, (HANDED_OFF,))
    TAKE_OVER = Rule(EventKind.TAKEN_OVER, _UNLESS_STOPPED, (HANDED_OFF,))
    HAND_BACK = Rule(EventKind.HANDED_BACK, _ANY, (OPEN, AGREED, PAID), ("offer", "agreement"))
    CLOSE = Rule(EventKind.HANDOFF_CLOSED, _ANY, (AGREED, NO_DEAL, STOPPED, PAID))
    # The lender's books, and erasure.
    NEW_BALANCE = Rule(EventKind.BALANCE_UPDATED, sets=("offer",))
    PAY_OFF = Rule(EventKind.BALANCE_UPDATED, {OPEN, NO_DEAL}, (PAID,), ("offer",))
    RECALL = Rule(EventKind.RECALLED, {OPEN}, (NO_DEAL,), ("offer",))
    RESTRICT = Rule(EventKind.RESTRICTED, _UNLESS_STOPPED, (NO_DEAL,), ("offer", "agreement"))
    ERASE = Rule(EventKind.ERASED, _UNLESS_STOPPED, (NO_DEAL,), ("offer", "agreement"))


def apply(
    tx: Transaction,
    transition: Transition,
    about: Negotiation | Turn,
    to: Status | None = None,
    sets: Mapping[str, Offer | None] | None = None,
    **details: object,
) -> None:
    """`to` picks among the rule's statuses, if it has several. `details` go on the record."""
    rule, sets = transition.value, sets or {}
    if to not in (None, *rule.to) or not set(sets) <= set(rule.sets):
        raise ValueError(f"{transition.name} cannot make this change")
    negotiation = about.negotiation if isinstance(about, Turn) else about
    if negotiation.status in rule.moves:
        negotiation.status = to or rule.to[0]
    negotiation.offer = sets.get("offer", negotiation.offer)
    negotiation.agreement = sets.get("agreement", negotiation.agreement)
    record(tx, rule.entry, about, **details)
