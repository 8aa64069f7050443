"""The operator's two scripts. test_running.py proves that the Secrets work."""

import hashlib
import os

import pytest

from tests.deployment.chart import K8S, Manifests, needs, output, run

# Runs what a pod would in the volume's folder, and notes every other request.
KUBECTL = """#!/usr/bin/env bash
if [[ $3 == exec ]]; then cd "$VOLUME" && exec "${@:7}"; fi
echo "$*" >> "$VOLUME.log"
"""


@needs("openssl")
def test_making_secrets_again_renews_certificates_and_keeps_the_rest(tmp_path):
    def make():
        env = os.environ | {"EQN_DB": "postgresql://eqn:p%40ss@db/eqn"}
        output(K8S / "make-secrets.sh", "eqn", "collections", tmp_path / "out", env=env)
        secrets = Manifests((tmp_path / "out" / "secrets.yaml").read_text()).all
        return {(s["metadata"]["name"], k): v for s in secrets for k, v in s["data"].items()}

    first, second = make(), make()
    for name, key in first:
        assert (first[name, key] != second[name, key]) == key.startswith("tls."), (name, key)
    assert not [path for path in tmp_path.rglob("*") if path.stat().st_mode & 0o077]


def test_making_secrets_needs_a_postgresql_url(tmp_path):
    env = os.environ | {"EQN_DB": "eqn.db"}
    done = run(K8S / "make-secrets.sh", "eqn", "collections", tmp_path / "out", env=env)
    assert done.returncode != 0
    assert "EQN_DB" in done.stderr


@needs("sha256sum")
@pytest.mark.parametrize(("arrives", "kept"), [(b"new", b"new"), (b"damaged", b"old")])
def test_a_model_is_replaced_only_by_one_that_matches_its_checksum(tmp_path, arrives, kept):
    files = {
        "bin/kubectl": KUBECTL.encode(),
        "pulled/org/model/weights": arrives,
        "pulled/SHA256SUMS": f"{hashlib.sha256(b'new').hexdigest()}  org/model/weights\n".encode(),
        "volume/org/model/weights": b"old",
        "volume/org/other/weights": b"other",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "bin" / "kubectl").chmod(0o755)
    volume = tmp_path / "volume"
    env = os.environ | {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "VOLUME": str(volume)}

    done = run(K8S / "load-models.sh", "eqn", "collections", tmp_path / "pulled", env=env)

    assert (done.returncode == 0) == (arrives == kept), done.stderr
    assert {path.read_bytes() for path in volume.rglob("weights")} == {kept, b"other"}
    last_request = (tmp_path / "volume.log").read_text().splitlines()[-1]
    assert last_request.endswith("scale deployment/eqn-model-loader --replicas=0")
