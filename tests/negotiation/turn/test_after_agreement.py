"""Life after yes: courtesies, questions and changes."""

import pytest

from eq_negotiator.client import Status
from eq_negotiator.domain.labels import Move
from tests.negotiation.household import (
    agreed,
    agrees_to_200_on_the_15th,
    meet_dana,
    move_of,
    owes,
    reason_for_a_person,
    says,
    tells_of_hardship,
    wait,
    words,
)
from tests.negotiation.world import one_database

pytestmark = one_database

SCHEDULE = "6 payments of $200 on the 15th of each month, Mar 15 to Aug 15, then $40 by Sep 15"


@pytest.fixture
async def first(world):
    """The agreement as it was first made."""
    await agrees_to_200_on_the_15th(world)
    return await agreed(world)


async def asks_to_move_it(world):
    return await says(world, "Can I pay on the 20th?", "change", "propose", start="the 20th")


async def test_thanks_are_answered_once(world, first):
    assert "Your next payment is due Mar 15" in words(await world.say("thanks"))
    assert not (await world.say("thanks again")).HasField("reply")
    assert (await world.current()).status == Status.STATUS_AGREED


async def test_a_question_that_cannot_be_placed_goes_to_a_person(world, first):
    assert move_of(await says(world, "ta. and the other thing?", "greet")) == Move.ANSWER
    assert await reason_for_a_person(world)
    assert (await world.current()).status == Status.STATUS_AGREED


async def test_the_schedule_is_sent_again_with_how_to_pay_and_never_in_the_same_words(world, first):
    replies = [words(await says(world, "Send me that again", "in_writing"))]
    assert replies == [f"You agreed to pay $1,240 as {SCHEDULE}. Pay in the Harbor app."]
    for _ in range(2):
        assert not (await world.say("yes")).HasField("reply")
        replies.append(words(await world.say("Send me that again")))
    assert len(set(replies)) == 3


async def test_the_next_payment_follows_the_balance(world, first):
    wait(world, 50)
    await owes(world, 840)
    assert words(await says(world, "When is the next one?", "schedule")) == (
        "Your next payment is due May 15. Still to pay: $840 as 4 payments of $200 on the 15th of"
        " each month, May 15 to Aug 15, then $40 by Sep 15."
    )


async def test_a_year_of_questions_is_no_loop_but_a_day_of_them_is(world, first):
    for _ in range(13):
        wait(world, 3)
        assert move_of(await says(world, "When is it?", "schedule")) is Move.ANSWER
    moves = [move_of(await world.say("When is it?")) for _ in range(12)]
    assert moves == [Move.ANSWER] * 11 + [Move.HAND_OFF]


async def test_a_payment_moves_only_on_a_yes(world, first):
    assert "$200 by Mar 20, then 5 payments of $200 on the 15th" in words(
        await asks_to_move_it(world)
    )
    assert await agreed(world) == first
    await world.say("yes")
    assert await agreed(world) == [(200, "2026-03-20"), *first[1:]]
    assert (await world.current()).status == Status.STATUS_AGREED


async def test_the_day_changes_for_every_payment(world, first):
    await says(world, "I'm now paid on the 28th", "change", "propose", payday="the 28th")
    await world.say("yes")
    assert await agreed(world) == [(amount, f"{day[:8]}28") for amount, day in first]


async def test_a_payment_that_cannot_be_made_moves_to_the_end(world, first):
    wait(world, 40)
    await owes(world, 1040)
    assert "move this payment to the end" in words(await says(world, "Can't this month", "change"))
    await world.say("yes")
    left = await agreed(world)
    assert (left[0], left[-1], len(left)) == ((200, "2026-05-15"), (40, "2026-10-15"), 6)


async def test_new_hardship_is_offered_that_move_unasked(world, first):
    assert "move this payment to the end" in words(await tells_of_hardship(world))


async def test_paying_early_is_allowed_and_the_rest_at_once_is_read_back(world, first):
    assert "You can pay early" in words(await says(world, "Can I pay early?", "paying_early"))
    await says(world, "I'll pay it all in 5 days", "propose", "in_full", wait="5 days")
    await world.say("yes")
    assert await agreed(world) == [(1240, "2026-03-07")]


@pytest.mark.parametrize("label", ["reject", "withdraw", "think"])
async def test_a_yes_after_a_change_was_dropped_is_told_that_nothing_changed(world, first, label):
    await asks_to_move_it(world)
    await says(world, "Hold on", label)
    assert move_of(await world.say("yes")) is Move.ACKNOWLEDGE
    assert await agreed(world) == first


async def test_a_new_balance_voids_a_change_and_a_yes_is_told_so(world, first):
    await asks_to_move_it(world)
    await owes(world, 1040)
    assert "Your plan stays as it is" in words(await world.say("yes"))
    assert await agreed(world) == first


async def test_a_change_beyond_the_mandate_leaves_the_agreement_whole(world, first):
    await world.say("$50 a month")
    assert "$50.00 a month from 2026-03-15, in 25 payments" in await reason_for_a_person(world)
    assert await agreed(world) == first


async def test_handing_back_a_question_leaves_a_waiting_change_open(world, first):
    await asks_to_move_it(world)
    await says(world, "Does it hurt my credit?", "credit_report")
    assert (await world.staff.hand_back(world.name)).status == Status.STATUS_AGREED
    assert move_of(await world.say("yes")) is Move.AGREE


async def test_a_part_paid_settlement_is_not_restated_from_the_balance(world):
    await meet_dana(world)
    await world.say("$900 today to settle")
    await world.say("yes")
    assert "$900.00" in words(await says(world, "What did we agree?", "in_writing"))
    await owes(world, 740)  # Only $400 of the settlement is left.
    assert move_of(await world.say("What did we agree?")) is Move.HAND_OFF


async def test_the_dates_are_listed_for_someone_who_asks_again(world):
    await agrees_to_200_on_the_15th(world)
    assert "Apr 15" not in words(await says(world, "when is it due?", "schedule"))
    listed = words(await says(world, "can you write each date out?", "schedule"))
    assert "Mar 15, Apr 15, May 15, Jun 15, Jul 15, Aug 15, Sep 15." in listed


async def test_a_receipt_is_for_a_person_and_is_not_the_schedule(world):
    await agrees_to_200_on_the_15th(world)
    answer = words(await says(world, "will I get a receipt?", "in_writing", "receipt"))
    assert "receipts" in answer
    assert "$200" not in answer
    assert "receipt" in await reason_for_a_person(world)


async def test_a_thumbs_up_needs_no_answer(world):
    await agrees_to_200_on_the_15th(world)
    assert move_of(await world.say("👍")) is Move.STAY_SILENT
