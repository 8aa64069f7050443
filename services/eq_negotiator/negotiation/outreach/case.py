"""All that a review needs to know about one account."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Row, select

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.ledger.updates import copy_details, is_on_file
from eq_negotiator.negotiation.policy import Policy
from eq_negotiator.negotiation.state.readiness import channels_of, period_end
from eq_negotiator.negotiation.storage.account_queries import negotiations_of
from eq_negotiator.negotiation.storage.enums import (
    AccountStage,
    Carrier,
    Channel,
    Delivery,
    Scope,
    Status,
    Trigger,
    TurnState,
)
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.queries import holds_on
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Hold, Negotiation, Turn
from eq_negotiator.negotiation.turn.intake import Arrival

_TURN_COLUMNS = (
    Turn.cancel_reason,
    *(Turn.negotiation_id, Turn.trigger, Turn.state, Turn.move, Turn.unread, Turn.created),
    *(Turn.delivery, Turn.earliest, Turn.notice, Turn.notice_of),
)


class Verdict(NamedTuple):
    stage: AccountStage
    # When to look again, unless something happens sooner.
    due: datetime | None = None
    # A turn that has been stored, and must now be run.
    arrival: Arrival | None = None
    awaits_start: bool = False


@dataclass
class Case:
    tx: Transaction
    lease: timedelta
    placement: Placement

    @property
    def policy(self) -> Policy:
        return self.tx.policy_for(self.placement)

    @property
    def today(self) -> date:
        return self.placement.local_date(self.tx.now)

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(self.placement.zones[0]))

    @cached_property
    def negotiations(self) -> list[Negotiation]:
        return negotiations_of(self.tx, self.placement)

    @cached_property
    def turns(self) -> list[Row[Any]]:
        """Of all its negotiations, oldest first, without their text."""
        theirs = Turn.negotiation_id.in_([each.id for each in self.negotiations])
        return list(self.tx.session.execute(select(*_TURN_COLUMNS).where(theirs).order_by(Turn.id)))

    @property
    def is_busy(self) -> bool:
        """A message is being read or waits to be sent. Its end will call for another review."""
        unsent = Delivery.HELD, Delivery.SUGGESTED
        return any(
            each.state is TurnState.PENDING or each.unread or each.delivery in unsent
            for each in self.turns
        )

    @property
    def is_with_a_person(self) -> bool:
        return any(n.status is Status.HANDED_OFF or n.contact_limited for n in self.negotiations)

    @cached_property
    def addresses(self) -> dict[Channel, Negotiation]:
        """For each address on file, a negotiation that could be opened there."""
        details = self.placement.details
        channels = [each for each in (Channel.SMS, Channel.EMAIL) if details.address_on(each)]
        return {each: self.draft(each) for each in channels}

    @cached_property
    def holds(self) -> dict[Channel | None, list[Hold]]:
        """By the address that they bar, and under None those that bar the whole account."""
        drafts = self.addresses or {Channel.SMS: self.draft(Channel.SMS)}
        found = {channel: holds_on(self.tx, draft) for channel, draft in drafts.items()}
        # Whoever asks us to stop at one address does not mean us to try another.
        whole = [
            hold
            for holds in found.values()
            for hold in holds
            if hold.scope is not Scope.ADDRESS or hold.stop is Signal.CEASE_CONTACT
        ]
        return {None: whole, **dict(found.items())}

    @property
    def open_channels(self) -> list[Channel]:
        return [each for each in channels_of(self.placement, self.policy) if not self.holds[each]]

    def may_write_in(self, negotiation: Negotiation) -> bool:
        return (
            negotiation.outreach
            and is_on_file(self.tx, negotiation, self.placement)
            and negotiation.channel in self.open_channels
        )

    def unanswered(self) -> Negotiation | None:
        """Where a new balance or a hold overtook the debtor's last message."""
        last = {
            each.negotiation_id: each for each in self.turns if each.trigger is not Trigger.NOTICE
        }
        for negotiation in filter(self.may_write_in, self.negotiations):
            turn = last.get(negotiation.id)
            is_live = negotiation.status is Status.OPEN or negotiation.left_to_pay
            if (
                is_live
                and turn
                and (turn.trigger, turn.state) == (Trigger.MESSAGE, TurnState.SUPERSEDED)
            ):
                return negotiation
        return None

    def draft(self, channel: Channel) -> Negotiation:
        """It is neither stored nor tied to the account."""
        placement, details = self.placement, self.placement.details
        negotiation = Negotiation(
            tenant=placement.tenant,
            request_digest="",
            debtor_id=details.debtor_id,
            account_id=details.account_id,
            address=details.address_on(channel),
            debtor_key=placement.debtor_key,
            account_key=placement.account_key,
            address_key=placement.mobile_key if channel is Channel.SMS else placement.email_key,
            channel=channel,
            identity_confirmed=False,
            suggest_only=False,
            outreach=True,
            carrier=Carrier.EITHER,
            balance=f"{placement.owed.amount:f}",
            currency=placement.currency,
            mandate=self.policy.mandate,
            validation_ends=details.notice_date and period_end(details.notice_date),
        )
        copy_details(self.tx, negotiation, placement)
        return negotiation
