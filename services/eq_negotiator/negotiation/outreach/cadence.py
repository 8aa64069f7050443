"""Writing to a debtor who has agreed nothing: first contact, follow-ups, and then rest."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, select

from eq_negotiator.negotiation.desk.handoffs import hand_back
from eq_negotiator.negotiation.outbox.hours import next_outreach
from eq_negotiator.negotiation.outreach.case import Case, Verdict
from eq_negotiator.negotiation.state.means import means_for
from eq_negotiator.negotiation.state.queue import hand_off, report_no_answer
from eq_negotiator.negotiation.state.readiness import CONFIRMED_FOR, facts_to_check, has_lapsed
from eq_negotiator.negotiation.state.replies import INTERRUPTED
from eq_negotiator.negotiation.storage.account_queries import placements_of
from eq_negotiator.negotiation.storage.enums import (
    AccountStage,
    Cause,
    Delivery,
    Missing,
    Promise,
    Status,
    Trigger,
)
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.queries import limiting_contact
from eq_negotiator.negotiation.storage.tables import Hold, Negotiation
from eq_negotiator.negotiation.turn.intake import add_negotiation, reach_out
from eq_negotiator.v1 import types_pb2 as types

DAY, _WEEK, _DAYS_A_MONTH = timedelta(1), timedelta(7), 30
_FOR_A_PERSON = {
    Cause.TIME_BARRED: "The debt is time-barred, or may be, so the agent does not collect it.",
    Cause.NO_IDENTITY_FACTS: "The account has no facts to check identity against. Confirm it"
    " another way, and hand it back.",
}


def barred_by(holds: Sequence[Hold]) -> Verdict:
    if any(hold.stop for hold in holds):
        return Verdict(AccountStage.STOPPED)
    return Verdict(AccountStage.HELD, min(filter(None, (h.expires for h in holds)), default=None))


def go_on(case: Case, may_start: bool) -> Verdict:
    placement = case.placement
    live = [each for each in case.negotiations if each.status is Status.OPEN]
    if not live and _has_ended(case):
        return _closed(case)
    if cause := _needs_a_person(case):
        return _for_a_person(case, live, cause, may_start)
    if placement.missing - {Missing.IDENTITY_FACTS}:
        return Verdict(AccountStage.WAITING)
    if not case.open_channels:
        bars = [hold for holds in case.holds.values() for hold in holds]
        return barred_by(bars) if bars else Verdict(AccountStage.CLOSED)
    if case.is_busy:
        return Verdict(AccountStage.CONTACTING)
    if placement.stage is not AccountStage.CONTACTING and (until := _waits_its_turn(case)):
        return Verdict(AccountStage.NEXT_IN_LINE, until)
    return next_message(case, live, may_start)


def next_message(case: Case, live: Sequence[Negotiation], may_start: bool = True) -> Verdict:
    """`live` are the open negotiations, which need not be at every address."""
    placement, now, rules = case.placement, case.tx.now, case.policy.outreach
    count, due = _progress(case, live)
    if due > now:
        is_resting = placement.stage is AccountStage.RESTING and not count
        return Verdict(AccountStage.RESTING if is_resting else AccountStage.CONTACTING, due)
    if asking := next((each for each in live if each.checking), None):
        report_no_answer(case.tx, asking)
        return Verdict(AccountStage.WITH_A_PERSON)
    if count >= len(rules.waits):
        return _give_up(case, live)
    if not (choices := _choices(case, live)):
        return Verdict(AccountStage.NEXT_IN_LINE, now + DAY)
    negotiation = choices[count // rules.change_channel_after % len(choices)]
    is_first = not (placement.opened or case.turns)
    stage = AccountStage.READY if is_first else AccountStage.CONTACTING
    if (moment := next_outreach(case.tx, negotiation)) != now:
        return Verdict(stage, moment or now + _WEEK)
    if is_first and not may_start:
        return Verdict(stage, awaits_start=True)
    if negotiation not in live:
        _open(case, negotiation)
    if negotiation.status is not Status.OPEN:
        return Verdict(AccountStage.WITH_A_PERSON)
    if has_lapsed(negotiation, case.policy, now):
        negotiation.identity_confirmed = False
    placement.opened = placement.opened or now
    return Verdict(AccountStage.CONTACTING, arrival=reach_out(case.tx, case.lease, negotiation))


def _progress(case: Case, live: Sequence[Negotiation]) -> tuple[int, datetime]:
    """How many messages have gone unanswered, and when the next step is due."""
    began, waits = case.placement.round_began, case.policy.outreach.waits
    heard = max(filter(None, (each.last_heard for each in live)), default=None)
    if heard and began and heard < began:  # A hand-back or a rest has come since.
        heard = None
    ids = {each.id for each in live}
    turns = [t for t in case.turns if t.negotiation_id in ids and t.trigger is not Trigger.NOTICE]
    times: list[datetime] = []
    for turn in turns:
        if heard and turn.trigger is Trigger.MESSAGE and turn.created <= heard:
            times.clear()
        if turn.delivery is Delivery.RELEASED and (heard or not began or turn.earliest >= began):
            times.append(turn.earliest)
    due = began or case.tx.now
    if last := max(filter(None, [heard, *times]), default=None):
        # The debtor's own day for hearing from us again comes before the cadence's.
        theirs = (n.quiet_until for n in live if n.quiet_until and n.quiet_until > last)
        due = max(theirs, default=last + timedelta(waits[: len(times) or 1][-1]))
    attempts = [each for each in turns if each.trigger is Trigger.OUTREACH]
    if attempts and attempts[-1].delivery is not Delivery.RELEASED and not _was_overtaken(attempts):
        due = max(due, attempts[-1].created + DAY)
    return len(times), due


def _was_overtaken(attempts: Sequence[Row[Any]]) -> bool:
    """By news such as a new balance. Only once in a row, so that nothing can be remade forever."""
    *earlier, last = attempts[-2:]
    is_the_first = all(each.delivery is Delivery.RELEASED for each in earlier)
    return is_the_first and last.cancel_reason == INTERRUPTED


def _choices(case: Case, live: Sequence[Negotiation]) -> list[Negotiation]:
    """A negotiation for each address that may be used. Where they last wrote comes first."""
    choices = []
    for channel in case.open_channels:
        draft = case.addresses[channel]
        there = [n for n in live if n.outreach and n.address_key == draft.address_key]
        if there:
            choices.append(there[-1])
        elif case.placement.is_imported and facts_to_check(case.placement, case.policy):
            choices += [] if _is_in_use(case, draft) else [draft]
    return sorted(choices, key=lambda n: -n.last_heard.timestamp() if n.last_heard else 0)


def _is_in_use(case: Case, draft: Negotiation) -> bool:
    """An answer from an address that two debtors share could be about either."""
    theirs = select(Negotiation.id).join(Negotiation.placement)
    theirs = theirs.where(
        Negotiation.tenant == draft.tenant,
        Negotiation.address_key == draft.address_key,
        Negotiation.status == Status.OPEN,
        Placement.stage == AccountStage.CONTACTING,
        Placement.id != case.placement.id,
    )
    is_taken = case.tx.session.scalar(theirs.limit(1)) is not None
    return is_taken or limiting_contact(case.tx, draft) is not None


def _open(case: Case, draft: Negotiation, for_a_person: tuple[str, Cause] | None = None) -> None:
    placement = draft.placement = case.placement
    holders = (each.name for each in case.negotiations if each.has_live_agreement)
    draft.replaces = next(holders, "")
    draft.identity_confirmed = not draft.replaces and _was_just_confirmed(case, draft)
    add_negotiation(case.tx, draft, for_a_person)
    placement.opened = placement.opened or case.tx.now


def _was_just_confirmed(case: Case, draft: Negotiation) -> bool:
    """At this address, about another account with the same name and date of birth."""
    query = case.tx.select(Negotiation).filter_by(
        debtor_key=draft.debtor_key, address_key=draft.address_key, identity_confirmed=True
    )
    with case.tx.session.no_autoflush:
        found = case.tx.session.scalars(
            query.where(Negotiation.last_heard > case.tx.now - CONFIRMED_FOR)
        )
        accounts = placements_of(case.tx, draft.debtor_key)
        births = {each.account_key: each.details.debtor_birth_key for each in accounts}
        return any(
            each.reader_is_debtor
            and each.debtor_name == draft.debtor_name
            and births.get(each.account_key, "") == case.placement.details.debtor_birth_key
            for each in found
        )


def _give_up(case: Case, live: Sequence[Negotiation]) -> Verdict:
    rules = case.policy.outreach
    if rules.then == "person" and live:
        hand_off(case.tx, live[0], "The cadence has ended with no answer.", Cause.NO_ANSWER)
        return Verdict(AccountStage.WITH_A_PERSON)
    case.placement.round_began = case.tx.now + timedelta(rules.rest_days)
    return Verdict(AccountStage.RESTING, case.placement.round_began)


def _waits_its_turn(case: Case) -> datetime | None:
    """When to look again, if another of the debtor's accounts has them for now."""
    tx, placement = case.tx, case.placement
    others = [each for each in placements_of(tx, placement.debtor_key) if each is not placement]
    is_engaged = (AccountStage.CONTACTING, AccountStage.RESTING, AccountStage.WITH_A_PERSON)
    has_its_turn = placement.stage is AccountStage.RESTING
    for other in others:
        is_active = other.stage is AccountStage.CONTACTING or (other.reached and not has_its_turn)
        if other.stage in is_engaged and is_active:
            return tx.now + _WEEK
    breather = timedelta(case.policy.outreach.waits[0])
    if (free := max((p.agreed + breather for p in others if p.agreed), default=tx.now)) > tx.now:
        return free
    means = means_for(tx, placement)
    if means and means.committed and (room := means.room()):
        mandate = case.policy.mandate
        months = max(mandate.plan_days, mandate.max_days) // _DAYS_A_MONTH - 1
        if room.amount * max(months, 1) < placement.balance:
            return tx.now + _WEEK
    return None


def _has_ended(case: Case) -> bool:
    """A negotiation that ended only because we had the wrong address ends nothing else."""
    wrong = {h.subject_key for holds in case.holds.values() for h in holds}
    return any(
        each.status is not Status.STOPPED
        or not (each.address_key in wrong or each.address_key not in case.placement.keys)
        for each in case.negotiations
    )


def _closed(case: Case) -> Verdict:
    placement = case.placement
    kept = [n for n in case.negotiations if n.status is Status.AGREED and n.promise is Promise.KEPT]
    if (
        kept
        and placement.stage is not AccountStage.CLOSED
        and placement.stage is not AccountStage.WITH_A_PERSON
    ):
        reason = f"The agreement was kept, and the account still shows {placement.owed}."
        hand_off(case.tx, kept[-1], reason, Cause.BALANCE, undoes_agreement=True)
        return Verdict(AccountStage.WITH_A_PERSON)
    return Verdict(AccountStage.CLOSED)


def _needs_a_person(case: Case) -> Cause | None:
    if case.placement.is_time_barred:
        return Cause.TIME_BARRED
    is_confirmed = any(each.identity_confirmed for each in case.negotiations)
    lacks_facts = case.placement.missing == {Missing.IDENTITY_FACTS} and not is_confirmed
    return Cause.NO_IDENTITY_FACTS if lacks_facts else None


def _for_a_person(
    case: Case, live: Sequence[Negotiation], cause: Cause, may_start: bool
) -> Verdict:
    if live:
        hand_off(case.tx, live[-1], _FOR_A_PERSON[cause], cause)
    elif not (may_start or case.placement.opened):
        return Verdict(AccountStage.WITH_A_PERSON, awaits_start=True)
    elif channels := case.open_channels or [c for c in case.addresses if not case.holds[c]]:
        _open(case, case.addresses[channels[0]], (_FOR_A_PERSON[cause], cause))
    else:
        return Verdict(AccountStage.STOPPED)
    return Verdict(AccountStage.WITH_A_PERSON)


def take_back(case: Case) -> bool:
    """From the queue, if nobody has taken it and a later file has supplied what it lacked."""
    waiting = [each for each in case.negotiations if each.status is Status.HANDED_OFF]
    is_untouched = not any(n.person or n.turn_count or n.contact_limited for n in waiting)
    is_ours = waiting and all(each.queue_reason in _FOR_A_PERSON.values() for each in waiting)
    if not (is_ours and is_untouched) or _needs_a_person(case):
        return False
    for negotiation in waiting:
        hand_back(case.tx, negotiation.name, types.Mandate())
    case.placement.opened = None
    return True
