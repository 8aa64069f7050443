"""Asks a server how it is, as a balancer or a kubelet would."""

import asyncio

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc


async def is_serving(address, check=""):
    async with grpc.aio.insecure_channel(address) as channel:
        request = health_pb2.HealthCheckRequest(service=check)
        answer = await health_pb2_grpc.HealthStub(channel).Check(request)
    return answer.status == health_pb2.HealthCheckResponse.SERVING


async def health_becomes(address, status, check=""):
    wanted = health_pb2.HealthCheckResponse.ServingStatus.Value(status)
    async with grpc.aio.insecure_channel(address) as channel, asyncio.timeout(20):
        request = health_pb2.HealthCheckRequest(service=check)
        async for answer in health_pb2_grpc.HealthStub(channel).Watch(request):
            if answer.status == wanted:
                return
    raise AssertionError(f"health never became {status}")
