"""The official client, over a real socket, against a small random model."""

import asyncio
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager

import httpx2
import openai
import pytest
import trustme
from anyio.from_thread import start_blocking_portal
from peft import AutoPeftModelForCausalLM
from prometheus_client import CollectorRegistry
from transformers import AutoTokenizer

from eq_negotiator.cli.app import parse
from eq_negotiator.cli.commands.proxy import open_proxy
from eq_negotiator.cli.main import main
from eq_negotiator.domain.errors import InputError, UnavailableError
from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.generation.engine import ChatCompletion, Engine, FinishReason, Model, Token
from eq_negotiator.generation.metrics import Metrics
from eq_negotiator.generation.servicer import GenerationServicer
from eq_negotiator.measurement.chat import open_chat
from eq_negotiator.runtime.server import Service, rpc_histogram, serving
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.training.proxy.rollouts import read_rollouts
from eq_negotiator.training.proxy.server import check_can_listen
from eq_negotiator.v1 import generation_service_pb2 as pb
from eq_negotiator.v1 import generation_service_pb2_grpc as rpc
from tests.generation.fakes import plain_log_probabilities, save_chat_model

KEY = "a-key-for-tests"
HELLO = [{"role": "user", "content": "Offer me 3 books, s'il vous plaît."}]


@contextmanager
def running(opening):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as address:
        yield address


@contextmanager
def proxy(output, *flags):
    options = parse(["proxy", "--port=0", f"--output={output}", *flags]).keywords["options"]
    with (
        running(open_proxy(options)) as url,
        openai.OpenAI(base_url=url, api_key=KEY, max_retries=0) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_chat_model(tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="module")
def client(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EQN_OPENAI_API_KEY", KEY)
        patch.setenv("EQN_DEVICE", "cpu")
        patch.setenv("EQN_ENGINE", "template")
        with proxy(folder / "rollouts.jsonl", f"--adapter={folder / 'tuned'}") as client:
            yield client


def ask(client, episode="", **fields):
    fields = {"model": "any", "messages": HELLO, "max_tokens": 8, "seed": 1} | fields
    return client.chat.completions.create(**fields, extra_headers={"EQN-Episode": episode})


def rollout(folder, episode):
    (found,) = [r for r in read_rollouts(folder / "rollouts.jsonl") if r.episode == episode]
    return found


def test_the_record_is_what_a_trainer_recomputes(client, folder):
    def play(seed):
        return ask(client, "exact", seed=seed, temperature=seed / 2, logprobs=True)

    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(play, range(4)))
    calls = sorted(rollout(folder, "exact").calls, key=lambda call: call.seed)
    network = AutoPeftModelForCausalLM.from_pretrained(folder / "tuned")
    tokenizer = AutoTokenizer.from_pretrained(folder)
    prompt = tokenizer.apply_chat_template(HELLO, add_generation_prompt=True)["input_ids"]
    for answer, call in zip(answers, calls, strict=True):
        (choice,) = answer.choices
        expected = plain_log_probabilities(network, call.prompt_tokens, call.tokens)
        assert call.log_probabilities == pytest.approx(expected, abs=1e-4)
        assert [each.logprob for each in choice.logprobs.content] == call.log_probabilities
        assert (call.prompt_tokens, call.messages) == (prompt, HELLO)
        assert choice.message.content == call.text == tokenizer.decode(call.tokens)
        assert (answer.usage.total_tokens, choice.finish_reason) == (len(prompt) + 8, "length")
        assert (call.model, call.quantization) == (answer.model, "float32")
    assert [model.id for model in client.models.list()] == [calls[0].model] == [str(folder)]


def test_a_stream_says_the_same_and_stops_where_asked(client, folder):
    whole = ask(client, logprobs=True)
    words = [each.token for each in whole.choices[0].logprobs.content]
    stop = words[3][-1] + words[4]
    parts = [{"role": "user", "content": [{"type": "text", "text": HELLO[0]["content"]}]}]
    fields = {"messages": parts, "max_tokens": None, "max_completion_tokens": 8, "stop": stop}
    usage = {"include_usage": True}
    *chunks, last = ask(client, "cut", stream=True, stream_options=usage, logprobs=True, **fields)
    text = "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert text == "".join(words[:4])[:-1] == rollout(folder, "cut").calls[0].text
    ending = chunks[-1].choices[0]
    assert (ending.finish_reason, last.usage.completion_tokens) == ("stop", 5)
    assert [each.token for each in ending.logprobs.content] == words[:5]
    assert len(rollout(folder, whole.id).calls) == 1


def test_calls_without_a_seed_differ_and_neutral_options_pass(client):
    answers = [ask(client, seed=None, n=1, top_p=1, user="me", tools=[]) for _ in range(2)]
    assert answers[0].choices[0].message.content != answers[1].choices[0].message.content


def test_our_own_client_files_calls_and_rewards(client, folder):
    with open_chat("any", str(client.base_url)) as chat:
        texts = [
            chat.write([ChatMessage(Role.USER, text)], max_tokens=3, episode="casino/é 1")
            for text in ("Hello", "Goodbye")
        ]
        chat.reward("casino/é 1", 0.25)
        chat.reward("never spoke", 1)
    played = rollout(folder, "casino/é 1")
    assert (played.reward, [call.text.strip() for call in played.calls]) == (0.25, texts)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"n": 2}, "n: is not supported"),
        ({"top_p": 0.9}, "top_p: is not supported"),
        ({"tools": [{"type": "function", "function": {"name": "f"}}]}, "tools: is not supported"),
        ({"messages": []}, "messages: must number"),
        ({"messages": [{"role": "tool", "content": "x"}]}, r"messages\[0\].role"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, "be 'text'"),
        ({"max_tokens": 0}, "max_tokens"),
        ({"max_tokens": 2**40}, "max_tokens"),
        ({"max_tokens": 250, "stream": True}, "context is 256"),
        ({"temperature": 3}, "temperature: must be from 0 to 2"),
        ({"stop": list("abcde")}, "must number 0 to 4"),
    ],
)
def test_what_cannot_be_honoured_is_refused_and_not_recorded(client, folder, fields, cause):
    with pytest.raises(openai.BadRequestError, match=cause) as caught:
        ask(client, "refused", **fields)
    assert caught.value.type == "invalid_request_error"
    assert b"refused" not in (folder / "rollouts.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("path", "content", "headers", "status"),
    [
        ("rewards", '{"episode": "unheard of", "reward": 1}', {}, 404),
        ("rewards", '{"episode": "a", "reward": 1.5}', {}, 400),
        ("rewards", '{"episode": "a", "reward": NaN}', {}, 400),
        ("rewards", "{}", {"Authorization": "Bearer wrong"}, 401),
        ("chat/completions", "{}", {"Authorization": ""}, 401),
        ("chat/completions", "{", {}, 400),
        ("chat/completions", "{}", {"Content-Type": "text/plain"}, 415),
        ("embeddings", "{}", {}, 404),
    ],
)
def test_every_error_has_openais_shape(client, path, content, headers, status):
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"} | headers
    url = f"{client.base_url}{path}"
    response = httpx2.post(url, content=content, headers=headers, trust_env=False)
    assert response.status_code == status
    assert response.json()["error"]["message"]


@asynccontextmanager
async def generation_service(engine):
    registry = CollectorRegistry()
    servicer = GenerationServicer(engine, None, Metrics(registry, engine))
    service = Service(pb.DESCRIPTOR, rpc.add_GenerationServiceServicer_to_server, servicer)
    name, latency = ServiceName.GENERATION, rpc_histogram(registry)
    async with serving(name, service, "127.0.0.1", 0, Settings(), latency) as address:
        yield address


class Scripted(Engine):
    """Its seed says what it does after one word: ends, fails, or goes on until hung up on."""

    ENDS, FAILS, GOES_ON = range(3)
    model = Model("local", "scripted", "cpu", "float32")

    def __init__(self):
        self.freed = threading.Semaphore(0)

    async def complete_chat(self, request):
        try:
            yield "Yes"
            while request.seed == self.GOES_ON:
                await asyncio.sleep(0.01)
                yield " yes"
        except BaseException:
            self.freed.release()
            raise
        if request.seed == self.FAILS:
            raise UnavailableError("the server is stopping")
        yield ChatCompletion(FinishReason.COMPLETE, [1], [Token(2, "Yes", -0.5)])


def test_an_answer_that_breaks_off_or_is_abandoned_is_not_recorded(tmp_path):
    engine, output = Scripted(), tmp_path / "rollouts.jsonl"
    with running(generation_service(engine)) as server, proxy(output, "--server", server) as client:
        with pytest.raises(openai.APIError, match="the server is stopping"):
            list(ask(client, seed=engine.FAILS, stream=True))
        with pytest.raises(openai.InternalServerError, match="the server is stopping"):
            ask(client, seed=engine.FAILS)
        ask(client, seed=engine.GOES_ON, stream=True).close()
        assert engine.freed.acquire(timeout=30)
        with pytest.raises(openai.APITimeoutError):
            ask(client, seed=engine.GOES_ON, timeout=0.5)
        assert engine.freed.acquire(timeout=30)
    assert read_rollouts(output) == []


def test_the_command_announces_its_url_and_stops_cleanly(tmp_path):
    output = tmp_path / "rollouts.jsonl"
    with running(generation_service(Scripted())) as server:
        flags = ["--port=0", f"--output={output}", f"--server={server}"]
        command = [sys.executable, "-m", "eq_negotiator.cli", "proxy", *flags]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                url = process.stderr.readline().removeprefix("proxy listening on ").strip()
                with openai.OpenAI(base_url=url, api_key=KEY) as client:
                    ask(client, "one", seed=Scripted.ENDS)
            finally:
                process.send_signal(signal.SIGTERM)
            assert (process.stderr.read(), process.wait()) == ("", 0)
    assert rollout(tmp_path, "one").calls[0].tokens == [2]


def test_beyond_loopback_it_needs_a_key_or_leave(monkeypatch):
    monkeypatch.setattr("eq_negotiator.training.proxy.server.is_loopback", lambda host: False)
    check_can_listen(Settings(openai_api_key=KEY))
    check_can_listen(Settings(openai_api_key=None, allow_insecure=True))
    for key in (None, " "):
        with pytest.raises(InputError, match="set EQN_OPENAI_API_KEY, or pass --allow-insecure"):
            check_can_listen(Settings(openai_api_key=key))


def test_tls_works_with_a_sites_own_authority(tmp_path, monkeypatch):
    authority, pem = trustme.CA(), tmp_path / "server.pem"
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    monkeypatch.setenv("EQN_TLS_CERT", str(pem))
    monkeypatch.setenv("EQN_TLS_KEY", str(pem))
    with (
        running(generation_service(Scripted())) as server,
        proxy(tmp_path / "rollouts.jsonl", "--server", server) as client,
    ):
        url, hello = str(client.base_url), [ChatMessage(Role.USER, "Hello")]
        with open_chat("any", url) as chat, pytest.raises(InputError, match="cannot be reached"):
            chat.write(hello)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        with open_chat("any", url) as chat:
            assert chat.write(hello) == "Yes"


def test_a_bad_start_names_its_cause(tmp_path, capsys):
    with running(generation_service(Engine())) as wordless, socket.socket() as idle:
        idle.bind(("127.0.0.1", 0))
        for flags, cause in [
            ([f"--server={wordless}"], "runs the template engine"),
            ([f"--server={wordless}", "--model=m"], "cannot be used with --server"),
            ([f"--server=127.0.0.1:{idle.getsockname()[1]}"], "no generation service answers"),
            ([f"--adapter={tmp_path}"], "is not a LoRA adapter"),
            ([f"--output={tmp_path}"], "not a file"),
        ]:
            assert main(["proxy", "--port=0", f"--output={tmp_path / 'out.jsonl'}", *flags]) == 1
            (line,) = capsys.readouterr().err.splitlines()
            assert cause in line
