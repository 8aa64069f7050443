"""Gives each variant to a real kube-apiserver and etcd. No kubelet runs, so no pod starts."""

import json
import os
import secrets
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
import trustme
import yaml

from tests.deployment.chart import (
    CHART,
    K8S,
    NAMESPACE,
    RELEASE,
    VARIANTS,
    needs,
    output,
    render,
    run,
)
from tests.deployment.pods import wait_for
from tests.postgres import free_port

pytestmark = [
    needs("helm", "kubectl", "kube-apiserver", "etcd"),
    pytest.mark.usefixtures("cluster"),
]

STRICTLY = ("--namespace", NAMESPACE, "--warnings-as-errors", "--validate=strict", "--filename=-")
# These are defined here without their operators' schemas, so only their metadata is checked.
CUSTOM_KINDS = {
    "ServiceMonitor": "monitoring.coreos.com",
    "PrometheusRule": "monitoring.coreos.com",
    "Certificate": "cert-manager.io",
}


def definition(kind, group):
    plural = f"{kind.lower()}s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    version = {"name": "v1", "served": True, "storage": True, "schema": schema}
    names = {"kind": kind, "plural": plural}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {"group": group, "scope": "Namespaced", "names": names, "versions": [version]},
    }


@contextmanager
def running(folder, program, **flags):
    command = [program, *(f"--{name.replace('_', '-')}={value}" for name, value in flags.items())]
    with (
        (folder / f"{program}.log").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


def write_credentials(folder, port):
    authority, token = trustme.CA(), secrets.token_hex()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        folder / "server.pem"
    )
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    server = {"server": f"https://127.0.0.1:{port}", "certificate-authority": "ca.pem"}
    config = {
        "clusters": [{"name": "test", "cluster": server}],
        "users": [{"name": "admin", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
        "current-context": "test",
    }
    (folder / "kubeconfig").touch(0o600)
    (folder / "kubeconfig").write_text(json.dumps(config))


@pytest.fixture(scope="module")
def cluster(scratch):
    etcd, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port, pem = free_port(), scratch / "server.pem"
    write_credentials(scratch, port)
    with ExitStack() as stack:
        urls = {"listen_client_urls": etcd, "advertise_client_urls": etcd}
        stack.enter_context(
            running(scratch, "etcd", data_dir=scratch / "etcd", listen_peer_urls=peers, **urls)
        )
        server = running(
            scratch,
            "kube-apiserver",
            etcd_servers=etcd,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            secure_port=port,
            endpoint_reconciler_type="none",
            service_cluster_ip_range="10.96.0.0/16",
            tls_cert_file=pem,
            tls_private_key_file=pem,
            token_auth_file=scratch / "tokens.csv",
            authorization_mode="RBAC",
            service_account_issuer="https://127.0.0.1",
            service_account_key_file=pem,
            service_account_signing_key_file=pem,
        )
        wait_for(
            lambda: run("kubectl", "get", "--raw=/readyz").returncode == 0,
            stack.enter_context(server),
            scratch / "kube-apiserver.log",
        )
        level = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        site = [
            {"apiVersion": "v1", "kind": "Namespace"}
            | {"metadata": {"name": NAMESPACE, "labels": level}},
            {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass"}
            | {"metadata": {"name": "important"}, "value": 1},
            {"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass"}
            | {"metadata": {"name": "nvidia"}, "handler": "nvidia"},
            *(definition(kind, group) for kind, group in CUSTOM_KINDS.items()),
            *render("template").of("ServiceAccount"),
        ]
        output("kubectl", "create", "--filename=-", input=yaml.dump_all(site))
        output("kubectl", "wait", "--for=condition=Established", "crd", "--all")
        yield


def submit(text):
    return run("kubectl", "apply", "--server-side", "--dry-run=server", *STRICTLY, input=text)


def as_pods(manifests):
    """A level is enforced on pods alone. On what makes pods, it only warns."""
    pods = [
        {"apiVersion": "v1", "kind": "Pod", **pod, "metadata": pod["metadata"] | {"name": name}}
        for name, pod in manifests.pods.items()
    ]
    return yaml.dump_all(pods)


def test_each_variant_and_its_pods_are_admitted_without_a_warning(manifests):
    done = submit(f"{manifests.text}\n---\n{as_pods(manifests)}")
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout.splitlines()) == len(manifests.all) + len(manifests.pods)


@needs("openssl")
def test_the_secrets_of_the_script_are_admitted(scratch):
    env = os.environ | {"EQN_DB": "postgresql://eqn@db/eqn"}
    output(K8S / "make-secrets.sh", RELEASE, NAMESPACE, scratch / "secrets", env=env)
    done = submit((scratch / "secrets" / "secrets.yaml").read_text())
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true", "PodSecurity"),
        ("readinessProbe:", "readynessProbe:", "readynessProbe"),
    ],
)
def test_a_planted_fault_is_refused(right, wrong, cause):
    for text in (render("gpu").text, as_pods(render("gpu"))):
        done = submit(text.replace(right, wrong))
        assert done.returncode != 0
        assert cause in done.stderr


def test_helm_installs_and_upgrades_through_every_variant():
    where = ("by-helm", "--namespace", NAMESPACE, "--no-hooks")
    output("helm", "install", *where, CHART, *VARIANTS["template"])
    # As load-models.sh does, which must not leave helm with a conflict.
    for replicas in ("--replicas=1", "--replicas=0"):
        output("kubectl", "scale", "deployment/by-helm-model-loader", replicas, "-n", NAMESPACE)
    for arguments in VARIANTS.values():
        done = run("helm", "upgrade", *where, CHART, *arguments)
        assert (done.returncode, done.stderr) == (0, "")
        assert f"by-helm.{NAMESPACE}.svc" in done.stdout
    output("helm", "uninstall", *where)
    left = output("kubectl", "get", "deployments,pvc", "--namespace", NAMESPACE, "--output=name")
    assert left.split() == ["persistentvolumeclaim/by-helm-models"]
