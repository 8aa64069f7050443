"""The validation period, which no demand for payment may overshadow (12 CFR 1006.38(b))."""

from datetime import date, datetime, timedelta

from sqlalchemy import bindparam, func, select

from eq_negotiator.negotiation.outbox.hours import next_contact
from eq_negotiator.negotiation.state.readiness import owes_notice, period_end
from eq_negotiator.negotiation.state.replies import needs_approval
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn

# 12 CFR 1006.34(a)(1)(i)(B).
TO_SEND_THE_NOTICE = timedelta(days=5)

_FIRST_CONTACT = (
    select(func.min(Turn.earliest))
    .join(Turn.negotiation)
    .where(Turn.introduces, Turn.counted)
    .where(Negotiation.tenant == bindparam("tenant"), Negotiation.account_key == bindparam("key"))
)


def earliest_due_date(
    tx: Transaction, negotiation: Negotiation, *, is_sending: bool = False
) -> date | None:
    """The first day after the period. None if there is no period."""
    placement = negotiation.placement
    ends = (placement and placement.validation_ends) or negotiation.validation_ends
    is_assumed = tx.policy.conduct.validation_period and not negotiation.no_validation_period
    if placement and owes_notice(placement, tx.policy):
        ends = _assumed_end(tx, negotiation, placement.introduced, is_sending=is_sending)
    elif not ends and is_assumed:
        account = {"tenant": negotiation.tenant, "key": negotiation.account_key}
        first = tx.session.scalar(_FIRST_CONTACT, account)
        ends = _assumed_end(tx, negotiation, first, is_sending=is_sending)
    return ends and ends + timedelta(1)


def _assumed_end(
    tx: Transaction, negotiation: Negotiation, first: datetime | None, *, is_sending: bool
) -> date:
    if not (first or is_sending):
        # A suggestion may wait for approval for as long as its offer lasts.
        days = tx.policy.conduct.offer_days * needs_approval(negotiation, tx.policy)
        first = max(next_contact(tx, negotiation) or tx.now, tx.now + timedelta(days))
    return latest_end(negotiation.local_date(first or tx.now))


def latest_end(first_contact: date) -> date:
    """If the notice is posted on the last day that the law allows."""
    return period_end(first_contact + TO_SEND_THE_NOTICE)


def end_to_state(tx: Transaction, negotiation: Negotiation) -> date:
    """For a notice that goes now: the end that our offers have allowed for, if that is lawful."""
    today = negotiation.local_date(tx.now)
    allowed_for = (earliest_due_date(tx, negotiation) or today) - timedelta(1)
    return max(allowed_for, period_end(today + timedelta(1)))
