"""Evaluates the network policies as Kubernetes defines them. No network plugin runs here."""

from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from itertools import permutations, product

from tests.deployment.chart import NAMESPACE, SERVICES, is_hook, labels, needs, selects

pytestmark = needs("helm")


@dataclass
class Host:
    """A pod, or without a namespace, a machine outside the cluster."""

    namespace: str | None
    labels: dict = field(default_factory=dict)
    address: str = "10.244.0.9"


OTHERS = {
    "caller": Host("sms-gateway"),
    "proxy": Host("ingress"),
    "mail server": Host(None, address="192.0.2.25"),
    "dns": Host("kube-system", {"k8s-app": "kube-dns"}),
    "prometheus": Host("monitoring"),
    "collector": Host("tracing"),
    "vllm": Host("vllm"),
    "database": Host(None, address="192.0.2.10"),
    "internet": Host(None, address="203.0.113.7"),
    "neighbour": Host(NAMESPACE),
    "system pod": Host("kube-system"),
}
GRPC = dict(zip(SERVICES, range(50051, 50056), strict=True))
PORTS = [*GRPC.values(), 53, 443, 465, 993, 4317, 5432, 8000, 8081, 8086, 9464]


def matches(peer, host):
    if block := peer.get("ipBlock"):
        within = [block["cidr"], *block.get("except", [])]
        inside, *excepted = (ip_address(host.address) in ip_network(each) for each in within)
        return inside and not any(excepted)
    if host.namespace is None:
        return False
    name = "kubernetes.io/metadata.name"
    namespaces = peer.get("namespaceSelector", {"matchLabels": {name: NAMESPACE}})
    return selects(namespaces.get("matchLabels", {}), {name: host.namespace}) and selects(
        peer.get("podSelector", {}).get("matchLabels", {}), host.labels
    )


def permits(policies, direction, own, other, port):
    """A pod that no policy selects is open, and so is a rule that names no peer or no port."""
    applying = [
        policy
        for policy in policies
        if direction.title() in policy["policyTypes"]
        and matches({"podSelector": policy["podSelector"]}, own)
    ]
    side = "to" if direction == "egress" else "from"
    return not applying or any(
        (not rule.get(side) or any(matches(peer, other) for peer in rule[side]))
        and (not rule.get("ports") or port in [each["port"] for each in rule["ports"]])
        for policy in applying
        for rule in policy.get(direction) or []
    )


def open_paths(pods, resources):
    policies = [each["spec"] for each in resources]
    hosts = OTHERS | {name: Host(NAMESPACE, labels(pod)) for name, pod in pods.items()}
    return {
        (source, target, port)
        for (source, target), port in product(permutations(hosts, 2), PORTS)
        if (source in pods or target in pods)
        and permits(policies, "egress", hosts[source], hosts[target], port)
        and permits(policies, "ingress", hosts[target], hosts[source], port)
    }


MIGRATION = {("migrate", "database", 5432), ("migrate", "dns", 53)}


def test_the_calls_that_services_make_are_the_only_ones_open(variant, manifests):
    needed = MIGRATION | {("negotiation", name, GRPC[name]) for name in SERVICES[1:]}
    needed |= {("caller", "negotiation", 50051)}
    needed |= {("negotiation", "database", 5432), ("negotiation", "dns", 53)}
    if variant.startswith("vllm"):
        needed |= {("generation", "vllm", 8000), ("generation", "dns", 53)}
    if variant.endswith("options"):
        for name in SERVICES:
            needed |= {("prometheus", name, 9464), (name, "collector", 4317), (name, "dns", 53)}
    if variant == "gpu-options":
        needed |= {("emotion", "generation", 50054), ("strategy", "generation", 50054)}
    if variant.startswith("gateway"):
        needed |= {("proxy", "gateway", 8081), ("gateway", "negotiation", 50051)}
        needed |= {("gateway", "mail server", 465), ("gateway", "mail server", 993)}
        needed |= {("gateway", "dns", 53)}
        needed |= {("gateway", name, 443) for name, host in OTHERS.items() if not host.namespace}
    if variant == "gateway-options":
        needed |= {("prometheus", "gateway", 9464)}
    assert open_paths(manifests.pods, manifests.of("NetworkPolicy")) == needed


def test_the_first_migration_is_confined_before_the_other_policies_exist(manifests):
    hooks = filter(is_hook, manifests.of("NetworkPolicy"))
    assert open_paths({"migrate": manifests.pods["migrate"]}, hooks) == MIGRATION
