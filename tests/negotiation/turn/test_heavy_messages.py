"""No message, and no burst of them, can blind the service."""

import asyncio
import threading
from datetime import timedelta

from eq_negotiator.client import EventKind, Status, TurnState
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.reading import reader
from eq_negotiator.negotiation.turn import runner
from tests.negotiation.world import certain, one_database

JUNK = "😀😡" * 750
# Only the scripted model finds anything in this.
AT_RISK = "You can guess the rest"


async def test_a_message_that_stalls_the_model_does_not_hide_the_next(world):
    await world.restart(stage_timeout=0.5)
    await world.open()
    world.emotion.stalls_on.add(JUNK)
    world.emotion.readings[AT_RISK] = certain(Signal.SELF_HARM)
    await world.say(JUNK)
    assert "988" in (await world.say(AT_RISK)).reply.text


async def test_it_goes_to_a_person_and_is_not_retried_for_ever(world):
    await world.restart(stage_timeout=0.5, lease_seconds=0.3)
    await world.open()
    world.emotion.stalls_on.add(JUNK)
    await world.say(JUNK)
    await world.wait_for(Status.STATUS_HANDED_OFF)
    assert "could not be read" in (await world.current()).handoff.reason
    tries = world.emotion.asked.count(JUNK)
    await world.say("hello?")
    await asyncio.sleep(0.4)
    assert world.emotion.asked.count(JUNK) == tries == 3


@one_database
async def test_a_message_that_was_read_in_part_goes_to_a_person(world):
    await world.open()
    world.emotion.skims.add(JUNK)
    turn = await world.say(JUNK)
    assert (turn.status, turn.insight.reading.unreadable) == (Status.STATUS_HANDED_OFF, True)


@one_database
async def test_a_stop_at_the_very_end_of_a_long_message_counts(world):
    await world.open()
    text = "The weather has been very mild for the season. " * 400 + "Stop contacting me."
    world.emotion.skims.add(text)
    assert (await world.say(text)).status == Status.STATUS_STOPPED


@one_database
async def test_a_burst_is_bounded_and_goes_to_a_person(world):
    await world.restart(max_concurrent_turns=8)
    await world.open(debtor_id="other", account_id="other", address="")
    other = world.name
    await world.open()
    texts = [f"hello again{'!' * number}" for number in range(30)]
    world.emotion.stalls_on.update(texts)
    flood = []
    for text in texts:
        flood.append(asyncio.create_task(world.say(text)))
        while text not in world.emotion.asked:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    dropped = await asyncio.gather(*flood[1:-1])
    assert {turn.state for turn in dropped} == {TurnState.TURN_STATE_SUPERSEDED}
    world.emotion.readings["You know what I mean"] = certain(Signal.CEASE_CONTACT)
    stopped = await world.client.send_message(other, "You know what I mean")
    assert stopped.status == Status.STATUS_STOPPED

    world.emotion.stalls_on.clear()
    before = len(world.emotion.asked)
    assert (await world.say("so?")).status == Status.STATUS_HANDED_OFF
    assert len(world.emotion.asked) - before == 12
    for task in flood:
        task.cancel()


@one_database
async def test_long_messages_do_not_hold_up_a_stop(world, monkeypatch):
    read, release = runner.screen, threading.Event()

    def slowly(text, *context):
        assert len(text) < 1000 or release.wait(60)
        return read(text, *context)

    monkeypatch.setattr(runner, "screen", slowly)
    await world.open(debtor_id="other", account_id="other", address="")
    other = world.name
    await world.open()
    flood = [asyncio.create_task(world.say(JUNK)) for _ in range(40)]
    await asyncio.sleep(0.3)
    try:
        async with asyncio.timeout(30):
            assert (await world.client.send_message(other, "STOP")).status == Status.STATUS_STOPPED
        for task in flood:
            task.cancel()
        await asyncio.sleep(0.3)
    finally:
        release.set()
    await world.say(JUNK)
    assert len(await world.turns()) == 2, "work whose caller has gone is dropped"


@one_database
async def test_a_message_that_stays_unread_is_shown_to_a_person(world):
    await world.restart(lease_seconds=0.3)
    await world.open()
    await world.stop("emotion")
    await world.say(AT_RISK)
    world.now += timedelta(minutes=16)
    async with asyncio.timeout(30):
        while not await world.staff.list_handoffs():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert "unread" in (await world.current()).handoff.reason


@one_database
async def test_someone_at_risk_gets_the_helpline_even_if_their_message_is_read_late(world):
    await world.open()
    world.emotion.readings[AT_RISK] = certain(Signal.SELF_HARM)
    await world.stop("emotion")
    await world.say(AT_RISK)
    await world.start("emotion")
    await world.restart()
    await world.wait_for(Status.STATUS_HANDED_OFF)
    (held,) = [e for e in await world.events() if e.kind == EventKind.EVENT_KIND_REPLY_HELD]
    assert "988" in (await world.client.claim_reply(held.turn)).text


@one_database
async def test_a_message_that_breaks_the_reader_bars_no_other(world, monkeypatch):
    by_rules = reader._by_rules

    def fragile(messages, context):
        assert messages[-1].own_words != "x"
        return by_rules(messages, context)

    monkeypatch.setattr(reader, "_by_rules", fragile)
    world.emotion.readings[AT_RISK] = certain(Signal.DISPUTE)
    await world.open(debtor_id="other", account_id="other", address="")
    await world.say("x")
    await world.open()
    await world.stop("emotion")
    await world.say(AT_RISK)
    await world.start("emotion")
    await world.restart()
    await world.wait_for(Status.STATUS_STOPPED)
