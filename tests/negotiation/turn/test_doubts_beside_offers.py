"""Someone who is arranging payment must not be stopped, or questioned, on a faint signal."""

from dataclasses import replace

import pytest

from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.domain.perception import Perception, Signals
from tests.negotiation.household import agreed, meet_dana, move_of, says
from tests.negotiation.world import certain, one_database, uncertain

pytestmark = one_database
PLAN = "propose", "month"


async def is_asked_about(world, signal):
    await meet_dana(world)
    world.emotion.readings["hmm"] = uncertain(signal)
    assert move_of(await world.say("hmm")) is Move.CHECK


@pytest.mark.parametrize(("odds", "move"), [(0.25, Move.READ_BACK), (0.6, Move.CHECK)])
async def test_a_faint_dispute_beside_an_offer_is_not_asked_about(world, odds, move):
    await meet_dana(world)
    text = "Last plan overdrew my account. 150 a month"
    faint = replace(uncertain(Signal.DISPUTE), stop_scores={Signal.DISPUTE: odds})
    world.emotion.readings[text] = faint
    assert move_of(await says(world, text, *PLAN, instalment="150")) is move


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("No. I owe it. 150 a month", Move.READ_BACK),
        ("No. I dispute this debt. 150 a month", Move.STOP),
    ],
)
async def test_a_no_with_an_offer_settles_a_dispute_unless_their_words_raise_it(world, text, move):
    await is_asked_about(world, Signal.DISPUTE)
    world.emotion.readings[text] = certain(Signal.DISPUTE)
    assert move_of(await says(world, text, "reject", *PLAN, instalment="150")) is move


@pytest.mark.parametrize(
    ("also", "labels", "move"),
    [(set(), ["options"], Move.CHECK), ({Signal.HUMAN_REQUESTED}, ["greet"], Move.HAND_OFF)],
)
async def test_a_dispute_that_only_the_model_hears_does_not_stop_someone_who_wants_help(
    world, also, labels, move
):
    await meet_dana(world)
    text = "we never owed anybody, what can be done"
    signals = Signals(certain=frozenset({Signal.DISPUTE, *also}))
    world.emotion.readings[text] = Perception(signals=signals)
    assert move_of(await says(world, text, *labels)) is move


@pytest.mark.parametrize(
    "text", ["Yes, please send me the validation notice.", "Yes, please send me the paperwork."]
)
async def test_a_yes_to_being_sent_something_does_not_take_our_demand(world, text):
    await meet_dana(world)
    await says(world, text, ("accept", 0.89), "in_writing")
    assert await agreed(world) is None


@pytest.mark.parametrize(
    ("text", "odds", "move"),
    [
        ("is much words, I no have", 0.97, Move.CHECK),
        ("is much words, I no have", 0.9995, Move.STOP),
        ("i dont have that kind of munny i never been in trubble", 0.99, Move.CHECK),
        ("I dispute this debt", 0.91, Move.STOP),
    ],
)
async def test_a_dispute_is_recorded_unasked_only_if_sure_or_stated(world, text, odds, move):
    await meet_dana(world)
    heard = replace(certain(Signal.DISPUTE), stop_scores={Signal.DISPUTE: odds})
    world.emotion.readings[text] = heard
    assert move_of(await world.say(text)) is move


async def test_a_yes_that_says_it_again_need_not_be_sure(world):
    await is_asked_about(world, Signal.WRONG_PERSON)
    text = "yes, thats someone else, what did they do tho"
    world.emotion.readings[text] = uncertain(Signal.WRONG_PERSON)
    assert move_of(await says(world, text, ("accept", 0.65))) is Move.STOP


@pytest.mark.parametrize(
    ("text", "labels", "move"),
    [
        ("four collectors want me. what plans are there?", ["options"], Move.CHECK),
        ("I filed for bankruptcy. what plans are there?", ["options"], Move.STOP),
        ("the trustee has it all now", ["reject"], Move.STOP),
    ],
)
async def test_someone_arranging_payment_is_asked_about_a_stop_that_only_the_model_hears(
    world, text, labels, move
):
    await meet_dana(world)
    world.emotion.readings[text] = certain(Signal.BANKRUPTCY)
    assert move_of(await says(world, text, *labels)) is move
