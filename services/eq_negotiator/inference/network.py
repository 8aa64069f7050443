"""A pretrained text encoder under a multi-label head: the part that training and serving share."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from eq_negotiator.inference.hub import model_folder
from eq_negotiator.inference.plain_text import plain_text
from eq_negotiator.inference.quiet import quiet


class Head(nn.Module):
    """Each label attends to its own tokens, so that one telling clause is not averaged away."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.evidence = nn.Linear(width, labels)
        self.attention = nn.Linear(width, labels, bias=False)
        for parameter in self.parameters():
            nn.init.zeros_(parameter)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states = nn.functional.layer_norm(states, states.shape[-1:])
        attention = self.attention(states).masked_fill(~mask[..., None], -torch.inf)
        logits: Tensor = (attention.softmax(dim=1) * self.evidence(states)).sum(dim=1)
        return logits


class Network(nn.Module):
    def __init__(self, base: str, labels: Sequence[str]) -> None:
        super().__init__()
        folder = model_folder(base)
        with quiet():
            self.tokenizer = AutoTokenizer.from_pretrained(folder)
            encoder = AutoModel.from_pretrained(folder, dtype=torch.float32)
        self.base = base
        self.labels = tuple(labels)
        self.encoder: nn.Module = encoder
        self.head = Head(encoder.config.hidden_size, len(labels))
        self.eval()

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """Token ids, uncut and without the encoder's start and end marks."""
        if not texts:
            return []
        encoded = self.tokenizer(
            [plain_text(text) for text in texts],
            add_special_tokens=False,
            split_special_tokens=True,
            verbose=False,
        )
        return list(encoded["input_ids"])

    def forward(self, batch: Sequence[Sequence[int]]) -> Tensor:
        """One row of logits for each list of token ids."""
        start, end = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        rows = [torch.tensor([start, *tokens, end]) for tokens in batch]
        ids = pad_sequence(rows, batch_first=True, padding_value=self.tokenizer.pad_token_id)
        mask = torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in rows])
        states = self.encoder(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        logits: Tensor = self.head(states, mask)
        return logits
