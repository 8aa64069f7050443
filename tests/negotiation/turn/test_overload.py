import asyncio
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from prometheus_client import CollectorRegistry
from sqlalchemy import func, select

from eq_negotiator.client import Status
from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.negotiation.storage.tables import Secret
from eq_negotiator.runtime.channels import open_channel
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1.negotiation_service_pb2_grpc import NegotiationServiceStub
from tests.negotiation.world import negotiation, one_database, uncertain


async def code_of(call):
    return (await call.code()).name


@one_database
async def test_a_full_replica_sheds_openings_then_messages_and_never_a_stop(world):
    await world.restart(max_concurrent_turns=4)
    names = []
    for number in range(6):
        await world.open(debtor_id=f"d{number}", account_id=f"a{number}", address="")
        names.append(world.name)

    async def occupy(name):
        world.name = name
        return await world.begin_saying("I need 60 days", world.emotion)

    async with open_channel(world.address) as channel:
        stub = NegotiationServiceStub(channel)
        opening = pb.CreateNegotiationRequest(negotiation=negotiation())
        message = pb.SendMessageRequest(name=names[4], text="90 days?", idempotency_key="k")
        stuck = [await occupy(name) for name in names[:3]]
        assert await code_of(stub.CreateNegotiation(opening)) == "RESOURCE_EXHAUSTED"
        stuck.append(await occupy(names[3]))
        assert world.registry.get_sample_value("eqn_turns_in_progress") == 4
        assert await code_of(stub.SendMessage(message)) == "RESOURCE_EXHAUSTED"
        assert len([turn async for turn in world.client.list_turns(names[4])]) == 1
        assert (await world.client.send_message(names[5], "STOP")).status == Status.STATUS_STOPPED

        for task, release in stuck:
            release()
            assert (await task).HasField("offer")
        assert (await stub.SendMessage(message)).turn.HasField("offer")
        assert await code_of(stub.CreateNegotiation(opening)) == "OK"
    assert world.registry.get_sample_value("eqn_turns_in_progress") == 0


@one_database
async def test_the_answer_to_our_question_about_a_stop_passes_a_full_replica(world):
    await world.restart(max_concurrent_turns=1)
    await world.open(debtor_id="asked", account_id="asked", address="")
    asked, world.emotion.readings["hm"] = world.name, uncertain(Signal.CEASE_CONTACT)
    await world.say("hm")
    await world.open()
    task, release = await world.begin_saying("I need 60 days", world.emotion)
    assert (await world.client.send_message(asked, "yes")).status == Status.STATUS_STOPPED
    release()
    await task


@one_database
async def test_a_refused_intake_gives_its_room_back(world):
    await world.restart(max_concurrent_turns=1)
    await world.open()
    for _ in range(2):
        with pytest.raises(Exception, match="NOT_FOUND"):
            await world.client.send_message("negotiations/none", "hello")
    assert (await world.say("I need 60 days")).HasField("offer")


async def test_a_backlog_of_writes_holds_up_no_read(database):
    registry, entered, release = CollectorRegistry(), threading.Event(), threading.Event()

    def stall(session):
        entered.set()
        release.wait(60)

    def depth():
        return registry.get_sample_value("eqn_queue_depth", {"queue": "database"})

    with closing(Database(database, registry)) as opened:
        writes = [asyncio.create_task(opened.write(stall, "busy tenant")) for _ in range(20)]
        await asyncio.to_thread(entered.wait)
        try:
            async with asyncio.timeout(4):
                count = select(func.count()).select_from(Secret)
                assert await opened.read(lambda session: session.scalar(count)) == 0
                if database.startswith("postgres"):
                    assert await opened.write(lambda session: "done", "other tenant") == "done"
            assert depth() == 19
            writes.pop().cancel()
        finally:
            release.set()
        await asyncio.gather(*writes)
    assert depth() == 0


async def test_the_oldest_handoff_that_nobody_has_taken_is_timed(world):
    await world.restart(lease_seconds=0.15)
    await world.open()
    await world.say("I am going to kill myself")
    world.now += timedelta(minutes=3)

    async def becomes(urgent, seconds):
        async with asyncio.timeout(30):
            labels = {"urgent": urgent}
            while world.registry.get_sample_value("eqn_handoff_wait_seconds", labels) != seconds:  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    await becomes("true", 180)
    await becomes("false", 0)
    await world.staff.take_over(world.name)
    await becomes("true", 0)
