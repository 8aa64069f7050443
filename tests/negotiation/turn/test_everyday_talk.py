"""Real messages wrap a yes, a choice or a correction in remarks, which must not derail the plan."""

import pytest

from eq_negotiator.domain.labels import Emotion, Move, Signal
from eq_negotiator.domain.perception import Perception
from tests.negotiation.household import agreed, meet_dana, move_of, offers_150, says, words
from tests.negotiation.world import certain, one_database, uncertain

pytestmark = one_database


async def test_a_yes_that_repeats_their_own_figure_agrees_though_it_sounds_like_an_offer(world):
    await offers_150(world)
    await says(world, "150 I can do. yes", ("accept", 0.85), "propose", instalment="150")
    assert (await agreed(world))[0] == (150, "2026-03-16")


async def test_a_yes_with_another_figure_is_read_back(world):
    await offers_150(world)
    turn = await says(world, "140 I can do. yes", "accept", "propose", instalment="140")
    assert "payments of $140" in words(turn)
    assert await agreed(world) is None


async def test_a_remark_about_a_sum_makes_no_new_plan_and_no_agreement(world):
    await offers_150(world)
    turn = await says(world, "lol 80. ok yes", "accept", instalment=("80", 0.6))
    assert (move_of(turn), await agreed(world)) == (Move.CLARIFY, None)
    assert "payments of $150" in words(turn)


async def test_what_may_be_a_yes_or_a_no_keeps_the_plan_on_the_table(world):
    await offers_150(world)
    turn = await says(world, "YES! you have no idea", ("accept", 0.8), ("reject", 0.6))
    assert "payments of $150" in words(turn)
    assert await agreed(world) is None
    await world.say("yes")
    assert (await agreed(world))[0][0] == 150


async def test_a_yes_may_ask_for_the_total_of_their_own_plan_but_not_of_our_demand(world):
    await meet_dana(world)
    await says(world, "yes, how much is it?", "accept", "balance")
    assert await agreed(world) is None
    await world.say("$150 a month")
    await says(world, "yes, and the total again?", "accept", "balance")
    assert await agreed(world)


@pytest.mark.parametrize(
    ("text", "is_asked"), [("yes. happy now?", False), ("yes. can my boss sign it?", True)]
)
async def test_a_tag_is_no_question(world, text, is_asked):
    await offers_150(world)
    assert ("asked our team" in words(await says(world, text, "accept"))) is is_asked


async def test_one_question_gets_one_answer(world):
    await meet_dana(world)
    turn = await says(world, "what are my choices here", "options", ("other", 0.7))
    assert "asked our team" not in words(turn)


async def test_what_happens_without_payment_is_answered_before_the_options(world):
    await meet_dana(world)
    turn = await says(world, "what if I ignore this", "cannot_pay")
    assert 0 < words(turn).index("would stay overdue") < words(turn).index("1)")


async def test_a_bare_weekday_beside_an_option_means_weekly_pay(world):
    await meet_dana(world)
    await world.say("PLAN")
    turn = await says(world, "3. tuesdays", "accept", "propose", option="3", payday="tuesdays")
    assert "on Tuesdays" in words(turn)


async def test_asking_for_a_discount_picks_no_option(world):
    await meet_dana(world)
    await world.say("PLAN")
    turn = await says(world, "Fine. Will you knock anything off", "accept", "discount")
    assert "to settle the account" in words(turn)


async def test_a_final_figure_is_an_offer(world):
    await meet_dana(world)
    turn = await says(world, "130 A MONTH, NOT A PENNY MORE", "limit", "month", instalment="130")
    assert move_of(turn) is Move.READ_BACK


async def test_a_down_payment_that_was_meant_as_the_instalment_goes(world):
    await offers_150(world)
    await says(world, "I only have 120", "propose", down_payment="120")
    turn = await says(world, "no, 120 every month", "propose", "month", instalment="120")
    assert "$1,240 as 10 monthly payments of $120" in words(turn)


async def test_a_down_payment_that_we_left_out_does_not_spoil_the_next_offer(world):
    await meet_dana(world)
    late = {"down_payment": "100", "down_payment_date": "in 200 days", "instalment": "50"}
    turn = await says(world, "100 in 200 days, then 50 a month", "propose", "month", **late)
    assert "monthly payments" in words(turn)
    assert "$1,240 as 8 monthly payments of $150" in words(await world.say("$150 a month"))


async def test_a_higher_figure_for_later_dates_is_explained(world):
    await meet_dana(world)
    assert "payments of $105" in words(await world.say("$60 a month"))
    later = {"instalment": "70", "start": "April 20"}
    turn = await says(world, "70, from April 20", "propose", **later)
    assert "Those dates leave room for fewer payments" in words(turn)


async def test_an_apology_is_not_consoled(world):
    text, sad = "so sorry, it totally slipped my mind", {Emotion.SADNESS: 0.9}
    world.emotion.readings[text] = Perception(Emotion.SADNESS, scores=sad)
    await meet_dana(world)
    assert words(await world.say(text)).startswith("That's all right.")


async def test_a_question_that_we_cannot_place_is_acknowledged_after_a_handoff(world):
    await meet_dana(world)
    await says(world, "10 a month is all I have", "propose", "limit", "month", instalment="10")
    assert "person" in words(await says(world, "Why can't you just take it?", "reject"))


@pytest.mark.parametrize("count", ["two months", "3"])
async def test_a_settlement_in_parts_falls_due_with_the_last_of_them(world, count):
    await meet_dana(world)
    turn = await says(world, "1000 in parts, to settle", "propose", settlement="1000", count=count)
    assert "by May 1, 2026, to settle" in words(turn)


@pytest.mark.parametrize(
    ("raised", "labels", "move"),
    [
        (uncertain, ["accept", "contact_times"], Move.AGREE),
        (uncertain, ["accept"], Move.CHECK),
        (uncertain, ["contact_times"], Move.CHECK),
        (certain, ["accept", "contact_times"], Move.STOP),
    ],
)
async def test_a_limit_on_contact_beside_a_yes_explains_only_a_doubt(world, raised, labels, move):
    await offers_150(world)
    world.emotion.readings["Agreed. Text only"] = raised(Signal.CEASE_CONTACT)
    assert move_of(await says(world, "Agreed. Text only", *labels)) is move


@pytest.mark.parametrize(
    ("text", "move"),
    [("Dad can lend me $150 a month", Move.READ_BACK), ("Dad can pay $150 a month", Move.CHECK)],
)
async def test_whoever_is_lent_the_money_is_the_debtor(world, text, move):
    await meet_dana(world)
    world.emotion.readings[text] = uncertain(Signal.THIRD_PARTY)
    assert move_of(await world.say(text)) is move


@pytest.mark.parametrize(
    ("text", "due"), [("25 days rather than 10", "March 27"), ("another 25 days", "April 6")]
)
async def test_a_wait_that_replaces_another_is_not_added_to_it(world, text, due):
    await meet_dana(world)
    await world.say("it all in 10 days")
    assert due in words(await says(world, text, "propose", increase=("25 days", 0.6)))


@pytest.mark.parametrize(
    ("text", "roles", "agrees"),
    [
        ("Yes. A much better number.", {}, True),
        ("That adds up. Yes, I agree.", {}, True),
        ("Yes, I am moving next year", {"irrelevant": "next year"}, True),
        ("Yes, and March is a blessing", {"start": "March"}, True),
        ("Yes, ending November 16", {"irrelevant": ("November 16", 0.5)}, True),
        ("Yes, born 4/9/71", {"irrelevant": "4/9/71"}, False),
        ("Yes, from May", {"start": "May"}, False),
        ("yes well who knows", {}, False),
    ],
)
async def test_the_word_that_we_asked_for_takes_their_own_plan(world, text, roles, agrees):
    await offers_150(world)
    await says(world, text, ("accept", 0.6), **roles)
    assert bool(await agreed(world)) is agrees


async def test_the_same_word_is_not_enough_for_our_demand(world):
    await meet_dana(world)
    await says(world, "Yes. And pigs can fly.", ("accept", 0.6))
    assert await agreed(world) is None


async def test_being_paid_is_not_having_paid(world):
    await offers_150(world)
    labels = ("paid", 0.8), ("month", 0.4)
    turn = await says(world, "Paid last Friday monthly", *labels, irrelevant="last friday")
    assert "on the last Friday of each month" in words(turn)


async def test_another_options_figure_does_not_undo_their_choice(world):
    await meet_dana(world)
    await world.say("PLAN")
    turn = await says(world, "3, tempting as 420 is", "accept", option="3", instalment="420")
    assert "payments of $115" in words(turn)


async def test_a_letter_is_asked_of_a_person_even_beside_a_yes(world):
    await offers_150(world)
    turn = await says(world, "Yes. Could I get a letter at the end?", "accept", "in_writing")
    assert "can't send receipts or letters myself. I've asked our team" in words(turn)
    assert await agreed(world)


async def test_a_yes_is_confirmed_without_the_chat_model(world):
    await offers_150(world)
    world.generation.requests.clear()
    assert words(await world.say("yes")).startswith("Thank you. All set")
    assert not world.generation.requests


@pytest.mark.parametrize(("text", "agrees"), [("Alright, understood", False), ("ok deal", True)])
async def test_our_demand_needs_a_surer_yes_if_no_word_says_so(world, text, agrees):
    await meet_dana(world)
    await says(world, text, ("accept", 0.96))
    assert bool(await agreed(world)) is agrees


async def test_a_plan_that_is_shouted_is_still_a_proposal(world):
    await offers_150(world)
    turn = await says(world, "40 a WEEK. stupid phone", "week", "plan", instalment=("40", 0.6))
    assert "weekly payments of $40" in words(turn)


async def test_one_a_month_is_no_dollar(world):
    await offers_150(world)
    turn = await says(world, "one a month", "propose", "month", instalment="one")
    assert "payments of $150" in words(turn)


async def test_an_unplaced_sum_beside_a_date_is_no_offer_of_the_whole_balance(world):
    await meet_dana(world)
    turn = await says(world, "$600 by April 3", "propose", irrelevant=("$600", 0.7), wait="april 3")
    assert "in full" not in words(turn)


@pytest.mark.parametrize(("text", "day"), [("sorry, the 18th", "18th"), ("start the 18th", "8th")])
async def test_a_corrected_day_of_the_month_moves_every_payment(world, text, day):
    await meet_dana(world)
    await says(world, "150 on the 8th", "propose", "month", instalment="150", payday="the 8th")
    turn = await says(world, text, "propose", start="the 18th")
    assert f"on the {day} of each month" in words(turn)


@pytest.mark.parametrize(
    ("text", "agrees"),
    [
        ("I can swing that. Could you drop the fees before I say yes?", False),
        ("Looks fine, but before agreeing, is there interest?", False),
        ("Ok. If I accept, do the calls stop?", False),
        ("that's cool but is there interest?", False),
        ("Yes. Can I pay before I get paid?", True),
    ],
)
async def test_a_yes_that_is_still_to_come_agrees_nothing(world, text, agrees):
    await offers_150(world)
    await says(world, text, "accept", "interest")
    assert bool(await agreed(world)) is agrees


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("no, my next payday is March 13", "Friday, Mar 13"),
        ("FRIDAY. from March 13", "Friday, Mar 13"),
        ("start March 13", "Thursday, Mar 19"),
    ],
)
async def test_a_payday_on_another_weekday_replaces_the_old_one(world, text, dates):
    await meet_dana(world)
    await says(world, "70 biweekly", "propose", "fortnight", instalment="70", payday="thursday")
    assert f"every other {dates}" in words(await says(world, text, "propose", start="march 13"))


async def test_a_weekday_alone_keeps_a_fortnightly_option_fortnightly(world):
    await meet_dana(world)
    await says(world, "a little from each check? im biweekly", "propose", "fortnight", "plan")
    labels = "accept", "propose", ("week", 0.6)
    turn = await says(world, "3, paid wednesday", *labels, option="3", payday="wednesday")
    assert "every other Wednesday" in words(turn)
