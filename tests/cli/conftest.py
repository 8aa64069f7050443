import io
import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest

from eq_negotiator.bench.load.process import private_server
from eq_negotiator.cli.main import main

EQN = [sys.executable, "-m", "eq_negotiator.cli"]
POLICY = Path(__file__).parents[2] / "examples" / "policy.toml"
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@contextmanager
def serving(folder, *arguments, **settings):
    """Yields each service's address."""
    command = [*EQN, "serve", *arguments, "--port", "0", "--metrics-port", "0"]
    options = {"cwd": folder, "env": os.environ | settings, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **options) as server:
        try:
            addresses, log = {}, []
            for line in server.stderr:
                log.append(line)
                if " listening on " in line or line.startswith("metrics on "):
                    addresses[line.split()[0]] = line.split()[-1]
                if "negotiation" in addresses:
                    break
            assert "negotiation" in addresses, "".join(log)
            yield addresses
        finally:
            server.terminate()
        assert server.wait(60) == 0, server.stderr.read()


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """`eqn serve` with the shipped encoders and a real chat model."""
    with serving(tmp_path_factory.mktemp("served"), "--model", SMALL_MODEL) as addresses:
        yield addresses


@pytest.fixture(scope="session")
def templated(served):
    """The real encoders and strategy, with words from templates, which take no time to write."""
    with private_server("generation", engine="template") as generation:
        yield served | {"generation": generation.address}


def as_peers(addresses):
    return {f"EQN_{name.upper()}_ADDRESS": address for name, address in addresses.items()}


@pytest.fixture(scope="session")
def quick(templated, tmp_path_factory):
    """A negotiation service in front of `templated`."""
    with serving(tmp_path_factory.mktemp("quick"), "negotiation", **as_peers(templated)) as own:
        yield templated | own


@dataclass
class Locked:
    address: str
    database: Path
    keys: dict


@pytest.fixture(scope="session")
def locked(templated, tmp_path_factory):
    """A negotiation service as the integration guide sets it up, with a key for each role."""
    folder, keys = tmp_path_factory.mktemp("locked"), {}
    for role in ("integration", "supervisor", "auditor"):
        adding = ["keys", "add", str(folder / "access.toml"), "--name", role, "--role", role]
        with redirect_stdout(io.StringIO()) as printed:
            assert main(adding) == 0
        keys[role] = printed.getvalue().strip()
    arguments = ["negotiation", "--access", "access.toml", "--policy", POLICY]
    with serving(folder, *arguments, **as_peers(templated)) as addresses:
        yield Locked(addresses["negotiation"], folder / "eq-negotiator.db", keys)


@pytest.fixture
def idle_address():
    """A port that is ours, with nothing listening."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unused.getsockname()[1]}"


@pytest.fixture
def jsonl(tmp_path):
    def write(*rows):
        path = tmp_path / "lines.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write
