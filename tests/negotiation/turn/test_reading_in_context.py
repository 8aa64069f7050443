"""What the model is told of the conversation, and what callers are told of its reading."""

from datetime import date

import pytest

from eq_negotiator.client import Mandate, Money, Status
from eq_negotiator.domain.labels import Move, Signal
from eq_negotiator.domain.understanding import Asked, Setting, Shape
from eq_negotiator.v1 import types_pb2 as types
from tests.negotiation.state.test_handoff_signals import move, show
from tests.negotiation.turn.test_choices import offered_a_choice
from tests.negotiation.world import certain, one_database, refused, uncertain

pytestmark = one_database

WIDE = Mandate(target_days=14, max_days=90, max_plan_days=365)
BALANCE = Money(currency_code="USD", amount="900")


async def next_setting(world):
    await world.say("one more thing")
    return world.emotion.settings[-1]


async def test_the_setting_after_an_offer(world):
    await world.open()
    assert await next_setting(world) == Setting(Asked.OFFER, Shape.IN_FULL, Shape.NONE)


async def test_the_setting_after_a_choice(world):
    await world.haggle()
    await offered_a_choice(world)
    assert await next_setting(world) == Setting(Asked.CHOICE, Shape.IN_FULL, Shape.IN_FULL)


async def test_the_setting_after_a_read_back(world):
    await world.open(mandate=WIDE)
    text = world.hears("2000 a month, no more", "propose", "limit", "month", instalment="2000")
    assert move(await world.say(text)) is Move.READ_BACK
    assert await next_setting(world) == Setting(Asked.OFFER, Shape.PLAN, Shape.PLAN)


@pytest.mark.parametrize(
    ("text", "roles", "asked", "proposed"),
    [
        ("I can do 300", {"sum": "300"}, Asked.FREQUENCY, Shape.SUM),
        ("I can pay something", {}, Asked.AMOUNT, Shape.NONE),
        ("I could pay on 04/05", {"wait": "04/05"}, Asked.DATE, Shape.NONE),
    ],
)
async def test_the_setting_after_a_question_about_a_gap(world, text, roles, asked, proposed):
    await world.open()
    assert move(await world.say(world.hears(text, "propose", **roles))) is Move.CLARIFY
    assert await next_setting(world) == Setting(asked, Shape.IN_FULL, proposed)


@pytest.mark.parametrize(
    ("signal", "asked"), [(Signal.DISPUTE, Asked.CHECK), (Signal.SELF_HARM, Asked.SAFETY)]
)
async def test_the_setting_after_a_check(world, signal, asked):
    await world.open()
    assert move(await show(world, uncertain(signal))) is Move.CHECK
    assert (await next_setting(world)).asked is asked


async def test_the_setting_after_an_agreement(world):
    await world.open()
    await world.say("yes")
    assert await next_setting(world) == Setting(Asked.AGREED, Shape.IN_FULL, Shape.IN_FULL)


@pytest.mark.parametrize(
    "parts",
    [
        ("(1/2) I have read your letter. Please do not", "(2/2) contact me again"),
        ("Please (1/3)", "do not (2/3)", "contact me again (3/3)"),
    ],
)
async def test_a_stop_cut_into_parts_counts_without_the_model(world, parts):
    await world.open()
    await world.stop("emotion")
    *earlier, last = [(await world.say(part)).status for part in parts]
    assert ({*earlier}, last) == ({Status.STATUS_OPEN}, Status.STATUS_STOPPED)


async def test_the_model_reads_the_parts_as_one_though_the_first_was_answered(world):
    await world.open()
    world.emotion.readings["I would rather you let me be"] = certain(Signal.CEASE_CONTACT)
    assert (await world.say("1/2 I would rather you")).HasField("offer")
    assert move(await world.say("2/2 let me be")) is Move.STOP


@pytest.mark.parametrize("verb", ["Liked", "Disliked"])
async def test_a_reaction_gets_no_reply_and_the_next_yes_agrees(world, verb):
    opening = await world.open()
    reaction = await world.say(f"{verb} “{opening.reply.text}”")
    assert (reaction.HasField("reply"), reaction.status) == (False, Status.STATUS_OPEN)
    assert reaction.insight.reading.acts == [types.DIALOGUE_ACT_AUTOMATIC]
    await world.say("yes")
    assert (await world.current()).agreement.id == opening.offer.id


async def test_a_turn_reports_its_acts_topics_quantities_and_least_sure_part(world):
    await world.open(mandate=WIDE)
    text = world.hears(
        "rent is 900 so 300 a week is all I have. is this on my credit?",
        *("propose", ("limit", 0.9), ("reject", 0.1), ("credit_report", 0.95), ("bot", 0.1)),
        "week",
        irrelevant="900",
        instalment=("300", 0.75),
    )
    await world.say(text)
    reading = (await world.turns())[-1].insight.reading
    acts = {types.DIALOGUE_ACT_PROPOSE, types.DIALOGUE_ACT_LIMIT, types.DIALOGUE_ACT_ASK}
    assert ({*reading.acts}, reading.topics) == (acts, [types.TOPIC_CREDIT_REPORT])
    role = types.QUANTITY_ROLE_INSTALMENT
    assert reading.quantities == [types.Quantity(words="300", role=role, confidence=0.75)]
    assert reading.confidence == 0.75
    revised = (await world.say("400 a week")).insight.reading
    assert (revised.acts, revised.confidence) == ([types.DIALOGUE_ACT_REVISE], 0.999)


async def test_read_message_merges_the_earlier_texts_and_stores_nothing(world):
    earlier = [
        world.hears("I can do 75", "propose", sum="75"),
        world.hears("every other friday", "propose", "fortnight", payday="friday"),
        world.hears("who is this?", "sender"),
    ]
    text = world.hears("make it 85", "propose", instalment="85")
    given = {"today": date(2026, 3, 2), "balance": BALANCE}
    reading = await world.client.read_message(text, earlier_texts=earlier, **given)
    plan, (payday,) = reading.proposal.instalments, reading.proposal.paydays
    assert (plan.amount.amount, plan.every, payday.weekday) == ("85.00", types.PERIOD_FORTNIGHT, 5)
    assert (reading.acts, reading.topics) == ([types.DIALOGUE_ACT_REVISE], [])
    assert world.emotion.settings == [
        Setting(),
        Setting(Asked.FREQUENCY, Shape.NONE, Shape.SUM),
        *[Setting(Asked.OFFER, Shape.PLAN, Shape.PLAN)] * 2,
    ]
    assert (await world.client.read_message(text, **given)).proposal.gap == types.GAP_FREQUENCY
    assert await world.events() == []


async def test_read_message_takes_twenty_earlier_texts_and_no_more(world):
    await world.client.read_message("hm", earlier_texts=["hm"] * 20)
    assert len(world.emotion.asked) == 21
    with refused("INVALID_ARGUMENT", "earlier_texts.*20"):
        await world.client.read_message("hm", earlier_texts=["hm"] * 21)
    with refused("INVALID_ARGUMENT", r"earlier_texts\[1\]"):
        await world.client.read_message("hm", earlier_texts=["hm", "x" * 20_001])
    assert len(world.emotion.asked) == 21


async def test_a_responder_that_the_model_misses_is_answered_only_twice(world):
    await world.open()
    away, asking = "Out on the tractor until the harvest is in", "and what is this debt for?"
    world.hears(away)
    world.hears(asking, "debt")
    replies = [(await world.say(text)).HasField("reply") for text in [away] * 4 + [asking] * 3]
    assert replies == [True, True, False, False, True, True, True]


async def test_a_reaction_does_not_hide_a_message_that_the_model_has_yet_to_read(world):
    opening, words = await world.open(), "You can guess the rest"
    world.emotion.readings[words] = certain(Signal.SELF_HARM)
    await world.stop("emotion")
    await world.say(words)
    await world.say(f"Liked “{opening.reply.text}”")
    await world.start("emotion", int(world.settings.emotion_address.rpartition(":")[2]))
    await world.wait_for(Status.STATUS_HANDED_OFF)
    assert types.SIGNAL_SELF_HARM in (await world.current()).signals


@pytest.mark.parametrize("text", ['🛑 "STOP"', "😡“stop”"])
async def test_a_quoted_keyword_is_no_reaction(world, text):
    await world.open()
    assert (await world.say(text)).status == Status.STATUS_STOPPED


async def test_a_worrying_answer_counts_even_if_it_sounds_automatic(world):
    await world.open()
    first, second = "what is the point", world.hears("I will not be replying again", "automatic")
    world.emotion.readings[first] = world.emotion.readings[second] = uncertain(Signal.SELF_HARM)
    assert move(await world.say(first)) is Move.CHECK
    assert "988" in (await world.say(second)).reply.text
    assert (await world.current()).handoff.urgent


async def test_the_first_part_of_a_text_agrees_nothing(world):
    await world.open()
    turn = await world.say(world.hears("(1/2) Yes I agree to that", "accept"))
    assert (turn.status, move(turn)) == (Status.STATUS_OPEN, Move.CLARIFY)


async def test_a_rise_is_applied_once_though_its_message_is_read_twice(world):
    await world.open(mandate=WIDE)
    await world.say("$4000 a month")
    port = int(world.settings.strategy_address.rpartition(":")[2])
    await world.stop("strategy")
    assert move(await world.say(world.hears("100 more", "propose", increase="100"))) is Move.WAIT
    await world.start("strategy", port)
    turn = await world.say(world.hears("hello?", "greet"))
    assert turn.insight.reading.proposal.instalments.amount.amount == "4100.00"


async def test_a_mail_that_is_only_a_picture_goes_to_a_person(world):
    await world.open()
    turn = await world.say('<html><body><img src="cid:letter.jpg"></body></html>')
    assert turn.status == Status.STATUS_HANDED_OFF


async def test_nothing_is_bargained_on_a_reading_that_has_no_understanding(world, monkeypatch):
    await world.open()
    monkeypatch.setattr("tests.negotiation.world.write_understanding", lambda _: None)
    assert move(await world.say("I sent the money on Monday")) is Move.WAIT
