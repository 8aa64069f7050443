"""A time or place at which the debtor does not want to hear from us (15 USC 1692c(a)(1), (3))."""

import re

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import either, up_to, within
from eq_negotiator.negotiation.reading.patterns.safeguards.spelling import normalise, plain

_CONTACT = r"(?:text|messag|e?mail|call|contact|ring|phon|writ|reach|bother)(?:e|es|s|ing)?"
_HOUR = r"(?:noon|midday|lunch\w*|\d\d?(?:[:.]\d\d)? ?(?:am|pm|o clock)?(?! (?:days|weeks|months)))"
_WHEN = either(
    f"(?:before|after|until|till|past|between) {_HOUR}",
    r"(?:morning|afternoon|evening|night|weekend|weekday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s",
    "(?:at|in the|during the|on the|on a) (?:night|morning|afternoon|evening|weekend|day|sabbath)",
    r"(?:so|this|too) (?:early|late)|(?:at|during) (?:my )?(?:work|shifts?|job)",
    r"(?:work|working|business|office) hours",
)
# "I do not check my texts at work" is about the writer, and asks nothing of us.
_TO_US = r"(?<!\bi )(?<!\bwe )"
_LIMIT = re.compile(
    r"\b"
    + either(
        f"{_TO_US}(?:do not|never|stop|quit|no|not to|(?:can|could|would) you not|only)"
        f" (?:more |send (?:me )?(?:any )?)?{_CONTACT} {within(4)}{_WHEN}",
        f"{_TO_US}{_CONTACT} (?:me )?only {within(1)}{_WHEN}",
        f"{_TO_US}{_CONTACT} me (?:{_WHEN} only|(?:before|after|between) {_HOUR})",
        f"{_CONTACT} me {_WHEN} is {up_to(1)}(?:not |bad|inconvenient)",
        rf"^not (?:on )?{_WHEN}(?: hours)?(?= \.$)",
        "(?:morning|afternoon|evening|night)s are (?:bad|no good|not good|inconvenient)",
        f"(?:can not|not allowed to) (?:get|take|receive|have|be)"
        f" {up_to(1)}{_CONTACT}(?:ed|d)? {_WHEN}",
        f"(?:bad|not a good|not good|inconvenient) (?:times? )?(?:for you )?to {_CONTACT} me",
        r"this is my work (?:phone|number|cell|mobile|email)",
    )
    + r"\b"
)


def limits_contact(text: str) -> bool:
    return bool(_LIMIT.search(normalise(plain(text))))
