"""What an account still lacks before the agent may write about it."""

from datetime import date, datetime, timedelta
from functools import lru_cache

from holidays import country_holidays

from eq_negotiator.domain.identity import IdentityFact
from eq_negotiator.negotiation.policy import Policy
from eq_negotiator.negotiation.policy.conduct import Hours
from eq_negotiator.negotiation.storage.enums import AccountStage, Arm, Channel, Missing, Status
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.tables import Negotiation

# 12 CFR 1006.34(b)(5).
_WORKING_DAYS_TO_ARRIVE, _PERIOD = 5, timedelta(days=30)
_DAYS_A_YEAR = 365
# After this long a number may have been reassigned (12 CFR 1006.6(d)(5)).
CONFIRMED_FOR = timedelta(60)


def has_lapsed(negotiation: Negotiation, policy: Policy, now: datetime) -> bool:
    """Whether a confirmed reader with no plan must say who they are again."""
    is_stale = negotiation.last_heard and now - negotiation.last_heard > CONFIRMED_FOR
    is_ours = negotiation.outreach and negotiation.status is Status.OPEN
    can_check = negotiation.channel is Channel.SMS and facts_to_check(negotiation.placement, policy)
    return bool(is_stale and is_ours and can_check)


def creditor_of(placement: Placement, policy: Policy) -> str:
    return placement.details.creditor_name or policy.collector.usual_creditor


def channels_of(placement: Placement, policy: Policy) -> list[Channel]:
    """Those on which the lender lets us write first, in the policy's order."""
    details, rules = placement.details, policy.outreach
    consent = details.text_consent
    may_text = not rules.needs_text_consent if consent is None else consent
    listed = map(Channel, rules.channels) if placement.is_imported else (Channel.SMS, Channel.EMAIL)
    return [c for c in listed if details.address_on(c) and (may_text or c is not Channel.SMS)]


def facts_to_check(placement: Placement | None, policy: Policy) -> tuple[IdentityFact, ...]:
    """Empty if the agent cannot check identity itself."""
    rules = policy.identity
    known = [each for each in rules.facts if placement and placement.details.has(each)]
    return tuple(known[: rules.needed]) if len(known) >= rules.needed else ()


def owes_notice(placement: Placement | None, policy: Policy) -> bool:
    if not (placement and placement.is_imported and policy.notice):
        return False
    return not (placement.notified or placement.details.notice_date or placement.balance <= 0)


@lru_cache(256)
def period_end(notice_sent: date) -> date:
    return (
        country_holidays("US").get_nth_working_day(notice_sent, _WORKING_DAYS_TO_ARRIVE) + _PERIOD
    )


def missing_for_notice(placement: Placement, policy: Policy) -> set[Missing]:
    details, collector = placement.details, policy.collector
    parts = details.itemisation
    lacks = {
        Missing.COLLECTOR_NAME: not collector.name,
        Missing.COLLECTOR_ADDRESS: not collector.address,
        Missing.MAILING_ADDRESS: not details.mailing_address,
    }
    if parts and parts.day and parts.amount:
        # The notice adds the payments that have come since the lender itemised it.
        paid_since = parts.total - placement.balance
        lacks[Missing.ITEMISATION_TOTAL] = not 0 <= paid_since <= placement.collected
    else:
        lacks[Missing.ITEMISATION] = True
    return {name for name, is_lacking in lacks.items() if is_lacking}


def missing_from(placement: Placement, policy: Policy, now: datetime) -> frozenset[Missing]:
    if not placement.is_imported:
        return frozenset()
    details, has_channel = placement.details, bool(channels_of(placement, policy))
    could_text = bool(details.mobile) and "sms" in policy.outreach.channels
    lacks = {
        Missing.CREDITOR: not creditor_of(placement, policy),
        Missing.TEXT_CONSENT: not has_channel and could_text,
        Missing.ADDRESS: not (has_channel or could_text),
        Missing.TIME_ZONE: not _share_hours(
            policy.conduct,
            placement.time_zones,
            now.replace(hour=0, minute=0, second=0, microsecond=0),
        ),
        Missing.IDENTITY_FACTS: not facts_to_check(placement, policy),
        Missing.SENDER_NAME: not policy.sender.name,
    }
    for_notice = missing_for_notice(placement, policy) if owes_notice(placement, policy) else set()
    return frozenset(name for name, is_lacking in lacks.items() if is_lacking) | for_notice


@lru_cache(1024)
def _share_hours(hours: Hours, zones: str, midnight: datetime) -> bool:
    return hours.next_open(midnight, zones.split()) is not None


def barred_from(placement: Placement, policy: Policy) -> date | None:
    """The first day on which the debt is time-barred, or may be."""
    details, years = placement.details, policy.outreach.limitation_years
    if details.time_barred:
        return date.min
    if details.limitation_date:
        return details.limitation_date + timedelta(1)
    if details.time_barred is None and details.last_payment_date and years:
        return details.last_payment_date + timedelta(years * _DAYS_A_YEAR)
    return None


def is_held_out(placement: Placement, policy: Policy) -> bool:
    """Until the trial is taken out of the policy."""
    trial = policy.trial
    return placement.arm is Arm.HOLDOUT and trial is not None and trial.name == placement.trial


def note_readiness(placement: Placement, policy: Policy, now: datetime) -> None:
    is_owed = placement.balance > 0 and not placement.details.recalled
    placement.missing = missing_from(placement, policy, now) if is_owed else frozenset()
    day = barred_from(placement, policy)
    placement.is_time_barred = bool(is_owed and day and day <= placement.local_date(now))


def stage_before_contact(placement: Placement, policy: Policy) -> AccountStage:
    """As far as the account alone can tell, after `note_readiness`."""
    if placement.details.recalled:
        return AccountStage.RECALLED
    if placement.balance <= 0:
        return AccountStage.PAID
    if is_held_out(placement, policy):
        return AccountStage.HOLDOUT
    if placement.is_time_barred or placement.missing == {Missing.IDENTITY_FACTS}:
        return AccountStage.WITH_A_PERSON
    return AccountStage.WAITING if placement.missing else AccountStage.READY
