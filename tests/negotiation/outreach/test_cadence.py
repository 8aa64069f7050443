import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from eq_negotiator.client import Channel, Delivery, Scope, Signal, Status
from eq_negotiator.negotiation.outreach import review
from tests.negotiation.household import meet_dana, says
from tests.negotiation.lender import BORN, EMAIL, MOBILE, dana, stranger
from tests.negotiation.world import one_database, refused


def timeline(sent):
    return [(each.day, each.channel) for each in sent]


async def test_silence_brings_five_messages_on_two_channels_then_a_rest_and_a_new_round(lender):
    await lender.reach()
    await lender.wait(30)
    assert timeline(lender.sent) == [
        *[("Mar 2", "sms"), ("Mar 5", "sms"), ("Mar 9", "email"), ("Mar 16", "email")],
        ("Mar 23", "sms"),
    ]
    assert await lender.stage() == "resting"
    assert await lender.wait(85, step=24 * 17) == []
    assert timeline(await lender.wait(4)) == [("Jun 28", "sms")]


@one_database
async def test_the_cadence_can_end_with_a_person_and_begins_again_after_a_hand_back(lender, world):
    await lender.adopt('[outreach]\nwaits = [2]\nthen = "person"')
    await lender.reach()
    assert await lender.wait(9) == []
    assert (await world.current()).handoff.reason == "The cadence has ended with no answer."
    await world.staff.hand_back(world.name)
    assert len(await lender.deliver()) == 1


@one_database
async def test_nothing_goes_before_the_hours_or_on_a_public_holiday(lender, world):
    await lender.place()
    assert await lender.deliver() == []
    world.now = datetime(2026, 5, 25, 16, tzinfo=UTC)
    assert await lender.deliver() == []
    assert timeline(await lender.wait(1)) == [("May 26", "sms")]


@one_database
@pytest.mark.parametrize(
    ("changes", "first_hour"),
    [
        ({}, 14),
        ({"postcode": "94110"}, 16),
        ({"postcode": "10001", "mobile": "+18085550142"}, 18),
        ({"postcode": "", "mobile": ""}, 18),
        ({"postcode": "94110", "time_zone": "America/New_York"}, 13),
    ],
)
async def test_the_hours_hold_in_every_zone_possible(lender, changes, first_hour):
    await lender.place(dana(**changes))
    (first,) = await lender.wait(hours=8, step=1)
    assert first.time.hour == first_hour


@one_database
@pytest.mark.parametrize("consent", [None, False])
async def test_without_consent_only_e_mail_is_used(lender, consent):
    await lender.reach(dana(text_consent=consent))
    await lender.wait(28)
    assert [each.channel for each in lender.sent] == ["email"] * 5


@one_database
async def test_withdrawn_consent_cancels_a_text_that_is_waiting(lender, world):
    await lender.place(dana(email=""))
    world.now += timedelta(hours=4)
    await lender.client.run_outreach()
    (due,) = [each async for each in lender.client.list_due_replies()]
    await lender.place(dana(email="", text_consent=False))
    assert (await lender.client.claim_reply(due.turn)).delivery == Delivery.DELIVERY_CANCELLED
    assert await lender.wait(5) == []
    assert await lender.stage() == "waiting"


async def test_a_message_that_a_new_balance_cancels_is_made_again_at_once(lender, world):
    await lender.meet()
    world.now += timedelta(days=3, minutes=1)
    await lender.client.run_outreach()
    assert len([each async for each in lender.client.list_due_replies()]) == 1
    await lender.place(dana(balance=1250))
    (follow_up,) = await lender.deliver()
    assert "$1,250" in follow_up.text


@one_database
async def test_the_daily_limit_spreads_a_file_in_its_order(lender):
    await lender.adopt("[outreach]\ndaily_limit = 4\nwaits = [30]")
    await lender.place(*map(stranger, range(10)))
    await lender.wait(hours=4)
    await lender.wait(3, step=6)
    assert [(each.day, each.account_id[-1]) for each in lender.sent] == list(
        zip(["Mar 2"] * 4 + ["Mar 3"] * 4 + ["Mar 4"] * 2, "0123456789", strict=True)
    )


@one_database
async def test_a_gateway_that_was_down_for_a_week_finds_one_days_messages(lender, world):
    await lender.adopt("[outreach]\ndaily_limit = 2")
    await lender.place(*map(stranger, range(6)))
    world.now += timedelta(hours=4)
    for _ in range(7):
        await lender.client.run_outreach()
        world.now += timedelta(1)
    assert len(await lender.deliver()) == 2
    assert await lender.deliver() == []


async def test_work_that_is_due_survives_a_restart_and_is_done_once(lender, world):
    await lender.place(*map(stranger, range(12)))
    await world.restart()
    world.now += timedelta(hours=4)
    await asyncio.gather(*(lender.client.run_outreach() for _ in range(3)))
    assert sorted(each.address for each in await lender.deliver()) == sorted(
        stranger(number).mobile for number in range(12)
    )


@one_database
async def test_a_server_writes_first_with_nobody_asking(lender, world):
    await world.restart(lease_seconds=0.3)
    world.now += timedelta(hours=4)
    await lender.place()
    async with asyncio.timeout(30):
        async for event in lender.client.watch_events():
            if event.turn and (turn := await lender.client.get_turn(event.turn)).reply.text:
                break
    assert turn.reply.delivery == Delivery.DELIVERY_HELD


@one_database
async def test_an_account_that_cannot_be_reviewed_holds_up_no_other(lender, world, monkeypatch):
    sound = review._verdict

    def breaking(case, **options):
        assert case.placement.details.account_id != "account-0"
        return sound(case, **options)

    monkeypatch.setattr(review, "_verdict", breaking)
    await lender.place(stranger(0), stranger(1))
    assert [each.account_id for each in await lender.wait(hours=4)] == ["account-1"]
    monkeypatch.undo()
    assert [each.account_id for each in await lender.wait(hours=2)] == ["account-0"]


@one_database
async def test_an_answer_starts_the_count_again_on_the_channel_that_they_used(lender, world):
    await lender.reach()
    await lender.wait(7)
    assert "$1,240.00 is overdue" in (await world.say(BORN)).reply.text
    later = await lender.wait(8)
    assert timeline(later) == [("Mar 12", "email"), ("Mar 16", "sms")]
    assert ["$1,240" in each.text for each in later] == [True, False]


@one_database
async def test_a_debtor_who_asks_for_time_hears_from_us_on_their_day(lender, world):
    await lender.meet()
    await says(world, "let me think until March 12", "think", until="March 12")
    (back,) = await lender.wait(11)
    assert (back.day, "some time" in back.text) == ("Mar 12", True)


@one_database
async def test_a_wrong_number_moves_the_cadence_to_e_mail(lender, world):
    await lender.reach()
    assert (await world.say("wrong number")).status == Status.STATUS_STOPPED
    assert {each.address for each in await lender.wait(30)} == {EMAIL}


@one_database
@pytest.mark.parametrize("way", ["reply", "number", "account"])
async def test_a_stop_at_one_address_ends_every_channel(lender, world, way):
    await lender.reach()
    if way == "reply":
        await world.say("STOP")
    else:
        where = {"address": MOBILE} if way == "number" else {"account_id": "0004417"}
        await lender.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, **where)
    assert await lender.wait(30) == []
    assert await lender.stage() == "stopped"


@one_database
async def test_start_takes_the_cadence_up_again(lender, world):
    await lender.reach()
    await world.say("STOP")
    await lender.wait(5)
    await world.say("START")
    assert len(await lender.wait(3)) == 1


@one_database
async def test_a_hold_pauses_an_account_that_has_no_negotiation_until_it_ends(lender, world):
    await lender.place()
    until = world.now + timedelta(10)
    await world.staff.place_hold(Scope.SCOPE_DEBTOR, "customer-1", "Flood", expire_time=until)
    assert await lender.stage() == "held"
    await lender.wait(hours=4)
    assert timeline(await lender.wait(11)) == [("Mar 12", "sms")]


async def test_inconvenient_times_bar_everything_until_recorded_and_then_bind(lender, world):
    await lender.meet()
    await says(world, "only text me after 6pm", "contact_times")
    assert await lender.wait(6) == []
    with refused("FAILED_PRECONDITION", "set the contact times first"):
        await world.staff.hand_back(world.name)
    with refused("INVALID_ARGUMENT", "leaves no time"):
        await world.staff.set_contact_times("customer-1", opens="22:00")
    (theirs,) = await world.staff.set_contact_times("customer-1", opens="18:00", days=["tue"])
    assert not theirs.HasField("handoff")
    (first,) = await lender.wait(3, step=1)
    assert first.time == datetime(2026, 3, 10, 23, tzinfo=UTC)


@one_database
async def test_no_holding_reply_is_sent_unasked_while_the_strategy_is_down(lender, world):
    await lender.meet()
    port = int(world.settings.strategy_address.rpartition(":")[2])
    await world.stop("strategy")
    assert await lender.wait(3) == []
    await world.start("strategy", port)
    await world.restart()
    assert "$1,240.00" in (await lender.wait(1))[0].text


@one_database
async def test_a_message_that_a_payment_overtakes_is_still_answered(lender, world):
    await lender.meet()
    saying, release = await world.begin_saying("$100 a month", world.emotion)
    await lender.pay(240)
    release()
    assert not (await saying).reply.text
    (answer,) = await lender.deliver()
    assert "$1,000 as 10 monthly payments of $100" in answer.text


@one_database
@pytest.mark.parametrize(("outreach", "count"), [(False, 0), (True, 4)])
async def test_a_callers_negotiation_speaks_unasked_only_if_it_opts_in(
    lender, world, outreach, count
):
    opening = await meet_dana(world, channel=Channel.CHANNEL_SMS, outreach=outreach)
    assert opening.reply.delivery == Delivery.DELIVERY_RELEASED
    await lender.pay(40, account_id="account-1")
    later = await lender.wait(30)
    assert len([each for each in later if not each.notice]) == count
    assert len(later) == count + outreach


@one_database
async def test_a_chat_cannot_opt_in(world):
    with refused("INVALID_ARGUMENT", "needs an address for SMS or e-mail"):
        await meet_dana(world, channel=Channel.CHANNEL_CHAT, outreach=True)


@one_database
async def test_a_recalled_account_cannot_be_taken_up_again(lender, world):
    await lender.meet()
    await world.say("STOP")
    await lender.place(dana(recalled=True))
    assert (await world.say("START")).status == Status.STATUS_NO_DEAL
    await world.staff.take_over(world.name)
    with refused("FAILED_PRECONDITION", "recalled"):
        await world.staff.hand_back(world.name)
