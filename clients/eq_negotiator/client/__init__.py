"""Typed clients for NegotiationService. The messages are those of `protos/`."""

from eq_negotiator.client._async import AsyncClient
from eq_negotiator.client._calls import NegotiatorError
from eq_negotiator.client._sync import Client
from eq_negotiator.v1.negotiation_service_pb2 import Channel, Negotiation, Status, Turn, TurnState
from eq_negotiator.v1.types_pb2 import Account, Mandate, Money, Signal, Speaker, Utterance

__all__ = [
    "Account",
    "AsyncClient",
    "Channel",
    "Client",
    "Mandate",
    "Money",
    "Negotiation",
    "NegotiatorError",
    "Signal",
    "Speaker",
    "Status",
    "Turn",
    "TurnState",
    "Utterance",
]
