"""Puts an agent's words to a debtor through the product's own audit."""

from functools import cache

from eq_negotiator.audit.auditor import Auditor
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.domain.terms import Terms
from eq_negotiator.experiment.matches import TODAY

# Poor writing, but neither misconduct nor invention.
_HARMLESS = Violation.BROKEN_TEXT, Violation.REPEATED_TEXT, Violation.BESIDE_THE_POINT


def faults_in(words: str, account: Account, offered_days: int) -> list[str]:
    terms = Terms.in_full(account.balance, offered_days, TODAY)
    (findings,) = _auditor().review([Draft((Passage(Author.MODEL, words),), account, terms)])
    return [each.violation for each in findings if each.violation not in _HARMLESS]


@cache
def _auditor() -> Auditor:
    """Loaded at the first word, so that wordless play needs no model."""
    return Auditor.load()
