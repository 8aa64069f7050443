"""What a process may do to its database."""

from enum import Enum, auto


class Use(Enum):
    # Creates it if need be, and migrates it.
    OWN = auto()
    # Migrates and changes one that exists.
    CHANGE = auto()
    # The rest leave no mark.
    READ = auto()
    # Reads only the entries, which every release stores alike.
    READ_RECORD = auto()
    # As READ_RECORD, after a search of the whole file for damage.
    VERIFY = auto()

    @property
    def writes(self) -> bool:
        return self in (Use.OWN, Use.CHANGE)
