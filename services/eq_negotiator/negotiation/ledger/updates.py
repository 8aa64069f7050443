"""What a later file does to an account that is already placed."""

from collections.abc import Iterable

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.record.descriptions import write_placement
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.reply.ledger_facts import how_to_pay
from eq_negotiator.negotiation.state.books import restate_balance
from eq_negotiator.negotiation.state.identity import is_another_person, unconfirm
from eq_negotiator.negotiation.state.placing import begin_afresh, set_details
from eq_negotiator.negotiation.state.queue import hand_off
from eq_negotiator.negotiation.state.readiness import channels_of, creditor_of
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.state.stops import record_stop
from eq_negotiator.negotiation.state.transitions import Transition, apply
from eq_negotiator.negotiation.storage.account_queries import negotiations_of
from eq_negotiator.negotiation.storage.enums import Cause, EventKind, Scope
from eq_negotiator.negotiation.storage.placements import Details, Placement, Stated
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation

_UNCONFIRMED_PLAN = (
    "A later file changed the debtor's details, and they have a plan."
    " Confirm who they are, and hand it back."
)


def update_account(tx: Transaction, placement: Placement, draft: Placement) -> None:
    before, details = placement.details, draft.details
    is_another = placement.is_imported and is_another_person(before, details)
    gone = {placement.mobile_key, placement.email_key} - draft.keys - {""}
    placement.stated = Stated(placement.statements)  # Before the placed figures are overwritten.
    set_details(tx, placement, details, draft.time_zones)
    placement.is_imported = True
    placement.missing, placement.is_time_barred = draft.missing, draft.is_time_barred
    if not placement.opened or details.recalled:
        placement.stage, placement.awaits_start = draft.stage, False
    record(tx, EventKind.ACCOUNT_UPDATED, placement, placement=write_placement(placement))
    if is_another or gone:
        # Those that are over too, since a new negotiation could inherit from one.
        for negotiation in negotiations_under(tx, Scope.ACCOUNT, placement.account_key):
            if not negotiation.privacy and (is_another or negotiation.address_key in gone):
                unconfirm(tx, negotiation)
                negotiation.introduced &= not is_another
    if is_another:  # They are owed the disclosures and the notice afresh.
        placement.introduced = placement.notified = placement.validation_ends = None
    if before.recalled and not details.recalled:
        begin_afresh(tx, placement)
    for negotiation in negotiations_of(tx, placement):
        _update_negotiation(tx, negotiation, placement, before)
    if (details.stated_balance, details.balance_date) != (
        before.stated_balance,
        before.balance_date,
    ):
        stated, as_of = details.stated_balance, details.balance_date
        restate_balance(tx, placement, stated, as_of=as_of, may_lag=True)
    record_stops(tx, placement, set(details.stops) - set(before.stops))


def _update_negotiation(
    tx: Transaction, negotiation: Negotiation, placement: Placement, before: Details
) -> None:
    details = placement.details
    if details.recalled and not before.recalled:
        apply(tx, Transition.RECALL, negotiation, sets={"offer": None})
        interrupt(tx, negotiation)
    if not negotiation.outreach:
        return
    copy_details(tx, negotiation, placement)
    has_become_barred = placement.is_time_barred and not placement.live_plan
    is_ours = is_on_file(tx, negotiation, placement)
    if has_become_barred or not is_ours:
        interrupt(tx, negotiation)
    # The agent checks identity only before an agreement, so the reminders would end unnoticed.
    if is_ours and negotiation.left_to_pay and not negotiation.identity_confirmed:
        hand_off(tx, negotiation, _UNCONFIRMED_PLAN, Cause.OTHER)


def copy_details(tx: Transaction, negotiation: Negotiation, placement: Placement) -> None:
    details, policy = placement.details, tx.policy_for(placement)
    negotiation.debtor_name = details.debtor_name or negotiation.debtor_name or ""
    negotiation.creditor_name = creditor_of(placement, policy) or negotiation.creditor_name or ""
    negotiation.description, negotiation.time_zones = details.description, placement.zones
    link = how_to_pay(policy, details.account_id, details.debtor_id, details.payment_link)
    negotiation.payment_instructions = link or negotiation.payment_instructions or ""


def is_on_file(tx: Transaction, negotiation: Negotiation, placement: Placement) -> bool:
    """Its address is still one that the lender lets us write to."""
    channels = channels_of(placement, tx.policy_for(placement))
    return negotiation.channel in channels and negotiation.address_key in placement.keys


def record_stops(tx: Transaction, placement: Placement, stops: Iterable[Signal]) -> None:
    """Without an address, a wrong person covers the debtor: the file does not say which it was."""
    details = placement.details
    given = {Scope.DEBTOR: details.debtor_id, Scope.ACCOUNT: details.account_id, Scope.ADDRESS: ""}
    for stop in sorted(stops):
        record_stop(tx, stop, given)
