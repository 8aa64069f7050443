"""The time, which a test or a rehearsal may set."""

from collections.abc import Callable
from datetime import UTC, datetime

Clock = Callable[[], datetime]


def real_time() -> datetime:
    return datetime.now(UTC)
