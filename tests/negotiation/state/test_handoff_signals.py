"""The signals that are no stop, but change who may speak and what they may say."""

from datetime import timedelta

import pytest

from eq_negotiator.client import Money, Status
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import HANDOFF_SIGNALS, Move, Signal
from eq_negotiator.domain.perception import Perception, Signals
from tests.negotiation.state.test_across_negotiations import goes_to_a_person
from tests.negotiation.world import certain, one_database, policy_file, refused, uncertain

pytestmark = one_database

WIDE_HANDOFFS = [Signal.THIRD_PARTY, Signal.MENTAL_CAPACITY, Signal.DEBT_ADVISER]


async def show(world, perception, text="hm"):
    world.emotion.readings[text] = perception
    return await world.say(text)


def move(turn):
    return wire.read_label(Move, turn.insight.decision.move)


def names_the_debt(turn):
    return any(word in turn.reply.text for word in ("debt", "Harbor", "$"))


async def status_of(world, name):
    return (await world.client.get_negotiation(name)).status


@pytest.mark.parametrize("signal", sorted(HANDOFF_SIGNALS))
async def test_a_yes_beside_one_agrees_nothing_and_stops_nothing(world, signal):
    await world.open()
    turn = await show(world, certain(signal), "yes")
    assert (turn.status, turn.HasField("offer")) == (Status.STATUS_HANDED_OFF, False)
    assert "a person on our team" in turn.reply.text
    assert not any(hold.stop for hold in await world.staff.list_holds())


@pytest.mark.parametrize("signal", WIDE_HANDOFFS)
async def test_one_in_an_overtaken_message_is_still_answered(world, signal):
    await world.open()
    world.emotion.readings["hm"] = certain(signal)
    saying, finish = await world.begin_saying("hm", world.emotion)
    await world.client.update_balance("account-1", Money(currency_code="USD", amount="400"))
    finish()
    turn = await saying
    assert (turn.status, bool(turn.reply.text)) == (Status.STATUS_HANDED_OFF, True)
    assert "_" not in (await world.current()).handoff.reason


@pytest.mark.parametrize("signal", WIDE_HANDOFFS)
async def test_one_that_is_read_late_silences_the_other_accounts_too(world, signal):
    await world.restart(lease_seconds=0.3)
    await world.open(account_id="card")
    card = world.name
    await world.open()
    port = int(world.settings.emotion_address.rpartition(":")[2])
    await world.stop("emotion")
    await show(world, certain(signal))
    await world.start("emotion", port)
    await world.wait_for(Status.STATUS_HANDED_OFF)
    assert wire.number(signal) in (await world.current()).signals
    assert not (await world.client.follow_up(card)).HasField("reply")


@pytest.mark.parametrize("signal", [Signal.THIRD_PARTY, Signal.DEBT_ADVISER])
@pytest.mark.parametrize("answer", ["yes", "no"])
async def test_an_uncertain_one_gets_one_question(world, signal, answer):
    await world.open(account_id="card")
    card = world.name
    await world.open()
    assert move(await show(world, uncertain(signal))) is Move.CHECK
    assert not (await world.client.follow_up(card)).HasField("reply")
    turn = await world.say(answer)
    assert turn.HasField("offer") == (answer == "no")
    assert (wire.number(signal) in (await world.current()).signals) == (answer == "yes")


@pytest.mark.parametrize("reading", [certain, uncertain])
async def test_capacity_is_never_asked_about_and_covers_the_debtor(world, reading):
    await world.open(account_id="card", address="dana@example.com")
    card = world.name
    await world.open()
    turn = await show(world, reading(Signal.MENTAL_CAPACITY), "yes")
    assert move(turn) is Move.HAND_OFF
    assert "unable to decide" in (await world.current()).handoff.reason
    assert await status_of(world, card) == Status.STATUS_HANDED_OFF
    await world.staff.close_handoff(world.name, "Seen")
    assert await goes_to_a_person(world, account_id="car") == (reading is certain)


async def test_nobody_names_the_debt_to_a_third_party_until_a_hand_back(world):
    async def may_be_told(name):
        await world.staff.take_over(name)
        sent = await world.staff.send_staff_message(name, "This is about the loan.")
        return sent.HasField("reply")

    await world.open(account_id="card")
    card = world.name
    await world.open()
    first = world.name
    assert not names_the_debt(await show(world, certain(Signal.THIRD_PARTY)))
    assert not names_the_debt(await world.client.send_message(card, "HELP"))
    assert await goes_to_a_person(world, account_id="car")
    for name in (first, card, world.name):
        assert "Check their authority" in (await world.client.get_negotiation(name)).handoff.reason
        assert not await may_be_told(name)
    await world.staff.hand_back(first)
    assert await may_be_told(card)
    assert (await world.client.follow_up(first)).HasField("offer")


async def test_a_persons_waiting_message_does_not_reach_a_third_party(world):
    await world.open()
    await world.staff.take_over(world.name)
    waiting = await world.staff.send_staff_message(world.name, "This is about the loan.")
    await show(world, certain(Signal.THIRD_PARTY))
    assert not (await world.client.claim_reply(waiting.name)).text


@pytest.mark.parametrize("reading", [certain, uncertain])
async def test_a_third_partys_stop_is_confirmed_without_naming_the_debt(world, reading):
    await world.open()
    turn = await show(world, reading(Signal.THIRD_PARTY), "Stop texting this number")
    assert move(turn) is Move.STOP
    assert not names_the_debt(turn)


async def test_a_third_party_explains_a_doubt_about_the_wrong_person(world):
    await world.open()
    both = frozenset({Signal.THIRD_PARTY, Signal.WRONG_PERSON})
    asked = await show(world, Perception(signals=Signals(uncertain=both)))
    assert "someone other than" in asked.reply.text
    unsettled = await world.say("hm")
    assert move(unsettled) is Move.HAND_OFF
    assert not any(map(names_the_debt, (asked, unsettled)))


async def test_an_adviser_earns_thirty_days_that_no_hand_back_or_repeat_changes(world):
    await world.open(account_id="card")
    card = world.name
    await world.open()
    await show(world, certain(Signal.DEBT_ADVISER))
    world.now += timedelta(days=29)
    await world.say("hm")
    await world.staff.hand_back(world.name)
    for name in (card, world.name):
        assert not (await world.client.follow_up(name)).HasField("reply")
    with refused("FAILED_PRECONDITION", "a hold covers"):
        await world.open(account_id="car")
    world.now += timedelta(days=1)
    assert (await world.client.follow_up(card)).HasField("offer")


async def test_a_business_debt_has_no_pause_for_advice(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, profile="commercial"))
    await world.open()
    assert (await show(world, certain(Signal.DEBT_ADVISER))).status == Status.STATUS_HANDED_OFF
    assert not await world.staff.list_holds()


@pytest.mark.parametrize("reading", [certain, uncertain])
async def test_a_fixed_income_does_what_hardship_does(world, reading):
    await world.haggle("uk-conc7")
    days = []
    for name, perception in enumerate(
        [Perception(), reading(Signal.HARDSHIP), reading(Signal.FIXED_INCOME)]
    ):
        ids = {"debtor_id": f"debtor-{name}", "address": ""}
        await world.open(account_id=f"loan-{name}", **ids)
        turn = await show(world, perception, "I need 130 days")
        days.append(turn.offer.terms.days)
    assert days[0] < days[1] == days[2]
    assert "MoneyHelper" in turn.reply.text
    assert (await show(world, perception, "yes")).status == Status.STATUS_AGREED
    await world.open(account_id="card", **ids)
    assert (await show(world, Perception(), "I need 130 days")).offer.terms.days == days[2]
