"""Accounts as the API shows them, a page at a time."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.ledger.instalments import matched
from eq_negotiator.negotiation.record.descriptions import write_placement, write_signed
from eq_negotiator.negotiation.state.readiness import period_end
from eq_negotiator.negotiation.storage.account_queries import negotiations_of, postings_of
from eq_negotiator.negotiation.storage.placements import Placement, Posting
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Hold
from eq_negotiator.v1 import portfolio_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


def write_accounts(tx: Transaction, placements: Sequence[Placement]) -> list[pb.PlacedAccount]:
    postings, names = defaultdict(list), defaultdict(list)
    for posting in postings_of(tx, *(each for each in placements if each.plan)):
        postings[posting.placement_id].append(posting)
    keys = {each.id: each.keys for each in placements}
    for negotiation in negotiations_of(tx, *placements):
        names[negotiation.placement_id].append(negotiation.name)
    wanted = Hold.subject_key.in_(set().union(*keys.values()))
    stops = tx.session.scalars(tx.select(Hold).where(wanted, Hold.stop.is_not(None))).all()
    accounts = []
    for each in placements:
        account = _write_account(tx, each, postings[each.id])
        theirs = [hold for hold in stops if hold.subject_key in keys[each.id]]
        account.stops.extend(wire.numbers({h.stop for h in theirs if h.stop and not h.lifted}))
        account.was_disputed = any(hold.stop is Signal.DISPUTE for hold in theirs)
        account.negotiations.extend(names[each.id])
        accounts.append(account)
    return accounts


def _write_account(
    tx: Transaction, placement: Placement, postings: Sequence[Posting]
) -> pb.PlacedAccount:
    def money(amount: Decimal) -> types.Money:
        return write_signed(amount, placement.currency)

    today, sent = placement.local_date(tx.now), placement.details.notice_date
    return pb.PlacedAccount(
        name=placement.name,
        placement=write_placement(placement),
        stage=wire.number(placement.stage),
        missing=wire.numbers(placement.missing),
        balance=money(placement.balance),
        collected=money(placement.collected),
        agreement=placement.plan.message() if placement.plan else None,
        promise=placement.promise and wire.number(placement.promise),
        instalments=[
            pb.MatchedInstalment(
                due_date=str(each.due),
                amount=money(each.amount),
                paid=money(each.paid),
                paid_date=str(each.paid_on or ""),
                state=wire.number(each.state(today)),
            )
            for each in matched(placement, postings)
        ],
        time_barred=placement.is_time_barred,
        validation_end_date=str(placement.validation_ends or (sent and period_end(sent)) or ""),
        time_zones=placement.zones,
        trial=placement.trial,
        arm=placement.arm and wire.number(placement.arm),
        place_time=wire.write_time(placement.created),
        review_time=wire.write_time(placement.due),
    )


def write_posting(posting: Posting, currency: str) -> pb.Posting:
    return pb.Posting(
        kind=wire.number(posting.kind),
        amount=write_signed(posting.amount, currency),
        date=str(posting.day),
        payment_id=posting.payment_id,
        create_time=wire.write_time(posting.created),
    )
