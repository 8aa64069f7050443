"""The real gateway and server, from the provider's side."""

import logging
from datetime import timedelta

import pytest

from eq_negotiator.client import Signal, Status
from tests.gateway.rig import eventually
from tests.gateway.sms_provider import TOKEN
from tests.negotiation.lender import AGENCY, BORN, ITEMISED, MOBILE, dana, stranger
from tests.negotiation.world import one_database

pytestmark = one_database


async def test_an_imported_account_goes_from_first_contact_to_an_agreement(line, lender, caplog):
    caplog.set_level(logging.DEBUG, "eq_negotiator")
    line.provider.refuse(20429, 429)
    await line.meet()
    assert "8 monthly payments of $150" in (await line.exchange("$150 a month")).body
    assert "All set" in (await line.exchange("YES")).body
    await line.settles(*["delivered"] * 4)
    assert (await line.world.current()).status == Status.STATUS_AGREED
    assert (len(line.provider.accepted), line.provider.confirmations) == (4, [])
    assert "20429" in caplog.text
    secrets = TOKEN, MOBILE[2:], BORN, "a month", "Dana", (await line.messages())[0].reference
    assert [each for each in secrets if each in caplog.text] == []


async def test_a_text_near_the_end_of_the_hours_cannot_leave_after_them(line, world):
    line.provider.callbacks = ()
    await line.lender.place()
    world.now += timedelta(hours=4)
    await world.client.run_outreach()
    world.now += timedelta(hours=10, minutes=55)  # 8:55 p.m. in Chicago.
    await line.start()
    (text,) = await eventually(lambda: line.provider.accepted)
    assert 5 < text.form["ValidityPeriod"] < 300


async def test_two_texts_in_quick_succession_get_one_answer(line, world):
    await line.meet(wait_seconds=0.7)
    await line.provider.text(MOBILE, "yes")
    await line.exchange(world.hears("but only if I get paid", "accept_if"))
    await line.settles(*["delivered"] * 3)
    assert (await world.current()).status == Status.STATUS_OPEN


async def test_each_keyword_is_confirmed_once_and_a_yes_lifts_no_stop(line, lender):
    await line.meet()
    words = ["HELP", "INFO", "Stop", "YES", "START", "QUIT", "UNSTOP"]
    for word in words:
        is_stopped = word in ("Stop", "YES", "QUIT")
        await line.say(word)
        assert (word, bool((await lender.account()).stops)) == (word, is_stopped)
        assert len(await line.messages()) == 2
    assert [word for _, word in line.provider.confirmations] == [word.upper() for word in words]
    assert not (await line.world.current()).HasField("agreement")


@pytest.mark.parametrize(("word", "more"), [("cancel", {}), ("PARAR", {"OptOutType": "STOP"})])
async def test_whatever_the_provider_takes_for_a_stop_is_one(line, lender, word, more):
    await line.reach()
    await line.say(word, **more)
    assert list((await lender.account()).stops) == [Signal.SIGNAL_CEASE_CONTACT]
    assert len(await line.messages()) == 1


@pytest.mark.parametrize(("words", "handles"), [("please stop texting me", True), ("STOP", False)])
async def test_a_stop_that_the_provider_does_not_confirm_is_confirmed_by_us(line, words, handles):
    line.provider.handles_keywords = handles
    await line.reach(handles_keywords=handles)
    assert "will stop" in (await line.exchange(words)).body
    assert (line.provider.confirmations, len(await line.messages())) == ([], 2)


async def test_an_opt_out_that_only_the_provider_knew_becomes_ours(line, lender):
    line.provider.opted_out.add(MOBILE)
    await line.open()
    await line.settles("failed")
    assert list((await lender.account()).stops) == [Signal.SIGNAL_CEASE_CONTACT]


@pytest.mark.parametrize(
    ("code", "state", "is_held", "is_stopped"),
    [
        (30003, "waiting", False, False),
        (30007, "failed", False, False),
        (30006, "failed", True, False),
        (21610, "failed", False, True),
    ],
)
async def test_a_failure_in_a_callback_is_acted_on(line, world, code, state, is_held, is_stopped):
    line.provider.callbacks = ()
    first = await line.reach()
    await line.provider.report(first, "undelivered", code)
    await line.provider.report(first, "sent")
    assert await line.gateway.states() == [state]
    notes = [str(each) for each in await world.staff.list_holds()]
    assert any("cannot take messages" in each for each in notes) == is_held
    assert bool((await line.lender.account()).stops) == is_stopped
    if state == "waiting":
        world.now += timedelta(minutes=1)
        await line.settles("sent")
        assert [each.body for each in line.provider.accepted] == [first.body] * 2


async def test_a_forbidden_sender_pauses_the_channel_and_costs_no_debtor_anything(line, caplog):
    line.provider.refuse(30943)
    await line.open(dana(), stranger(1))
    await eventually(lambda: "third-party debt collection" in caplog.text)
    await line.settles("waiting", "waiting")
    assert line.provider.requests.count("create") == 1
    assert await line.world.staff.list_holds() == []


async def test_a_callback_about_our_sender_pauses_the_channel_too(line, world, caplog):
    line.provider.callbacks = ()
    await line.provider.report(await line.reach(), "undelivered", 30034)
    world.now += timedelta(minutes=1)
    await eventually(lambda: "it is paused. Provider error 30034" in caplog.text)
    assert (await line.gateway.states(), len(line.provider.accepted)) == (["waiting"], 1)


async def test_wrong_credentials_cost_no_attempt(line, caplog):
    line.provider.token = "another"
    await line.open()
    await eventually(lambda: "sending sms will be retried" in caplog.text)
    assert "check the credentials" in caplog.text
    assert TOKEN not in caplog.text
    line.provider.token = TOKEN
    await line.settles("delivered")
    assert (await line.messages())[0].attempts == 1


async def test_a_text_that_went_without_our_knowing_is_found_and_not_sent_again(line):
    line.provider.callbacks = ()
    line.provider.drop(after_accepting=True)
    first = await line.reach()
    assert [(each.provider_id, each.attempts) for each in await line.messages()] == [(first.sid, 1)]
    assert line.provider.requests.count("create") == 1


async def test_a_text_that_never_went_is_sent_again_only_after_ten_minutes(line, world):
    requests = line.provider.requests
    line.provider.drop(after_accepting=False)
    await line.open()
    await line.settles("unknown")
    world.now += timedelta(minutes=9)
    requests.clear()
    await eventually(lambda: requests.count("list") >= 8)
    assert (await line.gateway.states(), line.provider.accepted) == (["unknown"], [])
    world.now += timedelta(minutes=1)
    await line.settles("delivered")
    assert len(line.provider.accepted) == 1


@pytest.mark.parametrize(("last", "state"), [("delivered", "delivered"), ("undelivered", "failed")])
async def test_a_notice_in_two_texts_counts_only_if_both_arrive(line, lender, last, state):
    await lender.adopt(collector=AGENCY)
    long_name = "Harbor Bank of Northern Illinois and the Greater Lakes, National Association"
    await line.reach(dana(**ITEMISED | {"creditor_name": long_name}))
    line.provider.callbacks = ()
    await line.say(BORN)
    await line.settles("delivered", "sent")
    _, one, two = line.provider.accepted
    assert f"{one.body}\n\n{two.body}" == (await line.messages())[1].text
    await line.provider.report(one, "delivered")
    assert await line.gateway.states() == ["delivered", "sent"]
    await line.provider.report(two, last, 30007 if state == "failed" else None)
    if state == "delivered":
        await line.stop()
        await line.start()  # It looks at once, and then only every ten minutes.
    await line.settles("delivered", state)
    assert bool((await lender.account()).validation_end_date) == (state == "delivered")
