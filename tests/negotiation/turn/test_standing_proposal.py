"""What a debtor has proposed is kept from turn to turn, so that a later message can change it."""

import pytest

from eq_negotiator.client import Mandate, Money, Status
from eq_negotiator.domain.labels import Move
from eq_negotiator.domain.understanding import Shape
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types
from tests.negotiation.state.test_handoff_signals import move
from tests.negotiation.stored import run_on_file
from tests.negotiation.world import one_database

WIDE = Mandate(target_days=14, max_days=90, max_plan_days=365)
PLAN, MORE = "I can do 300 every other friday", "make it 350"
LATER, QUESTION = "start in April", "how do I pay?"


@pytest.fixture(autouse=True)
async def _opened(world):
    world.hears(PLAN, "propose", "fortnight", "plan", instalment="300", payday="friday")
    world.hears(MORE, "propose", instalment="350")
    world.hears(LATER, "propose", start="April")
    world.hears(QUESTION, "how_to_pay")
    await world.open(mandate=WIDE)


def proposal(turn):
    return turn.insight.reading.proposal


def plan_in(turn):
    plan, paydays = proposal(turn).instalments, proposal(turn).paydays
    return plan.amount.amount, plan.every, [each.weekday for each in paydays]


def on_fridays(amount):
    return amount, types.PERIOD_FORTNIGHT, [5]


async def test_it_survives_a_question_and_a_restart(world):
    await world.say(PLAN)
    asked = await world.say(QUESTION)
    assert (proposal(asked).act, move(asked)) == (types.ACT_QUESTION, Move.ANSWER)
    await world.restart()
    assert plan_in(await world.say(MORE)) == on_fridays("350.00")
    assert world.emotion.settings[-1].proposed is Shape.PLAN


@one_database
async def test_erasure_clears_it(world):
    def stored():
        return run_on_file(world.database, "SELECT standing FROM negotiations")

    await world.say(PLAN)
    assert "300" in stored()[0][0]
    await world.staff.erase_debtor("debtor-1")
    assert stored() == [(None,)]


async def test_a_new_balance_clears_it(world):
    await world.say(PLAN)
    await world.client.update_balance("account-1", Money(currency_code="USD", amount="4000"))
    turn = await world.say(MORE)
    assert world.emotion.settings[-1].proposed is Shape.NONE
    assert (move(turn), proposal(turn).gap) == (Move.CLARIFY, types.GAP_FREQUENCY)


async def test_an_overtaken_turn_does_not_undo_a_later_change(world):
    await world.say(PLAN)
    saying, finish = await world.begin_saying(MORE, world.emotion)
    await world.say(world.hears("sorry, 325", "propose", instalment="325"))
    finish()
    assert (await saying).state == pb.TURN_STATE_SUPERSEDED
    assert plan_in(await world.say(QUESTION)) == on_fridays("325.00")


async def test_an_overtaken_turn_does_not_bring_back_what_a_new_balance_cleared(world):
    await world.say(PLAN)
    saying, finish = await world.begin_saying(MORE, world.emotion)
    await world.client.update_balance("account-1", Money(currency_code="USD", amount="4000"))
    finish()
    assert (await saying).state == pb.TURN_STATE_SUPERSEDED
    await world.say(QUESTION)
    assert world.emotion.settings[-1].proposed is Shape.NONE


async def test_a_change_sent_while_the_model_is_down_is_applied_once_it_is_back(world):
    await world.say(PLAN)
    port = int(world.settings.emotion_address.rpartition(":")[2])
    await world.stop("emotion")
    waiting = await world.say(world.hears("add 20", "propose", increase="20"))
    assert move(waiting) is Move.WAIT
    await world.start("emotion", port)
    await world.restart()  # Its channel would otherwise wait before it reconnects.
    turn = await world.say(LATER)
    assert (plan_in(turn), proposal(turn).first_date) == (on_fridays("320.00"), "2026-04-01")
    assert plan_in(await world.say(QUESTION)) == on_fridays("320.00")


@one_database
@pytest.mark.parametrize(
    ("first", "question", "answer"),
    [
        ("I can do 2000", "weekly, every two weeks, twice a month or monthly", "monthly at most"),
        ("1500 or 2000 a month", "Which of those", "2000 at most"),
    ],
)
async def test_a_gap_gets_one_question_and_the_answer_completes_the_plan(
    world, first, question, answer
):
    world.hears("I can do 2000", "propose", sum="2000")
    world.hears("monthly at most", "propose", "limit", "month", "plan")
    world.hears("1500 or 2000 a month", "propose", "month", "plan", instalment=["1500", "2000"])
    world.hears("2000 at most", "propose", "limit", instalment="2000")
    asked = await world.say(first)
    assert (move(asked), asked.HasField("offer")) == (Move.CLARIFY, False)
    assert (question in asked.reply.text, asked.reply.text.count("?")) == (True, 1)
    completed = await world.say(answer)
    assert move(completed) is Move.READ_BACK
    assert "7 monthly payments of $2,000," in completed.reply.text
    assert (await world.say("yes")).status == Status.STATUS_AGREED


@one_database
async def test_a_limit_is_still_a_limit_once_they_have_said_how_often(world):
    await world.say(world.hears("2000 is my limit", "propose", "limit", sum="2000"))
    turn = await world.say(world.hears("monthly", "propose", "month", "plan"))
    assert (proposal(turn).at_limit, move(turn)) == (True, Move.READ_BACK)
