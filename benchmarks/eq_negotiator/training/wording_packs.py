"""Merges token sequences into one tree, so that a prefix which they share is computed once.

The turns of a dialogue share its history. Each token attends only to its ancestors, and so
the model sees exactly what it would see of each sequence alone.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

_ROOT = -1


@dataclass
class Pack:
    tokens: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    # Where a reply token is predicted, which token that should be, and how much it matters.
    predictors: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    # Each token's index, by its parent's index and its id. Parents come first.
    _children: dict[tuple[int, int], int] = field(default_factory=dict)

    def add(self, prompt: Sequence[int], reply: Sequence[int], weights: Sequence[float]) -> None:
        self.targets += reply
        self.weights += weights
        node = self.extend(prompt)
        for count, token in enumerate(reply, start=1):
            self.predictors.append(node)
            if count < len(reply):
                node = self.extend([token], node)

    def extend(self, tokens: Iterable[int], node: int = _ROOT) -> int:
        """The index of the last of `tokens`, when they follow the token at index `node`."""
        for token in tokens:
            if (node, token) not in self._children:
                self._children[node, token] = len(self.tokens)
                self.tokens.append(token)
                self.positions.append(0 if node == _ROOT else self.positions[node] + 1)
            node = self._children[node, token]
        return node

    def attention(self) -> dict[str, Tensor]:
        """The mask and positions, as keywords for a transformers model."""
        visible = torch.eye(len(self.tokens), dtype=torch.bool)
        for (parent, _), node in self._children.items():
            if parent != _ROOT:
                visible[node] |= visible[parent]
        mask = torch.where(visible, 0.0, -torch.inf)
        return {"attention_mask": mask[None, None], "position_ids": torch.tensor([self.positions])}
