"""Stops: what each covers, recording one, and finding those that bar a new negotiation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from sqlalchemy import and_, or_, select
from sqlalchemy.orm import Session

from eq_negotiator.domain.labels import STOP_SIGNALS, Signal
from eq_negotiator.negotiation.tables import Negotiation, Scope, Status, Stop

_COLUMNS = {
    Scope.DEBTOR: Negotiation.debtor_id,
    Scope.ACCOUNT: Negotiation.account_id,
    Scope.ADDRESS: Negotiation.address_key,
}


def address_key(address: str) -> str:
    """The same for every spelling of a phone number or e-mail address."""
    if re.fullmatch(r"[0-9\s().+-]+", address):
        return re.sub(r"\D", "", address)
    return "".join(address.split()).casefold()


@dataclass(frozen=True)
class Contact:
    tenant: str
    debtor_id: str
    account_id: str
    address_key: str

    @classmethod
    def of(cls, negotiation: Negotiation) -> Self:
        return cls(
            negotiation.tenant,
            negotiation.debtor_id,
            negotiation.account_id,
            negotiation.address_key,
        )

    def scope_of(self, reason: Signal) -> Scope:
        if reason in (Signal.DISPUTE, Signal.ATTORNEY):
            return Scope.ACCOUNT
        if reason is Signal.WRONG_PERSON and self.address_key:
            return Scope.ADDRESS
        return Scope.DEBTOR

    def subject(self, scope: Scope) -> str:
        subject: str = getattr(self, _COLUMNS[scope].key)
        return subject


def record_stop(
    session: Session, contact: Contact, reason: Signal, now: datetime
) -> list[Negotiation]:
    """Ends every negotiation that the stop covers, and returns them."""
    scope = contact.scope_of(reason)
    subject = contact.subject(scope)
    identity = {"tenant": contact.tenant, "scope": scope, "subject": subject, "reason": reason}
    if session.scalar(select(Stop).filter_by(**identity)) is None:
        session.add(Stop(**identity, created=now))

    covered = select(Negotiation).where(
        Negotiation.tenant == contact.tenant, _COLUMNS[scope] == subject
    )
    negotiations = list(session.scalars(covered.order_by(Negotiation.id)))
    for negotiation in negotiations:
        if reason not in negotiation.signals:
            negotiation.signals |= {reason}
            # Someone at risk stays in a person's queue, whatever else is recorded.
            at_risk = Signal.SELF_HARM in negotiation.signals
            negotiation.status = Status.HANDED_OFF if at_risk else Status.STOPPED
            negotiation.touch(now)
    return negotiations


def record_signals(
    session: Session, negotiation: Negotiation, signals: Iterable[Signal], now: datetime
) -> None:
    for signal in set(signals) - negotiation.signals:
        if signal in STOP_SIGNALS:
            record_stop(session, Contact.of(negotiation), signal, now)
        else:
            negotiation.signals |= {signal}


def find_stop(session: Session, contact: Contact) -> Stop | None:
    covering = (and_(Stop.scope == s, Stop.subject == contact.subject(s)) for s in Scope)
    return session.scalar(select(Stop).where(Stop.tenant == contact.tenant, or_(*covering)))
