"""A debtor who names contact times can carry on, and is sent nothing unprompted meanwhile."""

import asyncio
from datetime import timedelta

import pytest

from eq_negotiator.client import Money, Status
from tests.negotiation.state.test_across_negotiations import goes_to_a_person
from tests.negotiation.world import one_database

pytestmark = one_database

TIMES, KEPT = "Only text me after 6pm.", "contact you only as you have asked"


@pytest.fixture(autouse=True)
def _scripted(world):
    world.hears(TIMES, "contact_times")
    world.hears(f"I need 60 days. {TIMES}", "contact_times", "propose", wait="60 days")
    world.hears(f"I dispute this debt. {TIMES}", "contact_times")


async def follows_up(world, name):
    return bool((await world.client.follow_up(name)).reply.text)


@pytest.mark.parametrize(
    "text", ["Texting me after 6pm is inconvenient", "only message me on weekends please"]
)
async def test_they_are_acknowledged_with_no_offer_and_a_person_is_called(world, text):
    await world.open()
    turn = await world.say(world.hears(text, "contact_times"))
    assert (turn.status, turn.HasField("offer")) == (Status.STATUS_OPEN, False)
    assert turn.reply.text.startswith(f"We will {KEPT}")
    assert "Record them" in (await world.current()).handoff.reason


async def test_every_account_only_answers_until_a_person_hands_back(world):
    await world.open(account_id="card")
    card = world.name
    await world.open()
    await world.say(TIMES)
    assert not await follows_up(world, world.name)
    assert not await follows_up(world, card)
    assert (await world.client.send_message(card, "I need 60 days")).HasField("offer")
    assert (await world.say("I need 60 days")).HasField("offer")
    await world.staff.hand_back(world.name)
    assert not await world.staff.list_handoffs()
    assert (await world.say("yes")).status == Status.STATUS_AGREED
    assert await follows_up(world, card)


async def test_terms_in_the_same_message_are_answered_too(world):
    await world.open()
    turn = await world.say(f"I need 60 days. {TIMES}")
    assert turn.offer.terms.days > 14
    assert KEPT in turn.reply.text
    assert not await follows_up(world, world.name)


async def test_a_reminder_that_was_waiting_is_cancelled(world):
    await world.open(account_id="card")
    card = world.name
    await world.open()
    waiting = await world.client.follow_up(card)
    await world.say(TIMES)
    world.now += timedelta(days=6, hours=23)
    assert "contact times" in (await world.client.claim_reply(waiting.name)).cancel_reason


async def test_an_opening_that_was_being_drafted_is_cancelled(world):
    await world.open()
    first, gate = world.name, world.generation.hold()
    opening = asyncio.create_task(world.open(account_id="card"))
    await gate.reached.wait()
    await world.client.send_message(first, TIMES)
    gate.opened.set()
    assert "contact times" in (await opening).reply.cancel_reason


@pytest.mark.parametrize("texts", [(TIMES, "HUMAN"), ("HUMAN", TIMES)])
async def test_they_neither_hide_another_reason_nor_are_hidden_by_one(world, texts):
    await world.open()
    for text in texts:
        await world.say(text)
    reason = (await world.current()).handoff.reason
    assert "human_requested" in reason
    assert "Record them" in reason


async def test_after_a_close_a_reminder_fetches_a_person_who_can_clear_them(world):
    await world.open(account_id="card")
    card = world.name
    await world.open()
    await world.say(TIMES)
    await world.staff.close_handoff(world.name, "Done")
    assert not await follows_up(world, card)
    await world.staff.hand_back(card)
    assert await follows_up(world, card)


@pytest.mark.parametrize("erased", [False, True])
async def test_they_count_beside_a_stop_and_after_erasure(world, erased):
    await world.open()
    await world.say(f"I dispute this debt. {TIMES}")
    if erased:
        await world.staff.erase_debtor("debtor-1")
    assert await goes_to_a_person(world, account_id="card", address="")


async def test_they_count_in_an_overtaken_message(world):
    await world.open()
    saying, finish = await world.begin_saying(TIMES, world.emotion)
    await world.client.update_balance("account-1", Money(currency_code="USD", amount="400"))
    finish()
    await saying
    assert "Record them" in (await world.current()).handoff.reason
