import grpc
import pytest
import trustme

from eq_negotiator.client import AsyncClient, Tls
from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime import watched_files
from eq_negotiator.runtime.channels import open_channel
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.runtime.tls import Pems, check_is_protected
from eq_negotiator.v1 import strategy_service_pb2 as strategy
from eq_negotiator.v1 import strategy_service_pb2_grpc as strategy_rpc
from eq_negotiator.v1 import types_pb2 as types
from tests.negotiation.world import World, negotiation, refused

CRM = '[[callers]]\nname = "crm"\ntenant = "acme"\nrole = "integration"\ncertificate = "crm.test"'


def issue(folder, name, authority, *identities):
    """The paths of a certificate, its key and its authority."""
    certificate = authority.issue_cert(*identities)
    paths = [folder / f"{name}.{part}" for part in ("cert", "key", "ca")]
    blobs = (certificate.cert_chain_pems[0], certificate.private_key_pem, authority.cert_pem)
    for blob, path in zip(blobs, paths, strict=True):
        blob.write_to_path(path)
    return paths


def certify(folder):
    """New authorities for everything. Returns the server's settings and a client's."""
    outside = trustme.CA()
    front = issue(folder, "front", outside, "127.0.0.1")
    mesh = issue(folder, "mesh", trustme.CA(), "127.0.0.1")
    issue(folder, "stranger", outside, "stranger.test")
    cert, key, ca = issue(folder, "crm", outside, "crm.test")
    (folder / "access.toml").write_text(CRM)
    names = ("tls_cert", "tls_key", "tls_client_ca", "mesh_cert", "mesh_key", "mesh_ca", "access")
    return dict(zip(names, [*front, *mesh, folder / "access.toml"], strict=True)), Tls(
        ca, cert, key
    )


async def negotiate(world, tls):
    async with AsyncClient(world.address, tls=tls, timeout=30) as client:
        return await client.create_negotiation(negotiation())


async def test_certificates_name_the_caller_and_rotate_without_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(watched_files, "CHECK_SECONDS", 0)
    settings, tls = certify(tmp_path)
    async with World(str(tmp_path / "eqn.db"), **settings) as world:
        assert (await negotiate(world, tls)).negotiation.tenant == "acme"
        with refused("UNAUTHENTICATED"):
            await negotiate(
                world, Tls(tls.ca, tmp_path / "stranger.cert", tmp_path / "stranger.key")
            )

        certify(tmp_path)
        # A service that starts now trusts only the new authority.
        port = int(world.settings.audit_address.rpartition(":")[2])
        await world.stop("audit")
        await world.start("audit", port)
        turn = (await negotiate(world, tls)).turn
        assert (turn.insight.verdict, turn.insight.failed_stages) == (types.VERDICT_ALLOWED, [])

        settings["tls_key"].write_text("half written")
        assert (await negotiate(world, tls)).turn.HasField("reply")


async def test_only_a_service_can_call_a_service(tmp_path):
    settings, tls = certify(tmp_path)
    trusted = settings["mesh_ca"].read_bytes()
    mesh = Pems(settings["mesh_cert"].read_bytes(), settings["mesh_key"].read_bytes(), trusted)
    caller = Pems(tls.cert.read_bytes(), tls.key.read_bytes(), trusted)
    async with World(str(tmp_path / "eqn.db"), **settings) as world:
        codes = []
        for pems in (None, Pems(None, None, trusted), caller, mesh):
            async with open_channel(world.settings.strategy_address, pems) as channel:
                with pytest.raises(grpc.aio.AioRpcError) as raised:
                    await strategy_rpc.StrategyServiceStub(channel).Decide(strategy.DecideRequest())
                codes.append(raised.value.code().name)
    assert codes == ["UNAVAILABLE"] * 3 + ["INVALID_ARGUMENT"]


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "bank.invalid"])
def test_another_address_needs_tls_and_authentication(tmp_path, host):
    locks, _ = certify(tmp_path)
    front = {name: locks[name] for name in ("tls_cert", "tls_key")}
    for name, given in [
        (ServiceName.NEGOTIATION, front),
        (ServiceName.NEGOTIATION, {"access": locks["access"]}),
        (ServiceName.AUDIT, front | {"access": locks["access"]}),
    ]:
        with pytest.raises(InputError, match="refusing to listen"):
            check_is_protected(name, Settings(host=host, **given))
        check_is_protected(name, Settings(host=host, allow_insecure=True, **given))
        check_is_protected(name, Settings(host=host, **locks))


def test_a_key_that_does_not_fit_is_named(tmp_path):
    locks, tls = certify(tmp_path)
    with pytest.raises(InputError, match=r"crm\.key are not a PEM certificate and its"):
        check_is_protected(ServiceName.NEGOTIATION, Settings(**locks | {"tls_key": tls.key}))
