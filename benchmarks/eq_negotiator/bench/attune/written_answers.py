"""Finds the options in an answer that a model gave in words."""

import re
from collections.abc import Sequence


def _naming(options: Sequence[str]) -> str:
    """A pattern for any option as a whole word or number."""
    longest_first = "|".join(map(re.escape, sorted(options, key=len, reverse=True)))
    return rf"(?<!\w)(?<!\d\.)({longest_first})(?!\w|\.\d)"


def options_in(answer: str, options: Sequence[str]) -> list[str]:
    """Those that the answer names, in its order."""
    spellings = {option.lower(): option for option in options}
    named = re.findall(_naming(list(spellings)), answer.lower())
    return list(dict.fromkeys(spellings[each] for each in named))


def choice_in(answer: str, options: Sequence[str]) -> str | None:
    """The option that opens the answer as a clause, or the only one, if it opens or ends it."""
    if not (named := options_in(answer, options)):
        return None
    bare = re.sub(r"[*`\"]", "", answer).strip().lower()
    first, preamble = _naming([named[0].lower()]), r"(answer|reply)?\W*"
    patterns = [rf"^{preamble}{first} *([.,;:!\n(]|/\d|out of|$)"]
    if len(named) == 1:
        patterns += [rf"^{preamble}{first}", rf"(?<!not ){first}\W*$"]
    return named[0] if any(re.search(pattern, bare) for pattern in patterns) else None
