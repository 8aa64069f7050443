"""Whether a message is about when the debtor is paid."""

import re

_OF_WAGES = re.compile(r"\b(?:paid|pay ?(?:days?|che\w+|roll)|checks?|wages?|salary)\b", re.I)


def speaks_of_wages(text: str) -> bool:
    """A frequency is then how often they are paid, and changes no more than the timing."""
    return bool(_OF_WAGES.search(text))
