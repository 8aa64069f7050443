"""A stop follows an address, however it is spelt and whoever it is filed under."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.client import Channel, Signal, Status
from eq_negotiator.negotiation.storage.addresses import canonical, spellings
from tests.negotiation.state.test_stops import is_barred
from tests.negotiation.world import one_database, policy_file, refused

SMS, EMAIL = Channel.CHANNEL_SMS, Channel.CHANNEL_EMAIL
OTHER = {"debtor_id": "other", "account_id": "other"}
PHONES = [
    *("(202) 555-0102", "+12025550102", "tel:+1-202-555-0102", "202\u2011555\u20110102"),
    *("1 202 555 0102", "202.555.0102", "\u202a+1 (202) 555–0102\u202c", "TEL:2025550102"),
    *("２０２５５５０１０２", "0012025550102", "sms:+12025550102", "202-555-0102 x4"),
]
EMAILS = [
    *("dana@bücher.example.com", " Dana@BÜCHER.example.com", "mailto:dana@bücher.example.com"),
    *("Dana Reyes <dana@xn--bcher-kva.example.com>", "<dana@bücher.example.com>"),
]


@pytest.mark.parametrize(
    "same", [PHONES, EMAILS, ["Dana.R@Gmail.com", "danar+bills@googlemail.com"]]
)
def test_every_spelling_has_one_form(same):
    assert len({canonical(each, "US") for each in same}) == 1


def test_different_addresses_stay_apart():
    different = ("+12025550102", "+442025550102", "+12025550103", "user-2025550102", "a@b.com")
    assert len({canonical(each, "US") for each in different}) == len(different)
    assert canonical("07700 900123", "GB") == canonical("+44 (0)7700 900123", "US")


@given(st.text(max_size=40) | st.text("0123456789+-() .tel:@x;", max_size=20))
def test_any_text_has_a_form_among_its_spellings(text):
    assert {canonical(text, "US")} - {""} <= spellings(text, "US")


@pytest.mark.parametrize("text", ["STOP", "wrong number"])
@pytest.mark.parametrize(("channel", "same"), [(SMS, PHONES), (EMAIL, EMAILS)])
async def test_a_stop_covers_its_address_under_any_id(world, text, channel, same):
    await world.open(channel=channel, address=same[1], **OTHER)
    twin = world.name
    await world.open(channel=channel, address=same[0])
    await world.say(text)
    assert (await world.client.get_negotiation(twin)).status == Status.STATUS_STOPPED
    for address in same:
        with refused("FAILED_PRECONDITION", "covers this address"):
            await world.open(debtor_id="new", account_id="new", channel=channel, address=address)
    assert not await is_barred(world, debtor_id="new", account_id="new", address="+12025550103")


async def test_the_address_stays_covered_after_erasure_and_until_the_stop_is_lifted(world):
    await world.open(address=PHONES[0])
    await world.say("STOP")
    await world.staff.erase_debtor("debtor-1")
    assert await is_barred(world, address=PHONES[1], **OTHER)
    (stop,) = await world.staff.list_holds(subject=PHONES[2])
    await world.staff.lift_hold(stop.name, "New consent")
    assert not await is_barred(world, address=PHONES[1], **OTHER)


@one_database
@pytest.mark.parametrize("ids", [{}, {"debtor_id": "debtor-1"}])
async def test_a_request_to_stop_can_be_recorded_for_an_address(world, ids):
    await world.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, address=PHONES[0], **ids)
    assert await is_barred(world, address=PHONES[1], **OTHER)


@one_database
async def test_an_impossible_address_is_refused_by_name(world):
    for channel, address in [
        *(
            (SMS, each)
            for each in ("hello", "555-0102", "+1202555010299", EMAILS[0], "07700900123")
        ),
        *((EMAIL, each) for each in ("hello", "dana@gmail", "danaexample.com", PHONES[1])),
    ]:
        with refused("INVALID_ARGUMENT", "negotiation.address: is not a possible"):
            await world.open(channel=channel, address=address)
    with refused("INVALID_ARGUMENT", "address: .* country code"):
        await world.client.record_stop(Signal.SIGNAL_WRONG_PERSON, address="07700 900123")


@one_database
async def test_the_policy_gives_the_country_of_a_national_number(world, tmp_path):
    await world.restart(policy=policy_file(tmp_path, profile="uk-conc7"))
    await world.client.record_stop(Signal.SIGNAL_WRONG_PERSON, address="07700 900123")
    assert await is_barred(world, channel=SMS, address="+447700900123")
