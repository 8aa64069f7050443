"""A gateway on each replica, as docs/integrating.md describes one."""

import asyncio
from datetime import date
from decimal import Decimal

from eq_negotiator.client import Delivery, NegotiatorError, Notice, TermsKind
from eq_negotiator.v1.types_pb2 import MOVE_AGREE
from tests.pilot.history import Agreed, Received, Sent


def _schedule(terms):
    return tuple((date.fromisoformat(p.due_date), Decimal(p.amount.amount)) for p in terms.payments)


class Gateway:
    def __init__(self, name, replica, history):
        self.name, self._replica, self._history = name, replica, history
        self.races_lost = 0

    async def send_due(self):
        client = self._replica.client
        for due in [each async for each in client.list_due_replies()]:
            try:
                reply = await client.claim_reply(due.turn, idempotency_key=self.name + due.turn)
            except NegotiatorError as error:
                if error.code.name != "ALREADY_EXISTS":
                    raise
                self.races_lost += 1
                continue
            if reply.delivery == Delivery.DELIVERY_RELEASED:
                self._send(due.account_id, due.address, reply, await client.get_turn(due.turn))

    async def pass_on(self, answered, words):
        where = answered.account, answered.address
        received = self._history.add(
            Received, self._replica.now, *where, words.text, words.meaning, words.monthly_limit
        )
        turn = await self._replica.client.send_message(
            answered.turn.partition("/turns/")[0], words.text, idempotency_key=f"m{received.order}"
        )
        if turn.insight.decision.move == MOVE_AGREE:
            settles = turn.offer.terms.kind == TermsKind.TERMS_KIND_SETTLEMENT
            schedule = _schedule(turn.offer.terms)
            self._history.add(Agreed, self._replica.now, answered.account, schedule, settles)
        if turn.reply.delivery == Delivery.DELIVERY_RELEASED:
            self._send(*where, turn.reply, turn)

    def _send(self, account, address, reply, turn):
        offered = [turn.offer.terms, turn.offer.alternative, *turn.offer.options]
        notice = Notice.Name(turn.notice).removeprefix("NOTICE_").lower()
        self._history.add(
            Sent,
            self._replica.now,
            account,
            address,
            text=f"{reply.subject}\n{reply.text}".strip(),
            turn=turn.name,
            gateway=self.name,
            answers=turn.HasField("debtor_text"),
            notice=notice.replace("unspecified", ""),
            offers=tuple(_schedule(terms) for terms in offered if terms.payments),
        )


async def race(gateways):
    await asyncio.gather(*(each.send_due() for each in gateways))
