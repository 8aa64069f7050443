"""`eqn bench answers` must recognise what the agent really says, on every topic."""

import asyncio

from eq_negotiator.bench.accuracy.answers import ask, facts_stated
from eq_negotiator.client import Client
from eq_negotiator.domain.labels import Fact, Topic
from tests.negotiation.world import World

FACTS = {
    **dict.fromkeys(Topic, Fact.UNKNOWN),
    **dict.fromkeys((Topic.SENDER, Topic.BOT, Topic.SCAM), Fact.SENDER),
    **dict.fromkeys((Topic.HOW_TO_PAY, Topic.AUTOPAY, Topic.CONTACT), Fact.PAYMENT),
    Topic.BALANCE: Fact.BALANCE,
    Topic.DEBT: Fact.PURPOSE,
    Topic.SCHEDULE: Fact.DUE_DATE,
    Topic.OPTIONS: None,
    Topic.DISCOUNT: None,
}


async def test_each_topics_answer_counts_as_its_fact_alone(tmp_path):
    stated = {}
    async with World(tmp_path / "eqn.db") as world:
        with Client(world.address) as client:
            for topic in Topic:
                reply = await asyncio.to_thread(ask, client, world.hears("And this?", topic))
                stated[topic] = facts_stated(reply)
    expected = {topic: {fact} - {None} for topic, fact in FACTS.items()}
    expected[Topic.PAYMENT_METHOD].add(Fact.PAYMENT)  # The way that we do have is worth giving.
    assert stated == expected
