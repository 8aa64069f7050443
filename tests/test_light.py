import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
TESTS = """
import asyncio, socket, subprocess, sys, grpc

def test_plain(): assert "torch" not in sys.modules
def test_wrong(): assert False
def test_model(): import torch
def test_grpc(): grpc.server(None)
def test_socket(): socket.create_server(("127.0.0.1", 0))
def test_program(): subprocess.run([sys.executable, "--version"])

async def test_swallowed():
    async def serve(): grpc.aio.server()
    assert await asyncio.gather(serve(), return_exceptions=True) == [None]
"""


def test_make_check_skips_only_what_needs_a_model_or_a_server(tmp_path):
    (tmp_path / "test_mixed.py").write_text(TESTS)
    (tmp_path / "test_model.py").write_text("import torch")
    command = [sys.executable, "-m", "pytest", "-p", "tests.light", "--asyncio-mode=auto", tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "1 failed, 1 passed, 6 skipped" in run.stdout
