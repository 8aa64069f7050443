"""Reading negotiations and turns back."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import InvalidFieldError, NotFoundError
from eq_negotiator.negotiation.tables import DEFAULT_TENANT, Negotiation, Turn

# More than a bargaining can last, and few enough that a flood of messages stays cheap.
RECENT_TURNS = 40


def get_negotiation(session: Session, name: str, field: str = "name") -> Negotiation:
    collection, _, public_id = name.partition("/")
    if collection != "negotiations" or not public_id or "/" in public_id:
        raise InvalidFieldError(field, 'must have the form "negotiations/{id}"')
    query = select(Negotiation).filter_by(tenant=DEFAULT_TENANT, public_id=public_id)
    if negotiation := session.scalar(query):
        return negotiation
    raise NotFoundError("no such negotiation")


def recent_turns(
    session: Session, negotiation: Negotiation, before: int | None = None
) -> list[Turn]:
    """Oldest first."""
    query = select(Turn).filter_by(negotiation_id=negotiation.id)
    if before is not None:
        query = query.where(Turn.number < before)
    return list(session.scalars(query.order_by(Turn.number.desc()).limit(RECENT_TURNS)))[::-1]


def list_negotiations(
    session: Session, filters: dict[str, str], after: int | None, limit: int
) -> list[Negotiation]:
    query = select(Negotiation).filter_by(tenant=DEFAULT_TENANT, **filters)
    if after is not None:
        query = query.where(Negotiation.id < after)
    return list(session.scalars(query.order_by(Negotiation.id.desc()).limit(limit)))


def list_turns(session: Session, parent: str, after: int | None, limit: int) -> list[Turn]:
    negotiation = get_negotiation(session, parent, "parent")
    query = select(Turn).where(Turn.negotiation_id == negotiation.id, Turn.number > (after or 0))
    return list(session.scalars(query.order_by(Turn.number).limit(limit)))
