import json
from collections import Counter
from statistics import median

import pytest
import torch
from safetensors.torch import load_file
from torch.nn.functional import cross_entropy
from transformers import AutoTokenizer

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Tone
from eq_negotiator.generation.chat import Chat
from eq_negotiator.generation.prompt import LEAD_MOVES
from eq_negotiator.generation.runners.loading import Options, load
from eq_negotiator.inference.hub import model_folder
from eq_negotiator.training.models import steps
from eq_negotiator.training.models.lora import Adapter
from eq_negotiator.training.models.packs import Pack
from eq_negotiator.training.models.wording import pack_dialogues, train_wording
from eq_negotiator.training.models.wording_data import BUNDLED, read_dialogues
from eq_negotiator.training.models.wording_fitting import fit
from eq_negotiator.training.models.wording_quality import figures, pass_the_rules
from tests.generation.fakes import SMALL_MODEL, tiny_model

TURN = {"debtor": "Who?", "move": "answer", "tone": "warm", "lead": "Thank you for asking."}


def write(path, *dialogues):
    rows = [{"creditor": "Harbor Bank", "turns": turns} for turns in dialogues]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def reply_logits(network, pack):
    output = network(torch.tensor([pack.tokens]), **pack.attention(network.device, network.dtype))
    return output.logits[0, pack.predictors]


def packed(*sequences):
    pack = Pack()
    for prompt, reply in sequences:
        pack.add(prompt, reply, [1.0] * len(reply))
    return pack


def test_a_pack_shares_prefixes_and_predicts_as_each_sequence_would_alone():
    sequences = [([1, 2, 3], [4, 5, 6]), ([1, 2, 7, 8], [9, 4]), ([1, 2, 3], [4, 9])]
    pack, network = packed(*sequences), tiny_model("llama")
    alone = [
        network(torch.tensor([prompt + reply])).logits[0, len(prompt) - 1 : -1]
        for prompt, reply in sequences
    ]
    assert pack.tokens == [1, 2, 3, 4, 5, 7, 8, 9]
    assert pack.targets == [4, 5, 6, 9, 4, 4, 9]
    torch.testing.assert_close(reply_logits(network, pack), torch.cat(alone), atol=1e-4, rtol=0)


def test_fitting_learns_and_an_interrupted_run_ends_the_same(tmp_path, monkeypatch, capsys):
    packs = [packed(([1, 2, 3], [4, 5])), packed(([6, 7], [8, 9]))]

    def fitted(name):
        network = tiny_model("llama", num_hidden_layers=3)
        (tmp_path / name).mkdir(exist_ok=True)
        fit(Adapter(network, layers=1, seed=0), packs, 10, tmp_path / name, seed=0)
        return reply_logits(network, packs[0])

    def save_then_stop(*arguments, save=steps.save_checkpoint):
        save(*arguments)
        raise KeyboardInterrupt

    whole = fitted("whole")
    with monkeypatch.context() as patch:
        patch.setattr(steps, "save_checkpoint", save_then_stop)
        with pytest.raises(KeyboardInterrupt):
            fitted("broken")
    assert torch.equal(fitted("broken"), whole)
    assert "resuming after step 10 of 20" in capsys.readouterr().err
    untrained = reply_logits(tiny_model("llama", num_hidden_layers=3), packs[0])
    targets = torch.tensor(packs[0].targets)
    assert cross_entropy(whole, targets) < cross_entropy(untrained, targets)


def test_training_writes_an_adapter_that_the_engine_loads(tmp_path, monkeypatch):
    base, output = tmp_path / "base", tmp_path / "adapter"
    tokenizer = AutoTokenizer.from_pretrained(model_folder(SMALL_MODEL))
    tokenizer.save_pretrained(base)
    tiny_model("llama", vocab_size=len(tokenizer)).save_pretrained(base)
    own = write(tmp_path / "own.jsonl", [TURN], [TURN | {"debtor": "Why?"}])
    monkeypatch.setattr("eq_negotiator.training.models.wording.HELD_OUT", 0.5)

    train_wording(output, model=str(base), data=[own], epochs=1, limit=5)

    files = sorted(path.name for path in output.iterdir())
    assert files == ["MODEL_CARD.md", "adapter_config.json", "adapter_model.safetensors"]
    assert {each.dtype for each in load_file(output / files[2]).values()} == {torch.float16}
    card = (output / files[0]).read_text()
    assert "2 rows supplied" in card
    assert "| With the adapter | 0.000 (0 of" in card
    plain, tuned = (load(Options(str(base), each, "cpu", "none")) for each in ("none", str(output)))
    (pack,) = pack_dialogues(read_dialogues([own])[:1], plain.chat)
    assert plain.chat.text(pack.targets) == "- Thank you for asking."
    assert pack.weights == [3, 1, 1, 1, 1, 1]
    assert not torch.allclose(reply_logits(plain.network, pack), reply_logits(tuned.network, pack))


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        (TURN | {"tone": "rude"}, "turns.0.tone: Input should be 'warm'"),
        (TURN | {"facts": ["interest"]}, "turns.0.facts.0: Input should be 'sender'"),
        (TURN | {"lead": "Thanks. Pay now."}, "turns.0.lead: expected one finished sentence"),
        (TURN | {"move": "stop"}, "turns.0: the move must be one of open, counter"),
        (TURN | {"tone": None}, "turns.0: give both a move and a tone"),
        (TURN | {"fact": []}, "turns.0.fact: Extra inputs"),
        ({"lead": "Hello there."}, "turns: expected at least one turn with a move"),
    ],
)
def test_a_bad_line_is_named_before_any_model_loads(tmp_path, turn, cause):
    own = write(tmp_path / "own.jsonl", [TURN], [turn])
    with pytest.raises(InputError, match=f"own.jsonl, line 2, field {cause}"):
        train_wording(tmp_path / "adapter", model="no-such-model", data=[own])


def test_a_dialogue_that_tags_facts_still_teaches_them(tmp_path):
    own = write(tmp_path / "own.jsonl", [TURN | {"facts": ["sender"]}])
    chat = Chat(AutoTokenizer.from_pretrained(model_folder(SMALL_MODEL)))
    (pack,) = pack_dialogues(read_dialogues([own]), chat)
    assert chat.text(pack.targets) == "[sender] Thank you for asking."


def test_figures_count_rules_matches_length_and_repeats(tmp_path):
    own = write(tmp_path / "own.jsonl", [TURN | {"lead": "Fair question."}], [TURN], [TURN])
    lessons = [lesson for dialogue in read_dialogues([own]) for lesson in dialogue.lessons()]
    assert figures(lessons, ["Fair question.", "Fair question.", "The debt is forgiven."]) == [
        "0.667 (2 of 3)",
        "0.333 (1 of 3)",
        "14",
        "0.667 (2 of 3)",
    ]


def test_the_bundled_leads_cover_every_label_and_are_short_plain_and_lawful():
    lessons = [lesson for dialogue in read_dialogues([BUNDLED]) for lesson in dialogue.lessons()]
    turns = [turn for _, turn in lessons]
    leads = [turn.lead for turn in turns]
    assert {turn.move for turn in turns} == set(LEAD_MOVES)
    assert {turn.tone for turn in turns} == set(Tone)
    assert not any(turn.facts for turn in turns)
    assert all(lead.isascii() and lead.endswith(".") and len(lead) <= 60 for lead in leads)
    assert median(map(len, leads)) <= 30
    assert max(Counter(leads).values()) < 0.1 * len(leads)
    assert all(pass_the_rules([(brief, turn.lead) for brief, turn in lessons]))
