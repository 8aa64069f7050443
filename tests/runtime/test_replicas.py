"""A link to a name with several addresses, as a headless Service gives it."""

import asyncio
import socket
import struct
from collections import Counter
from contextlib import AsyncExitStack, aclosing, closing

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client import CollectorRegistry

from eq_negotiator.runtime.channels import Link, open_channel
from eq_negotiator.runtime.server import Service, rpc_histogram, serving
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.v1 import generation_service_pb2 as pb
from eq_negotiator.v1 import generation_service_pb2_grpc as rpc
from tests.postgres import free_port


class Names(asyncio.DatagramProtocol):
    """A DNS server that answers every question for an IPv4 address with `hosts`."""

    def __init__(self, *hosts):
        self.hosts = list(hosts)

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, query, sender):
        question = query[12 : query.index(0, 12) + 5]
        hosts = self.hosts if question[-4:-2] == b"\0\1" else []
        answers = (struct.pack("!3HIH", 0xC00C, 1, 1, 0, 4) + socket.inet_aton(h) for h in hosts)
        header = query[:2] + struct.pack("!5H", 0x8580, 1, len(hosts), 0, 0)
        self.transport.sendto(header + question + b"".join(answers), sender)


class Replica(rpc.GenerationServiceServicer):
    def __init__(self, host):
        self.host = host

    async def GetModel(self, request, context):
        return pb.GetModelResponse(model=pb.Model(name=self.host))


def replica(host, port, **settings):
    service = Service(pb.DESCRIPTOR, rpc.add_GenerationServiceServicer_to_server, Replica(host))
    latency = rpc_histogram(CollectorRegistry())
    return serving("generation", service, host, port, Settings(**settings), latency)


async def who_answers(channel):
    response = await rpc.GenerationServiceStub(channel).GetModel(pb.GetModelRequest(), timeout=30)
    return response.model.name


async def test_calls_reach_a_new_replica_and_none_fails_when_the_old_one_stops():
    old, new, port = "127.0.0.2", "127.0.0.3", free_port()
    transport, names = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: Names(old), local_addr=("127.0.0.1", 0)
    )
    name = f"dns://127.0.0.1:{transport.get_extra_info('sockname')[1]}/generation.test.:{port}"
    async with AsyncExitStack() as stack, AsyncExitStack() as first:
        stack.enter_context(closing(transport))
        await first.enter_async_context(replica(old, port, connection_seconds=0.5))
        link = await stack.enter_async_context(aclosing(Link(name, None, 1)))
        assert await who_answers(link.channel) == old

        await stack.enter_async_context(replica(new, port))
        names.hosts.append(new)
        async with asyncio.timeout(20):
            while await who_answers(link.channel) != new:
                pass
        shares = Counter([await who_answers(link.channel) for _ in range(200)])
        assert shares.keys() == {old, new}

        stopping = asyncio.create_task(first.aclose())
        while not stopping.done():
            await asyncio.gather(*(who_answers(link.channel) for _ in range(8)))
        assert await who_answers(link.channel) == new


async def test_a_draining_replica_is_unready_but_alive_and_still_answers():
    probe_port = free_port()
    server = replica("127.0.0.1", 0, health_port=probe_port, drain_seconds=3600)
    address = await server.__aenter__()
    async with open_channel(address) as channel, open_channel(f"127.0.0.1:{probe_port}") as probes:

        async def status(service):
            request = health_pb2.HealthCheckRequest(service=service)
            found = (await health_pb2_grpc.HealthStub(probes).Check(request)).status
            return health_pb2.HealthCheckResponse.ServingStatus.Name(found)

        assert (await status(""), await status("live")) == ("SERVING", "SERVING")
        stopping = asyncio.create_task(server.__aexit__(None, None, None))
        await asyncio.sleep(0)
        assert (await status(""), await status("live")) == ("NOT_SERVING", "SERVING")
        assert await who_answers(channel) == "127.0.0.1"
        (refusal,) = await asyncio.gather(who_answers(probes), return_exceptions=True)
        assert refusal.code() is grpc.StatusCode.UNIMPLEMENTED
        stopping.cancel()
        await asyncio.wait([stopping])
