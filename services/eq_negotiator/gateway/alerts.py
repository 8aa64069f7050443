"""Tells the staff that someone may be at risk, without saying who, or what they wrote."""

import json
import logging
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime

import httpx2
from prometheus_client import Counter
from standardwebhooks import Webhook

from eq_negotiator.client import GatewayClient
from eq_negotiator.gateway.channel import Channel, ChannelError
from eq_negotiator.gateway.config import Alerts
from eq_negotiator.gateway.options import Secret, verified_tls
from eq_negotiator.v1.delivery_service_pb2 import Alert

log = logging.getLogger(__name__)

_SUBJECT = "Urgent: someone may be at risk"
_TEXT = (
    "A conversation needs a person now. It has waited since {since}.\n\n"
    "    eqn desk take {negotiation}\n\n"
    "This message repeats every five minutes until someone takes it."
)
_TIMEOUT_SECONDS, _CONNECT_TRIES = 10, 3
_SECRET_PREFIX = "whsec_"


@dataclass(frozen=True)
class Alerter:
    options: Alerts
    mailer: Channel | None

    async def pass_on(self, client: GatewayClient, failures: Counter) -> None:
        """One that fails is given out again, so nothing is kept here."""
        for alert in await client.take_alerts():
            for fault in await self.tell(alert):
                failures.inc()
                log.error("an urgent alert did not reach the staff: %s", fault)

    async def tell(self, alert: Alert, *, is_a_test: bool = False) -> list[ChannelError]:
        """Every way is tried, whichever fail."""
        since = alert.enqueue_time.ToJsonString()
        text = _TEXT.format(since=since, negotiation=alert.negotiation)
        subject = f"Test: {_SUBJECT}" if is_a_test else _SUBJECT
        data = {"negotiation": alert.negotiation, "tenant": alert.tenant, "enqueue_time": since}
        options, mailer, faults = self.options, self.mailer, []
        ways = [mailer.notify(each, subject, text) for each in options.email] if mailer else []
        if options.webhook and options.secret:
            event = {"type": "test" if is_a_test else "handoff.urgent", "data": data}
            ways.insert(0, self._post(options.webhook, options.secret, json.dumps(event)))
        for way in ways:
            try:
                await way
            except ChannelError as error:
                faults.append(error)
        return faults

    async def _post(self, url: str, secret: Secret, body: str) -> None:
        """Signed as the Standard Webhooks specification says."""
        message_id, now, key = f"msg_{uuid.uuid4().hex}", datetime.now(UTC), secret.read()
        signer = Webhook(key if key.startswith(_SECRET_PREFIX) else key.encode())
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": signer.sign(message_id, now, body),
        }
        tls = verified_tls(self.options.ca)
        transport = httpx2.AsyncHTTPTransport(verify=tls, retries=_CONNECT_TRIES)
        try:
            async with httpx2.AsyncClient(transport=transport, timeout=_TIMEOUT_SECONDS) as client:
                response = await client.post(url, content=body, headers=headers)
        except httpx2.HTTPError as error:  # Its message may hold the URL, which may hold a token.
            raise ChannelError(f"the webhook could not be called: {type(error).__name__}") from None
        if not response.is_success:
            raise ChannelError(f"the webhook answered {response.status_code}")
