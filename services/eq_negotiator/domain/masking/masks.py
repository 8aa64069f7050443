"""What masking finds, and what it leaves in its place."""

from enum import StrEnum
from typing import NamedTuple


class Mask(StrEnum):
    CARD = "[card number]"
    CODE = "[security code]"
    ACCOUNT = "[account number]"
    ID = "[ID number]"


class Secret(NamedTuple):
    start: int
    end: int
    mask: Mask
