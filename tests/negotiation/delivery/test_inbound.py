import asyncio
from datetime import timedelta

import pytest

from eq_negotiator.client import Signal, Status
from tests.gateway.rig import eventually, state_of
from tests.negotiation.lender import BORN, EMAIL, MOBILE, dana, stranger
from tests.negotiation.world import one_database, refused

OTHER = "+14155550188"


def negotiation_of(turn):
    return turn.name.partition("/turns")[0]


async def test_a_message_is_stored_before_the_call_returns_and_once(carrier, world):
    await carrier.offer()
    gate = world.emotion.hold()
    stored = await asyncio.gather(
        *(carrier.bring("$150 a month", provider_id="SM1", waits=False) for _ in range(3))
    )
    assert sorted(each.duplicate for each in stored) == [False, True, True]
    assert [each.debtor_text for each in (await world.turns())[2:]] == ["$150 a month"]
    gate.opened.set()
    assert "8 monthly payments of $150" in (await eventually(carrier.take)).text


@one_database
async def test_two_senders_may_use_the_same_id(carrier):
    await carrier.first()
    turns = [await carrier.bring("hi", each, provider_id="1") for each in (MOBILE, OTHER)]
    assert len({each.name for each in turns}) == 2


@one_database
async def test_a_text_in_parts_is_answered_as_one(carrier, world):
    await carrier.report(await carrier.offer(), "sent")
    wait = {"wait_duration": timedelta(seconds=1)}
    await carrier.bring("yes", waits=False, **wait)
    await carrier.bring(world.hears("but only if I get paid", "accept_if"), **wait)
    assert (await world.current()).status == Status.STATUS_OPEN
    assert [bool(await carrier.send()) for _ in range(2)] == [True, False]


@one_database
async def test_the_thread_outranks_the_address(carrier, lender, world):
    first = await carrier.first(
        dana(mobile=None), dana(mobile=None, account_id="b"), channel="email"
    )
    await carrier.report(first, "sent")
    for text in (BORN, "$200 a month", "yes"):
        await carrier.bring(text, EMAIL)
        await carrier.send("email")
    world.now += timedelta(3)
    second = await carrier.send("email")
    by_address = await carrier.bring("thanks", "Dana@Example.com")
    by_thread = await carrier.bring("thanks", EMAIL, references=["0" * 32, first.reference])
    assert second.account_id == "b"
    assert negotiation_of(by_address) == second.negotiation
    assert negotiation_of(by_thread) == first.negotiation
    assert state_of(await anext(carrier.client.list_messages())) == "delivered"


@one_database
@pytest.mark.parametrize("how", ["thread", "time"])
async def test_a_yes_to_an_earlier_message_does_not_accept_a_later_offer(carrier, world, how):
    earlier = await carrier.offer()
    await carrier.report(earlier, "sent")
    await carrier.bring("$150 a month")
    world.now += timedelta(minutes=2)
    await carrier.send()
    late = (
        {"references": [earlier.reference]}
        if how == "thread"
        else {"age_duration": {"seconds": 60}}
    )
    assert (await carrier.bring("yes", **late)).status == Status.STATUS_OPEN


async def test_an_unknown_sender_goes_to_a_person_and_is_told_nothing(carrier, world):
    await carrier.report(await carrier.first(), "sent")
    for text in (f"This is Dana Reyes, {BORN}. What do I owe?", "hello?"):
        await carrier.bring(text, OTHER)
    (stray,) = await world.staff.list_handoffs()
    assert (stray.address, stray.account_id, await carrier.take()) == (OTHER, "", None)
    with refused("FAILED_PRECONDITION", "no account"):
        await world.staff.hand_back(stray.name)
    await world.staff.take_over(stray.name)
    await world.staff.send_staff_message(stray.name, "Thank you for writing. How can we help?")
    assert (await carrier.take()).address == OTHER
    assert (await world.staff.close_handoff(stray.name, "Done")).status == Status.STATUS_NO_DEAL
    assert len((await world.staff.erase_debtor(OTHER)).restricted_negotiations) == 1


@one_database
async def test_a_stop_from_an_unknown_number_bars_an_account_that_is_placed_later(
    carrier, lender, world
):
    await carrier.bring("STOP", MOBILE)
    assert "will stop" in (await carrier.send()).text
    assert await world.staff.list_handoffs() == []
    assert (await carrier.first(), await lender.stage()) == (None, "stopped")


@one_database
@pytest.mark.parametrize("text", ["STOP", "4/12/1985"])
async def test_at_a_number_that_two_debtors_share_only_a_stop_is_acted_on(
    carrier, lender, world, text
):
    spouse = stranger(1, debtor_name="Sam Reyes", mobile=MOBILE, email=None)
    await carrier.report(await carrier.first(dana(email=None), spouse), "sent")
    await lender.pay(1240)
    world.now += timedelta(4)
    assert (await carrier.send()).account_id == "account-1"
    await carrier.bring(text)
    is_stop = text == "STOP"
    assert (await lender.stage("account-1") == "stopped") == is_stop
    assert not (await world.current()).identity_confirmed
    reasons = [each.handoff.reason for each in await world.staff.list_handoffs()]
    assert ["several debtors share" in each for each in reasons] == [True] * (not is_stop)


@one_database
@pytest.mark.parametrize(("address", "unverified"), [("sam@example.org", False), (EMAIL, True)])
async def test_another_address_or_a_forged_one_is_not_the_confirmed_debtor(
    carrier, world, address, unverified
):
    await carrier.report(await carrier.first(dana(mobile=None), channel="email"), "sent")
    await carrier.bring(BORN, EMAIL)
    offer = await carrier.send("email")
    await carrier.bring("yes", address, references=[offer.reference], unverified=unverified)
    assert not (await world.current()).HasField("agreement")
    assert (len(await world.staff.list_handoffs()), await carrier.take("email")) == (2, None)


@one_database
async def test_mail_from_a_stranger_gets_no_confirmation_but_someone_at_risk_gets_the_helpline(
    carrier,
):
    await carrier.bring("unsubscribe", "list@example.org")
    assert await carrier.take("email") is None
    await carrier.bring("I am going to kill myself", "sam@example.org")
    assert "988" in (await carrier.take("email")).text


@one_database
async def test_a_keyword_that_the_provider_answered_gets_no_second_confirmation(carrier, world):
    await carrier.report(await carrier.first(), "sent")
    for text, status in (("STOP", "STOPPED"), ("YES", "STOPPED"), ("START", None)):
        turn = await carrier.bring(text, provider_answered=True)
        assert await carrier.take() is None
        assert (turn.status == Status.STATUS_STOPPED) == bool(status)


@one_database
async def test_a_yes_that_the_provider_takes_for_a_keyword_is_still_a_yes(carrier):
    await carrier.report(await carrier.offer(), "sent")
    assert (await carrier.bring("YES", provider_answered=True)).status == Status.STATUS_AGREED
    assert "All set" in (await carrier.take()).text


@one_database
async def test_an_opt_out_in_a_word_that_only_the_provider_knows_is_a_stop(carrier, lender):
    await carrier.report(await carrier.first(), "sent")
    await carrier.bring("PARAR", opted_out=True, provider_answered=True)
    assert list((await lender.account()).stops) == [Signal.SIGNAL_CEASE_CONTACT]
    assert await carrier.take() is None


@one_database
@pytest.mark.parametrize("text", ["$150 a month", ""])
async def test_an_attachment_is_noted_for_a_person(carrier, world, text):
    await carrier.report(await carrier.offer(), "sent")
    await carrier.bring(text, attachments=["payslip.pdf, 80 kB"])
    assert "payslip.pdf, 80 kB" in (await world.current()).handoff.reason
    assert bool(await carrier.take()) == bool(text)


async def test_an_alert_goes_to_one_gateway_and_repeats_until_a_person_comes(carrier, world):
    await carrier.first()
    await carrier.bring("I am going to kill myself")
    taken = await asyncio.gather(*(carrier.client.take_alerts() for _ in range(3)))
    assert [each.negotiation for alerts in taken for each in alerts] == [world.name]
    world.now += timedelta(minutes=5)
    assert len(await carrier.client.take_alerts()) == 1
    await world.staff.take_over(world.name)
    world.now += timedelta(minutes=5)
    assert await carrier.client.take_alerts() == []


async def test_an_erased_message_that_the_provider_brings_again_stays_erased(carrier, world):
    await carrier.report(await carrier.first(), "sent")
    await carrier.bring("I have been in hospital", provider_id="SM1")
    await world.staff.erase_debtor("customer-1")
    again = await carrier.bring("I have been in hospital", provider_id="SM1", waits=False)
    assert (again.duplicate, again.turn, await world.staff.list_handoffs()) == (True, "", [])


@one_database
@pytest.mark.parametrize("stops_first", [0, 1])
async def test_a_start_that_comes_late_cannot_lift_a_later_stop(carrier, world, stops_first):
    await carrier.report(await carrier.first(), "sent")
    for _ in range(stops_first):
        await carrier.bring("STOP")
    world.now += timedelta(minutes=10)
    await carrier.bring("STOP")
    world.now += timedelta(minutes=1)
    late = await carrier.bring("START", age_duration=timedelta(minutes=5))
    fresh = await carrier.bring("START", age_duration=timedelta(seconds=5))
    assert (late.status, fresh.status) == (Status.STATUS_STOPPED, Status.STATUS_HANDED_OFF)


@one_database
async def test_messages_are_listed_by_age(carrier, world):
    await carrier.report(await carrier.first(), "sent")
    world.now += timedelta(hours=2)
    for hours, count in ((1, 0), (3, 1), (0, 1)):
        listed = carrier.client.list_messages(max_age=timedelta(hours=hours))
        assert len([each async for each in listed]) == count


@one_database
@pytest.mark.parametrize("is_by_mail", [True, False])
async def test_a_stop_at_the_other_address_cancels_a_waiting_text(carrier, lender, is_by_mail):
    await lender.place()
    lender.world.now += timedelta(hours=4)
    await lender.client.run_outreach()
    if is_by_mail:
        await carrier.bring("STOP", EMAIL)
    else:
        await lender.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, address=EMAIL)
    assert (await carrier.take(), await lender.stage()) == (None, "stopped")


@one_database
async def test_a_doubtful_notice_of_bankruptcy_halts_the_reminders(carrier, lender, world):
    await carrier.report(await carrier.first(dana(mobile=None), channel="email"), "sent")
    for text in (BORN, "$200 a month", "yes"):
        await carrier.bring(text, EMAIL)
        await carrier.send("email")
    await carrier.bring("I have filed for bankruptcy", EMAIL, unverified=True)
    assert (await lender.wait(20), await lender.stage()) == ([], "with_a_person")


async def test_a_doubtful_message_is_masked_and_is_erased_with_the_debtor(carrier, world):
    await carrier.report(await carrier.first(dana(mobile=None), channel="email"), "sent")
    turn = await carrier.bring(f"{BORN}, I was in hospital", EMAIL, unverified=True)
    assert turn.debtor_text == "[date of birth], I was in hospital"
    assert len((await world.staff.erase_debtor("customer-1")).restricted_negotiations) == 2
    assert await world.staff.list_handoffs() == []
    with refused("NOT_FOUND", "turn"):
        await carrier.client.get_turn(turn.name)


@one_database
async def test_a_number_that_was_long_silent_must_prove_itself_again(carrier, lender, world):
    await carrier.report(await carrier.offer(dana(email=None)), "sent")
    await lender.wait(40, step=96)
    world.now += timedelta(30)
    await carrier.bring("hello")
    assert "date of birth" in (await carrier.send()).text
    await carrier.bring(BORN)
    assert "$1,240" in (await carrier.send()).text


@one_database
async def test_each_attachment_is_shown_though_a_person_is_already_called(carrier, world):
    await carrier.report(await carrier.offer(), "sent")
    for name in ("payslip.pdf", "court.pdf"):
        await carrier.bring("", attachments=[name])
    (queued,) = await world.staff.list_handoffs()
    assert ("payslip" in queued.handoff.reason, "court" in queued.handoff.reason) == (True, True)
