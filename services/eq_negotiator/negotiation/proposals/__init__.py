"""Reads a debtor's message as a bargaining act: an offer, a yes, a no, a question or none.

spelling, numbers   one plain spelling for every word and number
dates, spans, sums  the quantities in it, each with a type and a value
clauses             the message as clauses, with a placeholder for each quantity
roles               which quantities are offered, which refused and which only mentioned
offers              the terms that the offered ones add up to
assent, stance      whether the words say yes, no, maybe or "if"
reader              the act
"""

from eq_negotiator.negotiation.proposals.reader import read_proposal

__all__ = ["read_proposal"]
