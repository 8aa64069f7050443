"""Takes in a message from a gateway, once however often it comes."""

from collections.abc import Callable

from eq_negotiator.negotiation.delivery.outcomes import DeliveryOutcome, report_delivery
from eq_negotiator.negotiation.delivery.routing import (
    Envelope,
    Route,
    find_route,
    open_for_a_stranger,
)
from eq_negotiator.negotiation.storage.enums import Scope
from eq_negotiator.negotiation.storage.store import Caller, Store, Transaction
from eq_negotiator.negotiation.storage.tables import ErasedMessage
from eq_negotiator.negotiation.turn.inbound import Inbound, turn_holding
from eq_negotiator.negotiation.turn.runner import Runner


async def receive(
    store: Store,
    turns: Runner,
    caller: Caller,
    envelope: Envelope,
    inbound: Inbound,
    text: str,
    charge: Callable[[], None],
) -> tuple[str, bool]:
    """The turn's name, if it is not erased, and whether it was stored already."""

    def look(tx: Transaction) -> tuple[str, str | Route]:
        sender = tx.key(Scope.ADDRESS, envelope.address)
        key = tx.keyed_hash("inbound", f"{sender}\n{inbound.provider_id}")
        if turn := turn_holding(tx, key):
            return key, turn.name
        return key, "" if tx.session.get(ErasedMessage, key) else find_route(tx, envelope)

    key, route = await store.read(caller, look)
    if isinstance(route, str):
        return route, True
    name = route.negotiation or await store.write(caller, open_for_a_stranger, envelope, route)
    arrival = await turns.take_in(caller, name, key, text, route.offer_id, charge, inbound)
    if route.reference:
        await store.write(caller, report_delivery, route.reference, DeliveryOutcome.DELIVERED)
    return arrival.turn.name, not arrival.leased
