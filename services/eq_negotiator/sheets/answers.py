"""Yes and no. A word that is not known is a fault, and never a yes."""

import re
from contextlib import suppress
from datetime import date

from eq_negotiator.sheets import cells, dates

# Access writes -1 for true.
_YES = re.compile(r"y|yes|true|t|-?1(?:\.0+)?|x|on|ok|checked|[✓✔☑✅]\ufe0f?|s[ií]|oui|ja|wahr")
_NO = re.compile(r"n|no|false|f|0(?:\.0+)?|off|unchecked|[✗✘☐❌]|non|nein|falsch")
# These say the same under "Consent" as under "Opt-out".
_ALLOWS = re.compile(
    r"opt(?:ed)?[-_ ]?in|consent(?:ed| given)?|given|granted|agreed?|accepted|allow(?:ed)?"
    r"|subscribed|express|written|verbal|signed"
)
_REFUSES = re.compile(
    r"opt(?:ed)?[-_ ]?out|revoked|withdrawn|declined|denied|refused|stop(?:ped)?|unsubscribed"
    r"|no consent|not (?:given|granted|consented|allowed)|do not (?:text|e-?mail)"
)
_NOT_AN_ANSWER = "is not a yes or a no; write one of those, or leave it blank"


def yes_or_no(cell: str) -> bool | None:
    """None if it is blank. A date says when it became true."""
    if not (word := cells.text(cell).casefold().removesuffix(".")):
        return None
    if _YES.fullmatch(word):
        return True
    if _NO.fullmatch(word):
        return False
    # A bare number could be any code.
    if not (word.isdigit() and len(word) < 5):
        with suppress(ValueError):
            return bool(dates.readings(word, date(2000, 1, 1))) or None
    raise ValueError(_NOT_AN_ANSWER)


def consent(cell: str) -> bool | None:
    return _allows(cell) if _is_explicit(cell) else yes_or_no(cell)


def opt_out(cell: str) -> bool | None:
    return not _allows(cell) if _is_explicit(cell) else yes_or_no(cell)


def _allows(cell: str) -> bool:
    return bool(_ALLOWS.fullmatch(cell.casefold()))


def _is_explicit(cell: str) -> bool:
    return _allows(cell) or bool(_REFUSES.fullmatch(cell.casefold()))
