"""How each specialist does in the others' games, and the order of training that this suggests."""

from collections.abc import Sequence
from itertools import combinations, pairwise, permutations
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.faults import first_fault
from eq_negotiator.domain.files import read_small_file
from eq_negotiator.training.arena.games.records import Share


class Transfer(BaseModel):
    format: int = Field(default=1, ge=1, le=1)
    # By game.
    specialists: dict[str, Path] = Field(min_length=2, max_length=7)
    untrained: dict[str, Share]
    # By the specialist's game, and then by the game played.
    rewards: dict[str, dict[str, Share]]

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        rows = [set(self.untrained), set(self.rewards), *map(set, self.rewards.values())]
        if any(row != set(self.specialists) for row in rows):
            raise ValueError("every specialist needs a reward in every game")
        return self

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(read_small_file(path).decode("utf-8-sig", "replace"))
        except ValidationError as error:
            cause = first_fault(error)
            raise InputError(f"{path} is not from `eqn train transfer`: {cause}") from None

    def gift(self, donor: str, game: str) -> float:
        """What training on `donor` does for `game`, as a share of that game's own gain."""
        own = self.rewards[game][game] - self.untrained[game]
        return (self.rewards[donor][game] - self.untrained[game]) / own if own > 0 else 0

    def order(self) -> Sequence[str]:
        """Harmful donors go early, where later stages repair them, and helpful pairs together."""

        def merit(order: Sequence[str]) -> float:
            kept = sum(self.gift(later, earlier) for earlier, later in combinations(order, 2))
            return kept + sum(self.gift(*pair) for pair in pairwise(order))

        return max(permutations(self.specialists), key=merit)
