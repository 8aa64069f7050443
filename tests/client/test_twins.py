"""The blocking and asyncio clients offer the same methods."""

import inspect
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from eq_negotiator.client import AsyncClient, Client, NegotiatorError
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import negotiation_service_pb2_grpc as rpc
from eq_negotiator.v1 import portfolio_service_pb2 as portfolio


def methods(client):
    return {name: each for name, each in inspect.getmembers(client) if not name.startswith("_")}


@pytest.mark.parametrize("client", [Client, AsyncClient])
def test_there_is_a_method_for_each_rpc(client):
    rpcs = {
        *pb.DESCRIPTOR.services_by_name["NegotiationService"].methods_by_name,
        *portfolio.DESCRIPTOR.services_by_name["PortfolioService"].methods_by_name,
    }
    assert {name.title().replace("_", "") for name in methods(client)} == {"Close", *rpcs}


def test_the_blocking_methods_take_the_same_arguments():
    for name, method in methods(Client).items():
        twin = getattr(AsyncClient, name)
        assert inspect.signature(method).parameters == inspect.signature(twin).parameters, name
        assert not inspect.iscoroutinefunction(method), name


class Hesitant(rpc.NegotiationServiceServicer):
    """Leaves a turn pending as many times as its text says."""

    def __init__(self):
        self.keys = []

    def SendMessage(self, request, context):
        self.keys.append(request.idempotency_key)
        pending = len(self.keys) <= int(request.text)
        return pb.SendMessageResponse(
            turn=pb.Turn(state=pb.TURN_STATE_PENDING if pending else None)
        )


@pytest.fixture
def hesitant():
    servicer, server = Hesitant(), grpc.server(ThreadPoolExecutor(1))
    rpc.add_NegotiationServiceServicer_to_server(servicer, server)
    servicer.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield servicer
    server.stop(None).wait()


async def test_the_blocking_client_waits_for_a_turn_even_inside_an_event_loop(hesitant):
    with Client(hesitant.address) as client:
        assert client.send_message("negotiations/1", "2").state != pb.TURN_STATE_PENDING
    assert hesitant.keys == [hesitant.keys[0]] * 3


def test_the_blocking_client_gives_up_on_a_turn_that_stays_pending(hesitant):
    with Client(hesitant.address, timeout=0.1) as client, pytest.raises(NegotiatorError) as raised:
        client.send_message("negotiations/1", "1000")
    assert raised.value.code is grpc.StatusCode.DEADLINE_EXCEEDED
