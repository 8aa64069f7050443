"""An e-mail's subject, which is usually ours but may hold a stop."""

import re
from collections.abc import Collection

from eq_negotiator.domain.quotes.markup import visible_text

# "Re:" and "Fwd:" as mail programs write them, and the tags that filters add.
_PREFIXES = re.compile(
    r"(?:(?:re|fwd?|aw|wg|sv|vs|antw|odp|r|rif|res|rv|tr|ynt|回复|答复|回覆)(?:\[\d+\])? ?[:：] ?"
    r"|\[(?:ext(?:ernal)?|spam)\]:? ?|\*+spam\*+ ?)*",
    re.I,
)


def with_own_subject(subject: str, text: str, ours: Collection[str]) -> str:
    """The text, after whatever its writer added to our subject or put in its place."""
    subject = " ".join(subject.split())
    lines = filter(None, (" ".join(each.split()) for each in ours))
    for line in sorted(lines, key=len, reverse=True):
        before, found, after = subject.partition(line)
        if found:
            before = re.sub(rf"\b{_PREFIXES.pattern}$", "", before, flags=re.I)
            subject = f"{before} {after}"
    own = _PREFIXES.sub("", subject, count=1).strip(" -:")
    return f"{own}\n\n{visible_text(text)}".strip() if own else text
