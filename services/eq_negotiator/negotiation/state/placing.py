"""Giving an account a ledger."""

import uuid
from dataclasses import replace

from sqlalchemy import update

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.negotiation.record.descriptions import write_placement
from eq_negotiator.negotiation.record.entries import next_sequence, record
from eq_negotiator.negotiation.state.books import restate_balance
from eq_negotiator.negotiation.state.milestones import note_plan
from eq_negotiator.negotiation.state.readiness import creditor_of
from eq_negotiator.negotiation.storage.account_queries import negotiations_of, placement_under
from eq_negotiator.negotiation.storage.enums import (
    AccountStage,
    Channel,
    EventKind,
    PostingKind,
    Scope,
    Status,
)
from eq_negotiator.negotiation.storage.placements import ZERO, Details, Placement, Posting
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation


def new_placement(tx: Transaction, details: Details, currency: str, zones: str) -> Placement:
    """It is not stored until `add_placements`."""
    placement = Placement(
        tenant=tx.caller.tenant,
        account_key=tx.key(Scope.ACCOUNT, details.account_id),
        currency=currency,
        is_imported=False,
        stage=AccountStage.TRACKED,
        balance=details.stated_balance,
        **dict.fromkeys(("collected", "forgiven", "unexplained", "paid_on_plan"), ZERO),
    )
    set_details(tx, placement, details, zones)
    return placement


def set_details(tx: Transaction, placement: Placement, details: Details, zones: str) -> None:
    placement.details, placement.segment, placement.time_zones = details, details.segment, zones
    placement.debtor_key = tx.key(Scope.DEBTOR, details.debtor_id)
    placement.mobile_key = tx.key(Scope.ADDRESS, details.mobile)
    placement.email_key = tx.key(Scope.ADDRESS, details.email)


def add_placements(tx: Transaction, *placements: Placement) -> None:
    for placement in placements:
        placement.public_id, placement.sequence = uuid.uuid4().hex, next_sequence(tx)
        placement.created = tx.now
        tx.session.add(placement)
        about = {"trial": placement.trial or None, "arm": placement.arm}
        described = write_placement(placement)
        about["creditor"] = creditor_of(placement, tx.policy_for(placement)) or None
        record(tx, EventKind.ACCOUNT_PLACED, placement, placement=described, **about)
    tx.session.flush()
    tx.session.add_all(
        Posting(
            placement_id=each.id,
            kind=PostingKind.PLACED,
            amount=each.balance,
            day=tx.now.date(),
            created=tx.now,
        )
        for each in placements
    )


def adopt_negotiations(tx: Transaction, placement: Placement, earlier: list[Negotiation]) -> None:
    """Those that a caller began before the account had a ledger, unless they are over."""
    for negotiation in earlier:
        is_over = negotiation.privacy or not negotiation.account.balance.amount
        if is_over or (negotiation.status is Status.NO_DEAL and not negotiation.queued):
            continue
        left = negotiation.left_to_pay
        negotiation.placement = placement
        if negotiation.agreement and negotiation.has_live_agreement:
            note_plan(tx, placement, negotiation.agreement)
            terms = negotiation.agreement.terms
            owed = left.total.amount if left else negotiation.account.balance.amount
            placement.paid_on_plan = max(terms.total.amount - owed, ZERO)
    tx.session.flush()


def ledger_for(tx: Transaction, negotiation: Negotiation) -> Placement:
    """For an account that only CreateNegotiation has named."""
    details = Details(
        account_id=negotiation.account_id,
        debtor_id=negotiation.debtor_id,
        debtor_name=negotiation.debtor_name,
        stated_balance=negotiation.account.balance.amount,
        creditor_name=negotiation.creditor_name,
        description=negotiation.description,
    )
    placement = new_placement(tx, details, negotiation.currency, " ".join(negotiation.time_zones))
    # An erased account keeps its number only so that an old file cannot bring it back.
    erased = update(Placement).filter_by(tenant=placement.tenant, account_key=placement.account_key)
    tx.session.execute(erased.values(account_key=Placement.public_id))
    add_placements(tx, placement)
    adopt_negotiations(tx, placement, negotiations_under(tx, Scope.ACCOUNT, placement.account_key))
    return placement


def join_ledger(tx: Transaction, new: Negotiation) -> None:
    """For a caller's negotiation, before it is stored. Its balance is the lender's latest word."""
    placement = placement_under(tx, new.account_key)
    if placement and placement.currency != new.currency:
        raise InvalidFieldError("negotiation.account.balance", f"must be in {placement.currency}")
    if placement and placement.balance <= 0:  # It is overdue afresh.
        begin_afresh(tx, placement)
        placement.forgiven = ZERO
    if placement:
        restate_balance(tx, placement, new.account.balance.amount)
    elif new.outreach:
        placement = ledger_for(tx, new)
    if placement and new.outreach and not placement.is_imported:
        details = replace(placement.details, text_consent=True)
        if new.channel is Channel.SMS:
            details = replace(details, mobile=new.address)
        else:
            details = replace(details, email=new.address)
        set_details(tx, placement, details, " ".join(new.time_zones))
    new.placement = placement


def begin_afresh(tx: Transaction, placement: Placement) -> None:
    """The negotiations that are over no longer decide what becomes of the account."""
    for negotiation in negotiations_of(tx, placement):
        is_over = negotiation.status in (Status.NO_DEAL, Status.PAID, Status.AGREED)
        if is_over and not negotiation.has_live_agreement:
            negotiation.placement = None
    placement.round_began = tx.now
    tx.session.flush()
