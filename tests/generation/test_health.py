"""What health says after the runner raises what torch raises on a GPU."""

import grpc
import pytest
import torch
from prometheus_client import CollectorRegistry

from eq_negotiator.cli.stack import run_services
from eq_negotiator.generation.runners.base import TorchRunner
from eq_negotiator.runtime.channels import open_channel
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.v1 import generation_service_pb2 as pb
from eq_negotiator.v1 import generation_service_pb2_grpc as rpc
from tests.health import health_becomes, is_serving
from tests.postgres import free_port

CHECKS = ("live", "", "eq_negotiator.v1.GenerationService")
ILLEGAL_ACCESS = torch.AcceleratorError(
    "CUDA error: an illegal memory access was encountered\n"
    "Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions."
)


@pytest.fixture
def faults(monkeypatch):
    """The runner raises each of these once, and then works again."""
    pending, run = [], TorchRunner.run

    def failing(runner, chunks):
        if pending:
            raise pending.pop()
        return run(runner, chunks)

    monkeypatch.setattr(TorchRunner, "run", failing)
    return pending


def services(folder, *beside, **settings):
    model = {"model": str(folder), "adapter": str(folder / "tuned")}
    chosen = Settings(**model, device="cpu", quantization="none", port=0, **settings)
    return run_services([ServiceName.GENERATION, *beside], chosen, CollectorRegistry())


async def outcome(address):
    question = pb.ChatMessage(role=pb.ROLE_USER, text="Hello?")
    async with open_channel(address) as channel:
        request = pb.ScoreChoicesRequest(messages=[question], choices=["Hello"])
        try:
            await rpc.GenerationServiceStub(channel).ScoreChoices(request)
        except grpc.aio.AioRpcError as error:
            return error.code().name
    return "OK"


@pytest.mark.parametrize(
    "error",
    [
        ILLEGAL_ACCESS,
        torch.AcceleratorError("CUDA error: device-side assert triggered"),
        RuntimeError("CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `cublasGemmEx(...)`"),
    ],
    ids=["illegal access", "assertion", "cuBLAS"],
)
async def test_a_fatal_error_fails_every_check(folder, faults, error, caplog):
    async with services(folder) as addresses:
        (address,) = addresses.values()
        faults.append(error)
        assert await outcome(address) == "UNAVAILABLE"
        for check in CHECKS:
            await health_becomes(address, "NOT_SERVING", check)
        assert await outcome(address) == "UNAVAILABLE"
    assert str(error).splitlines()[0] in caplog.text


async def test_other_errors_leave_it_serving(folder, faults):
    async with services(folder) as addresses:
        (address,) = addresses.values()
        for error, expected in [
            (torch.AcceleratorError("CUDA error: out of memory"), "OK"),
            (torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB"), "OK"),
            (
                RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate`"),
                "OK",
            ),
            (RuntimeError("mat1 and mat2 shapes cannot be multiplied"), "INTERNAL"),
        ]:
            faults.append(error)
            assert await outcome(address) == expected
            assert await outcome(address) == "OK"
        assert all([await is_serving(address, check) for check in CHECKS])


async def test_it_shows_at_the_front_of_a_process_that_runs_several(folder, faults, tmp_path):
    port, database = free_port(), str(tmp_path / "eqn.db")
    absent = {f"{name}_address": "" for name in ("emotion", "strategy", "audit")}
    settings = {"db": database, "health_port": port, **absent}
    async with services(folder, ServiceName.NEGOTIATION, **settings) as addresses:
        assert await is_serving(f"127.0.0.1:{port}", "live")
        faults.append(ILLEGAL_ACCESS)
        await outcome(addresses[ServiceName.GENERATION])
        await health_becomes(f"127.0.0.1:{port}", "NOT_SERVING", "live")
        assert not await is_serving(addresses[ServiceName.NEGOTIATION])
