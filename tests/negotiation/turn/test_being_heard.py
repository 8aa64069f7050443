"""A debtor who checks, asks again, complains or rules out a day must be heard the first time."""

import pytest

from eq_negotiator.client import Channel
from eq_negotiator.domain.labels import Move, Signal
from tests.negotiation.household import (
    agreed,
    meet_dana,
    move_of,
    offers_150,
    reason_for_a_person,
    says,
    tells_of_hardship,
    words,
)
from tests.negotiation.world import certain, one_database

pytestmark = one_database


async def is_offered_a_settlement(world):
    """$870 by March 16."""
    await meet_dana(world)
    await says(world, "500 to close it", "propose", "settlement", settlement="500")


async def test_a_check_of_the_terms_has_them_put_plainly(world):
    await offers_150(world)
    reply = words(await says(world, "so is that each time?", "schedule"))
    assert "Nothing would be due before Mar 16. It's $150 a month, and the last" in reply
    assert not await reason_for_a_person(world)


async def test_a_check_of_the_options_dates_none_of_them(world):
    await meet_dana(world)
    await world.say("PLAN")
    reply = words(await says(world, "is that on top of what I owe?", "schedule"))
    assert "Each plan pays off the same balance" in reply
    assert "due before" not in reply


async def test_every_date_is_listed_before_a_yes_for_whoever_insists(world):
    await offers_150(world)
    assert "Apr 16" not in words(await says(world, "which dates?", "schedule"))
    turn = await says(world, "I asked for all of them", "schedule", "unanswered")
    assert "Mar 16, Apr 16, May 16" in words(turn)
    assert not await reason_for_a_person(world)


async def test_a_letter_lists_every_date_at_once(world):
    await offers_150(world, channel=Channel.CHANNEL_EMAIL, address="dana@example.com")
    assert "Mar 16, Apr 16, May 16" in words(await says(world, "which dates?", "schedule"))


async def test_a_question_that_is_with_the_team_does_not_get_the_same_answer_again(world):
    await meet_dana(world)
    assert "legal steps" in words(await says(world, "will I be sued?", "legal_action"))
    reply = words(await says(world, "but will I?", "legal_action"))
    assert "our team has your question" in reply
    assert "legal steps" not in reply


async def test_a_complaint_reaches_a_person_and_the_plan_goes_on(world):
    await meet_dana(world)
    world.generation.requests.clear()
    labels = "propose", "month", "complaint"
    turn = await says(world, "your staff were rude. 150 a month", *labels, instalment="150")
    assert words(turn).index("passed your complaint") < words(turn).index("payments of $150")
    assert "complaint" in await reason_for_a_person(world)
    assert not world.generation.requests
    await world.say("yes")
    assert await agreed(world)


@pytest.mark.parametrize(
    ("topics", "is_passed_on"), [([], True), (["how_to_pay"], True), (["sender"], False)]
)
async def test_a_missed_question_goes_to_a_person_unless_there_is_a_new_answer(
    world, topics, is_passed_on
):
    await meet_dana(world)
    await says(world, "where do I pay?", "how_to_pay")
    reply = words(await says(world, "that is not what I asked", "unanswered", *topics))
    assert "Sorry that I missed your question." in reply
    assert ("our team" in reply) == bool(await reason_for_a_person(world)) == is_passed_on


async def test_a_condition_is_not_answered_as_a_question(world):
    await offers_150(world)
    reply = words(await says(world, "yes if the bank backs you up", "accept_if"))
    assert "I can't promise that myself" in reply
    assert await reason_for_a_person(world)
    assert await agreed(world) is None


async def test_a_complaint_beside_a_stop_is_not_lost(world):
    await meet_dana(world)
    text = "This is harassment. Stop texting me"
    world.emotion.readings[text] = certain(Signal.CEASE_CONTACT)
    assert move_of(await says(world, text, "complaint")) is Move.STOP
    assert "complaint" in await reason_for_a_person(world)


async def test_a_complaint_from_an_unconfirmed_reader_is_not_lost(world):
    await meet_dana(world, identity_confirmed=False)
    assert move_of(await says(world, "your staff were rude", "complaint")) is Move.VERIFY_IDENTITY
    assert "complaint" in await reason_for_a_person(world)


async def test_an_answer_that_the_agent_has_is_never_withheld(world):
    await meet_dana(world)
    for _ in range(3):
        assert "not a person" in words(await says(world, "are you a real person?", "bot"))


async def test_dates_that_are_too_many_to_text_are_asked_of_a_person(world):
    await meet_dana(world)
    await says(world, "30 a week", "propose", "week", instalment="30")
    await says(world, "which dates?", "schedule")
    await says(world, "I asked for all of them", "schedule", "unanswered")
    assert "schedule" in await reason_for_a_person(world)


async def test_a_day_in_a_story_rules_out_nothing(world):
    await offers_150(world)
    text = "No, I can't afford that, I lost my job on Monday"
    assert "Which day" not in words(await says(world, text, "reject", irrelevant="monday"))


async def test_the_rest_may_follow_a_down_payment_by_a_length_of_time(world):
    await meet_dana(world)
    text = "620 on the 20th and the rest two weeks after that"
    roles = {"down_payment": "620", "down_payment_date": "the 20th", "wait": "two weeks"}
    assert "$620 by Mar 20, then $620 by Apr" in words(await says(world, text, "propose", **roles))


@pytest.mark.parametrize("text", ["not the 16th", "the 16th is no good", "I cant do the 16th"])
async def test_to_rule_out_our_day_keeps_the_amount(world, text):
    await offers_150(world)
    turn = await says(world, text, "reject", irrelevant="the 16th")
    assert move_of(turn) is Move.CLARIFY
    assert "Which day" in words(turn)
    turn = await says(world, "the 20th", "propose", payday="the 20th")
    assert "payments of $150 on the 20th" in words(turn)


@pytest.mark.parametrize(
    ("text", "day", "dates"),
    [
        ("70 biweekly, got paid today", "today", "Monday, Mar 16"),
        ("70 biweekly, payday was yesterday", "yesterday", "Sunday, Mar 15"),
        ("70 biweekly starting today, it's payday", "today", "Monday, Mar 2"),
        ("70 biweekly, got paid today so I can pay today", "today", "Monday, Mar 2"),
        ("70 biweekly, had it today from my new job", "today", "Monday, Mar 16"),
    ],
)
async def test_the_last_payday_shows_which_week_is_theirs(world, text, day, dates):
    await meet_dana(world)
    turn = await says(world, text, "propose", "fortnight", instalment="70", start=day)
    assert f"every other {dates} to" in words(turn)


@pytest.mark.parametrize(
    ("text", "day", "due"),
    [
        ("870 after the 10th", "the 10th", "March 16"),
        ("870, it lands the 10th so after that", "the 10th", "March 16"),
        ("870 after the 20th", "the 20th", "March 23"),
        ("870 on the 10th", "the 10th", "March 10"),
        ("870 on the 10th. What happens after that?", "the 10th", "March 10"),
    ],
)
async def test_money_that_comes_after_a_day_is_not_due_by_it(world, text, day, due):
    await is_offered_a_settlement(world)
    turn = await says(world, text, "propose", settlement="870", wait=day)
    assert f"by {due}, 2026, to settle" in words(turn)


async def test_a_raised_lump_sum_hears_our_lowest_before_any_plan(world):
    await is_offered_a_settlement(world)
    turn = await says(world, "too much. 700", "reject", "propose", settlement="700")
    assert "I can't go below $870.00" in words(turn)


@pytest.mark.parametrize(
    ("text", "is_on_benefits", "move"),
    [
        ("after rent I have 35 left", True, Move.HAND_OFF),
        ("after rent I have 35 a month left", False, Move.HAND_OFF),
        ("I have 35 left to last the week", True, Move.OFFER_OPTIONS),
        ("after rent I have 35 left", False, Move.OFFER_OPTIONS),
    ],
)
async def test_what_they_say_is_left_counts_though_we_did_not_ask(
    world, text, is_on_benefits, move
):
    await meet_dana(world)
    if is_on_benefits:
        world.emotion.readings[text] = certain(Signal.FIXED_INCOME)
    assert move_of(await says(world, text, "reject", spare="35")) is move


async def test_hardship_beside_a_request_for_time_is_eased_when_they_come_back(world):
    await meet_dana(world)
    await tells_of_hardship(world, "I lost my job, let me ask my sister", "think")
    reply = words(await says(world, "so when is it due?", "schedule"))
    assert "Nothing is needed today" in reply
    assert "in full" not in reply


async def test_a_yes_to_whether_that_was_their_limit_brings_the_person_that_we_promised(world):
    await meet_dana(world)
    await says(world, "20 a month", "propose", "month", instalment="20")
    turn = await says(world, "no, 20", "reject", "propose", instalment="20")
    assert "If that was your limit" in words(turn)
    assert move_of(await world.say("yes")) is Move.HAND_OFF


@pytest.mark.parametrize(("offer", "move"), [("780", Move.COUNTER), ("600", Move.HAND_OFF)])
async def test_a_final_lump_sum_that_is_nearly_enough_hears_what_would_be(world, offer, move):
    await meet_dana(world)
    turn = await says(world, f"{offer} to close it, final", "propose", "limit", settlement=offer)
    assert move_of(turn) is move


async def test_a_yes_that_names_our_second_wednesday_keeps_the_plan_monthly(world):
    await meet_dana(world)
    roles = {"instalment": "150", "payday": "second wednesday"}
    await says(world, "150 a month, second Wednesday", "propose", "month", **roles)
    await says(world, "150, second Wednesday. Yes.", "accept", ("fortnight", 0.4), **roles)
    assert [day for _, day in await agreed(world)][:2] == ["2026-03-11", "2026-04-08"]


@pytest.mark.parametrize(("count", "agrees"), [("9", True), ("8", True), ("20", False)])
async def test_a_yes_may_count_our_payments_but_not_other_ones(world, count, agrees):
    await offers_150(world)
    await says(world, f"so {count} payments. Yes", "accept", irrelevant=(count, 0.5))
    assert bool(await agreed(world)) is agrees


async def test_an_option_split_in_two_is_not_two_payments(world):
    await meet_dana(world)
    await world.say("PLAN")
    roles = {"option": "3", "count": "two", "payday": "friday"}
    text = "3, split in two, I'm paid every other Friday"
    turn = await says(world, text, "propose", "fortnight", **roles)
    assert "payments of $55 every other Friday" in words(turn)


async def test_a_payday_that_is_given_as_a_date_starts_the_plan(world):
    await meet_dana(world)
    roles = {"instalment": "70", "payday": "wednesday 11 march"}
    text = "70 every two weeks, I am paid Wednesday 11 March"
    turn = await says(world, text, "propose", "fortnight", **roles)
    assert "every other Wednesday, Mar 11" in words(turn)


@pytest.mark.parametrize(
    ("dates", "start"), [(["march 9", "march 23"], "Mar 9"), (["march 30", "april 13"], "Mar 16")]
)
async def test_two_paydays_put_a_fortnightly_plan_on_the_right_weeks(world, dates, start):
    await meet_dana(world)
    await says(world, "70 every two weeks", "propose", "fortnight", instalment="70")
    text = f"march 16 may be wrong, I get paid {' and '.join(dates)}"
    turn = await says(world, text, "propose", start="march 16", irrelevant=dates)
    assert f"every other Monday, {start} to" in words(turn)


async def test_their_weekday_shows_that_the_5th_is_not_our_5th(world):
    await meet_dana(world)
    await says(
        world, "150 a month from April 5", "propose", "month", instalment="150", start="april 5"
    )
    roles = {"instalment": "70", "payday": "thursday", "start": "the 5th"}
    turn = await says(
        world, "70 every other Thursday, next is the 5th", "propose", "fortnight", **roles
    )
    assert "every other Thursday, Mar 5" in words(turn)


@pytest.mark.parametrize(("sureness", "agrees"), [(0.99, True), (0.8, False)])
async def test_a_number_in_passing_does_not_spoil_a_sure_yes(world, sureness, agrees):
    await offers_150(world)
    await says(world, "YES. 6 minutes left here", ("accept", sureness), irrelevant="6")
    assert bool(await agreed(world)) is agrees


async def test_wages_that_came_today_do_not_make_a_payment_due_today(world):
    await meet_dana(world)
    text = "150 a month, my check comes on the 2nd, it came today"
    roles = {"instalment": "150", "payday": "the 2nd", "start": "today"}
    assert "month, Apr 2 to" in words(await says(world, text, "propose", "month", **roles))


async def test_half_out_of_each_check_is_not_half_of_the_balance(world):
    await meet_dana(world)
    await world.say("PLAN")
    text = "maybe half of that out of each check, every two weeks"
    turn = await says(world, text, "propose", "fortnight", "plan", down_payment=("half", 0.6))
    assert "$620" not in words(turn)
    assert "payments of $55 every other" in words(turn)


async def test_a_plan_after_a_complaint_is_heard_though_it_is_no_sure_offer(world):
    await meet_dana(world)
    text = "THIS is how I get treated. 85 every second Friday"
    roles = {"instalment": "85", "irrelevant": ("second friday", 0.6)}
    turn = await says(world, text, "complaint", "fortnight", "plan", **roles)
    assert "payments of $85 every other Friday" in words(turn)


async def test_payments_that_fall_short_are_said_to(world):
    await meet_dana(world)
    turn = await says(world, "6 months of 150", "propose", "month", instalment="150", count="6")
    assert "would not quite cover it" in words(turn)
    assert "payments of $150" in words(await world.say("$150 a month"))


async def test_a_lower_payment_that_we_grant_is_not_refused_as_a_discount(world):
    await offers_150(world)
    turn = await says(world, "shave it to 130?", "propose", "discount", instalment="130")
    assert "payments of $130" in words(turn)
    assert "can't" not in words(turn)
