"""Renders the chart, and finds things in what it rendered."""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
K8S = ROOT / "k8s"
CHART = K8S / "eq-negotiator"
RELEASE, NAMESPACE = "eqn", "collections"
SERVICES = ("negotiation", "emotion", "strategy", "generation", "audit")

_SITE = ("--values", K8S / "examples" / "site.yaml")
_OPTIONS = ("--values", Path(__file__).with_name("every-option.yaml"))
POLICY = ("--set-file", f"policy.default={ROOT / 'examples' / 'policy.toml'}")
GATEWAY = ("--values", K8S / "examples" / "gateway.yaml")
_CHANNELS = ("--set-file", f"gateway.config={K8S / 'examples' / 'gateway.toml'}")
VARIANTS = {
    "template": _SITE,
    "cpu": ("--values", CHART / "values-cpu.yaml", *_SITE),
    "gpu": ("--values", CHART / "values-gpu.yaml", *_SITE),
    "vllm": ("--values", CHART / "values-vllm.yaml", *_SITE),
    "gpu-options": (
        *("--values", CHART / "values-gpu.yaml", *_SITE, *_OPTIONS, *POLICY),
        *("--set", "emotionMethod=in-context", "--set", "strategyAdapter=strategies/credit"),
    ),
    "vllm-options": ("--values", CHART / "values-vllm.yaml", *_SITE, *_OPTIONS, *POLICY),
    "gateway": (*_SITE, *GATEWAY, *_CHANNELS),
    "gateway-options": (*_SITE, *GATEWAY, *_CHANNELS, *_OPTIONS),
}


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def output(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def template(*arguments, release=RELEASE):
    return run("helm", "template", release, CHART, "--namespace", NAMESPACE, *arguments)


def values(**given):
    """As arguments for helm."""
    return ("--set-json", json.dumps(given))


@cache
def render(variant, *arguments):
    done = template(*VARIANTS[variant], *arguments)
    assert done.returncode == 0, done.stderr
    return Manifests(done.stdout)


class Manifests:
    def __init__(self, text):
        self.text = text
        self.all = [each for each in yaml.load_all(text, yaml.CSafeLoader) if each]

    def of(self, *kinds):
        return [each for each in self.all if each["kind"] in kinds]

    def named(self, kind, name):
        (found,) = (each for each in self.of(kind) if each["metadata"]["name"] == name)
        return found

    def spec(self, kind, component):
        return self.named(kind, f"{RELEASE}-{component}")["spec"]

    @property
    def pods(self):
        """Each pod template, by its component."""
        templates = [each["spec"]["template"] for each in self.of("Deployment", "Job")]
        return {labels(each)["app.kubernetes.io/component"]: each for each in templates}


def labels(pod):
    return pod["metadata"]["labels"]


def container(pod):
    (only,) = pod["spec"]["containers"]
    return only


def plain_env(pod):
    return {each["name"]: each.get("value") for each in container(pod).get("env", [])}


def selects(match_labels, found):
    return match_labels.items() <= found.items()


def is_hook(resource):
    return "helm.sh/hook" in resource["metadata"].get("annotations", {})
