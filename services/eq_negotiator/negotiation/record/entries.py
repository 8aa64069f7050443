"""Writes the record: one hash chain a negotiation or account, woven into one for the tenant."""

import json
import secrets
from datetime import UTC

from google.protobuf.message import Message
from sqlalchemy import bindparam, select

from eq_negotiator.domain import chain
from eq_negotiator.negotiation.storage.columns import as_json
from eq_negotiator.negotiation.storage.enums import EventKind, Status
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Entry, Negotiation, Turn

_LAST = select(Entry).filter_by(tenant=bindparam("tenant")).limit(1)
_LAST_OF_ALL = _LAST.order_by(Entry.sequence.desc())
_LAST_OF_CHAIN = _LAST.filter_by(chain=bindparam("chain")).order_by(Entry.position.desc())


def record(
    tx: Transaction,
    kind: EventKind,
    about: Negotiation | Turn | Placement | None,
    /,
    **details: object,
) -> Entry:
    """With `about` None, the entry is never erased, so its details must identify nobody.

    Whatever is recorded about an account may change what is due there, so it calls for a review.
    """
    content: dict[str, object] = {"by": tx.caller.name, "policy": tx.policy.version}
    if isinstance(about, Turn):
        content["turn"], about = about.name, about.negotiation
    if isinstance(about, Negotiation):
        content["status"] = about.status
    placement = about.placement if isinstance(about, Negotiation) else about
    if placement and not placement.privacy:
        placement.due = placement.updated = tx.now
        content["policy"] = tx.policy_for(placement).version
    for name, value in details.items():
        if value is not None:
            content[name] = as_json(value) if isinstance(value, Message) else value

    name = about.name if about else chain.TENANT_CHAIN
    before, last = _head(tx, name), last_entry(tx)
    entry = Entry(
        tenant=tx.caller.tenant,
        sequence=next_sequence(tx),
        chain=name,
        position=before.position + 1 if before else 1,
        kind=kind,
        time=tx.now.astimezone(UTC).isoformat(timespec="microseconds"),
        content=json.dumps(content, ensure_ascii=False),
        salt=secrets.token_hex(16),
    )
    entry.commitment = chain.digest(entry.salt, entry.content)
    header = (entry.sequence, name, entry.position, kind, entry.time, entry.commitment)
    entry.chain_hash = chain.chain_hash(before.chain_hash if before else "", *header)
    entry.tenant_hash = chain.digest(last.tenant_hash if last else "", entry.chain_hash)
    tx.session.add(entry)
    tx.recorded.append(entry)
    tx.heads[name] = tx.heads[None] = entry
    return entry


def last_entry(tx: Transaction) -> Entry | None:
    return _head(tx, None)


def last_status_but(tx: Transaction, negotiation: Negotiation, status: Status) -> Status | None:
    """The status that the negotiation had before it took this one."""
    query = tx.select(Entry).filter_by(chain=negotiation.name).where(Entry.content != "")
    entries = tx.session.scalars(query.order_by(Entry.position.desc())).all()
    earlier = (Status(json.loads(each.content)["status"]) for each in entries)
    return next((each for each in earlier if each is not status), None)


def next_sequence(tx: Transaction) -> int:
    last = last_entry(tx)
    return last.sequence + 1 if last else 1


def _head(tx: Transaction, name: str | None) -> Entry | None:
    if name not in tx.heads:
        where = {"tenant": tx.caller.tenant, "chain": name}
        # Any entry that this transaction has added is in `heads`, so nothing need be flushed.
        with tx.session.no_autoflush:
            tx.heads[name] = tx.session.scalar(_LAST_OF_CHAIN if name else _LAST_OF_ALL, where)
    return tx.heads[name]
