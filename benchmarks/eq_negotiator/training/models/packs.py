"""Merges token sequences into one tree, so that a prefix which they share is computed once.

The turns of a dialogue share its history. Each token attends only to its ancestors, and so
the model sees exactly what it would see of each sequence alone.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

ROOT = -1


@dataclass
class Pack:
    tokens: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    # Where a reply token is predicted, which token that should be, and how much it matters.
    predictors: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    # Each token's index, by its parent's index and its id. Parents come first.
    children: dict[tuple[int, int], int] = field(default_factory=dict)

    def add(self, prompt: Sequence[int], reply: Sequence[int], weights: Sequence[float]) -> None:
        self.targets += reply
        self.weights += weights
        node = self.extend(prompt)
        for count, token in enumerate(reply, start=1):
            self.predictors.append(node)
            if count < len(reply):
                node = self.extend([token], node)

    def extend(self, tokens: Iterable[int], node: int = ROOT) -> int:
        """The index of the last of `tokens`, when they follow the token at index `node`."""
        for token in tokens:
            if (node, token) not in self.children:
                self.children[node, token] = len(self.tokens)
                self.tokens.append(token)
                self.positions.append(0 if node == ROOT else self.positions[node] + 1)
            node = self.children[node, token]
        return node

    def attention(self, device: torch.device, dtype: torch.dtype) -> dict[str, Tensor]:
        """The mask and positions, as keywords for a transformers model."""
        visible = torch.eye(len(self.tokens), dtype=torch.bool)
        for (parent, _), node in self.children.items():
            if parent != ROOT:
                visible[node] |= visible[parent]
        return {
            "attention_mask": torch.where(visible, 0.0, -torch.inf)[None, None].to(device, dtype),
            "position_ids": torch.tensor([self.positions], device=device),
        }
