"""Every question gets an answer, or goes to a person while the agent carries on."""

import asyncio
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from eq_negotiator.client import Status
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Move, Topic
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.policy import read_policy
from eq_negotiator.negotiation.reply.answers import answers_to
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from tests.negotiation.household import (
    agreed,
    meet_dana,
    move_of,
    reason_for_a_person,
    says,
    wait,
    words,
)
from tests.negotiation.world import one_database, policy_file

ACCOUNT = Account("Harbor Bank", "Dana", Money(Decimal(1240), "USD"), "A loan", "Pay in the app.")
WORDING = Wording(read_policy(None).templates, ACCOUNT)
UNKNOWN = "I don't know that, so I've asked our team to reply."
ABOUT_CREDIT = "The debtor asked what the agent could not answer: credit report."


@pytest.mark.parametrize("topic", sorted(set(Topic) - {Topic.OPTIONS, Topic.DISCOUNT, Topic.OTHER}))
def test_each_topic_has_an_answer_that_promises_a_person_only_if_one_is_asked(topic):
    answers = answers_to({topic}, WORDING)
    assert answers.text
    assert answers.text != UNKNOWN
    assert ("our team" in answers.text) == (answers.open == {topic})


@pytest.mark.parametrize("topic", [Topic.HOW_TO_PAY, Topic.DEBT, Topic.CONTACT, Topic.OTHER])
def test_what_the_account_does_not_say_is_never_guessed(topic):
    bare = replace(WORDING, account=replace(ACCOUNT, description="", payment_instructions=""))
    assert answers_to({topic}, bare) == (UNKNOWN, {topic})


def test_several_questions_say_nothing_twice():
    topics = {Topic.BALANCE, Topic.BREAKDOWN, Topic.NEW_DETAILS, Topic.OTHER}
    assert answers_to(topics, WORDING) == (
        f"I only have the total, which is $1,240.00. I can't change your details myself. {UNKNOWN}",
        topics - {Topic.BALANCE},
    )


def test_a_lender_may_leave_a_topic_wholly_to_its_people(tmp_path):
    policy = read_policy(policy_file(tmp_path, '[wording.answers]\nbreakdown = "{asked}"'))
    wording = replace(WORDING, templates=policy.templates)
    assert answers_to({Topic.BREAKDOWN, Topic.OTHER}, wording).text == UNKNOWN


async def asks_about_credit(world):
    await meet_dana(world)
    return await says(world, "Is this on my credit report?", "credit_report")


@one_database
async def test_a_bot_owns_up_and_goes_on(world):
    await meet_dana(world)
    reply = words(await says(world, "Are you a bot?", "bot"))
    assert reply.index("AI assistant for Harbor Bank, not a person") < reply.index("$1,240.00")
    assert move_of(await world.say("yes")) is Move.AGREE


@one_database
async def test_a_queued_question_outlasts_the_agreement_until_it_is_closed(world):
    assert "I've asked our team" in words(await asks_about_credit(world))
    assert [each.handoff.reason for each in await world.staff.list_handoffs()] == [ABOUT_CREDIT]
    await world.say("yes")
    assert await reason_for_a_person(world) == ABOUT_CREDIT
    closed = await world.staff.close_handoff(world.name, "Answered by phone.")
    assert (closed.status, closed.HasField("handoff")) == (Status.STATUS_AGREED, False)


@one_database
async def test_handing_a_question_back_leaves_the_offer_standing(world):
    await asks_about_credit(world)
    assert not (await world.staff.hand_back(world.name)).HasField("handoff")
    assert move_of(await world.say("yes")) is Move.AGREE


@one_database
async def test_a_later_handoff_puts_its_own_reason_first(world):
    await asks_about_credit(world)
    await says(world, "I paid this", "paid")
    assert (
        await reason_for_a_person(world) == f"The debtor says that they have paid. {ABOUT_CREDIT}"
    )


@one_database
async def test_a_question_does_not_hide_a_message_that_stays_unread(world):
    await world.restart(lease_seconds=0.3)
    await asks_about_credit(world)
    await world.stop("emotion")
    await world.say("Something else has come up")
    wait(world, 1)
    async with asyncio.timeout(30):
        while "unread" not in await reason_for_a_person(world):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


@one_database
async def test_each_new_reason_is_announced_once(world):
    await asks_about_credit(world)
    await world.say("Is this on my credit report?")
    await says(world, "Will you sue?", "legal_action")
    await says(world, "Not in the mornings", "contact_times")
    await world.say("Not in the mornings")
    assert [each.kind for each in await world.events()].count(pb.EVENT_KIND_HANDED_OFF) == 3


@one_database
async def test_start_gives_the_talk_back_to_the_agent_and_keeps_the_question(world):
    await asks_about_credit(world)
    await world.say("STOP")
    await world.say("START")
    assert move_of(await world.say("$200 a month")) is Move.READ_BACK
    assert await reason_for_a_person(world) == ABOUT_CREDIT


@one_database
async def test_erasure_takes_the_question_away(world):
    await asks_about_credit(world)
    await world.staff.erase_debtor("debtor-1")
    assert await world.staff.list_handoffs() == []


@one_database
async def test_terms_agreed_with_a_person_leave_our_offer_unable_to_replace_them(world):
    await meet_dana(world)
    theirs = (await world.say("$620 a month")).offer.terms
    await world.say("$200 a month")
    await says(world, "Will you sue?", "legal_action")
    await world.staff.close_handoff(world.name, "Agreed by phone.", agreement=theirs)
    await world.say("yes")
    assert await agreed(world) == [(620, "2026-03-16"), (620, "2026-04-16")]


@one_database
async def test_a_lenders_answer_may_have_figures_of_its_own(world, tmp_path):
    answer = "Interest is frozen at 0% for 12 months, and the $25 late fee is in the {balance}."
    await world.restart(policy=policy_file(tmp_path, f'[wording.answers]\ninterest = "{answer}"'))
    await meet_dana(world)
    turn = await says(world, "Any interest?", "interest")
    assert answer.format(balance="$1,240.00") in words(turn)
    assert move_of(turn) is Move.ANSWER


@one_database
async def test_all_the_wording_of_the_first_release_still_works(world):
    await world.restart(policy=Path(__file__).parents[2] / "stored/0.1.0/policy.toml")
    assert "Can you pay it in full by March 16, 2026?" in words(await meet_dana(world))
    read_back = words(await world.say("$620 a month"))
    assert (
        "To confirm: you would pay $1,240 as 2 monthly payments of $620, from Mar 16" in read_back
    )
    assert "We have agreed that you will pay" in words(await world.say("yes"))


async def test_answers_that_share_a_sentence_say_it_once(world):
    await meet_dana(world)
    turn = await says(world, "debit? autopay?", "how_to_pay", "payment_method", "autopay")
    assert words(turn).count("Pay in the Harbor app.") == 1


async def test_a_question_beside_a_yes_that_cannot_be_placed_goes_to_a_person(world):
    await meet_dana(world)
    turn = await says(world, "Yes. Nothing comes to the house, right?", "accept")
    assert move_of(turn) is Move.AGREE
    assert "asked our team" in words(turn)
