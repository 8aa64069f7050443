"""The earliest time at which a debtor may be sent a message: hours, and caps."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.policy.conduct import Hours
from eq_negotiator.negotiation.state.replies import (
    has_read,
    is_protective,
    is_unprompted,
    just_wrote,
)
from eq_negotiator.negotiation.storage.enums import Channel, Notice, PostingKind, Scope, Trigger
from eq_negotiator.negotiation.storage.placements import ContactTimes, Posting
from eq_negotiator.negotiation.storage.queries import limiting_contact, negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn

_WEEK, _UNANSWERED_WINDOW = timedelta(days=7), timedelta(days=30)
_BETWEEN_OUTREACH = timedelta(hours=12)


def earliest_time(tx: Transaction, turn: Turn) -> datetime | None:
    """None if the debtor's time zones share no hour under the policy."""
    negotiation = turn.negotiation
    reaches_someone_at_risk = turn.signal is Signal.SELF_HARM or (
        turn.trigger is Trigger.STAFF and negotiation.urgent
    )
    may_answer = is_protective(turn) or (
        tx.policy.conduct.answer_at_night and _is_the_one_answer(turn)
    )
    if reaches_someone_at_risk or (may_answer and just_wrote(negotiation, tx.now)):
        return tx.now
    if turn.trigger.is_unasked and _speaks_first(turn):
        is_capped = not (
            turn.counted or (turn.trigger is Trigger.NOTICE and turn.notice is Notice.VALIDATION)
        )
        return next_outreach(
            tx, negotiation, capped=is_capped, is_owed=turn.trigger is Trigger.NOTICE
        )
    if _speaks_first(turn) and (quiet := quiet_until(tx, negotiation)):
        return next_contact(tx, negotiation, capped=not turn.counted, after=quiet)
    # A reply that was released has been counted, and must not wait for itself.
    return next_contact(tx, negotiation, capped=is_unprompted(turn, tx.now) and not turn.counted)


def end_of_hours(tx: Transaction, turn: Turn) -> datetime | None:
    """None if they are over already."""
    negotiation = turn.negotiation
    hours = hours_for(tx, negotiation.debtor_key) if _speaks_first(turn) else tx.policy.conduct
    return hours.next_close(tx.now, negotiation.time_zones) if hours else None


def awaits_contact_times(tx: Transaction, turn: Turn) -> bool:
    """The agent would write unprompted, at what may be a time that the debtor has ruled out."""
    return _speaks_first(turn) and limiting_contact(tx, turn.negotiation) is not None


def next_contact(
    tx: Transaction, negotiation: Negotiation, *, capped: bool = True, after: datetime | None = None
) -> datetime | None:
    soonest = after or tx.now
    if negotiation.channel is Channel.CHAT:
        return soonest
    if not capped:
        return tx.policy.conduct.next_open(soonest, negotiation.time_zones)
    hours = hours_for(tx, negotiation.debtor_key)
    moment = max(_under_caps(tx, negotiation), soonest)
    return hours.next_open(moment, negotiation.time_zones) if hours else None


def next_outreach(
    tx: Transaction, negotiation: Negotiation, *, capped: bool = True, is_owed: bool = False
) -> datetime | None:
    """For a message that nobody asked for. One that `is_owed` does not wait out a debtor's time
    to think. The negotiation need not have been stored."""
    moment = (not is_owed and quiet_until(tx, negotiation)) or tx.now
    if capped:
        moment = max(moment, _under_caps(tx, negotiation, is_outreach=True))
    hours = hours_for(tx, negotiation.debtor_key)
    is_holiday = tx.policy.outreach.is_holiday
    return hours.next_open(moment, negotiation.time_zones, is_holiday) if hours else None


def hours_for(tx: Transaction, debtor_key: str) -> Hours | None:
    """The policy's, less any that the debtor has ruled out."""
    theirs = tx.session.get(ContactTimes, (tx.caller.tenant, debtor_key))
    return tx.policy.conduct.within(theirs.hours) if theirs else tx.policy.conduct


def quiet_until(tx: Transaction, negotiation: Negotiation) -> datetime | None:
    """The end of any time that the debtor was given on this account, on whichever channel."""
    on_the_account = negotiations_under(tx, Scope.ACCOUNT, negotiation.account_key)
    ends = [each.quiet_until for each in on_the_account if each.quiet_until]
    return max(ends) if ends and max(ends) > tx.now else None


def _speaks_first(turn: Turn) -> bool:
    is_ours = turn.trigger in (Trigger.OPENING, Trigger.FOLLOW_UP) or turn.trigger.is_unasked
    return is_ours and not (has_read(turn) or is_protective(turn))


def _is_the_one_answer(turn: Turn) -> bool:
    """Outside the hours, a message may be answered once (12 CFR 1006, comment 6(b)(1)-2)."""
    if turn.trigger.is_unasked and not has_read(turn):
        return False
    if turn.counted:
        return turn.unprompted_at is None and turn.trigger is not Trigger.IDENTITY
    return turn.negotiation.owes_reply


def _under_caps(
    tx: Transaction, negotiation: Negotiation, *, is_outreach: bool = False
) -> datetime:
    """The caps count a debtor's messages in all their negotiations. A payment is an answer."""
    is_ours = Negotiation.tenant == negotiation.tenant
    theirs = is_ours & (Negotiation.debtor_key == negotiation.debtor_key)
    if is_outreach:
        theirs |= is_ours & (Negotiation.address_key == negotiation.address_key)
    recent = Turn.unprompted_at > tx.now - _UNANSWERED_WINDOW
    query = select(Turn.unprompted_at).join(Negotiation).where(theirs, recent)
    sent = sorted(filter(None, tx.session.scalars(query)))
    heard = tx.session.scalar(select(func.max(Negotiation.last_heard)).where(theirs))
    conduct = tx.policy.conduct
    if len(sent) >= conduct.max_unanswered:
        ledgers = select(Negotiation.placement_id).where(theirs)
        payments = select(func.max(Posting.created)).where(Posting.placement_id.in_(ledgers))
        paid = tx.session.scalar(payments.where(Posting.kind == PostingKind.PAYMENT))
        heard = max(filter(None, [heard, paid]), default=None)
    unanswered = [moment for moment in sent if heard is None or moment > heard]
    caps = (
        (sent, conduct.max_per_week, _WEEK),
        (unanswered, conduct.max_unanswered, _UNANSWERED_WINDOW),
        (sent if is_outreach else [], 1, _BETWEEN_OUTREACH),
    )
    return max([tx.now, *(times[-cap] + span for times, cap, span in caps if len(times) >= cap)])
