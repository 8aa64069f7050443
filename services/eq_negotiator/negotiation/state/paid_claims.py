"""A debtor's word that they have paid, checked against the ledger."""

from datetime import date, timedelta

from eq_negotiator.domain.labels import Move, Topic
from eq_negotiator.negotiation.state.values import Override
from eq_negotiator.negotiation.storage.enums import Cause, Status
from eq_negotiator.negotiation.storage.tables import Negotiation

# An older payment is more likely the one before the one that they mean.
_RECENT = timedelta(days=10)


def answer_to_paid(
    negotiation: Negotiation, today: date, topics: frozenset[Topic]
) -> Override | None:
    """None where there is no ledger to look in, or the reader may not be told what it shows."""
    placement, owed = negotiation.placement, negotiation.left_to_pay
    if not (placement and negotiation.reader_is_debtor and negotiation.introduced):
        return None
    is_recent = placement.last_paid_on and today - placement.last_paid_on <= _RECENT
    if placement.balance <= 0:
        note, reason = "seen_in_full", "They say that they have paid, and nothing is owed."
        in_writing = {Topic.RECEIPT} if Topic.IN_WRITING in topics else set()
        topics = topics - {Topic.AFTERWARDS, Topic.IN_WRITING} | in_writing
    elif owed and not (is_recent and not owed.starts_before(today)):
        note, reason = "not_yet_seen", "They say that they have paid, which the ledger lacks."
    elif is_recent and (owed or (negotiation.status is Status.OPEN and not placement.said_paid)):
        note, reason = "seen", "They say that they have paid, and the ledger shows it."
    else:
        last = f"was on {placement.last_paid_on}" if placement.last_paid_on else "has yet to come"
        reason = f"The debtor says that they have paid. The ledger's latest payment {last}."
        section, note = ("notes", "paid") if is_recent else ("ledger", "not_seen")
        return Override(Move.HAND_OFF, reason, note=note, section=section, cause=Cause.SAYS_PAID)
    return Override(
        Move.ACKNOWLEDGE,
        reason,
        note=note,
        section="ledger",
        topics=topics - {Topic.PAYMENT_RECEIVED, Topic.BALANCE},
        awaits_payment=note == "not_yet_seen" or (note == "seen" and not owed),
    )
