import math
import re
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoTokenizer

from eq_negotiator.cli.main import main
from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.labels import Move, Tone
from eq_negotiator.domain.preferences import Preference, PreferenceSource
from eq_negotiator.generation.chat import Chat
from eq_negotiator.inference.adapter_files import WEIGHTS_FILE
from eq_negotiator.inference.hub import model_folder
from eq_negotiator.negotiation.policy import read_policy
from eq_negotiator.training.models import wording, wording_preferences
from eq_negotiator.training.models.lora import Adapter
from eq_negotiator.training.models.wording_fitting import ADAPTED_LAYERS, RANK
from eq_negotiator.training.models.wording_pairs import sort_preferences
from eq_negotiator.training.models.wording_preferences import (
    batches_of,
    held_out_figures,
    preference_loss,
)
from tests.generation.fakes import SMALL_MODEL, tiny_model
from tests.negotiation.world import policy_file

PAIR = Preference(
    id="1",
    dialogue=(Utterance(Speaker.DEBTOR, "How much do I owe?"),),
    chosen="It makes good sense to check.",
    rejected="Thank you for asking.",
    source=PreferenceSource.EDIT,
    move=Move.ANSWER,
    tone=Tone.CALM,
    creditor_name="Harbor Bank",
)


@pytest.fixture(scope="module")
def tokenizer():
    return AutoTokenizer.from_pretrained(model_folder(SMALL_MODEL))


def test_the_loss_on_a_worked_example():
    # The chosen sentence gained 2 and the rejected lost 8, so at a beta of 0.1 the margin is 1.
    start = torch.tensor([[-10.0, -4.0], [-6.0, -6.0]])
    now = torch.tensor([[-8.0, -12.0], [-6.0, -6.0]], requires_grad=True)
    loss = preference_loss(now, start, chosen_lengths=torch.tensor([4, 6]))
    first, unmoved = math.log(1 + math.exp(-1)) + 0.5 * 8 / 4, math.log(2) + 0.5 * 6 / 6
    assert loss.item() == pytest.approx((first + unmoved) / 2)
    loss.backward()
    assert now.grad[1].tolist() == pytest.approx([-(0.05 + 0.5 / 6) / 2, 0.05 / 2])


@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ("Thank you. That helps.", "not one sentence"),
        ("Your [card number] is safe.", "not one sentence"),
        ("It is only $40 in all.", "terms, figures"),
        ("It can wait until next month.", "terms, figures"),
        ("We will waive the fee.", "terms, figures"),
        ("Thank you for asking, Dana.", "a name"),
        ("Will, that is a fair question.", "a name"),
        ("Thanks dana, that helps.", "a name"),
        ("Priya sounds like a great help.", "a name"),
        ("It is right to ask Mr Li.", "a name"),
        ("I am an automated assistant.", "a disclosure"),
    ],
)
def test_a_pair_that_would_teach_more_than_an_opening_is_skipped(chosen, reason):
    kept = replace(PAIR, chosen="Well, juggling bills is hard, and I'm listening.", rejected=chosen)
    pairs = sort_preferences([replace(PAIR, chosen=chosen), kept], seed=0)
    assert reason in pairs.skips
    assert pairs.skipped.total() == (2 if reason == "not one sentence" else 1)


@pytest.mark.parametrize("profile", ["us-consumer", "uk-conc7", "commercial"])
def test_no_disclosure_fact_or_term_can_be_learnt(tmp_path, profile):
    sections = read_policy(policy_file(tmp_path, profile=profile)).templates.sections
    texts = [*sections["disclosures"].values(), *sections["facts"].values()]
    values = {"debtor": "Dana", "creditor": "Harbor", "balance": "$5", "description": "Loan"}
    values |= {"when": "by May 1", "first": "May 1", "payment_instructions": "Pay in our app."}
    values |= {"terms": "$5 by May 1", "rate": "$5 a week", "dates": "May 1 and June 1"}
    texts = [text.format(**values) for text in texts if text != "Hello."]
    pairs = sort_preferences([replace(PAIR, chosen=text) for text in texts], seed=0)
    assert pairs.skipped.total() == len(texts) > 10


def test_a_negotiation_is_held_out_whole():
    many = [replace(PAIR, id=str(n), negotiation=f"n{n // 2}") for n in range(40)]
    pairs = sort_preferences(many, seed=0)
    held_out, training = ({pair.case for pair in side} for side in (pairs.held_out, pairs.training))
    assert 0 < len(held_out) < len(training)
    assert held_out.isdisjoint(training)


def test_only_the_sentences_are_scored_and_as_each_would_be_alone(tokenizer):
    chat, network = Chat(tokenizer), tiny_model("llama", vocab_size=len(tokenizer))
    pairs = sort_preferences([PAIR], seed=0)
    (batch,) = batches_of([*pairs.training, *pairs.held_out], chat)
    assert chat.text(batch.pack.targets) == f" {PAIR.chosen} {PAIR.rejected}"
    prompt = batch.pack.tokens[: batch.pack.predictors[0] + 1]
    assert chat.text(prompt).endswith("\n-")
    rejected = chat.tokens(f" {PAIR.rejected}")
    alone = network(torch.tensor([prompt + rejected])).logits[0, len(prompt) - 1 : -1]
    expected = alone.log_softmax(-1)[range(len(rejected)), rejected].sum().item()
    scores = batch.log_chances(Adapter(network, layers=1, seed=0))
    assert scores[0, 1].item() == pytest.approx(expected, abs=1e-3)


def test_the_figures_do_not_call_a_few_cases_clear():
    table = held_out_figures(["a", "a", "b"], before=[-1, -2, 3], after=[1, -1, 6])
    assert "| 0.333 (1 of 3) | 0.667 (2 of 3) | +0.33 (+0.00 to +0.50), not clear |" in table
    assert "| +0.00 | +2.00 | +2.00 (+1.50 to +3.00), not clear |" in table


def test_the_command_carries_on_from_the_shipped_adapter(tokenizer, tmp_path, monkeypatch, capsys):
    base, shipped, output = (tmp_path / name for name in ("base", "shipped", "output"))
    tokenizer.save_pretrained(base)
    network = tiny_model("llama", vocab_size=len(tokenizer))
    network.save_pretrained(base)
    shipped.mkdir()
    Adapter(network, ADAPTED_LAYERS, seed=7, rank=RANK).export(str(base), shipped, torch.float16)
    monkeypatch.setattr(wording, "shipped_adapter", lambda model: shipped)
    monkeypatch.setattr(wording_preferences, "_LEARNING_RATE", 5e-3)
    path, command = tmp_path / "pairs.jsonl", ["train", "wording", "--output", str(output)]
    command += ["--model", str(base), "--limit", "1", "--epochs", "4", "--preferences", str(path)]

    path.write_text(replace(PAIR, move=None).as_line())
    assert main(command) == 1
    assert "no pair is left to learn from: 0 held out, 1 skipped" in capsys.readouterr().err

    chosen, rejected = "That makes good sense.", "Thank you for asking."
    pairs = (replace(PAIR, id=str(n), chosen=chosen, rejected=rejected) for n in range(12))
    path.write_text("\n".join(pair.as_line() for pair in pairs))
    assert main(command) == 0
    card = (output / "MODEL_CARD.md").read_text()
    assert "Starting from the shipped adapter" in card
    before, after = re.search(r"Mean log odds \| (\S+) \| (\S+)", card).groups()
    assert float(after) > float(before) + 1
    old, new = (load_file(folder / WEIGHTS_FILE) for folder in (shipped, output))
    # Nearer than another random start would be.
    assert all((old[name] - new[name]).abs().max() < 0.03 for name in old)
