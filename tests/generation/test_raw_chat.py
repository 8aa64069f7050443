import asyncio
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.bench.speed.contenders import Ours
from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.generation.engine import ChatRequest, Request
from eq_negotiator.generation.jobs import Answering, Style, Writing
from eq_negotiator.generation.local_engine import open_local
from eq_negotiator.generation.runner import CANDIDATES, Chunk, Draw
from eq_negotiator.generation.runners.loading import as_trained
from eq_negotiator.generation.runners.packed import PackedRunner
from eq_negotiator.generation.runners.plain import PlainRunner
from eq_negotiator.generation.runners.static import StaticRunner
from eq_negotiator.generation.stop_sequences import before_stop, settled
from eq_negotiator.measurement.chat import open_chat
from tests.generation.fakes import brief, capacity, plain_log_probabilities, tiny_model

HELLO = [ChatMessage(Role.USER, "Hello")]


@pytest.mark.parametrize("temperature", [1, 0.5])
def test_draws_follow_the_whole_distribution(temperature):
    expected = (tiny_model()(torch.tensor([[1, 2]])).logits[0, -1] / temperature).softmax(-1)
    runner, points = PackedRunner(tiny_model(), capacity(slots=200), [7]), 200
    draws = [Draw(temperature, (point + 0.5) / points) for point in range(points)]
    chunks = [Chunk(slot, 0, [1, 2], 1, draw=draw) for slot, draw in enumerate(draws)]
    counts = Counter(prediction.candidates[0] for (prediction,) in runner.run(chunks))
    assert len(counts) > CANDIDATES
    shares = [counts[token] / points for token in range(len(expected))]
    assert shares == pytest.approx(expected.tolist(), abs=1 / points)


@pytest.mark.parametrize("kind", [PackedRunner, StaticRunner, PlainRunner])
def test_an_answer_is_scored_exactly_and_leaves_its_neighbours_ban_alone(kind):
    prompt = list(range(1, 90))
    answer, reply = Answering(prompt, Style(12, 0.7)), Writing(prompt, Style(12, 2))
    Ours(kind(tiny_model(), capacity(), [7, 8, 9])).finish([answer, reply])
    assert set(reply.written) <= {7, 8, 9}
    assert not set(answer.written) <= {7, 8, 9}
    expected = plain_log_probabilities(tiny_model(), prompt, answer.written)
    assert answer.log_probabilities == pytest.approx(expected, abs=1e-4)


async def test_only_a_raw_chat_can_hold_figures(folder):
    async def text(events):
        return "".join([event async for event in events if isinstance(event, str)])

    async with open_local(as_trained(folder / "tuned", device="cpu"), 4, 8) as engine:
        # The model now wants nothing but figures.
        head = engine.scheduler._runner._model.lm_head
        figures = torch.zeros(head.out_features).index_fill(
            0, torch.tensor(engine._chat.tokens("17$")), 50
        )
        head.register_forward_hook(lambda module, inputs, logits: logits + figures)
        answer, reply = await asyncio.gather(
            text(engine.complete_chat(ChatRequest(HELLO, 8, 1))),
            text(engine.generate(Request(brief("Hello"), 8, 1))),
        )
    assert re.fullmatch(r"[17$]{8}", answer)
    assert re.fullmatch(r"[^\d$]+", reply)


@given(st.lists(st.text("ab", min_size=1, max_size=3)), st.lists(st.text("ab", min_size=2)))
def test_nothing_streamed_is_ever_taken_back(pieces, stops):
    text, sent = "", ""
    for piece in pieces:
        text += piece
        assert settled(text, stops).startswith(sent) or any(stop in text for stop in stops)
        sent = max(sent, settled(text, stops), key=len)
        if any(stop in text for stop in stops):
            break
    assert before_stop(text, stops).startswith(sent)
    assert not any(stop in before_stop(text, stops) for stop in stops)


def test_half_a_character_or_a_stop_sequence_waits():
    assert settled("caf\ufffd", []) == "caf"
    assert settled("one EN", ["END"]) == "one "
    assert settled("one ENT", ["END"]) == "one ENT"


def test_a_local_chat_model_serves_threads_from_an_adapter_alone(folder):
    with open_chat("", adapter=folder / "tuned") as chat, ThreadPoolExecutor(4) as threads:

        def write(seed):
            return chat.write(HELLO, seed=seed, max_tokens=4, episode="one")

        together = list(threads.map(write, range(4)))
        assert together == list(map(write, range(4)))
        assert len(set(together)) == 4
        assert chat.can_score
        assert chat.name.startswith(f"{folder} with tuned-")
        assert len(chat.score(HELLO, ["yes", "no"])) == 2
        chat.reward("one", 1)
        with pytest.raises(InputError, match="context is 256"):
            chat.write(HELLO, max_tokens=250)
