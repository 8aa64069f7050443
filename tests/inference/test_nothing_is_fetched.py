"""With the models on disk, nothing is fetched. What is fetched is the pinned revision."""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from eq_negotiator.inference.hub import model_folder

ROOT = Path(__file__).parents[2]
ENCODER = "sentence-transformers/all-mpnet-base-v2"
JUDGE = "sentence-transformers/all-MiniLM-L12-v2"
PINNED, NEWER = "e8c3b32edf5434bc2275fc9bab85f82640a19130", "f" * 40
CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
WEIGHTS = "model.safetensors"


class Hub(BaseHTTPRequestHandler):
    """Every model has one file, which holds its commit. The main branch has moved on."""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self):
        self.server.asked.append(self.path)
        commit = next(iter(re.findall("[0-9a-f]{40}", self.path)), NEWER)
        body = commit
        if "/tree/" in self.path:
            body = json.dumps([{"type": "file", "path": WEIGHTS, "size": 40, "oid": commit}])
        elif "/api/" in self.path:
            body = json.dumps({"id": "a/b", "sha": commit, "siblings": [{"rfilename": WEIGHTS}]})
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.send_header("X-Repo-Commit", commit)
        self.send_header("ETag", hashlib.sha256(body.encode()).hexdigest())
        self.end_headers()
        return body.encode()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(hub, tmp_path):
    """Runs Python with an empty cache, and with the mock as its hub."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not re.match(r"HF_|EQN_|.*_PROXY$", name.upper())
    }
    ours = {"HF_HOME": str(tmp_path / "home"), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}

    def run(*arguments, stdin="", **variables):
        return subprocess.run(
            [sys.executable, *arguments],
            env=inherited | ours | variables,
            input=stdin,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )

    return run


def cache(home, name, commit):
    """A snapshot of the main branch, as a download without a revision leaves it."""
    repository = home / "hub" / f"models--{name.replace('/', '--')}"
    (repository / "refs").mkdir(parents=True)
    (repository / "refs/main").write_text(commit)
    (repository / "snapshots").mkdir()
    return repository / "snapshots" / commit


def commit_of(run, name, function="model_folder", **variables):
    script = f"from eq_negotiator.inference import hub; print(hub.{function}({name!r}))"
    done = run("-c", script, **variables)
    return done.stdout and (Path(done.stdout.strip()) / WEIGHTS).read_text(), done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs bitsandbytes' library for x86")
@pytest.mark.parametrize("place", ["EQN_MODELS", "cache"])
def test_with_the_models_on_disk_nothing_is_fetched(run, hub, tmp_path, place):
    for name in (ENCODER, JUDGE, CHAT_MODEL):
        folder = model_folder(name)
        (tmp_path / "store" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "store" / name).symlink_to(folder)
        cache(tmp_path / "home", name, folder.name).symlink_to(folder)
    denied = Path(__file__).with_name("denied_network.py"), tmp_path / "attempts"
    if place == "EQN_MODELS":
        chat = "chat", "--json", "--model", CHAT_MODEL
        done = run(*denied, *chat, stdin="I lost my job\n", EQN_MODELS=str(tmp_path / "store"))
    else:
        done = run(*denied, "train", "audit", "--limit", "4", "--output", "trained")
    assert done.returncode == 0, done.stderr
    assert hub.asked == []
    assert set((tmp_path / "attempts").read_text().splitlines()) == {
        "bitsandbytes asked about the CPU"
    }
    assert "kernel" not in done.stderr


def is_guarded(module):
    """By a package that holds it. The generation benchmark guards itself, after its --help."""
    entrances = [folder / "__init__.py" for folder in module.parents]
    if module.parent.name in ("bench", "speed"):
        entrances.append(ROOT / "benchmarks/eq_negotiator/bench/generation.py")
    guard = "import eq_negotiator.inference.offline"
    return any(guard in each.read_text("utf-8") for each in entrances if each.exists())


def test_every_package_that_uses_a_hub_library_shuts_the_hub_first():
    library = re.compile(r"(?m)^ *(?:from|import) (?:accelerate|bitsandbytes|peft|transformers)\b")
    modules = ROOT.glob("*/eq_negotiator/**/*.py")
    users = [path for path in modules if library.search(path.read_text("utf-8"))]
    assert users
    assert [path for path in users if not is_guarded(path)] == []


def test_a_default_model_comes_at_its_pin_and_another_from_its_main_branch(run, hub):
    for _ in ("downloaded", "cached"):
        hub.asked.clear()
        assert commit_of(run, ENCODER)[0] == PINNED
        assert commit_of(run, "maker/own")[0] == NEWER
    assert hub.asked == []


def test_a_cache_at_another_revision_serves_until_the_pin_is_pulled(run, hub, tmp_path):
    (snapshot := cache(tmp_path / "home", ENCODER, NEWER)).mkdir()
    (snapshot / WEIGHTS).write_text(NEWER)
    commit, warning = commit_of(run, ENCODER)
    assert (commit, hub.asked) == (NEWER, [])
    assert "not the pinned revision" in warning
    assert commit_of(run, ENCODER, "hub_folder")[0] == PINNED
    assert commit_of(run, ENCODER) == (PINNED, "")


def test_the_users_own_offline_mode_holds(run, hub):
    assert "could not be downloaded" in commit_of(run, ENCODER, HF_HUB_OFFLINE="1")[1]
    assert hub.asked == []


def test_the_shipped_adapters_bases_are_pinned():
    from eq_negotiator.inference.revisions import REVISIONS

    configs = list(ROOT.glob("services/eq_negotiator/*/*weights/adapter_config.json"))
    bases = {json.loads(path.read_text())["base_model_name_or_path"] for path in configs}
    assert len(configs) == 4
    assert bases <= REVISIONS.keys()
