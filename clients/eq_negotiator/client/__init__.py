"""Typed clients, and the messages of `protos/` that callers use most.

The public Python surface is the names below and the stubs in `eq_negotiator.v1`, which has every
message. The rest of `eq_negotiator` is internal, and may change in any release.
"""

from eq_negotiator.client._async import AsyncClient
from eq_negotiator.client._calls import NegotiatorError, Tls
from eq_negotiator.client._gateway import GatewayClient
from eq_negotiator.client._staff import StaffClient
from eq_negotiator.client._sync import Client
from eq_negotiator.v1.delivery_service_pb2 import (
    DeliveryOutcome,
    InboundMessage,
    MessageState,
    OutboundMessage,
)
from eq_negotiator.v1.negotiation_service_pb2 import (
    Channel,
    Delivery,
    DueReply,
    Event,
    EventKind,
    Negotiation,
    Notice,
    Offer,
    Promise,
    Reply,
    Status,
    Turn,
    TurnState,
)
from eq_negotiator.v1.portfolio_service_pb2 import (
    AccountStage,
    Arm,
    Itemisation,
    Missing,
    PlacedAccount,
    Placement,
    ReceivedPayment,
    ReportPeriod,
)
from eq_negotiator.v1.record_service_pb2 import Preference
from eq_negotiator.v1.supervision_service_pb2 import Hold, Scope
from eq_negotiator.v1.types_pb2 import (
    Account,
    Mandate,
    Money,
    Payment,
    Signal,
    Speaker,
    Terms,
    TermsKind,
    Utterance,
)

__all__ = [
    "Account",
    "AccountStage",
    "Arm",
    "AsyncClient",
    "Channel",
    "Client",
    "Delivery",
    "DeliveryOutcome",
    "DueReply",
    "Event",
    "EventKind",
    "GatewayClient",
    "Hold",
    "InboundMessage",
    "Itemisation",
    "Mandate",
    "MessageState",
    "Missing",
    "Money",
    "Negotiation",
    "NegotiatorError",
    "Notice",
    "Offer",
    "OutboundMessage",
    "Payment",
    "PlacedAccount",
    "Placement",
    "Preference",
    "Promise",
    "ReceivedPayment",
    "Reply",
    "ReportPeriod",
    "Scope",
    "Signal",
    "Speaker",
    "StaffClient",
    "Status",
    "Terms",
    "TermsKind",
    "Tls",
    "Turn",
    "TurnState",
    "Utterance",
]
