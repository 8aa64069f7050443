import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import torch
from transformers import AutoTokenizer

from eq_negotiator.bench.generation import main
from eq_negotiator.inference.hub import model_folder
from tests.generation.fakes import SMALL_MODEL, tiny_model

SHORT = ["--conversations", "1", "2", "--turns", "2", "--tokens", "3", "--runs", "1", "--json"]
NOT_ON_A_BARE_GPU_MACHINE = ["babel", "grpc", "peft", "prometheus_client", "pydantic", "sqlalchemy"]


def test_the_random_weight_suite_needs_only_torch_and_transformers():
    code = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys({NOT_ON_A_BARE_GPU_MACHINE}));"
        "runpy.run_module('eq_negotiator.bench.generation', run_name='__main__')"
    )
    command = [sys.executable, "-c", code, "--random-weights", "tiny", "--device", "cpu", *SHORT]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    assert [check["passed"] for check in report["checks"]] == [True]
    assert [(row["contender"], row["replies"]) for row in report["speed"][:4]] == [
        ("engine, nf4", 2),
        ("plain generate, nf4", 1),
        ("engine, nf4", 4),
        ("plain generate, nf4", 2),
    ]


@pytest.fixture
def llama_server():
    """Always writes token zero, and keeps the requests."""
    bodies = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer({"total_slots": 2, "build_info": "mock"})

        def do_POST(self):
            bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.answer({"tokens": [0] * bodies[-1]["n_predict"]})

        def answer(self, body):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", bodies
        server.shutdown()


def test_peers_get_the_same_work_and_agreement_tells_right_from_wrong(
    llama_server, tmp_path, capsys
):
    url, bodies = llama_server
    tokenizer = AutoTokenizer.from_pretrained(model_folder(SMALL_MODEL))
    tokenizer.save_pretrained(tmp_path)
    tiny_model(vocab_size=len(tokenizer)).save_pretrained(tmp_path)
    model = ["--model", str(tmp_path), "--device", "cpu", "--quantization", "none"]

    assert main([*model, "--llama-url", url, "--agreement", "1", *SHORT]) == 0

    report = json.loads(capsys.readouterr().out)
    replies = {row["contender"]: row["replies"] for row in report["speed"][4:]}
    assert replies == {"engine": 4, "engine + drafts": 4, "llama.cpp": 4, "plain generate": 2}
    timed = [body for body in bodies if body["n_predict"] == 3]
    assert len(timed) == 6
    assert all(body["cache_prompt"] and body["ignore_eos"] for body in timed)
    shares = {row["contender"]: row["same_as_float32"] for row in report["agreement"]}
    assert shares == {"engine": 1, "llama.cpp": 0}

    assert main([*model, "--llama-url", url]) == 1
    assert "has 2 slots; start it with --parallel 8" in capsys.readouterr().err


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_the_gpu_checks_pass():
    assert main(["--random-weights", "7b", "--runs", "0"]) == 0
