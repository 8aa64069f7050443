import random

import pytest
import torch
from transformers import AutoModelForCausalLM, GPT2Config

from eq_negotiator.bench.speed.contenders import Ours
from eq_negotiator.generation.jobs import Scoring, Style, Writing
from eq_negotiator.generation.runner import Chunk
from eq_negotiator.generation.runners.packed import PackedRunner
from eq_negotiator.generation.runners.plain import PlainRunner
from eq_negotiator.generation.runners.selection import choose_runner
from eq_negotiator.generation.runners.static import StaticRunner
from eq_negotiator.generation.speculation import Drafts
from eq_negotiator.inference import int8
from tests.generation.fakes import capacity, tiny_model

EVERY_TOKEN = range(128)
RUNNERS = [PackedRunner, StaticRunner, PlainRunner]
needs_int8 = pytest.mark.skipif(not int8.is_supported(), reason="needs fbgemm on x86")


def prompts():
    chance = random.Random(0)
    shared = chance.choices(EVERY_TOKEN, k=70)
    lengths = [(70, 9), (0, 1), (70, 3), (30, 222), (0, 20), (70, 40), (0, 30)]
    return [shared[:cut] + chance.choices(EVERY_TOKEN, k=own) for cut, own in lengths]


def generated(model, prompt):
    ids = torch.tensor([prompt])
    output = model.generate(ids, attention_mask=torch.ones_like(ids), max_new_tokens=10)
    return output[0, len(prompt) :].tolist()


def written(runner, drafts=()):
    jobs = [Writing(prompt, Style(10, drafts=Drafts(drafts))) for prompt in prompts()]
    Ours(runner).finish(jobs)
    return [job.written for job in jobs]


@pytest.mark.parametrize("kind", ["qwen3", "llama"])
@pytest.mark.parametrize("runner", RUNNERS)
def test_batched_greedy_output_matches_unbatched_generate(kind, runner):
    model = tiny_model(kind)
    expected = [generated(model, prompt) for prompt in prompts()]
    assert written(runner(model, capacity(step_tokens=128), EVERY_TOKEN), expected[::2]) == expected


@pytest.mark.parametrize("runner", RUNNERS)
def test_scores_match_the_plain_forward_pass(runner):
    model, prompt, choices = tiny_model(), prompts()[0], [[5], [5, 6, 7], [9] * 8]
    with torch.no_grad():
        tables = [model(torch.tensor([prompt + c])).logits[0].log_softmax(-1) for c in choices]
    expected = [
        sum(table[len(prompt) - 1 + at, token].item() for at, token in enumerate(choice))
        for table, choice in zip(tables, choices, strict=True)
    ]
    # A ban applies to sampling alone.
    Ours(runner(model, capacity(), range(50, 128))).finish([job := Scoring(prompt, choices)])
    assert job.log_probabilities == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("key_heads", [2, 4])
def test_reading_a_common_prefix_once_gives_the_same_logits(key_heads):
    model, common = tiny_model(num_key_value_heads=key_heads), prompts()[3][:200]
    steps = [(common, [1]), ([*common, 2, 3], [4, 5, 6]), ([*common, 7], [8] * 40)]
    runner = PackedRunner(tiny_model(num_key_value_heads=key_heads), capacity(), EVERY_TOKEN)
    with torch.inference_mode():
        expected = [model(torch.tensor([old + new])).logits[0, len(old) :] for old, new in steps]
        runner.logits([Chunk(slot, 0, old) for slot, (old, _) in enumerate(steps)])
        # Only the first slot's copy may be read.
        runner._memory(1)[..., :200, :] = torch.nan
        chunks = [
            Chunk(slot, len(old), new, len(new), history=old)
            for slot, (old, new) in enumerate(steps)
        ]
        torch.testing.assert_close(runner.logits(chunks), torch.cat(expected), atol=1e-4, rtol=0)


def test_only_allowed_tokens_are_sampled():
    job = Writing([1, 2, 3], Style(40, temperature=2))
    Ours(PackedRunner(tiny_model(), capacity(), [7, 8, 9])).finish([job])
    assert set(job.written) == {7, 8, 9}


def test_every_step_fits_a_shape_recorded_in_advance():
    """The stand-in for a CUDA graph reuses its input and output, as a real one does."""
    model = tiny_model()
    expected = [generated(model, prompt) for prompt in prompts()]
    runner = StaticRunner(model, capacity(step_tokens=128), EVERY_TOKEN)
    output = torch.zeros(128 * 64)

    def record(forward, inputs):
        states = forward(inputs)
        shared = output[: states.numel()].view(states.shape)
        return lambda new_inputs: shared.copy_(forward(inputs.copy_(new_inputs)))

    runner.capture(record)
    runner._forward = lambda *_: pytest.fail("a step ran outside the graphs")
    assert written(runner, expected[::2]) == expected


def test_a_failed_capture_warns_and_runs_eagerly(caplog):
    def record(forward, inputs):
        raise RuntimeError("operation not permitted when stream is capturing\nmore detail")

    model = tiny_model()
    expected = [generated(model, prompt) for prompt in prompts()]
    runner = StaticRunner(model, capacity(), EVERY_TOKEN)
    runner.capture(record)
    assert caplog.messages[-1].endswith("slower: operation not permitted when stream is capturing")
    assert written(runner) == expected


def test_the_allocators_failure_becomes_a_memory_error():
    runner = PackedRunner(tiny_model(), capacity(context=2**50), EVERY_TOKEN)
    with pytest.raises(MemoryError):
        runner.run([Chunk(0, 0, [1], 1)])


def gpt2():
    config = GPT2Config(vocab_size=128, n_embd=32, n_layer=2, n_head=2, eos_token_id=None)
    return AutoModelForCausalLM.from_config(config).eval()


@pytest.mark.parametrize(
    ("build", "chosen"),
    [
        (tiny_model, "packed"),
        (lambda: tiny_model("qwen2"), "packed"),
        (lambda: tiny_model("mistral", sliding_window=4096), "packed"),
        (gpt2, "packed"),
        (lambda: tiny_model("mistral", sliding_window=16), "plain"),
        (lambda: tiny_model("gemma2"), "plain"),
        (lambda: tiny_model("lfm2", layer_types=["conv", "full_attention"]), "plain"),
    ],
    ids=["qwen3", "qwen2", "wide window", "gpt2", "narrow window", "capped", "convolutions"],
)
def test_a_model_that_the_fast_path_would_change_runs_plainly(build, chosen, caplog):
    model = build()
    expected = [generated(model, prompt) for prompt in prompts()]
    runner = choose_runner(model, capacity(), EVERY_TOKEN, rounded=False)
    assert runner.name == chosen
    assert ("does not suit this model" in caplog.text) == (chosen == "plain")
    assert written(runner) == expected


def relative_error(actual, expected):
    return ((actual - expected).norm(dim=-1) / expected.norm(dim=-1)).max().item()


@needs_int8
@pytest.mark.parametrize("width", [256, 96, 33])
def test_int8_keeps_small_tokens_beside_huge_ones(width):
    torch.manual_seed(0)
    weight, bias, states = torch.randn(48, width), torch.randn(48), torch.randn(5, width)
    states[0] *= 1000
    states[1] = 0
    layer, expected = int8.Int8Linear(weight, bias), states @ weight.T + bias
    assert relative_error(layer(states), expected) < 0.03
    assert relative_error(torch.stack([layer(row[None])[0] for row in states]), expected) < 0.03


@needs_int8
def test_int8_keeps_small_channels_beside_an_outlier():
    torch.manual_seed(0)
    weight, states = torch.randn(48, 256), torch.randn(5, 256)
    states[:, 7], weight[:, 7] = 100, 0
    assert relative_error(int8.Int8Linear(weight)(states), states @ weight.T) < 0.15


@needs_int8
@pytest.mark.parametrize("kind", ["qwen3", "qwen2", "llama"])
def test_a_quantized_model_stays_close_to_float32(kind):
    model, tokens = tiny_model(kind, initializer_range=0.05), torch.tensor(prompts()[:1])
    with torch.no_grad():
        expected = model(tokens).logits
        int8.quantize(model)
        assert not any(isinstance(module, torch.nn.Linear) for module in model.modules())
        assert relative_error(model(tokens).logits, expected) < 0.06
