"""What belongs to a debtor or an account holds in all their negotiations."""

from datetime import date, timedelta
from decimal import Decimal

import pytest

from eq_negotiator import client
from eq_negotiator.client import EventKind, Signal, Status
from eq_negotiator.domain import labels, wire
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Terms
from tests.negotiation.state.test_stops import is_barred
from tests.negotiation.world import certain, one_database, refused, uncertain

IN_FULL = wire.write_terms(Terms.in_full(Money(Decimal(15700), "USD"), 60, date(2026, 3, 2)))
ON_DUTY = "I am on active duty in the Army"


async def agreements(world):
    return [n.name async for n in world.client.list_negotiations() if n.HasField("agreement")]


async def goes_to_a_person(world, **changes):
    turn = await world.open(**changes)
    is_queued = (await world.current()).HasField("handoff")
    assert is_queued == (turn.status == Status.STATUS_HANDED_OFF) == (not turn.HasField("reply"))
    return is_queued


async def test_a_second_agreement_replaces_the_first_explicitly_or_is_refused(world):
    await world.open()
    await world.say("yes")
    first = world.name
    with refused("FAILED_PRECONDITION", f"live agreement in {first}"):
        await world.open()
    await world.open(replaces=first)
    assert await agreements(world) == [first]
    await world.say("yes")
    assert await agreements(world) == [world.name]
    assert (await world.client.get_negotiation(first)).status == Status.STATUS_NO_DEAL
    replaced = EventKind.EVENT_KIND_AGREEMENT_REPLACED
    assert [event.negotiation for event in await world.events() if event.kind == replaced] == [
        first
    ]
    with refused("FAILED_PRECONDITION", "live agreement"):
        await world.open(replaces=first)


@one_database
async def test_an_agreement_that_was_kept_bars_no_new_one(world):
    await world.open()
    await world.say("yes")
    await world.client.record_promise(world.name, kept=True)
    assert (await world.open()).HasField("offer")


async def test_a_person_cannot_make_a_second_agreement_unawares(world):
    await world.open()
    with_a_person = world.name
    await world.open(address="dana@example.com")
    await world.staff.take_over(with_a_person)
    await world.say("yes")
    with refused("FAILED_PRECONDITION", "live agreement"):
        await world.staff.hand_back(with_a_person)
    with refused("FAILED_PRECONDITION", "live agreement"):
        await world.staff.close_handoff(with_a_person, "By phone", agreement=IN_FULL)
    await world.staff.close_handoff(with_a_person, "Call", agreement=IN_FULL, replaces=world.name)
    assert await agreements(world) == [with_a_person]


@pytest.mark.parametrize(
    "text",
    [ON_DUTY, "Я не могу заплатить сейчас"],
)
async def test_lasting_reasons_hold_until_a_person_hands_back(world, text):
    world.emotion.readings[ON_DUTY] = certain(labels.Signal.MILITARY)
    await world.open(account_id="card")
    card = world.name
    await world.open()
    await world.say(text)
    assert (await world.client.get_negotiation(card)).status == Status.STATUS_HANDED_OFF
    await world.staff.close_handoff(world.name, "Explained")
    assert not await goes_to_a_person(world, debtor_id="other", account_id="other", address="")
    assert await goes_to_a_person(world, account_id="car")
    assert await goes_to_a_person(world)
    await world.staff.hand_back(world.name)
    assert (await world.client.follow_up(world.name)).HasField("offer")
    assert not await goes_to_a_person(world, account_id="boat")


@one_database
@pytest.mark.parametrize(
    ("text", "belongs_to_the_debtor"), [("HUMAN", True), ("I can only afford $20 a week", False)]
)
async def test_other_reasons_hold_while_a_person_has_them(world, text, belongs_to_the_debtor):
    world.hears("I can only afford $20 a week", "propose", "limit", "week", instalment="$20")
    await world.open()
    first = world.name
    await world.say(text)
    assert await goes_to_a_person(world)
    second = world.name
    assert await goes_to_a_person(world, account_id="card") == belongs_to_the_debtor
    for name in (first, second):
        await world.staff.close_handoff(name, "Done")
    world.now += timedelta(days=8)
    assert not await goes_to_a_person(world)


@one_database
async def test_hardship_is_not_forgotten(world):
    await world.open()
    text = "I lost my job and I need 90 days"
    world.emotion.readings[text] = certain(labels.Signal.HARDSHIP)
    await world.say(text)
    await world.open(account_id="card")
    assert list((await world.current()).signals) == [Signal.SIGNAL_HARDSHIP]


@one_database
@pytest.mark.parametrize(
    ("text", "other_account"),
    [
        ("My lawyer represents me on all of my debts", Status.STATUS_STOPPED),
        ("Talk to my lawyer", Status.STATUS_HANDED_OFF),
        ("My lawyer represents me on this debt", Status.STATUS_OPEN),
    ],
)
async def test_a_lawyer_covers_as_much_as_the_debtor_says(world, text, other_account):
    await world.open(account_id="card")
    card = world.name
    await world.open()
    assert (await world.say(text)).status == Status.STATUS_STOPPED
    assert (await world.client.get_negotiation(card)).status == other_account
    assert await is_barred(world, account_id="car") == (other_account == Status.STATUS_STOPPED)


@one_database
async def test_a_lawyer_for_all_debts_can_be_recorded_from_a_letter(world):
    await world.client.record_stop(Signal.SIGNAL_ATTORNEY, debtor_id="debtor-1")
    assert await is_barred(world, account_id="any")


@pytest.mark.parametrize("erased_first", [False, True])
async def test_retention_counts_from_the_last_activity_on_the_debt(world, erased_first):
    await world.open()
    old = world.name
    if erased_first:
        await world.staff.erase_debtor("debtor-1")
    world.now += timedelta(days=1000)
    await world.open(debtor_id="guarantor")
    last_activity = world.now
    world.now += timedelta(days=200)
    outcome = await world.staff.erase_debtor("debtor-1")
    assert list(outcome.restricted_negotiations) == [old]
    assert outcome.erase_time.seconds == (last_activity + timedelta(days=1096)).timestamp()


@one_database
@pytest.mark.parametrize(
    "text",
    ["I am going to kill myself", "I filed for bankruptcy", ON_DUTY],
)
async def test_another_id_at_the_same_address_goes_to_a_person(world, text):
    world.emotion.readings[ON_DUTY] = certain(labels.Signal.MILITARY)
    await world.open(debtor_id="twin", account_id="twin")
    twin = world.name
    await world.open()
    await world.say(text)
    assert (await world.client.get_negotiation(twin)).status == Status.STATUS_HANDED_OFF
    assert await goes_to_a_person(world, debtor_id="third", account_id="third")
    await world.staff.hand_back(twin)
    assert (await world.client.send_message(twin, "I need 60 days")).HasField("offer")


@one_database
@pytest.mark.parametrize("text", ["yes", ON_DUTY])
async def test_erasure_forgets_why_a_person_is_needed_but_not_that_one_is(world, text):
    world.emotion.readings[ON_DUTY] = certain(labels.Signal.MILITARY)
    await world.open()
    await world.say(text)
    await world.staff.erase_debtor("debtor-1")
    assert await goes_to_a_person(world)
    assert "military" not in (await world.current()).handoff.reason


@one_database
async def test_an_agreement_that_was_paid_off_is_not_revived_by_a_later_debt(world):
    await world.open()
    await world.say("yes")
    await world.client.update_balance("account-1", client.Money(currency_code="USD", amount="0"))
    await world.open()
    await world.client.update_balance("account-1", client.Money(currency_code="USD", amount="400"))
    await world.say("I can pay in 10 days")
    assert (await world.say("yes")).status == Status.STATUS_AGREED


@one_database
async def test_nothing_is_demanded_while_a_question_about_a_stop_is_open(world):
    await world.open(account_id="card")
    card = world.name
    await world.open()
    asked, world.emotion.readings["hm"] = world.name, uncertain(labels.Signal.ATTORNEY)
    await world.say("hm")
    assert not (await world.client.follow_up(card)).HasField("reply")
    assert not (await world.open(account_id="car")).HasField("reply")
    assert (await world.current()).HasField("handoff")
    await world.client.send_message(asked, "no")
    assert (await world.client.follow_up(card)).HasField("offer")
