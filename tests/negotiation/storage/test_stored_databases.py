"""Today's code opens the database of every release. tests/stored/make.py stores one."""

import json
from datetime import datetime
from importlib.metadata import version

import grpc
import pytest

from eq_negotiator.client import Delivery, ReceivedPayment, Status
from eq_negotiator.domain import chain
from tests.negotiation.record.test_record import entries_of
from tests.negotiation.world import World, refused
from tests.stored.dumps import FOLDER, ask, restore

RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/sqlite.sql"))


def as_known_then(now, then):
    """`now` without the fields that were added later."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_known_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_known_then, now, then))
    return now


def test_only_added_fields_are_overlooked():
    then = [{"a": 1, "b": {"c": [2]}}]
    assert as_known_then([{"a": 1, "b": {"c": [2], "new": 3}}], then) == then
    for changed in ([{"a": 1}], [{"a": 0, "b": {"c": [2]}}], [{"a": 1, "b": {"c": [2, 2]}}], []):
        assert as_known_then(changed, then) != then


def test_this_release_is_stored():
    assert version("eq-negotiator") in RELEASES, "run `python -m tests.stored.make`"


@pytest.mark.parametrize("release", RELEASES)
async def test_a_stored_database_answers_as_it_did_and_carries_on(release, database):
    stored = FOLDER / release / ("postgres" if "://" in database else "sqlite")
    restore(stored.with_suffix(".sql").read_text("utf-8"), database)
    header, *calls = map(json.loads, stored.with_suffix(".jsonl").read_text("utf-8").splitlines())
    world = World(database)
    world.now = datetime.fromisoformat(header["time"])

    async with world, grpc.aio.insecure_channel(world.address) as channel:
        for each in calls:
            now, then = await ask(channel, each["method"], each["request"]), each["responses"]
            assert as_known_then(now, then) == then, each["method"]
        await carry_on(world)
        (taken,) = (each["responses"][0] for each in calls if each["method"] == "GetCheckpoint")
        sequence, digest = (taken["checkpoint"][name] for name in ("sequence", "tenant_hash"))
        checkpoint = chain.Checkpoint("default", int(sequence), digest)
        result = chain.verify(await entries_of(world), [checkpoint])
    assert result.faults == []
    assert 0 < result.erased < checkpoint.sequence < result.entries


async def carry_on(world):
    async def resume(debtor):
        (negotiation,) = [each async for each in world.client.list_negotiations(debtor_id=debtor)]
        world.name = negotiation.name
        return negotiation

    before = (await resume("open")).offer.terms.days
    last = (await world.turns())[-1]
    assert await world.say(last.debtor_text, idempotency_key="message-1") == last
    offer = (await world.say("I could manage 100 days")).offer
    assert before <= offer.terms.days <= 100
    assert last.debtor_text in [line.text for line in world.generation.requests[-1].brief.dialogue]
    assert (await world.say("yes")).status == Status.STATUS_AGREED

    agreed = await world.current()
    first = agreed.agreement.terms.payments[0].amount
    payment = ReceivedPayment(account_id=agreed.account_id, payment_id="1", amount=first)
    assert (await world.client.record_payment(payment)).instalments[0].paid == first
    assert (await world.client.get_report()).total.collected == first
    await world.client.run_outreach()
    assert not [
        each async for each in world.client.list_due_replies() if each.negotiation == agreed.name
    ]

    await resume("suggested")
    (suggestion,) = await world.staff.list_suggestions()
    await world.staff.approve_suggestion(suggestion.name, candidate_number=1)
    assert (await world.client.claim_reply(suggestion.name)).delivery == Delivery.DELIVERY_RELEASED
    assert (await world.say("yes")).offer.terms == suggestion.offer.terms
    assert len(await world.staff.list_preferences()) == 3

    with refused("FAILED_PRECONDITION", "a stop"):
        await world.open(debtor_id="erased", account_id="new", address="")
    await world.open(debtor_id="new", account_id="new", address="")


async def test_what_0_1_0_stored_is_now_held_to_the_safer_rules(database):
    """Release 0.1.0 wrote this database. Each debtor's id says what happened to them."""
    engine = "postgres" if "://" in database else "sqlite"
    restore((FOLDER / "0.1.0" / f"{engine}-edge-cases.sql").read_text("utf-8"), database)
    async with World(database) as world:
        found = {each.debtor_id: each async for each in world.client.list_negotiations()}
        assert found["twin"].status == found["odd-twin"].status == Status.STATUS_STOPPED
        for address in (*(f"+1202555010{n}" for n in range(1, 6)), "dana@example.com"):
            with refused("FAILED_PRECONDITION", "covers this address"):
                await world.open(debtor_id="new", account_id="new", address=address)
        assert (await world.open(debtor_id="soldier")).status == Status.STATUS_HANDED_OFF
        for debtor, text in (("spoken-to", "yes"), ("second", "yes"), ("stop", "START")):
            world.name = found[debtor].name
            await world.say(text)
            current = await world.current()
            assert (current.HasField("handoff"), current.HasField("agreement")) == (True, False)
        assert chain.verify(await entries_of(world)).faults == []
