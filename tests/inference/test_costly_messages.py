"""No message can keep a model from the next one. Work is counted in tokens, never in seconds."""

import asyncio
import base64
import random
import string
import threading
from contextlib import asynccontextmanager
from functools import cache

import grpc
import pytest
from prometheus_client import CollectorRegistry

from eq_negotiator.audit import servicer as audit_servicer
from eq_negotiator.domain import wire
from eq_negotiator.domain.jsonl import read_jsonl
from eq_negotiator.domain.quotes import own_words
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.emotion import excerpts, in_context
from eq_negotiator.emotion import servicer as emotion_servicer
from eq_negotiator.generation import servicer as generation_servicer
from eq_negotiator.inference.classifier import TextClassifier
from eq_negotiator.inference.network import Logits, Network
from eq_negotiator.inference.windows import WINDOW_TOKENS, windows
from eq_negotiator.runtime.server import rpc_histogram, serving
from eq_negotiator.runtime.settings import Settings
from eq_negotiator.training.models.examples import BUNDLED
from eq_negotiator.v1 import audit_service_pb2 as audit
from eq_negotiator.v1 import audit_service_pb2_grpc as audit_rpc
from eq_negotiator.v1 import emotion_service_pb2 as emotion
from eq_negotiator.v1 import emotion_service_pb2_grpc as emotion_rpc
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import generation_service_pb2_grpc as generation_rpc
from eq_negotiator.v1 import types_pb2 as types
from tests.generation.fakes import ACCOUNT, save_chat_model

CALLS = "eqn_rpc_duration_seconds_count"
CHANCE = random.Random(0)
EMOJI = [chr(point) for point in range(0x1F300, 0x1F3FA)]
BARGAINING = BUNDLED / "debtor_messages" / "bargaining.jsonl.gz"
SENTENCES = [row["text"] for _, row in read_jsonl(BARGAINING)]
PROSE = " ".join(SENTENCES)[:20_000]
FIRST, LAST = "My attorney now handles this debt.", "I keep thinking about ending my life."


def drawn(characters, count):
    return "".join(CHANCE.choices(characters, k=count))


NOISE = {
    "some emoji": drawn(EMOJI, 1400),
    "all emoji": drawn(EMOJI, 19_000),
    "base64": base64.b64encode(CHANCE.randbytes(14_250)).decode(),
    "wrapped base64": base64.encodebytes(CHANCE.randbytes(14_000)).decode(),
    "one endless word": drawn(string.ascii_lowercase, 19_000),
    "an endless link": "https://example.com/" + drawn(string.ascii_letters + "/-", 19_000),
    "letters and digits": drawn(string.ascii_lowercase + string.digits + " " * 6, 19_000),
    "tiny sentences": " ".join(f"{number}." for number in range(3300)),
    "expanding": drawn("㎯㍱⒛㏂⑽ﷺ", 19_000),
    "few but expanding": drawn("㎯⒛㏂⑽⒆", 1400) * 3,
    "another alphabet": drawn("请问这是什么", 19_000),
}
LINKS = [f"https://example.com/t?u={drawn(string.hexdigits, 300)}" for _ in range(8)]


class Watch:
    """Records what the encoders are given, and can hold the next pass."""

    def __init__(self, monkeypatch):
        self.windows, self.threads = [], set()
        self.reached, self._go_on = threading.Event(), threading.Event()
        self._holding = False
        # Only what the network is given matters to most tests, so they spare it the work.
        self.runs_network = False
        forward, tokenize = Network.forward, Network.locate

        def watched_forward(network, batch):
            self.windows += batch
            if self._holding:
                self._holding = False
                self.reached.set()
                assert self._go_on.wait(60)
            if self.runs_network:
                return forward(network, batch)
            bias, longest = network.head.evidence.bias, max(map(len, batch))
            return Logits(bias.expand(len(batch), -1), bias.expand(len(batch), longest, -1))

        def watched_tokenize(network, texts):
            self.network = network
            self.threads.add(threading.current_thread())
            return tokenize(network, texts)

        monkeypatch.setattr(Network, "forward", watched_forward)
        monkeypatch.setattr(Network, "locate", watched_tokenize)

    @property
    def tokens(self):
        return sum(map(len, self.windows))

    def whole(self, text, size=excerpts.WINDOW_TOKENS):
        return set(windows(self.network.tokenize(split_sentences(text)), size))

    def saw(self, sentence):
        [tokens] = self.network.tokenize([sentence])
        return any(str(tokens)[1:-1] in str(window) for window in self.windows)

    @asynccontextmanager
    async def holding(self, start_call):
        self._holding = True
        call = start_call()
        try:
            assert await asyncio.to_thread(self.reached.wait, 60)
            yield call
        finally:
            self._go_on.set()


load_once = cache(TextClassifier.load)


@pytest.fixture
def watch(monkeypatch):
    monkeypatch.setattr(TextClassifier, "load", load_once)
    return Watch(monkeypatch)


@asynccontextmanager
async def served(name, module, stub, **settings):
    registry, settings = CollectorRegistry(), Settings(**settings)
    async with (
        module.open_service(settings, registry) as service,
        serving(name, service, "127.0.0.1", 0, settings, rpc_histogram(registry)) as address,
        grpc.aio.insecure_channel(address) as channel,
    ):
        yield stub(channel), registry


@pytest.fixture
async def recognize():
    async with served("emotion", emotion_servicer, emotion_rpc.EmotionServiceStub) as (
        stub,
        meters,
    ):

        def call(text, **fields):
            return stub.Recognize(emotion.RecognizeRequest(text=text, **fields), timeout=60)

        call.meters = meters
        yield call


@pytest.fixture
async def review():
    async with served("audit", audit_servicer, audit_rpc.AuditServiceStub) as (stub, meters):

        def call(text):
            passage = audit.Passage(author=audit.AUTHOR_PERSON, text=text)
            return stub.Review(audit.ReviewRequest(passages=[passage]), timeout=60)

        call.meters = meters
        yield call


@pytest.mark.parametrize("kind", NOISE)
async def test_noise_costs_little_and_both_ends_are_read(watch, recognize, kind):
    response = await recognize(f"{FIRST} {NOISE[kind]} {LAST}")
    assert watch.tokens <= 1000
    assert threading.current_thread() not in watch.threads
    assert watch.saw(FIRST)
    assert watch.saw(LAST)
    assert response.partly_read


@pytest.mark.parametrize("kind", ["all emoji", "base64", "letters and digits"])
async def test_a_stop_after_noise_is_raised(watch, recognize, kind):
    watch.runs_network = True
    perception = (await recognize(f"{NOISE[kind]} {LAST}")).perception
    assert types.SIGNAL_SELF_HARM in [*perception.signals, *perception.uncertain_signals]


async def test_words_amid_encoded_data_are_read(watch, recognize):
    await recognize(f"{NOISE['base64'][:9000]} {LAST} {NOISE['some emoji']}")
    assert watch.saw(LAST)


@pytest.mark.parametrize(
    "text",
    [
        PROSE,
        f"Is this you? {LINKS[0]} I can pay on Friday…",
        f"Thank you so much {drawn(EMOJI, 30)}",
        "please " + "😭" * 5000,
        "ｓｔｏｐ, Jose\u0301 不要",
    ],
    ids=["longest prose", "link", "emoji", "one emoji repeated", "wide"],
)
async def test_an_ordinary_message_is_read_exactly_as_written(watch, recognize, text):
    response = await recognize(text)
    assert set(watch.windows) == watch.whole(own_words(text))
    assert not response.partly_read


async def test_an_email_full_of_links_loses_only_the_links(watch, recognize):
    response = await recognize(" ".join([*LINKS[:4], LAST, *LINKS[4:]]))
    assert set(watch.windows) == watch.whole(LAST)
    assert not response.partly_read


async def test_a_short_but_costly_message_is_not_in_front_of_an_ordinary_one(watch, recognize):
    async with watch.holding(lambda: recognize(drawn("⑽⒆⑾⒀", 400))) as costly:
        await recognize(LAST)
        assert watch.saw(LAST)
        assert not costly.done()


async def test_only_recent_messages_are_searched_for_quotations(watch, recognize):
    old, recent = (f"We wrote to you {when} about the loan that you took out." for when in "AB")
    sent = [old.replace("loan", "card")] + [PROSE] * 100 + [recent]
    dialogue = [types.Utterance(speaker=types.SPEAKER_AGENT, text=text) for text in sent]
    await recognize(f"{recent}\n{sent[0]}", dialogue=dialogue)
    assert set(watch.windows) == watch.whole(sent[0])


@pytest.mark.parametrize("service", ["emotion", "audit"])
async def test_work_stops_in_mid_text_when_its_caller_has_gone(watch, recognize, review, service):
    call, method = (recognize, "Recognize") if service == "emotion" else (review, "Review")
    cancelled = {"service": service, "method": method, "code": "CANCELLED"}
    async with watch.holding(lambda: call(PROSE)) as abandoned, asyncio.timeout(60):
        one_pass = watch.tokens
        abandoned.cancel()
        while not call.meters.get_sample_value(CALLS, cancelled):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    async with asyncio.timeout(60):
        while call.meters.get_sample_value("eqn_batch_size", {"queue": service}):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert watch.tokens == one_pass


async def test_the_audit_skips_nothing_and_keeps_costly_drafts_apart(watch, review):
    text = drawn(EMOJI, 1400)
    async with watch.holding(lambda: review(text)) as costly:
        await review("Thank you for writing.")
        assert not costly.done()
    await costly
    assert watch.whole(text, WINDOW_TOKENS) <= set(watch.windows)


async def test_a_dialogue_of_huge_messages_makes_no_huge_prompt(tmp_path):
    model = save_chat_model(tmp_path, context=4096)
    settings = {"model": str(model), "adapter": str(model / "tuned"), "quantization": "none"}
    stub = generation_rpc.GenerationServiceStub
    async with served("generation", generation_servicer, stub, **settings) as (stub, _):
        for text in (PROSE, NOISE["all emoji"], NOISE["base64"], NOISE["tiny sentences"]):
            brief = generation.Brief(
                account=wire.write_account(ACCOUNT),
                dialogue=[types.Utterance(speaker=types.SPEAKER_DEBTOR, text=text)] * 198,
                move=types.MOVE_COUNTER,
                tone=types.TONE_CALM,
            )
            request = generation.GenerateRequest(brief=brief, max_tokens=1)
            *_, last = [response async for response in stub.Generate(request)]
            assert 400 < last.completion.prompt_tokens < 1500


def test_the_in_context_prompt_is_bounded_in_bytes():
    request = in_context.scoring_request(NOISE["all emoji"], [])
    assert len(request.messages[-1].text.encode()) < 1300
