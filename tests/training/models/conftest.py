import gzip
import json
import string

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

COMMENTS = {
    "joy": "thanks so much",
    "sadness": "this makes me cry",
    "anger": "i hate you",
    "fear": "that is scary",
    "surprise": "wow really",
    "disgust": "how gross",
    "neutral": "it is on the table",
}


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    """A random two-layer encoder that spells words out, so that nothing is downloaded."""
    folder = tmp_path_factory.mktemp("base")
    letters = string.ascii_lowercase + string.digits
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "zebra", "apple", *letters]
    tokens += [f"##{letter}" for letter in letters]
    BertTokenizer(vocab={token: n for n, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def goemotions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("goemotions")
    lines = "".join(
        json.dumps({"text": f"{text} {n}", "ekman": [emotion], "fine": [emotion]}) + "\n"
        for emotion, text in COMMENTS.items()
        for n in range(8)
    )
    (folder / "train.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    (folder / "dev.jsonl").write_text(lines)
    return folder


@pytest.fixture(autouse=True)
def one_thread():
    """Threads only wait for each other on a model this small."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)
