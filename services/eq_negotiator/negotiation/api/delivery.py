"""DeliveryService."""

from dataclasses import dataclass, replace
from datetime import timedelta

from google.protobuf.duration_pb2 import Duration

from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.masking import masked
from eq_negotiator.domain.quotes import with_own_subject
from eq_negotiator.negotiation.api.access import Access, Role
from eq_negotiator.negotiation.api.negotiation import read_key
from eq_negotiator.negotiation.api.pages import Page
from eq_negotiator.negotiation.delivery import outcomes, oversight, taking
from eq_negotiator.negotiation.delivery.outcomes import DeliveryOutcome
from eq_negotiator.negotiation.delivery.receiving import receive
from eq_negotiator.negotiation.delivery.routing import Envelope
from eq_negotiator.negotiation.reading import in_lane
from eq_negotiator.negotiation.storage.addresses import as_dialled
from eq_negotiator.negotiation.storage.enums import Channel, Delivery, MessageState, Trigger
from eq_negotiator.negotiation.storage.store import Caller, Store
from eq_negotiator.negotiation.storage.tables import Attempt, Turn
from eq_negotiator.negotiation.turn.inbound import Inbound
from eq_negotiator.negotiation.turn.runner import Runner
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.v1 import delivery_service_pb2 as pb
from eq_negotiator.v1 import delivery_service_pb2_grpc as rpc

_LONGEST_ID, _LONGEST_SUBJECT, _MOST_REFERENCES, _MOST_ATTACHMENTS = 500, 1000, 50, 20
_LONGEST_WAIT, _OLDEST = timedelta(seconds=30), timedelta(days=3650)


@dataclass
class DeliveryServicer(rpc.DeliveryServiceServicer):
    access: Access
    store: Store
    turns: Runner

    async def TakeMessage(
        self, request: pb.TakeMessageRequest, context: Context
    ) -> pb.TakeMessageResponse:
        caller = self.access.admit(context, Role.INTEGRATION)
        channel, key = _read_channel(request.channel, "channel"), read_key(request.idempotency_key)
        taking.check_sandbox(caller.tenant, is_sandbox=request.sandbox)
        if not (taken := await self.store.write(caller, taking.take_message, channel, key)):
            return pb.TakeMessageResponse()
        message = self._write(caller, taken.attempt.turn, taken.attempt)
        message.validity_duration.FromTimedelta(taken.validity)
        message.earlier_ids.extend(taken.earlier_ids)
        return pb.TakeMessageResponse(message=message, withheld=taken.is_withheld)

    async def ReportDelivery(
        self, request: pb.ReportDeliveryRequest, context: Context
    ) -> pb.ReportDeliveryResponse:
        # It may carry an opt-out, and refusing it would only make the outcome unknown.
        caller = self.access.identify(context, Role.INTEGRATION, Role.SUPERVISOR)
        attempt = await self.store.write(
            caller,
            outcomes.report_delivery,
            wire.read_line(request.reference, "reference", required=True),
            wire.read_label(DeliveryOutcome, request.outcome, "outcome"),
            wire.read_line(request.provider_id, "provider_id", limit=_LONGEST_ID),
            masked(wire.read_line(request.detail, "detail")),
        )
        return pb.ReportDeliveryResponse(message=self._write(caller, attempt.turn, attempt))

    async def ListMessages(
        self, request: pb.ListMessagesRequest, context: Context
    ) -> pb.ListMessagesResponse:
        caller = self.access.admit(context, *Role)
        page = Page.read(request.page_size, request.page_token)
        wanted = taking.Filter(
            wire.read_label(MessageState, request.state, "state") if request.state else None,
            wire.read_label(Channel, request.channel) if request.channel else None,
            request.negotiation,
            request.due,
            _up_to(request.max_age_duration, _OLDEST),
        )
        found = await self.store.read(caller, taking.list_messages, page.window, wanted)
        rows, token = page.cut(found, lambda row: row[0].id)
        written = (self._write(caller, *row) for row in rows)
        return pb.ListMessagesResponse(messages=written, next_page_token=token)

    async def ReceiveMessage(
        self, request: pb.ReceiveMessageRequest, context: Context
    ) -> pb.ReceiveMessageResponse:
        caller, message = self.access.identify(context, Role.INTEGRATION), request.message
        envelope, inbound = _read_envelope(message), _read_inbound(message)
        text = wire.read_text(message.text, "message.text")
        taking.check_sandbox(caller.tenant, is_sandbox=request.sandbox)
        if subject := wire.read_text(message.subject, "message.subject", _LONGEST_SUBJECT):
            ours = await self.store.read(caller, taking.subjects_sent, envelope)
            text = await in_lane(len(text), lambda: with_own_subject(subject, message.text, ours))
        if len(text) > MAX_MESSAGE_CHARS:
            inbound = replace(inbound, attachments=[*inbound.attachments, "the end of a long mail"])
        turn, is_duplicate = await receive(
            self.store,
            self.turns,
            caller,
            envelope,
            inbound,
            text[:MAX_MESSAGE_CHARS],
            lambda: self.access.charge(caller),
        )
        return pb.ReceiveMessageResponse(turn=turn, duplicate=is_duplicate)

    async def Unsubscribe(
        self, request: pb.UnsubscribeRequest, context: Context
    ) -> pb.UnsubscribeResponse:
        caller = self.access.identify(context, Role.INTEGRATION)
        reference = wire.read_line(request.reference, "reference", required=True)
        await self.store.write(caller, outcomes.unsubscribe, reference)
        return pb.UnsubscribeResponse()

    async def TakeAlerts(
        self, request: pb.TakeAlertsRequest, context: Context
    ) -> pb.TakeAlertsResponse:
        caller, response = self.access.identify(context, Role.INTEGRATION), pb.TakeAlertsResponse()
        if await self.store.read(caller, oversight.has_alerts):
            for each in await self.store.write(caller, oversight.take_alerts):
                since = wire.write_time(each.queued)
                response.alerts.add(negotiation=each.name, tenant=each.tenant, enqueue_time=since)
        return response

    def _write(self, caller: Caller, turn: Turn, attempt: Attempt | None) -> pb.OutboundMessage:
        negotiation, now = turn.negotiation, self.store.clock()
        region = self.store.policies.of(caller.tenant).conduct.phone_region
        state, time = MessageState.WAITING, turn.earliest or now
        if attempt and turn.delivery is not Delivery.HELD:
            state, time = attempt.state, attempt.created
        return pb.OutboundMessage(
            turn=turn.name,
            negotiation=negotiation.name,
            account_id=negotiation.account_id,
            channel=negotiation.channel and wire.number(negotiation.channel),
            address=as_dialled(negotiation.address, region),
            subject=turn.subject,
            text=turn.reply,
            is_answer=turn.trigger is Trigger.MESSAGE,
            from_staff=turn.trigger is Trigger.STAFF,
            state=wire.number(state),
            attempts=turn.attempts,
            reference=attempt.reference if attempt else None,
            provider_id=attempt.provider_id if attempt else None,
            detail=attempt.detail if attempt else None,
            send_time=wire.write_time(time),
            age_duration=wire.write_duration(max((now - time).total_seconds(), 0)),
        )


def _read_channel(number: int, field: str) -> Channel:
    if (channel := wire.read_label(Channel, number, field)) is Channel.CHAT:
        raise InvalidFieldError(field, "must be SMS or e-mail")
    return channel


def _read_envelope(message: pb.InboundMessage) -> Envelope:
    if len(message.references) > _MOST_REFERENCES:
        raise InvalidFieldError("message.references", f"has over {_MOST_REFERENCES}")
    return Envelope(
        _read_channel(message.channel, "message.channel"),
        wire.read_line(message.address, "message.address", required=True),
        [wire.read_line(each, "message.references") for each in message.references],
        message.unverified,
        _up_to(message.age_duration, _OLDEST),
    )


def _read_inbound(message: pb.InboundMessage) -> Inbound:
    if len(message.attachments) > _MOST_ATTACHMENTS:
        raise InvalidFieldError("message.attachments", f"has over {_MOST_ATTACHMENTS}")
    field = "message.provider_id"
    return Inbound(
        wire.read_line(message.provider_id, field, required=True, limit=_LONGEST_ID),
        [masked(wire.read_line(each, "message.attachments")) for each in message.attachments],
        _up_to(message.wait_duration, _LONGEST_WAIT).total_seconds(),
        message.provider_answered,
        message.opted_out,
        _up_to(message.age_duration, _OLDEST),
    )


def _up_to(duration: Duration, most: timedelta) -> timedelta:
    seconds = duration.seconds + duration.nanos / 1e9
    return timedelta(seconds=min(max(seconds, 0), most.total_seconds()))
