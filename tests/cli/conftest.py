import io
import json
import subprocess
import sys
from dataclasses import dataclass

import pytest

from eq_negotiator.cli.main import main

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """`eqn serve` with the shipped encoders and a real chat model: each service's address."""
    folder = tmp_path_factory.mktemp("served")
    command = [sys.executable, "-m", "eq_negotiator.cli", "serve", "--model", SMALL_MODEL]
    command += ["--port", "0", "--metrics-port", "0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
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


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def eqn(capsys, monkeypatch):
    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def jsonl(tmp_path):
    def write(*rows):
        path = tmp_path / "lines.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write
