"""A pretrained text encoder under a multi-label head: the part that training and serving share."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from eq_negotiator.inference.hub import model_folder
from eq_negotiator.inference.plain_text import plain_text
from eq_negotiator.inference.quiet import quiet


class Logits(NamedTuple):
    # By text and label.
    texts: Tensor
    # By text, token and label. The encoder's start mark is not counted as a token.
    tokens: Tensor


class Tokens(NamedTuple):
    ids: list[int]
    # The characters of the text that each token stands for.
    spans: list[tuple[int, int]]


class Head(nn.Module):
    """Each label attends to its own tokens, so that one telling clause is not averaged away."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.evidence = nn.Linear(width, labels)
        self.attention = nn.Linear(width, labels, bias=False)
        for parameter in self.parameters():
            nn.init.zeros_(parameter)

    def forward(self, states: Tensor, mask: Tensor) -> Logits:
        states = nn.functional.layer_norm(states, states.shape[-1:])
        attention = self.attention(states).masked_fill(~mask[..., None], -torch.inf)
        evidence = self.evidence(states)
        return Logits((attention.softmax(dim=1) * evidence).sum(dim=1), evidence[:, 1:])


class Network(nn.Module):
    def __init__(self, base: str, labels: Sequence[str]) -> None:
        super().__init__()
        folder = model_folder(base)
        with quiet():
            self.tokenizer = AutoTokenizer.from_pretrained(folder)
            encoder = AutoModel.from_pretrained(folder, dtype=torch.float32)
        self.base = base
        self.labels = tuple(labels)
        self.encoder: Any = encoder
        self.head = Head(encoder.config.hidden_size, len(labels))
        self.eval()

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """Token ids, uncut and without the encoder's start and end marks."""
        return [each.ids for each in self.locate([plain_text(text) for text in texts])]

    def locate(self, plain_texts: Sequence[str]) -> list[Tokens]:
        if not plain_texts:
            return []
        encoded = self.tokenizer(
            list(plain_texts),
            add_special_tokens=False,
            split_special_tokens=True,
            return_offsets_mapping=True,
            verbose=False,
        )
        return list(map(Tokens, encoded["input_ids"], encoded["offset_mapping"]))

    def preface(self, words: str) -> list[int]:
        """Tokens to set before a text, which tell the encoder of its context."""
        return [*self.tokenize([words])[0], self.tokenizer.sep_token_id] if words else []

    @property
    def device(self) -> torch.device:
        return self.head.evidence.weight.device

    def forward(self, batch: Sequence[Sequence[int]]) -> Logits:
        return self.of_padded(*self.padded(batch))

    def padded(self, batch: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """The ids between the encoder's start and end marks, and which of them are no padding."""
        start, end = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        rows = [torch.tensor([start, *tokens, end]) for tokens in batch]
        ids = pad_sequence(rows, batch_first=True, padding_value=self.tokenizer.pad_token_id)
        return ids, torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in rows])

    def of_padded(self, ids: Tensor, mask: Tensor) -> Logits:
        states = self.encoder(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        with torch.autocast(ids.device.type, enabled=False):
            logits: Logits = self.head(states.float(), mask)
        return logits
