from datetime import UTC, datetime, timedelta

import pytest

from eq_negotiator.client import Channel, Delivery, Money, Scope, Signal, Status
from tests.negotiation.world import either_way, one_database, policy_file, refused

HELD, RELEASED = Delivery.DELIVERY_HELD, Delivery.DELIVERY_RELEASED
CANCELLED = Delivery.DELIVERY_CANCELLED
# The clock starts at 04:00 there, and 08:00 comes at this moment.
AT_NIGHT = {"time_zone": "America/Los_Angeles"}
MORNING = datetime(2026, 3, 2, 16, tzinfo=UTC)


def earliest(reply):
    return reply.earliest_send_time.ToDatetime(UTC)


async def test_a_reply_at_night_is_held_until_claimed_in_the_morning(world):
    turn = await world.open(**AT_NIGHT)
    assert (turn.reply.delivery, earliest(turn.reply)) == (HELD, MORNING)
    assert "in full by March 16" in turn.reply.text
    assert (await world.client.claim_reply(turn.name)).delivery == HELD
    world.now = MORNING
    for _ in range(2):
        reply = await world.client.claim_reply(turn.name, idempotency_key="worker-1")
        assert (reply.delivery, reply.text) == (RELEASED, turn.reply.text)
    with refused("ALREADY_EXISTS"):
        await world.client.claim_reply(turn.name, idempotency_key="worker-2")
    assert (await world.say("yes")).status == Status.STATUS_AGREED


async def test_a_yes_to_an_offer_that_was_never_sent_agrees_nothing(world):
    opening = await world.open(**AT_NIGHT)
    turn = await world.say("yes")
    assert (turn.status, turn.reply.delivery) == (Status.STATUS_OPEN, RELEASED)
    assert "attempt to collect a debt" in turn.reply.text
    assert (await world.client.claim_reply(opening.name)).delivery == CANCELLED


@one_database
async def test_hours_hold_in_every_zone_and_not_in_a_chat(world):
    turn = await world.open(other_time_zones=["America/Los_Angeles"])
    assert earliest(turn.reply) == MORNING
    assert (await world.open(channel=Channel.CHANNEL_CHAT, **AT_NIGHT)).reply.delivery == RELEASED


@one_database
async def test_zones_with_no_hour_in_common_are_refused(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, profile="commercial"))
    with refused("INVALID_ARGUMENT", "share no contact hours"):
        await world.open(other_time_zones=["Etc/GMT-12"])


@one_database
@pytest.mark.parametrize(
    ("text", "delivery"),
    [("90 days?", HELD), ("STOP", RELEASED), ("I am going to kill myself", RELEASED)],
)
async def test_a_profile_that_is_silent_at_night_still_answers_stops(
    world, tmp_path, text, delivery
):
    await world.restart(policy=policy_file(tmp_path, profile="uk-conc7"))
    await world.open()
    world.now += timedelta(hours=11)
    assert (await world.say(text)).reply.delivery == delivery


@pytest.mark.parametrize("night", [AT_NIGHT, {}], ids=["held", "queued by the caller"])
@pytest.mark.parametrize(
    "interrupt",
    [
        lambda w: w.say("STOP"),
        lambda w: w.client.record_stop(Signal.SIGNAL_DISPUTE, account_id="account-1"),
        lambda w: w.staff.place_hold(Scope.SCOPE_DEBTOR, "debtor-1", "Breathing Space"),
        lambda w: w.staff.take_over(w.name),
        lambda w: w.client.update_balance("account-1", Money(currency_code="USD", amount="9")),
    ],
    ids=["stop", "letter", "hold", "takeover", "balance"],
)
async def test_a_claim_after_an_interruption_gets_no_text(world, interrupt, night):
    turn = await world.open(**night)
    await interrupt(world)
    world.now = MORNING
    reply = await world.client.claim_reply(turn.name)
    assert (reply.delivery, reply.text) == (CANCELLED, "")


@one_database
@either_way
async def test_a_claim_rechecks_the_hours_and_the_offers_expiry(world):
    turn = await world.open()
    world.now += timedelta(hours=10)
    assert (await world.client.claim_reply(turn.name)).delivery == HELD
    world.now += timedelta(days=7, hours=14)
    assert "expired" in (await world.client.claim_reply(turn.name)).cancel_reason
    fresh = await world.client.follow_up(world.name)
    assert (fresh.reply.delivery, fresh.offer.terms.days) == (RELEASED, 14 if world.haggles else 6)
    assert fresh.offer.id != turn.offer.id


async def test_caps_count_a_debtors_messages_across_negotiations(world, tmp_path):
    caps = "[conduct]\nmax_per_week = 2\nmax_unanswered = 3\noffer_days = 14"
    await world.restart(policy=policy_file(tmp_path, caps))
    start = world.now
    await world.open(account_id="other")
    await world.open()
    third = await world.client.follow_up(world.name)
    assert (third.reply.delivery, earliest(third.reply)) == (HELD, start + timedelta(days=7))
    world.now += timedelta(days=7)
    assert (await world.client.claim_reply(third.name)).delivery == RELEASED
    fourth = await world.client.follow_up(world.name)
    assert earliest(fourth.reply) == start + timedelta(days=30)
    assert (await world.say("how about 60 days")).reply.delivery == RELEASED


async def test_two_held_replies_cannot_both_slip_under_a_cap(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, "[conduct]\nmax_per_week = 1"))
    turns = [await world.open(account_id=name, **AT_NIGHT) for name in "ab"]
    world.now = MORNING
    assert [(await world.client.claim_reply(t.name)).delivery for t in turns] == [RELEASED, HELD]


async def test_a_held_reply_waits_while_a_newer_message_is_being_answered(world):
    opening = await world.open(**AT_NIGHT)
    world.now = MORNING
    saying, finish = await world.begin_saying("90 days?", world.emotion)
    assert (await world.client.claim_reply(opening.name)).delivery == HELD
    finish()
    assert (await saying).reply.delivery == RELEASED


async def test_a_late_retry_must_claim_and_a_late_claim_leaves_the_record_alone(world):
    await world.open()
    turn = await world.say("90 days?", idempotency_key="k")
    await world.client.claim_reply(turn.name, idempotency_key="worker")
    events = await world.events()
    world.now += timedelta(hours=10)
    assert (await world.say("90 days?", idempotency_key="k")).reply.delivery == HELD
    again = await world.client.claim_reply(turn.name, idempotency_key="worker")
    assert (again.delivery, again.text, await world.events()) == (CANCELLED, "", events)


async def test_an_agreement_on_an_offer_still_in_the_callers_queue_is_undone(world):
    await world.open()
    counter = await world.say("90 days?")
    await world.say("yes")
    assert (await world.client.claim_reply(counter.name)).delivery == CANCELLED
    current = await world.current()
    assert (current.status, current.HasField("agreement")) == (Status.STATUS_HANDED_OFF, False)


@one_database
async def test_with_always_claim_only_a_claimed_offer_can_be_accepted(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, "[conduct]\nalways_claim = true"))
    await world.open()
    for text in ("yes", "I need 30 days", "yes"):
        restated = await world.say(text)
        assert (restated.status, restated.reply.delivery) == (Status.STATUS_OPEN, HELD)
    await world.client.claim_reply(restated.name)
    assert (await world.say("yes")).status == Status.STATUS_AGREED


@pytest.mark.parametrize("second", ["follow_up", "confirm_identity"])
async def test_only_the_one_answer_goes_at_night(world, second):
    await world.open(identity_confirmed=second == "follow_up", **AT_NIGHT)
    answer = await world.say("I need 90 days")
    assert answer.reply.delivery == RELEASED
    assert (await world.client.claim_reply(answer.name)).delivery == RELEASED
    turn = await getattr(world.client, second)(world.name)
    assert (turn.reply.delivery, earliest(turn.reply)) == (HELD, MORNING)
    assert (await world.client.claim_reply(turn.name)).delivery == HELD


@one_database
async def test_a_person_too_has_one_answer_at_night(world):
    await world.open(**AT_NIGHT)
    await world.staff.take_over(world.name)
    await world.say("are you there?")
    turns = [await world.staff.send_staff_message(world.name, text) for text in ("Yes.", "Hello?")]
    assert [(await world.client.claim_reply(t.name)).delivery for t in turns] == [RELEASED, HELD]


@one_database
async def test_by_default_two_unprompted_messages_go_in_a_week(world):
    turns = [await world.open()] + [await world.client.follow_up(world.name) for _ in range(2)]
    assert [turn.reply.delivery for turn in turns] == [RELEASED, RELEASED, HELD]


@one_database
async def test_a_person_in_a_live_exchange_is_not_capped(world):
    await world.open()
    await world.say("HUMAN")
    await world.staff.take_over(world.name)

    async def sent(text):
        turn = await world.staff.send_staff_message(world.name, text)
        return (await world.client.claim_reply(turn.name)).delivery

    assert [await sent(text) for text in ("Hello.", "Sam here.", "How are you?")] == [RELEASED] * 3
    world.now += timedelta(hours=1)
    assert [await sent(text) for text in ("Are you there?", "Hello?")] == [RELEASED, HELD]
