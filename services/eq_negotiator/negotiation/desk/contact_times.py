"""Recording the times that a debtor has said are convenient."""

from eq_negotiator.domain.errors import InvalidFieldError, NotFoundError
from eq_negotiator.negotiation.policy.conduct import Hours
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state.queue import leave_queue
from eq_negotiator.negotiation.storage.account_queries import placements_of
from eq_negotiator.negotiation.storage.enums import EventKind, Scope
from eq_negotiator.negotiation.storage.placements import ContactTimes, Placement
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation


def set_contact_times(tx: Transaction, debtor_id: str, hours: Hours) -> list[Negotiation]:
    key = tx.key(Scope.DEBTOR, debtor_id)
    negotiations = [each for each in negotiations_under(tx, Scope.DEBTOR, key) if not each.privacy]
    placements = placements_of(tx, key)
    if not (negotiations or placements):
        raise NotFoundError("no such debtor")
    shared = tx.policy.conduct.within(hours)
    zones = [*(each.time_zones for each in negotiations), *(each.zones for each in placements)]
    if not (shared and all(shared.next_open(tx.now, each) for each in zones)):
        reason = "leaves no time within the policy's hours, in every zone that the debtor may be in"
        raise InvalidFieldError("opens", f"{reason}; import their time zone, or place a hold")
    tx.session.merge(ContactTimes(tenant=tx.caller.tenant, debtor_key=key, hours=hours))
    for negotiation in negotiations:
        is_all = not (negotiation.queue_reason or negotiation.open_questions)
        if negotiation.contact_limited and is_all:
            leave_queue(negotiation, tx.now)
        negotiation.contact_limited = False
    theirs: list[Negotiation | Placement] = [*negotiations, *placements]
    for each in theirs:
        record(tx, EventKind.CONTACT_TIMES_SET, each, **hours.model_dump(mode="json"))
    return negotiations
