"""How a service tells its health checks that it cannot do its job."""

from collections.abc import Callable
from enum import Enum, auto


class Condition(Enum):
    FIT = auto()
    # Calls should go elsewhere. It recovers by itself, and a restart would not help.
    UNFIT = auto()
    # Only a new process will do.
    BROKEN = auto()


class Fitness:
    """For the event loop's thread only."""

    def __init__(self) -> None:
        self.condition = Condition.FIT
        self._listeners: list[Callable[[], None]] = []

    def report(self, condition: Condition) -> None:
        if self.condition not in (condition, Condition.BROKEN):
            self.condition = condition
            for listener in self._listeners:
                listener()

    def on_change(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def break_with(self, other: "Fitness") -> None:
        """For a service in the same process, which cannot be restarted alone."""

        def follow() -> None:
            if other.condition is Condition.BROKEN:
                self.report(Condition.BROKEN)

        other.on_change(follow)
        follow()
