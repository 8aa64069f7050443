"""Retries, races, restarts and outages: promises 1, 6 and 7 of docs/architecture.md."""

import asyncio
import logging
from contextlib import closing
from datetime import timedelta

import grpc
import pytest
from prometheus_client import generate_latest

from eq_negotiator.client import NegotiatorError, Status, TurnState
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.policy import Policies
from eq_negotiator.negotiation.reading import reader, screen
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.negotiation.storage.store import Store, agent_for
from eq_negotiator.negotiation.turn import intake
from eq_negotiator.negotiation.turn.identity_answers import Answered
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types
from tests.negotiation.world import World, certain, negotiation


async def test_a_retry_returns_the_same_turn(world):
    await world.open()
    turns = await asyncio.gather(
        *(world.say("I need 90 days", idempotency_key="sms-1") for _ in range(5))
    )
    await world.restart()
    assert turns == [await world.say("I need 90 days", idempotency_key="sms-1")] * 5
    assert len(await world.turns()) == 2


async def test_a_key_cannot_be_reused(world):
    first = await world.client.create_negotiation(negotiation(), idempotency_key="k")
    assert await world.client.create_negotiation(negotiation(), idempotency_key="k") == first
    world.name = first.negotiation.name
    await world.say("I need 90 days", idempotency_key="k")
    for call in (
        world.say("yes", idempotency_key="k"),
        world.client.create_negotiation(negotiation(debtor_id="other"), idempotency_key="k"),
    ):
        with pytest.raises(NegotiatorError) as raised:
            await call
        assert raised.value.code is grpc.StatusCode.ALREADY_EXISTS


async def test_a_newer_message_supersedes_a_draft_and_both_are_read(world):
    await world.open()
    sending, release = await world.begin_saying("I need 90 days", held_at=world.generation)
    second = await world.say("please")
    release()
    first = await sending
    assert (first.state, first.HasField("reply")) == (TurnState.TURN_STATE_SUPERSEDED, False)
    assert second.insight.reading.proposal.days == 90


@pytest.mark.parametrize("heard", [["reject"], []], ids=["understood", "not understood"])
async def test_a_yes_taken_back_in_time_agrees_nothing(world, heard):
    await world.open()
    sending, release = await world.begin_saying("yes", held_at=world.emotion)
    await world.say(world.hears("wait, no", *heard))
    release()
    await sending
    assert (await world.current()).status == Status.STATUS_OPEN


async def test_a_turn_finishes_after_its_caller_hangs_up(world):
    await world.open()
    sending, release = await world.begin_saying("yes", world.emotion, idempotency_key="k")
    sending.cancel()
    release()
    await world.wait_for(Status.STATUS_AGREED)
    assert (await world.turns())[-1].HasField("reply")


async def test_a_turn_cut_off_by_a_restart_is_resumed(world):
    await world.open()
    sending, _ = await world.begin_saying("I need 90 days", world.generation, idempotency_key="k")
    sending.cancel()
    await world.restart()
    turn = await world.say("I need 90 days", idempotency_key="k")
    assert (turn.name[-2:], turn.insight.decision.move) == ("/2", types.MOVE_READ_BACK)
    assert (await world.say("yes")).offer == turn.offer


async def test_another_process_keeps_a_turn_until_its_lease_runs_out(world):
    await world.open()
    with closing(Database(world.database)) as other:
        store = Store(other, Policies(None), lambda: world.now, None)
        arguments = (timedelta(seconds=15), world.name, "k", screen("yes"), Answered("yes"))
        await store.write(agent_for("default"), intake.receive_message, *arguments)
    retry = asyncio.create_task(world.say("yes", idempotency_key="k"))
    await asyncio.wait([retry], timeout=0.4)
    assert (await world.turns())[-1].state == TurnState.TURN_STATE_PENDING
    world.now += timedelta(seconds=16)
    assert (await retry).status == Status.STATUS_AGREED


@pytest.mark.parametrize(
    ("down", "verdict"),
    [("generation", types.VERDICT_ALLOWED), ("audit", types.VERDICT_PREAPPROVED)],
)
async def test_a_template_goes_when_generation_or_audit_is_down(world, down, verdict):
    await world.open()
    world.generation.drafts = ["A sentence that nobody audited."]
    await world.stop(down)
    turn = await world.say("I need 90 days")
    assert "nobody audited" not in turn.reply.text
    assert turn.HasField("offer")
    assert (turn.insight.wording_source, turn.insight.verdict) == (
        pb.WORDING_SOURCE_FALLBACK,
        verdict,
    )
    assert [pb.Stage.Name(stage) for stage in turn.insight.failed_stages] == [
        f"STAGE_{down.upper()}"
    ]


async def test_a_stalled_model_runs_into_its_deadline(world):
    await world.open()
    world.settings = world.settings.model_copy(update={"generation_timeout": 0.2})
    await world.restart()
    sending, _ = await world.begin_saying("I need 90 days", held_at=world.generation)
    assert (await sending).insight.wording_source == pb.WORDING_SOURCE_FALLBACK


@pytest.mark.parametrize("down", ["emotion", "strategy"])
async def test_a_holding_reply_goes_when_emotion_or_strategy_is_down(world, down):
    await world.open()
    await world.stop(down)
    turn = await world.say("yes")
    assert (turn.status, turn.insight.decision.move) == (Status.STATUS_OPEN, types.MOVE_WAIT)
    assert not turn.HasField("offer")
    assert "15,700" not in turn.reply.text


async def test_a_message_from_an_outage_is_read_afterwards(world):
    await world.open()
    world.emotion.readings["You know what I mean"] = certain(Signal.DISPUTE)
    await world.stop("emotion")
    await world.say("You know what I mean")
    await world.start("emotion")
    await world.restart()
    await world.wait_for(Status.STATUS_STOPPED)
    assert "dispute has been recorded" in (await world.say("hello?")).reply.text


async def test_a_crash_hands_off_and_leaks_no_text(world, monkeypatch, caplog):
    def crash(messages, context):
        raise ValueError(messages[0].own_words)

    caplog.set_level(logging.DEBUG)
    await world.open()
    await world.say("my secret is marzipan")
    monkeypatch.setattr(reader, "_by_rules", crash)
    assert (await world.say("marzipan again")).status == Status.STATUS_HANDED_OFF
    metrics = generate_latest(world.registry).decode()
    assert "ValueError" in caplog.text
    assert 'eqn_stage_duration_seconds_count{stage="emotion"} 1.0' in metrics
    assert "marzipan" not in caplog.text + metrics


async def test_a_crash_does_not_silence_the_answer_to_self_harm(world, monkeypatch):
    await world.open()
    monkeypatch.setattr(reader, "_by_rules", None)
    assert "988" in (await world.say("I am going to kill myself")).reply.text


async def test_no_offer_goes_out_while_a_message_is_half_read(world):
    await world.open(identity_confirmed=False)
    world.emotion.readings["You know what I mean"] = certain(Signal.MILITARY)
    await world.stop("emotion")
    await world.say("You know what I mean")
    assert not (await world.client.confirm_identity(world.name)).HasField("offer")
    await world.start("emotion")
    await world.restart()
    await world.wait_for(Status.STATUS_HANDED_OFF)


async def test_messages_at_once_on_two_replicas_are_all_kept_and_none_twice(world):
    await world.open()
    async with World(world.database) as other:
        other.name = world.name
        # Each message goes to both replicas, as when a gateway retries too soon.
        sending = [
            replica.say(f"I need {90 - n} days", idempotency_key=str(n))
            for n in range(4)
            for replica in (world, other)
        ]
        answers = await asyncio.gather(*sending)
    assert [turn.name for turn in answers[::2]] == [turn.name for turn in answers[1::2]]
    turns = await world.turns()
    assert [turn.name.rpartition("/")[2] for turn in turns] == list("12345")
    assert {turn.debtor_text for turn in turns[1:]} == {f"I need {90 - n} days" for n in range(4)}
    assert turns[-1].HasField("reply")
