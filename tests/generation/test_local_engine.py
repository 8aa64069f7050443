import asyncio
import math
import re
from contextlib import aclosing
from dataclasses import replace

import pytest
import torch
from transformers import AutoTokenizer, MambaConfig, MambaForCausalLM

from eq_negotiator.bench.speed.agreement import greedy_replies, runner_agreement
from eq_negotiator.bench.speed.turns import Script
from eq_negotiator.domain.errors import InputError, InvalidFieldError, OverloadedError
from eq_negotiator.generation.brief import ChatMessage, Guide, Role
from eq_negotiator.generation.chat import Chat
from eq_negotiator.generation.engine import Request
from eq_negotiator.generation.local_engine import open_local
from eq_negotiator.generation.runners import loading
from eq_negotiator.generation.runners.loading import Options, load
from eq_negotiator.generation.runners.selection import capacity_for, choose_runner
from eq_negotiator.inference import int8
from tests.generation.fakes import SMALL_MODEL, brief, save_chat_model, tiny_model


def tuned(folder, quantization="none"):
    return Options(str(folder), str(folder / "tuned"), "cpu", quantization)


async def reply(engine, request):
    *pieces, completion = [event async for event in engine.generate(request)]
    return "".join(pieces), completion


async def test_a_seed_fixes_a_reply_whatever_runs_beside_it(folder):
    requests = [Request(brief("I need 90 days, $50 now."), 30, 2, seed) for seed in range(6)]
    async with open_local(tuned(folder), 4, 8) as engine:
        together = await asyncio.gather(*(reply(engine, request) for request in requests))
        alone = [await reply(engine, request) for request in requests]
    texts = [text for text, _ in together]
    assert texts == [text for text, _ in alone]
    assert len(set(texts)) == 6
    assert not re.search(r"[\d$€£]", "".join(texts))
    assert all(done.cached_tokens == done.prompt_tokens - 1 for _, done in alone)


async def test_a_whole_message_runs_past_its_first_sentence_and_has_no_digit(tmp_path, monkeypatch):
    decode = Chat.text  # A random model seldom ends a sentence, so it is given one.
    monkeypatch.setattr(Chat, "text", lambda chat, tokens: f"Thanks. [A] {decode(chat, tokens)}")
    guide = Guide("Thanks. [A] Which suits you?", (("[A]", "I can do $90 or $45 a month."),))
    request = Request(replace(brief("I need 90 days."), guide=guide), 200, 2, seed=1)
    options = Options(str(save_chat_model(tmp_path, context=1024)), quantization="none")
    async with open_local(options, 1, 1, words_replies=False) as engine:
        text, completion = await reply(engine, request)
    assert completion.generated_tokens == 200
    assert text.startswith("Thanks. [A] ")
    assert not re.search(r"[\d$€£]", text)


async def test_a_long_dialogue_is_trimmed_to_the_context(folder):
    async with open_local(tuned(folder), 1, 1) as engine:
        _, completion = await reply(engine, Request(brief(*["😀 " * 9000] * 20), 48))
        assert 60 < completion.prompt_tokens <= 256 - 48
        with pytest.raises(InvalidFieldError, match="context has room for 6"):
            await reply(engine, Request(brief("Hi"), 250))
        with pytest.raises(InvalidFieldError, match="context is 256"):
            await engine.score([ChatMessage(Role.USER, "word " * 300)], ["yes"])


async def test_hanging_up_frees_the_slot_and_a_full_queue_refuses(folder):
    request = Request(brief("Hello"), 150)
    async with open_local(tuned(folder), 1, 1) as engine:
        async with aclosing(engine.generate(request)) as stream:
            await anext(stream)
            (job,) = engine.scheduler.running
            queued = asyncio.create_task(reply(engine, Request(brief("Hi"), 2)))
            await asyncio.sleep(0)
            with pytest.raises(OverloadedError):
                await reply(engine, request)
        await queued
        assert (job.cancelled, job.done, engine.running, engine.waiting) == (True, False, 0, 0)


async def test_a_model_too_small_for_the_prompt_fails_at_start(folder):
    with pytest.raises(InputError, match=r"cannot run: .*context has room for 254"):
        async with open_local(Options(str(folder), quantization="none"), 1, 1):
            pass


@pytest.mark.parametrize("quantization", ["none", "nf4", "auto"])
def test_an_adapter_changes_the_model_and_is_reported(folder, quantization, capfd):
    adapted = load(tuned(folder, quantization))
    base = load(Options(str(folder), "none", "cpu", quantization))
    tokens = torch.tensor([[5, 6, 7]])
    assert not torch.allclose(adapted.network(tokens).logits, base.network(tokens).logits, atol=0.1)
    assert re.fullmatch("tuned-[0-9a-f]{8}", adapted.model.adapter)
    assert (base.model.adapter, capfd.readouterr().err) == ("", "")


def test_a_cpu_without_the_int8_kernel_runs_in_float32(folder, monkeypatch, caplog):
    def missing(*_):
        raise RuntimeError("This PyTorch installation was not built with FBGEMM operators")

    monkeypatch.setattr(torch.ops.quantized, "linear_prepack", missing)
    assert load(Options(str(folder), device="cpu")).model.quantization == "float32"
    assert "no usable int8 kernel" in caplog.text


async def test_a_model_with_no_attention_still_answers(folder, tmp_path):
    AutoTokenizer.from_pretrained(folder).save_pretrained(tmp_path)
    config = MambaConfig(vocab_size=49152, hidden_size=16, num_hidden_layers=1)
    MambaForCausalLM(config).save_pretrained(tmp_path)
    async with open_local(Options(str(tmp_path), device="cpu"), 1, 1) as engine:
        scores = await engine.score([ChatMessage(Role.USER, "Hi")], ["yes"])
    assert engine.model.quantization == "float32"
    assert scores == pytest.approx([-math.log(49152)], abs=2)


def test_a_gpu_gets_the_large_model_in_nf4(folder, monkeypatch):
    asked = []
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(loading, "model_folder", lambda name: folder)
    monkeypatch.setattr(loading, "load_network", lambda *a, **_: asked.append(a) or tiny_model())
    assert load(Options()).model.name == "Qwen/Qwen3-4B-Instruct-2507"
    assert asked == [(folder, "cuda", "nf4")]


def test_bad_options_name_their_cause(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    for options, cause in [
        (Options(str(folder), device="cuda"), "finds no CUDA device"),
        (Options(str(tmp_path)), "could not be loaded"),
        (Options(str(folder), str(tmp_path)), "not a LoRA adapter: adapter_config.json"),
        (Options(SMALL_MODEL, str(folder / "tuned")), "does not fit HuggingFaceTB"),
    ]:
        with pytest.raises(InputError, match=cause) as caught:
            load(options)
        assert "\n" not in str(caught.value)


def runner_for(loaded):
    capacity, allowed = capacity_for(loaded.network, 8), loaded.chat.allowed_tokens()
    runner = choose_runner(loaded.network, capacity, allowed, rounded=True)
    assert runner.name == "packed"
    return runner


@pytest.fixture(scope="module")
def float32_replies():
    loaded = load(Options(SMALL_MODEL, "none", "cpu", "none"))
    script = Script(loaded.chat.prompt, loaded.chat.tokens, tuned=True)
    turns = [turn for (turn,) in script.conversations(6, 1)]
    return greedy_replies(runner_for(loaded), turns, lambda written: len(written) == 16)


@pytest.mark.skipif(not int8.is_supported(), reason="needs fbgemm on x86")
def test_int8_agrees_with_float32_on_a_real_model(float32_replies):
    loaded = load(Options(SMALL_MODEL, "none", "cpu"))
    assert loaded.model.quantization == "int8"
    assert runner_agreement(runner_for(loaded), float32_replies) >= 0.85


def test_nf4_mostly_agrees_with_float32_on_a_real_model(float32_replies):
    loaded = load(Options(SMALL_MODEL, "none", "cpu", "nf4"))
    state = loaded.network.model.layers[0].mlp.up_proj.weight.quant_state
    assert (loaded.model.quantization, state.quant_type, state.nested) == ("nf4", "nf4", True)
    assert runner_agreement(runner_for(loaded), float32_replies[:3]) >= 0.6
