"""Remembers the model's work on token sequences, so that a prompt pays only for what is new."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from eq_negotiator.generation.runner import Segment

# Where a branch leaves its parent: after how many of the parent's tokens, and with which token.
Fork = tuple[int, int]


@dataclass(eq=False)
class _Branch:
    tokens: Sequence[int] = ()
    segment: Segment = None
    children: dict[Fork, "_Branch"] = field(default_factory=dict)


class PrefixCache:
    """A tree that holds each shared prefix once, and drops the least recently used branch."""

    def __init__(self, max_tokens: int) -> None:
        self._max_tokens = max_tokens
        self.clear()

    def clear(self) -> None:
        self.size = 0
        self._root = _Branch()
        # Oldest first. A branch always comes before its parent, so the first is a leaf.
        self._parents: dict[_Branch, tuple[_Branch, Fork]] = {}

    def find(self, tokens: Sequence[int]) -> list[tuple[Segment, int]]:
        """The longest known prefix, as segments and how many tokens of each apply."""
        path = self._walk(tokens)
        self._touch(path)
        return [(branch.segment, used) for branch, used in path]

    def add(self, tokens: Sequence[int], save: Callable[[int, int], Segment]) -> None:
        """Calls `save(start, stop)` for the part that is not yet known, if any."""
        tokens = tokens[: self._max_tokens]
        path = self._walk(tokens)
        known = sum(used for _, used in path)
        if known < len(tokens):
            parent, used = path[-1] if path else (self._root, 0)
            branch = _Branch(tokens[known:], save(known, len(tokens)))
            fork = (used, tokens[known])
            parent.children[fork] = branch
            self._parents[branch] = (parent, fork)
            self.size += len(branch.tokens)
        self._touch(path)
        while self.size > self._max_tokens:
            self._drop_oldest()

    def _walk(self, tokens: Sequence[int]) -> list[tuple[_Branch, int]]:
        path = []
        branch, used, position = self._root, 0, 0
        while position < len(tokens) and (used, tokens[position]) in branch.children:
            branch = branch.children[used, tokens[position]]
            used = common_length(branch.tokens, tokens[position:])
            position += used
            path.append((branch, used))
        return path

    def _touch(self, path: Sequence[tuple[_Branch, int]]) -> None:
        for branch, _ in reversed(path):
            self._parents[branch] = self._parents.pop(branch)

    def _drop_oldest(self) -> None:
        branch = next(iter(self._parents))
        parent, fork = self._parents.pop(branch)
        del parent.children[fork]
        self.size -= len(branch.tokens)


def common_length(first: Sequence[int], second: Sequence[int]) -> int:
    for index, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return index
    return min(len(first), len(second))
