"""Finds the disclosures in what was sent. The record keeps their words, and not their names."""

import re

VALIDATION_NOTICE = "The validation notice (12 CFR 1006.34)"

_WORDINGS = {
    VALIDATION_NOTICE: r"(?s)dispute.+cfpb\.gov/debt-collection",
    "That the writer is an automated assistant": r"automated (AI )?assistant",
    "That this is an attempt to collect a debt": r"(attempt|trying) to collect a debt",
    "That the sender is a debt collector": r"is (from )?a debt collector",
    "For which creditor the message is sent": (
        r"assistant writing for |This is from (?!a debt collector)|This message is sent for "
        r"|overdue account with |collect a debt for "
    ),
    "How to reach a person": r"\bReply HUMAN\b",
    "How to opt out": r"\bSTOP to opt out",
    "Where to get debt advice": r"credit counseling|debt advice",
}


def disclosures_in(text: str) -> list[str]:
    return [name for name, wording in _WORDINGS.items() if re.search(wording, text)]
