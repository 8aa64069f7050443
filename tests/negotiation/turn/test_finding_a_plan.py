"""From the opening to a plan that the debtor can keep."""

import pytest

from eq_negotiator.client import Status
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import DialogueAct, Move, Signal
from tests.negotiation.household import (
    agreed,
    mandate,
    meet_dana,
    move_of,
    payments,
    reason_for_a_person,
    says,
    tells_of_hardship,
    terms_of,
    wait,
    words,
)
from tests.negotiation.world import one_database, uncertain

pytestmark = one_database


async def test_the_opening_gives_a_choice_and_one_offer_that_a_yes_accepts(world):
    opening = words(await meet_dana(world))
    assert opening.startswith("Hello Dana Reyes. I am an automated AI assistant writing for Harbor")
    assert "by March 16, 2026, PLAN for other options, or tell me what works." in opening
    await world.say("yes")
    assert await agreed(world) == [(1240, "2026-03-16")]


async def test_three_messages_lead_from_a_no_to_a_plan_on_payday(world):
    await meet_dana(world)
    assert (
        "\n1) $420 a month (3 payments)\n2) $180 a month (7 payments)"
        "\n3) $115 a month (11 payments)\n"
    ) in (await world.say("no")).reply.text

    picked = await says(world, "1, I'm paid on the 28th", "accept", option="1", payday="the 28th")
    schedule = "2 payments of $420 on the 28th of each month, Mar 28 to Apr 28, then $400 by May 28"
    assert schedule in words(picked)
    assert await agreed(world) is None

    assert f"{schedule}. Pay in the Harbor app." in words(await world.say("yes"))
    assert await agreed(world) == [(420, "2026-03-28"), (420, "2026-04-28"), (400, "2026-05-28")]


async def test_a_yes_to_options_is_read_back_before_it_binds(world):
    await meet_dana(world)
    await world.say("PLAN")
    assert move_of(await world.say("yes")) is Move.READ_BACK
    assert await agreed(world) is None
    await world.say("yes")
    assert (await agreed(world))[0] == (115, "2026-03-16")


async def test_an_offer_in_the_mandate_is_taken_and_only_the_payday_is_asked(world):
    await meet_dana(world)
    turn = await world.say("$150 a month")
    assert "$1,240 as 8 monthly payments of $150, Mar 16 to Oct 16, then $40 by" in words(turn)
    assert words(turn).endswith("Reply YES to agree. Or say when your payday is.")

    weekly = await says(world, "I get paid Fridays", "propose", "week", payday="fridays")
    assert "36 payments of $34 on Fridays, Mar 6 to Nov 6, then $16 by Nov 13." in words(weekly)
    assert "payday" not in words(weekly)


async def test_a_fortnightly_plan_can_be_put_on_the_other_week(world):
    await meet_dana(world)
    labels, roles = ("propose", "fortnight"), {"instalment": "310", "payday": "friday"}
    turn = await says(world, "310 every other Friday", *labels, **roles)
    assert "Mar 6 to Apr 17" in words(turn)
    assert "next payday" in words(turn)
    turn = await says(world, "Next is March 13", "propose", start="march 13")
    assert "Mar 13 to Apr 24" in words(turn)
    assert "other week" not in words(turn)


async def test_the_nearest_plan_follows_the_payday_that_we_asked_for(world):
    await meet_dana(world)
    assert "but I can do $1,240 as 11 monthly payments of $105" in words(
        await world.say("$45 a month")
    )
    await says(world, "I'm paid on the 20th", "propose", payday="the 20th")
    await world.say("yes")
    assert (await agreed(world))[:2] == [(105, "2026-03-20"), (105, "2026-04-20")]


async def test_when_the_nearest_fails_a_person_gets_both_figures(world):
    await meet_dana(world)
    await world.say("$45 a month")
    assert "passing your figures to a person" in words(await world.say("no"))
    assert await reason_for_a_person(world) == (
        "They offered $45.00 a month from 2026-03-16, in 28 payments. They cannot manage $105.00"
        " a month from 2026-03-16, in 12 payments. We have nothing easier."
    )


async def test_refused_options_are_not_repeated_and_a_yes_does_not_take_them(world):
    await meet_dana(world)
    await world.say("no")
    for text in ("no", "is there a fee?", "yes"):
        turn = await world.say(text)
        assert "$" not in words(turn)
        assert not turn.HasField("offer")
    assert move_of(await world.say("$110 a month")) is Move.READ_BACK


async def test_hardship_gets_no_demand_and_a_budget_gets_a_figure(world):
    await meet_dana(world)
    eased = words(await tells_of_hardship(world))
    assert "Nothing is needed today. I can make it $115 a month (11 payments)." in eased
    assert "pause things for 30 days" in eased
    assert "YES" not in eased

    assert "what goes out" in words(await says(world, "I get 400 a week", income="400"))
    assert "leave room for $1,240 as 10 monthly payments of $115" in words(await world.say("1500"))
    await world.say("yes")
    assert len(await agreed(world)) == 11


async def test_no_income_at_all_goes_to_a_person(world):
    await meet_dana(world)
    await tells_of_hardship(world)
    assert "what comes in" in words(await says(world, "Rent is 900", outgoing="900"))
    assert "essentials come first" in words(await world.say("0"))
    assert (await reason_for_a_person(world)).startswith("Their budget leaves $0.00 a month.")


async def test_hardship_is_offered_a_pause_when_no_easier_terms_exist(world):
    await meet_dana(world, mandate=mandate(max_days=14, max_plan_days=0))
    reply = words(await tells_of_hardship(world))
    assert "pause things for 30 days" in reply
    assert "$" not in reply


async def test_our_dates_wait_for_the_validation_period_and_theirs_need_not(world):
    await meet_dana(world, no_validation_period=False, validation_end_date="2026-04-10")
    await world.say("PLAN")
    ours = await says(world, "1, paid the 5th", "accept", option="1", payday="the 5th")
    assert payments(terms_of(ours.offer))[0] == (420, "2026-05-05")
    theirs = await says(world, "Start March 5", "propose", start="march 5")
    assert payments(terms_of(theirs.offer))[0] == (420, "2026-03-05")


async def test_an_option_picked_weeks_later_gets_new_dates(world):
    await meet_dana(world)
    await world.say("PLAN")
    wait(world, 20)
    assert payments(terms_of((await world.say("1")).offer))[0] == (420, "2026-04-05")


async def test_a_yes_with_a_question_agrees_and_a_yes_with_a_condition_does_not(world):
    await meet_dana(world)
    await world.say("$620 a month")
    await says(world, "Yes if you drop the fees", "accept_if")
    assert (await world.current()).status == Status.STATUS_OPEN
    turn = await says(world, "Yes. Is there interest?", "accept", "interest")
    assert "I add no interest or fees" in words(turn)
    assert await agreed(world) == [(620, "2026-03-16"), (620, "2026-04-16")]


async def test_to_haggle_with_our_nearest_is_not_yet_to_refuse_it(world):
    await meet_dana(world)
    await world.say("$50 a month")
    lowest = await world.say("$80 a month")
    assert "I can't go below $1,240 as 11 monthly payments of $105" in words(lowest)
    assert move_of(await world.say("$90 a month")) is Move.HAND_OFF
    assert "$90.00 a month" in await reason_for_a_person(world)


async def test_someone_in_hardship_is_not_asked_for_many_times_their_figure(world):
    await meet_dana(world)
    turn = await tells_of_hardship(world, "I lost my job, $20 a month")
    assert move_of(turn) is Move.HAND_OFF
    assert "$105" not in words(turn)


async def test_an_option_split_by_paycheck_costs_no_more_in_a_month(world):
    await meet_dana(world)
    await world.say("no")
    text = "the 180 one, but I get paid every two weeks"
    turn = await says(world, text, "propose", "fortnight", instalment="180")
    assert payments(terms_of(turn.offer))[0][0] == 85


async def test_another_option_can_be_picked_after_a_read_back(world):
    await meet_dana(world)
    await world.say("no")
    await says(world, "3, on the 20th", "accept", option="3", payday="the 20th")
    turn = await says(world, "actually option 2", "accept", option="2")
    assert move_of(turn) is Move.READ_BACK
    assert payments(terms_of(turn.offer))[0] == (180, "2026-03-20")


async def test_a_fear_of_being_sued_is_not_met_with_the_whole_balance(world):
    await meet_dana(world)
    turn = await says(world, "am I going to be sued", "legal_action")
    assert move_of(turn) is Move.OFFER_OPTIONS
    assert "in full" not in words(turn)


async def test_a_question_that_our_answer_did_not_settle_goes_to_a_person(world):
    await meet_dana(world)
    await says(world, "is there interest?", "interest")
    assert not await reason_for_a_person(world)
    again = await says(world, "but what about the interest?", "interest")
    assert "I've asked our team" in words(again)
    assert "interest" in await reason_for_a_person(world)
    assert again.status == Status.STATUS_OPEN


async def test_a_question_mark_makes_up_for_some_doubt_of_its_topic(world):
    await meet_dana(world)
    assert "Harbor app" not in words(await says(world, "where to", ("how_to_pay", 0.3)))
    assert "Harbor app" in words(await says(world, "where to?", ("how_to_pay", 0.3)))


@pytest.mark.parametrize(
    ("labels", "roles", "acts"),
    [
        (["accept"], {}, {"ACCEPT"}),
        (["accept"], {"wait": "60 days"}, {"ACCEPT_IF", "PROPOSE"}),
        (["accept", "reject"], {}, {"REJECT"}),
    ],
)
async def test_only_a_yes_to_our_terms_is_reported_as_one(world, labels, roles, acts):
    await meet_dana(world)
    reading = (await says(world, "some words", *labels, **roles)).insight.reading
    assert {wire.read_label(DialogueAct, each).name for each in reading.acts} == acts


async def test_a_yes_may_count_the_payments_as_we_did(world):
    await meet_dana(world)
    await world.say("$150 a month")
    text = "8 of 150 and then 40, yes"
    await says(world, text, "accept", count="8", instalment=["150", "40"])
    assert [amount for amount, _ in await agreed(world)] == [150] * 8 + [40]


async def test_a_yes_may_name_our_date_by_its_day_alone(world):
    await meet_dana(world)
    await says(world, "all of it on April 24", "propose", "in_full", wait="April 24")
    await says(world, "yes, the 24th", "accept", wait="the 24th")
    assert await agreed(world) == [(1240, "2026-04-24")]


@pytest.mark.parametrize(
    ("figure", "agrees"),
    [("$12.40", False), ("August", False), ("4/9/71", False), ("$1,240", True), ("14", True)],
)
async def test_a_figure_that_is_not_ours_leaves_a_yes_in_doubt(world, figure, agrees):
    await meet_dana(world)
    await says(world, f"yes, {figure} is fine", "accept", irrelevant=figure)
    assert bool(await agreed(world)) == agrees


async def test_a_settlement_that_cannot_be_reached_gives_way_to_plans(world):
    await meet_dana(world)
    for amount in (400, 500, 600):
        turn = await world.say(f"${amount} today to settle")
    assert move_of(turn) is Move.OFFER_OPTIONS
    assert move_of(await world.say("$870 today to settle")) is Move.READ_BACK


async def test_a_refused_nearest_is_not_repeated_but_one_more_figure_is_asked_for(world):
    await meet_dana(world)
    await world.say("$20 a month")
    asked = await world.say("No, $30 a month")
    assert (move_of(asked), "$105" in words(asked)) == (Move.INVITE, False)
    assert move_of(await world.say("$110 a month")) is Move.READ_BACK


@pytest.mark.parametrize(
    ("answer", "status"),
    [("No, I do not dispute it", "OPEN"), ("No idea what this is", "HANDED_OFF")],
)
async def test_an_answer_that_opens_with_no_settles_the_doubt_that_it_repeats(
    world, answer, status
):
    await meet_dana(world)
    for text in ("hmm", answer):
        world.emotion.readings[text] = uncertain(Signal.DISPUTE)
        turn = await says(world, text, "greet")
    assert Status.Name(turn.status) == f"STATUS_{status}"


async def test_a_sum_from_each_wage_asks_about_the_wages(world):
    await meet_dana(world)
    turn = await says(world, "60 a check", "propose", "plan", instalment="60")
    assert "you paid" in words(turn)
    assert "one payment" not in words(turn)


async def test_a_monthly_plan_stays_on_one_of_two_paydays(world):
    await meet_dana(world)
    paydays = ["the 10th", "25th"]
    await says(
        world, "220, 10th and 25th", "propose", "half_month", instalment="220", payday=paydays
    )
    turn = await says(world, "no, 220 a month", "propose", "month", instalment="220")
    assert "$220 on the 10th of each month" in words(turn)


async def picks_the_easiest(world):
    await meet_dana(world)
    await says(world, "what are my options?", "options")
    return await world.say("3")


async def test_a_sum_for_each_check_is_not_taken_for_our_monthly_one(world):
    await picks_the_easiest(world)
    assert "you paid" in words(await says(world, "80 per check", "propose", instalment="80"))
    turn = await says(world, "paid biweekly fridays", "propose", "fortnight", payday="fridays")
    assert "$80 every other Friday" in words(turn)


async def test_a_refusal_with_no_terms_is_not_read_back(world):
    await picks_the_easiest(world)
    assert move_of(await says(world, "not at once", "reject", "propose")) is not Move.READ_BACK


async def test_a_range_asks_for_the_safe_end(world):
    await meet_dana(world)
    turn = await says(world, "40 to 55 a week", "propose", "week", instalment=["40", "55"])
    assert "Which of those amounts" in words(turn)


async def test_a_short_month_adds_no_third_payday(world):
    await meet_dana(world)
    days = ["the 15th", "the 30th", "the 28th"]
    text = "115 on the 15th and the 30th, the 28th in February"
    turn = await says(world, text, "propose", "half_month", instalment="115", payday=days)
    assert "on the 15th and 30th of each month" in words(turn)


async def test_a_discount_asked_beside_a_plan_is_answered(world):
    await meet_dana(world)
    text = "200 a month, any discount?"
    turn = await says(world, text, "propose", "month", "discount", instalment="200")
    assert "can't take anything off a plan" in words(turn)


async def test_a_far_lower_settlement_in_hardship_goes_to_a_person(world):
    await meet_dana(world)
    turn = await tells_of_hardship(world, "No job, 400 to settle?", "propose", settlement="400")
    assert move_of(turn) is Move.HAND_OFF
    assert "$400" in await reason_for_a_person(world)
