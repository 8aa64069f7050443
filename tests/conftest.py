import gc
import io
import json
import os
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from eq_negotiator.cli.main import main

# Tests start programs, and never use gRPC in a forked child.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# With torch imported, a full collection takes seconds. Run few, and spare what was imported.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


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
