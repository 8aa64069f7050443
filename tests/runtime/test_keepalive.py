"""A server that vanishes closes no connection. Its callers must notice, and carry on."""

import asyncio
import json
import re
import shutil
import subprocess
from contextlib import aclosing, asynccontextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path

import grpc
import pytest

from eq_negotiator.client import AsyncClient, Client, NegotiatorError
from eq_negotiator.runtime.channels import Link
from eq_negotiator.v1 import emotion_service_pb2 as emotion
from eq_negotiator.v1.emotion_service_pb2_grpc import EmotionServiceStub
from tests.negotiation.world import World
from tests.silent_proxy import SilentProxy

ROOT = Path(__file__).parents[2]
# Under the minute that gRPC may wait for an answer to a ping, if left to itself.
PATIENCE = 50
# More than gRPC sends without data, and more than a server forgives if they come too often.
MANY_PINGS = 6
INTERVALS = {"grpc.keepalive_time_ms", "grpc.http2.min_ping_interval_without_data_ms"}
SPEED = ContextVar("speed", default=1)


@pytest.fixture(autouse=True)
def _speed_divides_ping_intervals(monkeypatch):
    def scaled(options):
        return [
            (name, value // SPEED.get() if name in INTERVALS else value) for name, value in options
        ]

    def channel(real):
        return lambda target, options: real(target, scaled(options))

    server = grpc.aio.server
    monkeypatch.setattr(grpc, "insecure_channel", channel(grpc.insecure_channel))
    monkeypatch.setattr(grpc.aio, "insecure_channel", channel(grpc.aio.insecure_channel))
    monkeypatch.setattr(
        grpc.aio, "server", lambda options, **rest: server(options=scaled(options), **rest)
    )


@asynccontextmanager
async def async_watcher(address, seen):
    async def watch():
        async for event in client.watch_events():
            seen.append(event.sequence)

    async with AsyncClient(address) as client:
        watching = asyncio.create_task(watch())
        try:
            yield
        finally:
            watching.cancel()


@asynccontextmanager
async def blocking_watcher(address, seen):
    def watch():
        with suppress(NegotiatorError, ValueError):  # Closing the client ends it.
            for event in client.watch_events():
                seen.append(event.sequence)

    with Client(address) as client:
        asyncio.get_running_loop().run_in_executor(None, watch)
        yield


@asynccontextmanager
async def node_watcher(folder, address, seen):
    async def watch():
        async for line in node.stdout:
            seen.append(int(json.loads(line)["sequence"]))

    node = await asyncio.create_subprocess_exec(
        "node", folder / "watch.js", address, stdout=subprocess.PIPE
    )
    watching = asyncio.create_task(watch())
    try:
        yield
    finally:
        node.kill()
        await asyncio.gather(node.wait(), watching)


async def caught_up(world, seen):
    expected = [event.sequence for event in await world.events()]
    async with asyncio.timeout(PATIENCE):
        while len(seen) < len(expected):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert seen == expected


async def many_pings_go_unpunished(proxy):
    calls, pings = proxy.calls, proxy.pings
    async with asyncio.timeout(PATIENCE):
        await proxy.until(lambda: proxy.pings >= pings + MANY_PINGS)
    assert proxy.calls == calls
    assert "too_many_pings" not in proxy.farewells


async def retirement(proxy):
    async with asyncio.timeout(PATIENCE):
        await proxy.until(lambda: proxy.farewells)


async def stream_resumes(world, watcher, *, quiet, retired):
    seen = []
    async with SilentProxy(world.address).running() as proxy, watcher(proxy.address, seen):
        await world.open()
        await caught_up(world, seen)
        if retired:
            await retirement(proxy)
        if quiet:
            await many_pings_go_unpunished(proxy)
        proxy.silence()
        before = len(seen)
        await world.say("I want to speak to a person")
        await caught_up(world, seen)
        assert len(seen) > before


async def call_is_sent_again(world, _, *, quiet, retired):
    async with (
        SilentProxy(world.settings.emotion_address).running() as proxy,
        aclosing(Link(proxy.address, None, 1)) as link,
    ):
        gate = world.emotion.hold()
        call = EmotionServiceStub(link.channel).Recognize(emotion.RecognizeRequest(text="hi"))
        await gate.reached.wait()
        if retired:
            await retirement(proxy)
        if quiet:
            await many_pings_go_unpunished(proxy)
        proxy.silence()
        assert (await asyncio.wait_for(call, PATIENCE)).HasField("perception")
        assert proxy.calls == 2


async def idle_link_pings(world, _, **__):
    async with (
        SilentProxy(world.settings.emotion_address).running() as proxy,
        aclosing(Link(proxy.address, None, 1)) as link,
    ):
        await EmotionServiceStub(link.channel).Recognize(emotion.RecognizeRequest(text="hi"))
        await many_pings_go_unpunished(proxy)


async def play(database, story, watcher, speed, retired, quiet=True):
    SPEED.set(speed)
    async with World(database, connection_seconds=3 if retired else 600) as world:
        await story(world, watcher, quiet=quiet and speed > 1, retired=retired)


async def test_clients_and_links_outlive_a_silent_server(tmp_path):
    stories = {
        "asyncio client": (stream_resumes, async_watcher),
        "blocking client": (stream_resumes, blocking_watcher),
        "link": (call_is_sent_again, None),
    }
    cases = {
        f"{name}, {speed=}, {retired=}": (*story, speed, retired)
        for name, story in stories.items()
        for speed, retired in [(1, True), (8, False), (8, True)]
    }
    cases["idle link"] = (idle_link_pings, None, 8, False)
    plays = (play(tmp_path / f"{n}.db", *case) for n, case in enumerate(cases.values()))
    outcomes = await asyncio.gather(*plays, return_exceptions=True)
    assert {name: error for name, error in zip(cases, outcomes, strict=True) if error} == {}


@pytest.fixture
def quick_node_example(tmp_path):
    for folder in ("clients/node", "protos"):
        shutil.copytree(ROOT / folder, tmp_path / folder, symlinks=True)
    folder = tmp_path / "clients/node"
    subprocess.run(["npm", "install"], cwd=folder, check=True, capture_output=True)
    source = folder / "connection.js"
    source.write_text(re.sub(r'(keepalive_time_ms": \w+)', r"\1 / 8", source.read_text()))
    return folder


@pytest.mark.skipif(not shutil.which("npm"), reason="Node is not installed")
async def test_the_node_example_outlives_a_silent_server(quick_node_example, tmp_path):
    watcher = partial(node_watcher, quick_node_example)
    await asyncio.gather(
        play(tmp_path / "young.db", stream_resumes, watcher, 8, retired=False),
        # Node does not ping on a retired connection: it moves the stream to a new one.
        play(tmp_path / "retired.db", stream_resumes, watcher, 8, retired=True, quiet=False),
    )
