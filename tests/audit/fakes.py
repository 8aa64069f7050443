"""A scripted scorer, and the account and terms that the audit's tests share."""

from datetime import date
from decimal import Decimal

from eq_negotiator.audit.auditor import Auditor
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.review import Draft, Passage
from eq_negotiator.domain.terms import Terms

ACCOUNT = Account("Harbor Bank", "Dana Reyes", Money(Decimal(15700), "USD"))
# Due on Monday, March 16, 2026.
TERMS = Terms.in_full(ACCOUNT.balance, 14, date(2026, 3, 2))


class ScriptedScorer:
    """Scores zero, except where its script gives a text other scores."""

    version = "scripted"

    def __init__(self, script=None):
        self.thresholds = {violation.value: 0.5 for violation in Violation}
        self.script = script or {}
        self.calls = []

    def scores(self, texts):
        self.calls.append(texts)
        return [dict.fromkeys(self.thresholds, 0.0) | self.script.get(text, {}) for text in texts]


def review(author, text, script=None, **context):
    draft = Draft((Passage(author, text),), **context)
    return Auditor(ScriptedScorer(script)).review([draft])[0]


def violations(author, text, script=None, **context):
    return {finding.violation for finding in review(author, text, script, **context)}
