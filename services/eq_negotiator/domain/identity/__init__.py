"""Finds the date of birth or the postcode that someone gives to confirm who they are."""

from eq_negotiator.domain.identity.answers import Answer, IdentityFact, find_answers
from eq_negotiator.domain.identity.filler import says_only_answers
from eq_negotiator.domain.identity.postcodes import canonical_postcode

__all__ = ["Answer", "IdentityFact", "canonical_postcode", "find_answers", "says_only_answers"]
