"""A plan offered beside payment in full, where the agent haggles."""

import pytest

from eq_negotiator.client import Status
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.v1 import types_pb2 as types
from tests.hearing import heard
from tests.negotiation.world import one_database

HEARD = {
    "Yes, the second one": heard("accept", option="second"),
    "I agree to the payment plan": heard("accept", "plan"),
    "yes no problem ill do the plan": heard("accept", "plan"),
    "yes the plan works": heard("accept", "plan"),
    "Yes, I will pay in full": heard("accept", "in_full"),
    "Agreed. I am so relieved.": heard("accept"),
    "No. The plan is too expensive": heard("reject"),
    "That plan is way too much": heard("reject"),
    "How do I pay?": heard("how_to_pay"),
}


@pytest.fixture(autouse=True)
async def _haggling(world):
    await world.haggle()
    world.emotion.heard |= HEARD


async def offered_a_choice(world):
    world.strategy.strategy = Strategy.anticipating(SHIPPED)
    await world.open()
    for days in (110, 98, 90):
        turn = await world.say(f"I need {days} days")
        if turn.offer.HasField("alternative"):
            return turn
    raise AssertionError("no choice was offered")


async def test_a_yes_agrees_to_the_first_terms_alone(world):
    turn = await offered_a_choice(world)
    assert "or PLAN if you would rather pay $15,700 as" in turn.reply.text
    assert turn.insight.verdict == types.VERDICT_ALLOWED
    assert turn.insight.model_versions["strategy"] == "anticipating, shipped-1"
    await world.say("yes")
    agreement = (await world.current()).agreement
    assert (agreement.terms, agreement.HasField("alternative")) == (turn.offer.terms, False)


@one_database
@pytest.mark.parametrize(
    "text",
    [
        "PLAN",
        "Yes, the second one",
        "I agree to the payment plan",
        "yes no problem ill do the plan",
    ],
)
async def test_picking_the_plan_has_it_read_back(world, text):
    plan = (await offered_a_choice(world)).offer.alternative
    await world.say("How do I pay?")
    turn = await world.say(text)
    assert (turn.insight.decision.move, turn.offer.terms) == (types.MOVE_READ_BACK, plan)
    assert (await world.say("yes")).status == Status.STATUS_AGREED
    assert (await world.current()).agreement.terms == plan


@one_database
@pytest.mark.parametrize(
    "text", ["Yes, that works. What a relief!", "> {plan}\nYes", "Agreed. I am so relieved."]
)
async def test_a_yes_that_could_mean_either_has_the_date_read_back_alone(world, text):
    offered = await offered_a_choice(world)
    plan = offered.reply.text[offered.reply.text.index("PLAN") :].partition(". This")[0]
    turn = await world.say(text.format(plan=plan))
    assert (turn.status, turn.insight.decision.move) == (Status.STATUS_OPEN, types.MOVE_READ_BACK)
    assert (turn.offer.terms, turn.offer.HasField("alternative")) == (offered.offer.terms, False)
    assert (await world.say("Yes, that works. What a relief!")).status == Status.STATUS_AGREED


@one_database
async def test_a_yes_that_names_another_shape_agrees_nothing(world):
    await world.open()
    turn = await world.say("yes the plan works")
    assert (turn.status, turn.offer.terms.kind) == (
        Status.STATUS_OPEN,
        types.TERMS_KIND_INSTALMENTS,
    )
    await offered_a_choice(world)
    await world.say("PLAN")
    turn = await world.say("Yes, I will pay in full")
    assert (turn.status, turn.insight.decision.move) == (Status.STATUS_OPEN, types.MOVE_CLARIFY)


@one_database
@pytest.mark.parametrize("text", ["No. The plan is too expensive", "That plan is way too much"])
async def test_refusing_the_plan_does_not_pick_it(world, text):
    await offered_a_choice(world)
    assert len((await world.say(text)).offer.terms.payments) == 1


@one_database
async def test_an_alternative_beyond_the_mandate_is_refused(world):
    def tamper(decision):
        decision.alternative.CopyFrom(decision.terms)
        decision.alternative.payments[0].amount.amount = "1.00"

    await world.open()
    world.strategy.tamper = tamper
    turn = await world.say("I need 110 days")
    assert turn.status == Status.STATUS_HANDED_OFF
    assert "$1.00" not in turn.reply.text
