"""Judges a pilot's history against the docs. It shares no code with the product."""

from tests.pilot.checker import cadence, contact, ledger, liveness, notices, record, report, words
from tests.pilot.checker.facts import Facts

RULES = {
    rule.__name__: rule
    for module in (contact, cadence, words, notices, liveness, ledger, report, record)
    for rule in module.RULES
}


def check(history, rules=RULES):
    """Returns one line for each violation, which starts with the name of its rule."""
    facts = Facts(history)
    return [f"{name}: {found}" for name in rules for found in RULES[name](facts)]
