"""The carriers' keywords: STOP, HELP and START."""

from datetime import timedelta

import pytest

from eq_negotiator.client import Delivery, EventKind, Signal, Status
from eq_negotiator.domain import labels
from tests.negotiation.state.test_stops import is_barred
from tests.negotiation.world import PEERS, certain, one_database, policy_file, uncertain

SENDER = '[sender]\nname = "HB Services"\ncontact = "800-555-0142"'


def reveals(text):
    return any(word in text for word in ("Harbor", "debt", "15,700", "loan"))


@one_database
@pytest.mark.parametrize(
    "text",
    [
        "STOP -Dana R, Reyes Lawn Care",
        "STOP - Mike's Towing, open 24/7, we pay cash for junk cars",
        "END -Dana, Lawn Care. Mowing from $40 a week",
    ],
)
async def test_a_stop_with_a_signature_is_confirmed_by_name(world, text):
    await world.open()
    turn = await world.say(text)
    assert turn.status == Status.STATUS_STOPPED
    assert turn.reply.text.startswith("Harbor Bank: Understood.")


@one_database
@pytest.mark.parametrize("text", ["HELP", "info", "Help."])
async def test_help_says_who_we_are_and_demands_nothing(world, text):
    await world.open(suggest_only=True)
    world.emotion.readings[text] = uncertain(labels.Signal.HUMAN_REQUESTED)
    turn = await world.say(text)
    assert (turn.status, turn.reply.delivery) == (Status.STATUS_OPEN, Delivery.DELIVERY_RELEASED)
    assert all(part in turn.reply.text for part in ("Harbor Bank", "HUMAN", "STOP"))
    assert "15,700" not in turn.reply.text
    assert not turn.HasField("offer")


@one_database
async def test_help_is_answered_after_a_stop_but_not_for_ever(world):
    await world.open()
    await world.stop(*PEERS)
    await world.say("STOP")
    turns = [await world.say("HELP") for _ in range(7)]
    assert [turn.HasField("reply") for turn in turns] == [True] * 6 + [False]
    assert turns[-1].status == Status.STATUS_STOPPED


@one_database
async def test_help_from_someone_at_risk_gets_the_helpline(world):
    await world.open()
    await world.say("I am going to kill myself")
    assert "988" in (await world.say("help")).reply.text


@one_database
@pytest.mark.parametrize("sender", ["", SENDER])
@pytest.mark.parametrize(("confirmed", "stop"), [(False, "STOP"), (True, "wrong number")])
async def test_a_stranger_is_told_only_the_public_name(world, tmp_path, sender, confirmed, stop):
    await world.restart(policy=policy_file(tmp_path, sender))
    await world.open(identity_confirmed=confirmed)
    confirmation, help_ = [(await world.say(text)).reply.text for text in (stop, "HELP")]
    assert not reveals(confirmation + help_)
    assert confirmation.startswith("HB Services: ") == ("800-555-0142" in help_) == bool(sender)
    assert "HUMAN" in help_


@pytest.mark.parametrize(("stop", "start"), [("STOP", "START"), ("stop texting me", "Undo stop")])
async def test_start_lifts_a_plain_opt_out(world, stop, start):
    await world.open()
    await world.say(stop)
    world.emotion.readings[start] = certain(labels.Signal.CEASE_CONTACT)
    turn = await world.say(start)
    assert (turn.status, turn.HasField("offer")) == (Status.STATUS_OPEN, False)
    assert turn.reply.text.startswith("Harbor Bank: ")
    assert await world.staff.list_holds() == []
    assert EventKind.EVENT_KIND_RESUMED in [event.kind for event in await world.events()]
    assert (await world.say("I need 60 days")).HasField("offer")
    assert "will stop" in (await world.say("STOP")).reply.text


@one_database
async def test_start_works_with_every_other_service_down_and_keeps_an_agreement(world):
    await world.open()
    await world.say("yes")
    await world.stop(*PEERS)
    await world.say("STOP")
    assert (await world.say("UNSTOP")).status == Status.STATUS_AGREED


async def from_another_address(world):
    by_text = world.name
    await world.open(account_id="other", address="dana@example.com")
    await world.say("STOP")
    world.name = by_text


@one_database
@pytest.mark.parametrize(
    "stops",
    [
        ["I refuse to pay this, ever"],
        ["I dispute this debt"],
        ["wrong number"],
        ["STOP", "I filed for bankruptcy"],
        ["STOP", "I will never pay you"],
        ["STOP", lambda w: w.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, debtor_id="debtor-1")],
        [from_another_address],
    ],
)
async def test_start_lifts_nothing_else_and_goes_to_a_person(world, stops):
    await world.open()
    for stop in stops:
        await (stop(world) if callable(stop) else world.say(stop))
    holds = await world.staff.list_holds()
    turn = await world.say("START")
    assert (turn.status, turn.HasField("reply")) == (Status.STATUS_STOPPED, False)
    assert await world.staff.list_holds() == holds
    assert (await world.current()).HasField("handoff")
    assert await is_barred(world)


@one_database
async def test_a_question_about_a_stop_that_comes_late_waits_for_the_morning(world):
    await world.open()
    world.emotion.readings["hm"] = uncertain(labels.Signal.ATTORNEY)
    saying, finish = await world.begin_saying("hm", world.emotion)
    world.now += timedelta(hours=11)
    finish()
    assert (await saying).reply.delivery == Delivery.DELIVERY_HELD


async def test_a_start_never_undoes_a_stop_that_came_after_it(world):
    await world.open(account_id="card")
    card = world.name
    await world.open()
    await world.say("STOP")
    starting, finish = await world.begin_saying("START", world.emotion)
    await world.client.send_message(card, "STOP")
    finish()
    assert (await starting).status == Status.STATUS_STOPPED
    assert await is_barred(world)


@one_database
async def test_start_does_not_reopen_what_a_person_closed(world):
    await world.open()
    await world.staff.take_over(world.name)
    await world.staff.close_handoff(world.name, "Sent to legal")
    await world.say("STOP")
    assert (await world.say("START")).status == Status.STATUS_NO_DEAL
