"""The chart's gateway. test_running.py starts it, and test_network.py follows its traffic."""

import base64
import os
import tomllib

import psutil
import pytest
import trustme
import yaml

from eq_negotiator.cli.connection import credentials_in
from eq_negotiator.gateway.config import read_config
from eq_negotiator.gateway.sender import SEND_SECONDS
from eq_negotiator.gateway.service import check_can_listen
from eq_negotiator.runtime.settings import Settings
from tests.deployment.chart import (
    GATEWAY,
    RELEASE,
    VARIANTS,
    Manifests,
    container,
    labels,
    needs,
    plain_env,
    render,
    selects,
    template,
    values,
)
from tests.deployment.pods import Node

pytestmark = needs("helm")


def with_file(text):
    return values(gateway={"config": text})


def secrets():
    authority = trustme.CA()
    leaf = authority.issue_cert("gateway.test")
    pair = {"tls.crt": leaf.cert_chain_pems[0].bytes(), "tls.key": leaf.private_key_pem.bytes()}
    contents = {
        "eqn-tls": pair | {"ca.crt": authority.cert_pem.bytes()},
        "eqn-gateway-key": {"key": b"a-key\n"},
        "gateway-tls": pair,
        "gateway-client": pair,
        "mailbox": {"password": b"a-password"},
        "twilio": {"token": b"a-token"},
    }
    return yaml.dump_all(
        {"kind": "Secret", "metadata": {"name": name}}
        | {"data": {key: base64.b64encode(value).decode() for key, value in data.items()}}
        for name, data in contents.items()
    )


def test_there_is_none_unless_it_is_asked_for():
    assert f"{RELEASE}-gateway" not in render("template").text


@pytest.mark.skipif(not psutil.LINUX, reason="needs Linux's many loopback addresses")
@pytest.mark.parametrize("variant", ["gateway", "gateway-options"])
def test_the_gateway_accepts_its_file_and_environment(variant, manifests, tmp_path, monkeypatch):
    pod = Node(Manifests(f"{manifests.text}\n---\n{secrets()}"), None, tmp_path).prepare("gateway")
    monkeypatch.setattr(os, "environ", pod.env)
    settings = Settings()
    config = read_config(settings.gateway)
    check_can_listen(config.web)
    key, tls = credentials_in(settings, settings.negotiation_address)

    has_own_tls = variant == "gateway-options"
    assert config.channels.keys() == {"email", "twilio"}
    assert config.web.public_url == "https://messages.bank.example"
    assert (config.web.host, config.web.port) == (pod.address, pod.port("web"))
    assert (bool(config.web.cert), config.web.behind_proxy) == (has_own_tls, not has_own_tls)
    assert (key, bool(tls), bool(settings.client_cert)) == ("a-key", True, has_own_tls)
    scheme = pod.container["readinessProbe"]["httpGet"]["scheme"]
    assert scheme == ("HTTPS" if has_own_tls else "HTTP")
    # That Secret also holds the server's private key.
    assert [path.name for path in settings.server_ca.parent.glob("[!.]*")] == ["ca.crt"]


def test_it_calls_a_name_that_is_on_the_servers_certificate():
    manifests = render("gateway-options")
    address = plain_env(manifests.pods["gateway"])["EQN_NEGOTIATION_ADDRESS"]
    host = address.removeprefix("dns:///").rpartition(":")[0]
    assert host in manifests.spec("Certificate", "tls")["dnsNames"]


def test_a_stopping_pod_can_finish_a_send_however_short_the_services_shutdown():
    pod = render("gateway", *values(rollout={"shutdownSeconds": 1})).pods["gateway"]
    _, drain = container(pod)["lifecycle"]["preStop"]["exec"]["command"]
    finish = int(plain_env(pod)["EQN_SHUTDOWN_SECONDS"])
    assert SEND_SECONDS < finish < pod["spec"]["terminationGracePeriodSeconds"] - int(drain)


def test_a_change_to_its_file_restarts_it_alone():
    before = render("gateway").pods
    after = render("gateway", *values(gateway={"publicUrl": "https://new.bank.example"})).pods
    assert [name for name in before if before[name] != after[name]] == ["gateway"]


def test_the_ingress_leads_to_the_listener_and_not_to_the_metrics():
    url = values(gateway={"publicUrl": "https://Messages.bank.example:8443/"})
    manifests = render("gateway", *url)
    ingress = manifests.spec("Ingress", "gateway")
    (rule,) = ingress["rules"]
    assert ingress["tls"][0]["hosts"] == [rule["host"]] == ["messages.bank.example"]
    (backend,) = (path["backend"]["service"] for path in rule["http"]["paths"])
    service = manifests.named("Service", backend["name"])["spec"]
    (port,) = (each for each in service["ports"] if each["name"] == backend["port"]["name"])
    budget = manifests.spec("PodDisruptionBudget", "gateway")["selector"]["matchLabels"]
    assert port["targetPort"] == "web"
    for selector in (service["selector"], budget):
        chosen = [name for name, pod in manifests.pods.items() if selects(selector, labels(pod))]
        assert chosen == ["gateway"]


def test_a_sandbox_needs_no_address_and_no_provider():
    file = '[sandbox]\n# [twilio]\n# auth_token = { env = "TOKEN" }'
    manifests = render("template", *values(gateway={"enabled": True, "config": file}))
    written = manifests.named("ConfigMap", f"{RELEASE}-gateway")["data"]["gateway.toml"]
    assert tomllib.loads(written).keys() == {"sandbox", "web"}
    assert not manifests.spec("NetworkPolicy", "gateway")["ingress"]
    assert not manifests.of("Ingress")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (with_file("# Later."), "gateway.config"),
        (with_file("[sandbox]\n[web]\nport = 1"), "leave out [web]"),
        (with_file('[twilio]\nauth_token = { env = "TOKEN" }'), "must be a file"),
        (with_file('[twilio]\nauth_token = "abc"'), "holds a secret itself"),
        (with_file("[twilio]\nauth_token.file = '/run/token'"), "/run/token is not mounted"),
        (with_file('[email]\nca = "/etc/eqn/secrets/bank/ca.crt"'), "ca.crt is not mounted"),
        (
            values(gateway={"config": "[twilio]", "publicUrl": "", "ingress": {"enabled": False}}),
            "gateway.publicUrl",
        ),
        (values(gateway={"publicUrl": ""}), "gateway.publicUrl"),
        (values(gateway={"publicUrl": "http://messages.bank.example"}), "/gateway/publicUrl"),
        (values(gateway={"publicUrl": "https://bank.example/messages"}), "cannot strip a path"),
        (values(gateway={"replicas": 0}), "/gateway/replicas"),
        (values(secrets={"clientCa": "callers"}), "secrets.gatewayClient"),
        (values(secrets={"providers": [""]}), "/secrets/providers/0"),
        (values(network={"webhooks": []}), "network.webhooks"),
        (values(network={"webhooks": [{"ipBlock": {"cidr": "0.0.0.0/0"}}]}), "too wide"),
        ((*with_file("[email]"), *values(network={"providers": []})), "network.providers"),
        # To Kubernetes, no destination means every destination.
        (values(network={"providers": [{"to": [], "port": 443}]}), "network.providers[0].to"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(arguments, cause):
    done = template(*VARIANTS["template"], *GATEWAY, *with_file("[sandbox]"), *arguments)
    assert done.returncode != 0
    assert cause in done.stderr
