"""Runs the CPU variant's own commands, settings and files, with the Secrets of make-secrets.sh."""

import base64
import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import grpc
import httpx2
import psutil
import psycopg
import pytest
import trustme
import yaml
from grpc_health.v1 import health_pb2, health_pb2_grpc

from eq_negotiator.client import (
    Account,
    Channel,
    Client,
    Money,
    Negotiation,
    NegotiatorError,
    Status,
    Tls,
)
from eq_negotiator.runtime.channels import NO_PROXY
from tests import postgres
from tests.deployment import chart
from tests.deployment.chart import K8S, NAMESPACE, RELEASE, SERVICES, Manifests, output
from tests.deployment.pods import Node

pytestmark = [
    chart.needs("helm", "openssl"),
    pytest.mark.skipif(not postgres.programs(), reason="needs PostgreSQL"),
    pytest.mark.skipif(not psutil.LINUX, reason="needs Linux's many loopback addresses"),
]

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
VALUES = chart.values(
    generation={"model": MODEL},
    secrets={"databaseCa": "database-ca"},
    gateway={"enabled": True, "config": "[sandbox]"},
    # Longer than any test, so that a draining pod is still there to be asked.
    rollout={"drainSeconds": 600},
)


@dataclass
class Site:
    node: Node
    pods: dict
    secrets: Path
    migrated: set

    def client(self, *, keyed=True):
        key = (self.secrets / "api-key").read_text().strip() if keyed else None
        target = self.node.target(f"{RELEASE}.{NAMESPACE}.svc:50051")
        return Client(target, api_key=key, tls=Tls(self.secrets / "server-ca.crt"))


def offer_tls(database, url):
    """Returns the Secret with the authority of the database's new certificate."""
    authority, pem = trustme.CA(), database.folder / "server.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    pem.chmod(0o600)
    shutil.chown(pem, database.folder.stat().st_uid)
    with psycopg.connect(url, autocommit=True) as connection:
        for setting in (f"ssl_cert_file = '{pem}'", f"ssl_key_file = '{pem}'", "ssl = on"):
            connection.execute(f"ALTER SYSTEM SET {setting}")
        connection.execute("SELECT pg_reload_conf()")
    data = {"ca.crt": base64.b64encode(authority.cert_pem.bytes()).decode()}
    return yaml.dump({"kind": "Secret", "metadata": {"name": "database-ca"}, "data": data})


@pytest.fixture(scope="module")
def site(scratch):
    models, secrets = scratch / "models", scratch / "secrets"
    output("eqn", "models", "pull", models, "--model", MODEL)
    with postgres.Postgres(in_memory=True) as database:
        url = database.new_database()
        making = (K8S / "make-secrets.sh", RELEASE, NAMESPACE, secrets)
        output(*making, env=os.environ | {"EQN_DB": url})
        adding = ("add", secrets / "access.toml", "--name", "messages", "--role", "integration")
        (secrets / "gateway-key").write_text(output("eqn", "keys", *adding))
        output(*making, env=os.environ | {"EQN_DB": url})
        documents = [
            chart.render("cpu", *VALUES, *chart.POLICY).text,
            (secrets / "secrets.yaml").read_text(),
            offer_tls(database, url),
        ]
        with Node(Manifests("\n---\n".join(documents)), models, scratch).running() as node:
            job = node.start("migrate")
            assert job.process.wait(120) == 0, job.log.read_text()
            with psycopg.connect(url) as connection:
                tables = {row[0] for row in connection.execute("SELECT tablename FROM pg_tables")}
            pods = {name: node.start(name) for name in SERVICES[1:]}
            for pod in pods.values():
                pod.wait_for(lambda pod=pod: pod.probe("startup"))
            front = pods["negotiation"] = node.start("negotiation")
            front.wait_for(lambda: front.probe("startup"))
            yield Site(node, pods, secrets, tables)


def open_negotiation(client, debtor):
    balance = Money(currency_code="USD", amount="900.00")
    negotiation = Negotiation(
        debtor_id=debtor,
        account_id=f"{debtor}-loan",
        channel=Channel.CHANNEL_CHAT,
        identity_confirmed=True,
        account=Account(creditor_name="Harbor Bank", debtor_name="Dana Reyes", balance=balance),
    )
    return client.create_negotiation(negotiation).negotiation.name


def total(pod, series):
    page = httpx2.get(f"http://{pod.address}:{pod.port('metrics')}/metrics", trust_env=False).text
    return sum(map(float, re.findall(rf"^{series}\S* (\S+)$", page, re.MULTILINE)))


def calls_answered(pod):
    return total(pod, r'eqn_rpc_duration_seconds_count\{code="OK"')


def test_the_job_migrates_the_database_before_any_server_starts(site):
    assert "alembic_version" in site.migrated


@pytest.mark.parametrize("kind", ["startup", "readiness", "liveness"])
def test_every_pod_passes_its_probe(site, kind):
    assert [name for name, pod in site.pods.items() if not pod.probe(kind)] == []


def test_a_negotiation_reaches_agreement_through_all_five(site):
    with site.client() as client:
        name = open_negotiation(client, "agrees")
        client.send_message(name, "Money is tight. I could pay it all in 80 days.")
        turn = client.send_message(name, "Yes, I agree.")
    assert turn.status == Status.STATUS_AGREED
    # The wording is that of the mounted policy.
    assert "That is agreed: you will pay" in turn.reply.text
    assert total(site.pods["generation"], r'eqn_generation_tokens_total\{kind="generated"')
    for pod in site.pods.values():
        assert calls_answered(pod)
        assert all(json.loads(line) for line in pod.log.read_text().splitlines())
    loaded_torch = {
        name
        for name, pod in site.pods.items()
        if "libtorch" in Path(f"/proc/{pod.process.pid}/maps").read_text()
    }
    assert loaded_torch == {"emotion", "generation", "audit"}


def test_the_gateway_passes_its_probes_calls_the_server_and_stops_cleanly(site):
    pod = site.node.start("gateway")
    pod.wait_for(lambda: pod.probe("startup"))
    listings = r'eqn_rpc_duration_seconds_count\{code="OK",method="ListMessages"'
    pod.wait_for(lambda: total(site.pods["negotiation"], listings))
    assert pod.probe("readiness")
    assert pod.probe("liveness")
    assert total(pod, "eqn_gateway_inbound_lag_seconds")
    pod.process.terminate()
    assert pod.process.wait(60) == 0, pod.log.read_text()


def test_a_caller_needs_a_key(site):
    with site.client(keyed=False) as client, pytest.raises(NegotiatorError) as refusal:
        open_negotiation(client, "stranger")
    assert refusal.value.code == grpc.StatusCode.UNAUTHENTICATED


def test_an_inner_service_answers_only_a_certificate_of_the_mesh(site):
    def check(*identity):
        pems = [(site.secrets / name).read_bytes() for name in ("mesh-ca.crt", *identity)]
        target = site.node.target(f"{RELEASE}-audit:{site.pods['audit'].port('grpc')}")
        with grpc.secure_channel(target, grpc.ssl_channel_credentials(*pems), [NO_PROXY]) as link:
            health_pb2_grpc.HealthStub(link).Check(health_pb2.HealthCheckRequest(), 30)

    check("negotiation.key", "negotiation.crt")
    for identity in [(), ("server.key", "server.crt")]:
        with pytest.raises(grpc.RpcError):
            check(*identity)


def test_a_draining_pod_is_alive_and_answers_but_is_not_ready(site):
    pod = site.node.start("negotiation")
    pod.wait_for(lambda: pod.probe("startup"))
    with site.client() as client:
        name = open_negotiation(client, "drains")
        pod.process.terminate()
        pod.wait_for(lambda: not pod.probe("readiness"))
        before = calls_answered(pod)
        # The client knows both replicas, and takes them in turn.
        pod.wait_for(lambda: client.get_negotiation(name) and calls_answered(pod) > before)
    assert pod.probe("liveness")


def test_a_replacement_is_found_through_the_headless_service(site):
    old, new = site.pods["strategy"], site.node.start("strategy")
    new.wait_for(lambda: new.probe("startup"))
    old.process.kill()
    old.process.wait()
    site.pods["strategy"] = new
    with site.client() as client:
        open_negotiation(client, "after-rollout")
    assert calls_answered(new)
