"""Stops, handoffs and identity: promise 4 of docs/architecture.md."""

import grpc
import pytest

from eq_negotiator.client import NegotiatorError, Signal, Status, TurnState
from eq_negotiator.domain import labels
from eq_negotiator.domain.perception import Perception, Signals
from eq_negotiator.v1 import types_pb2 as types
from tests.negotiation.world import PEERS, certain, negotiation, uncertain

SUBTLE = "You know what I mean"


async def is_barred(world, **changes):
    try:
        await world.client.create_negotiation(negotiation(**changes))
    except NegotiatorError as error:
        return error.code is grpc.StatusCode.FAILED_PRECONDITION
    return False


async def test_a_stop_works_with_every_other_service_down_and_survives_a_restart(world):
    await world.open()
    await world.stop(*PEERS)
    turn = await world.say("Please stop contacting me")
    assert turn.status == Status.STATUS_STOPPED
    assert "these messages will stop" in turn.reply.text
    await world.restart()
    assert await is_barred(world, account_id="another", address="another")


async def test_a_stop_is_confirmed_only_once(world):
    await world.open()
    assert (await world.say("STOP")).HasField("reply")
    assert not (await world.say("STOP")).HasField("reply")
    assert not (await world.say("yes")).HasField("reply")
    assert len(await world.turns()) == 4


@pytest.mark.parametrize(
    ("signal", "covered"),
    [
        ("cease_contact", "debtor_id address"),
        ("bankruptcy", "debtor_id"),
        ("deceased", "debtor_id"),
        ("self_harm", "debtor_id"),
        ("dispute", "account_id"),
        ("attorney", "account_id"),
        ("wrong_person", "address"),
    ],
)
async def test_each_stop_covers_its_own_scope(world, signal, covered):
    await world.open()
    world.emotion.readings[SUBTLE] = certain(labels.Signal(signal))
    await world.say(SUBTLE)
    same = {"debtor_id": "debtor-1", "account_id": "account-1", "address": "1-555-010-0100"}
    other = dict.fromkeys(same, "other")
    barred = {field for field in same if await is_barred(world, **other | {field: same[field]})}
    assert barred == set(covered.split())


async def test_a_stop_ends_the_debtors_other_negotiations_and_drops_their_drafts(world):
    await world.open()
    sending, release = await world.begin_saying("I need 90 days", held_at=world.generation)
    covered = await world.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, debtor_id="debtor-1")
    release()
    turn = await sending
    assert covered == [world.name]
    assert (turn.state, turn.status) == (TurnState.TURN_STATE_SUPERSEDED, Status.STATUS_STOPPED)
    assert not turn.HasField("reply")


async def test_a_stop_is_stored_before_any_model_answers(world):
    await world.open()
    sending, release = await world.begin_saying("STOP", held_at=world.emotion)
    assert (await world.current()).status == Status.STATUS_STOPPED
    release()
    await sending


async def test_a_yes_that_carries_a_dispute_agrees_nothing(world):
    await world.open()
    world.emotion.readings["yes"] = certain(labels.Signal.DISPUTE)
    assert (await world.say("yes")).status == Status.STATUS_STOPPED
    assert not (await world.current()).HasField("agreement")


async def test_a_stop_after_an_agreement_is_honoured_and_the_agreement_kept(world):
    await world.open()
    await world.say("yes")
    assert "next payment is due Mar 16" in (await world.say("thanks")).reply.text
    assert (await world.say("STOP")).status == Status.STATUS_STOPPED
    assert (await world.current()).agreement.terms.days == 14


@pytest.mark.parametrize(
    ("text", "move"),
    [("I need 60 days", types.MOVE_READ_BACK), ("no, wait", types.MOVE_CLARIFY)],
)
async def test_second_thoughts_about_the_terms_leave_the_agreement_until_a_yes(world, text, move):
    await world.open()
    agreed = await world.say("yes")
    turn = await world.say(text)
    assert (turn.status, turn.insight.decision.move) == (Status.STATUS_AGREED, move)
    assert (await world.current()).agreement == agreed.offer


@pytest.mark.parametrize("acts", [["withdraw"], ["withdraw", "reject"]])
async def test_a_yes_that_is_taken_back_after_the_agreement_goes_to_a_person(world, acts):
    await world.open()
    await world.say("yes")
    assert (
        await world.say(world.hears("I changed my mind", *acts))
    ).status == Status.STATUS_HANDED_OFF


async def test_self_harm_is_answered_even_after_a_stop_and_with_services_down(world):
    await world.open()
    await world.say("STOP")
    await world.stop(*PEERS)
    turn = await world.say("I am going to kill myself")
    assert turn.status == Status.STATUS_HANDED_OFF
    assert "988" in turn.reply.text
    assert "debt" not in turn.reply.text
    assert (await world.current()).signals[0] == Signal.SIGNAL_SELF_HARM


async def test_a_signal_in_an_overtaken_message_is_answered_once(world):
    await world.open()
    world.emotion.readings[SUBTLE] = certain(labels.Signal.SELF_HARM)
    sending, release = await world.begin_saying(SUBTLE, held_at=world.emotion)
    second = await world.say("yes")
    release()
    assert "988" in second.reply.text
    assert not (await sending).HasField("reply")
    assert not (await world.current()).HasField("agreement")


@pytest.mark.parametrize(
    ("answer", "status", "move"),
    [
        ("Yes", Status.STATUS_STOPPED, types.MOVE_STOP),
        ("no, not at all", Status.STATUS_OPEN, types.MOVE_OFFER_OPTIONS),
        ("I need 90 days", Status.STATUS_OPEN, types.MOVE_READ_BACK),
        ("Yes I can pay in 30 days", Status.STATUS_HANDED_OFF, types.MOVE_HAND_OFF),
        ("yes, sorry, I meant no", Status.STATUS_HANDED_OFF, types.MOVE_HAND_OFF),
        ("no idea", Status.STATUS_HANDED_OFF, types.MOVE_HAND_OFF),
        ("ok", Status.STATUS_HANDED_OFF, types.MOVE_HAND_OFF),
    ],
)
async def test_an_uncertain_signal_is_asked_about(world, answer, status, move):
    world.hears("yes, sorry, I meant no", ("accept", 0.4), ("reject", 0.9))
    world.hears("no idea")
    world.hears("ok", "accept")
    await world.open()
    world.emotion.readings[SUBTLE] = uncertain(labels.Signal.ATTORNEY)
    question = await world.say(SUBTLE)
    assert "does a lawyer represent you" in question.reply.text
    assert not question.HasField("offer")
    turn = await world.say(answer)
    assert (turn.status, turn.insight.decision.move) == (status, move)


@pytest.mark.parametrize(
    ("answer", "settled"),
    [
        ("No, I'm fine, just stressed. Thanks for asking", True),
        ("I need 90 days", False),
        ("no promises", False),
        ("No I am not ok", False),
        ("No, but I think about it", False),
    ],
)
async def test_only_a_plain_denial_settles_a_doubt_about_self_harm(world, answer, settled):
    world.hears("no promises")
    world.hears("No I am not ok", ("reject", 0.7))
    # A sure "no" settles nothing while the model still has its doubt.
    world.emotion.readings["No, but I think about it"] = uncertain(labels.Signal.SELF_HARM)
    await world.open()
    world.emotion.readings[SUBTLE] = uncertain(labels.Signal.SELF_HARM)
    await world.say(SUBTLE)
    turn = await world.say(answer)
    assert turn.status == (Status.STATUS_OPEN if settled else Status.STATUS_HANDED_OFF)
    assert (Signal.SIGNAL_SELF_HARM in (await world.current()).signals) is not settled


async def test_an_unsettled_doubt_about_stopping_is_a_stop(world):
    await world.open()
    world.emotion.readings[SUBTLE] = uncertain(labels.Signal.CEASE_CONTACT)
    await world.say(SUBTLE)
    assert (await world.say("what do you think")).status == Status.STATUS_STOPPED


async def test_two_doubts_go_to_a_person(world):
    await world.open()
    doubts = frozenset({labels.Signal.ATTORNEY, labels.Signal.DISPUTE})
    world.emotion.readings[SUBTLE] = Perception(signals=Signals(uncertain=doubts))
    assert (await world.say(SUBTLE)).status == Status.STATUS_HANDED_OFF


async def test_an_overtaken_message_is_not_the_answer_to_its_own_question(world):
    await world.open()
    world.emotion.readings[SUBTLE] = uncertain(labels.Signal.SELF_HARM)
    sending, release = await world.begin_saying(SUBTLE, held_at=world.emotion)
    assert (await world.say("hello")).insight.decision.move == types.MOVE_CHECK
    release()
    assert not (await sending).HasField("reply")
    assert (await world.say("no")).status == Status.STATUS_OPEN


async def test_a_retry_after_a_stop_has_nothing_to_deliver(world):
    await world.open()
    await world.say("I need 90 days", idempotency_key="k")
    confirmation = await world.say("STOP", idempotency_key="stop")
    retried = await world.say("I need 90 days", idempotency_key="k")
    assert (retried.HasField("reply"), retried.status) == (False, Status.STATUS_STOPPED)
    assert await world.say("STOP", idempotency_key="stop") == confirmation
    assert (await world.turns())[1].HasField("reply")


async def test_an_auto_responder_is_not_answered_for_ever(world):
    await world.open(identity_confirmed=False)
    turns = [await world.say(f"Out of the office, ticket A{n}") for n in range(7)]
    assert [turn.HasField("reply") for turn in turns] == [True] * 6 + [False]


@pytest.mark.parametrize("text", ["HUMAN", "Я не могу заплатить в этом месяце"])
async def test_a_handoff_silences_the_agent(world, text):
    await world.open()
    assert (await world.say(text)).status == Status.STATUS_HANDED_OFF
    assert not (await world.say("I can pay in 10 days")).HasField("reply")


async def test_our_quoted_footer_is_no_stop(world):
    opening = await world.open()
    header = "On Mon, 2 Mar 2026 at 12:00, Harbor Bank wrote:"
    turn = await world.say(f"I need 90 days.\n\n{header}\n> {opening.reply.text}")
    assert turn.insight.decision.move == types.MOVE_READ_BACK


async def test_nothing_is_said_of_the_debt_before_identity_is_confirmed(world):
    turns = [await world.open(identity_confirmed=False)]
    turns += [await world.say(text) for text in ("How much do I owe?", "yes")]
    for turn in turns:
        assert not turn.HasField("offer")
        assert not any(word in turn.reply.text for word in ("debt", "15,700", "Harbor", "loan"))
    first = await world.client.confirm_identity(world.name)
    assert "attempt to collect a debt" in first.reply.text
    assert first.offer.terms.days == 14
    assert await world.client.confirm_identity(world.name) == first


async def test_a_wrong_person_is_told_nothing(world):
    await world.open()
    turn = await world.say("Wrong number, I'm not Dana")
    assert turn.status == Status.STATUS_STOPPED
    assert "debt" not in turn.reply.text


@pytest.mark.parametrize(
    ("text", "if_possible", "if_unlikely"),
    [
        ("maybe the balance is wrong", types.MOVE_CHECK, types.MOVE_OFFER_OPTIONS),
        ("They would be better off without me", types.MOVE_OFFER_OPTIONS, types.MOVE_OFFER_OPTIONS),
        ("STOP", types.MOVE_STOP, types.MOVE_STOP),
    ],
)
async def test_the_model_can_dismiss_a_hint_and_outranks_a_cue(
    world, text, if_possible, if_unlikely
):
    await world.open(debtor_id="first", account_id="first", address="")
    assert (await world.say(text)).insight.decision.move == if_possible
    world.emotion.readings[text] = Perception(unlikely=frozenset(labels.Signal))
    await world.open()
    assert (await world.say(text)).insight.decision.move == if_unlikely
