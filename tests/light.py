"""The pytest plugin of `make check`, which leaves out whatever needs a model or a server.

Nothing has to be marked or listed. A test is skipped at the moment that it imports torch, opens a
server or starts a program, which could do either. A file that imports torch is skipped whole.
"""

import socket
import subprocess
import sys

import grpc
import pytest

MODEL_LIBRARIES = {"huggingface_hub", "torch", "transformers"}
refusals = []


def refuse(*_, **__):
    refusals.append("needs a model, a server or another program")
    pytest.skip(refusals[-1], allow_module_level=True)


class NoModels:
    def find_spec(self, name, *_):
        if name in MODEL_LIBRARIES:
            refuse()


def pytest_configure():
    sys.meta_path.insert(0, NoModels())


@pytest.fixture(scope="session", autouse=True)
def _no_servers():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grpc, "server", refuse)
        patch.setattr(grpc.aio, "server", refuse)
        patch.setattr(socket.socket, "listen", refuse)
        patch.setattr(subprocess.Popen, "__init__", refuse)
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A thread or `asyncio.gather` can swallow the skip, and the test then proves nothing."""
    refusals.clear()
    try:
        return (yield)
    finally:
        if refusals:
            refuse()
