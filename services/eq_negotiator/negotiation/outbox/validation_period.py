"""The validation period, which no demand for payment may overshadow (12 CFR 1006.38(b))."""

from datetime import date, timedelta
from functools import lru_cache

from holidays import country_holidays
from sqlalchemy import bindparam, func, select

from eq_negotiator.negotiation.outbox.hours import next_contact
from eq_negotiator.negotiation.state.replies import needs_approval
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn

# 12 CFR 1006.34(a)(1)(i)(B) and (b)(5).
_TO_SEND_THE_NOTICE, _WORKING_DAYS_TO_ARRIVE, _PERIOD = timedelta(days=5), 5, timedelta(days=30)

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
    ends = negotiation.validation_ends
    if not ends and tx.policy.conduct.validation_period and not negotiation.no_validation_period:
        account = {"tenant": negotiation.tenant, "key": negotiation.account_key}
        first = tx.session.scalar(_FIRST_CONTACT, account)
        if not (first or is_sending):
            # A suggestion may wait for approval for as long as its offer lasts.
            days = tx.policy.conduct.offer_days * needs_approval(negotiation, tx.policy)
            first = max(next_contact(tx, negotiation) or tx.now, tx.now + timedelta(days))
        ends = latest_end(negotiation.local_date(first or tx.now))
    return ends and ends + timedelta(1)


@lru_cache(256)
def latest_end(first_contact: date) -> date:
    """If the notice is posted on the last day that the law allows."""
    posted = first_contact + _TO_SEND_THE_NOTICE
    return country_holidays("US").get_nth_working_day(posted, _WORKING_DAYS_TO_ARRIVE) + _PERIOD
