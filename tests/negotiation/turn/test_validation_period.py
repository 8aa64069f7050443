"""No date that we propose falls within the validation period. The clock says 2 March 2026."""

from datetime import date, timedelta

import pytest

from eq_negotiator.client import Mandate, Status
from eq_negotiator.negotiation.outbox.validation_period import latest_end
from eq_negotiator.v1 import types_pb2 as types
from tests.negotiation.desk.test_staff_messages import terms
from tests.negotiation.world import either_way, one_database, policy_file, refused

pytestmark = [one_database, pytest.mark.usefixtures("database")]

UNSAID = {"no_validation_period": False}
WIDE = Mandate(target_days=14, max_days=90, max_plan_days=365, min_settlement_percent=70)


def first_due(turn):
    return turn.offer.terms.payments[0].due_date


def test_the_assumed_period_allows_for_a_late_notice_weekends_and_holidays():
    # Posted on Saturday the 7th, and so received on Friday the 13th.
    assert latest_end(date(2026, 3, 2)) == date(2026, 4, 12)
    # Posted on 24 December, and so received on 4 January.
    assert latest_end(date(2026, 12, 19)) == date(2027, 2, 3)


@pytest.mark.parametrize(
    ("given", "due"),
    [
        ({}, "2026-04-13"),
        ({"validation_end_date": "2026-03-25"}, "2026-03-26"),
        ({"validation_end_date": "2026-01-25"}, "2026-03-16"),
        ({"no_validation_period": True}, "2026-03-16"),
    ],
)
async def test_the_first_offer_waits_for_the_period(world, given, due):
    assert first_due(await world.open(**UNSAID | given)) == due
    assert (await world.say("yes")).status == Status.STATUS_AGREED


@pytest.mark.parametrize(
    ("profile", "text"), [("uk-conc7", ""), ("us-consumer", "[conduct]\nvalidation_period = false")]
)
async def test_a_policy_may_have_no_period(world, tmp_path, profile, text):
    await world.restart(policy=policy_file(tmp_path, text, profile))
    assert first_due(await world.open(**UNSAID)) == "2026-03-16"


async def test_the_period_runs_from_the_first_message_about_the_account(world):
    await world.open(**UNSAID, identity_confirmed=False)
    world.now += timedelta(days=7)
    assert first_due(await world.client.confirm_identity(world.name)) == "2026-04-20"
    world.now += timedelta(days=14)
    assert first_due(await world.open(**UNSAID)) == "2026-04-20"
    world.now += timedelta(days=28)
    assert (await world.open(**UNSAID)).offer.terms.days == 14


@pytest.mark.parametrize(
    "ask",
    [
        "I need 200 days",
        "$300 a month",
        "I can do $100 a week",
        "would you take $5000?",
        "$700 down and the rest in 200 days",
        "$700 down, then $300 a month",
    ],
)
@either_way
async def test_every_later_offer_waits_too(world, ask):
    world.hears("would you take $5000?", "propose", "settlement", settlement="$5000")
    world.hears(
        "$700 down and the rest in 200 days", "propose", down_payment="$700", wait="200 days"
    )
    world.hears(
        "$700 down, then $300 a month",
        "propose",
        "month",
        "plan",
        down_payment="$700",
        instalment="$300",
    )
    await world.open(**UNSAID, mandate=WIDE)
    for text in (ask, "no", "how do I pay?"):
        offer = (await world.say(text)).offer
        # Once the nearest plan is refused, an agent that does not haggle has nothing more.
        assert offer.terms.payments or not (world.haggles or text == ask)
        for offered in (offer.terms, offer.alternative, *offer.options):
            assert all(each.due_date >= "2026-04-13" for each in offered.payments)


@pytest.mark.parametrize("days", [3, 30])
async def test_a_debtors_own_earlier_date_is_taken(world, days):
    await world.open(**UNSAID)
    turn = await world.say(f"I can pay it all in {days} days")
    assert (turn.insight.decision.move, turn.offer.terms.days) == (types.MOVE_READ_BACK, days)
    assert (await world.say("yes")).offer.terms.days == days


@pytest.mark.parametrize(("days", "text"), [(8, None), (1, None), (0, "no")])
@either_way
async def test_their_date_never_becomes_our_demand(world, days, text):
    await world.open(**UNSAID)
    await world.say("I can pay it all in 3 days")
    world.now += timedelta(days)
    turn = await (world.say(text) if text else world.client.follow_up(world.name))
    if world.haggles or text:
        assert first_due(turn) >= "2026-04-13"
    else:
        assert not turn.HasField("offer")
        assert "What" in turn.reply.text
        assert not any(map(str.isdigit, turn.reply.text))


async def test_a_persons_terms_wait_too_unless_they_say_why(world):
    await world.open(**UNSAID)
    await world.staff.take_over(world.name)
    with refused("FAILED_PRECONDITION", "before 2026-04-13"):
        await world.staff.send_staff_message(world.name, "Here.", terms=terms(15700))
    asked = {"terms": terms(15700), "override_reason": "They asked for this date"}
    assert (await world.staff.send_staff_message(world.name, "Here.", **asked)).HasField("offer")


@pytest.mark.parametrize(("each", "due"), [(4000, "2026-04-13"), (1310, "2026-03-16")])
async def test_a_plan_with_no_date_waits_unless_it_would_then_be_refused(world, each, due):
    await world.open(**UNSAID, mandate=WIDE)
    text = f"I can only afford ${each} a month"
    turn = await world.say(world.hears(text, "propose", "limit", "month", instalment=f"${each}"))
    assert (turn.insight.decision.move, first_due(turn)) == (types.MOVE_READ_BACK, due)


@pytest.mark.parametrize(
    ("days", "status"), [(20, Status.STATUS_AGREED), (60, Status.STATUS_HANDED_OFF)]
)
async def test_a_mandate_that_ends_within_the_period_opens_with_no_demand(world, days, status):
    turns = [await world.open(**UNSAID, mandate=Mandate(target_days=14, max_days=30))]
    turns += [await world.say(text) for text in ("yes", "how much is it?")]
    for turn in turns:
        assert "tell me what you could pay" in turn.reply.text
        assert not turn.HasField("offer")
    await world.say(f"I can pay in {days} days")
    assert (await world.say("yes")).status == status


async def test_a_strategy_that_ignores_the_period_is_refused(world):
    def too_soon(decision):
        decision.terms.days, decision.terms.payments[0].due_date = 14, "2026-03-16"

    world.strategy.tamper = too_soon
    turn = await world.open(**UNSAID)
    assert (turn.status, turn.HasField("offer")) == (Status.STATUS_HANDED_OFF, False)


async def test_an_end_and_no_period_cannot_both_be_given(world):
    with refused("INVALID_ARGUMENT", "validation_end_date"):
        await world.open(validation_end_date="2026-03-25")


async def test_a_suggestion_allows_for_being_approved_late(world):
    opening = await world.open(**UNSAID, suggest_only=True)
    world.now += timedelta(days=4)
    await world.staff.approve_suggestion(opening.name)
    assert (await world.client.claim_reply(opening.name)).text
    assert first_due(opening) > str(latest_end(world.now.date()))


async def test_an_opening_that_is_claimed_days_late_is_cancelled(world):
    opening = await world.open(**UNSAID, time_zone="America/Los_Angeles")
    world.now += timedelta(days=4, hours=6)
    assert "validation period" in (await world.client.claim_reply(opening.name)).cancel_reason
