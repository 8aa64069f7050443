"""The record keeps no date of birth, and has every message that was sent."""

import re

_SPELLINGS = ("%Y-%m-%d", "%-m/%-d/%Y", "%m/%d/%Y", "%B %-d, %Y", "%Y%m%d")
_LIKE_A_DATE = re.compile(
    r"\b(?:19\d\d-\d\d-\d\d|\d+/\d+/19\d\d|[A-Z][a-z]+ \d+, 19\d\d|19\d{6})\b"
)


def no_date_of_birth(facts):
    born = {case.row(facts.end).born for case in facts.accounts.values()} - {None}
    secrets = {day.strftime(spelling) for day in born for spelling in _SPELLINGS}
    for entry in facts.history.record:
        if secrets.intersection(_LIKE_A_DATE.findall(entry.content)):
            yield f"entry {entry.sequence} ({entry.kind})"
    for account, ledger in facts.history.ledgers.items():
        if ledger.account.placement.date_of_birth:
            yield f"the placement of {account}"


def releases_on_record(facts):
    released = sum(entry.kind == "reply_released" for entry in facts.history.record)
    if released != len(facts.sent):
        yield f"the record has {released} releases, and the gateways sent {len(facts.sent)}"


RULES = [no_date_of_birth, releases_on_record]
