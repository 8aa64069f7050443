"""Keyset paging: a token holds the position of the last row that was returned."""

import base64
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Self, TypeVar

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.negotiation.storage.queries import Window

DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 100
# Under the 4 MiB that a gRPC client accepts by default.
MAX_PAGE_BYTES = 3 * 2**20

_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Page:
    size: int
    after: int | None

    @classmethod
    def read(cls, page_size: int, page_token: str) -> Self:
        if page_size < 0:
            raise InvalidFieldError("page_size", "must not be negative")
        size = min(page_size or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)
        if not page_token:
            return cls(size, None)
        try:
            position = re.fullmatch(rb"after:(\d{1,18})", base64.urlsafe_b64decode(page_token))
        except ValueError:
            position = None
        if position is None:
            raise InvalidFieldError("page_token", "must come from the page before")
        return cls(size, int(position[1]))

    @property
    def window(self) -> Window:
        """One row more than the page holds, which tells whether another page follows."""
        return Window(self.after, self.size + 1)

    def fitted_to(self, row_bytes: Iterable[int]) -> Self:
        """Shorter if the rows are large, but never empty."""
        fitting = sum(total <= MAX_PAGE_BYTES for total in accumulate(row_bytes))
        return replace(self, size=min(self.size, max(fitting, 1)))

    def cut(
        self, rows: Sequence[_Row], position: Callable[[_Row], int | None]
    ) -> tuple[Sequence[_Row], str]:
        if len(rows) <= self.size:
            return rows, ""
        token = base64.urlsafe_b64encode(f"after:{position(rows[self.size - 1])}".encode())
        return rows[: self.size], token.decode()
