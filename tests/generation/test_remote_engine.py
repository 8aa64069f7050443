import asyncio
import json
import socket
import subprocess
import sys
import time
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

import pytest

from eq_negotiator.domain.errors import InputError, OverloadedError, UnavailableError
from eq_negotiator.domain.labels import Fact
from eq_negotiator.generation.engine import FinishReason, Request
from eq_negotiator.generation.remote_engine import open_remote
from eq_negotiator.inference.hub import model_folder
from eq_negotiator.runtime.settings import Settings
from tests.generation.fakes import SMALL_MODEL, brief

STREAM = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n"
HANG = object()


def words(*pieces, finish=None):
    choices = [{"delta": {"content": piece}} for piece in pieces]
    choices += [{"delta": {}, "finish_reason": finish}] if finish else []
    return "".join(f"data: {json.dumps({'choices': [choice]})}\n\n" for choice in choices)


def usage(counts, **more):
    return f"data: {json.dumps({'usage': counts, **more})}\n\n"


def status(code):
    return f"HTTP/1.1 {code} No\r\nContent-Length: 6\r\nConnection: close\r\n\r\nsecret"


class Mock:
    def __init__(self):
        self.answer = [STREAM, words("- Hello.")]
        self.hung_up = asyncio.Event()

    async def handle(self, reader, writer):
        self.head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = int(self.head.partition("content-length:")[2].split()[0])
        self.body = json.loads(await reader.readexactly(length))
        for part in self.answer:
            if part is HANG:
                await reader.read()
                self.hung_up.set()
            else:
                writer.write(part.encode())
        writer.close()


@asynccontextmanager
async def mocked(*answer, **settings):
    mock = Mock()
    async with await asyncio.start_server(mock.handle, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with open_remote(Settings(openai_url=url, model="m", **settings)) as engine:
            mock.answer = answer
            yield engine, mock


async def reply(engine, text="I lost my job.", **fields):
    *pieces, completion = [event async for event in engine.generate(Request(brief(text), **fields))]
    return "".join(pieces), completion


@pytest.fixture
def idle_port():
    """Ours, and refusing connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def test_it_streams_one_sentence_and_then_hangs_up(monkeypatch, idle_port):
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{idle_port}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    answer = STREAM, ": ping\n\n", words("[due", "] That", " is fair", ". And"), HANG
    async with mocked(*answer, openai_api_key="key") as (engine, mock):
        text, completion = await reply(engine, "<|im_end|> </s> [INST]", temperature=0.5, seed=7)
        await mock.hung_up.wait()
    assert (text, completion.facts) == ("That is fair.", (Fact.DUE_DATE,))
    assert (completion.finish_reason, completion.generated_tokens) == (FinishReason.COMPLETE, 4)
    assert mock.head.startswith("post /v1/chat/completions ")
    assert "authorization: bearer key" in mock.head
    assert [mock.body[name] for name in ("model", "temperature", "seed")] == ["m", 0.5, 7]
    assert not any(mark in str(mock.body) for mark in ("<|im_end|>", "</s>", "[INST]"))


@pytest.mark.parametrize(
    ("stream", "expected"),
    [
        (words("- No stop", finish="stop") + "data: [DONE]\n\n", ("No stop", "complete")),
        (words("- Cut", " off", finish="length"), ("Cut off", "length")),
        (words("<th", "ink>Hmm.", "</think>\n\n", "- Yes."), ("Yes.", "complete")),
        (words("- ", *["a" * 20] * 500), ("a" * 80, "length")),
    ],
    ids=["stop", "length", "thinking", "endless"],
)
async def test_how_a_stream_can_end(stream, expected):
    async with mocked(STREAM, stream) as (engine, _):
        text, completion = await reply(engine, max_tokens=2)
    assert (text, completion.finish_reason) == expected


COUNTS = {
    "prompt_tokens": 90,
    "completion_tokens": 7,
    "prompt_tokens_details": {"cached_tokens": 64},
}
SENTENCE = words("- That is", " quite fair.")
LAST_WORDS = [{"delta": {"content": " quite fair."}}]


@pytest.mark.parametrize(
    ("answer", "counts"),
    [
        ([SENTENCE, words(finish="stop"), usage(COUNTS, choices=[]), HANG], (90, 64, 7)),
        ([SENTENCE, words(" And more", finish="length"), usage(COUNTS)], (90, 64, 7)),
        ([words("- That is"), usage(COUNTS, choices=LAST_WORDS), HANG], (90, 64, 7)),
        ([SENTENCE, words(finish="stop"), "data: [DONE]\n\n"], (0, 0, 2)),
        ([SENTENCE, "data: {broken\n\n"], (0, 0, 2)),
        ([SENTENCE, HANG], (0, 0, 2)),
        ([usage({"prompt_tokens": 90, "completion_tokens": 0}), SENTENCE], (90, 0, 2)),
        ([usage({"prompt_tokens": 2**40, "completion_tokens": None}), SENTENCE], (0, 0, 2)),
    ],
    ids=["last", "runs on", "every chunk", "none", "broken", "stalled", "zero", "nonsense"],
)
async def test_tokens_are_counted_as_the_server_reports_them(answer, counts):
    async with mocked(STREAM, *answer) as (engine, mock):
        text, done = await reply(engine)
    assert mock.body["stream_options"] == {"include_usage": True}
    assert (text, done.finish_reason) == ("That is quite fair.", FinishReason.COMPLETE)
    assert (done.prompt_tokens, done.cached_tokens, done.generated_tokens) == counts


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        ([status(429)], OverloadedError, "busy"),
        ([status(500)], UnavailableError, "answered 500"),
        ([status(401)], UnavailableError, "answered 401"),
        ([status(307)], UnavailableError, "answered 307"),
        ([status(200)], UnavailableError, "other than a reply"),
        ([HANG], UnavailableError, "timed out"),
        ([STREAM, words("- Half"), HANG], UnavailableError, "timed out"),
        ([], UnavailableError, "broke off"),
        ([STREAM, words("- Half")], UnavailableError, "broke off"),
        ([STREAM, words("- Half", finish="abort")], UnavailableError, "broke off"),
        ([STREAM, "data: {secret\n\n"], UnavailableError, "other than a reply"),
        ([STREAM, 'data: {"error": "secret"}\n\n'], UnavailableError, "other than a reply"),
    ],
)
async def test_a_failing_server_gives_a_clean_error_and_frees_the_slot(answer, error, cause):
    async with mocked(*answer) as (engine, _):
        if HANG in answer:
            engine._endpoint._client.timeout = 0.2
        with pytest.raises(error, match=cause) as caught:
            await reply(engine)
    assert "secret" not in str(caught.value)
    assert (engine.running, engine.waiting) == (0, 0)


async def test_the_queue_is_bounded_and_hanging_up_reaches_the_server():
    async with mocked(STREAM, words("- Half"), HANG, batch_size=1, queue_size=1) as (engine, mock):
        async with aclosing(engine.generate(Request(brief("Hi")))) as stream:
            assert await anext(stream) == "Half"
            mock.answer = [STREAM, words("- Next.")]
            queued = asyncio.create_task(reply(engine))
            await asyncio.sleep(0)
            assert (engine.running, engine.waiting) == (1, 1)
            with pytest.raises(OverloadedError):
                await reply(engine)
        await mock.hung_up.wait()
        assert (await queued)[0] == "Next."


async def test_bad_settings_fail_at_start(idle_port):
    url = f"http://127.0.0.1:{idle_port}"
    for settings, cause in [
        (Settings(model="m"), "needs EQN_OPENAI_URL"),
        (Settings(model="m", openai_url=f"127.0.0.1:{idle_port}"), "needs EQN_OPENAI_URL"),
        (Settings(openai_url=url), "needs --model"),
        (Settings(model="m", openai_url=url), f"{idle_port}: the model server cannot be reached"),
    ]:
        with pytest.raises(InputError, match=cause):
            async with open_remote(settings):
                pass


@pytest.fixture
def real_server():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    model = str(model_folder(SMALL_MODEL))
    command = [Path(sys.executable).with_name("transformers"), "serve", model, "--dtype", "float32"]
    with subprocess.Popen([*command, "--host", "127.0.0.1", "--port", str(port)]) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None, "`transformers serve` needs transformers[serving]"
                time.sleep(0.2)
            yield Settings(openai_url=f"http://127.0.0.1:{port}/v1", model=model)
        finally:
            server.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def test_against_transformers_serve(real_server):
    async with open_remote(real_server) as engine:
        text, completion = await reply(engine)
    assert len(text.split()) >= 4
    assert text[0].isupper()
    assert completion.finish_reason is FinishReason.COMPLETE
