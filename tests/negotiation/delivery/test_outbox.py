import asyncio
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from eq_negotiator.client import Channel, Delivery, GatewayClient, MessageState, Signal, Status
from tests.gateway.rig import eventually, state_of
from tests.negotiation.household import meet_dana
from tests.negotiation.lender import AGENCY, BORN, EMAIL, ITEMISED, MOBILE, dana, stranger
from tests.negotiation.world import one_database, refused

SMS = Channel.CHANNEL_SMS


async def states(carrier, **wanted):
    return [state_of(each) async for each in carrier.client.list_messages(**wanted)]


async def test_a_message_shows_each_state_on_its_way(carrier, lender, world):
    await lender.place()
    world.now += timedelta(hours=4)
    await lender.client.run_outreach()
    assert await states(carrier) == await states(carrier, due=True) == ["waiting"]
    message = await carrier.take()
    assert (message.address, await states(carrier)) == (MOBILE, ["sending"])
    assert await carrier.report(message, "sent") == "sent"
    assert await carrier.report(message, "delivered") == "delivered"
    assert await states(carrier, state=MessageState.MESSAGE_STATE_SENT) == []


async def test_many_takers_at_once_each_get_a_different_message(carrier, lender, world):
    await lender.place(*map(stranger, range(6)))
    world.now += timedelta(hours=4)
    taken = await asyncio.gather(*(carrier.take() for _ in range(10)))
    assert sorted(each.account_id for each in taken if each) == [f"account-{n}" for n in range(6)]


@one_database
async def test_a_repeat_gives_the_same_message_and_tells_of_a_stop(carrier, lender, world):
    await lender.place()
    world.now += timedelta(hours=4)
    message = await carrier.take(key="k")
    again = await carrier.client.take_message(SMS, "k")
    assert (again.message.reference, again.withheld) == (message.reference, False)
    await lender.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, address=MOBILE)
    assert (await carrier.client.take_message(SMS, "k")).withheld
    await carrier.report(message, "not_tried")
    assert await carrier.take() is None


@one_database
@pytest.mark.parametrize("order", list(permutations(["sent", "delivered", "unknown"])))
async def test_reports_may_come_in_any_order(carrier, order):
    message = await carrier.first()
    assert [await carrier.report(message, each) for each in order * 2][-1] == "delivered"


@one_database
async def test_a_late_sent_does_not_undo_a_failure_but_a_late_delivery_does(carrier, world):
    message = await carrier.first()
    assert await carrier.report(message, "try_again") == "waiting"
    assert await carrier.report(message, "sent") == "waiting"
    assert await carrier.report(message, "delivered") == "delivered"
    world.now += timedelta(hours=1)
    assert await carrier.take() is None


async def test_a_sure_failure_is_retried_with_backoff_and_counts_as_contact_only_once(
    carrier, lender, world
):
    message, waits = await carrier.first(dana(email=None)), []
    while await carrier.report(message, "try_again") == "waiting":
        assert (await lender.client.get_report()).total.reached == 0
        assert await carrier.take() is None
        (waiting,) = [each async for each in carrier.client.list_messages()]
        waits.append((waiting.send_time.ToDatetime(UTC) - world.now).total_seconds() / 60)
        world.now = waiting.send_time.ToDatetime(UTC)
        message = await carrier.take()
    assert (waits, message.attempts, await states(carrier)) == ([1, 4, 15, 60, 240], 6, ["failed"])


@one_database
async def test_giving_a_message_back_uses_no_try(carrier, world):
    message = await carrier.first()
    for _ in range(8):
        assert await carrier.report(message, "not_tried") == "waiting"
        world.now += timedelta(minutes=15)
        message = await carrier.take()
    assert await carrier.report(message, "try_again") == "waiting"


@one_database
async def test_a_retry_keeps_to_the_hours(carrier, world):
    message = await carrier.first()
    await carrier.report(message, "try_again")
    world.now += timedelta(hours=13)
    assert await carrier.take() is None


@one_database
async def test_a_message_is_valid_only_until_the_hours_end(carrier, lender, world):
    await lender.place(stranger(0), stranger(1))
    world.now = datetime(2026, 3, 3, 2, 40, tzinfo=UTC)
    assert (await carrier.take()).validity_duration.ToSeconds() == 20 * 60
    world.now += timedelta(minutes=19, seconds=30)
    assert await carrier.take() is None


async def test_an_attempt_with_no_report_is_never_resent_and_goes_to_a_person(carrier, world):
    await world.restart(lease_seconds=0.3)
    async with GatewayClient(world.address) as carrier.client:
        message = await carrier.first()
        world.now += timedelta(minutes=3)
        await eventually(lambda: states(carrier, state=MessageState.MESSAGE_STATE_UNKNOWN))
        world.now += timedelta(minutes=15)
        (waiting,) = await eventually(world.staff.list_handoffs)
        assert ("may not have gone" in waiting.handoff.reason, await carrier.take()) == (True, None)
        await eventually(lambda: world.registry.get_sample_value("eqn_outbox_unknown") == 1)
        await carrier.report(message, "not_tried")
        assert await world.staff.list_handoffs() == []
        assert (await carrier.take()).text == message.text


@one_database
@pytest.mark.parametrize("outcome", ["try_again", "failed", "bad_address"])
async def test_an_offer_whose_delivery_failed_cannot_be_accepted(carrier, outcome):
    await carrier.report(await carrier.offer(), outcome)
    assert (await carrier.bring("yes")).status != Status.STATUS_AGREED


@one_database
async def test_news_of_a_failure_that_comes_after_the_yes_undoes_the_agreement(carrier, world):
    offer = await carrier.offer()
    await carrier.report(offer, "sent")
    assert (await carrier.bring("yes")).status == Status.STATUS_AGREED
    await carrier.report(offer, "failed")
    now = await world.current()
    assert (now.status, now.HasField("agreement")) == (Status.STATUS_HANDED_OFF, False)


@one_database
async def test_a_notice_and_disclosures_that_did_not_arrive_are_given_again(carrier, lender, world):
    await lender.adopt(collector=AGENCY)
    async with GatewayClient(world.address) as carrier.client:
        await carrier.report(await carrier.offer(dana(**ITEMISED)), "failed")
        assert (await lender.account()).validation_end_date == ""
        assert "could not be delivered" in (await world.current()).handoff.reason
        await carrier.bring("hello?")
        again = (await carrier.take()).text
    assert ("attempt to collect a debt" in again, "cfpb.gov" in again) == (True, True)


@one_database
async def test_a_bad_address_is_retired_and_the_cadence_moves_on(carrier, world):
    await carrier.report(await carrier.first(), "bad_address", detail="Error 30006.")
    assert [each.subject for each in await world.staff.list_holds()] == [MOBILE]
    world.now += timedelta(1)
    assert (await carrier.take(), (await carrier.take("email")).address) == (None, EMAIL)


@one_database
async def test_an_address_at_which_everything_is_filtered_is_rested(carrier, world):
    message, count = await carrier.first(dana(email=None)), 0
    for _ in range(10):
        if message:
            count += 1
            await carrier.report(message, "failed")
        world.now += timedelta(1)
        message = await carrier.take()
    assert count == 3


@one_database
@pytest.mark.parametrize("way", ["provider", "link"])
async def test_an_opt_out_at_the_provider_or_by_a_link_is_a_stop_with_no_confirmation(
    carrier, lender, world, way
):
    message = await carrier.first()
    if way == "provider":
        await carrier.report(message, "opted_out")
    for _ in range(2 * (way == "link")):
        await carrier.client.unsubscribe(message.reference)
    world.now += timedelta(10)
    assert (await lender.stage(), await carrier.take(), await carrier.take("email")) == (
        *("stopped", None, None),
    )
    assert (await carrier.bring("START")).status == Status.STATUS_OPEN


@one_database
async def test_a_callers_own_negotiations_are_left_to_its_own_gateway(carrier, world):
    world.now += timedelta(hours=12)
    own = await meet_dana(world, channel=SMS)
    given = await meet_dana(
        world, channel=SMS, use_gateway=True, debtor_id="d", account_id="a", address="312 555 0100"
    )
    world.now += timedelta(hours=10)
    assert (await carrier.send()).address == "+13125550100"
    assert (given.reply.delivery, await carrier.take()) == (Delivery.DELIVERY_HELD, None)
    assert (await world.client.claim_reply(own.name)).delivery == Delivery.DELIVERY_RELEASED
    assert (await world.say("$150 a month")).reply.delivery == Delivery.DELIVERY_HELD


@one_database
async def test_an_answer_goes_ahead_of_outreach_and_carries_its_thread(carrier, lender):
    first = await carrier.first(dana(mobile=None), channel="email")
    await carrier.report(first, "sent", provider_id="<ours>")
    await lender.place(stranger(1, mobile=None))
    await lender.client.run_outreach()
    await carrier.bring(BORN, EMAIL, provider_id="<theirs>")
    answer = await carrier.take("email")
    assert (answer.address, list(answer.earlier_ids)) == (EMAIL, ["<ours>", "<theirs>"])


@one_database
@pytest.mark.parametrize(("tenant", "sandbox"), [("default", True), ("harbor-sandbox", False)])
async def test_the_sandbox_and_real_channels_never_take_each_others_messages(
    world, tenant, sandbox
):
    await world.restart(tenant=tenant)
    async with GatewayClient(world.address) as client:
        with refused("FAILED_PRECONDITION", "sandbox"):
            await client.take_message(SMS, "k", sandbox=sandbox)
        assert not (await client.take_message(SMS, "k", sandbox=not sandbox)).HasField("message")


async def test_erasure_takes_the_attempts_too(carrier, world):
    message = await carrier.offer()
    await world.staff.erase_debtor("customer-1")
    assert await states(carrier) == []
    with refused("NOT_FOUND"):
        await carrier.report(message, "sent")


@one_database
@pytest.mark.parametrize(("refused_as", "goes_again"), [("", False), ("SM1", True)])
async def test_a_message_that_turns_up_at_the_provider_is_not_sent_again(
    carrier, world, refused_as, goes_again
):
    """With an id, the failure was the provider's own word, and "sent" is only an older one."""
    message = await carrier.first()
    await carrier.report(message, "unknown")
    await carrier.report(message, "try_again", provider_id=refused_as)
    await carrier.report(message, "sent", provider_id="SM1")
    world.now += timedelta(minutes=2)
    assert (await carrier.take() is not None) == goes_again


@one_database
async def test_an_opt_out_counts_whatever_was_reported_before(carrier, lender):
    message = await carrier.first()
    await carrier.report(message, "try_again")
    await carrier.report(message, "opted_out")
    assert await lender.stage() == "stopped"


@one_database
async def test_a_message_that_is_given_back_twice_lets_the_others_by(carrier):
    message = await carrier.first(dana(), stranger(1))
    await carrier.report(message, "not_tried")
    taken = []
    while each := await carrier.take():
        taken.append(each.address)
        await carrier.report(each, "not_tried" if each.address == message.address else "sent")
    assert (len(taken), len(set(taken))) == (2, 2)
