"""A runner with no model, and small random models."""

import random
from decimal import Decimal

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from eq_negotiator.domain.dialogue import Account, Speaker, Utterance
from eq_negotiator.domain.labels import Move, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.generation.brief import Brief
from eq_negotiator.generation.runner import Capacity, Prediction
from eq_negotiator.inference.hub import model_folder

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ACCOUNT = Account("Harbor Bank", "Dana Reyes", Money(Decimal(15700), "USD"), "Personal loan")
VOCABULARY = 6


def brief(*messages):
    dialogue = tuple(Utterance(Speaker.DEBTOR, text) for text in messages)
    return Brief(ACCOUNT, dialogue, Move.COUNTER, Tone.SYMPATHETIC)


def capacity(**changes):
    sizes = {"slots": 3, "context": 512, "step_tokens": 64, "cheap_tokens": 8, "cache_tokens": 1000}
    return Capacity(**sizes | changes)


def predict(history):
    """Depends on every token so far, so any slip in a slot or the cache changes the output."""
    chance = random.Random(str(list(history)))
    candidates = chance.sample(range(VOCABULARY), VOCABULARY)
    logits = [-float(rank) for rank in range(VOCABULARY)]
    return Prediction(candidates, logits, dict(zip(candidates, logits, strict=True)))


class FakeRunner:
    def __init__(self, **changes):
        self.capacity = capacity(**changes)
        self.slots = {}
        self.steps = []
        self.fault = lambda chunks: None

    def run(self, chunks):
        assert len({chunk.slot for chunk in chunks}) == len(chunks)
        if error := self.fault(chunks):
            raise error
        self.steps.append([len(chunk.tokens) for chunk in chunks])
        return [self._run(chunk) for chunk in chunks]

    def _run(self, chunk):
        held = self.slots[chunk.slot]
        assert held[: chunk.start] == chunk.history
        assert len(chunk.history) == chunk.start
        held[chunk.start :] = chunk.tokens
        return [predict(held[: end + 1]) for end in range(len(held) - chunk.predictions, len(held))]

    def save(self, slot, start, stop):
        return self.slots[slot][start:stop]

    def restore(self, slot, pieces):
        self.slots[slot] = [token for segment, length in pieces for token in segment[:length]]


def save_chat_model(folder, context=256):
    """A random Qwen3 with a real tokenizer, and an adapter for it in `tuned`."""
    tokenizer = AutoTokenizer.from_pretrained(model_folder(SMALL_MODEL))
    tokenizer.save_pretrained(folder)
    model = tiny_model(vocab_size=len(tokenizer), max_position_embeddings=context)
    model.save_pretrained(folder)
    model.name_or_path = str(folder)
    lora = LoraConfig(r=2, target_modules=["q_proj", "down_proj"], init_lora_weights=False)
    get_peft_model(model, lora).save_pretrained(folder / "tuned")
    return folder


def plain_log_probabilities(network, prompt, tokens):
    """As a trainer computes them: one forward pass, with none of our runners."""
    with torch.inference_mode():
        logits = network(torch.tensor([[*prompt, *tokens]])).logits[0, len(prompt) - 1 : -1]
    return logits.log_softmax(-1)[range(len(tokens)), tokens].tolist()


def tiny_model(kind="qwen3", **changes):
    sizes = {
        "vocab_size": 128,
        "hidden_size": 64,
        "intermediate_size": 96,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "head_dim": 16,
        "initializer_range": 0.2,
        "eos_token_id": None,
    }
    torch.manual_seed(0)
    return AutoModelForCausalLM.from_config(AutoConfig.for_model(kind, **sizes | changes)).eval()
