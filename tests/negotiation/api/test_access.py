import re
from pathlib import Path

import grpc
import pytest
from google.protobuf import json_format, message_factory

from eq_negotiator.client import AsyncClient, Scope, Signal, StaffClient, Status
from eq_negotiator.negotiation.api import access
from eq_negotiator.negotiation.api.access import Role, key_hash
from eq_negotiator.runtime import watched_files
from eq_negotiator.v1 import (
    delivery_service_pb2,
    negotiation_service_pb2,
    portfolio_service_pb2,
    record_service_pb2,
    supervision_service_pb2,
)
from tests.negotiation.world import OnAThread, World, negotiation, one_database, refused

PROTOS = Path(__file__).parents[3] / "protos"
METHODS = [
    method
    for proto in (
        delivery_service_pb2,
        negotiation_service_pb2,
        portfolio_service_pb2,
        supervision_service_pb2,
        record_service_pb2,
    )
    for service in proto.DESCRIPTOR.services_by_name.values()
    for method in service.methods
]


def write_access(path, more="", tenants=("acme", "rival", "idle")):
    path.write_text(
        more
        + "".join(
            f'\n[[callers]]\nname = "{role}"\ntenant = "{tenant}"\nrole = "{role}"\n'
            f'key_sha256 = "{key_hash(f"{tenant}-{role}")}"\n'
            for tenant in tenants
            for role in Role
        )
    )
    return path


@pytest.fixture
async def world(database, tmp_path):
    async with World(database, access=write_access(tmp_path / "access.toml")) as running:
        yield running


def documented_roles(method):
    """The roles that the RPC's comment promises, since that is what an integrator reads."""
    proto = (PROTOS / method.containing_service.file.name).read_text()
    comment = re.search(rf"((?: *//.*\n)+) *rpc {method.name}\(", proto)[1]
    comment = " ".join(comment.replace("//", "").split())
    if "For every role" in comment:
        return set(Role)
    clause = re.search(r"For the ([a-z ]+) roles?( too)?\.", comment)
    named = {role for role in Role if clause and role in clause[1]}
    is_supervision = method.containing_service.name == "SupervisionService"
    usual = {Role.SUPERVISOR if is_supervision else Role.INTEGRATION}
    return named if clause and not clause[2] else named | usual


def request_for(method, names):
    """A valid request that names the given negotiation, turn or hold, and acme's debtor."""
    on_a_turn = method.name in ("ClaimReply", "GetTurn", "ApproveSuggestion", "RejectSuggestion")
    values = {
        "name": names["turn" if on_a_turn else "hold" if method.name == "LiftHold" else "own"],
        "parent": names["own"],
        "text": "Hello.",
        "idempotency_key": method.name,
        "debtor_id": "debtor-1",
        "account_id": "account-1",
        "balance": {"currency_code": "USD", "amount": "5"},
        "promise": "PROMISE_KEPT",
        "stop": "SIGNAL_ATTORNEY",
        "note": "A note",
        "until_current": True,
        "hold": {"scope": "SCOPE_DEBTOR", "subject": "debtor-1", "note": "A note"},
        "negotiation": names["own"],
        "reference": "0" * 32,
        "outcome": "DELIVERY_OUTCOME_SENT",
        "channel": "CHANNEL_SMS",
        "message": {"channel": "CHANNEL_SMS", "address": "+15550100100", "provider_id": "1"},
        "payment": {"account_id": "account-1", "payment_id": "1", "amount": {"amount": "5"}},
    }
    if method.name == "CreateNegotiation":
        values["negotiation"] = json_format.MessageToDict(negotiation())
    request = message_factory.GetMessageClass(method.input_type)()
    known = {name: values[name] for name in method.input_type.fields_by_name if name in values}
    return json_format.ParseDict(known, request)


async def call(channel, method, request, key):
    """The status, and the responses or else the error's message."""
    answer = message_factory.GetMessageClass(method.output_type)
    path = f"/{method.containing_service.full_name}/{method.name}"
    stub = channel.unary_stream(path, type(request).SerializeToString, answer.FromString)
    metadata = [("authorization", f"Bearer {key}")] if key else []
    try:
        return "OK", [each async for each in stub(request, metadata=metadata)]
    except grpc.aio.AioRpcError as error:
        return error.code().name, error.details()


async def test_every_rpc_needs_a_key_and_admits_the_roles_that_it_documents(world):
    names = {"own": "negotiations/x", "turn": "negotiations/x/turns/1", "hold": "holds/x"}
    assert len(METHODS) >= 30
    async with grpc.aio.insecure_channel(world.address) as channel:
        for method in METHODS:
            request = request_for(method, names)
            for key in (None, "wrong", key_hash("acme-auditor")):
                assert (await call(channel, method, request, key))[0] == "UNAUTHENTICATED", method
            codes = {r: (await call(channel, method, request, f"acme-{r}"))[0] for r in Role}
            admitted = {role for role, code in codes.items() if code != "PERMISSION_DENIED"}
            assert admitted == documented_roles(method), method.name
            assert not {"INVALID_ARGUMENT", "INTERNAL"} & set(codes.values()), method.name


async def test_no_rpc_shows_or_changes_another_tenants_data(world):
    clients = {role: StaffClient(world.address, api_key=f"acme-{role}") for role in Role}
    gateway, desk, auditor = (OnAThread(clients[role]) for role in Role)
    created = await gateway.create_negotiation(
        negotiation(suggest_only=True), idempotency_key="CreateNegotiation"
    )
    await gateway.create_negotiation(negotiation(debtor_id="d2", account_id="a2", address=""))
    await gateway.record_stop(Signal.SIGNAL_SELF_HARM, debtor_id="d2")
    hold = await desk.place_hold(Scope.SCOPE_ACCOUNT, "a2", "Acme's own")
    before = await auditor.list_entries()
    theirs = {"own": created.negotiation.name, "turn": created.turn.name, "hold": hold.name}
    secrets = {"acme", hold.name, *(entry.chain for entry in before)} - {"tenant"}
    unreal = {name: re.sub("[0-9a-f]{32}", "0" * 32, value) for name, value in theirs.items()}

    async with grpc.aio.insecure_channel(world.address) as channel:
        for method in METHODS:
            key = f"rival-{min(documented_roles(method))}"
            request, control = request_for(method, theirs), request_for(method, unreal)
            outcome = await call(channel, method, request, key)
            if request != control:
                assert outcome == await call(channel, method, control, key), method.name
                assert outcome[0] == "NOT_FOUND"
            elif method.name == "CreateNegotiation":
                assert outcome[1][0].negotiation.tenant == "rival"
            assert not [each for each in secrets if each in str(outcome)], method.name

    assert await auditor.list_entries() == before
    assert (await gateway.get_negotiation(theirs["own"])).status == Status.STATUS_OPEN
    with StaffClient(world.address, api_key="rival-auditor") as rival:
        entries = await OnAThread(rival).list_entries()
    assert [entry.sequence for entry in entries] == list(range(1, len(entries) + 1))
    assert not secrets & {entry.chain for entry in entries}
    assert (await checkpoint_of(world, "idle")).sequence == 0
    for client in clients.values():
        client.close()


async def checkpoint_of(world, tenant):
    with StaffClient(world.address, api_key=f"{tenant}-auditor") as client:
        return await OnAThread(client).get_checkpoint()


@one_database
async def test_a_tenant_over_its_limit_is_refused_except_for_stops(world, tmp_path):
    limit = "[tenants.acme]\ncalls_per_second = 0.001\nburst = 1\n"
    await world.restart(access=write_access(tmp_path / "access.toml", limit))
    async with (
        AsyncClient(world.address, api_key="acme-integration") as acme,
        AsyncClient(world.address, api_key="rival-integration") as rival,
    ):
        name = (await acme.create_negotiation(negotiation())).negotiation.name
        with refused("RESOURCE_EXHAUSTED", "0.001 calls a second"):
            await acme.send_message(name, "90 days?")
        assert (await rival.create_negotiation(negotiation())).turn.HasField("reply")
        assert (await acme.send_message(name, "STOP")).status == Status.STATUS_STOPPED
        assert await acme.record_stop(Signal.SIGNAL_DISPUTE, account_id="account-1") == [name]


@one_database
async def test_a_key_is_revoked_without_a_restart_and_a_broken_file_serves_only_briefly(
    world, tmp_path, monkeypatch
):
    monkeypatch.setattr(watched_files, "CHECK_SECONDS", 0)
    path = tmp_path / "access.toml"
    path.write_text("[[callers")
    assert (await checkpoint_of(world, "acme")).tenant == "acme"
    monkeypatch.setattr(access, "BROKEN_FILE_GRACE_SECONDS", 0)
    with refused("UNAVAILABLE", "access file is invalid"):
        await checkpoint_of(world, "acme")
    write_access(path, tenants=["rival"])
    with refused("UNAUTHENTICATED"):
        await checkpoint_of(world, "acme")


def test_a_key_is_never_sent_in_the_clear_to_another_machine():
    with pytest.raises(ValueError, match="only over TLS"):
        StaffClient("bank.invalid:50051", api_key="secret")
