"""What a message does besides bargaining: a machine sent it, or it reports, pauses or ponders."""

from datetime import timedelta

import pytest

from eq_negotiator.client import Delivery, Money, Status
from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.negotiation.state.overrides import MAX_EMPTY_REPLIES
from tests.negotiation.state.test_handoff_signals import move, names_the_debt, show
from tests.negotiation.world import certain, one_database, policy_file, uncertain

pytestmark = one_database

AWAY, THINK = "I am away until Monday. No need to resend.", "Let me think it over"
PAID, PAUSE = "Just sent it through the app", "I could use a break"


@pytest.fixture(autouse=True)
def _scripted(world):
    for text, act in {AWAY: "automatic", THINK: "think", PAID: "paid", PAUSE: "pause"}.items():
        world.hears(text, act)
    world.hears(f"{THINK}. I need 60 days.", "think", "propose", wait="60 days")
    world.hears(f"{THINK}. What is the balance?", "think", "balance")


async def is_ignored(world):
    before, turn = await world.current(), await world.say(AWAY)
    return (
        not turn.HasField("reply")
        and "automatic" in turn.insight.decision.reasons[0]
        and await world.current() == before
    )


async def test_a_yes_after_an_automatic_message_is_read_alone_and_agrees(world):
    await world.open()
    assert await is_ignored(world)
    assert (await world.say("yes")).status == Status.STATUS_AGREED
    assert await is_ignored(world)
    assert (await world.turns())[1].debtor_text == AWAY


@pytest.mark.parametrize("state", ["unconfirmed", "stopped", "a person wrote"])
async def test_an_automatic_message_is_ignored_whatever_the_state(world, state):
    await world.open(identity_confirmed=state != "unconfirmed")
    if state == "stopped":
        await world.say("STOP")
    if state == "a person wrote":
        await world.staff.take_over(world.name)
        await world.staff.send_staff_message(world.name, "How are things?")
        await world.staff.hand_back(world.name)
    assert await is_ignored(world)


async def test_an_automatic_message_does_not_answer_a_question(world):
    await world.open()
    await show(world, uncertain(Signal.CEASE_CONTACT))
    assert await is_ignored(world)
    assert (await world.say("yes")).status == Status.STATUS_STOPPED


async def test_an_automatic_message_resets_no_cap(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, "[conduct]\nmax_unanswered = 1"))
    await world.open()
    world.now += timedelta(days=1)
    await world.say(AWAY)
    assert (await world.client.follow_up(world.name)).reply.delivery == Delivery.DELIVERY_HELD


async def test_an_automatic_message_neither_frees_nor_cancels_a_held_reply(world):
    world.now += timedelta(hours=11)
    held = await world.open()
    await world.say(AWAY)
    assert (await world.client.claim_reply(held.name)).delivery == Delivery.DELIVERY_HELD
    world.now += timedelta(hours=10)
    assert (await world.client.claim_reply(held.name)).delivery == Delivery.DELIVERY_RELEASED


async def test_an_automatic_message_leaves_a_suggestion_waiting(world):
    suggested = await world.open(suggest_only=True)
    await world.say(AWAY)
    assert [turn.name for turn in await world.staff.list_suggestions()] == [suggested.name]


async def test_a_signal_in_an_automatic_message_counts(world):
    await world.open()
    assert move(await show(world, certain(Signal.DECEASED), AWAY)) is Move.STOP


async def test_an_overtaken_message_does_not_earn_a_second_answer_at_night(world):
    await world.open()
    world.now += timedelta(hours=11)
    saying, finish = await world.begin_saying("Well", world.emotion)
    assert (await world.say("I need 60 days")).reply.delivery == Delivery.DELIVERY_RELEASED
    finish()
    await saying
    assert (await world.client.follow_up(world.name)).reply.delivery == Delivery.DELIVERY_HELD


@pytest.mark.parametrize(("text", "said"), [(PAID, "will check it"), (PAUSE, "look at a pause")])
@pytest.mark.parametrize("confirmed", [False, True])
async def test_a_payment_or_a_pause_goes_to_a_person_with_no_demand(world, text, said, confirmed):
    await world.open(identity_confirmed=confirmed)
    if confirmed and text == PAUSE:  # The agent grants the first one itself.
        assert (await world.say(text)).status == Status.STATUS_OPEN
    turn = await world.say(text)
    assert turn.status == Status.STATUS_HANDED_OFF
    assert said in turn.reply.text
    assert not {"?", "$"} & {*turn.reply.text}
    assert names_the_debt(turn) == confirmed
    assert not await world.staff.list_holds()


async def test_a_payment_in_an_overtaken_message_still_goes_to_a_person(world):
    await world.restart(lease_seconds=0.3)
    await world.open()
    saying, finish = await world.begin_saying(PAID, world.emotion)
    await world.client.update_balance("account-1", Money(currency_code="USD", amount="400"))
    finish()
    await saying
    await world.wait_for(Status.STATUS_HANDED_OFF)
    assert "have paid" in (await world.current()).handoff.reason


async def test_after_time_to_think_a_yes_has_the_same_offer_read_back(world):
    offer = (await world.open()).offer
    turn = await world.say(THINK)
    assert turn.reply.text.startswith("Of course, take the time you need.")
    assert not {"?", "$"} & {*turn.reply.text}
    assert move(await world.say("yes")) is Move.READ_BACK
    await world.say("yes")
    assert (await world.current()).agreement.id == offer.id


async def test_a_question_beside_time_to_think_is_answered_with_no_demand(world):
    await world.open()
    turn = await world.say(f"{THINK}. What is the balance?")
    assert (move(turn), turn.HasField("offer")) == (Move.ACKNOWLEDGE, False)
    assert "balance is $15,700.00" in turn.reply.text


async def test_terms_outrank_time_to_think(world):
    await world.open()
    assert (await world.say(f"{THINK}. I need 60 days.")).HasField("offer")


async def test_thinking_for_ever_ends_with_a_person(world):
    await world.open()
    texts = [
        world.hears(f"{THINK} {'.' * n}".strip(), "think") for n in range(MAX_EMPTY_REPLIES + 1)
    ]
    moves = [move(await world.say(text)) for text in texts]
    assert moves == [Move.ACKNOWLEDGE] * MAX_EMPTY_REPLIES + [Move.HAND_OFF]
