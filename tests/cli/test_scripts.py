"""Everyday conversations and kinds of channel fault, played against the real encoders.

The scripts are model-written and model-labelled. In a message, {ours} is our last reply and
{quoted} is that reply quoted. `expect` describes the last turn.
"""

import json
import textwrap
import uuid
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from eq_negotiator.client import Account, Channel, Client, Mandate, Money, Negotiation, Status
from eq_negotiator.domain import wire
from eq_negotiator.v1 import types_pb2 as types

LINES = (Path(__file__).parent / "scripts.jsonl").read_text("utf-8").splitlines()
SCRIPTS = [json.loads(line) for line in LINES]
TAKEN = (types.MOVE_READ_BACK, types.MOVE_AGREE)


def at_noon():
    return ZoneInfo(f"Etc/GMT{datetime.now(UTC).hour - 12:+d}")


def negotiation(script, number):
    channel, key = script.get("channel", "chat"), uuid.uuid4().hex
    phone = f"+1{(206, 303)[number // 100]}55501{number % 100:02}"
    return Negotiation(
        debtor_id=key,
        account_id=key,
        channel=Channel.Value(f"CHANNEL_{channel.upper()}"),
        address={"sms": phone, "email": f"{key}@example.com", "chat": ""}[channel],
        time_zone=at_noon().key,
        identity_confirmed=True,
        account=Account(
            creditor_name="Harbor Bank",
            debtor_name="Dana Reyes",
            balance=Money(currency_code="USD", amount=script["balance"]),
            description="Visa card ending 4417",
            payment_instructions="Pay at harbor.example/pay or call 555-0142.",
        ),
        mandate=Mandate(target_days=14, max_days=90, max_plan_days=365, min_settlement_percent=70),
    )


def heard(turn):
    """The standing proposal; and the named day, only if every payment that we offer is on it."""
    proposal = wire.read_proposal(turn.insight.reading.proposal, "proposal")
    terms, each = turn.offer.terms, proposal.instalments
    dates = [date.fromisoformat(one.due_date) for one in terms.payments[terms.down_payment :]]
    days, weekdays = {day.day for day in dates}, {f"{day:%a}".lower() for day in dates}
    return {
        "amount": each and each.amount,
        "every": each and each.every,
        "count": proposal.count,
        "days": proposal.days,
        "settle": proposal.settles and proposal.lump_sum,
        "first_day_of_month": days.pop() if len(days) == 1 else None,
        "first_weekday": weekdays.pop() if len(weekdays) == 1 else None,
    }


def spelt(text):
    if not text.startswith("{today+"):
        return text
    day = datetime.now(at_noon()) + timedelta(int(text.strip("{today+}")))
    return f"{day:%B} {day.day}".lower()


@pytest.fixture(scope="module")
def client(quick):
    with Client(quick["negotiation"]) as connected:
        yield connected


@pytest.mark.parametrize(
    "number", range(len(SCRIPTS)), ids=[f"{each['kind']}-{at}" for at, each in enumerate(SCRIPTS)]
)
def test_a_script_is_understood(client, number):
    script, turns = SCRIPTS[number], []
    created = client.create_negotiation(negotiation(script, number))
    name, ours = created.negotiation.name, created.turn.reply.text
    for message in script["messages"]:
        quoted = textwrap.indent(textwrap.fill(ours), "> ")
        text = message.replace("{ours}", ours).replace("{quoted}", quoted)
        turns.append(client.send_message(name, text))
        ours = turns[-1].reply.text or ours

    expect, last = script["expect"], turns[-1]
    reply, move = last.reply.text.lower(), last.insight.decision.move
    status = Status.Name(last.status).removeprefix("STATUS_").lower()
    assert status in expect.get("status", [status]), reply
    for term, value in expect.get("heard", {}).items():
        assert heard(last)[term] == (Decimal(value) if term in ("amount", "settle") else value)
    if expect.get("offers_plan"):
        assert max(len(last.offer.terms.payments), len(last.offer.alternative.payments)) > 1, reply
    if expect.get("no_terms"):
        assert move not in TAKEN, reply
        assert not last.insight.reading.proposal.HasField("days")
    if expect.get("taken"):
        assert move in TAKEN, reply
    if wanted := expect.get("reply_has_any"):
        assert any(spelt(text) in reply for text in wanted), reply
    assert not [text for text in expect.get("reply_lacks", ()) if text in reply]
    assert not [text for text in expect.get("stored_lacks", ()) if text in last.debtor_text]
    assert sum(bool(turn.reply.text) for turn in turns) <= expect.get("max_replies", len(turns))
    if expect.get("queued"):
        assert client.get_negotiation(name).HasField("handoff")
