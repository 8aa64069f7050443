import pytest
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import PreTrainedTokenizerFast

from eq_negotiator.cli.main import main
from eq_negotiator.strategy.standing import SCORES, Gesture, Reply, Standing
from tests.generation.fakes import tiny_model

TEMPLATE = (
    "{% for each in messages %}{{ each.role }}\n{{ each.content }}<end>{% endfor %}"
    "{% if add_generation_prompt %}assistant\n{% endif %}"
)
TOY = "--iterations=2", "--episodes=16"


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """A random Llama with a small vocabulary, in which some moves take several tokens."""
    words = [
        *Standing("a lender", 1, Reply.HELD, 1, 1).prompt(),
        *SCORES,
        *Reply,
        *list(Gesture)[1:],
    ]
    bytewise = Tokenizer(models.BPE())
    bytewise.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    bytewise.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(initial_alphabet=alphabet, show_progress=False)
    bytewise.train_from_iterator([" ".join(words)], trainer)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=bytewise, eos_token="<end>")
    tokenizer.chat_template = TEMPLATE
    folder = tmp_path_factory.mktemp("model")
    tokenizer.save_pretrained(folder)
    tiny_model("llama", vocab_size=len(tokenizer), num_hidden_layers=3).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def specialists(model, tmp_path_factory):
    folders = {game: tmp_path_factory.mktemp(game) for game in ("credit", "craigslist")}
    for game, folder in folders.items():
        start = f"--model={model}", "--layers=2", "--learning-rate=0.02"
        assert main(["train", "warm-up", game, f"--output={folder}", *start, *TOY]) == 0
    return folders
