"""What a debtor must never have to say twice, or be left to guess."""

import pytest

from eq_negotiator.client import Mandate, Status
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.reading import Message
from eq_negotiator.negotiation.reading.signatures import unsigned
from tests.negotiation.household import says
from tests.negotiation.lender import BORN, dana
from tests.negotiation.world import one_database, uncertain


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Perhaps 30 dollars? June", "Perhaps 30 dollars?"),
        ("Yes, thank you. june x", "Yes, thank you."),
        ("Fine.\nKind regards,\nJune McAllister\n555-0100", "Fine.\nKind regards,\n555-0100"),
        ("30 a month - June M.", "30 a month"),
        ("Kind regards, June", "Kind regards"),
        *[
            (each, each)
            for each in ("June", "I can start in June", "Yes. June 3rd", "Not May. July")
        ],
    ],
)
def test_a_debtors_own_name_is_no_part_of_what_they_say(written, read):
    assert unsigned(Message(written), "June McAllister").own_words == read


@one_database
async def test_june_does_not_put_her_plan_off_by_signing_it(lender, world):
    await lender.meet(dana(debtor_name="June Reyes"))
    world.hears("$150 a month. June", "propose", "month", instalment="$150", start="June")
    assert "Jun" not in (await world.say("$150 a month. June")).reply.text.split(" to ")[0]
    assert (await world.say("Yes. June")).status == Status.STATUS_AGREED


@one_database
async def test_fear_of_a_scam_is_answered_and_never_in_the_same_words(lender, world):
    await lender.reach()
    first = await world.say("who is this?")
    world.emotion.readings["is this a scam?"] = uncertain(Signal.WRONG_PERSON)
    second = await says(world, "is this a scam?", "scam")
    assert "date of birth" in second.reply.text
    assert second.reply.text != first.reply.text


@one_database
async def test_a_late_answer_to_our_question_is_still_taken(lender, world):
    await lender.reach()
    world.emotion.readings["who?"] = uncertain(Signal.WRONG_PERSON)
    assert "wrong person?" in (await world.say("who?")).reply.text
    assert (await lender.wait(20), await lender.stage()) == ([], "with_a_person")
    (queued,) = await world.staff.list_handoffs()
    assert "never answered" in queued.handoff.reason
    await world.say("no")
    assert "$1,240" in (await world.say(BORN)).reply.text
    assert (await world.staff.list_handoffs(), await lender.stage()) == ([], "contacting")


@one_database
@pytest.mark.parametrize("days", [1000, 400])
async def test_after_a_hand_back_their_offer_is_read_back_if_it_now_fits(lender, world, days):
    await lender.meet()
    await says(world, "only 40 a month", "propose", "limit", "month", "plan", instalment="40")
    await world.staff.take_over(world.name)
    await world.staff.hand_back(world.name, mandate=Mandate(max_plan_days=days))
    first, *_ = await lender.wait(4)
    assert ("payments of $40" in first.text) == (days == 1000)
    if days == 1000:
        assert ", 2026 to " in first.text
        assert (await world.say("yes")).status == Status.STATUS_AGREED


@one_database
@pytest.mark.parametrize("accounts", [1, 2])
async def test_a_plan_says_that_it_leaves_out_their_other_account(lender, world, accounts):
    await lender.meet(*[dana(), dana(account_id="0009902", balance=600)][:accounts])
    assert ("any other account" in (await world.say("$150 a month")).reply.text) == (accounts == 2)
    await world.say("yes")
    assert ["separate account" in each.text for each in await lender.wait(3)] == [True] * (
        accounts - 1
    )


@one_database
async def test_next_friday_moves_a_payment_to_the_later_friday(lender, world):
    await lender.agree()
    await lender.wait(21)  # Monday, March 23.
    moved = await says(world, "can i start next friday", "propose", "change", start="next friday")
    assert "Apr 3" in moved.reply.text
