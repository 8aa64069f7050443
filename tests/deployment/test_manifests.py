"""What must hold of every variant, as rendered."""

import json

import yaml

from eq_negotiator.runtime.settings import Settings
from tests.deployment.chart import (
    CHART,
    RELEASE,
    SERVICES,
    container,
    is_hook,
    labels,
    needs,
    plain_env,
    render,
    selects,
    values,
)

pytestmark = needs("helm")


def test_pods_are_locked_down_beyond_the_restricted_level(manifests):
    for pod in manifests.pods.values():
        assert pod["spec"]["automountServiceAccountToken"] is False
        assert pod["spec"]["enableServiceLinks"] is False
        assert container(pod)["securityContext"]["readOnlyRootFilesystem"]
        for amounts in ("requests", "limits"):
            assert container(pod)["resources"][amounts].keys() >= {"cpu", "memory"}


def test_files_are_read_only_and_can_be_rotated(manifests):
    for name in manifests.pods.keys() - {"model-loader"}:
        for mount in container(manifests.pods[name])["volumeMounts"]:
            assert mount.get("readOnly") or mount["mountPath"] == "/tmp"
            assert "subPath" not in mount


def test_each_setting_exists_and_each_path_is_mounted(manifests):
    known = {f"EQN_{name.upper()}" for name in Settings.model_fields} | {"EQN_MODELS"}
    for pod in manifests.pods.values():
        mounts = [f"{mount['mountPath']}/" for mount in container(pod)["volumeMounts"]]
        for name, value in plain_env(pod).items():
            assert name in known or not name.startswith("EQN_")
            if value and value.startswith("/"):
                assert f"{value}/".startswith(tuple(mounts)), name


def test_only_negotiation_and_its_migration_are_given_the_database(manifests):
    given = {name for name, pod in manifests.pods.items() if "EQN_DB" in plain_env(pod)}
    assert given == {"negotiation", "migrate"}
    assert not manifests.of("Secret")


def test_a_stopping_pod_has_time_to_drain_and_finish(manifests):
    for name in SERVICES:
        pod = manifests.pods[name]
        drain, finish = (
            int(plain_env(pod)[f"EQN_{n}"]) for n in ("DRAIN_SECONDS", "SHUTDOWN_SECONDS")
        )
        assert 0 < drain < drain + finish < pod["spec"]["terminationGracePeriodSeconds"]


def test_each_service_and_budget_selects_just_its_own_pods(manifests):
    def chosen(selector):
        return [name for name, pod in manifests.pods.items() if selects(selector, labels(pod))]

    assert chosen(manifests.named("Service", RELEASE)["spec"]["selector"]) == ["negotiation"]
    for name in SERVICES:
        service, budget = (manifests.spec(k, name) for k in ("Service", "PodDisruptionBudget"))
        assert service["clusterIP"] == "None"
        assert chosen(service["selector"]) == chosen(budget["selector"]["matchLabels"]) == [name]


def test_replicas_are_set_by_the_chart_or_an_autoscaler_but_never_both(manifests):
    scaled = [each["spec"]["scaleTargetRef"] for each in manifests.of("HorizontalPodAutoscaler")]
    for deployment in manifests.of("Deployment"):
        is_scaled = deployment["metadata"]["name"] in [target["name"] for target in scaled]
        assert ("replicas" in deployment["spec"]) != is_scaled


def test_generation_scales_on_its_queue():
    (metric,) = render("gpu").spec("HorizontalPodAutoscaler", "generation")["metrics"]
    assert metric["pods"]["metric"] == {
        "name": "eqn_queue_depth",
        "selector": {"matchLabels": {"queue": "generation"}},
    }


def test_only_generation_on_a_gpu_asks_for_one(variant, manifests):
    for name, pod in manifests.pods.items():
        signs = {
            "nvidia.com/gpu" in container(pod)["resources"]["limits"],
            "nvidia.com/gpu" in [each["key"] for each in pod["spec"]["tolerations"]],
            container(pod)["image"].endswith("-cuda"),
            plain_env(pod).get("EQN_DEVICE") == "cuda",
        }
        assert signs == {name == "generation" and variant.startswith("gpu")}


def test_a_rollout_needs_a_spare_gpu_only_if_asked():
    def surge(variant):
        return render(variant).spec("Deployment", "generation")["strategy"]["rollingUpdate"]

    assert surge("gpu") == {"maxSurge": 0, "maxUnavailable": 1}
    assert surge("gpu-options") == surge("cpu") == {"maxSurge": 1, "maxUnavailable": 0}


def test_a_policy_change_restarts_negotiation_alone():
    before, after = (render("cpu", *values(policy={"default": text})).pods for text in "ab")
    assert [name for name in before if before[name] != after[name]] == ["negotiation"]


def test_fitted_parameters_reach_the_strategy_alone():
    before, after = render("cpu"), render("cpu", *values(strategyParameters='{"format": 1}'))
    assert [name for name in before.pods if before.pods[name] != after.pods[name]] == ["strategy"]
    pod = after.pods["strategy"]["spec"]
    (source,) = (each["configMap"]["name"] for each in pod["volumes"] if "configMap" in each)
    (container,) = pod["containers"]
    (mount,) = (each for each in container["volumeMounts"] if each["name"] == "strategy")
    ((file, content),) = after.named("ConfigMap", source)["data"].items()
    setting = {"name": "EQN_STRATEGY_PARAMETERS", "value": f"{mount['mountPath']}/{file}"}
    assert (setting in container["env"], content) == (True, '{"format": 1}')


def test_the_migration_needs_nothing_that_is_installed_after_it(manifests):
    def weight(resource):
        return int(resource["metadata"]["annotations"]["helm.sh/hook-weight"])

    (job,) = manifests.of("Job")
    pod = manifests.pods["migrate"]["spec"]
    earlier = [each for each in manifests.all if is_hook(each) and weight(each) < weight(job)]
    assert {each["kind"] for each in earlier} == {"ServiceAccount", "NetworkPolicy"}
    assert manifests.named("ServiceAccount", pod["serviceAccountName"]) in earlier
    assert all(volume.keys() & {"secret", "emptyDir"} for volume in pod["volumes"])


def test_cert_manager_fills_the_secrets_that_are_mounted():
    manifests = render("gpu-options")
    issued = {each["spec"]["secretName"]: each["spec"] for each in manifests.of("Certificate")}
    for name in SERVICES:
        for volume in manifests.pods[name]["spec"]["volumes"]:
            host = {"mesh": f"eqn-{name}", "tls": "eqn.collections.svc"}.get(volume["name"])
            if host:
                assert host in issued.pop(volume["secret"]["secretName"])["dnsNames"]
    assert not issued


def test_the_alerts_and_dashboards_are_shipped_unchanged():
    manifests = render("gpu-options")
    rules = yaml.safe_load((CHART / "alerts" / "rules.yaml").read_text())
    assert manifests.spec("PrometheusRule", "alerts") == rules
    shipped = manifests.named("ConfigMap", f"{RELEASE}-dashboards")["data"]
    assert {name: json.loads(text) for name, text in shipped.items()} == {
        f"eq-negotiator-{path.name}": json.loads(path.read_text())
        for path in CHART.glob("dashboards/*.json")
    }


def test_the_service_monitor_reaches_each_service_once():
    manifests = render("gateway-options")
    monitor = manifests.spec("ServiceMonitor", "metrics")
    (endpoint,) = monitor["endpoints"]
    scraped = [
        labels(service)["app.kubernetes.io/component"]
        for service in manifests.of("Service")
        if selects(monitor["selector"]["matchLabels"], labels(service))
        and endpoint["port"] in [port["name"] for port in service["spec"]["ports"]]
    ]
    assert sorted(scraped) == sorted([*SERVICES, "gateway"])
    assert endpoint["honorLabels"]
